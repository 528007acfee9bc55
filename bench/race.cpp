#include "race.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

namespace mote::bench {
namespace {

/// Keeps each entrant's best batch, in nanoseconds per item: noise only ever adds time.
struct BestTimes final : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const double time = 1e9 / run.counters.at("items_per_second");
      double& best = times.try_emplace(run.run_name.function_name, time).first->second;
      best = std::min(best, time);
    }
  }

  std::map<std::string, double> times;
};

}  // namespace

void Race::enter(const std::string& name, Clock clock, std::function<Work()> make) {
  auto copies = std::make_shared<std::array<Work, 2>>();
  const auto time = [this, name, copies, make = std::move(make)](benchmark::State& state) {
    Work& work = copies->at(static_cast<std::size_t>(state.thread_index()));
    if (!work) work = make();
    std::size_t last = 0;
    std::size_t items = 0;
    for ([[maybe_unused]] const auto frame : state) items += last = work->frame();
    state.SetItemsProcessed(static_cast<std::int64_t>(items));
    if (state.threads() == 1) {
      bytes_[name] = static_cast<double>(work->state_bytes()) / static_cast<double>(last);
    }
  };
  auto* const entry = benchmark::RegisterBenchmark(name.c_str(), time);
  if (clock != Clock::cpu) entry->UseRealTime();
  if (clock == Clock::wall_of_two) entry->Threads(2);
}

void Race::expect_speedup(std::string title, std::string slower, std::string faster, double least) {
  targets_.push_back({std::move(title), std::move(slower), std::move(faster), least, true});
}

void Race::expect_within(std::string title, std::string slower, std::string faster, double most) {
  targets_.push_back({std::move(title), std::move(slower), std::move(faster), most, false});
}

void Race::expect_bytes(std::string title, std::string name, double most) {
  targets_.push_back({std::move(title), std::move(name), "", most, false});
}

bool Race::run() {
  BestTimes best;
  benchmark::RunSpecifiedBenchmarks(&best);
  for (const auto& [name, time] : best.times) fmt::print("{:<44}{:>10.2f} ns each\n", name, time);
  fmt::print("\n");

  bool all_hold = true;
  for (const Target& target : targets_) {
    const bool is_ratio = !target.denominator.empty();
    if (!best.times.contains(target.numerator)) continue;
    if (is_ratio && !best.times.contains(target.denominator)) continue;
    const double value = is_ratio ? best.times[target.numerator] / best.times[target.denominator]
                                  : bytes_[target.numerator];
    const bool holds = target.at_least ? value >= target.bound : value <= target.bound;
    fmt::print("{:<60}{:>7.2f}   {} {:<6}{}\n", target.title, value,
               target.at_least ? ">=" : "<=", target.bound, holds ? "ok" : "MISSED");
    all_hold = all_hold && holds;
  }
  return all_hold;
}

}  // namespace mote::bench
