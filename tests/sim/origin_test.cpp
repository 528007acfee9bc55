// Shifts of the world's origin.

#include "support/played.hpp"

namespace mote::test {
namespace {

TEST(Origin, AShiftMovesEverythingAndChangesNothingElse) {
  const Effect effect = effect_of(R"(bounds.edge = "bounce"
    field = { type = "target" }
    [[emitter]]
    rate = 20
    lifetime = 2
    speed = 200
    spread = 180
    inherit_velocity = 1
    trail = {})");
  const auto run = [&](float shift) {
    Played played(effect);
    played.world.add(WorldCollider{.position = {0, 60}, .size = {900, 0}});
    played.world.move_field(played.instance, 0, {90, 0});
    played.step(40).world.move(played.instance, {{4, 0}});
    played.world.shift_origin({shift, -shift});
    return played.step(40).quads();
  };
  const std::vector<Quad> still = run(0);
  const std::vector<Quad> shifted = run(64);
  ASSERT_EQ(shifted.size(), still.size());
  for (std::size_t i = 0; i < still.size(); ++i) {
    ASSERT_TRUE(is_at(shifted[i], still[i].x - 64, still[i].y + 64, 0.02));
  }
}

TEST(ShiftedOrigins, ChangeNoPathInAnyFieldEvenOneAddedLater) {
  const Effect effect = emitter_of("burst = 5\nspeed = 30\nspread = 180");
  for (int type = 0; type <= static_cast<int>(WorldField::Type::turbulence); ++type) {
    for (const bool added_later : {false, true}) {
      const auto run = [&](Vec2 shift) {
        World world;
        WorldField field{static_cast<WorldField::Type>(type), {30, 0}, 3, 70, {9, 9}};
        if (field.type != WorldField::Type::wind) field.strength = 100;
        if (!added_later) world.add(field);
        world.play(effect);
        world.advance_to(0.5);
        world.shift_origin(shift);
        field.position = {30 - shift.x, -shift.y};
        if (added_later) world.add(field);
        std::vector<std::byte> bytes(world.save({}));
        world.save(bytes);
        EXPECT_EQ(world.restore(bytes), Restored::ok);
        world.advance_to(1.2);
        return particles_of(world, effect);
      };
      const std::vector<Particle> plain = run({});
      const std::vector<Particle> shifted = run({1024, -333});
      for (std::size_t i = 0; i < plain.size(); ++i) {
        EXPECT_AT(shifted[i].position, plain[i].position.x - 1024, plain[i].position.y + 333, 0.02)
            << type;
      }
    }
  }
}

}  // namespace
}  // namespace mote::test
