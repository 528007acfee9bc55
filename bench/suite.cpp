#include "suite.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <regex>
#include <stdexcept>
#include <utility>

#include "processes.hpp"

namespace mote::bench {
namespace {

constexpr double kItemsTolerance = 0.03;

/// Noise only ever adds time.
void keep_best(Figures& times, const std::string& name, double time) {
  double& best = times.try_emplace(name, time).first->second;
  best = std::min(best, time);
}

/// Keeps each entry's best batch, in nanoseconds per item.
struct BestTimes final : benchmark::BenchmarkReporter {
  explicit BestTimes(Figures& to) : times(to) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      keep_best(times, run.run_name.function_name, 1e9 / run.counters.at("items_per_second"));
    }
  }

  Figures& times;
};

}  // namespace

void Suite::add(const std::string& name, Clock clock, std::function<Work()> make) {
  makers_[name] = make;
  auto copies = std::make_shared<std::array<Work, 2>>();
  const auto time = [this, name, copies, make = std::move(make)](benchmark::State& state) {
    Work& work = copies->at(static_cast<std::size_t>(state.thread_index()));
    if (!work) work = make();
    std::size_t last = 0;
    std::size_t items = 0;
    for ([[maybe_unused]] const auto frame : state) items += last = work->frame();
    state.SetItemsProcessed(static_cast<std::int64_t>(items));
    if (state.threads() == 1) {
      items_[name] = static_cast<double>(items) / static_cast<double>(state.iterations());
      bytes_[name] = static_cast<double>(work->state_bytes()) / static_cast<double>(last);
    }
  };
  auto* const entry = benchmark::RegisterBenchmark(name.c_str(), time);
  if (clock != Clock::cpu) entry->UseRealTime();
  if (clock == Clock::wall_of_two) entry->Threads(2);
}

void Suite::add_external(std::string name, const char* peer, std::size_t items) {
  expect_items(name, items);
  externals_.push_back({std::move(name), peer, items});
}

void Suite::expect_items(std::string name, std::size_t items) {
  stated_items_[std::move(name)] = items;
}

void Suite::expect_speedup(std::string title, std::string slower, std::string faster,
                           double least) {
  targets_.push_back(
      {std::move(title), Measure::speedup, std::move(slower), std::move(faster), least});
}

void Suite::expect_within(std::string title, std::string slower, std::string faster, double most) {
  targets_.push_back(
      {std::move(title), Measure::slowdown, std::move(slower), std::move(faster), most});
}

void Suite::expect_bytes(std::string title, const std::string& name, double most) {
  targets_.push_back({std::move(title), Measure::bytes, name, name, most});
}

void Suite::expect_memory_within(std::string title, std::string larger, std::string smaller,
                                 double most) {
  targets_.push_back(
      {std::move(title), Measure::memory, std::move(larger), std::move(smaller), most});
}

void Suite::expect_figure(std::string title, std::function<double()> measure, double most) {
  targets_.push_back({std::move(title), Measure::figure, "", "", most, std::move(measure)});
}

bool Suite::is_selected(const std::string& name) {
  return std::regex_search(name, std::regex(benchmark::GetBenchmarkFilter()));
}

std::optional<double> Suite::time_of(const std::string& name) const {
  return times_.contains(name) ? std::optional(times_.at(name)) : std::nullopt;
}

void Suite::measure_memory() {
  for (const Target& target : targets_) {
    for (const std::string& name : {target.numerator, target.denominator}) {
      if (target.measure != Measure::memory || !is_selected(name)) continue;
      memory_[name] = resident_growth(makers_.at(name));
    }
  }
}

bool Suite::time_external() {
  bool none_failed = true;
  for (const External& external : externals_) {
    if (!is_selected(external.name)) continue;
    try {
      if (const std::optional<Timing> timing = time_peer(external.peer, external.items)) {
        keep_best(times_, external.name, timing->nanoseconds);
        items_[external.name] = timing->items;
      }
    } catch (const std::runtime_error& error) {
      fmt::print("{}: {}\n", external.name, error.what());
      none_failed = false;
    }
  }
  return none_failed;
}

bool Suite::report_entries() const {
  bool all_hold = true;
  for (const auto& [name, time] : times_) {
    fmt::print("{:<44}{:>10.2f} ns each", name, time);
    if (items_.contains(name)) {
      const double items = items_.at(name);
      fmt::print(" of {:.0f}", items);
      auto stated = stated_items_.find(name);
      if (stated == stated_items_.end())
        stated = stated_items_.find(name.substr(0, name.find('/')));
      if (stated != stated_items_.end() &&
          !(std::abs(items / static_cast<double>(stated->second) - 1) <= kItemsTolerance)) {
        fmt::print("   WRONG: it should have {}", stated->second);
        all_hold = false;
      }
    }
    fmt::print("\n");
  }
  for (const auto& [name, bytes] : memory_) fmt::print("{:<44}{:>10.2f} MB\n", name, bytes / 1e6);
  fmt::print("\n");
  return all_hold;
}

bool Suite::report(const Target& target) const {
  const bool is_figure = figures_.contains(target.title);
  if (!is_figure && !times_.contains(target.denominator)) return true;
  if (!is_figure && !times_.contains(target.numerator)) {
    fmt::print("{:<68}not run\n", target.title);
    return true;
  }
  const Figures& figures = target.measure == Measure::memory ? memory_ : times_;
  const double value = is_figure ? figures_.at(target.title)
                       : target.measure == Measure::bytes
                           ? bytes_.at(target.numerator)
                           : figures.at(target.numerator) / figures.at(target.denominator);
  const bool at_least = target.measure == Measure::speedup;
  const bool holds = at_least ? value >= target.bound : value <= target.bound;
  fmt::print("{:<68}{:>7.2f}", target.title, value);
  if (target.bound > 0) {
    fmt::print("   {} {:<6}{}", at_least ? ">=" : "<=", target.bound, holds ? "ok" : "MISSED");
  }
  fmt::print("\n");
  return holds;
}

bool Suite::run() {
  measure_memory();  // first, while the heap has nothing to reuse
  for (const Target& target : targets_) {
    if (target.figure && is_selected(target.title)) figures_[target.title] = target.figure();
  }
  bool all_hold = time_external();
  BestTimes best(times_);
  benchmark::RunSpecifiedBenchmarks(&best);
  all_hold = time_external() && all_hold;

  all_hold = report_entries() && all_hold;
  for (const Target& target : targets_) all_hold = report(target) && all_hold;
  return all_hold;
}

}  // namespace mote::bench
