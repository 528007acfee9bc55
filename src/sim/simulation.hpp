// The state of a world. simulation.cpp has its step, instances.cpp what a game does to instances,
// stages.cpp the coming and changing of effects, and snapshot.cpp its saving and restoring.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "mote/world.hpp"
#include "sim/births.hpp"
#include "sim/fixtures.hpp"
#include "sim/kernels.hpp"
#include "sim/spawns.hpp"
#include "sim/stage.hpp"

namespace mote {

/// Blocks are handed to threads, and compacted, in runs of this many: about a third of an L2.
inline constexpr std::size_t kRunBlocks = 24;

/// A chain of spawns within one step may be this much longer than the effect has emitters. Without
/// a limit, a spawn that feeds itself and takes no time would never let the step end.
inline constexpr std::size_t kSpareGenerations = 32;

class Interactions;

class Simulation {
 public:
  explicit Simulation(const WorldOptions& options);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Runs `count` steps, over which instances go the way that they were moved. They took `elapsed`
  /// steps of the game's time for it, which gives their speed.
  void run(std::int64_t count, double elapsed);

  // These are those of World, for an instance that is playing and numbers that are in range.
  Instance play(const Effect& effect, const PlayOptions& options);
  void move(std::uint16_t instance, const Transform& transform, bool teleport);
  void set_tint(std::uint16_t instance, Color tint);
  void set_paused(std::uint16_t instance, bool paused, float steps_back);
  void burst(std::uint16_t instance, std::size_t emitter, std::uint32_t count);
  void set_rate(std::uint16_t instance, std::size_t emitter, double rate);
  void move_field(std::uint16_t instance, std::size_t field, Vec2 position);
  void stop(std::uint16_t instance);
  void kill(std::uint16_t instance);
  void shift_origin(Vec2 new_origin);
  void reload(const Effect& before, const Effect& after);

  /// Gives all particles the columns that the level's colliders need.
  void make_solid();

  /// The place of an instance that is playing.
  [[nodiscard]] std::optional<std::uint16_t> find(Instance handle) const;
  [[nodiscard]] const Stage* find(const Effect& effect) const;

  /// The threads to use for this much work, in units of one plain particle's step.
  [[nodiscard]] Jobs* jobs_for(std::size_t work) const;

  [[nodiscard]] Surroundings surroundings(const Stage& stage) const;

  [[nodiscard]] const WorldOptions& options() const { return options_; }
  [[nodiscard]] std::int64_t now() const { return now_; }
  [[nodiscard]] const InstanceTable& instances() const { return instances_; }
  [[nodiscard]] std::span<const std::unique_ptr<Stage>> stages() const { return stages_; }
  [[nodiscard]] std::size_t resident_bytes() const { return nursery_.pool.resident_bytes(); }
  [[nodiscard]] EventLog& events() { return nursery_.events; }
  [[nodiscard]] Level& level() { return level_; }

 private:
  friend class Archive;
  using Stages = std::span<const std::unique_ptr<Stage>>;

  struct Run {
    const Stage* stage;
    const EmitterPlan* plan;
    Block* first;
    std::size_t count = 0;
    std::size_t used = 0;  ///< Summed over its blocks, as is the next.
    std::size_t live = 0;
  };

  Stages admit(const Effect& effect);
  [[nodiscard]] std::unique_ptr<Stage> make_stage(const Effect& effect, Stages before,
                                                  bool solid) const;
  void reserve_for(Stages stages);
  void restage(const std::vector<Effect>& effects, bool solid);
  void hand_over(Stage& from, Stage& to);
  void catch_up(Stage& stage, std::uint16_t instance, std::size_t emitter);

  void start(Stages stage, std::uint16_t instance);
  void set_stance(std::uint16_t instance, const Frame& frame, std::uint32_t tint);
  void carry_local(Stage& stage);
  void shift_particles(std::uint16_t instance, bool into_pause);
  [[nodiscard]] bool is_finished(const Stage& stage, std::uint16_t instance) const;
  void retire_finished(Stage& stage, std::size_t from);

  [[nodiscard]] int sole_instance(const Stage& stage) const;
  void set_clock(std::int64_t step);
  void pose(Stage& stage, std::int64_t steps_left, std::optional<double> elapsed);
  void aim_pins(Stage& stage, std::uint16_t instance);
  void unpose(Stage& stage);
  void hold_paused(Stage& stage);
  void advance(Stages stages);
  void move_all(Stages stages);
  void list_eventful(Stages stages);
  void move_run(const Run& run) const;
  void bury(const Span& span);
  [[nodiscard]] std::int64_t tick_of(const EmitterPlan& plan, std::uint16_t instance) const;
  [[nodiscard]] Brood brood_of(const Stage& stage, std::uint16_t instance,
                               std::size_t emitter) const;
  void emit(Stage& stage, std::uint16_t instance);
  void settle(Stages stages, bool within_step);

  WorldOptions options_;
  std::int64_t now_ = 0;
  std::uint64_t plays_ = 0;
  std::optional<std::uint16_t> starting_;  ///< While a play runs, the only instance that moves.
  InstanceTable instances_;
  std::vector<std::unique_ptr<Stage>> stages_;
  Level level_;
  Nursery nursery_;
  std::unique_ptr<Interactions> interactions_;
  LaunchKernel launch_;
  MoveKernel move_;
  CompactKernel compact_;
  CarryKernel carry_;

  // Scratch, with room for the whole pool.
  std::vector<Run> runs_;
  std::vector<Span> spans_;
};

struct World::Impl {
  explicit Impl(const WorldOptions& options) : simulation(options) {}

  Simulation simulation;
  double lag = 0;  ///< Steps, 0 to 1, by which the time to draw lies before the last step's end.
  double lag_after_steps = 0;  ///< What it was when steps were last run.

  /// A snapshot is restored into this, which then takes the world's place and keeps it as its own
  /// spare. So a bad one changes nothing, and a rollback allocates nothing.
  std::unique_ptr<Impl> spare;
  std::vector<Effect> forgotten;  ///< Those that a restore took out of the simulation.

  /// The lag, as exactly 0 when the time is on a step.
  [[nodiscard]] float steps_back() const;

  /// Moves the time to draw on, to this many steps past the last step's end.
  void advance(double ahead);
};

}  // namespace mote
