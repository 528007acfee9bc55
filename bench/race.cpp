#include "race.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <regex>
#include <utility>

#include "processes.hpp"

namespace mote::bench {
namespace {

/// Keeps each entrant's best batch, in nanoseconds per item: noise only ever adds time.
struct BestTimes final : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      add(run.run_name.function_name, 1e9 / run.counters.at("items_per_second"));
    }
  }

  void add(const std::string& name, double time) {
    double& best = times.try_emplace(name, time).first->second;
    best = std::min(best, time);
  }

  std::map<std::string, double> times;
};

}  // namespace

void Race::enter(const std::string& name, Clock clock, std::function<Work()> make) {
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
      bytes_[name] = static_cast<double>(work->state_bytes()) / static_cast<double>(last);
    }
  };
  auto* const entry = benchmark::RegisterBenchmark(name.c_str(), time);
  if (clock != Clock::cpu) entry->UseRealTime();
  if (clock == Clock::wall_of_two) entry->Threads(2);
}

void Race::enter_outsider(std::string name, std::string beside,
                          std::function<std::optional<double>()> time) {
  outsiders_.push_back({std::move(name), std::move(beside), std::move(time)});
}

void Race::expect_speedup(std::string title, std::string slower, std::string faster, double least) {
  targets_.push_back(
      {std::move(title), Measure::speedup, std::move(slower), std::move(faster), least});
}

void Race::expect_within(std::string title, std::string slower, std::string faster, double most) {
  targets_.push_back(
      {std::move(title), Measure::slowdown, std::move(slower), std::move(faster), most});
}

void Race::expect_bytes(std::string title, const std::string& name, double most) {
  targets_.push_back({std::move(title), Measure::bytes, name, name, most});
}

void Race::expect_memory_within(std::string title, std::string larger, std::string smaller,
                                double most) {
  targets_.push_back(
      {std::move(title), Measure::memory, std::move(larger), std::move(smaller), most});
}

bool Race::is_selected(const std::string& name) {
  return std::regex_search(name, std::regex(benchmark::GetBenchmarkFilter()));
}

bool Race::run() {
  // Memory comes first, while the heap has nothing to reuse.
  std::map<std::string, double> memory;
  for (const Target& target : targets_) {
    for (const std::string& name : {target.numerator, target.denominator}) {
      if (target.measure != Measure::memory || !is_selected(name)) continue;
      memory[name] = resident_growth(makers_.at(name));
    }
  }

  BestTimes best;
  const auto time_outsiders = [&] {
    for (const Outsider& outsider : outsiders_) {
      if (!is_selected(outsider.beside)) continue;
      if (const std::optional<double> time = outsider.time()) best.add(outsider.name, *time);
    }
  };
  time_outsiders();
  benchmark::RunSpecifiedBenchmarks(&best);
  time_outsiders();
  for (const auto& [name, time] : best.times) fmt::print("{:<44}{:>10.2f} ns each\n", name, time);
  for (const auto& [name, bytes] : memory) fmt::print("{:<44}{:>10.2f} MB\n", name, bytes / 1e6);
  fmt::print("\n");

  bool all_hold = true;
  for (const Target& target : targets_) {
    if (!best.times.contains(target.denominator)) continue;
    if (!best.times.contains(target.numerator)) {
      fmt::print("{:<60}not run\n", target.title);
      continue;
    }
    auto& figures = target.measure == Measure::memory ? memory : best.times;
    const double value = target.measure == Measure::bytes
                             ? bytes_[target.numerator]
                             : figures[target.numerator] / figures[target.denominator];
    const bool at_least = target.measure == Measure::speedup;
    const bool holds = at_least ? value >= target.bound : value <= target.bound;
    fmt::print("{:<60}{:>7.2f}   {} {:<6}{}\n", target.title, value,
               at_least ? ">=" : "<=", target.bound, holds ? "ok" : "MISSED");
    all_hold = all_hold && holds;
  }
  return all_hold;
}

}  // namespace mote::bench
