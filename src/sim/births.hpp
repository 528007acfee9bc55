// Births: when they are due, whether there is room, and writing them into their slots.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "sim/events.hpp"
#include "sim/kernels.hpp"
#include "sim/stage.hpp"

namespace mote {

/// What the particles of one burst, stretch of a rate or spawn event have in common.
struct Brood {
  std::uint16_t instance = 0;
  std::size_t emitter = 0;
  Vec2 position{};
  Vec2 stride{};  ///< How far that moved in this step; those born earlier start back along it.
  Vec2 velocity{};
  Vec2 heading{1, 0};  ///< In the effect's own axes.
  std::optional<std::uint32_t> color{};
  SeedSequence keys{};
  std::uint32_t first_number = 0;
  std::uint32_t fan_start = 0;  ///< The number that `angle_step` counts from.
  double ticks_ago = 0;         ///< From the first one's birth to the end of the step.
  double gap = 0;               ///< Ticks from one birth to the next.
};

/// A whole number from the range, each as likely.
std::uint64_t pick_count(Range range, std::uint32_t key);

/// Owns the storage and the budget. It only writes newborns down; the kernels then launch them.
class Nursery {
 public:
  Nursery(const WorldOptions& options, const InstanceTable& table);

  /// Adds as many of `count` particles as there is room for, and counts the rest as dropped.
  /// Returns how many it added.
  std::uint64_t bear(Stage& stage, const Brood& brood, std::uint64_t count);

  /// The same, with the emitter's next numbers.
  std::uint64_t bear_own(Stage& stage, Brood& brood, std::uint64_t count);

  /// The same for a burst.
  void burst(Stage& stage, Brood brood, std::uint64_t count);

  /// Makes the births of `rate_per_pixel`, for a step in which the instance went this far.
  void lay(Stage& stage, Brood brood, std::int64_t tick, double distance);

  /// Makes the births that an instance's emitter owes up to the present step's end, `tick`.
  void emit(Stage& stage, Brood brood, std::int64_t tick);

  /// Takes particles that have died off the books.
  void bury(Stage& stage, std::size_t emitter, std::size_t instance, std::size_t count) {
    stage.state(instance, emitter).alive -= static_cast<std::uint32_t>(count);
    stage.streams[emitter].counts.alive -= count;
    alive_ -= count;
  }

  /// Keeps the trail of a particle that has died at this age, unless as many are kept as the budget
  /// has particles.
  void keep_trail(Stage& stage, std::size_t emitter, const Block& block, std::size_t slot,
                  float age);

  /// Lets go of the kept trails that have faded.
  void drop_trails(Stage& stage, std::size_t emitter);

  /// Puts a particle that is given in some layout on a list and on the books. False if there is no
  /// room.
  bool take_in(Stage& stage, std::size_t emitter, const ListKind& kind, const std::uint32_t* words,
               const Layout& layout);

  /// Takes an instance's particles off a list and off the books, calling visit(block, slot) for
  /// each.
  template <class Visit>
  void take_out(Stage& stage, std::size_t emitter, const ListKind& kind, std::uint16_t instance,
                Visit visit) {
    BlockList& list = stage.streams[emitter].*kind.list;
    for (Block* block = list.first; block != nullptr; block = block->next) {
      if (!block->may_hold(instance)) continue;
      const auto take = [&](std::size_t slot) {
        if (block->instance(slot) != instance || !block->erase(slot)) return;
        write_off(stage, emitter, kind, instance);
        visit(*block, slot);
      };
      block->for_each(take, true);
    }
    tidy(list, kind, stage.streams[emitter].plan.layout);
  }

  /// The same for all the particles of a list. Each block goes back to the pool once it is read.
  template <class Visit>
  void drain(Stage& stage, std::size_t emitter, const ListKind& kind, Visit visit) {
    Block* block = std::exchange(stage.streams[emitter].*kind.list, {}).first;
    while (block != nullptr) {
      block->for_each([&](std::size_t slot) {
        write_off(stage, emitter, kind, block->instance(slot));
        visit(*block, slot);
      });
      pool.give_back(std::exchange(block, block->next));
    }
  }

  const InstanceTable& instances;
  EventLog events;
  bool quiet = false;  ///< Particles report nothing.
  BlockPool pool;
  std::uint32_t now = 0;  ///< The step that newborns are stamped with.
  bool closed = false;    ///< Drops every birth.

 private:
  void write_off(Stage& stage, std::size_t emitter, const ListKind& kind, std::size_t instance);
  void tidy(BlockList& list, const ListKind& kind, const Layout& layout);
  void write(const EmitterPlan& plan, Block& block, std::size_t slot, std::size_t count,
             const Brood& brood, std::size_t done, std::uint32_t first_id) const;
  void place(Stage& stage, Brood& brood);
  void start(Stage& stage, Brood& brood, std::int64_t tick);
  void flow_evenly(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick);
  void flow_freely(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick);

  std::size_t budget_;
  std::size_t alive_ = 0;
  std::size_t remains_ = 0;
  KeysKernel write_keys_;
  LaunchKernel launch_;
  CompactKernel compact_;
};

/// The state of an emitter that has not begun.
EmitterState initial_state(const EmitterPlan& plan, std::uint64_t seed, std::size_t emitter);

/// Changes the rate at `tick`. The next birth is as far off as before, as a share of a gap.
void set_gap(const EmitterPlan& plan, EmitterState& state, double gap, std::int64_t tick);

}  // namespace mote
