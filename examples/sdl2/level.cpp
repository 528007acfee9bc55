#include "level.hpp"

#include <cmath>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string_view>

#include "mote/builder.hpp"
#include "mote/scene.hpp"

namespace {

using Shape = mote::WorldCollider::Shape;

// The lowest rows of the level. # is rock, and x a crate.
constexpr std::string_view kGround[] = {
    "#.........................................................................#",
    "#.....................x.........................................x.........#",
    "#.....................x..........................###...........xx.......###",
    "#.............##......xx........................#####..........xxx....#####",
    "############################.........######################################",
    "############################.........######################################",
    "###########################################################################"};

constexpr mote::Vec2 kLedges[] = {{330, 372}, {560, 290}, {1380, 372}, {1790, 330}};
constexpr float kPlatformWidth = 128;
constexpr mote::Vec2 kRoof[] = {{50, 330}, {140, 275}, {230, 330}};
constexpr mote::Vec2 kAwning[] = {{1190, 230}, {1230, 268}, {1290, 290}, {1360, 297}};

mote::Vec2 lift_position(std::uint64_t step) {
  return {1040 + 80 * std::sin(static_cast<float>(step) / 50), 448};
}

mote::Vec2 tile_center(std::size_t tile) {
  const std::size_t row = tile / kColumns;
  return {(static_cast<float>(tile % kColumns) + 0.5F) * kTile,
          (static_cast<float>(row) + 0.5F) * kTile};
}

mote::Effect effect_or_throw(const mote::LoadResult& result) {
  for (const mote::Diagnostic& diagnostic : result.diagnostics) {
    std::fprintf(stderr, "%s\n", to_string(diagnostic).c_str());
  }
  if (!result.effect) throw std::runtime_error("an effect has errors");
  return *result.effect;
}

// An effect made in code, of squares that live for ever.
class Picture {
 public:
  /// Returns the particle's id. The squares of one emitter are all alike.
  std::uint32_t add(const std::string& emitter, mote::Vec2 position, mote::Vec2 size,
                    const char* color, const char* space = "world") {
    const std::string path = "emitter." + emitter;
    const std::uint32_t id = counts_[emitter]++;
    builder_.set(path + ".ignore_level", true)
        .set(path + ".space", space)
        .set(path + ".draw", "square")
        .set(path + ".size", size.x)
        .set(path + ".aspect", size.y / size.x)
        .set(path + ".color", color)
        .set(path + ".particle." + std::to_string(id) + ".position", position);
    return id;
  }

  void add_beam(mote::Vec2 a, mote::Vec2 b) {
    const std::string emitter = "beam" + std::to_string(counts_.size());
    add(emitter, {(a.x + b.x) / 2, (a.y + b.y) / 2 + 3}, {std::hypot(b.x - a.x, b.y - a.y) + 3, 6},
        "#7a5a48");
    builder_.set("emitter." + emitter + ".rotation", std::atan2(b.y - a.y, b.x - a.x) * 57.29578F);
  }

  [[nodiscard]] mote::Effect build() const { return effect_or_throw(builder_.build()); }

 private:
  mote::EffectBuilder builder_;
  std::map<std::string, std::uint32_t> counts_;
};

mote::ColliderId add_platform(mote::World& world, mote::Vec2 center) {
  return world.add({.position = center,
                    .size = {kPlatformWidth, 0},
                    .restitution = 0.3F,
                    .friction = 0.6F,
                    .one_way = true});
}

}  // namespace

mote::Effect load_effect(const std::string& name) {
  return effect_or_throw(mote::load_scene(EFFECTS + name + ".toml"));
}

Level::Level(mote::World& world, Tiles& tiles) {
  Picture picture;
  tiles = {};
  for (std::size_t tile = (kRows - std::size(kGround)) * kColumns, i = 0; tile < tiles.size();
       ++tile, ++i) {
    const char cell = kGround[i / kColumns][i % kColumns];
    const mote::Vec2 at = tile_center(tile);
    if (cell == '#') {
      tiles[tile] = kRock;
      picture.add("rock", at, {kTile + 1, kTile + 1}, "#27324e");
      if (tiles[tile - kColumns] != kRock)
        picture.add("edge", {at.x, at.y - 14}, {kTile + 1, 5}, "#465a80");
    } else if (cell == 'x') {
      tiles[tile] = kCrate;
      crate_ids_[tile] = picture.add("crate", at, {kTile - 1, kTile - 1}, "#9a6c3c");
      picture.add("panel", at, {kTile - 10, kTile - 10}, "#6e4a28");
    }
  }
  map_ = world.add({.shape = Shape::tiles,
                    .position = {kColumns * kTile / 2, kRows * kTile / 2},
                    .size = {kTile, kTile},
                    .restitution = 0.4F,
                    .friction = 0.3F,
                    .tiles = tiles,
                    .columns = kColumns});

  for (const mote::Vec2 ledge : kLedges) {
    add_platform(world, ledge);
    picture.add("ledge", {ledge.x, ledge.y + 4}, {kPlatformWidth, 8}, "#465a80");
  }
  // Only the weather, whose mask is 2, meets the roof and the awning.
  world.add({.shape = Shape::polygon, .restitution = 0.1F, .mask = 2, .points = kRoof});
  world.add({.shape = Shape::chain, .restitution = 0.1F, .mask = 2, .points = kAwning});
  for (std::size_t i = 0; i < std::size(kRoof); ++i)
    picture.add_beam(kRoof[i], kRoof[(i + 1) % std::size(kRoof)]);
  for (std::size_t i = 1; i < std::size(kAwning); ++i) picture.add_beam(kAwning[i - 1], kAwning[i]);
  picture.add_beam({72, 333}, {72, 444});
  picture.add_beam({214, 333}, {214, 444});
  // An updraught over the pit.
  world.add({.type = mote::WorldField::Type::wind,
             .position = {1040, 420},
             .strength = 9,
             .velocity = {0, -500},
             .range = 170});

  const mote::Effect effect = picture.build();
  crate_emitters_[0] = effect.find_emitter("crate").value();
  crate_emitters_[1] = effect.find_emitter("panel").value();
  picture_ = world.play(effect, {.layer = kSceneryLayer});

  Picture lift;
  lift.add("lift", {0, 5}, {kPlatformWidth, 10}, "#58b0c0", "local");
  lift_ = add_platform(world, lift_position(0));
  lift_picture_ = world.play(lift.build(), {.position = lift_position(0), .layer = kSceneryLayer});
}

float Level::move_lift(mote::World& world) const {
  const mote::Vec2 next = lift_position(world.steps() + 1);
  world.move_collider(lift_, next);
  world.move(lift_picture_, {.position = next});
  return next.x - lift_position(world.steps()).x;
}

std::optional<mote::Vec2> Level::break_crate(mote::World& world, Tiles& tiles,
                                             const mote::EventDetail& hit) const {
  if (hit.collider != map_ || tiles[hit.tile] != kCrate) return std::nullopt;
  tiles[hit.tile] = kAir;
  world.set_tile(map_, hit.tile % kColumns, hit.tile / kColumns, false);
  for (const std::size_t emitter : crate_emitters_) {
    world.kill_particle(picture_, emitter, crate_ids_[hit.tile]);
  }
  return tile_center(hit.tile);
}

std::optional<Level::Platform> Level::landing(const mote::World& world, float from,
                                              mote::Vec2 feet) {
  const auto lands_on = [&](mote::Vec2 top) {
    return from <= top.y && feet.y >= top.y && std::abs(feet.x - top.x) < kPlatformWidth / 2 + 10;
  };
  if (const mote::Vec2 lift = lift_position(world.steps()); lands_on(lift))
    return Platform{lift.y, true};
  for (const mote::Vec2 ledge : kLedges) {
    if (lands_on(ledge)) return Platform{ledge.y, false};
  }
  return std::nullopt;
}
