// The broad phase and the tile map find the hits that trying every collider finds.

#include <algorithm>
#include <map>
#include <random>

#include "support/played.hpp"

namespace mote::test {
namespace {

using Form = WorldCollider::Shape;

struct Hit {
  Vec2 position;
  EventDetail detail;

  [[nodiscard]] double distance() const { return std::hypot<double>(position.x, position.y); }
};

/// Rays from the origin, up to 1,500 px long and from 5 to 150 px a step.
Effect rays(double size) {
  return emitter_of(
      "burst = 200\nspeed = [300, 9000]\nspread = 180\nreport = 'collision'\nsize = " +
      std::to_string(size));
}

/// The first hit of each ray, by its id.
std::map<std::uint32_t, Hit> cast(World& world, const Effect& effect) {
  std::map<std::uint32_t, Hit> hits;
  world.play(effect, {.seed = 1});
  for (int step = 0; step < 200; ++step) {
    world.step();
    for (std::size_t i = 0; i < world.events().size(); ++i) {
      const Event& event = world.events()[i];
      if (event.kind != Event::Kind::collision) continue;
      hits.try_emplace(event.id, Hit{event.position, world.event_details()[i]});
    }
  }
  return hits;
}

TEST(BroadPhase, GivesExactlyTheNearestOfTheHitsOnEachColliderAlone) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    std::mt19937 engine(seed);
    const auto real = [&](float low, float high) {
      return low + (high - low) * static_cast<float>(engine() % 10'000) / 1e4F;
    };
    const Effect effect = rays(seed % 3 * 5);
    World level({.max_particles = 200});
    std::map<std::uint32_t, Hit> expected;
    for (int i = 0; i < 150; ++i) {
      const Vec2 points[] = {{-25, real(-9, 9)}, {0, real(-9, 9)}, {25, real(-9, 9)}, {0, 30}};
      const std::uint8_t tiles[] = {1, 0, 1, 0, 0, 1};
      const float angle = real(0, 7);
      const float distance = real(90, 800);
      const WorldCollider collider{
          .shape = static_cast<Form>(engine() % 6),
          .position = {distance * std::cos(angle), distance * std::sin(angle)},
          .size = {real(1, 30), real(1, 30)},
          .radius = real(0, 20),
          .kill = true,
          .rotation = i % 2 == 0 ? real(0, 360) : 0,
          .one_way = i % 5 == 0,
          .points = points,
          .tiles = tiles,
          .columns = 3};
      const ColliderId id = level.add(collider);
      if (i % 40 == 0) level.step();  // spreads them over both trees
      if (i % 9 == 0) {
        level.remove(id);
        continue;
      }
      World alone({.max_particles = 200});
      alone.add(collider);
      for (auto [ray, hit] : cast(alone, effect)) {
        hit.detail.collider = id;
        Hit& nearest = expected.try_emplace(ray, hit).first->second;
        if (hit.distance() < nearest.distance()) nearest = hit;
      }
    }
    const std::map<std::uint32_t, Hit> hits = cast(level, effect);
    ASSERT_GT(expected.size(), 100U);
    ASSERT_EQ(hits.size(), expected.size()) << "seed " << seed;
    for (const auto& [ray, hit] : hits) {
      const Hit& wanted = expected.at(ray);
      ASSERT_EQ(hit.detail.collider, wanted.detail.collider) << "seed " << seed;
      ASSERT_EQ(hit.detail.tile, wanted.detail.tile);
      ASSERT_TRUE(is_at(hit.position, wanted.position.x, wanted.position.y, 0));
    }
  }
}

struct Box {
  double x, y, half_width, half_height;

  [[nodiscard]] double distance_to(double px, double py) const {
    return std::hypot(std::max(std::abs(px - x) - half_width, 0.0),
                      std::max(std::abs(py - y) - half_height, 0.0));
  }

  /// How far a disc travels from the origin in this direction before it touches the box. The
  /// distance to a box is convex along a line, so a search finds its least value, and then its
  /// root.
  [[nodiscard]] double cast(Vec2 velocity, double radius) const {
    const double speed = std::hypot<double>(velocity.x, velocity.y);
    const auto gap = [&](double t) {
      return distance_to(velocity.x / speed * t, velocity.y / speed * t);
    };
    double low = 0;
    double high = 2000;
    for (int i = 0; i < 50; ++i) {
      const double third = (high - low) / 3;
      gap(low + third) <= gap(high - third) ? high -= third : low += third;
    }
    if (gap(high) > radius) return 1e9;
    low = 0;
    for (int i = 0; i < 30; ++i) (gap((low + high) / 2) <= radius ? high : low) = (low + high) / 2;
    return high;
  }
};

TEST(TileMaps, GiveTheHitsOfAPlainSearchThroughEveryTile) {
  constexpr int kColumns = 41;
  constexpr int kRows = 33;
  constexpr double kSlack = 0.02;  // the collision skin
  for (unsigned seed = 1; seed <= 6; ++seed) {
    std::mt19937 engine(seed);
    const double radius = seed % 3 * 9;
    std::vector<std::uint8_t> tiles(std::size_t{kColumns} * kRows);
    World world({.max_particles = 200});
    const ColliderId map = world.add({.shape = Form::tiles,
                                      .size = {16, 24},
                                      .kill = true,
                                      .tiles = tiles,
                                      .columns = kColumns});
    std::map<std::uint32_t, Box> solid;
    for (int i = 0; i < 150; ++i) {
      const auto tile = static_cast<std::uint32_t>(engine() % tiles.size());
      const std::uint32_t row = tile / kColumns;
      const Box box{(tile % kColumns - (kColumns - 1) / 2.) * 16, (row - (kRows - 1) / 2.) * 24, 8,
                    12};
      const bool is_solid = box.distance_to(0, 0) > 40 && engine() % 4 != 0;
      world.set_tile(map, tile % kColumns, row, true);
      world.set_tile(map, tile % kColumns, row, is_solid);
      solid.erase(tile);
      if (is_solid) solid.emplace(tile, box);
    }

    const Effect effect = rays(2 * radius);
    const std::map<std::uint32_t, Hit> hits = cast(world, effect);
    ASSERT_GT(hits.size(), 100U);
    for (const Particle& ray : Played(effect).particles()) {
      double earliest = 1e9;
      double latest = 1e9;
      for (const auto& [tile, box] : solid) {
        earliest = std::min(earliest, box.cast(ray.velocity, radius + kSlack));
        const Box inner{box.x, box.y, box.half_width - kSlack, box.half_height - kSlack};
        latest = std::min(latest, inner.cast(ray.velocity, radius));
      }
      const auto hit = hits.find(ray.id);
      const double distance = hit == hits.end() ? 1e9 : hit->second.distance();
      ASSERT_TRUE(distance >= earliest && distance <= latest)
          << "seed " << seed << ": " << distance << " is not from " << earliest << " to " << latest;
      if (hit == hits.end()) continue;
      const Vec2 at = hit->second.position;
      EXPECT_NEAR(solid.at(hit->second.detail.tile).distance_to(at.x, at.y), radius, kSlack);
    }
  }
}

}  // namespace
}  // namespace mote::test
