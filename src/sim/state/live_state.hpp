// Each instance's parameters, and its own copies of what they and keyframes drive.
//
// Only values() is part of the state. animate/live_update.hpp derives the other rows from it and
// from the time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/buffer.hpp"
#include "compile/compiled_effect.hpp"

namespace mote::sim {

using namespace compile;

/// A row of so many items for each instance. The rows are uninitialised, except the first: kernels
/// gather from that for the slots that hold no particle.
template <class T>
class InstanceRows {
 public:
  /// With one row, every instance uses it.
  InstanceRows(std::size_t rows, std::size_t items)
      : items_(items),
        stride_(rows > 1 ? items : 0),
        data_(items > 0 ? Buffer<T>(rows * items) : Buffer<T>()) {
    std::fill_n(data_.data(), items, T{});
  }

  [[nodiscard]] std::span<T> operator[](std::size_t instance) const {
    return {data_.data() + instance * stride_, items_};
  }

  /// From one row to the next.
  [[nodiscard]] std::uint32_t stride_in_words() const {
    return static_cast<std::uint32_t>(stride_ * sizeof(T) / 4);
  }

 private:
  std::size_t items_;
  std::size_t stride_;
  Buffer<T> data_;
};

/// One driven collider of one instance.
struct LiveCollider {
  ColliderParams params{};
  // For drawing.
  double degrees = 0;
  Pair size{};
  double radius = 0;
  Color color{};
};

/// A driven collider's position and rotation at the end of the last step follow the parameters.
inline constexpr std::size_t kColliderPoseValues = 3;

/// The size of a row of LiveState::values.
inline std::size_t live_value_count(const CompiledEffect& effect) {
  return effect.parameter_components + effect.live.colliders.size() * kColliderPoseValues;
}

struct LiveState {
  LiveState(const CompiledEffect& effect, std::size_t rows)
      : values(rows, live_value_count(effect)),
        emitters(rows, effect.live.emitters.empty() ? 0 : effect.live.emitters.back().index + 1),
        spawns(rows, effect.live.spawn_rows),
        paths(rows, effect.live.path_rows),
        fields(rows, effect.live.fields.empty() ? 0 : effect.live.fields.back().index + 1),
        colliders(rows, effect.live.colliders.size()),
        collider_lists(rows, effect.live.collider_rows),
        collider_trees(rows, effect.live.collider_rows) {}

  [[nodiscard]] const ScheduleParams& schedule(std::size_t instance,
                                               const EmitterParams& params) const {
    return params.drivers.timing ? emitters[instance][params.index].schedule
                                 : params.emission.schedule;
  }

  [[nodiscard]] std::span<const SpawnParams> spawns_of(std::size_t instance,
                                                       const EmitterParams& params) const {
    const auto& compiled = params.emission.spawns;
    if (!params.has(feature::kLiveEmitter)) return compiled;
    return spawns[instance].subspan(params.drivers.first_spawn, compiled.size());
  }

  [[nodiscard]] std::span<const PathNode> nodes(std::size_t instance, const PathTable& path) const {
    if (!path.live_offset) return path.nodes;
    return paths[instance].subspan(*path.live_offset, path.nodes.size());
  }

  /// For an emitter with kLiveColliders. The driven ones are the leaves of the second tree.
  [[nodiscard]] ColliderView colliders_of(std::size_t instance, const EmitterParams& params) const {
    ColliderView view(params.motion.colliders);
    const std::size_t first = params.drivers.first_collider;
    view.colliders = collider_lists[instance].subspan(first, view.colliders.size());
    view.trees[1] = collider_trees[instance].subspan(first, collider_trees[instance][first].next);
    for (const AabbTree::Node& leaf : view.trees[1].subspan(1)) {
      view.any_moving = view.any_moving || view.colliders[leaf.item].is_moving();
    }
    return view;
  }

  InstanceRows<double> values;
  InstanceRows<LiveEmitter> emitters;  ///< By the index of the emitter.
  InstanceRows<SpawnParams> spawns;
  InstanceRows<PathNode> paths;
  InstanceRows<FieldParams> fields;      ///< By the index of the field.
  InstanceRows<LiveCollider> colliders;  ///< In the order of LiveTables::colliders.
  InstanceRows<ColliderParams> collider_lists;
  InstanceRows<AabbTree::Node> collider_trees;
};

}  // namespace mote::sim
