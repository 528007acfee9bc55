#include <fmt/format.h>

#include <cmath>
#include <deque>

#include "game.hpp"
#include "mote/draw_list.hpp"
#include "processes.hpp"

namespace mote::bench {
namespace {

constexpr std::size_t kEffects = 300;

/// Variants of ten built-in effects, loaded into a world and its atlas.
class Loading final : public Workload {
 public:
  explicit Loading(std::string_view folder) : folder_(folder) {}
  std::size_t frame() override {
    constexpr std::string_view kNames[] = {"explosion", "sparks",      "fire", "smoke",
                                           "campfire",  "blast",       "dust", "splash",
                                           "portal",    "healing-aura"};
    for (std::size_t i = 0; i < kEffects; ++i) {
      const LoadOptions options{.settings = {fmt::format("seed={}", i + 2)}};
      const std::string file =
          fmt::format("{}/../{}/{}.toml", MOTE_BENCH_DIR, folder_, kNames[i % std::size(kNames)]);
      world_.preload(load_scene(file, options).effect.value());
    }
    list_.collect(world_);
    return kEffects;
  }

 private:
  std::string_view folder_;
  World world_;
  DrawList list_;
};

enum class Hitch { first_play, reload, rollback };

/// The median time of the frame that follows such a call, over that of the frame before it.
double frame_after(Hitch hitch, Simd simd) {
  const auto smoke = [](int burst) {
    return effect_of(
        fmt::format("[[emitter]]\nburst = {}\nlifetime = 0.1\nsprite = 'smoke'", burst));
  };
  World world({.execution = {.simd = simd}});
  DrawList list;
  for (int i = 1; i <= 30; ++i) world.play(smoke(i));
  world.play(fountain_effect(20'000));
  world.advance_to(4);
  const auto frame = [&] {
    world.step();
    list.collect(world);
  };
  Checkpoint checkpoint;
  std::vector<double> ratios;
  for (int round = 0; round < 31; ++round) {
    const Effect effect = smoke(31 + round);
    const Effect edited = smoke(100 + round);
    world.checkpoint(checkpoint);
    if (hitch != Hitch::first_play) world.play(effect);
    for (int i = 0; i < 3; ++i) frame();
    const double before = cpu_time(frame);
    if (hitch == Hitch::first_play) world.play(effect);
    if (hitch == Hitch::reload) world.reload(effect, edited);
    if (hitch == Hitch::rollback) require_ok(world.rollback(checkpoint));
    ratios.push_back(cpu_time(frame) / before);
  }
  return quantile(ratios, 0.5);
}

/// 150 particles an instance.
constexpr const char* kVariant = R"(seed = {}
[[emitter]]
rate = 60
lifetime = [0.5, 1.5]
speed = [10, 60]
spread = 180
sprite = "{}"
spin = [-90, 90]
alpha_over_life = [1, 0]
layer = -1
[[emitter]]
rate = 80
lifetime = 1
speed = [100, 300]
spread = 180
gravity = [0, 600]
blend = "add"
[[emitter]]
rate = 10
lifetime = 1
speed = 90
spread = 180
trail = {{ length = 0.15 }}
layer = 1
[[field]]
type = "turbulence"
strength = 200
)";

/// A minute of a game, in which an instance ends and another starts ten times a second. Returns the
/// 99th percentile of its frames over their median.
double slowest_frames(Simd simd) {
  constexpr int kInstances = 200;
  constexpr int kWarmUp = 180;
  World world({.execution = {.simd = simd}});
  add_tiles(world, 2000, {0, 600});
  std::vector<Effect> effects;
  for (std::size_t i = 0; i < kEffects; ++i) {
    effects.push_back(effect_of(fmt::format(kVariant, i, i % 2 == 0 ? "smoke" : "star")));
    world.preload(effects.back());
  }
  const auto position = [](int play, int frame) {  // the camera sees the left half
    const auto phase = static_cast<float>(play) + static_cast<float>(frame) / 60;
    return Vec2{static_cast<float>(play * 197 % 2560) + 40 * std::sin(phase),
                450 + 90 * std::cos(phase)};
  };
  std::deque<std::pair<Instance, int>> playing;
  int plays = 0;
  const auto play = [&](int frame) {
    const Effect& effect = effects[static_cast<std::size_t>(plays) % kEffects];
    playing.emplace_back(world.play(effect, {.position = position(plays, frame)}), plays);
    ++plays;
  };
  while (plays < kInstances) play(0);

  DrawList lists[3];
  std::vector<std::byte> snapshot(8 << 20);
  std::vector<double> times;
  for (int frame = 0; frame < kWarmUp + 3600; ++frame) {
    const double time = cpu_time([&] {
      if (frame % 6 == 0) {
        world.stop(playing.front().first);
        playing.pop_front();
        play(frame);
      }
      for (const auto& [instance, number] : playing)
        world.move(instance, {position(number, frame)});
      world.step();
      float layer = -1;
      for (DrawList& list : lists) {
        list.collect(
            world,
            {.view = Rect{0, 0, 1280, 720}, .mesh = true, .min_layer = layer, .max_layer = layer});
        layer += 1;
      }
      if (world.save(snapshot) > snapshot.size())
        throw std::runtime_error("the snapshot is too large");
    });
    if (frame >= kWarmUp) times.push_back(time);
  }
  fmt::print("{:<44}{:>10.2f} ms\n", "game, frame: the median", 1e3 * quantile(times, 0.5));
  return quantile(times, 0.99) / quantile(times, 0.5);
}

}  // namespace

void add_game_frame(Suite& suite, Simd simd) {
  // These have no peer. Their bounds are a tenth of what 0.1 took for its scenes, on a 2 GHz Xeon.
  for (const std::string_view folder : {"effects/0.1", "effects"}) {
    const auto load = [=] { return std::make_unique<Loading>(folder); };
    suite.expect_figure(
        fmt::format("game, loading 300 variants of {}: MB", folder),
        [=] { return resident_growth(load) / 1e6; }, 22.4);
    suite.expect_figure(
        fmt::format("game, loading 300 variants of {}: ms", folder),
        [=] { return 1e3 * cpu_time([&] { load()->frame(); }); }, 340);
  }

  const auto add_hitch = [&](const char* name, Hitch hitch) {
    suite.expect_figure(
        fmt::format("game, hitch: the frame after {} over the one before", name),
        [=] { return frame_after(hitch, simd); }, 2);
  };
  add_hitch("a first play", Hitch::first_play);
  add_hitch("a reload", Hitch::reload);
  add_hitch("a rollback", Hitch::rollback);
  suite.expect_figure(
      "game, frame: the 99th percentile over the median", [=] { return slowest_frames(simd); }, 2);
}

}  // namespace mote::bench
