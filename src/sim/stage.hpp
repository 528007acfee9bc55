// What a world keeps for each effect and each instance that it plays.
#pragma once

#include <cstdint>
#include <vector>

#include "block.hpp"
#include "buffer.hpp"
#include "mote/effect.hpp"
#include "mote/world.hpp"
#include "plan.hpp"
#include "random.hpp"

namespace mote {

/// The particles of one emitter, from all the instances of its effect. Sharing blocks and lanes is
/// what lets thousands of small instances cost little more than one large one.
struct Stream {
  EmitterPlan plan;
  BlockList blocks{};
  BlockList remains{};  ///< Copies of the dead whose trails have yet to fade.
  // The other instances' lists, while a new one starts.
  BlockList parked_blocks{};
  BlockList parked_remains{};
  Counts counts{};
};

/// One emitter of one instance. Times are ticks since the emitter's own prewarm began.
struct EmitterState {
  std::int64_t due = 0;              ///< Nothing happens before this; kNever once it is through.
  std::int64_t next_start = kNever;  ///< Of the burst, and of the rate unless that runs unbroken.
  std::int64_t flow_start = kNever;  ///< When the rate began to run; kNever while it does not.
  std::int64_t flowed = 0;           ///< Births since then, if they are even.
  double next_random = 0;            ///< Ticks from then to the next birth, if they are random.
  std::int64_t loop_start = 0;
  KeySeries keys;
  std::uint32_t starts = 0;
  std::uint32_t next_number = 0;  ///< Counts its own births, and decides their keys.
  std::uint32_t next_id = 0;      ///< Counts children too.
  std::uint32_t alive = 0;
  std::uint32_t remains = 0;
};

struct Stage {
  Effect effect;
  std::vector<Stream> streams{};
  std::int64_t prewarm_steps = 0;
  std::int64_t loop_steps = 0;
  std::uint32_t first_frame = 0;         ///< Of its images, in the world's atlas.
  std::uint64_t crowded = 0;             ///< How often a particle has met the cap on neighbours.
  std::vector<std::uint16_t> playing{};  ///< Instances, in the order of their plays.
  Buffer<EmitterState> states{};         ///< Set for the instances that are playing.

  [[nodiscard]] EmitterState& state(std::size_t instance, std::size_t emitter) const {
    return states[instance * streams.size() + emitter];
  }

  [[nodiscard]] bool is_finished(std::size_t instance) const {
    for (std::size_t i = 0; i < streams.size(); ++i) {
      const EmitterState& own = state(instance, i);
      if (own.alive > 0 || own.remains > 0 || own.due != kNever) return false;
    }
    return true;
  }
};

/// The world's instances, as the columns that kernels gather from.
struct InstanceTable {
  explicit InstanceTable(std::size_t size)
      : stage(size),
        generation(size),
        start(size),
        origin_x(size),
        origin_y(size),
        start_step(size),
        noise_seed(size) {
    for (std::size_t i = size; i-- > 0;) vacant.push_back(static_cast<std::uint16_t>(i));
  }

  [[nodiscard]] Instance handle(std::uint16_t instance) const {
    return {generation[instance] << 16 | instance};
  }

  std::vector<Stage*> stage;              ///< Null while vacant.
  std::vector<std::uint64_t> generation;  ///< Counts the plays in this place.
  std::vector<std::int64_t> start;        ///< The step at which its prewarm began.
  std::vector<float> origin_x;
  std::vector<float> origin_y;
  std::vector<std::uint32_t>
      start_step;  ///< The low half of `start`, or of the start of this round of a loop.
  std::vector<std::uint32_t> noise_seed;
  std::vector<std::uint16_t> vacant;
};

}  // namespace mote
