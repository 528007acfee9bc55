#include "sim/animate/live_update.hpp"

#include <algorithm>
#include <cmath>

#include "effect/shared_effect.hpp"
#include "sim/animate/emitter_path.hpp"

namespace mote::sim {
namespace {

class LiveUpdater {
 public:
  LiveUpdater(EffectRuntime& effect, std::uint16_t instance, std::int64_t age, LiveUpdate update)
      : effect_(effect),
        source_(data_of(effect.loaded.source)),
        live_(effect.live),
        values_(live_.values[instance]),
        step_rate_(effect.compiled.step_rate),
        instance_(instance),
        age_(age),
        update_(update) {}

  void run() {
    LiveTables& tables = effect_.compiled.live;
    for (AnimatedTable<Emitter>& table : tables.emitters) update_emitter(table);
    for (AnimatedTable<Field>& table : tables.fields) {
      if (is_due(table.keys())) update_field(table);
    }
    for (std::size_t i = 0; i < tables.colliders.size(); ++i)
      update_collider(tables.colliders[i], i);
    if (tables.colliders.empty()) return;
    for (const EmitterParams& params : effect_.compiled.emitters) {
      if (params.has(feature::kLiveColliders)) update_collider_list(params);
    }
  }

 private:
  [[nodiscard]] bool is_due(const LiveKeys& keys) const {
    return update_ != LiveUpdate::step || keys.follow_time;
  }

  /// The clock of fields and colliders, this many steps before the end of the step.
  [[nodiscard]] double effect_seconds(double steps_back) const {
    const std::int64_t loop = effect_.compiled.loop_steps;
    const std::int64_t age = loop > 0 && age_ > 0 ? (age_ - 1) % loop + 1 : age_;
    return std::max(static_cast<double>(age) - steps_back, 0.0) / step_rate_;
  }

  void update_emitter(AnimatedTable<Emitter>& table) {
    const EmitterParams& params = effect_.compiled.emitters[table.index];
    LiveEmitter& row = live_.emitters[instance_][table.index];
    const std::int64_t end = (age_ - params.emission.schedule.wait_steps) * kTicksPerStep;
    if (is_due(table.keys())) {
      const std::int64_t middle = std::max<std::int64_t>(end - kTicksPerStep / 2, 0);
      compile_row(table.at(emitter_seconds(params, middle), values_), params, row);
    }
    if (update_ != LiveUpdate::step || table.keys().points_follow_time) {
      trace_paths(table.at(emitter_seconds(params, end), values_), params.emission);
    }
    if (!params.has(feature::kMovingEmitter)) return;
    row.pose = EmitterPath(params, live_, instance_).pose(emitter_seconds(params, end));
  }

  void compile_row(const Emitter& emitter, const EmitterParams& params, LiveEmitter& row) const {
    row = {.forces = params.has(feature::kLiveForces) ? compile_forces(emitter, step_rate_)
                                                      : ForceParams{},
           .inherit_velocity = narrow(emitter.inherit_velocity),
           .beam_end = narrow(emitter.beam.to),
           .rate_per_pixel = emitter.rate_per_pixel,
           .angle_step = emitter.angle_step * kTurnsPerDegree,
           .schedule = params.emission.schedule};
    if (emitter.path)
      row.path = {emitter.path->delay, emitter.path->duration, emitter.path->repeat};
    if (params.drivers.timing) set_timing(emitter, step_rate_, row.schedule);
    for (std::size_t i = 0; i < emitter.spawns.size(); ++i) {
      SpawnParams& spawn = live_.spawns[instance_][params.drivers.first_spawn + i];
      spawn = params.emission.spawns[i];
      set_spawn_values(emitter.spawns[i], step_rate_, spawn);
    }
  }

  void trace_paths(const Emitter& emitter, const EmissionParams& emission) const {
    const auto trace = [&](const Points& points, const PathTable& path) {
      if (!path.live_offset) return;
      trace_path(points, path.smooth,
                 live_.paths[instance_].subspan(*path.live_offset, path.nodes.size()));
    };
    trace(emitter.shape.points, emission.shape.path);
    if (emitter.path) trace(emitter.path->points, emission.path.table);
    if (emitter.goal) trace(emitter.goal->shape.points, emission.goal.shape.path);
  }

  void update_field(AnimatedTable<Field>& table) {
    const FieldParams& field = live_.fields[instance_][table.index] =
        compile_effect_field(source_, table.at(effect_seconds(0.5), values_),
                             static_cast<std::uint32_t>(table.index), step_rate_);
    FieldOverride& placed = effect_.field_override(instance_, table.index);
    if (placed.active == 0) placed.effect_position = field.position;
    effect_.usage.field_overrides = true;
  }

  /// How far a component of a key has moved in the step, given the difference of its two values. A
  /// collider that jumps arrives as if it had come along its new course, and so bats nothing away.
  [[nodiscard]] double motion_of(const Track* track, std::size_t component,
                                 double difference) const {
    const double end = effect_seconds(0);
    const bool looped = effect_.compiled.loop_steps > 0 && effect_seconds(1) == 0;
    if (track == nullptr ||
        !(track->may_jump(effect_seconds(1), end) || (looped && track->follows_time()))) {
      return difference;
    }
    return track->slope(track->locate(end, values_), component, values_) / step_rate_;
  }

  void update_collider(AnimatedTable<Collider>& table, std::size_t number) {
    const Collider& collider = table.at(effect_seconds(0), values_);
    LiveCollider& row = live_.colliders[instance_][number];
    row = {compile_collider(collider, effect_.compiled.geometries[table.index].get()),
           collider.rotation, collider.shape.size, collider.shape.radius,
           collider.color.value_or(Color{})};
    row.params.number = static_cast<float>(table.index + 1);
    row.params.loose = true;
    if (update_ == LiveUpdate::values) return;

    double* const last =
        &values_[effect_.compiled.parameter_components + number * kColliderPoseValues];
    if (update_ == LiveUpdate::step) {
      const Track* const position = table.keys().find("position");
      const double degrees =
          motion_of(table.keys().find("rotation"), 0, collider.rotation - last[2]);
      const auto along = [&](std::size_t axis, double now) {
        return std::clamp(motion_of(position, axis, now - last[axis]), -limits::kMagnitude,
                          limits::kMagnitude);
      };
      row.params.set_motion({along(0, collider.position.x), along(1, collider.position.y)},
                            degrees - 360 * std::floor(degrees / 360 + 0.5));
    }
    last[0] = collider.position.x;
    last[1] = collider.position.y;
    last[2] = collider.rotation;
  }

  /// The emitter's colliders with the driven ones in their places, and a flat tree of those.
  void update_collider_list(const EmitterParams& params) const {
    const auto& compiled = params.motion.colliders.colliders;
    const auto list = live_.collider_lists[instance_].subspan(params.drivers.first_collider);
    const auto tree = live_.collider_trees[instance_].subspan(params.drivers.first_collider);
    if (update_ != LiveUpdate::step) std::copy(compiled.begin(), compiled.end(), list.begin());
    AabbTree::Node root{.box = {}, .item = AabbTree::kNoItem, .next = 1};
    const LiveCollider* driven = live_.colliders[instance_].data();
    for (std::uint32_t i = 0; i < compiled.size(); ++i) {
      if (!compiled[i].loose) continue;
      while (driven->params.number != compiled[i].number) ++driven;
      list[i] = driven->params;
      root.box.add(list[i].bounds);
      tree[root.next] = {list[i].bounds, i, root.next + 1};
      ++root.next;
    }
    tree[0] = root;
  }

  EffectRuntime& effect_;
  const EffectData& source_;
  LiveState& live_;
  const std::span<double> values_;
  const double step_rate_;
  const std::uint16_t instance_;
  const std::int64_t age_;
  const LiveUpdate update_;
};

}  // namespace

void update_live(EffectRuntime& effect, std::uint16_t instance, std::int64_t age,
                 LiveUpdate update) {
  LiveUpdater(effect, instance, age, update).run();
}

}  // namespace mote::sim
