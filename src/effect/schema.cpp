#include "effect/schema.hpp"

#include "effect/field_types.hpp"

namespace mote {
namespace {

constexpr Limits kAny{};
constexpr Limits kNotNegative{.low = 0};
constexpr Limits kLength{.low = 0.001};
constexpr Limits kShare{.low = 0, .high = 1};
constexpr Limits kFactor{.low = 0, .high = 1e6};
constexpr Limits kSeconds{.low = 0, .high = 1e6};
constexpr Limits kSecondsOrEndless{.low = 0, .high = 1e6, .endless = true};
constexpr Limits kCount{.low = 0, .high = limits::kParticles, .whole = true};
constexpr Limits kDegrees{.low = -1e6, .high = 1e6};
constexpr Limits kMask{.low = 0, .high = kAllMaskBits, .whole = true};

constexpr Limits at_most(std::size_t count) { return {.high = static_cast<double>(count)}; }

constexpr Limits kName = at_most(limits::kNameBytes);
constexpr Limits kText = at_most(limits::kTextBytes);

constexpr std::string_view kActsOn = "The emitters that it acts on.";
constexpr std::string_view kMeets = "Bits. It acts on the emitters whose `mask` shares one.";

template <class Enum>
Choice choice(Enum& value, std::span<const std::string_view> names) {
  static_assert(sizeof(Enum) == 1);
  return {reinterpret_cast<std::uint8_t*>(&value), names};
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

constexpr std::string_view kShapes[] = {"point", "line", "rect", "circle", "ring", "image", "text"};
constexpr std::string_view kSpaces[] = {"world", "local"};
constexpr std::string_view kTimings[] = {"even", "random"};
constexpr std::string_view kAligns[] = {"none", "velocity", "angle"};
constexpr std::string_view kAims[] = {"world", "outward"};
constexpr std::string_view kDraws[] = {"circle", "square", "glow", "streak", "sprite"};
constexpr std::string_view kPlays[] = {"random", "life", "loop", "once"};
constexpr std::string_view kBlends[] = {"alpha", "add", "multiply", "screen"};
constexpr std::string_view kTriggers[] = {"birth", "death", "apex", "alive", "collision"};
constexpr std::string_view kOrients[] = {"world", "velocity", "normal"};
constexpr std::string_view kEdges[] = {"kill", "wrap", "bounce"};
constexpr std::string_view kMethods[] = {"auto", "direct", "tree"};
constexpr std::string_view kResponses[] = {"bounce", "merge"};
constexpr std::string_view kColliderShapes[] = {"line",    "circle", "rect",
                                                "polygon", "chain",  "tiles"};
constexpr std::string_view kQuantityNames[kQuantities] = {"size",
                                                          "rotation",
                                                          "alpha",
                                                          "speed",
                                                          "angle",
                                                          "velocity_x",
                                                          "velocity_y",
                                                          "radius",
                                                          "revolve",
                                                          "linear_acceleration",
                                                          "damping",
                                                          "radial_acceleration",
                                                          "tangential_acceleration"};

}  // namespace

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
    {"canvas", &effect.canvas, "", kAny, "The picture that `mote render` makes."},
    {"bounds", &effect.bounds, "", kAny, "A box about the origin. Without it, space is endless."},
    {"emitter", &effect.emitters, "", at_most(limits::kEmitters),
     "A source of particles, with how they move and look."},
    {"field", &effect.fields, "", at_most(limits::kFields), "A force on particles."},
    {"collider", &effect.colliders, "", at_most(limits::kColliders),
     "A shape. Particles collide with it as discs, and cannot tunnel through at any speed."},
    {"gravitation", &effect.gravitation, "", kAny, "Particles attract each other."},
    {"collisions", &effect.collisions, "", kAny, "Particles collide with each other as discs."},
    {"links", &effect.links, "", kAny, "Particles that are near each other are joined by lines."},
    {"labels", &effect.labels, "", kAny, "How the labels of particles look."},
  };
}

std::vector<Key> keys_of(CanvasData& canvas) {
  return {
    {"size", &canvas.size, "px", {.low = 1, .high = limits::kCanvasSide, .whole = true},
     "Width and height."},
    {"center", &canvas.center, "px", {.low = -1e6, .high = 1e6}, "The position that is shown at its centre."},
    {"background", &canvas.background, "", kAny, "What lies behind the particles."},
    {"duration", &canvas.duration, "s", {.low = 0, .high = 1e6, .above_low = true},
     "Length of an animation, and the time of a single picture."},
    {"fade", &canvas.fade, "", kShare,
     "Share of the old picture wiped every 1/60 s. Below 1, particles leave an afterimage."},
    {"markers", &canvas.markers, "", kAny,
     "Draw emitters grey, attractors green and repellers red."},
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

std::vector<Key> keys_of(Emitter& e) {
  return {
    {kNameKey, &e.name, "", kName, "A unique name, for spawns, fields and `--set`.",
     "`emitter0`, `emitter1`..."},
    {"position", &e.position, "px", kAny, "Its position in the effect."},
    {"shape", &e.shape, "", kAny, "Where particles start, about the emitter's position."},
    {"space", choice(e.space, kSpaces), "", kAny,
     "When a game moves the instance, `world` particles stay behind and `local` ones follow."},

    {"rate", &e.rate, "1/s", kNotNegative, "Births per second."},
    {"rate_per_pixel", &e.rate_per_pixel, "1/px", {.low = 0, .high = 1e4},
     "Births for each pixel that a game moves the instance, during `duration`."},
    {"timing", choice(e.timing, kTimings), "", kAny,
     "`even`: the k-th birth comes at k/rate. `random`: a Poisson process."},
    {"burst", &e.burst, "", kCount, "Births at each start of the emitter."},
    {"delay", &e.delay, "s", kSeconds, "Wait before it starts."},
    {"duration", &e.duration, "s", kSecondsOrEndless, "How long `rate` runs after each start."},
    {"repeat", &e.repeat, "s", {.low = 0.001, .high = 1e6, .endless = true},
     "Time from one start to the next."},
    {"cycles", &e.cycles, "", {.low = 1, .high = 1e9, .whole = true, .endless = true},
     "How many times it starts.", "", e.repeat != kEndless, "a repeat"},
    {"prewarm", &e.prewarm, "s", kSeconds,
     "Time that it has already run at time 0, rounded to whole steps."},
    {"capacity", &e.capacity, "", kCount,
     "Most particles alive at once, per instance. Births beyond it are dropped and counted.",
     "what the births and lifetimes need; 20,000 if they have no bound"},
    {"priority", &e.priority, "", {.low = -1000, .high = 1000, .whole = true},
     "When a game's budget is full, its births replace particles of a lower priority. Above 0, a "
     "game's density does not thin them."},
    {"lifetime", &e.lifetime, "s", kSecondsOrEndless, "A particle dies once it is this old."},

    {"speed", &e.speed, "px/s", kAny, "Speed at birth."},
    {"angle", &e.angle, "°", kDegrees, "Direction at birth: 0 is right, -90 is up."},
    {"spread", &e.spread, "°", {.low = 0, .high = 180},
     "Half-angle of the cone about `angle`; 180 is all round."},
    {"aim", choice(e.aim, kAims), "", kAny,
     "What `angle` is measured from: +x, or the direction from the shape's centre to the particle."},
    {"angle_step", &e.angle_step, "°", kDegrees,
     "Rotates the direction and the shape by this much for each birth, for fans and spirals. "
     "Each burst begins again."},
    {"speed_over_life", &e.speed_over_life, "", kFactor,
     "Multiplies `speed`, but not what forces have added.", "none"},
    {"velocity", &e.velocity, "px/s", kAny, "Added to the above."},
    {"inherit_velocity", &e.inherit_velocity, "", {.low = -100, .high = 100},
     "Share of the moving instance's velocity that is added.",
     "", e.space == Space::world, R"(space = "world")"},
    {"orbit", &e.orbit, "", {.low = -100, .high = 100},
     "Adds this share of the speed of a circular orbit about the emitter, from the pull that the "
     "particle feels at birth. Positive is clockwise."},
    {"gravity", &e.gravity, "px/s²", kAny, "Constant acceleration."},
    {"drag", &e.drag, "", {.low = 0, .high = 1, .above_low = true},
     "Share of the velocity that is kept every 1/60 s."},
    {"radial_acceleration", &e.radial_acceleration, "px/s²", kAny, "Away from the emitter."},
    {"tangential_acceleration", &e.tangential_acceleration, "px/s²", kAny,
     "Clockwise about the emitter."},
    {"linear_acceleration", &e.linear_acceleration, "px/s²", kAny, "Along its velocity."},
    {"damping", &e.damping, "px/s²", kNotNegative, "Constant deceleration, until the particle stops."},
    {"max_speed", &e.max_speed, "px/s", {.low = 0, .endless = true}, "Speed limit."},
    {"revolve", &e.revolve, "°/s", kDegrees,
     "Orbits it clockwise about the position that the emitter had at its birth."},
    {"mass", &e.mass, "", kNotNegative,
     "For `gravitation`, `collisions` and `links`. Fields pull all masses alike."},
    {"mask", &e.mask, "", kMask, "Bits. It meets the fields and colliders whose `mask` shares one.", "all"},
    {"ignore_level", &e.ignore_level, "", kAny,
     "The fields and colliders that a game adds to its world leave these particles alone."},

    {"size", &e.size, "px", kNotNegative, "Diameter or width."},
    {"collision_size", &e.collision_size, "px", kNotNegative,
     "The diameter that meets colliders, bounds and other particles.", "its present size"},
    {"rotation", &e.rotation, "°", kDegrees, "Rotation at birth."},
    {"spin", &e.spin, "°/s", kDegrees, "Change of rotation."},
    {"aspect", &e.aspect, "", kFactor, "Height over width.", "1, or the sprite's"},
    {"pivot", &e.pivot, "", kShare,
     "The point of the image that lies on the particle's position, and about which it rotates."},
    {"align", choice(e.align, kAligns), "", kAny,
     "Adds the direction of travel, or the `angle` of its launch, to the rotation."},
    {"layer", &e.layer, "", kAny, "Higher is drawn later. Equal layers are drawn in file order."},
    {"color", &e.color, "", kAny, "One colour, or a list to pick from."},
    {"color_spread", &e.color_spread, "", kAny,
     "Red, green and blue each differ by up to this much either way.", "none"},
    {"end_color", &e.end_color, "", kAny,
     "Red, green and blue go evenly to these over its life.", "none"},
    {"end_color_spread", &e.end_color_spread, "", kAny, "The same as `color_spread`, for the end.",
     "none", e.end_color.has_value(), "an end_color"},
    {"alpha", &e.alpha, "", kShare, "Opacity at birth."},
    {"size_over_life", &e.size_over_life, "", kFactor, "Multiplies the size.", "none"},
    {"aspect_over_life", &e.aspect_over_life, "", kFactor, "Multiplies the height alone.", "none"},
    {"alpha_over_life", &e.alpha_over_life, "", kFactor, "Multiplies the opacity.", "none"},
    {"color_over_life", &e.color_over_life, "", kAny, "Multiplies the colour.", "none"},
    {"draw", choice(e.draw, kDraws), "", kAny,
     "`glow` is a soft dot. `streak` trails behind the particle, along its velocity, and "
     "stretches a sprite too."},
    {"stretch", &e.stretch, "s", kSeconds, "A streak's tail covers this much travel.",
     "", e.draw == DrawMode::streak, R"(draw = "streak")"},
    {"blend", choice(e.blend, kBlends), "", kAny, "How it mixes with what lies below."},
    {"sprite", &e.sprite, "", kAny, "An image for each particle; `size` is its width."},
    {"trail", &e.trail, "", kAny, "A ribbon behind each particle, in its colour."},
    {"change", &e.changes, "", at_most(kQuantities),
     "Takes a value from what each particle drew at birth to another that it draws."},

    {"particle", &e.particles, "", at_most(limits::kParticles),
     "A particle placed at time 0. Ids count from 0 in this order."},
    {"particles", &e.particles_file, "", kText,
     "A CSV file of more such particles, whose header names any of x, y, vx, vy, mass, size, "
     "color and label.", "none"},
    {"spawn", &e.spawns, "", at_most(limits::kSpawns),
     "A sub-emitter: each particle of this emitter spawns children in another. They use their own "
     "emitter's shape and speeds, at the parent's position."},
    {"report", &e.report, "", kAny,
     "The events of its particles that a game can read: any of `death`, `apex` and `collision`.",
     "none"},
  };
}

std::vector<Key> keys_of(Shape& shape) {
  const bool sized = shape.type == ShapeType::line || shape.type == ShapeType::rect;
  const bool round = shape.is_round();
  const bool image = shape.type == ShapeType::image;
  const bool text = shape.type == ShapeType::text;
  return {
    {"type", choice(shape.type, kShapes), "", kAny, "Births are spread evenly over it."},
    {"size", &shape.size, "px", kAny,
     "`line`: the vector along it. `rect`: width and height. Both are centred.",
     "", sized, R"(type = "line" or "rect")"},
    {"radius", &shape.radius, "px", kNotNegative,
     "`circle`: a number. `ring`: a range, from which each birth draws its distance.",
     "", round, R"(type = "circle" or "ring")"},
    {"arc", &shape.arc, "°", kDegrees, "`circle` and `ring`: the directions from the centre that are used.",
     "", round, R"(type = "circle" or "ring")"},
    {"aspect", &shape.aspect, "", kFactor, "`circle` and `ring`: height over width, for an ellipse.",
     "", round, R"(type = "circle" or "ring")"},
    {"file", &shape.file, "", kText,
     "`image`: a PNG or JPEG file, centred. Births fall on its pixels that are at least half opaque.",
     "required", image, R"(type = "image")"},
    {"scale", &shape.scale, "px", kLength, "`image`: the size of one of its pixels.",
     "", image, R"(type = "image")"},
    {"colors", &shape.colors, "", kAny, "`image`: each pixel tints the particles born on it.",
     "", image, R"(type = "image")"},
    {"text", &shape.text, "", kText, "`text`: one line, centred, in the font of `labels`.",
     "required", text, R"(type = "text")"},
    {"font_size", &shape.font_size, "px", {.low = 1, .high = 1000}, "`text`: the size of the font.",
     "", text, R"(type = "text")"},
  };
}

std::vector<Key> keys_of(Sprite& sprite) {
  const bool packed = !sprite.atlas.empty();
  return {
    {"file", &sprite.file, "", kText,
     "A PNG or JPEG file, or a built-in texture: `dot`, `spark`, `star`, `ring` or `smoke`.",
     "`dot`", !packed, "an empty atlas"},
    {"grid", &sprite.grid, "", {.low = 1, .high = limits::kImages, .whole = true},
     "Columns and rows of frames in the file, which are counted along the rows.",
     "", !packed, "an empty atlas"},
    {"atlas", &sprite.atlas, "", kText,
     "In place of `file`: TexturePacker or Aseprite JSON, or Sparrow XML.", "none"},
    {"frames", &sprite.frames, "", kText,
     "Names of frames in the atlas, where `*` is any text and `?` any character.",
     "all", packed, "an atlas"},
    {"play", choice(sprite.play, kPlays), "", kAny,
     "Each particle keeps a `random` frame, shows each once in its `life`, runs a `loop`, or runs "
     "through them `once` and keeps the last."},
    {"fps", &sprite.fps, "1/s", {.low = 0, .high = 1000}, "Frames per second of `loop` and `once`.",
     "", sprite.play == Playback::loop || sprite.play == Playback::once, R"(play = "loop" or "once")"},
  };
}

std::vector<Key> keys_of(Trail& trail) {
  return {
    {"length", &trail.length, "s", {.low = 0.001, .high = 100}, "How far back it reaches."},
    {"width", &trail.width, "", kFactor, "Share of the particle's size."},
    {"width_over_length", &trail.width_over_length, "", kFactor,
     "Multiplies the width, from the head to the tail.", "`[1, 0]`"},
    {"color_over_length", &trail.color_over_length, "", kAny, "Multiplies the colour.", "none"},
  };
}

std::vector<Key> keys_of(Change& change) {
  return {
    {"of", choice(change.of, kQuantityNames), "", kAny,
     "The emitter's key. `radius` is that of its shape, and moves the particle outward."},
    {"to", &change.to, "", kAny, "The value where the curve is 1, in that key's unit.",
     "the value at birth"},
    {"by", &change.by, "", kAny, "Added to the above."},
    {"curve", &change.curve, "", {.low = -1e3, .high = 1e3},
     "The progress of the change.", "`[0, 1]`"},
    {"period", &change.period, "s", {.low = 0.001, .high = 1e6},
     "The curve repeats at this period. With a range, each particle also has a phase of its own.",
     "once over its life"},
  };
}

std::vector<Key> keys_of(PlacedParticle& particle) {
  constexpr std::string_view kInherited = "the emitter's";
  return {
    {"position", &particle.position, "px", kAny, "Measured from the emitter's position.",
     "from the emitter's shape"},
    {"velocity", &particle.velocity, "px/s", kAny, "Velocity at time 0.", kInherited},
    {"mass", &particle.mass, "", kNotNegative, "Its mass.", kInherited},
    {"size", &particle.size, "px", kNotNegative, "Diameter or width.", kInherited},
    {"color", &particle.color, "", kAny, "Its colour.", kInherited},
    {"label", &particle.label, "", kText, "One line of text, drawn beside it.", "none"},
  };
}

std::vector<Key> keys_of(Spawn& spawn) {
  return {
    {"on", choice(spawn.on, kTriggers), "", kAny,
     "The event. `death` is any death. `apex` is vy turning from negative to not negative. "
     "`collision` is a hit on another particle, a collider or bouncing bounds."},
    {"emitter", &spawn.emitter, "", kName, "Name of the children's emitter.", "required"},
    {"count", &spawn.count, "", kCount, "Children per event."},
    {"rate", &spawn.rate, "1/s", {.low = 0, .high = 1e5},
     "Events per second of the parent's life, for `alive`.",
     "", spawn.on == Trigger::alive, R"(on = "alive")"},
    {"chance", &spawn.chance, "", kShare, "Probability that an event has any effect."},
    {"inherit_velocity", &spawn.inherit_velocity, "", {.low = -100, .high = 100},
     "Share of the parent's velocity that is added."},
    {"inherit_color", &spawn.inherit_color, "", kShare,
     "Whether an event's children start with the parent's present colour, or the chance of it."},
    {"kill", &spawn.kill, "", kAny, "The event ends the parent."},
    {"orient", choice(spawn.orient, kOrients), "", kAny,
     "What the children's `angle` is measured from: +x, the parent's velocity, or the normal "
     "of its collision."},
  };
}

std::vector<Key> keys_of(Field& field) {
  using namespace field_key;
  const FieldTypeInfo& type = field_type_info(field.type);
  return {
    {"type", choice(field.type, field_type_names()), "", kAny, "Which law it follows; see below."},
    {kNameKey, &field.name, "", kName, "A unique name, for `--set`.", "none"},
    {"delay", &field.delay, "s", kSeconds, "It acts on particles once they are this old."},
    {"emitters", &field.emitters, "", kAny, kActsOn, "all"},
    {"mask", &field.mask, "", kMask, kMeets, "all"},
    {"position", &field.position, "px", kAny, "Its centre.",
     "", type.has_position || field.kill_radius > 0 || field.range != kEndless,
     "a range or a kill_radius, in this type of field"},
    {"range", &field.range, "px", {.low = 0.001, .endless = true},
     "Its force falls smoothly to nothing at this distance from the centre."},
    {"kill_radius", &field.kill_radius, "px", kNotNegative,
     "A particle whose path comes this near to the centre dies there."},
    {"mass", &field.mass, "", kAny, "`point`: attracts, or repels if negative.",
     "", type.uses(kMass), types_that_use<kMass>()},
    {"softening", &field.softening, "px", kNotNegative, "`point`: limits the force near the centre.",
     "", type.uses(kSoftening), types_that_use<kSoftening>()},
    {"strength", &field.strength, "px/s²", kAny, "All but `point`. For `wind` the unit is 1/s.",
     "100; 1 for `wind`", type.uses(kStrength), R"(a type other than "point")"},
    {"radius", &field.radius, "px", kLength, "`vortex`: where it is strongest.",
     "", type.uses(kRadius), types_that_use<kRadius>()},
    {"velocity", &field.velocity, "px/s", kAny, "`wind`: the velocity of the air.",
     "", type.uses(kVelocity), types_that_use<kVelocity>()},
    {"scale", &field.scale, "px", kLength, "`turbulence`: size of the eddies.",
     "", type.uses(kScale), types_that_use<kScale>()},
    {"speed", &field.speed, "1/s", {.low = 0, .high = 100},
     "`turbulence`: how often the pattern is renewed.",
     "", type.uses(kSpeed), types_that_use<kSpeed>()},
  };
}

std::vector<Key> keys_of(Collider& collider) {
  constexpr std::string_view kBounces = "kill = false";
  return {
    {kNameKey, &collider.name, "", kName, "A unique name, for `--set`.", "none"},
    {"position", &collider.position, "px", kAny, "Its centre."},
    {"rotation", &collider.rotation, "°", kDegrees, "Turns it about its position.",
     "", collider.shape.type != ColliderType::circle || collider.one_way, "a shape that is not round"},
    {"shape", &collider.shape, "", kAny, "Its geometry."},
    {"one_way", &collider.one_way, "", kAny, "It is solid only from above. `rotation` turns that direction too."},
    {"restitution", &collider.restitution, "", kShare,
     "Share of the speed toward it that a bounce keeps.", "", !collider.kill, kBounces},
    {"friction", &collider.friction, "", {.low = 0, .high = 100},
     "Coulomb's coefficient: the speed along it that is lost, over the change of speed across it.",
     "", !collider.kill, kBounces},
    {"kill", &collider.kill, "", kAny, "A particle dies where it hits."},
    {"color", &collider.color, "", kAny, "Draws it, beneath all particles.", "not drawn"},
    {"emitters", &collider.emitters, "", kAny, kActsOn, "all"},
    {"mask", &collider.mask, "", kMask, kMeets, "all"},
  };
}

std::vector<Key> keys_of(ColliderShape& shape) {
  using enum ColliderType;
  const ColliderType type = shape.type;
  return {
    {"type", choice(shape.type, kColliderShapes), "", kAny, "All but `line` and `chain` are solid throughout."},
    {"size", &shape.size, "px", kAny,
     "`line`: the vector along it. `rect`: width and height. Both are centred.",
     "", type == line || type == rect, R"(type = "line" or "rect")"},
    {"radius", &shape.radius, "px", kNotNegative, "`circle`: its radius.",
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

std::vector<Key> keys_of(Collisions& collisions) {
  return {
    {"response", choice(collisions.response, kResponses), "", kAny,
     "In a `merge`, the heavier takes the other's mass, momentum and area, and the other dies."},
    {"restitution", &collisions.restitution, "", kShare,
     "Share of the speed of approach that a bounce keeps.",
     "", collisions.response == Response::bounce, R"(response = "bounce")"},
    {"emitters", &collisions.emitters, "", kAny, kActsOn, "all"},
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
