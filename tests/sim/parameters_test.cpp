// Parameters and variants, as a game sets them.

#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <regex>

#include "effect/shared_effect.hpp"
#include "effect/track.hpp"
#include "effect/validate.hpp"
#include "support/played.hpp"
#include "support/random_effect.hpp"

namespace mote::test {
namespace {

constexpr std::string_view kFlame = R"(
  params = { power = 1, main = "#ff0000", wind = [0, 0] }
  variant.ice = { main = "#0000ff", power = 2 }
  variant.weak = { power = 0.5 }
  [[emitter]]
  rate = 60.01
  lifetime = 2
  color = "$main"
  gravity = "$wind"
  animate = { of = "speed", over = "power", keys = [[0, 0], [2, 200]] }
)";

TEST(Parameters, BelongToOneInstanceAndLeaveParticlesInFlightAlone) {
  const Param weak[] = {{"power", 0.25}};
  Played played(effect_of(kFlame), {}, 1000);
  const Instance other = played.world.play(played.effect, {.variant = "ice", .params = weak});
  ASSERT_TRUE(played.step(10).world.set_param(played.instance, "power", 9));
  ASSERT_TRUE(played.world.set_param(played.instance, "main", Color{0, 255, 0}));
  const std::vector<Particle> particles = played.step(10).particles();
  ASSERT_EQ(particles.size(), 40U);
  for (const Particle& particle : particles) {
    const std::array<float, 4> expected = particle.instance == other
                                              ? std::array<float, 4>{25, 0, 0, 1}
                                          : particle.id < 10 ? std::array<float, 4>{100, 1, 0, 0}
                                                             : std::array<float, 4>{200, 0, 1, 0};
    EXPECT_THAT((std::array{particle.velocity.x, particle.r, particle.g, particle.b}),
                testing::Pointwise(testing::FloatNear(1e-4F), expected));
  }
}

TEST(Parameters, AForceChangesAtOnce) {
  Played played(effect_of(kFlame));
  played.step(10).world.set_param(played.instance, "wind", Vec2{0, 60});
  EXPECT_AT(played.step(30).first().velocity, 100, 30, 1e-3);
}

TEST(Parameters, WrongOnesAreRefused) {
  Played played(effect_of(kFlame));
  World& world = played.world;
  const std::uint64_t before = world.hash();
  EXPECT_FALSE(world.set_param(played.instance, "powre", 1));
  EXPECT_FALSE(world.set_param(played.instance, "main", 1));
  EXPECT_FALSE(world.set_param(played.instance, "power", std::nan("")));
  EXPECT_FALSE(world.set_param({}, "power", 1));
  EXPECT_FALSE(world.set_variant(played.instance, "fire"));
  const Param wrong[] = {{"power", Color{}}};
  EXPECT_FALSE(world.play(played.effect, {.params = wrong}));
  EXPECT_FALSE(world.play(played.effect, {.variant = "fire"}));
  EXPECT_EQ(world.hash(), before);
}

TEST(Variants, OneReplacesAnotherAndLeavesOtherParameters) {
  Played played(effect_of(kFlame), {.variant = "ice"});
  const auto get = [&](const char* name) {
    return played.world.param(played.instance, name).value();
  };
  EXPECT_THAT(played.effect.variants(), testing::ElementsAre("ice", "weak"));
  played.world.set_param(played.instance, "wind", Vec2{3, 4});
  ASSERT_TRUE(played.world.set_variant(played.instance, "weak"));
  EXPECT_EQ(get("power").number, 0.5);
  EXPECT_EQ(get("main").color, (Color{255, 0, 0}));
  ASSERT_TRUE(played.world.set_variant(played.instance, ""));
  EXPECT_EQ(get("power").number, 1);
  EXPECT_AT(get("wind").pair, 3, 4, 0);
}

TEST(Parameters, AReloadKeepsWhatTheGameSetAndTakesNewDefaults) {
  Played played(effect_of(kFlame));
  played.step(10).world.set_param(played.instance, "power", 2);
  const Effect edited = effect_of(kFlame, {"params.power=0.1", "params.main=white"});
  played.world.reload(played.effect, edited);
  played.effect = edited;
  const std::vector<Particle> particles = played.step(10).particles();
  EXPECT_AT(particles.front().velocity, 100, 0, 1e-4);
  EXPECT_AT(particles.back().velocity, 200, 0, 1e-4);
  EXPECT_EQ(particles.front().g, 0);
  EXPECT_EQ(particles.back().g, 1);
}

TEST(Parameters, ASnapshotFromBeforeTheyWereAddedRestores) {
  Played old("rate = 60.01\nlifetime = 2\ncolor = 'red'\nspeed = 100");
  std::vector<std::byte> snapshot(old.step(20).world.save({}));
  old.world.save(snapshot);
  const Effect now =
      effect_of(std::string(kFlame) +
                "[[emitter]]\n"
                "animate = { of = 'burst', over = 'power', keys = [[1, 0], [2, 9]] }");
  World world({.max_particles = 1000});
  EXPECT_EQ(world.restore(snapshot, std::vector{effect_of(kFlame, {"params.power=1.5"})}),
            Restored::unknown_effect);
  ASSERT_EQ(world.restore(snapshot, std::vector{now}), Restored::ok);
  EXPECT_TRUE(world.set_param(old.instance, "power", 1));
  for (int i = 0; i < 20; ++i) world.step();
  const std::vector<Particle> expected = old.step(20).particles();
  const std::vector<Particle> particles = particles_of(world, now);
  ASSERT_EQ(particles.size(), 40U);
  for (std::size_t i = 0; i < 40; ++i)
    EXPECT_AT(particles[i].position, expected[i].position.x, 0, 1e-2);
}

/// The quads of two moments. The details of a shaded one follow as a quad of their own.
std::vector<Quad> drawn(const EffectData& data, std::span<const Param> params = {}) {
  Played played(make_effect(data), {.seed = 1, .params = params}, 3000);
  played.world.move(played.instance, {{9, 4}});
  std::vector<Quad> quads;
  DrawList list;
  for (const int steps : {12, 25}) {
    list.collect(played.step(steps).world);
    quads.insert(quads.end(), list.quads().begin(), list.quads().end());
    for (std::size_t i = 0; i < list.shadings().size(); ++i) {
      const Batch& batch = list.batches()[i];
      const Shading& shading = list.shadings()[i];
      if (shading.output != Shading::Output::distort && shading.shape == Shading::Shape::none &&
          shading.edge_width == 0)
        continue;
      for (const QuadDetail& detail : list.details().subspan(batch.first, batch.count)) {
        quads.push_back(
            {detail.color[0], detail.thickness, 0, 0, detail.edge_color, 0, Figure::circle});
      }
    }
  }
  return quads;
}

bool look_alike(const std::vector<Quad>& these, const std::vector<Quad>& those) {
  return std::equal(
      these.begin(), these.end(), those.begin(), those.end(), [](const Quad& a, const Quad& b) {
        const auto near = [](Vec2 p, Vec2 q) { return is_at(p, q.x, q.y, 0.05); };
        const auto [r, g, blue, alpha] = a.color;
        return near({a.x, a.y}, {b.x, b.y}) && near({a.width, a.height}, {b.width, b.height}) &&
               std::abs(static_cast<std::int16_t>(a.rotation - b.rotation)) < 200 &&
               std::max({std::abs(r - b.color.r), std::abs(g - b.color.g),
                         std::abs(blue - b.color.b), std::abs(alpha - b.color.a)}) <= 1;
      });
}

/// Changes one key in two ways: in the file, and through parameters that a game sets.
class KeyComparison {
 public:
  explicit KeyComparison(EffectData original)
      : original_(std::move(original)), unchanged_(drawn(original_)) {}

  /// Counts, by their paths, the keys whose change could be seen.
  template <class Entry>
  void compare_keys(std::vector<Entry> EffectData::*list, const std::string& table,
                    std::map<std::string, int>& seen) {
    if ((original_.*list).empty()) return;
    for (const std::string& of : drivable_paths(keys_of((original_.*list)[0]))) {
      int& count = seen[table + '.' + std::regex_replace(of, std::regex(R"(\.\d+)"), "")];
      if (count < 2 && compare(list, of)) ++count;
    }
  }

 private:
  template <class Entry>
  bool compare(std::vector<Entry> EffectData::*list, const std::string& of) {
    EffectData written = original_;
    EffectData driven = original_;
    const Key key = find_key_at(keys_of((written.*list)[0]), of).value();
    const std::vector<Component> components = components_of(key);
    if (components.empty() || !key.in_use) return false;
    const bool is_color = components[0].channel != nullptr;
    const std::size_t width = is_color ? 4 : 1;
    Keyframe binding;
    std::deque<std::string> names;
    std::vector<Param> params;
    for (std::size_t first = 0; first < components.size(); first += width) {
      Parameter parameter{names.emplace_back('p' + std::to_string(first)),
                          is_color ? ParamValue::Type::color : ParamValue::Type::number};
      std::array<double, 4> changed{};
      for (std::size_t c = 0; c < width; ++c) {
        const double old = components[first + c].get();
        parameter.value[c] = old == kEndless ? 50 : old;
        changed[c] = old == kEndless ? 0.3 : old == 0 ? 0.25 : old * 0.7;
        components[first + c].set(key.limits.whole ? std::ceil(changed[c] / 2) : changed[c]);
        changed[c] = components[first + c].get();
        binding.value.push_back(
            {0, static_cast<int>(driven.parameters.size() * kParameterWidth + c)});
      }
      // A range of one number names one parameter twice.
      if (holds_ranges(key) && first % 2 == 1 && changed[0] == components[first - 1].get())
        binding.value[first] = binding.value[first - 1];
      driven.parameters.push_back(parameter);
      params.push_back({names.back(), to_param_value(parameter.type, changed.data())});
    }
    (driven.*list)[0].drivers.bindings.push_back({.of = of, .keys = {binding}});
    if (!passes_validation(written) || !passes_validation(driven)) return false;
    const std::vector<Quad> expected = drawn(written);
    EXPECT_TRUE(look_alike(drawn(driven, params), expected)) << of;
    return !look_alike(expected, unchanged_);
  }

  EffectData original_;
  std::vector<Quad> unchanged_;
};

TEST(Parameters, EveryDrivableKeyActsAsIfItsValueWereInTheFile) {
  std::map<std::string, int> seen;
  for (int seed = 1; seed <= 150; ++seed) {
    SCOPED_TRACE(seed);
    EffectData data = data_of(random_effect(seed, {.wild = true}));
    data.parameters.clear();
    data.variants.clear();
    data.gravitation.reset();  // these magnify the last bit
    data.fluid.reset();
    data.flock.reset();
    data.collisions.reset();
    data.links.reset();
    for (Emitter& emitter : data.emitters) {
      emitter.drivers = {};
      emitter.capacity = 300;
      // Whole turns are taken out only where no key is driven, which changes the last bit.
      emitter.angle = std::remainder(emitter.angle, 360);
      // An even ring is spaced for the widest `arc` that it may have, so that it does not jump.
      if (emitter.goal && emitter.goal->shape.type == ShapeType::ring)
        emitter.goal->shape.order = Order::random;
      if (emitter.goal && emitter.shape.type == ShapeType::image)
        emitter.goal->shape = emitter.shape;
    }
    for (Field& field : data.fields) {
      field.drivers = {};
      field.softening += 10;  // a close pass by a point magnifies the last bit too
    }
    for (Collider& collider : data.colliders) collider.drivers = {};
    if (!passes_validation(data)) continue;
    KeyComparison comparison(data);
    comparison.compare_keys(&EffectData::emitters, "emitter", seen);
    comparison.compare_keys(&EffectData::fields, "field", seen);
    comparison.compare_keys(&EffectData::colliders, "collider", seen);
  }
  std::vector<std::string> unseen;
  for (const auto& [path, count] : seen) {
    if (count == 0) unseen.push_back(path);
  }
  EXPECT_THAT(unseen, testing::ElementsAre("emitter.mass"));  // which the scalar model checks
}

}  // namespace
}  // namespace mote::test
