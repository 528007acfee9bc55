// The rows of the schema for the tables of look_data.hpp.

#include "effect/schema_rows.hpp"

namespace mote {

using namespace schema_rows;

namespace {

constexpr std::string_view kPlays[] = {"random", "life", "loop", "once"};
constexpr std::string_view kFilters[] = {"linear", "nearest"};
constexpr std::string_view kTonemaps[] = {"none", "neutral", "reinhard", "aces"};
constexpr Limits kScroll{.low = -1000, .high = 1000};

}  // namespace

// clang-format off

std::vector<Key> keys_of(Sprite& sprite) {
  const bool packed = !sprite.atlas.empty();
  return {
    {"file", &sprite.file, "", kText,
     "A PNG or JPEG file, or a built-in texture such as `spark`, `smoke` or `flame`.",
     "`dot`", !packed, "an empty atlas"},
    {"grid", &sprite.grid, "", {.low = 1, .high = limits::kImages, .whole = true},
     "Columns and rows of frames in the file, which are counted along the rows.",
     "", !packed, "an empty atlas"},
    {"atlas", &sprite.atlas, "", kText,
     "In place of `file`: TexturePacker or Aseprite JSON, Sparrow XML, or libGDX's `.atlas`.", "none"},
    {"frames", &sprite.frames, "", kText,
     "Names of frames in the atlas, where `*` is any text and `?` any character.",
     "all", packed, "an atlas"},
    {"play", choice(sprite.play, kPlays), "", kAny,
     "Each particle keeps a `random` frame, shows each once in its `life`, runs a `loop`, or runs "
     "through them `once` and keeps the last."},
    {"fps", &sprite.fps, "1/s", at_birth({.low = 0, .high = 1000}), "Frames per second of `loop` and `once`.",
     "", sprite.play == Playback::loop || sprite.play == Playback::once, R"(play = "loop" or "once")"},
    {"start_frame", &sprite.start_frame, "", {.low = 0, .high = limits::kImages - 1, .whole = true},
     "The frame on which each particle begins, from 0. A range staggers them.", "0, or any for `random`"},
    {"blend_frames", &sprite.blend_frames, "", kAny, "Fades each frame into the next.",
     "", sprite.play != Playback::random, R"(play = "life", "loop" or "once")"},
    {"flip_x", &sprite.flip_x, "", kShare, "Whether it is mirrored from left to right, or the chance of it."},
    {"filter", choice(sprite.filter, kFilters), "", kAny, "`nearest` keeps the texels of pixel art square."},
    {"scroll", &sprite.scroll, "1/s", kScroll, "Moves the image to the right and down, in its widths and heights. It wraps around."},
    {"tile", &sprite.tile, "px", kLength, "On a beam or a ribbon, the image repeats at this length.", "once over all of it"},
  };
}

std::vector<Key> keys_of(Trail& trail) {
  return {
    {"length", &trail.length, "s", {.low = 0.001, .high = 100, .endless = true},
     "How far back it reaches. An endless one stays after its particle, and has the first values of the curves throughout."},
    {"width", &trail.width, "", at_birth(kFactor), "Share of the particle's size."},
    {"width_over_length", &trail.width_over_length, "", kFactor,
     "Multiplies the width, from the head to the tail.", "`[1, 0]`"},
    {"color_over_length", &trail.color_over_length, "", kAny, "Multiplies the colour.", "none"},
    {"head", &trail.head, "", kAny, "Whether the particle itself is drawn too."},
    {"texture", &trail.texture, "", kText, "A file or a built-in texture, with its right side toward the head.", "none"},
    {"tile", &trail.tile, "px", kLength, "The texture repeats at this length.", "once over all of it"},
    {"scroll", &trail.scroll, "1/s", kScroll, "Moves the texture toward the tail, in repeats."},
  };
}

std::vector<Key> keys_of(Erode& erode) {
  return {
    {"texture", &erode.texture, "", kText,
     "A file or a built-in texture, whose darkest texels vanish first. `noise`, `cells` and `fibers` differ "
     "for each particle, and lose exactly the share that the curve gives. `self` is the particle's own brightness."},
    {"scale", &erode.scale, "", {.low = 0.01, .high = 100}, "The size of that texture, in sizes of the particle. It repeats.",
     "", erode.texture != Erode::kSelf, R"(a texture other than "self")"},
    {"over_life", &erode.over_life, "", kShare, "Texels whose value is under this vanish.", "`[0, 1]`"},
    {"softness", &erode.softness, "", kShare, "The range of values over which they fade."},
    {"edge_color", &erode.edge_color, "", at_birth(kAny), "Lights the texels that are about to vanish.", "none"},
    {"edge_width", &erode.edge_width, "", kShare, "The range of values that is lit.",
     "", erode.edge_color.has_value(), "an edge_color"},
  };
}

std::vector<Key> keys_of(Beam& beam) {
  return {
    {"to", &beam.to, "px", live(kAny), "Its far end, as a position in the effect."},
    {"jitter", &beam.jitter, "px", kNotNegative, "How far it may stray from the straight line. 0 is a laser."},
    {"branches", &beam.branches, "", {.low = 0, .high = 16, .whole = true}, "Thinner bolts that fork off it."},
    {"refresh", &beam.refresh, "1/s", {.low = 0, .high = 1000}, "How often it takes a new shape."},
    {"taper", &beam.taper, "", kShare, "The share of its width that it loses toward the far end."},
    {"seed", &beam.seed, "", {.low = 0, .high = 1e9, .whole = true},
     "The beams of an instance that have one seed and one age take the same shape, as a core and its glow do.", "each has its own"},
  };
}

std::vector<Key> keys_of(PostData& post) {
  const bool has_palette = !post.palette.colors.empty() || !post.palette.file.empty();
  return {
    {"bloom", &post.bloom, "", kAny, "A glow around bright particles."},
    {"tonemap", choice(post.tonemap, kTonemaps), "", kAny,
     "How light beyond white is brought into range. `none` clips it. `neutral` leaves colours up to 0.8 as they are."},
    {"palette", &post.palette, "", kText,
     "Up to 256 colours, or a `.hex` or `.gpl` file of them. Each pixel of a particle takes the nearest.", "none"},
    {"dither", &post.dither, "", kShare, "An ordered dither between the colours of the palette, and at the cut-off.",
     "", has_palette || post.outline || post.alpha_cutoff, "a palette or an alpha_cutoff"},
    {"alpha_cutoff", &post.alpha_cutoff, "", {.low = 0, .high = 1, .above_low = true},
     "A pixel is opaque if its alpha or its light reaches this, and otherwise clear.",
     "0.5 with a palette or an outline, and otherwise none"},
    {"outline", &post.outline, "", kAny, "A line of one pixel around the opaque pixels.", "none"},
  };
}

std::vector<Key> keys_of(Bloom& bloom) {
  return {
    {"threshold", &bloom.threshold, "", {.low = 0, .high = 1000}, "Only the light above this glows. White is 1."},
    {"radius", &bloom.radius, "px", kLength, "About how far the glow reaches."},
    {"strength", &bloom.strength, "", {.low = 0, .high = 100}, "The glow has this many times that light."},
  };
}

// clang-format on

}  // namespace mote
