// The passes that give a batch of particles their size, rotation and colour. apply_looks() runs
// them.

#if defined(MOTE_LOOKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_LOOKS_INL
#undef MOTE_LOOKS_INL
#else
#define MOTE_LOOKS_INL
#endif

#include "render/list/color-inl.hpp"
#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// Needs kDetailedLooks, without which the batch has no ages.
HWY_INLINE LifeState life_state(const QuadBatch& batch, std::size_t i) {
  return {batch.particle(i), load(&batch.t[i]), load(&batch.age[i])};
}

HWY_NOINLINE inline void change_sizes(const EmitterParams& params, QuadBatch& batch,
                                      std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const LifeState life = life_state(batch, i);
    const Floats at_birth = params.layout.size != 0
                                ? load(&batch.width[i])
                                : life.particle.sample(params.looks.size, RandomStream::size);
    store(&batch.width[i], value_after_change(params, Quantity::size, at_birth, life));
  }
}

inline void compute_sizes(const EmitterParams& params, QuadBatch& batch, std::size_t count) {
  const LookParams& looks = params.looks;
  const float aspect = looks.aspect;
  const auto size_all = [&](const auto growth, auto at_birth) HWY_ATTR {
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats width = max_exact(at_birth(i) * growth(load(&batch.t[i]))[0], zero());
      store(&batch.width[i], width);
      store(&batch.height[i], width * splat(aspect));
    }
  };
  const auto from_birth = [&](auto at_birth) HWY_ATTR {
    if (looks.size_curve.ramps.empty() || looks.size_curve.is_line())
      return size_all(CurveLanes<true, 1>(looks.size_curve), at_birth);
    size_all(CurveLanes<false, 1>(looks.size_curve), at_birth);
  };
  if (params.change(Quantity::size)) change_sizes(params, batch, count);
  if (params.layout.size != 0 || params.change(Quantity::size)) {
    from_birth([&](std::size_t i) HWY_ATTR { return load(&batch.width[i]); });
  } else {
    from_birth([&batch, size = looks.size](std::size_t i)
                   HWY_ATTR { return batch.particle(i).sample(size, RandomStream::size); });
  }
}

HWY_INLINE Floats batch_scale(const KernelContext& context, const QuadBatch& batch, std::size_t i) {
  if (!context.any_transformed) return splat(1.F);
  return gather_instance(context, context.instances->transform.scale, load(&batch.tag[i]));
}

/// Applies a `size_over_life` that ramps cannot express, and `size_over_speed`.
HWY_NOINLINE inline void grow_sizes(const EmitterParams& params, const KernelContext& context,
                                    QuadBatch& batch, std::size_t count) {
  const LookParams& looks = params.looks;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const ParticleLanes particle = batch.particle(i);
    Floats factor = splat(1.F);
    if (!looks.size_curve.general.empty()) {
      factor = max_exact(evaluate_general(looks.size_curve, load(&batch.t[i]), particle), zero());
    }
    if (params.has(feature::kSizeOverSpeed)) {
      factor = factor * speed_growth(looks, particle, {load(&batch.vx[i]), load(&batch.vy[i])},
                                     batch_scale(context, batch, i));
    }
    store(&batch.width[i], load(&batch.width[i]) * factor);
    store(&batch.height[i], load(&batch.height[i]) * factor);
  }
}

inline void scale_sizes(const KernelContext& context, QuadBatch& batch, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats scale = batch_scale(context, batch, i);
    store(&batch.width[i], load(&batch.width[i]) * scale);
    store(&batch.height[i], load(&batch.height[i]) * scale);
  }
}

/// Applies `color_spread`, `end_color` and any change of `alpha` to the birth colour.
HWY_NOINLINE inline Words vary_color(const EmitterParams& params, Words color,
                                     const LifeState& life) {
  const LookParams& looks = params.looks;
  const Words first_bits = random_bits(life.particle.seed, RandomStream::color_spread);
  const Words last_bits = random_bits(life.particle.seed, RandomStream::end_color);
  const auto channel = [&](int c) HWY_ATTR {
    const auto with_spread = [&](Floats value, std::uint32_t spread, StoredIndex stored,
                                 Words bits) HWY_ATTR {
      if (spread == 0 && stored == 0) return value;
      const Floats offset =
          to_floats(hn::ShiftRightSame(bits, 10 * c) & splat(1023U)) * splat(2.F / 1023) -
          splat(1.F);
      return hn::Min(
          hn::Max(value + offset * channel_of(life.particle.color(spread, stored), c), zero()),
          splat(255.F));
    };
    const Floats first = with_spread(channel_of(color, c), looks.color_spread,
                                     looks.stored.color_spread, first_bits);
    if (!params.has(feature::kEndColor)) return first;
    const Floats last =
        with_spread(channel_of(life.particle.color(looks.end_color, looks.stored.end_color), c),
                    looks.end_color_spread, looks.stored.end_color_spread, last_bits);
    return first + (last - first) * saturate(life.t);
  };
  Floats alpha = channel_of(color, 3);
  if (params.change(Quantity::alpha)) {
    const Floats at_birth = life.particle.sample(looks.alpha, RandomStream::alpha);
    alpha = alpha * saturate(value_after_change(params, Quantity::alpha, at_birth, life));
  }
  return pack_color(channel(0), channel(1), channel(2), alpha);
}

inline void vary_colors(const EmitterParams& params, QuadBatch& batch, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    store(&batch.color[i], vary_color(params, load(&batch.color[i]), life_state(batch, i)));
  }
}

/// Leaves the final colours in the batch.
HWY_NOINLINE inline void tint_colors(const EmitterParams& params, const KernelContext& context,
                                     QuadBatch& batch, std::size_t count) {
  const auto tint_all = [&](const auto color_of) HWY_ATTR {
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Words tint = gather_instance(context, context.instances->tint, load(&batch.tag[i]));
      store(&batch.color[i], apply_tint(color_of(batch, i, load(&batch.t[i])), tint));
    }
  };
  if (params.has(feature::kUniformColor)) return tint_all(ColorEvaluator<false, true>(params));
  tint_all(ColorEvaluator<false, false>(params));
}

/// The same for kGeneralColor.
HWY_NOINLINE inline void finish_general_colors(const EmitterParams& params,
                                               const KernelContext& context, QuadBatch& batch,
                                               std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const ParticleLanes particle = batch.particle(i);
    const Floats speed =
        params.has(feature::kColorOverSpeed)
            ? speed_share(params.looks, particle, {load(&batch.vx[i]), load(&batch.vy[i])},
                          batch_scale(context, batch, i))
            : zero();
    Words color = general_color(params, particle, load(&batch.color[i]), load(&batch.t[i]), speed);
    if (context.any_tinted) {
      color =
          apply_tint(color, gather_instance(context, context.instances->tint, load(&batch.tag[i])));
    }
    store(&batch.color[i], color);
  }
}

/// Whether a launch direction or its emitter's turn is part of a quad's rotation.
inline bool shows_aim(const EmitterParams& params) {
  return params.has(feature::kAlignToAim) ||
         (params.has(feature::kOriented) && !params.has(feature::kAlignToVelocity));
}

/// The rotation of a vector of quads, in turns from 0 to 2.
HWY_INLINE Floats quad_rotation(const EmitterParams& params, const KernelContext& context,
                                const QuadBatch& batch, std::size_t i, Floats mirror_sign) {
  const bool aligned = params.has(feature::kAlignToVelocity);
  const LifeState life = life_state(batch, i);
  Floats turns =
      value_after_change(params, Quantity::rotation,
                         life.particle.sample(params.looks.rotation, RandomStream::rotation), life);
  turns = turns + life.particle.sample(params.looks.spin, RandomStream::spin) * life.age;
  if (shows_aim(params)) turns = turns + load(&batch.aim[i]);
  if (params.has(feature::kAlignToAim)) turns = turns + aim_change(params, life);
  if (context.any_transformed) {
    // A mirror image is the image flipped vertically and rotated by half a turn. A quad that points
    // along its velocity needs no such rotation.
    turns =
        turns * mirror_sign + hn::IfThenElseZero(mirror_sign < zero(), splat(aligned ? 0 : 0.5F));
    if (params.has(feature::kLocalSpace) && !aligned) {
      turns =
          turns + gather_instance(context, context.instances->transform.turns, load(&batch.tag[i]));
    }
  }
  if (params.has(feature::kShowsBirthRotation)) turns = turns + load(&batch.birth_rotation[i]);
  turns = turns - hn::Floor(turns);
  if (!aligned) return turns;
  return turns + atan2_turns(load(&batch.vx[i]), load(&batch.vy[i])) + splat(1.F);
}

/// What `tumble` multiplies the height by. It is negative while the far side shows.
HWY_INLINE Floats tumble_factor(const StyleParams& style, const ParticleLanes& particle,
                                Floats age) {
  const Floats turns = particle.sample(style.tumble, RandomStream::tumble) * age;
  return cos_sin(turns - hn::Floor(turns)).x;
}

/// Applies `tumble` and `flip_x` to the rotation, and to the factor of the height.
HWY_INLINE void turn_over(const EmitterParams& params, const ParticleLanes& particle, Floats age,
                          Floats& turns, Floats& factor) {
  const StyleParams& style = params.style;
  if (!style.tumble.is_zero()) factor = factor * tumble_factor(style, particle, age);
  if (style.flip_chance == 0 || params.looks.draw == DrawMode::streak) return;
  const Mask flipped = random_unit(particle.seed, RandomStream::flip) < splat(style.flip_chance);
  turns = turns + hn::IfThenElseZero(flipped, splat(0.5F));
  factor = hn::IfThenElse(flipped, zero() - factor, factor);
}

/// Rotation, the sprite's frame, the aspect ratio, the pivot and a streak's tail.
template <bool kStyled>
void compute_poses(const EmitterParams& params, const KernelContext& context, QuadBatch& batch,
                   std::size_t count) {
  const LookParams& looks = params.looks;
  const bool sprite = params.has(feature::kSprite);
  const bool streak = looks.draw == DrawMode::streak;
  const bool off_center = streak || params.has(feature::kPivot);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const ParticleLanes particle = batch.particle(i);
    const Floats age = load(&batch.age[i]);
    const Floats mirror_sign = context.any_transformed ? load(&batch.mirror_sign[i]) : splat(1.F);
    Floats turns = quad_rotation(params, context, batch, i, mirror_sign);
    Floats height_factor = mirror_sign;
    if constexpr (kStyled) turn_over(params, particle, age, turns, height_factor);
    Words pose = splat(batch.base_pose) | rotation_bits(turns);
    if (sprite) {
      const Words frame = sprite_frame(looks, particle, load(&batch.t[i]), age);
      pose = pose + hn::ShiftLeft<16>(frame);
      if (const auto& aspects = looks.sprite.aspects; !aspects.empty()) {
        store(&batch.height[i],
              load(&batch.width[i]) * hn::GatherIndex(kFloats, aspects.data(), as_ints(frame)));
      }
    }
    store(&batch.pose[i], pose);
    if (params.has(feature::kAspectCurve)) {
      const Floats factor =
          max_exact(evaluate(looks.aspect_curve, load(&batch.t[i]), particle), zero()) *
          particle.value(1, looks.stored.aspect);
      store(&batch.height[i], load(&batch.height[i]) * factor);
    }
    const Floats height = load(&batch.height[i]) * height_factor;
    if (sprite || (kStyled && params.style.shape_image)) {
      store(&batch.height[i], height);
    } else if constexpr (kStyled) {
      store(&batch.height[i], hn::Abs(height));
    }
    if (!off_center) continue;

    const Floats width = load(&batch.width[i]);
    Floats2 offset{particle.value(looks.pivot_offset.x, looks.stored.pivot_x) * width,
                   particle.value(looks.pivot_offset.y, looks.stored.pivot_y) * height};
    if (streak) {
      // The tail never reaches back past the particle's birth.
      const Floats2 v{load(&batch.vx[i]), load(&batch.vy[i])};
      const Floats seconds = min_exact(particle.value(looks.stretch, looks.stored.stretch),
                                       max_exact(age, zero()) * splat(params.dt));
      const Floats tail = hn::Sqrt(dot(v, v)) * seconds;
      store(&batch.width[i], width + tail);
      offset.x = offset.x - tail * splat(0.5F);
    }
    offset = rotate(offset, cos_sin(turns));
    store(&batch.x[i], load(&batch.x[i]) + offset.x);
    store(&batch.y[i], load(&batch.y[i]) + offset.y);
  }
}

/// Gives a size of zero to the particles that are not yet born, or already dead, at the drawn time.
inline void hide_absent(QuadBatch& batch, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Mask absent = load(&batch.t[i]) < zero();
    store(&batch.width[i], hn::IfThenZeroElse(absent, load(&batch.width[i])));
    store(&batch.height[i], hn::IfThenZeroElse(absent, load(&batch.height[i])));
    store(&batch.t[i], hn::IfThenZeroElse(absent, load(&batch.t[i])));
  }
}

/// The passes that depend on more than the emitter's features.
struct LookPasses {
  bool sizes;         ///< If false, the sizes are simple enough to compute while writing quads.
  bool poses;         ///< The batch has ages and velocities. kDetailedLooks implies it.
  bool interpolated;  ///< Some particles may be absent at the drawn time.
};

inline void apply_looks(const EmitterParams& params, const KernelContext& context,
                        LookPasses passes, QuadBatch& batch, std::size_t count) {
  if (passes.sizes) compute_sizes(params, batch, count);
  if (!params.looks.size_curve.general.empty() || params.has(feature::kSizeOverSpeed))
    grow_sizes(params, context, batch, count);
  if (context.any_transformed) scale_sizes(context, batch, count);
  if (passes.poses) compute_poses<false>(params, context, batch, count);
  if (!params.has(feature::kUniformColor) && params.layout.color == 0) {
    sample_colors(params, batch, count);
  }
  if (params.has(feature::kColorVariation)) vary_colors(params, batch, count);
  if (passes.interpolated) hide_absent(batch, count);
  if (params.has(feature::kGeneralColor))
    return finish_general_colors(params, context, batch, count);
  if (context.any_tinted) tint_colors(params, context, batch, count);
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
