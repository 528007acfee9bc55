// The state of a world, and its step.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "births.hpp"
#include "kernels.hpp"
#include "mote/world.hpp"
#include "spawns.hpp"
#include "stage.hpp"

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

  Instance play(const Effect& effect, const PlayOptions& options);
  void stop(std::uint16_t instance);
  void step();

  /// The place of an instance that is playing.
  [[nodiscard]] std::optional<std::uint16_t> find(Instance handle) const;
  [[nodiscard]] const Stage* find(const Effect& effect) const;

  /// The threads to use for this much work, in units of one plain particle's step.
  [[nodiscard]] Jobs* jobs_for(std::size_t work) const;

  [[nodiscard]] Surroundings surroundings(const Stage& stage) const;

  [[nodiscard]] const WorldOptions& options() const { return options_; }
  [[nodiscard]] std::int64_t now() const { return now_; }
  [[nodiscard]] std::uint64_t plays() const { return plays_; }
  [[nodiscard]] const InstanceTable& instances() const { return instances_; }
  [[nodiscard]] std::span<const std::unique_ptr<Stage>> stages() const { return stages_; }
  [[nodiscard]] std::size_t resident_bytes() const { return nursery_.pool.resident_bytes(); }

 private:
  using Stages = std::span<const std::unique_ptr<Stage>>;

  struct Run {
    const Stage* stage;
    const EmitterPlan* plan;
    Block* first;
    std::size_t count;
  };

  Stages admit(const Effect& effect);
  void start(Stages stage, std::uint16_t instance);
  void set_clock(std::int64_t step);
  void advance(Stages stages);
  void move_all(Stages stages);
  void list_eventful(Stages stages);
  void move_run(const Run& run) const;
  void bury(const Span& span);
  void emit(Stage& stage, std::uint16_t instance);
  void settle(Stages stages, bool within_step);
  void retire_finished(Stage& stage, std::size_t from);

  WorldOptions options_;
  std::int64_t now_ = 0;
  std::uint64_t plays_ = 0;
  std::optional<std::uint16_t> starting_;  ///< While a play runs, the only instance that moves.
  InstanceTable instances_;
  std::vector<std::unique_ptr<Stage>> stages_;
  Nursery nursery_;
  std::unique_ptr<Interactions> interactions_;
  LaunchKernel launch_;
  MoveKernel move_;
  CompactKernel compact_;

  // Scratch, with room for the whole pool.
  std::vector<Run> runs_;
  std::vector<Span> spans_;
};

struct World::Impl {
  Simulation simulation;
  double lag = 0;  ///< Steps, 0 to 1, by which the time to draw lies before the last step's end.

  /// The lag, as exactly 0 when the time is on a step.
  [[nodiscard]] float steps_back() const;
};

}  // namespace mote
