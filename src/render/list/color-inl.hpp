// Evaluates and packs the colours of a vector of particles.

#if defined(MOTE_COLOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_COLOR_INL
#undef MOTE_COLOR_INL
#else
#define MOTE_COLOR_INL
#endif

#include "render/list/quad_batch-inl.hpp"
#include "sim/kernel/attributes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

using namespace sim::HWY_NAMESPACE;

/// Packs channels in 0..255.
HWY_INLINE Words pack_color(Floats r, Floats g, Floats b, Floats a) {
  return (rounded_bits(r) & splat(0xffU)) | hn::ShiftLeft<8>(rounded_bits(g)) |
         hn::ShiftLeft<16>(rounded_bits(b)) | hn::ShiftLeft<24>(rounded_bits(a));
}

/// A premultiplied colour times a straight one.
MOTE_INLINE_NATIVE Words apply_tint(Words color, Words tint) {
  const Floats alpha = channel_of(tint, 3) / splat(255.F);
  const auto channel = [&](int c) HWY_ATTR {
    return channel_of(color, c) * (channel_of(tint, c) / splat(255.F)) * alpha;
  };
  return pack_color(channel(0), channel(1), channel(2), channel_of(color, 3) * alpha);
}

/// Converts non-negative turns to a Quad's rotation.
HWY_INLINE Words rotation_bits(Floats turns) {
  return rounded_bits(turns * splat(65536.F)) & splat(0xffffU);
}

/// Evaluates a curve for a vector. With kLine it is held in registers and needs no clamps.
template <bool kLine, std::size_t kChannels>
class CurveLanes {
 public:
  using Values = std::array<Floats, kChannels>;

  HWY_INLINE explicit CurveLanes(const RampCurve<kChannels>& curve) : curve_(curve) {
    for (std::size_t c = 0; c < kChannels; ++c) {
      first_[c] = curve.first[c];
      rise_[c] = curve.ramps.empty() ? 0 : curve.ramps[0].rise[c];
    }
  }

  HWY_INLINE Values operator()(Floats t) const {
    Values values{};
    for (std::size_t c = 0; c < kChannels; ++c) {
      values[c] = kLine ? splat(first_[c]) + splat(rise_[c]) * t : splat(first_[c]);
    }
    if constexpr (!kLine) {
      for (const auto& ramp : curve_.ramps) {
        const Floats share = ramp_weight(ramp, t);
        for (std::size_t c = 0; c < kChannels; ++c)
          values[c] = values[c] + splat(ramp.rise[c]) * share;
      }
    }
    return values;
  }

 private:
  const RampCurve<kChannels>& curve_;
  float first_[kChannels];
  float rise_[kChannels];
};

/// Picks each particle's birth colour from the palette.
inline void sample_colors(const EmitterParams& params, QuadBatch& batch, std::size_t count) {
  const auto choices = static_cast<std::uint32_t>(params.looks.palette.size());
  const std::uint32_t* const palette = params.looks.palette.data();
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words choice = random_index(load(&batch.seed[i]), RandomStream::color, choices);
    store(&batch.color[i], hn::GatherIndex(kWords, palette, as_ints(choice)));
  }
}

/// Gives premultiplied, packed colours from the birth colours and the curves. kUniform uses
/// LookParams::uniform_color. kLine says that the curves are straight lines, and kOpaque that
/// neither `alpha` nor `alpha_over_life` acts.
template <bool kLine, bool kUniform, bool kOpaque = false>
class ColorEvaluator {
 public:
  HWY_INLINE explicit ColorEvaluator(const EmitterParams& params)
      : color_(kUniform ? params.looks.uniform_color : params.looks.color_curve),
        fade_(params.looks.alpha_curve),
        opacity_(params.change(Quantity::alpha) ? RandomRange{1, 0} : params.looks.alpha),
        coverage_(params.looks.blend == BlendMode::add ? 0 : 255) {}

  HWY_INLINE Words operator()(const QuadBatch& batch, std::size_t i, Floats t) const {
    return (*this)(batch, i, t, kUniform ? splat(0U) : load(&batch.color[i]));
  }

  /// `base` is the colour at birth.
  HWY_INLINE Words operator()(const QuadBatch& batch, std::size_t i, Floats t,
                              [[maybe_unused]] Words base) const {
    std::array<Floats, 4> color = color_(t);
    if constexpr (!kUniform) {
      color = {color[0] * channel_of(base, 0), color[1] * channel_of(base, 1),
               color[2] * channel_of(base, 2), color[3] * channel_of(base, 3) * splat(1.F / 255)};
      if constexpr (!kOpaque)
        color[3] = color[3] * batch.particle(i).sample(opacity_, RandomStream::alpha);
    }
    const Floats alpha =
        kUniform ? color[3] : saturate(kOpaque ? color[3] : color[3] * fade_(t)[0]);
    return pack_color(color[0] * alpha, color[1] * alpha, color[2] * alpha,
                      alpha * splat(coverage_));
  }

 private:
  CurveLanes<kLine, 4> color_;
  CurveLanes<kLine, 1> fade_;
  RandomRange opacity_;
  float coverage_;  ///< 0 for additive light.
};

/// Red, green and blue in 0..255, not premultiplied, and the opacity in 0..1, for any emitter.
/// `speed` is each particle's place in `speed_range`.
HWY_NOINLINE inline void straight_color(const EmitterParams& params, const ParticleLanes& particle,
                                        const Words& base, const Floats& t, const Floats& speed,
                                        Floats* color) {
  const LookParams& looks = params.looks;
  evaluate_gradient(looks.color_curve, t, particle, color);
  if (params.has(feature::kColorOverSpeed)) {
    Floats by_speed[4];
    evaluate_gradient(looks.speed_color_curve, speed, particle, by_speed);
    for (std::size_t c = 0; c < 4; ++c) color[c] = color[c] * by_speed[c];
  }
  const Floats opacity = params.change(Quantity::alpha)
                             ? splat(1.F)
                             : particle.sample(looks.alpha, RandomStream::alpha);
  color[3] = saturate(color[3] * channel_of(base, 3) * splat(1.F / 255) * opacity *
                      evaluate(looks.alpha_curve, t, particle));
  for (int c = 0; c < 3; ++c) color[c] = color[c] * channel_of(base, c);
}

/// What ColorEvaluator gives, for kGeneralColor.
HWY_NOINLINE inline Words general_color(const EmitterParams& params, const ParticleLanes& particle,
                                        const Words& base, const Floats& t, const Floats& speed) {
  Floats color[4];
  straight_color(params, particle, base, t, speed, color);
  return pack_color(color[0] * color[3], color[1] * color[3], color[2] * color[3],
                    color[3] * splat(params.looks.blend == BlendMode::add ? 0.F : 255.F));
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
