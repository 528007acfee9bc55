#include "sizes.hpp"

#include <fmt/format.h>

#include <fstream>

#include "chart.hpp"
#include "suite.hpp"

namespace mote::bench {
namespace {

constexpr std::size_t kSizes[] = {1000,    3000,      10'000,    30'000,    100'000,
                                  300'000, 1'000'000, 3'000'000, 10'000'000};

struct Runner {
  const char* name;
  const char* title;
  const char* color;
  std::size_t most = 0;  ///< For a peer: beyond this it would take minutes.
};

// The colours of Okabe and Ito, which the colour-blind can tell apart.
constexpr Runner kRunners[] = {
    {"memory limit", "memory limit", "#777777"}, {"plain loop", "plain C++ loop", "#0072b2"},
    {"love", "LÖVE", "#cc79a7", 1'000'000},      {"godot", "Godot 3", "#009e73", 1'000'000},
    {"pixi", "Pixi", "#000000", 30'000},         {"mote", "mote", "#d55e00"}};

std::string entry(std::size_t size, const char* runner) {
  return fmt::format("size {:08}/{}", size, runner);
}

void add(Suite& suite, std::size_t size, Simd simd, bool peers) {
  suite.expect_items(fmt::format("size {:08}", size), size);
  suite.add(entry(size, "mote"), Clock::cpu, [=] { return mote_fountain(size, 1, simd, 1); });
  suite.add(entry(size, "plain loop"), Clock::cpu, [=] { return plain_fountain(size); });
  suite.add(entry(size, "memory limit"), Clock::cpu, [=] { return memory_limit(size, simd); });
  for (const Runner& runner : kRunners) {
    if (!peers || size > runner.most) continue;
    suite.add_external(entry(size, runner.name), runner.name, size);
  }
}

}  // namespace

bool chart_sizes(const std::string& file, Simd simd, bool peers) {
  Suite suite;
  for (const std::size_t size : kSizes) add(suite, size, simd, peers);
  if (!suite.run()) return false;

  Chart chart{fmt::format("A frame of the fountain on one thread ({})", simd_name(simd)),
              "particles", "nanoseconds for each particle"};
  for (const Runner& runner : kRunners) {
    Chart::Line line{runner.title, runner.color};
    for (const std::size_t size : kSizes) {
      if (const auto time = suite.time_of(entry(size, runner.name))) {
        line.points.push_back({static_cast<double>(size), *time});
      }
    }
    if (!line.points.empty()) {
      chart.lines.push_back(line);
    } else if (peers) {
      fmt::print("{}: not run\n", runner.title);
    }
  }
  if (chart.lines.empty()) return false;
  if (std::ofstream(file) << to_svg(chart) << std::flush) return true;
  fmt::print(stderr, "{}: cannot write\n", file);
  return false;
}

}  // namespace mote::bench
