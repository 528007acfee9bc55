// Turns the trail nodes of particles into the cross-sections of ribbons.

#include "base/dispatch.hpp"
#include "base/portable_math.hpp"
#include "render/list/quad_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/trail_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/interpolation-inl.hpp"
#include "render/list/looks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

constexpr std::size_t kMaxSections = kMaxTrailNodes + 1;

/// Ages, in steps, of a vector of particles.
struct TrailAges {
  Floats drawn;   ///< At the time that is drawn, even if the particle has died.
  Floats stored;  ///< At the end of its last step.
  Floats node;    ///< When its latest node was recorded.
  Floats head;
  Floats tail;
};

HWY_INLINE TrailAges trail_ages(const BlockView& view, const Block& block, std::size_t i,
                                float steps_back, bool dead) {
  const EmitterParams& params = view.params;
  Words steps = whole_steps(view.context.now, load(view.birth + i), load(view.tag + i));
  if (dead) {
    const Words since = splat(view.context.now) - load(block.words(params.layout.death) + i);
    steps = (steps - since) & splat(kAgeMask);
  }
  const Floats drawn = max_exact(view.age(i) - lane_steps_back(view, block, i, steps_back), zero());
  const Floats stored = to_floats(steps) + birth_step_fraction(load(view.birth + i));
  return {drawn, stored, stored - steps_since_trail_node(params.looks.trail, steps),
          dead ? min_exact(drawn, load(block.floats(params.layout.death + 1) + i)) : drawn,
          max_exact(drawn - splat(params.looks.trail.length), zero())};
}

/// Builds the ribbons of one vector of particles. Nodes that lie before the head or behind the tail
/// are clamped to it, so every ribbon has the same number of sections.
class TrailBuilder {
 public:
  explicit TrailBuilder(const EmitterParams& params)
      : params_(params), trail_(params.looks.trail), section_count_(section_count(trail_)) {}

  void build(const BlockView& view, const Block& block, std::size_t i, float steps_back,
             bool dead) {
    const TrailAges ages = trail_ages(view, block, i, steps_back, dead);
    const Words seed = load(view.seed + i);
    const Floats t = params_.has(feature::kMortal)
                         ? saturate(normalized_age(ages.head, sample_lifetime(params_, seed)))
                         : zero();
    const LifeState life{seed, t, ages.head};
    compute_positions(view, block, i, ages,
                      interpolated_position(view, block, i, ages.stored - ages.head, life));
    compute_rotations();

    store(head_.seed.data(), seed);
    if (params_.layout.color != 0) {
      store(head_.color.data(), load(block.words(params_.layout.color) + i));
    } else {
      sample_colors(params_, head_, kLanes);
    }
    if (params_.has(feature::kColorVariation))
      store(head_.color.data(), vary_color(params_, load(head_.color.data()), life));
    const Floats width = size_at(params_, block, i, life) * splat(trail_.width) * view.scale(i);
    const KernelContext& context = view.context;
    Words color = ColorEvaluator<false, false>(params_)(head_, 0, t);
    if (context.any_tinted)
      color =
          apply_tint(color, gather_instance(context, context.instances->tint, load(view.tag + i)));
    compute_widths_and_colors(hn::IfThenElseZero(ages.head > ages.tail, width), color);
  }

  Quad* write(std::size_t lane, Quad* to) const {
    for (std::size_t k = 0; k < section_count_; ++k, ++to) {
      const Section& s = sections_[k];
      const Figure figure = k + 1 < section_count_ ? Figure::ribbon : Figure::ribbon_end;
      *to = {s.x[lane],
             s.y[lane],
             s.width[lane],
             0,
             bit_cast<Color>(s.color[lane]),
             static_cast<std::uint16_t>(s.rotation[lane]),
             figure};
    }
    return to;
  }

 private:
  struct alignas(kCacheLine) Section {
    float x[kLanes], y[kLanes];
    float along[kLanes];                   ///< From 0 at the head to 1 at the tail.
    float next_x[kLanes], next_y[kLanes];  ///< The direction of the next segment that has a length.
    float width[kLanes];
    std::uint32_t color[kLanes], rotation[kLanes];
  };

  HWY_INLINE void compute_positions(const BlockView& view, const Block& block, std::size_t i,
                                    const TrailAges& ages, Floats2 position) {
    const Floats per_step = splat(1.F) / hn::Max(ages.drawn - ages.tail, splat(1e-6F));
    Floats age = ages.head;
    for (std::size_t k = 0;; ++k) {
      store(sections_[k].x, position.x);
      store(sections_[k].y, position.y);
      store(sections_[k].along, saturate((ages.drawn - age) * per_step));
      if (k == trail_.nodes) return;
      const Floats2 node =
          apply_local_delta(view, i, Vec2Column(block, params_.layout.trail + 2 * k).at(i));
      const Floats node_age =
          max_exact(ages.node - splat(static_cast<float>(k * trail_.stride)), zero());
      const Floats next_age = min_exact(max_exact(node_age, ages.tail), age);
      const Floats share = (age - next_age) / hn::Max(age - node_age, splat(1e-6F));
      position = add_scaled(position, {node.x - position.x, node.y - position.y}, share);
      age = next_age;
    }
  }

  /// Each section bisects the segments before and after it. Sections at one point get the same
  /// rotation.
  HWY_INLINE void compute_rotations() {
    const auto segment = [&](std::size_t k, Floats2 otherwise) HWY_ATTR {
      const Floats2 d{load(sections_[k + 1].x) - load(sections_[k].x),
                      load(sections_[k + 1].y) - load(sections_[k].y)};
      return select(dot(d, d) > splat(1e-6F), normalize(d), otherwise);
    };
    Floats2 after{zero(), zero()};
    for (std::size_t k = section_count_; k-- > 0;) {
      if (k + 1 < section_count_) after = segment(k, after);
      store(sections_[k].next_x, after.x);
      store(sections_[k].next_y, after.y);
    }
    Floats2 before{zero(), zero()};
    for (std::size_t k = 0; k < section_count_; ++k) {
      const Floats turns =
          atan2_turns(before.x + load(sections_[k].next_x), before.y + load(sections_[k].next_y));
      store(sections_[k].rotation, rotation_bits(turns + splat(1.F)));
      if (k + 1 < section_count_) before = segment(k, before);
    }
  }

  HWY_INLINE void compute_widths_and_colors(Floats width, Words color) {
    const CurveLanes<false, 4> tint_at(trail_.color_curve);
    for (std::size_t k = 0; k < section_count_; ++k) {
      const Floats along = load(sections_[k].along);
      store(sections_[k].width, max_exact(width * evaluate(trail_.width_curve, along), zero()));
      const auto tint = tint_at(along);
      const Floats alpha = saturate(tint[3]);
      store(sections_[k].color, pack_color(channel_of(color, 0) * saturate(tint[0]) * alpha,
                                           channel_of(color, 1) * saturate(tint[1]) * alpha,
                                           channel_of(color, 2) * saturate(tint[2]) * alpha,
                                           channel_of(color, 3) * alpha));
    }
  }

  Section sections_[kMaxSections];
  QuadBatch head_;
  const EmitterParams& params_;
  const TrailParams& trail_;
  std::size_t section_count_;
};

void write_trails(const QuadJob& job, const QuadTarget& target, bool dead) {
  TrailBuilder trails(*job.params);
  Quad* to = target.list + job.first_quad;
  const Block* block = job.first;
  for (std::size_t b = 0; b < job.blocks; ++b, block = block->next) {
    const BlockView view(*job.params, job.context, *block, 0);
    for (std::size_t i = 0; i < view.end; i += kLanes) {
      const std::uint32_t visible = lane_bits(block->alive[i / kGroupSize], i % kGroupSize);
      if (visible == 0) continue;
      trails.build(view, *block, i, target.steps_back, dead);
      for_each_bit(visible, [&](std::size_t lane) { to = trails.write(lane, to); });
    }
  }
}

void write_live(const QuadJob& job, const QuadTarget& target) { write_trails(job, target, false); }
void write_dead(const QuadJob& job, const QuadTarget& target) { write_trails(job, target, true); }

TrailKernels kernels() { return {write_live, write_dead}; }

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(kernels);

TrailKernels trail_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::render
#endif
