// What an effect compiles to: its feature mask, its particle layout and its units.

#include <gtest/gtest.h>

#include "compile/compiled_effect.hpp"
#include "effect/field_types.hpp"
#include "effect/shared_effect.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

using namespace compile;

CompiledEffect compiled(const std::string& keys, CompileOptions options = {}) {
  return compile_effect(data_of(emitter_of("burst = 1\n" + keys)), options);
}

TEST(Compile, APlainEmitterHasNoOptionalPassAndOnlyTheBaseColumns) {
  const EmitterParams params = compiled("lifetime = 2\ngravity = [0, 9]").emitters.at(0);
  EXPECT_EQ(params.features, feature::kBurst | feature::kMortal | feature::kShortLived |
                                 feature::kWorldObjects | feature::kUniformColor);
  EXPECT_EQ(params.layout.columns, kBaseColumns);
}

TEST(Compile, EachKeyAddsItsOwnFeaturesAndNoOthers) {
  using namespace feature;
  const FeatureMask plain = compiled("").features;
  const std::pair<const char*, FeatureMask> cases[] = {
      {"space = 'local'", kLocalSpace},
      {"damping = 3", kSpeedModifiers},
      {"revolve = 3", kRevolution},
      {"spin = 3", kDetailedLooks},
      {"trail = {}", kTrail},
      {"report = 'apex'", on(Trigger::apex) | reports(Trigger::apex)},
      {"change = { of = 'speed', by = 1 }", kChanges | kVelocityOverLife | kStoredAim},
      {"[links]", kLinks},
      {"[links]\nspring = 1", kLinks | kSprings},
      {"[bounds]\nedge = 'bounce'", kBounds},
      {"[bounds]\nedge = 'bounce'\n[[collider]]", kColliders}};
  for (const auto& [keys, added] : cases) EXPECT_EQ(compiled(keys).features, plain | added) << keys;
}

TEST(Compile, WorldCollidersAddColumnsOnlyToEmittersThatMeetThem) {
  const CompileOptions options{.world_colliders = true};
  EXPECT_EQ(compiled("", options).emitters[0].layout.columns, kBaseColumns + 2);
  EXPECT_EQ(compiled("ignore_level = true", options).emitters[0].layout.columns, kBaseColumns);
}

TEST(Compile, TimesBecomeStepsAndAnglesTurns) {
  const EmitterParams params =
      compiled("lifetime = [1, 3]\nspin = 90\nangle = 450\ndelay = 0.5", {.step_rate = 100})
          .emitters.at(0);
  EXPECT_FLOAT_EQ(params.lifetime.low, 100);
  EXPECT_FLOAT_EQ(params.lifetime.width, 200);
  EXPECT_FLOAT_EQ(params.looks.spin.low, 0.0025F);
  EXPECT_FLOAT_EQ(params.emission.angle.low, 0.25F);
  EXPECT_EQ(params.emission.schedule.delay, 50 * kTicksPerStep);
}

// This fails for a row of the table that has no force law, or the law of another type.
TEST(FieldTypes, EachPushesAParticleInItsOwnWay) {
  std::vector<Vec2> velocities;
  for (const FieldTypeInfo& type : field_types()) {
    Played played("burst = 1\nposition = [30, 40]\nspeed = 7\n[[field]]\ntype = '" +
                  std::string(type.name) + "'");
    const Vec2 v = played.step().first().velocity;
    EXPECT_FALSE(is_at(v, 7, 0, 1e-3)) << type.name;
    for (const Vec2 other : velocities) EXPECT_FALSE(is_at(v, other.x, other.y, 1e-3)) << type.name;
    velocities.push_back(v);
  }
}

}  // namespace
}  // namespace mote::test
