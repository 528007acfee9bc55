// Turns the paths of trails into the cross-sections of ribbons. How many a trail has depends on its
// shape, so the paths are planned twice: once to count the sections, and once to write them.

#include <algorithm>
#include <array>

#include "base/dispatch.hpp"
#include "render/list/quad_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/trail_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/style-inl.hpp"
#include "render/list/trail_path-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

HWY_NOINLINE TrailHeads trail_heads(const BlockView& view, const Block& block, std::size_t i,
                                    float steps_back, bool dead, LifeState& life) {
  const EmitterParams& params = view.params;
  const TrailParams& trail = params.looks.trail;
  Words steps = whole_steps(view.context.now, load(view.birth + i), load(view.tag + i));
  if (dead) {
    const Words since = splat(view.context.now) - load(block.words(params.layout.death) + i);
    steps = (steps - since) & splat(kAgeMask);
  }
  const bool endless = trail.max_pieces > 0;
  const Floats fraction = birth_step_fraction(load(view.birth + i));
  // The piece of an endless trail may outlive the ages that its emitter can count in ticks.
  const Floats age =
      endless ? to_floats(whole_steps(view.context.now, load(view.birth + i), load(view.tag + i))) +
                    fraction
              : view.age(i);
  const Floats drawn = max_exact(age - lane_steps_back(view, block, i, steps_back), zero());
  const Floats stored = to_floats(steps) + fraction;
  const Floats head =
      dead ? min_exact(drawn, load(block.floats(params.layout.death + 1) + i)) : drawn;
  Floats tail = max_exact(drawn - splat(trail.length), zero());
  if (endless) {  // it reaches back to the last piece that was cut off
    const Floats counted = to_floats(steps & splat(kTrailStepMask));
    const Floats before = max_exact(counted - splat(dead ? 1.F : 0.F), zero());
    const Floats cut = hn::Floor(before / splat(trail.length)) * splat(trail.length);
    const Mask is_first = to_floats(steps) == counted - cut;
    tail = hn::IfThenZeroElse(is_first, stored - (counted - cut));
  }
  life = view.life_state(i, head);
  life.t = saturate(life.t);
  return {.position = interpolated_position(view, block, i, stored - head, life),
          .width = size_at(params, block, i, life) *
                   life.particle.value(trail.width, params.looks.stored.trail_width) *
                   view.growth_by_speed(i) * view.scale(i),
          .drawn_age = endless ? head : drawn,
          .node_age = stored - steps_since_trail_node(trail, steps),
          .head_age = head,
          .tail_age = tail};
}

/// One vector of a job's particles, with their paths.
struct PlannedTrails {
  const BlockView& view;
  const Block& block;
  std::size_t i;
  std::uint32_t lanes;  ///< A bit for each particle that is drawn.
  const TrailHeads& heads;
  const LifeState& life;
  const TrailPaths& paths;
};

template <class Visit>
HWY_INLINE void plan_trails(const QuadJob& job, const QuadTarget& target, Visit visit) {
  // The width of a dead trail has corners other than the stops of its curve.
  const bool keep_all = job.dead_trails && !job.params->looks.trail.width_curve.is_line();
  TrailPaths paths;
  const Block* block = job.first;
  for (std::size_t b = 0; b < job.blocks; ++b, block = block->next) {
    const BlockView view(*job.params, job.context, *block, 0);
    const BlockPrefetcher prefetcher(*block);
    for (std::size_t i = 0; i < view.end; i += kLanes) {
      if (i % kGroupSize == 0) prefetcher.fetch_all(job.params->layout.columns, i);
      const std::uint32_t lanes = lane_bits(block->alive[i / kGroupSize], i % kGroupSize);
      if (lanes == 0) continue;
      LifeState life{};
      const TrailHeads heads =
          trail_heads(view, *block, i, target.steps_back, job.dead_trails, life);
      paths.plan(view, *block, i, heads, target.zoom, keep_all);
      visit(PlannedTrails{view, *block, i, lanes, heads, life, paths});
    }
  }
}

std::size_t count_sections(const QuadJob& job, const QuadTarget& target, std::uint32_t* of_each) {
  std::size_t total = 0;
  plan_trails(job, target, [&](const PlannedTrails& trails) HWY_ATTR {
    for_each_bit(trails.lanes, [&](std::size_t lane) HWY_ATTR {
      const std::size_t count = trails.paths.section_count(lane);
      if (of_each != nullptr) *of_each++ = static_cast<std::uint32_t>(count);
      total += count;
    });
  });
  return total;
}

/// Gathers the sections of whole trails into dense columns, and then finishes them as vectors.
class SectionWriter {
 public:
  SectionWriter(const QuadJob& job, const QuadTarget& target)
      : job_(job),
        target_(target),
        params_(*job.params),
        min_length_squared_(1e-6F / std::max(target.zoom * target.zoom, 1.F)),
        dead_(job.dead_trails),
        to_(target.list + job.first_quad) {
    for (Column* column : {&continues_, &onward_x_, &onward_y_}) {
      std::fill_n(column->data(), kFirst, 0.F);
    }
  }

  HWY_NOINLINE void add(const PlannedTrails& trails) {
    const TrailHeads& heads = trails.heads;
    alignas(kCacheLine) float width[kLanes];
    alignas(kCacheLine) std::uint32_t color[kLanes];
    alignas(kCacheLine) float drawn_age[kLanes];
    alignas(kCacheLine) float per_step[kLanes];
    store(width, heads.width);
    store(color, head_colors(trails));
    store(drawn_age, heads.drawn_age);
    store(per_step, splat(1.F) / hn::Max(heads.drawn_age - heads.tail_age, splat(1e-6F)));
    for_each_bit(trails.lanes, [&](std::size_t lane) HWY_ATTR {
      if (!trails.paths.has_sections(lane)) return;
      const std::size_t first = end_;
      std::size_t end = first;
      trails.paths.for_each_section(lane, [&](Vec2 position, float age) {
        x_[end] = position.x;
        y_[end] = position.y;
        along_[end++] = (drawn_age[lane] - age) * per_step[lane];
      });
      for (std::size_t i = first; i < end; i += kLanes) {
        hn::StoreU(splat(width[lane]), kFloats, &width_[i]);
        hn::StoreU(as_floats(splat(color[lane])), kFloats, &color_[i]);
        hn::StoreU(splat(1.F), kFloats, &continues_[i]);
        if (dead_) hn::StoreU(splat(along_[first]), kFloats, &head_along_[i]);
      }
      continues_[end - 1] = 0;
      if (params_.has(feature::kStyled)) add_details(trails, lane, first, end);
      end_ = end;
      if (end_ >= kFlushSize) flush();
    });
  }

  HWY_NOINLINE void flush() {
    for (Column* column : {&x_, &y_, &along_, &head_along_, &width_, &color_, &continues_}) {
      std::fill_n(column->data() + end_, 2 * kLanes + 1, 0.F);
    }
    for (std::size_t i = kFirst; i < end_ + kLanes; i += kLanes) {
      const Floats2 d{load_unaligned(&x_[i + 1]) - load(&x_[i]),
                      load_unaligned(&y_[i + 1]) - load(&y_[i])};
      const Mask has_length =
          hn::And(load(&continues_[i]) > zero(), dot(d, d) > splat(min_length_squared_));
      const Floats2 onward = select(has_length, normalize(d), {zero(), zero()});
      store(&onward_x_[i], onward.x);
      store(&onward_y_[i], onward.y);
    }
    for (std::size_t i = kFirst; i < end_; i += kLanes) {
      const std::size_t count = std::min(kLanes, end_ - i);
      Quad partial[kLanes];
      prefetch_output(to_, kLanes);
      write_vector(i, count == kLanes ? to_ : partial);
      if (count < kLanes) std::copy_n(partial, count, to_);
      to_ += count;
    }
    end_ = kFirst;
  }

 private:
  static constexpr std::size_t kFirst = kGroupSize;  // so that a section can look behind it
  static constexpr std::size_t kFlushSize = 256;

  struct alignas(kCacheLine) Column
      : std::array<float, kFlushSize + TrailPaths::kMaxSections + 3 * kGroupSize> {};

  /// Gives the sections [first, end) the details of their head, with their place along the trail in
  /// `u`.
  HWY_NOINLINE void add_details(const PlannedTrails& trails, std::size_t lane, std::size_t first,
                                std::size_t end) {
    alignas(kCacheLine) float ages[kLanes];
    store(ages, trails.heads.drawn_age);
    const QuadSource source{0, trails.block.instance(trails.i + lane), ages[lane], 0};
    auto index = static_cast<std::size_t>(to_ - target_.list) + first - kFirst;
    for (std::size_t i = first; i < end; ++i, ++index) {
      target_.sources[index] = source;
      if (!params_.style.trail_shading) continue;
      target_.details[index] = head_details_[lane];
      target_.details[index].u = along_[i];
    }
  }

  HWY_INLINE Words head_colors(const PlannedTrails& trails) {
    const KernelContext& context = trails.view.context;
    const ParticleLanes& particle = trails.life.particle;
    store(head_.seed.data(), particle.seed);
    head_.stored = trails.block.words(kTag) + trails.i;
    head_.stored_stride = particle.stride;
    if (params_.layout.color != 0) {
      store(head_.color.data(), load(trails.block.words(params_.layout.color) + trails.i));
    } else {
      sample_colors(params_, head_, kLanes);
    }
    if (params_.has(feature::kColorVariation)) {
      store(head_.color.data(), vary_color(params_, load(head_.color.data()), trails.life));
    }
    const Words tag = load(trails.view.tag + trails.i);
    if (params_.has(feature::kStyled)) {
      return write_details(
          job_,
          {trails.life, tag, load(head_.color.data()), trails.view.velocity(trails.i),
           trails.view.scale(trails.i), trails.heads.width},
          head_details_);
    }
    const Words color =
        params_.has(feature::kGeneralColor)
            ? general_color(params_, particle, load(head_.color.data()), trails.life.t,
                            speed_share(params_.looks, particle, trails.view.velocity(trails.i),
                                        trails.view.scale(trails.i)))
            : ColorEvaluator<false, false>(params_)(head_, 0, trails.life.t);
    if (!context.any_tinted) return color;
    return apply_tint(color, gather_instance(context, context.instances->tint, tag));
  }

  /// A section bisects the segments before and after it. In the middle of a corner those have no
  /// length, and it bisects the next ones.
  [[nodiscard]] HWY_INLINE Floats2 direction(std::size_t i) const {
    const auto onward = [&](std::size_t from) HWY_ATTR {
      return Floats2{load_unaligned(&onward_x_[from]), load_unaligned(&onward_y_[from])};
    };
    Floats2 before = onward(i - 1);
    Floats2 after = onward(i);
    const Mask alone = dot(before, before) + dot(after, after) == zero();
    if (!hn::AllFalse(kFloats, alone)) {
      before = select(hn::And(alone, load_unaligned(&continues_[i - 1]) > zero()), onward(i - 2),
                      before);
      after = select(hn::And(alone, load(&continues_[i]) > zero()), onward(i + 1), after);
    }
    const Floats2 sum{before.x + after.x, before.y + after.y};
    return select(dot(sum, sum) > splat(1e-8F), sum, {zero() - before.y, before.x});
  }

  HWY_INLINE void write_vector(std::size_t i, Quad* to) const {
    const TrailParams& trail = params_.looks.trail;
    const Floats along = saturate(load(&along_[i]));
    Floats taper = evaluate_ramps(trail.width_curve, along);
    if (dead_) {  // it slides along its curve, but keeps the shape of its head
      const Floats head = load(&head_along_[i]);
      const Floats from_head = saturate((along - head) / hn::Max(splat(1.F) - head, splat(1e-6F)));
      taper = min_exact(taper, evaluate_ramps(trail.width_curve, from_head));
    }
    const Floats width = max_exact(load(&width_[i]) * taper, zero());

    const Words head_color = as_words(load(&color_[i]));
    const auto tint = CurveLanes<false, 4>(trail.color_curve)(along);
    const Floats alpha = saturate(tint[3]);
    const Words color = pack_color(channel_of(head_color, 0) * saturate(tint[0]) * alpha,
                                   channel_of(head_color, 1) * saturate(tint[1]) * alpha,
                                   channel_of(head_color, 2) * saturate(tint[2]) * alpha,
                                   channel_of(head_color, 3) * alpha);

    const Floats2 ahead = direction(i);
    const Words figure =
        splat(static_cast<std::uint32_t>(Figure::ribbon_end)) - to_words(load(&continues_[i]));
    const Words pose =
        hn::ShiftLeft<16>(figure) | rotation_bits(atan2_turns(ahead.x, ahead.y) + splat(1.F));
    const Columns parts[] = {{load(&x_[i]), load(&y_[i]), width, zero()},
                             {width, zero(), as_floats(color), as_floats(pose)}};
    store_records(parts, offsetof(Quad, width), to);
  }

  Column x_, y_;
  Column along_;       ///< From 0 at a live head to 1 at the tail.
  Column head_along_;  ///< Only for dead trails.
  Column width_;
  Column color_;                ///< The head's, as the bits of floats.
  Column continues_;            ///< 0 for the last section of a ribbon, and 1 for the others.
  Column onward_x_, onward_y_;  ///< The direction to the next section, if that is elsewhere.
  QuadBatch head_;
  QuadDetail head_details_[kLanes];
  const QuadJob& job_;
  const QuadTarget& target_;
  const EmitterParams& params_;
  float min_length_squared_;
  bool dead_;
  Quad* to_;
  std::size_t end_ = kFirst;
};

void write_sections(const QuadJob& job, const QuadTarget& target) {
  SectionWriter writer(job, target);
  plan_trails(job, target, [&](const PlannedTrails& trails) HWY_ATTR { writer.add(trails); });
  writer.flush();
}

TrailKernels kernels() { return {count_sections, write_sections}; }

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(kernels);

TrailKernels trail_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::render
#endif
