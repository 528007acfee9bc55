// The speed and memory targets, each as a ratio to a peer in the same run.
//
//   mote_bench [--peers] [--chart=FILE.svg] [scalar|sse4|avx2|avx512] [Google Benchmark flags]
//
// --peers adds LÖVE, Godot, Pixi and Skia. --chart measures cost against size in place of the
// targets, and draws it.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "game.hpp"
#include "mote/types.hpp"
#include "sizes.hpp"
#include "suite.hpp"

namespace mote::bench {
namespace {

struct FountainSize {
  const char* name;
  std::size_t particles;
  double speedup;
  double limit;  // 0 for no target
};

void add_fountain(Suite& suite, const FountainSize& size, Simd simd) {
  const std::string name = fmt::format("fountain {}", size.name);
  const std::size_t count = size.particles;
  suite.expect_items(name, count);
  suite.add(name + "/mote", Clock::cpu, [=] { return mote_fountain(count, 1, simd, 1); });
  for (const bool more : {false, true}) {
    const std::string driven = name + (more ? "/five keys driven" : "/three keys driven");
    suite.add(driven, Clock::cpu, [=] { return mote_driven_fountain(count, 1, more, simd); });
    suite.expect_within(driven + ": time over the plain one's", driven, name + "/mote", 1.3);
  }
  suite.add(name + "/plain loop", Clock::cpu, [=] { return plain_fountain(count); });
  suite.expect_speedup(name + ": speed over the plain loop's", name + "/plain loop", name + "/mote",
                       size.speedup);
  if (size.limit == 0) return;
  suite.add(name + "/memory limit", Clock::cpu, [=] { return memory_limit(count, simd); });
  suite.expect_within(name + ": time over the memory limit's", name + "/mote",
                      name + "/memory limit", size.limit);
  suite.expect_bytes(name + ": bytes per particle at the peak", name + "/mote", 32);
}

void add_two_threads(Suite& suite, const std::string& name, const std::function<Work(int)>& make) {
  suite.add(name + "/two threads", Clock::wall, [=] { return make(2); });
  suite.add(name + "/two separate runs", Clock::wall_of_two, [=] { return make(1); });
  suite.expect_speedup(name + ": two threads over two separate runs", name + "/two separate runs",
                       name + "/two threads", 0.85);
}

/// Times are for each body, so ten times the bodies in 13 times the time is a ratio of 1.3.
void enter_scaling(Suite& suite, const std::string& name, std::size_t count,
                   const std::function<Work(std::size_t, int)>& make, std::size_t steps = 1) {
  const std::string small = name + "/mote";
  const std::string large = name + "/mote, ten times as many";
  suite.expect_items(name, count * steps);
  suite.expect_items(large, 10 * count * steps);
  suite.add(small, Clock::cpu, [=] { return make(count, 1); });
  suite.add(large, Clock::cpu, [=] { return make(10 * count, 1); });
  suite.expect_within(name + ": time for each of ten times as many", large, small, 1.3);
  suite.expect_memory_within(name + ": memory of ten times as many", large, small, 11);
}

void add_bodies(Suite& suite, Simd simd) {
  const auto direct = [=](int n) { return mote_gravity("direct", 4096, simd, n); };
  const auto tree = [=](std::size_t count, int n) { return mote_gravity("tree", count, simd, n); };
  const auto gas = [=](std::size_t count, int n) { return mote_gas({count}, simd, n); };
  const auto links = [=](std::size_t count, int n) { return mote_links(count, simd, n); };

  suite.add("all pairs/mote", Clock::cpu, [=] { return direct(1); });
  suite.expect_items("all pairs", 4096);
  suite.add_external("all pairs/rebound", "rebound-direct", 4096);
  suite.expect_speedup("all pairs: speed over REBOUND's", "all pairs/rebound", "all pairs/mote", 6);

  suite.add_external("tree/rebound", "rebound-tree", 100'000);
  suite.expect_speedup("tree: speed over REBOUND's", "tree/rebound", "tree/mote", 10);
  enter_scaling(suite, "tree", 100'000, tree);

  suite.add("gas/box2d", Clock::cpu, [] { return box2d_gas({20'000}); });
  suite.expect_speedup("gas: speed over Box2D's", "gas/box2d", "gas/mote", 60);
  enter_scaling(suite, "gas", 20'000, gas);
  enter_scaling(suite, "links", 20'000, links);

  add_two_threads(suite, "all pairs", direct);
  add_two_threads(suite, "tree", [=](int n) { return tree(100'000, n); });
  add_two_threads(suite, "gas 200k", [=](int n) { return gas(200'000, n); });
  add_two_threads(suite, "links 200k", [=](int n) { return links(200'000, n); });
}

void add_matter(Suite& suite, Simd simd) {
  const auto pile = [=](std::size_t count, int n) { return mote_pile({count}, simd, n); };
  const auto dam = [=](std::size_t count, int n) { return mote_dam_break(count, simd, n); };
  const auto flock = [=](std::size_t count, int n) { return mote_flock(count, simd, n); };

  suite.add("pile/box2d", Clock::cpu, [] { return box2d_pile({2000}); });
  suite.expect_speedup("pile: speed over Box2D's", "pile/box2d", "pile/mote", 3);
  enter_scaling(suite, "pile", 2000, pile);

  // LiquidFun is not packaged, so the gas stands for the speed of the machine.
  enter_scaling(suite, "dam break", 20'000, dam, kDamBreakSteps);
  suite.expect_within("dam break: time for each particle over the gas's", "dam break/mote",
                      "gas/mote", 6);
  enter_scaling(suite, "flock", 20'000, flock);

  add_two_threads(suite, "pile 20k", [=](int n) { return pile(20'000, n); });
  add_two_threads(suite, "dam break", [=](int n) { return dam(20'000, n); });
}

void add_all(Suite& suite, Simd simd) {
  add_bodies(suite, simd);
  add_matter(suite, simd);
  for (const FountainSize& size :
       {FountainSize{"10k", 10'000, 4, 0}, FountainSize{"100k", 100'000, 3, 1.6},
        FountainSize{"1M", 1'000'000, 2.5, 1.3}, FountainSize{"10M", 10'000'000, 2, 0}}) {
    add_fountain(suite, size, simd);
  }

  suite.add("fountain 100k/mote, between steps", Clock::cpu,
            [=] { return mote_fountain_between_steps(100'000, simd); });

  suite.add("fountain 10k/mesh", Clock::cpu, [=] { return mote_fountain_mesh(10'000, simd); });
  suite.expect_within("fountain 10k: time as a mesh over that as quads", "fountain 10k/mesh",
                      "fountain 10k/mote", 2.5);

  suite.expect_items("instances", 200'000);
  suite.add("instances/5000 of 40", Clock::cpu,
            [=] { return mote_fountain(200'000, 5000, simd, 1); });
  suite.add("instances/5000 of 40, moved and turned", Clock::cpu,
            [=] { return mote_fountain_swarm(200'000, 5000, simd); });
  suite.add("instances/5000 of 40, driven", Clock::cpu,
            [=] { return mote_driven_fountain(200'000, 5000, false, simd); });
  suite.add("instances/1 of 200000", Clock::cpu,
            [=] { return mote_fountain(200'000, 1, simd, 1); });
  suite.expect_within("5,000 instances of 40: time over one of 200,000", "instances/5000 of 40",
                      "instances/1 of 200000", 2);

  // These two have no peer, so the plain loop stands for the speed of the machine.
  suite.add("fountain 10k/turbulence", Clock::cpu,
            [=] { return mote_turbulent_fountain(10'000, 1, simd); });
  suite.add("fountain 10k/turbulence, 100 instances", Clock::cpu,
            [=] { return mote_turbulent_fountain(10'000, 100, simd); });
  for (const char* name : {"fountain 10k/turbulence", "fountain 10k/turbulence, 100 instances"}) {
    suite.expect_within(fmt::format("{}: time over the plain loop's", name), name,
                        "fountain 10k/plain loop", 1.15);
  }
  suite.expect_within("100 of grand-fireworks: time over the plain loop's",
                      "100 of grand-fireworks/quads", "fountain 10k/plain loop", 12.5);

  for (const char* effect : {"campfire", "portal", "confetti", "grand-fireworks"}) {
    const std::string name = fmt::format("100 of {}", effect);
    suite.add(name + "/quads", Clock::cpu, [=] { return mote_crowd(effect, false, simd); });
    suite.add(name + "/mesh", Clock::cpu, [=] { return mote_crowd(effect, true, simd); });
    suite.expect_within(name + ": time as a mesh over that as quads", name + "/mesh",
                        name + "/quads", 2.5);
  }

  suite.add("discs/mote", Clock::cpu, [=] { return mote_discs(100'000, simd, 1); });
  suite.add("discs/mote, a million", Clock::cpu, [=] { return mote_discs(1'000'000, simd, 1); });
  suite.add("discs/cairo", Clock::cpu, cairo_discs);
  suite.expect_speedup("discs: speed over Cairo's", "discs/cairo", "discs/mote", 40);
  suite.expect_speedup("discs, a million: speed over Cairo's", "discs/cairo",
                       "discs/mote, a million", 40);

  suite.add("discs/mote, with bloom", Clock::cpu, [=] { return mote_glowing_discs(simd); });
  suite.expect_within("discs and bloom: time over the discs alone", "discs/mote, with bloom",
                      "discs/mote", 2);

  suite.add("sprites/mote", Clock::cpu, [=] { return mote_sprites(simd, 1); });
  suite.add("sprites/cairo", Clock::cpu, cairo_sprites);
  suite.expect_speedup("sprites: speed over Cairo's", "sprites/cairo", "sprites/mote", 8);

  add_two_threads(suite, "fountain 100k",
                  [=](int n) { return mote_fountain(100'000, 1, simd, n); });
  add_two_threads(suite, "fountain 1M",
                  [=](int n) { return mote_fountain(1'000'000, 1, simd, n); });
  add_two_threads(suite, "discs", [=](int n) { return mote_discs(100'000, simd, n); });
  add_two_threads(suite, "sprites", [=](int n) { return mote_sprites(simd, n); });

  // Both run the same code, so the 5% is for the noise of the clock.
  suite.add("fountain 1k/one thread", Clock::wall, [=] { return mote_fountain(1000, 1, simd, 1); });
  suite.add("fountain 1k/two threads", Clock::wall,
            [=] { return mote_fountain(1000, 1, simd, 2); });
  suite.expect_within("fountain 1k: time on two threads over one", "fountain 1k/two threads",
                      "fountain 1k/one thread", 1.05);
}

void add_peers(Suite& suite) {
  const auto add = [&](const std::string& work, const std::string& title, const char* peer,
                       std::size_t items, double speedup = 0) {
    suite.add_external(work + "/" + peer, peer, items);
    suite.expect_speedup(work + ": speed over " + title + "'s", work + "/" + peer, work + "/mote",
                         speedup);
  };
  add("fountain 10k", "LÖVE", "love", 10'000);
  add("fountain 10k", "Godot", "godot", 10'000);
  add("fountain 10k", "Pixi", "pixi", 10'000);
  add("fountain 100k", "LÖVE", "love", 100'000, 30);
  add("fountain 100k", "Godot", "godot", 100'000);
  add("fountain 1M", "LÖVE", "love", 1'000'000);
  add("fountain 1M", "Godot", "godot", 1'000'000);
  add("discs", "Skia", "skia", 100'000);
}

struct Request {
  bool peers = false;
  std::string chart;
  Simd simd = Simd::best;

  /// Whether the word is understood.
  bool take(const std::string& word) {
    constexpr std::string_view kChart = "--chart=";
    if (word == "--peers") return peers = true;
    if (word.starts_with(kChart)) return !(chart = word.substr(kChart.size())).empty();
    for (const Simd cap : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512}) {
      if (word != simd_name(cap)) continue;
      simd = cap;
      return true;
    }
    return false;
  }
};

bool run(const Request& request) {
  fmt::print("mote {}, {}\n\n", version(), simd_name(request.simd));
  if (!request.chart.empty()) return chart_sizes(request.chart, request.simd, request.peers);
  Suite suite;
  add_all(suite, request.simd);
  add_game_parts(suite, request.simd);
  add_game_frame(suite, request.simd);
  add_compiled_loading(suite);
  if (request.peers) add_peers(suite);
  return suite.run();
}

}  // namespace
}  // namespace mote::bench

int main(int argc, char** argv) {
  // Short batches in a shuffled order, so that a noisy spell does not fall on one entry alone.
  std::vector<std::string> words{argv[0], "--benchmark_repetitions=12", "--benchmark_min_time=0.1",
                                 "--benchmark_enable_random_interleaving=true"};
  words.insert(words.end(), argv + 1, argv + argc);
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) arguments.push_back(word.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());

  mote::bench::Request request;
  for (std::size_t i = 1; i < static_cast<std::size_t>(count); ++i) {
    if (request.take(arguments[i])) continue;
    fmt::print(stderr, "{}: not a flag, nor an instruction set of this machine\n", arguments[i]);
    return 2;
  }
  return mote::bench::run(request) ? 0 : 1;
}
