#include "sim/level/world_colliders.hpp"

#include <atomic>
#include <utility>

#include "base/bit_mask.hpp"
#include "base/error.hpp"
#include "compile/values.hpp"
#include "sim/level/checks.hpp"

namespace mote::sim {
namespace {

using compile::ColliderGeometry;
using compile::ColliderParams;

// After this many steps at rest, a collider's pose goes back into its state.
constexpr std::uint32_t kRestSteps = 256;

// The main tree is rebuilt when the loose one has this many more colliders than are moving.
constexpr std::size_t kMaxLooseAtRest = 64;

/// From one rotation to another, the short way round.
double degrees_between(float from, float to) {
  const double degrees = double{to} - from;
  return degrees - 360 * std::floor(degrees / 360 + 0.5);
}

template <class Items>
void erase_at(Items& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace

void WorldColliders::renew_version() {
  static std::atomic<std::uint64_t> last{0};
  version = ++last;
}

std::size_t WorldColliders::index_of(std::uint64_t id) const {
  const auto found = std::partition_point(states_.begin(), states_.end(),
                                          [id](const ColliderState& s) { return s.id < id; });
  return found != states_.end() && found->id == id
             ? static_cast<std::size_t>(found - states_.begin())
             : states_.size();
}

Vector<ColliderMotion>::iterator WorldColliders::motion_from(std::uint64_t id) {
  return std::partition_point(motions_.begin(), motions_.end(),
                              [id](const ColliderMotion& motion) { return motion.id < id; });
}

Pose WorldColliders::pose_of(std::size_t index) {
  const auto motion = motion_from(states_[index].id);
  return motion != motions_.end() && motion->id == states_[index].id ? motion->pose
                                                                     : states_[index].pose;
}

std::span<const std::byte> WorldColliders::geometry_bytes(std::size_t index) const {
  const ColliderGeometry* const geometry = geometries_[index].get();
  if (geometry == nullptr) return {};
  return geometry->has_tiles() ? std::as_bytes(geometry->tiles.bits())
                               : std::as_bytes(std::span(geometry->points));
}

void WorldColliders::compile(std::size_t index, const Pose& pose) {
  const ColliderState& state = states_[index];
  ColliderParams& params = list_.colliders[index];
  if (!params.loose) loose_.push_back(index);
  params = compile::compile_collider(WorldCollider{.shape = state.shape,
                                                   .position = pose.position,
                                                   .size = state.size,
                                                   .radius = state.radius,
                                                   .restitution = state.restitution,
                                                   .friction = state.friction,
                                                   .kill = state.kill != 0,
                                                   .rotation = pose.rotation,
                                                   .one_way = state.one_way != 0},
                                     geometries_[index].get());
  params.mask = state.mask;
  params.loose = trees_outdated_ = true;
}

void WorldColliders::assign_geometry(std::size_t index, const ColliderState& state,
                                     std::span<const std::byte> bytes) {
  const ColliderState& old = states_[index];
  std::unique_ptr<ColliderGeometry>& geometry = geometries_[index];
  const bool alike = geometry && state.shape == old.shape && state.count == old.count;
  if (state.shape <= WorldCollider::Shape::rect) {
    geometry.reset();
  } else if (state.shape != WorldCollider::Shape::tiles) {
    if (alike && state.one_way == old.one_way && are_same(bytes, geometry_bytes(index))) return;
    geometry = std::make_unique<ColliderGeometry>(
        items_of<Vec2>(bytes), state.shape == WorldCollider::Shape::polygon, state.one_way != 0);
  } else if (alike && state.columns == old.columns && state.size.x == old.size.x &&
             state.size.y == old.size.y) {
    for (std::size_t i = 0; i < geometry->tiles.bits().size(); ++i) {
      for_each_bit(item_at<std::uint32_t>(bytes, i) ^ geometry->tiles.bits()[i],
                   [&](std::size_t bit) { geometry->tiles.flip(32 * i + bit); });
    }
  } else {
    geometry = std::make_unique<ColliderGeometry>(
        compile::TileMap(state.columns, state.count / state.columns,
                         items_of<std::uint32_t>(bytes)),
        state.size);
  }
}

bool WorldColliders::holds(std::size_t index, const ColliderState& state,
                           std::span<const std::byte> geometry) const {
  return index < states_.size() &&
         are_same(std::as_bytes(std::span(&state, 1)), std::as_bytes(states().subspan(index, 1))) &&
         are_same(geometry, geometry_bytes(index));
}

void WorldColliders::assign_all(std::span<const std::byte> states,
                                std::span<const std::byte> geometries) {
  const std::size_t count = states.size() / sizeof(ColliderState);
  truncate(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto state = item_at<ColliderState>(states, i);
    assign(i, state, geometries.first(state.geometry_bytes()));
    geometries = geometries.subspan(state.geometry_bytes());
  }
}

void WorldColliders::assign(std::size_t index, const ColliderState& state,
                            std::span<const std::byte> geometry) {
  if (holds(index, state, geometry)) return;
  const bool appends = index == states_.size();
  if (appends && index == states_.capacity()) {
    const std::size_t capacity = 2 * index + 8;
    for (compile::AabbTree& tree : list_.trees) tree.reserve(capacity);
    list_.colliders.reserve(capacity);
    geometries_.reserve(capacity);
    motions_.reserve(capacity);
    loose_.reserve(capacity);
    states_.reserve(capacity);
  }
  if (appends) {
    states_.emplace_back();
    geometries_.emplace_back();
    list_.colliders.emplace_back();
  }
  ScopeGuard guard([&] {
    if (appends) truncate(index);
  });
  assign_geometry(index, state, geometry);
  guard.dismiss();
  states_[index] = state;
  compile(index, pose_of(index));
  renew_version();
}

void WorldColliders::set(std::uint64_t id, const ColliderDescription& description) {
  const std::size_t index = index_of(id);
  if (index == states_.size()) return;
  ColliderState state = description.state;
  state.id = id;
  const Pose target = std::exchange(state.pose, states_[index].pose);
  assign(index, state, description.geometry);
  move(id, target, false);
}

void WorldColliders::remove(std::uint64_t id) {
  const std::size_t index = index_of(id);
  if (index == states_.size()) return;
  std::erase_if(motions_, [id](const ColliderMotion& motion) { return motion.id == id; });
  std::erase(loose_, index);
  for (std::size_t& other : loose_) other -= other > index ? 1 : 0;
  for (compile::AabbTree& tree : list_.trees) tree.erase(index);
  erase_at(states_, index);
  erase_at(geometries_, index);
  erase_at(list_.colliders, index);
  renew_version();
}

void WorldColliders::truncate(std::size_t count) {
  if (count >= states_.size()) return;
  std::erase_if(loose_, [count](std::size_t index) { return index >= count; });
  states_.resize(count);
  geometries_.resize(count);
  list_.colliders.resize(count);
  trees_outdated_ = true;
  renew_version();
}

void WorldColliders::move(std::uint64_t id, const Pose& target, bool teleport) {
  const std::size_t index = index_of(id);
  if (index == states_.size()) return;
  auto motion = motion_from(id);
  if (motion == motions_.end() || motion->id != id) {
    if (target == states_[index].pose) return;
    motion = motions_.insert(motion, {id, states_[index].pose, states_[index].pose});
  }
  if (teleport) {
    *motion = {id, target, target};
    compile(index, target);
  } else if (motion->target != target) {
    motion->target = target;
    motion->moved = 1;
  }
}

void WorldColliders::set_tile(std::uint64_t id, std::size_t column, std::size_t row, bool solid) {
  const std::size_t index = index_of(id);
  if (index == states_.size() || !geometries_[index]) return;
  compile::TileMap& tiles = geometries_[index]->tiles;
  const std::size_t tile = row * tiles.columns() + column;
  if (column >= tiles.columns() || row >= tiles.rows() || tiles.is_solid(tile) == solid) return;
  tiles.flip(tile);
  renew_version();
}

void WorldColliders::shift_origin(Vec2 new_origin) {
  const auto shift = [&](Pose& pose) {
    pose.position = shifted_position(pose.position, new_origin);
  };
  for (ColliderMotion& motion : motions_) {
    shift(motion.pose);
    shift(motion.target);
  }
  for (std::size_t i = 0; i < states_.size(); ++i) {
    shift(states_[i].pose);
    compile(i, pose_of(i));
  }
  renew_version();
}

void WorldColliders::clear_motions() {
  for (const ColliderMotion& motion : motions_) {
    const std::size_t index = index_of(motion.id);
    compile(index, states_[index].pose);
  }
  motions_.clear();
}

void WorldColliders::add_motion(const ColliderMotion& motion) {
  const std::size_t index = index_of(motion.id);
  if (index == states_.size()) return;
  motions_.push_back(motion);
  compile(index, motion.pose);
}

// Frames that are shorter than a step fall unevenly into the steps. What is left of them waits for
// the next step, so a steady move has a steady velocity, and is at most one step behind.
void WorldColliders::begin_update(double frame) {
  for (ColliderMotion& motion : motions_) {
    if (std::exchange(motion.moved, 0) == 0) continue;
    motion.steps_left = static_cast<float>(std::min(frame + std::min(motion.steps_left, 2.F), 1e9));
  }
}

void WorldColliders::step_motion(ColliderMotion& motion, std::size_t index) {
  const Pose from = motion.pose;
  const double share = motion.steps_left > 1.0001F ? 1 / double{motion.steps_left} : 1;
  motion.steps_left = share < 1 ? motion.steps_left - 1 : 0;
  motion.steps_at_rest = 0;
  const double degrees = degrees_between(from.rotation, motion.target.rotation) * share;
  const auto part = [share](float a, float b) {
    return static_cast<float>(a + (double{b} - a) * share);
  };
  motion.pose = share == 1 ? motion.target
                           : Pose{{part(from.position.x, motion.target.position.x),
                                   part(from.position.y, motion.target.position.y)},
                                  static_cast<float>(degrees_between(0, from.rotation) + degrees)};
  compile(index, motion.pose);

  ColliderParams& params = list_.colliders[index];
  params.set_motion({double{motion.pose.position.x} - from.position.x,
                     double{motion.pose.position.y} - from.position.y},
                    degrees);
  list_.any_moving = list_.any_moving || params.is_moving();
}

void WorldColliders::begin_step() {
  list_.any_moving = false;
  std::size_t kept = 0;
  for (ColliderMotion& motion : motions_) {
    const std::size_t index = index_of(motion.id);
    if (motion.pose != motion.target) {
      step_motion(motion, index);
    } else if (motion.steps_at_rest++ == 0) {
      motion.steps_left = 0;
      compile(index, motion.pose);
    } else if (motion.steps_at_rest > kRestSteps) {
      states_[index].pose = motion.pose;
      renew_version();
      continue;
    }
    motions_[kept++] = motion;
  }
  motions_.erase(motions_.begin() + static_cast<std::ptrdiff_t>(kept), motions_.end());
  update_trees();
}

void WorldColliders::update_trees() {
  if (!std::exchange(trees_outdated_, false)) return;
  ++tree_version_;
  if (loose_.size() > motions_.size() + kMaxLooseAtRest) {
    for (const std::size_t index : loose_) list_.colliders[index].loose = false;
    loose_.clear();
    for (const ColliderMotion& motion : motions_) {
      list_.colliders[loose_.emplace_back(index_of(motion.id))].loose = true;
    }
    list_.build_tree(false);
  }
  for (const std::size_t index : loose_) list_.trees[1].add(list_.colliders[index].bounds, index);
  list_.trees[1].build();
}

}  // namespace mote::sim
