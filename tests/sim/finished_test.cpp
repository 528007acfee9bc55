// The event that an instance has finished.

#include "support/played.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

std::size_t count_finished(const World& world) {
  return static_cast<std::size_t>(
      std::count_if(world.events().begin(), world.events().end(),
                    [](const Event& event) { return event.kind == Event::Kind::finished; }));
}

TEST(Finished, ArrivesWhenTheLogIsFull) {
  World world({.max_events = 10});
  world.play(emitter_of("burst = 50\nlifetime = 0.1\nreport = 'death'"));
  world.advance_to(1);
  EXPECT_EQ(count_finished(world), 1U);
  EXPECT_EQ(world.lost_events(), 40U);
}

TEST(Finished, ArrivesForMorePlaysThanThereAreSlotsWhileEventsAreBeingRead) {
  const Effect effect = emitter_of("burst = 1");
  World world({.max_instances = 2, .max_events = 0});
  const Instance first = world.play(effect);
  world.kill(first);
  world.step();
  const std::span<const Event> events = world.events();
  for (int i = 0; i < 100; ++i) world.kill(world.play(effect));
  EXPECT_EQ(events[0].instance, first);
  world.step();
  EXPECT_EQ(count_finished(world), 100U);
}

TEST(Finished, IsInASnapshotUntilItHasBeenPublished) {
  Played played("burst = 1");
  played.world.kill(played.instance);
  ASSERT_EQ(played.world.restore(save(played.world)), Restored::ok);
  ASSERT_EQ(count_finished(played.step().world), 1U);
  EXPECT_EQ(played.world.events()[0].instance, played.instance);
  ASSERT_EQ(played.world.restore(save(played.world)), Restored::ok);
  EXPECT_EQ(count_finished(played.step().world), 0U);
}

}  // namespace
}  // namespace mote::test
