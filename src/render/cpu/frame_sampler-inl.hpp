// Samples a frame of the atlas at any coordinates, for the textures that are not simply stretched
// over a quad: those that repeat or have no filter, and the maps of shaded quads.

#if defined(MOTE_RASTER_FRAME_SAMPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_FRAME_SAMPLER_INL
#undef MOTE_RASTER_FRAME_SAMPLER_INL
#else
#define MOTE_RASTER_FRAME_SAMPLER_INL
#endif

#include <algorithm>

#include "render/cpu/sprites-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// What a filter's output is multiplied by, to give channels from 0 to 1.
inline constexpr float kSampleScale = 1.F / (255 * kWeightSum);

/// Null if the atlas has no such frame.
inline const AtlasFrame* find_frame(const Atlas& atlas, std::int64_t index) {
  const bool exists = index >= 0 && static_cast<std::size_t>(index) < atlas.frames.size();
  return exists ? &atlas.frames[static_cast<std::size_t>(index)] : nullptr;
}

struct FrameSampler {
  const AtlasFrame* frame = nullptr;
  bool nearest = false;
  bool repeat_x = false, repeat_y = false;
  Vec2 shift{};  ///< Added to the coordinates, after they are multiplied by `repeats`.
  float repeats = 1;

  /// Goes down to the first mipmap that has at most these texels.
  void limit_texels(const Atlas& atlas, float width, float height) {
    while (
        frame != nullptr && !nearest && frame->smaller >= 0 &&
        (static_cast<float>(frame->width) > width || static_cast<float>(frame->height) > height)) {
      frame = &next_mipmap(atlas, *frame);
    }
  }

  /// The frame spans 0 to 1 in `u` and `v`.
  HWY_NOINLINE void sample(const Atlas& atlas, const PixelArray<float>& u,
                           const PixelArray<float>& v, std::size_t count,
                           SpriteSamples& samples) const {
    PixelArray<std::uint32_t> x, y;
    to_texels(u, shift.x, frame->width, repeat_x, count, x);
    to_texels(v, shift.y, frame->height, repeat_y, count, y);
    const Color* const texels = first_texel(atlas, *frame);
    const Words stride = splat(static_cast<std::uint32_t>(atlas.width));
    const Words last_column = splat(frame->width - 1U);
    const Words last_row = splat(frame->height - 1U);
    PixelArray<std::uint32_t> upper, lower;
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Words row = hn::ShiftRight<8>(load(y + i));
      const Words column = hn::ShiftRight<8>(load(x + i));
      store(upper + i, row * stride + column);
      store(lower + i, hn::IfThenZeroElse(row == last_row, (row + splat(1U)) * stride) + column);
    }
    for (std::size_t i = 0; i < count; i += kLanes) {
      const WordTriples above = fetch_texels(texels, upper + i);
      const WordTriples below = fetch_texels(texels, lower + i);
      BilinearTaps taps{above.first, above.second, below.first, below.second};
      const auto wraps = hn::ShiftRight<8>(load(x + i)) == last_column;
      if (repeat_x && !hn::AllFalse(kWords, wraps)) {
        const auto start_of_row = [&](const std::uint32_t* offsets) HWY_ATTR {
          return hn::GatherIndex(kWords, reinterpret_cast<const std::uint32_t*>(texels),
                                 as_ints(load(offsets) - hn::IfThenElseZero(wraps, last_column)));
        };
        taps.upper_right = hn::IfThenElse(wraps, start_of_row(upper + i), taps.upper_right);
        taps.lower_right = hn::IfThenElse(wraps, start_of_row(lower + i), taps.lower_right);
      }
      samples.set(i, interpolate_taps(taps, load(x + i), load(y + i)));
    }
  }

 private:
  /// As texel_coordinate(). The result is within the frame whatever the input.
  HWY_INLINE void to_texels(const PixelArray<float>& from, float offset, int side, bool repeat,
                            std::size_t count, PixelArray<std::uint32_t>& to) const {
    const auto texels = static_cast<float>(side);
    const Floats start = splat(offset - (nearest ? 0 : 0.5F / texels));
    const Floats last = splat(repeat ? texels * kWeightSum - 1 : (texels - 1) * kWeightSum);
    const Words kept_bits = splat(nearest ? ~(kWeightSum - 1) : ~0U);
    for (std::size_t i = 0; i < count; i += kLanes) {
      Floats place = load(from + i) * splat(repeats) + start;
      if (repeat) place = place - hn::Floor(place);
      place = min_exact(max_exact(place * splat(texels * kWeightSum), zero()), last);
      store(to + i, round_to_words(place) & kept_bits);
    }
  }
};

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
