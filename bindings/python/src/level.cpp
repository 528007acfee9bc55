// The fields and colliders of a world.

#include "binding.hpp"

namespace mote::python {
namespace {

constexpr std::size_t kMaxTiles = std::size_t{1} << 24;

struct Field : Handle<struct FieldTag> {
  template <class Change>
  void update(const Change& change) {
    mote_field changed = settings;
    change(changed);
    call(mote_set_field, world->change(), id, &changed);
    settings = changed;
  }

  mote_field settings;  ///< As they were last set through this object.
};

Field add_field(World& world, const std::string& type, Point position, float strength, float size,
                Point velocity, float speed, float kill_radius, std::optional<float> range,
                std::uint32_t mask) {
  auto field = defaults(mote_field_defaults);
  field.type = choose(type, {"point", "target", "vortex", "wind", "turbulence"});
  field.position = to_vec2(position);
  field.strength = strength;
  field.size = size;
  field.velocity = to_vec2(velocity);
  field.speed = speed;
  field.kill_radius = kill_radius;
  field.range = range.value_or(field.range);
  field.mask = mask;
  return {{world.state, call(mote_add_field, world.state->change(), &field)}, field};
}

/// As in a scene, a character of several bytes is one tile.
std::vector<std::uint8_t> to_tiles(const std::string& row) {
  std::vector<std::uint8_t> tiles;
  for (const char byte : row) {
    if ((byte & 0xc0) != 0x80) tiles.push_back(byte == '#' ? 1 : 0);
  }
  return tiles;
}

Collider add_collider(World& world, const std::string& shape, Point position, Point size,
                      float radius, const std::vector<Point>& points,
                      const std::vector<std::string>& rows, float tile, float rotation,
                      float restitution, float friction, bool kill, bool one_way,
                      std::uint32_t mask) {
  std::vector<mote_vec2> corners(points.size());
  std::transform(points.begin(), points.end(), corners.begin(), to_vec2);
  std::vector<std::vector<std::uint8_t>> solid(rows.size());
  std::transform(rows.begin(), rows.end(), solid.begin(), to_tiles);
  std::size_t columns = 0;
  for (const auto& row : solid) columns = std::max(columns, row.size());
  if (std::uint64_t{columns} * rows.size() > kMaxTiles) {
    throw nb::value_error("a tile map may have up to 16,777,216 tiles");
  }
  std::vector<std::uint8_t> tiles(columns * rows.size());
  for (std::size_t y = 0; y < rows.size(); ++y) {
    std::copy(solid[y].begin(), solid[y].end(), tiles.data() + y * columns);
  }

  auto collider = defaults(mote_collider_defaults);
  collider.shape = choose(shape, {"line", "circle", "rect", "polygon", "chain", "tiles"});
  collider.position = to_vec2(position);
  collider.size = to_vec2(collider.shape == MOTE_COLLIDER_TILES ? Point{tile, tile} : size);
  collider.radius = radius;
  collider.points = corners.data();
  collider.point_count = corners.size();
  collider.tiles = tiles.data();
  collider.columns = static_cast<std::uint32_t>(columns);
  collider.rows = static_cast<std::uint32_t>(rows.size());
  collider.rotation = rotation;
  collider.restitution = restitution;
  collider.friction = friction;
  collider.kill = kill;
  collider.one_way = one_way;
  collider.mask = mask;
  return {world.state, call(mote_add_collider, world.state->change(), &collider)};
}

auto placing_collider(decltype(mote_move_collider)* function) {
  return [function](Collider& self, Point position, float rotation) {
    const mote_vec2 to = to_vec2(position);
    function(self.world->change(), self.id, to.x, to.y, finite(rotation));
  };
}

}  // namespace

void bind_level(nb::module_& module, nb::class_<World>& world) {
  bind_handle<Field>(module, "Field", "A force on the particles of all effects.")
      .def_prop_rw(
          "position", [](const Field& self) { return to_tuple(self.settings.position); },
          [](Field& self, Point position) {
            self.update([&](mote_field& field) { field.position = to_vec2(position); });
          })
      .def_prop_rw(
          "strength", [](const Field& self) { return self.settings.strength; },
          [](Field& self, float strength) {
            self.update([&](mote_field& field) { field.strength = strength; });
          })
      .def_prop_rw(
          "velocity", [](const Field& self) { return to_tuple(self.settings.velocity); },
          [](Field& self, Point velocity) {
            self.update([&](mote_field& field) { field.velocity = to_vec2(velocity); });
          })
      .def("remove", [](Field& self) { mote_remove_field(self.world->change(), self.id); });

  bind_handle<Collider>(module, "Collider", "A shape that the particles of all effects hit.")
      .def("move", placing_collider(mote_move_collider), "position"_a, "rotation"_a = 0.0,
           "Moves it there in the course of the next update, pushing particles on its way.")
      .def("teleport", placing_collider(mote_teleport_collider), "position"_a, "rotation"_a = 0.0)
      .def(
          "set_tile",
          [](Collider& self, std::uint32_t column, std::uint32_t row, bool solid) {
            mote_set_tile(self.world->change(), self.id, column, row, solid);
          },
          "column"_a, "row"_a, "solid"_a)
      .def("remove", [](Collider& self) { mote_remove_collider(self.world->change(), self.id); });

  const auto origin = nb::make_tuple(0, 0);
  const auto field = defaults(mote_field_defaults);
  world
      .def("add_field", add_field, "type"_a, "position"_a = origin, nb::kw_only(), "strength"_a,
           "size"_a = field.size, "velocity"_a = origin, "speed"_a = field.speed,
           "kill_radius"_a = 0.0, "range"_a = nb::none(), "mask"_a = field.mask,
           "The type is \"point\", \"target\", \"vortex\", \"wind\" or \"turbulence\".\n\n"
           "For a point, `strength` is G times its mass and `size` its softening. For a vortex, "
           "`size` is its radius, and for turbulence its scale.")
      .def("add_collider", add_collider, "shape"_a, "position"_a = origin, nb::kw_only(),
           "size"_a = nb::make_tuple(100, 100), "radius"_a = 50.0, "points"_a = nb::tuple(),
           "rows"_a = nb::tuple(), "tile"_a = 32.0, "rotation"_a = 0.0, "restitution"_a = 1.0,
           "friction"_a = 0.0, "kill"_a = false, "one_way"_a = false, "mask"_a = field.mask,
           "The shape is \"line\", \"circle\", \"rect\", \"polygon\", \"chain\" or \"tiles\".\n\n"
           "The other arguments are the keys of a scene's [[collider]]. `position` is its centre.")
      .def(
          "shift_origin",
          [](World& self, Point new_origin) {
            const mote_vec2 by = to_vec2(new_origin);
            mote_shift_origin(self.state->change(), by.x, by.y);
          },
          "new_origin"_a, "Subtracts this from every position.");
}

}  // namespace mote::python
