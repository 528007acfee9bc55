#include "effect/schema.hpp"

#include "effect/field_types.hpp"
#include "effect/schema_rows.hpp"

namespace mote {

using namespace schema_rows;

namespace {

constexpr std::string_view kMeets = "Bits. It acts on the emitters whose `mask` shares one.";

template <Table T>
std::span<T> as_tables(T* table) {
  return {table, 1};
}

template <Table T>
std::span<T> as_tables(std::optional<T>* table) {
  return *table ? std::span<T>(&**table, 1) : std::span<T>();
}

template <Table T>
std::span<T> as_tables(std::vector<T>* tables) {
  return *tables;
}

template <class Plain>
std::span<EffectData> as_tables(Plain /*slot*/) {
  return {};
}

/// `type = "vortex"`, or several joined by "or": the field types that use a key.
std::string list_field_types(std::uint32_t key) {
  std::string text;
  for (const FieldTypeInfo& type : field_types()) {
    if (type.uses(key)) text.append(text.empty() ? "type = \"" : " or \"").append(type.name) += '"';
  }
  return text;
}

template <std::uint32_t kKey>
std::string_view types_that_use() {
  static const std::string text = list_field_types(kKey);
  return text;
}

constexpr std::string_view kEdges[] = {"kill", "wrap", "bounce"};
constexpr std::string_view kMethods[] = {"auto", "direct", "tree"};
constexpr std::string_view kColliderShapes[] = {"line",    "circle", "rect",
                                                "polygon", "chain",  "tiles"};
}  // namespace

std::size_t table_count(const Key& key) {
  return std::visit([](auto slot) { return as_tables(slot).size(); }, key.slot);
}

std::vector<Key> table_keys(const Key& key, std::size_t table) {
  if (table >= table_count(key)) return {};
  return std::visit([&](auto slot) { return keys_of(as_tables(slot)[table]); }, key.slot);
}

const Key* find_key(const std::vector<Key>& keys, std::string_view name) {
  for (const Key& key : keys) {
    if (key.name == name) return &key;
  }
  return nullptr;
}

// One row to a key reads better than what the formatter makes of it.
// clang-format off

std::vector<Key> keys_of(EffectData& effect) {
  return {
    {kFormatKey, &effect.format, "", {.low = 1, .high = limits::kFormat, .whole = true},
     "Version of the file format. A newer one is refused."},
    {"seed", &effect.seed, "", {.low = 0, .high = 1e15, .whole = true},
     "Picks the random numbers. The same seed gives the same effect."},
    {"step_rate", &effect.step_rate, "1/s", {.low = 1, .high = limits::kStepRate},
     "Simulation steps per second, whatever the frame rate."},
    {"gravitational_constant", &effect.gravitational_constant, "px³/s²", kAny,
     "G of point fields and of `gravitation`. 3600 is 1 in pixels and sixtieths of a second."},
    {kParamsKey, &effect.parameters, "", kAny,
     "Named numbers, colours and pairs, which a game sets for each instance. Keys use them as `\"$name\"`.", "none"},
    {kVariantKey, &effect.variants, "", kAny, "Each `[variant.NAME]` is a set of values for the parameters.", "none"},
    {"canvas", &effect.canvas, "", kAny, "The picture that `mote render` makes."},
    {"post", &effect.post, "", kAny, "Glow, tone mapping and pixel art, for the particles of that picture."},
    {"bounds", &effect.bounds, "", kAny, "A box about the origin. Without it, space is endless."},
    {"emitter", &effect.emitters, "", at_most(limits::kEmitters),
     "A source of particles, with how they move and look."},
    {"field", &effect.fields, "", at_most(limits::kFields), "A force on particles."},
    {"collider", &effect.colliders, "", at_most(limits::kColliders),
     "A shape. Particles collide with it as discs, and cannot tunnel through at any speed."},
    {"gravitation", &effect.gravitation, "", kAny, "Particles attract each other."},
    {"collisions", &effect.collisions, "", kAny, "Particles collide with each other as discs."},
    {"fluid", &effect.fluid, "", kAny, "Particles flow as a liquid."},
    {"flock", &effect.flock, "", kAny, "Particles steer by their neighbours, as birds and fish do."},
    {"links", &effect.links, "", kAny, "Particles that are near each other are joined by lines."},
    {"labels", &effect.labels, "", kAny, "How the labels of particles look."},
#ifndef __EMSCRIPTEN__
    {kExportKey, &effect.exports, "", at_most(limits::kExports),
     "A file that `mote export` makes. The keys are the flags of `mote render`."},
#endif
  };
}

std::vector<Key> keys_of(CanvasData& canvas) {
  return {
    {"size", &canvas.size, "px", {.low = 1, .high = limits::kCanvasSide, .whole = true},
     "Width and height."},
    {"center", &canvas.center, "px", {.low = -1e6, .high = 1e6}, "The position that is shown at its centre."},
    {"scale", &canvas.scale, "", {.low = 1e-6, .high = 1e5},
     "Pixels for each unit of the scene. Every other px in this reference then means that unit, except in "
     "`canvas.size` and `labels.size`. A `size` or a links' `width` that is left out keeps its look."},
    {"background", &canvas.background, "", kAny, "What lies behind the particles."},
    {"duration", &canvas.duration, "s", {.low = 0, .high = 1e6, .above_low = true},
     "Length of an animation, and the time of a single picture."},
    {"fade", &canvas.fade, "", kShare,
     "Share of the old picture wiped every 1/60 s. Below 1, particles leave an afterimage."},
    {"markers", &canvas.markers, "", kAny,
     "Draw emitters grey, attractors green and repellers red."},
    {"antialias", &canvas.antialias, "", kAny,
     "`false` is for pixel art: edges are hard, particles snap to whole pixels, and a larger picture has larger pixels."},
  };
}

std::vector<Key> keys_of(Bounds& bounds) {
  return {
    {"size", &bounds.size, "px", kLength, "Width and height.", "the canvas's"},
    {"edge", choice(bounds.edge, kEdges), "", kAny,
     "What a particle does there. `bounce` acts on its rim, the others on its centre."},
    {"restitution", &bounds.restitution, "", kShare, "Share of its speed that a bounce keeps.",
     "", bounds.edge == Edge::bounce, R"(edge = "bounce")"},
    {"emitters", &bounds.emitters, "", kAny, kActsOn, "all"},
  };
}

std::vector<Key> keys_of(Field& field) {
  using namespace field_key;
  const FieldTypeInfo& type = field_type_info(field.type);
  return {
    {"type", choice(field.type, field_type_names()), "", kAny, "Which law it follows; see below."},
    {kNameKey, &field.name, "", kName, "A unique name, for `--set`.", "none"},
    {"delay", &field.delay, "s", live(kSeconds), "It acts on particles once they are this old."},
    {"emitters", &field.emitters, "", kAny, kActsOn, "all"},
    {"mask", &field.mask, "", kMask, kMeets, "all"},
    {"position", &field.position, "px", live(kAny), "Its centre.",
     "", type.has_position || field.kill_radius > 0 || field.range != kEndless,
     "a range or a kill_radius, in this type of field"},
    {"range", &field.range, "px", live({.low = 0.001, .endless = true}),
     "Its force falls smoothly to nothing at this distance from the centre."},
    {"kill_radius", &field.kill_radius, "px", live(kNotNegative),
     "A particle whose path comes this near to the centre dies there."},
    {"mass", &field.mass, "", live(kAny), "`point`: attracts, or repels if negative.",
     "", type.uses(kMass), types_that_use<kMass>()},
    {"softening", &field.softening, "px", live(kNotNegative), "`point`: limits the force near the centre.",
     "", type.uses(kSoftening), types_that_use<kSoftening>()},
    {"strength", &field.strength, "px/s²", live(kAny), "All but `point`. For `wind` the unit is 1/s.",
     "100; 1 for `wind`", type.uses(kStrength), R"(a type other than "point")"},
    {"radius", &field.radius, "px", live(kLength), "`vortex`: where it is strongest.",
     "", type.uses(kRadius), types_that_use<kRadius>()},
    {"velocity", &field.velocity, "px/s", live(kAny), "`wind`: the velocity of the air.",
     "", type.uses(kVelocity), types_that_use<kVelocity>()},
    {"scale", &field.scale, "px", live(kLength), "`turbulence`: size of the eddies.",
     "", type.uses(kScale), types_that_use<kScale>()},
    {"speed", &field.speed, "1/s", {.low = 0, .high = 100},
     "`turbulence`: how often the pattern is renewed.",
     "", type.uses(kSpeed), types_that_use<kSpeed>()},
    {kAnimateKey, &field.drivers.animations, "", at_most(limits::kAnimations), kAnimates},
  };
}

std::vector<Key> keys_of(Collider& collider) {
  constexpr std::string_view kBounces = "kill = false";
  return {
    {kNameKey, &collider.name, "", kName, "A unique name, for `--set`.", "none"},
    {"position", &collider.position, "px", live(kAny), "Its centre."},
    {"rotation", &collider.rotation, "°", live(kDegrees), "Turns it about its position.",
     "", collider.shape.type != ColliderType::circle || collider.one_way, "a shape that is not round"},
    {"shape", &collider.shape, "", kAny, "Its geometry."},
    {"one_way", &collider.one_way, "", kAny, "It is solid only from above. `rotation` turns that direction too."},
    {"restitution", &collider.restitution, "", live(kShare),
     "Share of the speed toward it that a bounce keeps.", "", !collider.kill, kBounces},
    {"friction", &collider.friction, "", live({.low = 0, .high = 100}),
     "Coulomb's coefficient: the speed along it that is lost, over the change of speed across it.",
     "", !collider.kill, kBounces},
    {"kill", &collider.kill, "", kAny, "A particle dies where it hits."},
    {"color", &collider.color, "", live(kAny), "Draws it, beneath all particles.", "not drawn"},
    {"emitters", &collider.emitters, "", kAny, kActsOn, "all"},
    {"mask", &collider.mask, "", kMask, kMeets, "all"},
    {kAnimateKey, &collider.drivers.animations, "", at_most(limits::kAnimations), kAnimates},
  };
}

std::vector<Key> keys_of(ColliderShape& shape) {
  using enum ColliderType;
  const ColliderType type = shape.type;
  return {
    {"type", choice(shape.type, kColliderShapes), "", kAny, "All but `line` and `chain` are solid throughout."},
    {"size", &shape.size, "px", live(kAny),
     "`line`: the vector along it. `rect`: width and height. Both are centred.",
     "", type == line || type == rect, R"(type = "line" or "rect")"},
    {"radius", &shape.radius, "px", live(kNotNegative), "`circle`: its radius.",
     "", type == circle, R"(type = "circle")"},
    {"points", &shape.points, "px", kAny,
     "`polygon`: its corners, in either order; it may be concave. `chain`: an open strip of lines.",
     "", type == polygon || type == chain, R"(type = "polygon" or "chain")"},
    {"rows", &shape.rows, "", kAny,
     "`tiles`: the map, top row first and centred. `#` is solid, and any other character empty.",
     "", type == tiles, R"(type = "tiles")"},
    {"tile", &shape.tile, "px", {.low = 0.001, .high = 1e4}, "`tiles`: the side of one.",
     "", type == tiles, R"(type = "tiles")"},
  };
}

std::vector<Key> keys_of(Animation& animation) {
  return {
    {"of", &animation.of, "", kName, "The key that it drives, such as `rate` or `shape.radius`.", "required"},
    {"over", &animation.over, "", kName, "A parameter that takes the place of time. It must be a number.",
     "seconds since the instance began"},
    {"keys", &animation.keys, "", kAny,
     "Each is `[time, value]` or `[time, value, ease]`, in order. The value is level beyond the ends.", "required"},
    {"ease", choice(animation.ease, ease_names()), "", kAny, "From each key to the next."},
    {"repeat", &animation.repeat, "s", kPeriod, "The keys start again at this period."},
  };
}

std::vector<Key> keys_of(Gravitation& gravitation) {
  return {
    {"softening", &gravitation.softening, "px", kNotNegative,
     "Limits the force at close range, as for a `point` field."},
    {"method", choice(gravitation.method, kMethods), "", kAny,
     "`direct` sums every pair. `tree` treats far groups as one. `auto` takes the faster."},
    {"accuracy", &gravitation.accuracy, "", {.low = 1e-6, .high = 0.05},
     "The median relative error of the forces that the tree aims to stay under. Less is slower.",
     "", gravitation.method != Method::direct, R"(method = "tree" or "auto")"},
    {"emitters", &gravitation.emitters, "", kAny, kActsOn, "all"},
  };
}

std::vector<Key> keys_of(Links& links) {
  return {
    {"distance", &links.distance, "px", kLength, "Pairs nearer than this are linked."},
    {"spring", &links.spring, "1/s²", kAny,
     "Each is pulled toward the other by a force of this times their distance."},
    {"color", &links.color, "", kAny, "Colour of the lines. They fade with the `alpha_over_life` of their fainter end."},
    {"width", &links.width, "px", kNotNegative, "Width of the lines. At 0 they are not drawn."},
    {"fade", &links.fade, "", kAny, "A line fades out as its length nears `distance`."},
    {"emitters", &links.emitters, "", kAny, kActsOn, "all"},
  };
}

std::vector<Key> keys_of(LabelStyle& labels) {
  return {
    {"font", &labels.font, "", kText, "A TrueType or OpenType file.", "DejaVu Sans, built in"},
    {"size", &labels.size, "px", {.low = 1, .high = 200}, "Size of the font."},
    {"color", &labels.color, "", kAny, "Colour of the text. Its shadow is in the canvas's background colour."},
  };
}

// clang-format on

}  // namespace mote
