// The looks of an emitter with kStyled: its colours in floats, and the rest of each QuadDetail.

#if defined(MOTE_STYLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_STYLE_INL
#undef MOTE_STYLE_INL
#else
#define MOTE_STYLE_INL
#endif

#include <algorithm>

#include "render/list/columns-inl.hpp"
#include "render/list/looks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// A vector of particles, as far as their style needs them.
struct StyledLanes {
  LifeState life;
  Words tag;
  Words birth_color;
  Floats2 velocity;
  Floats scale;  ///< Of the instance.
  Floats width;  ///< In the world.
};

HWY_INLINE Floats fraction_of(Floats value) { return value - hn::Floor(value); }

/// The part of a QuadDetail that begins at `u`.
HWY_INLINE Columns texture_details(const StyleParams& style, const StyledLanes& lanes) {
  const LifeState& life = lanes.life;
  const auto scrolled = [&](float per_step) HWY_ATTR {
    return per_step != 0 ? fraction_of(life.age * splat(per_step)) : zero();
  };
  Columns part{scrolled(style.scroll.x), scrolled(style.scroll.y), zero(), zero()};
  if (style.erosion) {
    part.third =
        min_exact(max_exact(evaluate(*style.erosion, life.t, life.particle), zero()), splat(1.F));
  }
  if (style.shape_image) {
    const Floats own = life.particle.sample(style.thickness, RandomStream::thickness) * lanes.scale;
    part.fourth = max_exact((own + splat(style.thickness_share) * lanes.width) *
                                evaluate(style.thickness_curve, life.t, life.particle),
                            zero());
  }
  return part;
}

/// QuadDetail::next_frame and frame_blend.
HWY_INLINE Words frame_details(const LookParams& looks, const LifeState& life,
                               std::uint32_t first_frame) {
  const Floats played = max_exact(frames_played(looks, life.particle, life.t, life.age), zero());
  const Words next = frame_after(looks.sprite, life.particle, hn::Floor(played) + splat(1.F));
  return (next + splat(first_frame + looks.sprite.first_image)) |
         hn::ShiftLeft<16>(rounded_bits(fraction_of(played) * splat(65535.F)));
}

/// Writes a vector's worth of details, and returns the colours of their quads.
HWY_NOINLINE inline Words write_details(const QuadJob& job, const StyledLanes& lanes,
                                        QuadDetail* to) {
  static_assert(sizeof(QuadDetail) == 48);
  const EmitterParams& params = *job.params;
  const StyleParams& style = params.style;
  const ParticleLanes& particle = lanes.life.particle;
  const Floats one = splat(1.F);
  const Floats speed = params.has(feature::kColorOverSpeed)
                           ? speed_share(params.looks, particle, lanes.velocity, lanes.scale)
                           : zero();
  Floats color[4];
  straight_color(params, particle, lanes.birth_color, lanes.life.t, speed, color);
  Words edge_color = particle.color(style.edge_color, style.stored.edge_color);
  if (job.context.any_tinted) {
    const Words tint = gather_instance(job.context, job.context.instances->tint, lanes.tag);
    const auto share = [&](int c) HWY_ATTR { return channel_of(tint, c) / splat(255.F); };
    for (int c = 0; c < 4; ++c) color[c] = color[c] * share(c);
    edge_color =
        pack_color(channel_of(edge_color, 0) * share(0), channel_of(edge_color, 1) * share(1),
                   channel_of(edge_color, 2) * share(2), channel_of(edge_color, 3));
  }
  const BlendMode blend = params.looks.blend;
  const Floats opacity = color[3];
  const Floats intensity = particle.value(style.intensity, style.stored.intensity);
  const Floats light = opacity * intensity;
  const Floats alpha = blend <= BlendMode::add
                           ? opacity * (one - particle.value(style.additive, style.stored.additive))
                           : opacity;
  const Columns textures = texture_details(style, lanes);
  if (style.shading || style.trail_shading) {
    const Floats gain = blend >= BlendMode::erase ? zero() : light * splat(1.F / 255);
    const Floats first =
        blend == BlendMode::distort
            ? particle.value(style.distortion, style.stored.distortion) * lanes.scale
            : color[0] * gain;
    const Words frames = style.shading && style.shading->blend_frames
                             ? frame_details(params.looks, lanes.life, job.first_frame)
                             : splat(0U);
    const Words shift =
        style.shifts_erosion ? random_bits(particle.seed, RandomStream::erosion) : splat(0U);
    const Columns parts[] = {{first, color[1] * gain, color[2] * gain, alpha},
                             textures,
                             {as_floats(frames), as_floats(shift), as_floats(edge_color), light}};
    store_records(parts, 4 * sizeof(float), to);
  }

  // A renderer that has only the quad fades it in place of eroding it.
  if (blend >= BlendMode::erase) return splat(0U);
  const Floats kept = one - textures.third;
  const auto tint = [&](int c) HWY_ATTR {
    return splat(static_cast<float>(style.plain_tint >> 8 * c & 0xff) / 255);
  };
  const auto channel = [&](int c) HWY_ATTR {
    return hn::Min(color[c] * tint(c) * intensity, splat(255.F)) * (opacity * kept);
  };
  return pack_color(channel(0), channel(1), channel(2), alpha * kept * tint(3) * splat(255.F));
}

/// Gives the particles whose far side shows their `back_color`.
inline void apply_back_color(const StyleParams& style, QuadBatch& batch, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const ParticleLanes particle = batch.particle(i);
    const Mask far_side = tumble_factor(style, particle, load(&batch.age[i])) < zero();
    store(&batch.color[i],
          hn::IfThenElse(hn::RebindMask(kWords, far_side),
                         particle.color(*style.back_color, style.stored.back_color),
                         load(&batch.color[i])));
  }
}

/// Applies all the looks to the first `count` slots of a batch, and writes them from index `first`
/// of the target.
HWY_NOINLINE inline void write_styled_batch(const QuadJob& job, const QuadTarget& target,
                                            QuadBatch& batch, std::size_t count,
                                            std::size_t first) {
  const EmitterParams& params = *job.params;
  const KernelContext& context = job.context;
  const std::size_t padded = group_ceil(count);
  QuadBatch::Column<float> y;  // before the pivot moves it
  std::copy_n(batch.y.data(), padded, y.data());
  compute_sizes(params, batch, padded);
  if (!params.looks.size_curve.general.empty() || params.has(feature::kSizeOverSpeed))
    grow_sizes(params, context, batch, padded);
  if (context.any_transformed) scale_sizes(context, batch, padded);
  compute_poses<true>(params, context, batch, padded);
  if (params.layout.color == 0) sample_colors(params, batch, padded);
  if (params.style.back_color) apply_back_color(params.style, batch, padded);
  if (params.has(feature::kColorVariation)) vary_colors(params, batch, padded);

  const auto write = [&](std::size_t i, Quad* quads, QuadDetail* details,
                         QuadSource* sources) HWY_ATTR {
    const Mask absent = load(&batch.t[i]) < zero();
    const Floats age = max_exact(load(&batch.age[i]), zero());
    const Floats width = hn::IfThenZeroElse(absent, load(&batch.width[i]));
    const Floats height = hn::IfThenZeroElse(absent, load(&batch.height[i]));
    const StyledLanes lanes{{batch.particle(i), max_exact(load(&batch.t[i]), zero()), age},
                            load(&batch.tag[i]),
                            load(&batch.color[i]),
                            {load(&batch.vx[i]), load(&batch.vy[i])},
                            batch_scale(context, batch, i),
                            width};
    const Words color = write_details(job, lanes, details);
    const Columns quad[] = {{load(&batch.x[i]), load(&batch.y[i]), width, height},
                            {width, height, as_floats(color), as_floats(load(&batch.pose[i]))}};
    store_records(quad, offsetof(Quad, width), quads);
    if (sources == nullptr) return;
    const Columns source[] = {{as_floats(lanes.life.particle.seed),
                               as_floats(hn::ShiftRight<16>(lanes.tag)),
                               hn::IfThenElse(absent, splat(-1.F), age), load(&y[i])}};
    store_records(source, 0, sources);
  };
  QuadSource* const all_sources = target.sources != nullptr ? target.sources + first : nullptr;
  for (std::size_t i = 0; i < count; i += kLanes) {
    QuadSource* const to_sources = all_sources != nullptr ? all_sources + i : nullptr;
    if (i + kLanes <= count) {
      write(i, target.list + first + i, target.details + first + i, to_sources);
      continue;
    }
    Quad quads[kLanes];
    QuadDetail details[kLanes] = {};
    QuadSource sources[kLanes];
    write(i, quads, details, sources);
    std::copy_n(quads, count - i, target.list + first + i);
    std::copy_n(details, count - i, target.details + first + i);
    if (to_sources != nullptr) std::copy_n(sources, count - i, to_sources);
  }
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
