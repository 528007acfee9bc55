// The rows of the schema for an emitter and the tables within it.

#include "effect/schema_rows.hpp"

namespace mote {

using namespace schema_rows;

namespace {

constexpr std::string_view kSmooths =
    "A curve through the points, in place of straight lines. It is closed if the last is the "
    "first.";

constexpr std::string_view kShapes[] = {"point", "line", "rect",    "circle", "ring",
                                        "image", "text", "polygon", "path"};
constexpr std::string_view kOrders[] = {"random", "even"};
constexpr std::string_view kSpaces[] = {"world", "local"};
constexpr std::string_view kTimings[] = {"even", "random"};
constexpr std::string_view kAligns[] = {"none", "velocity", "angle"};
constexpr std::string_view kAims[] = {"world", "outward"};
constexpr std::string_view kDraws[] = {"circle", "square", "glow",    "streak", "sprite",
                                       "liquid", "ring",   "polygon", "beam",   "ribbon"};
constexpr std::string_view kArrowKinds[] = {"none", "velocity", "acceleration"};
constexpr std::string_view kSorts[] = {"oldest", "newest", "y"};
constexpr std::string_view kBlends[] = {"alpha", "add", "multiply", "screen", "erase", "distort"};
constexpr std::string_view kTriggers[] = {"birth", "death", "apex", "alive", "collision"};
constexpr std::string_view kOrients[] = {"world", "velocity", "normal"};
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

// clang-format off

std::vector<Key> keys_of(Emitter& e) {
  const bool has_line = e.draw == DrawMode::ring || e.draw == DrawMode::polygon;
  constexpr std::string_view kRingOrPolygon = R"(draw = "ring" or "polygon")";
  return {
    {kNameKey, &e.name, "", kName, "A unique name, for spawns, fields and `--set`.",
     "`emitter0`, `emitter1`..."},
    {"position", &e.position, "px", live(kAny), "Its position in the effect."},
    {"path", &e.path, "", kAny, "Carries the emitter along points, from its `position`."},
    {"shape", &e.shape, "", kAny, "Where particles start, about the emitter's position."},
    {"space", choice(e.space, kSpaces), "", kAny,
     "When the instance or the emitter moves, `world` particles stay behind and `local` ones follow."},

    {"rate", &e.rate, "1/s", live(kNotNegative), "Births per second."},
    {"rate_per_pixel", &e.rate_per_pixel, "1/px", live({.low = 0, .high = 1e4}),
     "Births for each pixel that the instance or the emitter moves, during `duration`."},
    {"timing", choice(e.timing, kTimings), "", kAny,
     "`even`: the k-th birth comes at k/rate. `random`: a Poisson process."},
    {"burst", &e.burst, "", live(kCount), "Births at each start of the emitter."},
    {"delay", &e.delay, "s", live(kSeconds), "Wait before it starts."},
    {"duration", &e.duration, "s", live(kSecondsOrEndless), "How long `rate` runs after each start."},
    {"repeat", &e.repeat, "s", live(kPeriod),
     "Time from one start to the next."},
    {"cycles", &e.cycles, "", live({.low = 1, .high = 1e9, .whole = true, .endless = true}),
     "How many times it starts.", "", e.repeat != kEndless, "a repeat"},
    {"prewarm", &e.prewarm, "s", kSeconds,
     "Time that it has already run at time 0, rounded to whole steps."},
    {"capacity", &e.capacity, "", kCount,
     "Most particles alive at once, per instance. Births beyond it are dropped and counted.",
     "what the births and lifetimes need; 20,000 if they have no bound"},
    {"priority", &e.priority, "", {.low = -1000, .high = 1000, .whole = true},
     "When a game's budget is full, its births replace particles of a lower priority. Above 0, a "
     "game's density does not thin them."},
    {"lifetime", &e.lifetime, "s", at_birth(kSecondsOrEndless), "A particle dies once it is this old."},

    {"speed", &e.speed, "px/s", at_birth(kAny), "Speed at birth."},
    {"angle", &e.angle, "°", at_birth(kDegrees), "Direction at birth: 0 is right, -90 is up."},
    {"spread", &e.spread, "°", at_birth({.low = 0, .high = 180}),
     "Half-angle of the cone about `angle`; 180 is all round."},
    {"aim", choice(e.aim, kAims), "", kAny,
     "What `angle` is measured from: +x, or the direction from the shape's centre to the particle."},
    {"angle_step", &e.angle_step, "°", live(kDegrees),
     "Rotates the direction and the shape by this much for each birth, for fans and spirals. "
     "Each burst begins again."},
    {"speed_over_life", &e.speed_over_life, "", at_birth(kFactor),
     "Multiplies `speed`, but not what forces have added.", "none"},
    {"velocity", &e.velocity, "px/s", at_birth(kAny), "Added to the above."},
    {"inherit_velocity", &e.inherit_velocity, "", live({.low = -100, .high = 100}),
     "Share of the velocity of the instance, and of the emitter within it, that is added.",
     "", e.space == Space::world, R"(space = "world")"},
    {"orbit", &e.orbit, "", at_birth({.low = -100, .high = 100}),
     "Adds this share of the speed of a circular orbit about the emitter, from the pull that the "
     "particle feels at birth. Positive is clockwise."},
    {"gravity", &e.gravity, "px/s²", live(kAny), "Constant acceleration."},
    {"drag", &e.drag, "", live({.low = 0, .high = 1, .above_low = true}),
     "Share of the velocity that is kept every 1/60 s."},
    {"radial_acceleration", &e.radial_acceleration, "px/s²", live(kAny), "Away from the emitter."},
    {"tangential_acceleration", &e.tangential_acceleration, "px/s²", live(kAny),
     "Clockwise about the emitter."},
    {"linear_acceleration", &e.linear_acceleration, "px/s²", live(kAny), "Along its velocity."},
    {"damping", &e.damping, "px/s²", live(kNotNegative), "Constant deceleration, until the particle stops."},
    {"max_speed", &e.max_speed, "px/s", live({.low = 0, .endless = true}), "Speed limit."},
    {"revolve", &e.revolve, "°/s", live(kDegrees),
     "Orbits it clockwise about the position that the emitter had at its birth."},
    {"goal", &e.goal, "", kAny, "Each particle flies to its own point of a shape, and comes to rest there."},
    {"mass", &e.mass, "", at_birth(kNotNegative),
     "For `gravitation`, `collisions` and `links`. Fields pull all masses alike."},
    {"mask", &e.mask, "", kMask, "Bits. It meets the fields and colliders whose `mask` shares one.", "all"},
    {"ignore_level", &e.ignore_level, "", kAny,
     "The fields and colliders that a game adds to its world leave these particles alone."},

    {"size", &e.size, "px", at_birth(kNotNegative), "Diameter or width."},
    {"collision_size", &e.collision_size, "px", at_birth(kNotNegative),
     "The diameter that meets colliders, bounds and other particles.", "its present size; in a `fluid`, the spacing"},
    {"rotation", &e.rotation, "°", at_birth(kDegrees), "Rotation at birth."},
    {"spin", &e.spin, "°/s", at_birth(kDegrees), "Change of rotation."},
    {"tumble", &e.tumble, "°/s", at_birth(kDegrees), "Turns it over about its own x axis, as if in three dimensions."},
    {"aspect", &e.aspect, "", at_birth(kFactor), "Height over width.", "1, or the sprite's"},
    {"pivot", &e.pivot, "", at_birth(kShare),
     "The point of the image that lies on the particle's position, and about which it rotates."},
    {"align", choice(e.align, kAligns), "", kAny,
     "Adds the direction of travel, or the `angle` of its launch, to the rotation."},
    {"layer", &e.layer, "", kAny, "Higher is drawn later. Equal layers are drawn in file order."},
    {"sort", choice(e.sort, kSorts), "", kAny, "Which particles are drawn first, and so lie behind. `y` begins at the top."},
    {"color", &e.color, "", at_birth(kAny), "One colour, or a list to pick from."},
    {"back_color", &e.back_color, "", at_birth(kAny), "Replaces `color` while its far side shows.",
     "none", e.tumble.low != 0 || e.tumble.high != 0, "a tumble"},
    {"color_spread", &e.color_spread, "", at_birth(kAny),
     "Red, green and blue each differ by up to this much either way.", "none"},
    {"end_color", &e.end_color, "", at_birth(kAny),
     "Red, green and blue go evenly to these over its life.", "none"},
    {"end_color_spread", &e.end_color_spread, "", at_birth(kAny), "The same as `color_spread`, for the end.",
     "none", e.end_color.has_value(), "an end_color"},
    {"alpha", &e.alpha, "", at_birth(kShare), "Opacity at birth."},
    {"intensity", &e.intensity, "", at_birth({.low = 0, .high = 1000}), "Multiplies its light, which may exceed white."},
    {"size_over_life", &e.size_over_life, "", at_birth(kFactor), "Multiplies the size.", "none"},
    {"aspect_over_life", &e.aspect_over_life, "", at_birth(kFactor), "Multiplies the height alone.", "none"},
    {"alpha_over_life", &e.alpha_over_life, "", at_birth(kFactor), "Multiplies the opacity.", "none"},
    {"color_over_life", &e.color_over_life, "", at_birth(kAny), "Multiplies the colour.", "none"},
    {"size_over_speed", &e.size_over_speed, "", at_birth(kFactor),
     "Multiplies the size that is drawn, but not the one that collides.", "none"},
    {"color_over_speed", &e.color_over_speed, "", at_birth(kAny), "Multiplies the colour.", "none"},
    {"speed_range", &e.speed_range, "px/s", at_birth(kNotNegative), "The speeds at the two ends of those curves.",
     "", !e.size_over_speed.empty() || !e.color_over_speed.empty(), "a size_over_speed or a color_over_speed"},
    {"draw", choice(e.draw, kDraws), "", kAny,
     "`glow` is a soft dot. `streak` trails behind the particle, along its velocity, and "
     "stretches a sprite too. `liquid` merges the particles into one surface, with a lit edge. "
     "A `beam` runs from each particle to a point, and a `ribbon` through all those of an instance, in the "
     "order of birth. Both are as wide as `size`, and take their texture from `sprite`."},
    {"stretch", &e.stretch, "s", at_birth(kSeconds), "A streak's tail covers this much travel.",
     "", e.draw == DrawMode::streak, R"(draw = "streak")"},
    {"thickness", &e.thickness, "px", at_birth(kNotNegative), "The width of its line, which lies within `size`.",
     "a tenth of a ring's size; a polygon is filled", has_line, kRingOrPolygon},
    {"thickness_over_life", &e.thickness_over_life, "", kFactor, "Multiplies that.", "none", has_line, kRingOrPolygon},
    {"arc", &e.arc, "°", {.low = -360, .high = 360},
     "The part that is drawn: so many degrees about the direction of `rotation`, or from one direction to another.",
     "", has_line, kRingOrPolygon},
    {"sides", &e.sides, "", {.low = 3, .high = 64, .whole = true}, "Of the regular polygon, which has a corner at its top.",
     "", e.draw == DrawMode::polygon, R"(draw = "polygon")"},
    {"beam", &e.beam, "", kAny, "Where a beam ends, and how it crackles.", "", e.draw == DrawMode::beam, R"(draw = "beam")"},
    {"blend", choice(e.blend, kBlends), "", kAny,
     "How it mixes with what lies below. `erase` cuts what the effect has drawn so far. `distort` is not "
     "seen itself, but pushes the picture below away from its centre."},
    {"additive", &e.additive, "", at_birth(kShare), "Goes from `alpha` at 0 to `add` at 1. In between, it glows and still shows on white.",
     "", e.blend <= BlendMode::add, R"(blend = "alpha" or "add")"},
    {"distortion", &e.distortion, "px", at_birth({.low = -1e4, .high = 1e4}), "The largest shift, where it is opaque.",
     "", e.blend == BlendMode::distort, R"(blend = "distort")"},
    {"sprite", &e.sprite, "", kAny, "An image for each particle; `size` is its width."},
    {"color_map", &e.color_map, "", kAny,
     "Colours for the brightness of its texture or its glow, from dark to bright. A figure, a line or a white texture is "
     "brightest where it is most solid. `color` multiplies them.", "none"},
    {"erode", &e.erode, "", kAny, "Eats it away over its life."},
    {"trail", &e.trail, "", kAny, "A ribbon behind each particle, in its colour."},
    {"arrows", choice(e.arrows, kArrowKinds), "", kAny, "Draws that vector from each particle, in its colour."},
    {"arrow_time", &e.arrow_time, "s", {.low = 0, .high = 1e6, .above_low = true},
     "An arrow is the velocity times this, or the acceleration times its square.",
     "", e.arrows != Arrows::none, R"(arrows = "velocity" or "acceleration")"},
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
    {kAnimateKey, &e.drivers.animations, "", at_most(limits::kAnimations), kAnimates},
  };
}

std::vector<Key> keys_of(MotionPath& path) {
  return {
    {"points", &path.points, "px", live(kAny), "Measured from the emitter's position."},
    {"smooth", &path.smooth, "", kAny, kSmooths},
    {"delay", &path.delay, "s", live(kSeconds), "Wait at the first point."},
    {"duration", &path.duration, "s", live({.low = 0.001, .high = 1e6}),
     "Time from the first point to the last, where it stays."},
    {"repeat", &path.repeat, "s", live(kPeriod), "Time from one departure to the next."},
    {"ease", choice(path.ease, ease_names()), "", kAny, "Its progress by length. `linear` is a constant speed."},
    {"orient", &path.orient, "", kAny,
     "Turns the emitter along the way: its shape, its launches and its particles' images."},
  };
}

std::vector<Key> keys_of(Goal& goal) {
  return {
    {"shape", &goal.shape, "", kAny,
     "Where particles end. It has the keys of an emitter's shape, and its `order` is `even` unless set."},
    {"position", &goal.position, "px", at_birth(kAny), "The shape's position in the effect.",
     "that of the emitter, or of a child's parent"},
    {"arrive", &goal.arrive, "s", at_birth({.low = 0.001, .high = 1e6}),
     "The age at which a particle is at rest on its point."},
    {"hold", &goal.hold, "s", at_birth(kSecondsOrEndless), "How long it stays there before forces move it again."},
  };
}

std::vector<Key> keys_of(Shape& shape) {
  const bool sized = shape.type == ShapeType::line || shape.type == ShapeType::rect;
  const bool round = shape.is_round();
  const bool image = shape.type == ShapeType::image;
  const bool text = shape.type == ShapeType::text;
  const bool path = shape.type == ShapeType::path;
  return {
    {"type", choice(shape.type, kShapes), "", kAny, "Births are spread evenly over it."},
    {"size", &shape.size, "px", at_birth(kAny),
     "`line`: the vector along it. `rect`: width and height. Both are centred.",
     "", sized, R"(type = "line" or "rect")"},
    {"radius", &shape.radius, "px", at_birth(kNotNegative),
     "`circle`: a number. `ring`: a range, from which each birth draws its distance.",
     "", round, R"(type = "circle" or "ring")"},
    {"arc", &shape.arc, "°", at_birth(kDegrees), "`circle` and `ring`: the directions from the centre that are used.",
     "", round, R"(type = "circle" or "ring")"},
    {"aspect", &shape.aspect, "", at_birth(kFactor), "`circle` and `ring`: height over width, for an ellipse.",
     "", round, R"(type = "circle" or "ring")"},
    {"file", &shape.file, "", kText,
     "`image`: a PNG or JPEG file, centred. Births fall on its pixels that are at least half opaque.",
     "required", image, R"(type = "image")"},
    {"scale", &shape.scale, "px", at_birth(kLength), "`image`: the size of one of its pixels.",
     "", image, R"(type = "image")"},
    {"colors", &shape.colors, "", kAny, "`image`: each pixel tints the particles born on it.",
     "", image, R"(type = "image")"},
    {"text", &shape.text, "", kText, "`text`: one line, centred, in the font of `labels`.",
     "required", text, R"(type = "text")"},
    {"font_size", &shape.font_size, "px", {.low = 1, .high = 1000}, "`text`: the size of the font.",
     "", text, R"(type = "text")"},
    {"points", &shape.points, "px", live(kAny),
     "`polygon`: its corners, which may not be driven; it may be concave. `path`: the line through them.",
     "", path || shape.type == ShapeType::polygon, R"(type = "polygon" or "path")"},
    {"smooth", &shape.smooth, "", kAny, kSmooths, "", path, R"(type = "path")"},
    {"order", choice(shape.order, kOrders), "", kAny,
     "`even` leaves no clumps or gaps. On an image or a text, it takes the centre of each pixel once "
     "before any twice.", "", shape.type != ShapeType::point, "a type other than \"point\""},
  };
}

std::vector<Key> keys_of(Change& change) {
  return {
    {"of", choice(change.of, kQuantityNames), "", kAny,
     "The emitter's key. `radius` is that of its shape, and moves the particle outward."},
    {"to", &change.to, "", at_birth(kAny), "The value where the curve is 1, in that key's unit.",
     "the value at birth"},
    {"by", &change.by, "", at_birth(kAny), "Added to the above."},
    {"curve", &change.curve, "", {.low = -1e3, .high = 1e3},
     "The progress of the change.", "`[0, 1]`"},
    {"period", &change.period, "s", at_birth({.low = 0.001, .high = 1e6}),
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
    {"count", &spawn.count, "", live(kCount), "Children per event."},
    {"rate", &spawn.rate, "1/s", {.low = 0, .high = 1e5},
     "Events per second of the parent's life, for `alive`.",
     "", spawn.on == Trigger::alive, R"(on = "alive")"},
    {"chance", &spawn.chance, "", live(kShare), "Probability that an event has any effect."},
    {"inherit_velocity", &spawn.inherit_velocity, "", live({.low = -100, .high = 100}),
     "Share of the parent's velocity that is added."},
    {"inherit_color", &spawn.inherit_color, "", live(kShare),
     "Whether an event's children start with the parent's present colour, or the chance of it."},
    {"kill", &spawn.kill, "", kAny, "The event ends the parent."},
    {"orient", choice(spawn.orient, kOrients), "", kAny,
     "What the children's `angle` is measured from: +x, the parent's velocity, or the normal "
     "of its collision."},
    {"delay", &spawn.delay, "s", live(kSeconds), "Wait from the event to its children, which start where it happened."},
  };
}

// clang-format on

}  // namespace mote
