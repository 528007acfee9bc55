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

/// By the name of the entry.
using Figures = std::map<std::string, double>;

class Suite {
 public:
  /// The workload is built when it is first timed.
  void add(const std::string& name, Clock clock, std::function<Work()> make);

  /// For a peer that is a program of its own and times itself. It runs before the others and after
  /// them. `peer` is a name in peers/run.sh.
  void add_external(std::string name, const char* peer, std::size_t items);

  /// Each entry of this name, or whose name is this and "/...", must have so many items in a
  /// frame, give or take 3%.
  void expect_items(std::string name, std::size_t items);

  /// The time of `slower` over that of `faster` must reach `least`. At 0 it is only shown.
  void expect_speedup(std::string title, std::string slower, std::string faster, double least);
  void expect_within(std::string title, std::string slower, std::string faster, double most);
  void expect_bytes(std::string title, const std::string& name, double most);

  /// The memory that one entry takes from the system, over another's.
  void expect_memory_within(std::string title, std::string larger, std::string smaller,
                            double most);

  /// For what cannot be timed by repeating it, such as a first play. `measure` runs once, before
  /// the entries, if the flags select the title. At a bound of 0 the figure is only shown.
  void expect_figure(std::string title, std::function<double()> measure, double most);

  /// Runs the entries that the flags select, prints the table and says whether all targets hold.
  bool run();

  /// After a run: the best nanoseconds for each item, if it ran.
  [[nodiscard]] std::optional<double> time_of(const std::string& name) const;

 private:
  enum class Measure { speedup, slowdown, bytes, memory, figure };

  struct Target {
    std::string title;
    Measure measure;
    std::string numerator;
    std::string denominator;  ///< The same again for bytes.
    double bound;
    std::function<double()> figure{};
  };

  struct External {
    std::string name;
    const char* peer;
    std::size_t items;
  };

  [[nodiscard]] static bool is_selected(const std::string& name);
  void measure_memory();
  [[nodiscard]] bool time_external();
  [[nodiscard]] bool report_entries() const;
  [[nodiscard]] bool report(const Target& target) const;

  std::vector<Target> targets_;
  std::vector<External> externals_;
  std::map<std::string, std::function<Work()>> makers_;
  std::map<std::string, std::size_t> stated_items_;
  Figures times_, items_, bytes_, memory_, figures_;
};

}  // namespace mote::bench
