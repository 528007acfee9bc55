// Turns the past places of particles into the cross-sections of their ribbons.

#include "base/dispatch.hpp"
#include "base/portable_math.hpp"
#include "render/list/quad_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/ribbon_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/looks-inl.hpp"
#include "render/list/moment-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

constexpr std::size_t kMostSections = kMostTrailNodes + 1;

/// Ages, in steps, of a vector of particles.
struct Times {
  Floats drawn;   ///< At the time that is drawn, even if it has died.
  Floats stored;  ///< At the end of its last step.
  Floats node;    ///< When its latest past place was kept.
  Floats head;
  Floats tail;
};

HWY_INLINE Times times_of(const Sweep& sweep, const Block& block, std::size_t i, float steps_back,
                          bool dead) {
  const EmitterPlan& plan = sweep.plan;
  Words steps = whole_steps(sweep.world.now, load(sweep.birth + i), load(sweep.tag + i));
  if (dead) {
    const Words since = splat(sweep.world.now) - load(block.words(plan.layout.end) + i);
    steps = (steps - since) & splat(kAgeMask);
  }
  const Floats drawn = max_exact(sweep.age(i) - steps_back_of(sweep, block, i, steps_back), zero());
  const Floats stored = to_floats(steps) + first_step_share(load(sweep.birth + i));
  return {drawn, stored, stored - since_last_node(*plan.trail, steps),
          dead ? min_exact(drawn, load(block.floats(plan.layout.end + 1) + i)) : drawn,
          max_exact(drawn - splat(plan.trail->length), zero())};
}

/// The ribbons of one vector of particles. Places that lie before the head or behind the tail are
/// moved onto it, so every ribbon has the same number of sections.
class Ribbons {
 public:
  explicit Ribbons(const EmitterPlan& plan)
      : plan_(plan), trail_(*plan.trail), sections_(sections_in(trail_)) {}

  void make(const Sweep& sweep, const Block& block, std::size_t i, float steps_back, bool dead) {
    const Times times = times_of(sweep, block, i, steps_back, dead);
    const Words key = load(sweep.key + i);
    const Floats t = plan_.mortal ? saturate(progress(times.head, life_of(plan_, key))) : zero();
    const Lives lives{key, t, times.head};
    trace(sweep, block, i, times, place_before(sweep, block, i, times.stored - times.head, lives));
    aim();

    store(head_.key.data(), key);
    if (plan_.layout.color != 0) {
      store(head_.color.data(), load(block.words(plan_.layout.color) + i));
    } else {
      pick_colors(plan_, head_, kLanes);
    }
    if (plan_.recolors())
      store(head_.color.data(), recolored(plan_, load(head_.color.data()), lives));
    const Floats width = size_at(plan_, block, i, lives) * splat(trail_.width) * sweep.scale(i);
    const Surroundings& world = sweep.world;
    Words color = Colorist<false, false>(plan_)(head_, 0, t);
    if (world.tinted)
      color = tinted(color, of_instance(world, world.stances->tint, load(sweep.tag + i)));
    paint(hn::IfThenElseZero(times.head > times.tail, width), color);
  }

  Quad* write(std::size_t lane, Quad* to) const {
    for (std::size_t k = 0; k < sections_; ++k, ++to) {
      const Section& s = store_[k];
      const Figure figure = k + 1 < sections_ ? Figure::ribbon : Figure::ribbon_end;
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
    float along[kLanes];               ///< From 0 at the head to 1 at the tail.
    float on_x[kLanes], on_y[kLanes];  ///< The direction of the next piece that has a length.
    float width[kLanes];
    std::uint32_t color[kLanes], rotation[kLanes];
  };

  HWY_INLINE void trace(const Sweep& sweep, const Block& block, std::size_t i, const Times& times,
                        Floats2 place) {
    const Floats per_step = splat(1.F) / hn::Max(times.drawn - times.tail, splat(1e-6F));
    Floats age = times.head;
    for (std::size_t k = 0;; ++k) {
      store(store_[k].x, place.x);
      store(store_[k].y, place.y);
      store(store_[k].along, saturate((times.drawn - age) * per_step));
      if (k == trail_.nodes) return;
      const Floats2 node = followed(sweep, i, ColumnPair(block, plan_.layout.trail + 2 * k).at(i));
      const Floats node_age =
          max_exact(times.node - splat(static_cast<float>(k * trail_.stride)), zero());
      const Floats next_age = min_exact(max_exact(node_age, times.tail), age);
      const Floats share = (age - next_age) / hn::Max(age - node_age, splat(1e-6F));
      place = add_scaled(place, {node.x - place.x, node.y - place.y}, share);
      age = next_age;
    }
  }

  /// Each section bisects the pieces before and after it. Sections on one point agree.
  HWY_INLINE void aim() {
    const auto piece = [&](std::size_t k, Floats2 otherwise) HWY_ATTR {
      const Floats2 d{load(store_[k + 1].x) - load(store_[k].x),
                      load(store_[k + 1].y) - load(store_[k].y)};
      return select(dot(d, d) > splat(1e-6F), normalize(d), otherwise);
    };
    Floats2 after{zero(), zero()};
    for (std::size_t k = sections_; k-- > 0;) {
      if (k + 1 < sections_) after = piece(k, after);
      store(store_[k].on_x, after.x);
      store(store_[k].on_y, after.y);
    }
    Floats2 before{zero(), zero()};
    for (std::size_t k = 0; k < sections_; ++k) {
      const Floats turns =
          atan2_turns(before.x + load(store_[k].on_x), before.y + load(store_[k].on_y));
      store(store_[k].rotation, rotation_bits(turns + splat(1.F)));
      if (k + 1 < sections_) before = piece(k, before);
    }
  }

  HWY_INLINE void paint(Floats width, Words color) {
    const CurveLanes<false, 4> tint_at(trail_.color_curve);
    for (std::size_t k = 0; k < sections_; ++k) {
      const Floats along = load(store_[k].along);
      store(store_[k].width, max_exact(width * evaluate(trail_.width_curve, along), zero()));
      const auto tint = tint_at(along);
      const Floats alpha = saturate(tint[3]);
      store(store_[k].color, pack_color(channel_of(color, 0) * saturate(tint[0]) * alpha,
                                        channel_of(color, 1) * saturate(tint[1]) * alpha,
                                        channel_of(color, 2) * saturate(tint[2]) * alpha,
                                        channel_of(color, 3) * alpha));
    }
  }

  Section store_[kMostSections];
  Tray head_;
  const EmitterPlan& plan_;
  const TrailPlan& trail_;
  std::size_t sections_;
};

void write_ribbons(const QuadJob& job, const QuadTarget& target, bool dead) {
  Ribbons ribbons(*job.plan);
  Quad* to = target.list + job.first_quad;
  const Block* block = job.first;
  for (std::size_t b = 0; b < job.blocks; ++b, block = block->next) {
    const Sweep sweep(*job.plan, job.world, *block, 0);
    for (std::size_t i = 0; i < sweep.end; i += kLanes) {
      const std::uint32_t shown = lane_bits(block->alive[i / kGroup], i % kGroup);
      if (shown == 0) continue;
      ribbons.make(sweep, *block, i, target.steps_back, dead);
      for_each_bit(shown, [&](std::size_t lane) { to = ribbons.write(lane, to); });
    }
  }
}

void of_living(const QuadJob& job, const QuadTarget& target) { write_ribbons(job, target, false); }
void of_remains(const QuadJob& job, const QuadTarget& target) { write_ribbons(job, target, true); }

RibbonKernels kernels() { return {of_living, of_remains}; }

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(kernels);

RibbonKernels ribbon_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote
#endif
