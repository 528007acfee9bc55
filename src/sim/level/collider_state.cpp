#include "sim/level/collider_state.hpp"

#include "compile/tile_map.hpp"
#include "effect/outline.hpp"
#include "sim/level/checks.hpp"

namespace mote::sim {
namespace {

using ColliderKind = WorldCollider::Shape;

constexpr const char* kTooManyPoints = "a polygon or a chain may have 1,024 points";
constexpr const char* kBadTileCount =
    "a tile map needs whole rows of `columns` tiles: up to 16,384 a side, and 2^24 in all";

const char* tiles_error(const ColliderState& state, std::span<const std::byte> bits) {
  if (state.columns == 0 || state.count == 0 || state.count % state.columns != 0 ||
      state.count > limits::kTiles ||
      std::max(state.columns, state.count / state.columns) > limits::kTileMapSide) {
    return kBadTileCount;
  }
  if (std::min(state.size.x, state.size.y) < 1e-3F || std::max(state.size.x, state.size.y) > 1e4F) {
    return "the size of a tile must be from 0.001 to 10,000";
  }
  const auto last = item_at<std::uint32_t>(bits.last(4), 0);
  return state.count % 32 != 0 && last >> state.count % 32 != 0 ? kBadTileCount : nullptr;
}

const char* points_error(const ColliderState& state, std::span<const std::byte> bytes) {
  if (state.count > limits::kPoints) return kTooManyPoints;
  const std::vector<Vec2> points = items_of<Vec2>(bytes);
  for (const Vec2 point : points) {
    if (!are_bounded({point.x, point.y})) return kNotBounded;
  }
  return outline_error(points, state.shape == ColliderKind::polygon);
}

}  // namespace

std::size_t ColliderState::geometry_bytes() const {
  const std::uint64_t bytes = shape == ColliderKind::tiles
                                  ? (std::uint64_t{count} + 31) / 32 * sizeof(std::uint32_t)
                                  : std::uint64_t{count} * sizeof(Vec2);
  return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, 1U << 30));
}

ColliderDescription::ColliderDescription(const WorldCollider& collider)
    : state{.shape = collider.shape,
            .kill = collider.kill ? 1U : 0U,
            .one_way = collider.one_way ? 1U : 0U,
            .mask = collider.mask,
            .pose = {collider.position, collider.rotation},
            .size = collider.size,
            .radius = collider.radius,
            .restitution = collider.restitution,
            .friction = collider.friction} {
  if (collider.shape == ColliderKind::tiles) {
    const std::size_t count = collider.tiles.size();
    throw_if(std::max(count, collider.columns) > limits::kTiles ? kBadTileCount : nullptr);
    state.count = static_cast<std::uint32_t>(count);
    state.columns = static_cast<std::uint32_t>(collider.columns);
    tile_bits.resize(compile::TileMap::word_count(count));
    for (std::size_t i = 0; i < count; ++i) {
      tile_bits[i / 32] |= (collider.tiles[i] != 0 ? 1U : 0U) << i % 32;
    }
    geometry = std::as_bytes(std::span(tile_bits));
  } else if (collider.shape > ColliderKind::rect) {
    throw_if(collider.points.size() > limits::kPoints ? kTooManyPoints : nullptr);
    state.count = static_cast<std::uint32_t>(collider.points.size());
    geometry = std::as_bytes(collider.points);
  }
  throw_if(collider_error(state, geometry));
}

bool is_bounded(const Pose& pose) {
  return are_bounded({pose.position.x, pose.position.y, pose.rotation});
}

const char* collider_error(const ColliderState& state, std::span<const std::byte> geometry) {
  if (state.shape < ColliderKind::line || state.shape > ColliderKind::tiles) return "no such shape";
  if (!is_bounded(state.pose) || !are_bounded({state.size.x, state.size.y, state.radius})) {
    return kNotBounded;
  }
  if (state.radius < 0) return "a radius must not be negative";
  if (!(state.restitution >= 0 && state.restitution <= 1)) return "restitution must be from 0 to 1";
  if (!(state.friction >= 0 && state.friction <= 100)) return "friction must be from 0 to 100";
  if (state.shape == ColliderKind::tiles) return tiles_error(state, geometry);
  if (state.shape > ColliderKind::rect) return points_error(state, geometry);
  return state.count == 0 ? nullptr : "only a polygon or a chain has points";
}

}  // namespace mote::sim
