// Births: when they are due, whether there is room, and writing them into their slots.
#pragma once

#include <cstdint>
#include <optional>

#include "kernels.hpp"
#include "stage.hpp"

namespace mote {

/// What the particles of one burst, stretch of a rate or spawn event have in common.
struct Brood {
  std::uint16_t instance = 0;
  std::size_t emitter = 0;
  Vec2 position{};
  Vec2 velocity{};
  Vec2 heading{1, 0};
  std::optional<std::uint32_t> color{};
  KeySeries keys{};
  std::uint32_t first_number = 0;
  double ticks_ago = 0;  ///< From the first one's birth to the end of the step.
  double gap = 0;        ///< Ticks from one birth to the next.
};

/// A whole number from the range, each as likely.
std::uint64_t pick_count(Range range, std::uint32_t key);

/// Owns the storage and the budget. It only writes newborns down; the kernels then launch them.
class Nursery {
 public:
  Nursery(std::size_t budget, Simd simd);

  /// Adds as many of `count` particles as there is room for, and counts the rest as dropped.
  /// Returns how many it added.
  std::uint64_t bear(Stage& stage, const Brood& brood, std::uint64_t count);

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

  BlockPool pool;
  std::uint32_t now = 0;  ///< The step that newborns are stamped with.
  bool closed = false;    ///< Drops every birth.

 private:
  void write(const EmitterPlan& plan, Block& block, std::size_t slot, std::size_t count,
             const Brood& brood, std::size_t done, std::uint32_t first_id) const;
  std::uint64_t bear_own(Stage& stage, Brood& brood, std::uint64_t count);
  void place(Stage& stage, Brood& brood);
  void start(Stage& stage, Brood& brood, std::int64_t tick);
  void flow_evenly(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick);
  void flow_randomly(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick);

  std::size_t budget_;
  std::size_t alive_ = 0;
  std::size_t remains_ = 0;
  KeysKernel write_keys_;
  LaunchKernel launch_;
};

/// The state of an emitter that has not begun.
EmitterState initial_state(const EmitterPlan& plan, std::uint64_t seed, std::size_t emitter);

}  // namespace mote
