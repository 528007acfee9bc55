// Counts the allocations of the whole test program, to show that a running world makes none.

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <map>
#include <new>
#include <thread>

#include "base/access.hpp"
#include "mote/film.hpp"
#include "mote/host.hpp"
#include "sim/world/world_data.hpp"
#include "support/earlier_scenes.hpp"
#include "support/game.hpp"
#include "support/played.hpp"
#include "support/random_effect.hpp"
#include "support/snapshots.hpp"

namespace {
std::atomic<std::size_t> allocations{0};
std::atomic<std::size_t> allocated_bytes{0};
}  // namespace

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define MOTE_SANITIZED
#endif
#endif

#ifdef MOTE_SANITIZED

// The sanitizers replace the allocator themselves, and call this.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t size) {
  ++allocations;
  allocated_bytes += size;
}

#else

// The array and nothrow forms call these.
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  allocated_bytes += size;
  void* memory = nullptr;
  if (posix_memalign(&memory, static_cast<std::size_t>(alignment),
                     std::max<std::size_t>(size, 1)) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}
void* operator new(std::size_t size) {
  return operator new (size, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

#endif

namespace mote::test {
namespace {

std::size_t resident_bytes(const World& world) {
  return detail::Access::impl(world).simulation.state.particles.pool.resident_bytes();
}

/// A game's allocator, which checks that each block comes back as it was given out.
struct CheckingHeap {
  static void* allocate(void* user, std::size_t size, std::size_t alignment) {
    auto& heap = *static_cast<CheckingHeap*>(user);
    if (size > heap.largest) return nullptr;
    const std::size_t before = allocated_bytes;
    void* const block = operator new (size, std::align_val_t{alignment});
    heap.blocks[block] = {size, alignment};
    heap.total += size;
    allocated_bytes = before;
    return block;
  }

  static void deallocate(void* user, void* block, std::size_t size, std::size_t alignment) {
    auto& heap = *static_cast<CheckingHeap*>(user);
    EXPECT_EQ(heap.blocks.at(block), std::pair(size, alignment));
    heap.blocks.erase(block);
    operator delete (block, std::align_val_t{alignment});
  }

  CheckingHeap() { EXPECT_TRUE(set_allocator({allocate, deallocate, this})); }
  CheckingHeap(const CheckingHeap&) = delete;
  CheckingHeap& operator=(const CheckingHeap&) = delete;
  ~CheckingHeap() {
    EXPECT_TRUE(blocks.empty());
    EXPECT_TRUE(set_allocator({}));
  }

  std::map<void*, std::pair<std::size_t, std::size_t>> blocks;
  std::size_t total = 0;
  std::size_t largest = SIZE_MAX;
};

TEST(Memory, WhatGrowsWithTheGameComesFromItsAllocator) {
  for (const char* name : {"fireworks", "blast", "plexus", "dam-break"}) {
    const Effect effect = built_in(name);
    // Returns the bytes from operator new, and from the allocator.
    const auto play = [&](int size) {
      CheckingHeap heap;
      const std::size_t before = allocated_bytes;
      const auto count = static_cast<std::size_t>(size);
      World world({.max_particles = count * effect.capacity(),
                   .max_instances = count * 10,
                   .max_events = count * 100});
      for (int i = 0; i < size; ++i) world.play(effect);
      Film(effect.canvas(), {size * 40, size * 30}).shoot(world, 0.1);
      DrawList().collect(world, {.mesh = true});
      Checkpoint checkpoint;
      world.checkpoint(checkpoint);
      EXPECT_FALSE(set_allocator({}));
      return std::pair(allocated_bytes - before, heap.total);
    };
    play(1);  // paints what is painted once
    const auto [small_rest, small_arrays] = play(1);
    const auto [large_rest, large_arrays] = play(8);
    EXPECT_EQ(large_rest, small_rest) << name;
    EXPECT_GT(large_arrays, small_arrays) << name;
  }
}

TEST(Memory, AnAllocatorThatIsFullLeavesTheWorldUsable) {
  CheckingHeap heap;
  const Effect effect = built_in("fountain");
  World world;
  heap.largest = 100'000;
  EXPECT_THROW(world.play(effect), std::bad_alloc);
  heap.largest = SIZE_MAX;
  EXPECT_TRUE(world.play(effect));
  EXPECT_FALSE(set_allocator({.allocate = CheckingHeap::allocate}));
}

TEST(Memory, StepsAndLaterPlaysDoNotAllocate) {
  ThreadPool pool(3);
  // A sanitizer allocates as a thread starts, which on a busy machine may be much later.
  std::atomic<int> started{0};
  pool.run(
      3,
      [](void* count, int /*index*/) {
        auto& threads = *static_cast<std::atomic<int>*>(count);
        for (++threads; threads < 3;) std::this_thread::yield();
      },
      &started);
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Effect effect = random_effect(seed, {.crowd = seed % 10 == 0 ? 100. : 2., .wild = true});
    const std::size_t before_set_up = allocations;
    World world({.execution = {&pool}});
    const Instance first = world.play(effect);
    const std::size_t after_set_up = allocations;
    for (int i = 0; i < 90; ++i) {
      if (i % 9 == 0) world.play(effect);
      if (i == 30) world.stop(first);
      world.step();
    }
    ASSERT_EQ(allocations, after_set_up) << "seed " << seed;
    ASSERT_GT(after_set_up, before_set_up);  // the counter works
  }
}

TEST(Memory, PilesLiquidsFlocksAndEndlessTrailsDoNotAllocate) {
  for (const char* name : {"sand", "honey-pour", "birds", "inner-planets"}) {
    const Effect effect = built_in(name, {"bounds.edge=wrap"});
    World world;
    world.play(effect);
    const std::size_t before = allocations;
    for (int i = 0; i < 60; ++i) {
      if (i == 30) world.play(effect);
      world.step();
    }
    EXPECT_EQ(allocations, before) << name;
  }
}

TEST(Memory, NeitherAGameNorItsRollbacksAllocate) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Game game{.effects = {random_effect(seed, {.wild = true})},
              .state = seed,
              .scales_time = false,
              .rebuilds_level = false};
    World world;
    world.play(game.effects[0]);
    game.add_world_objects(world);
    std::vector<std::byte> room(1U << 25);
    const auto roll_back = [&] {
      const std::size_t size = world.save(room);
      world.step();
      return world.restore(std::span(room).first(std::min(size, room.size())));
    };
    roll_back();
    const std::size_t before = allocations;
    for (int round = 0; round < 10; ++round) {
      game.run(world, 20);
      ASSERT_EQ(static_cast<int>(roll_back()), 0) << "seed " << seed;
    }
    ASSERT_EQ(allocations, before) << "seed " << seed;
  }
}

TEST(Memory, APreloadedEffectAndAUsedCheckpointDoNotAllocate) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Game game{{random_effect(seed, {.wild = true})}, seed};
    World world;
    game.add_world_objects(world);
    for (const bool cosmetic : {false, true}) world.preload(game.effects[0], cosmetic);
    world.sleep_outside(Rect{500, 500, 600, 600});
    const std::size_t loaded = allocations;
    const Instance slow = world.play(game.effects[0], {.keep = true});
    world.play(game.effects[0], {.cosmetic = true});
    for (int i = 0; i < 40; ++i) world.step();
    ASSERT_EQ(allocations, loaded) << "seed " << seed;

    world.set_time_scale(slow, 0.5F);
    Checkpoint checkpoint;
    std::size_t before = 0;
    for (int round = 0; round < 3; ++round) {
      world.checkpoint(checkpoint);
      for (int i = 0; i < 20; ++i) {
        game.change_level(world);
        world.step();
      }
      ASSERT_EQ(world.rollback(checkpoint), Restored::ok);
      if (round == 0) before = allocations;
    }
    ASSERT_EQ(allocations, before) << "seed " << seed;
  }
}

TEST(Memory, ARefusedRestoreDoesNotMakeTheNextOneAllocate) {
  Played played("burst = 100");
  const std::vector<std::byte> good = save(played.world);
  std::vector<std::byte> damaged = good;
  damaged[damaged.size() / 2] ^= std::byte{1};
  const std::vector<std::byte> refused[] = {damaged, save(Played("burst = 7").world),
                                            save(World({.step_rate = 30}))};
  ASSERT_EQ(played.world.restore(good), Restored::ok);
  ASSERT_EQ(played.world.restore(good), Restored::ok);
  for (const std::vector<std::byte>& bytes : refused) {
    ASSERT_NE(played.world.restore(bytes), Restored::ok);
    const std::size_t before = allocations;
    ASSERT_EQ(played.world.restore(good), Restored::ok);
    EXPECT_EQ(allocations, before);
  }
}

TEST(Memory, ADrawListThatHasGrownDoesNotAllocate) {
  Played played("rate = 1000\n lifetime = [1, 2]\n prewarm = 3");
  DrawList list;
  list.collect(played.world);
  const std::size_t before = allocations;
  for (int i = 0; i < 200; ++i) list.collect(played.step().world);
  EXPECT_EQ(allocations, before);
}

TEST(Memory, AGrownDrawListOfShadedAndSortedQuadsDoesNotAllocate) {
  Played played(
      "rate = 1000\n lifetime = 1\n prewarm = 2\n velocity = [0, [-9, 9]]\n sort = 'y'\n"
      "intensity = 2\n draw = 'beam'\n trail = {}");
  DrawList list;
  const DrawOptions options{.view = Rect{-50, -50, 50, 50}};
  for (int i = 0; i < 60; ++i) list.collect(played.step().world, options);
  const std::size_t before = allocations;
  for (int i = 0; i < 60; ++i) list.collect(played.step().world, options);
  EXPECT_EQ(allocations, before);
}

TEST(Memory, FireworksAllocateNothingAfterAMinute) {
  Played played(built_in("fireworks"));
  played.world.advance_to(60);
  const std::size_t after_a_minute = allocations;
  played.world.advance_to(1200);
  EXPECT_EQ(allocations, after_a_minute);
  EXPECT_EQ(played.counts(1).dropped, 0U);
}

// The bound is for rockets and plain sparks alone, as the first release had them.
TEST(Memory, FireworksTakeTheSameAfterAnHourAsAfterAMinute) {
  Played played(effect_of(earlier_scenes().at("fireworks")));
  played.world.advance_to(60);
  const std::size_t after_a_minute = allocations;
  std::uint64_t most_alive = 0;
  while (played.step().world.steps() < 216'000)
    most_alive = std::max(most_alive, played.counts(1).alive);
  EXPECT_EQ(allocations, after_a_minute);

  // Nor does it creep through its pool: it has touched what its busiest moment needed.
  EXPECT_LE(resident_bytes(played.world), most_alive * 36 + std::size_t{4} * 17'000);
  EXPECT_NEAR(static_cast<double>(played.counts(1).emitted), 648'000, 30'000);
  EXPECT_EQ(played.counts(1).dropped, 0U);
}

}  // namespace
}  // namespace mote::test
