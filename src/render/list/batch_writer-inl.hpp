// Writes a QuadBatch to the draw list, with the sizes and colours that are cheap enough to compute
// on the way.

#if defined(MOTE_BATCH_WRITER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_BATCH_WRITER_INL
#undef MOTE_BATCH_WRITER_INL
#else
#define MOTE_BATCH_WRITER_INL
#endif

#include "render/list/color-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// Whether all particles have one size at birth, which then changes linearly.
inline bool has_simple_size(const EmitterParams& params) {
  return params.looks.size.width == 0 && params.layout.size == 0 &&
         params.looks.size_curve.is_line();
}

/// Whether each particle has a birth colour of its own, which only a straight gradient changes.
/// WebAssembly does without the writers for this and the next, to stay small.
inline bool is_opaque_line(const EmitterParams& params) {
  const LookParams& looks = params.looks;
  return !HWY_ARCH_WASM && looks.color_curve.is_line() &&
         !params.has(feature::kUniformColor | feature::kColorVariation | feature::kGeneralColor) &&
         looks.alpha_curve.is_constant() && looks.alpha_curve.first[0] == 1 &&
         looks.alpha.low == 1 && looks.alpha.width == 0 && looks.alpha.stored == 0;
}

/// Whether each has a stored size at birth, which then changes linearly, and simple colours.
inline bool has_stored_size(const EmitterParams& params) {
  return !HWY_ARCH_WASM && params.layout.size != 0 && params.looks.size_curve.is_line() &&
         !params.change(Quantity::size) &&
         (params.has(feature::kUniformColor) ? params.looks.uniform_color.is_line()
                                             : is_opaque_line(params));
}

/// It usually has, where the colour is a parameter. Its channels are then unpacked only once.
HWY_INLINE bool has_one_color(const QuadBatch& batch, std::size_t begin, std::size_t end) {
  if (batch.color[begin] != batch.color[end - 1]) return false;
  const Words first = splat(batch.color[begin]);
  Words differences = splat(0U);
  for (std::size_t i = begin; i < end; i += kLanes)
    differences = differences | (load(&batch.color[i]) ^ first);
  return hn::AllTrue(kWords, differences == splat(0U));
}

/// Visits slots [begin, end), which are whole groups, in an unrolled loop.
template <class Visit>
HWY_INLINE void for_each_vector_of_groups(std::size_t begin, std::size_t end, Visit visit) {
  for (std::size_t first = begin; first < end; first += kGroupSize) {
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < kGroupSize; lane += kLanes) visit(first + lane);
  }
}

/// What a batch holds: no sizes, those at birth, or final sizes and poses.
enum class Sizes : std::uint8_t { simple, stored, in_batch };

/// Writes slots [begin, end) of the batch to `to`. Every choice is a template parameter, since g++
/// would otherwise branch on it for each vector.
template <bool kLine, bool kUniform, Sizes kSizes, bool kBypassCache, bool kOpaque = false,
          bool kOneColor = false>
void write_batch(const EmitterParams& params, const QuadBatch& batch, std::size_t begin,
                 std::size_t end, Quad* to) {
  if (begin >= end) return;
  if constexpr (kOpaque && !kOneColor) {
    if (has_one_color(batch, begin, end))
      return write_batch<kLine, false, kSizes, kBypassCache, true, true>(params, batch, begin, end,
                                                                         to);
  }
  constexpr bool kSizesInBatch = kSizes == Sizes::in_batch;
  const CurveLanes<true, 1> growth(params.looks.size_curve);
  const float at_birth = params.looks.size.low;
  const float aspect = params.looks.aspect;
  const std::uint32_t base_pose = batch.base_pose;
  const ColorEvaluator<kLine, kUniform, kOpaque> evaluator(params);
  const std::uint32_t one_color = kOneColor ? batch.color[begin] : 0;
  const auto color_of = [&](std::size_t i) HWY_ATTR {
    const Floats t = load(&batch.t[i]);
    return kOneColor ? evaluator(batch, i, t, splat(one_color)) : evaluator(batch, i, t);
  };
  const auto width_of = [&](std::size_t i) HWY_ATTR {
    if constexpr (kSizes == Sizes::stored)
      return max_exact(load(&batch.width[i]) * growth(load(&batch.t[i]))[0], zero());
    return kSizesInBatch ? load(&batch.width[i])
                         : magnitude(splat(at_birth) * growth(load(&batch.t[i]))[0]);
  };
  const auto write = [&](std::size_t i, Floats width, Words color) HWY_ATTR {
    if constexpr (!kBypassCache) prefetch_output(to + (i - begin), kLanes);
    const Floats height = kSizesInBatch ? load(&batch.height[i]) : width * splat(aspect);
    store_quads<kBypassCache>(batch, i, {width, height}, color,
                              kSizesInBatch ? load(&batch.pose[i]) : splat(base_pose),
                              to + (i - begin));
  };
  if constexpr (HWY_ARCH_WASM && kLine) {
    // In one loop the constants outnumber the registers, and browsers spill them badly.
    QuadBatch::Column<std::uint32_t> colors;
    for_each_vector_of_groups(begin, end,
                              [&](std::size_t i) HWY_ATTR { store(&colors[i], color_of(i)); });
    for_each_vector_of_groups(
        begin, end, [&](std::size_t i) HWY_ATTR { write(i, width_of(i), load(&colors[i])); });
    return;
  }
  // Software pipelining: each vector is computed while the previous one is shuffled and stored.
  Floats width = width_of(begin);
  Words color = color_of(begin);
  for (std::size_t i = begin + kLanes; i < end; i += kLanes) {
    const Floats next_width = width_of(i);
    const Words next_color = color_of(i);
    write(i - kLanes, width, color);
    width = next_width;
    color = next_color;
  }
  write(end - kLanes, width, color);
}

using BatchWriter = decltype(&write_batch<false, false, Sizes::simple, false>);

template <Sizes kSizes, bool kBypassCache>
BatchWriter choose_writer(const EmitterParams& params) {
  if (params.has(feature::kUniformColor)) {
    return params.looks.uniform_color.is_line() ? write_batch<true, true, kSizes, kBypassCache>
                                                : write_batch<false, true, kSizes, kBypassCache>;
  }
  if constexpr (!HWY_ARCH_WASM) {
    if (is_opaque_line(params)) return write_batch<true, false, kSizes, kBypassCache, true>;
  }
  return params.looks.color_curve.is_line() && params.looks.alpha_curve.is_line()
             ? write_batch<true, false, kSizes, kBypassCache>
             : write_batch<false, false, kSizes, kBypassCache>;
}

template <bool kBypassCache>
BatchWriter choose_writer(const EmitterParams& params, bool sizes_in_batch) {
  if (sizes_in_batch) return choose_writer<Sizes::in_batch, kBypassCache>(params);
  if constexpr (!HWY_ARCH_WASM) {
    if (has_stored_size(params)) {
      return params.has(feature::kUniformColor)
                 ? write_batch<true, true, Sizes::stored, kBypassCache>
                 : write_batch<true, false, Sizes::stored, kBypassCache, true>;
    }
  }
  return choose_writer<Sizes::simple, kBypassCache>(params);
}

inline BatchWriter choose_writer(const EmitterParams& params, bool sizes_in_batch,
                                 bool bypass_cache) {
  if constexpr (!HWY_ARCH_WASM) {  // which has no non-temporal stores
    if (bypass_cache) return choose_writer<true>(params, sizes_in_batch);
  }
  return choose_writer<false>(params, sizes_in_batch);
}

/// For a batch whose colours are final.
inline void write_tinted_batch(const EmitterParams& /*params*/, const QuadBatch& batch,
                               std::size_t begin, std::size_t end, Quad* to) {
  for (std::size_t i = begin; i < end; i += kLanes, to += kLanes) {
    prefetch_output(to, kLanes);
    store_quads<false>(batch, i, {load(&batch.width[i]), load(&batch.height[i])},
                       load(&batch.color[i]), load(&batch.pose[i]), to);
  }
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
