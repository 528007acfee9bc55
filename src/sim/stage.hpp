// What a world keeps for each effect and each instance that it plays.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "mote/effect.hpp"
#include "mote/world.hpp"
#include "sim/block.hpp"
#include "sim/frame.hpp"
#include "sim/plan.hpp"

namespace mote {

/// The particles of one emitter, from all the instances of its effect. Sharing blocks and lanes is
/// what lets thousands of small instances cost little more than one large one.
struct Stream {
  EmitterPlan plan;
  BlockList blocks{};
  BlockList remains{};  ///< Copies of the dead whose trails have yet to fade.
  // Those of paused instances.
  BlockList paused_blocks{};
  BlockList paused_remains{};
  // Those of the other instances, while a new one starts.
  BlockList parked_blocks{};
  BlockList parked_remains{};
  Counts counts{};
};

struct ListKind {
  BlockList Stream::*list;
  bool remains;
  bool paused;
};

/// The lists that hold particles between calls. Snapshots have them in this order.
inline constexpr ListKind kLists[] = {{&Stream::blocks, false, false},
                                      {&Stream::remains, true, false},
                                      {&Stream::paused_blocks, false, true},
                                      {&Stream::paused_remains, true, true}};

/// One emitter of one instance. Times are ticks since the emitter's own prewarm began.
struct EmitterState {
  std::int64_t due = 0;              ///< Nothing happens before this; kNever once it is through.
  std::int64_t next_start = kNever;  ///< Of the burst, and of the rate unless that runs unbroken.
  std::int64_t flow_start = kNever;  ///< When the rate began to run; kNever while it does not.
  std::int64_t flowed = 0;  ///< Births since then, if they are even and at the file's rate.
  /// Otherwise, ticks from then to the next birth; or at a rate of 0, the share of a gap until it.
  double next_birth = 0;
  double gap = -1;       ///< In place of the schedule's, unless it is negative.
  double travelled = 0;  ///< Toward the next birth of `rate_per_pixel`, from 0 to 1.
  std::int64_t loop_start = 0;
  SeedSequence keys;
  std::uint32_t starts = 0;
  std::uint32_t next_number = 0;  ///< Counts its own births, and decides their keys.
  std::uint32_t next_id = 0;      ///< Counts children too.
  std::uint32_t alive = 0;
  std::uint32_t remains = 0;
};

struct Stage {
  Effect effect;
  std::vector<Stream> streams{};
  std::size_t fields = 0;
  std::int64_t prewarm_steps = 0;
  std::int64_t loop_steps = 0;
  std::int64_t open_steps = 0;  ///< For how long an instance's moving may give births.
  bool has_local = false;
  std::uint32_t first_frame = 0;  ///< Of its images, in the world's atlas.
  std::uint64_t crowded = 0;      ///< How often a particle has met the cap on neighbours.

  std::vector<std::uint16_t> playing{};  ///< Instances, in the order of their plays.
  Buffer<EmitterState> states{};         ///< Set for the instances that are playing, as are pins.
  Buffer<Pin> pins{};

  // Features that no instance uses cost nothing. These say which are, or may be, in use.
  std::size_t framed = 0;  ///< Instances that are turned, scaled or mirrored.
  std::size_t tinted = 0;
  std::size_t paused = 0;
  bool moved = false;     ///< Since the last step.
  bool carrying = false;  ///< Some `local` particles have yet to follow.
  bool pinned = false;
  bool leaving = false;  ///< An instance has finished since the last step began.

  [[nodiscard]] EmitterState& state(std::size_t instance, std::size_t emitter) const {
    return states[instance * streams.size() + emitter];
  }
  [[nodiscard]] Pin& pin(std::size_t instance, std::size_t field) const {
    return pins[instance * fields + field];
  }
};

/// What the kernels need not know of an instance.
struct Seat {
  Stage* stage = nullptr;        ///< Null while vacant.
  std::uint64_t generation = 0;  ///< Counts the plays in this place.
  std::int64_t start = 0;        ///< The step at which its prewarm began, less any pauses.
  std::uint64_t seed = 0;
  Vec2 last{};      ///< Where it was at the last step's end, or has been teleported to.
  Frame carried{};  ///< The frame in which its `local` particles are stored.
  bool keep = false;
  bool stopped = false;
  bool paused = false;
  bool driven = false;  ///< The game gives it births, so the file cannot tell what room it needs.

  // Within a step:
  Vec2 goal{};
  Vec2 stride{};
  Vec2 velocity{};
};

struct InstanceTable {
  explicit InstanceTable(std::size_t size) : seats(size), stances(size) { vacant.reserve(size); }

  [[nodiscard]] Instance handle(std::uint16_t instance) const {
    return {seats[instance].generation << 16 | instance};
  }

  std::vector<Seat> seats;
  std::vector<Stance> stances;
  std::size_t opened = 0;             ///< The seats that have ever been taken come first.
  std::vector<std::uint16_t> vacant;  ///< Among those.
};

}  // namespace mote
