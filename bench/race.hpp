// Times workloads against each other through Google Benchmark, and holds their ratios to targets.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workload.hpp"

namespace mote::bench {

enum class Clock {
  cpu,
  wall,
  wall_of_two,  ///< Two copies at once on a thread each; the time is per item of their joint
                ///< output.
};

class Race {
 public:
  /// The workload is built when it is first timed.
  void enter(const std::string& name, Clock clock, std::function<Work()> make);

  /// For a peer that is a program of its own and times itself. It runs before the others and after
  /// them, unless the flags leave out `beside`. It gives nothing if it cannot be had.
  void enter_outsider(std::string name, std::string beside,
                      std::function<std::optional<double>()> time);

  /// The time of `slower` over that of `faster` must reach `least`.
  void expect_speedup(std::string title, std::string slower, std::string faster, double least);
  void expect_within(std::string title, std::string slower, std::string faster, double most);
  void expect_bytes(std::string title, const std::string& name, double most);

  /// The memory that one entrant takes from the system, over another's.
  void expect_memory_within(std::string title, std::string larger, std::string smaller,
                            double most);

  /// Runs the entrants that the flags select, prints the table and says whether all targets hold.
  bool run();

 private:
  enum class Measure { speedup, slowdown, bytes, memory };

  struct Target {
    std::string title;
    Measure measure;
    std::string numerator;
    std::string denominator;  ///< The same again for bytes.
    double bound;
  };

  struct Outsider {
    std::string name;
    std::string beside;
    std::function<std::optional<double>()> time;
  };

  [[nodiscard]] static bool is_selected(const std::string& name);

  std::vector<Target> targets_;
  std::vector<Outsider> outsiders_;
  std::map<std::string, std::function<Work()>> makers_;
  std::map<std::string, double> bytes_;
};

}  // namespace mote::bench
