// How the particles on a tray look: their size, rotation and colour.

#if defined(MOTE_LOOKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_LOOKS_INL
#undef MOTE_LOOKS_INL
#else
#define MOTE_LOOKS_INL
#endif

#include "render/list/tray-inl.hpp"
#include "sim/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// From channels in 0..255.
HWY_INLINE Words pack_color(Floats r, Floats g, Floats b, Floats a) {
  return (rounded_bits(r) & splat(0xffU)) | hn::ShiftLeft<8>(rounded_bits(g)) |
         hn::ShiftLeft<16>(rounded_bits(b)) | hn::ShiftLeft<24>(rounded_bits(a));
}

HWY_INLINE Floats channel_of(Words color, int channel) {
  return to_floats(hn::ShiftRightSame(color, 8 * channel) & splat(0xffU));
}

/// A premultiplied colour times a straight one.
MOTE_INLINE_NATIVE Words tinted(Words color, Words tint) {
  const Floats alpha = channel_of(tint, 3) / splat(255.F);
  const auto channel = [&](int c) HWY_ATTR {
    return channel_of(color, c) * (channel_of(tint, c) / splat(255.F)) * alpha;
  };
  return pack_color(channel(0), channel(1), channel(2), channel_of(color, 3) * alpha);
}

/// From turns that are not negative.
HWY_INLINE Words rotation_bits(Floats turns) {
  return rounded_bits(turns * splat(65536.F)) & splat(0xffffU);
}

/// A curve in vectors. If it is known to be a line, it is held in registers and needs no clamps.
template <bool kLine, std::size_t kChannels>
class CurveLanes {
 public:
  using Values = std::array<Floats, kChannels>;

  HWY_INLINE explicit CurveLanes(const Ramps<kChannels>& curve) : curve_(curve) {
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
        const Floats share = ramp_share(ramp, t);
        for (std::size_t c = 0; c < kChannels; ++c)
          values[c] = values[c] + splat(ramp.rise[c]) * share;
      }
    }
    return values;
  }

 private:
  const Ramps<kChannels>& curve_;
  float first_[kChannels];
  float rise_[kChannels];
};

HWY_INLINE Lives lives_on(const Tray& tray, std::size_t i) {
  return {load(&tray.key[i]), load(&tray.t[i]), load(&tray.age[i])};
}

inline void change_sizes(const EmitterPlan& plan, Tray& tray, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Lives lives = lives_on(tray, i);
    const Floats at_birth = plan.layout.size != 0 ? load(&tray.width[i])
                                                  : pick(plan.size, lives.key, RandomStream::size);
    store(&tray.width[i], changed(plan, Quantity::size, at_birth, lives));
  }
}

inline void work_out_sizes(const EmitterPlan& plan, Tray& tray, std::size_t count) {
  const float aspect = plan.aspect;
  const auto size_all = [&](const auto growth, auto at_birth) HWY_ATTR {
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats width = max_exact(at_birth(i) * growth(load(&tray.t[i]))[0], zero());
      store(&tray.width[i], width);
      store(&tray.height[i], width * splat(aspect));
    }
  };
  const auto from_birth = [&](auto at_birth) HWY_ATTR {
    if (plan.size_curve.is_line()) return size_all(CurveLanes<true, 1>(plan.size_curve), at_birth);
    size_all(CurveLanes<false, 1>(plan.size_curve), at_birth);
  };
  if (plan.change(Quantity::size)) change_sizes(plan, tray, count);
  if (plan.layout.size != 0 || plan.change(Quantity::size)) {
    from_birth([&](std::size_t i) HWY_ATTR { return load(&tray.width[i]); });
  } else {
    from_birth([&tray, size = plan.size](std::size_t i)
                   HWY_ATTR { return pick(size, load(&tray.key[i]), RandomStream::size); });
  }
}

inline void pick_colors(const EmitterPlan& plan, Tray& tray, std::size_t count) {
  const auto choices = static_cast<std::uint32_t>(plan.palette.size());
  const std::uint32_t* const palette = plan.palette.data();
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words choice = random_index(load(&tray.key[i]), RandomStream::color, choices);
    store(&tray.color[i], hn::GatherIndex(kWords, palette, as_ints(choice)));
  }
}

/// The colour that was picked, after its spread and on its way to the end colour. If the opacity
/// has a change, it takes that in too.
HWY_NOINLINE inline Words recolored(const EmitterPlan& plan, Words color, const Lives& lives) {
  const Emitter& source = *plan.source;
  const Words first_bits = random_bits(lives.key, RandomStream::color_spread);
  const Words last_bits = random_bits(lives.key, RandomStream::end_color);
  const auto channel = [&](int c) HWY_ATTR {
    const auto scattered = [c](Floats value, const std::optional<Color>& spread,
                               Words bits) HWY_ATTR {
      if (!spread) return value;
      const Floats side =
          to_floats(hn::ShiftRightSame(bits, 10 * c) & splat(1023U)) * splat(2.F / 1023) -
          splat(1.F);
      return hn::Min(hn::Max(value + side * channel_of(splat(pack(*spread)), c), zero()),
                     splat(255.F));
    };
    const Floats first = scattered(channel_of(color, c), source.color_spread, first_bits);
    if (!source.end_color) return first;
    const Floats last = scattered(channel_of(splat(pack(*source.end_color)), c),
                                  source.end_color_spread, last_bits);
    return first + (last - first) * saturate(lives.t);
  };
  Floats alpha = channel_of(color, 3);
  if (plan.change(Quantity::alpha)) {
    alpha = alpha * saturate(changed(plan, Quantity::alpha,
                                     pick(plan.alpha, lives.key, RandomStream::alpha), lives));
  }
  return pack_color(channel(0), channel(1), channel(2), alpha);
}

/// Gives the premultiplied, packed colours. With kUniform, all have one colour and opacity at
/// birth, which the plan's `uniform_look` has folded into one curve with their fading.
template <bool kLine, bool kUniform>
class Colorist {
 public:
  HWY_INLINE explicit Colorist(const EmitterPlan& plan)
      : tint_(kUniform ? *plan.uniform_look : plan.color_curve),
        fade_(plan.alpha_curve),
        opacity_(plan.change(Quantity::alpha) ? Spread{1, 0} : plan.alpha),
        cover_(plan.source->blend == BlendMode::add ? 0 : 255) {}

  HWY_INLINE Words operator()(const Tray& tray, std::size_t i, Floats t) const {
    std::array<Floats, 4> color = tint_(t);
    if constexpr (!kUniform) {
      const Words base = load(&tray.color[i]);
      color = {color[0] * channel_of(base, 0), color[1] * channel_of(base, 1),
               color[2] * channel_of(base, 2),
               color[3] * channel_of(base, 3) * splat(1.F / 255) *
                   pick(opacity_, load(&tray.key[i]), RandomStream::alpha)};
    }
    const Floats alpha = kUniform ? color[3] : saturate(color[3] * fade_(t)[0]);
    return pack_color(color[0] * alpha, color[1] * alpha, color[2] * alpha, alpha * splat(cover_));
  }

 private:
  CurveLanes<kLine, 4> tint_;
  CurveLanes<kLine, 1> fade_;
  Spread opacity_;
  float cover_;
};

/// Leaves the finished colours on the tray.
inline void tint_colors(const EmitterPlan& plan, const Surroundings& world, Tray& tray,
                        std::size_t count) {
  const auto tint_all = [&](const auto color_of) HWY_ATTR {
    for (std::size_t i = 0; i < count; i += kLanes) {
      store(&tray.color[i], tinted(color_of(tray, i, load(&tray.t[i])),
                                   of_instance(world, world.stances->tint, load(&tray.tag[i]))));
    }
  };
  if (plan.uniform_look) return tint_all(Colorist<false, true>(plan));
  tint_all(Colorist<false, false>(plan));
}

inline void scale_sizes(const Surroundings& world, Tray& tray, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats scale = of_instance(world, world.stances->frame.scale, load(&tray.tag[i]));
    store(&tray.width[i], load(&tray.width[i]) * scale);
    store(&tray.height[i], load(&tray.height[i]) * scale);
  }
}

inline std::uint32_t upright_pose(const EmitterPlan& plan) {
  if (plan.sprite) return (static_cast<std::uint32_t>(Figure::sprite) + plan.sprite->first) << 16;
  static_assert(static_cast<int>(Figure::square) == static_cast<int>(DrawMode::square) &&
                static_cast<int>(Figure::glow) == static_cast<int>(DrawMode::glow) &&
                static_cast<int>(Figure::streak) == static_cast<int>(DrawMode::streak));
  return static_cast<std::uint32_t>(plan.source->draw) << 16;
}

/// The frame of a sprite, rotation, alignment, the pivot and a streak's tail.
inline void turn(const EmitterPlan& plan, const Surroundings& world, Tray& tray,
                 std::size_t count) {
  const std::uint32_t upright = upright_pose(plan);
  const bool follows = plan.follows_velocity();
  const bool streak = plan.source->draw == DrawMode::streak;
  const bool shifts = streak || !plan.is_centred();
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words key = load(&tray.key[i]);
    const Floats age = load(&tray.age[i]);
    const Floats2 v{load(&tray.vx[i]), load(&tray.vy[i])};
    Floats turns = pick(plan.rotation, key, RandomStream::rotation);
    if (plan.change(Quantity::rotation))
      turns = changed(plan, Quantity::rotation, turns, lives_on(tray, i));
    turns = turns + pick(plan.spin, key, RandomStream::spin) * age;
    if (plan.source->align == Align::angle) {
      turns = turns + load(&tray.aim[i]) + steering(plan, lives_on(tray, i));
    }
    // A mirror image is the image upside down and turned about, unless it points along its
    // velocity.
    Floats side = splat(1.F);
    if (world.framed) {
      const Words tag = load(&tray.tag[i]);
      side = of_instance(world, world.stances->frame.side, tag);
      turns = turns * side + hn::IfThenElseZero(side < zero(), splat(follows ? 0 : 0.5F));
      if (plan.local && !follows)
        turns = turns + of_instance(world, world.stances->frame.turns, tag);
    }
    if (plan.layout.facing != 0) turns = turns + load(&tray.facing[i]);
    turns = turns - hn::Floor(turns);
    if (follows) turns = turns + atan2_turns(v.x, v.y) + splat(1.F);
    Words pose = splat(upright) | rotation_bits(turns);
    if (plan.sprite) {
      const Words frame = frame_at(*plan.sprite, key, load(&tray.t[i]), age);
      pose = pose + hn::ShiftLeft<16>(frame);
      if (const std::vector<float>& aspects = plan.sprite->aspects; !aspects.empty()) {
        store(&tray.height[i],
              load(&tray.width[i]) * hn::GatherIndex(kFloats, aspects.data(), as_ints(frame)));
      }
    }
    store(&tray.pose[i], pose);
    if (!plan.source->aspect_over_life.empty()) {
      store(&tray.height[i], load(&tray.height[i]) *
                                 max_exact(evaluate(plan.aspect_curve, load(&tray.t[i])), zero()));
    }
    const Floats height = load(&tray.height[i]) * side;
    if (plan.sprite) store(&tray.height[i], height);
    if (!shifts) continue;

    const Floats width = load(&tray.width[i]);
    Floats2 shift{splat(plan.to_centre.x) * width, splat(plan.to_centre.y) * height};
    if (streak) {
      // The tail never reaches back past the place of birth.
      const Floats seconds = min_exact(splat(plan.stretch), max_exact(age, zero()) * splat(plan.h));
      const Floats tail = hn::Sqrt(v.x * v.x + v.y * v.y) * seconds;
      store(&tray.width[i], width + tail);
      shift.x = shift.x - tail * splat(0.5F);
    }
    const Floats2 along = cos_sin(turns);
    store(&tray.x[i], load(&tray.x[i]) + (shift.x * along.x - shift.y * along.y));
    store(&tray.y[i], load(&tray.y[i]) + (shift.x * along.y + shift.y * along.x));
  }
}

inline void recolor(const EmitterPlan& plan, Tray& tray, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    store(&tray.color[i], recolored(plan, load(&tray.color[i]), lives_on(tray, i)));
  }
}

inline void hide_absent(Tray& tray, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Mask absent = load(&tray.t[i]) < zero();
    store(&tray.width[i], hn::IfThenZeroElse(absent, load(&tray.width[i])));
    store(&tray.height[i], hn::IfThenZeroElse(absent, load(&tray.height[i])));
    store(&tray.t[i], hn::IfThenZeroElse(absent, load(&tray.t[i])));
  }
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
