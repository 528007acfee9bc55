// Times workloads against each other through Google Benchmark, and holds their ratios to targets.
#pragma once

#include <functional>
#include <map>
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

  /// The time of `slower` over that of `faster` must reach `least`.
  void expect_speedup(std::string title, std::string slower, std::string faster, double least);
  void expect_within(std::string title, std::string slower, std::string faster, double most);
  void expect_bytes(std::string title, std::string name, double most);

  /// Runs the entrants that the flags select, prints the table and says whether all targets hold.
  bool run();

 private:
  struct Target {
    std::string title;
    std::string numerator;
    std::string denominator;  ///< Empty for bytes.
    double bound;
    bool at_least;
  };

  std::vector<Target> targets_;
  std::map<std::string, double> bytes_;
};

}  // namespace mote::bench
