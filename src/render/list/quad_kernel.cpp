// Carries the particles that are to be seen from their blocks, by way of a tray, to the draw list.

#include "render/list/quad_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/quad_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/looks-inl.hpp"
#include "render/list/moment-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Whether all have one size at birth, which then changes along a line.
bool has_simple_size(const EmitterPlan& plan) {
  return plan.size.width == 0 && plan.layout.size == 0 && plan.size_curve.is_line();
}

/// Writes slots [begin, end) of the tray to `to`. Without kSized the sizes are simple, and neither
/// they nor the poses are on the tray. No choice is left inside the loop, where g++ would make it
/// anew for each vector.
template <bool kLine, bool kUniform, bool kSized, bool kBypassCache>
void pour(const EmitterPlan& plan, const Tray& tray, std::size_t begin, std::size_t end, Quad* to) {
  const CurveLanes<true, 1> growth(plan.size_curve);
  const float at_birth = plan.size.low;
  const float aspect = plan.aspect;
  const std::uint32_t upright = upright_pose(plan);
  const Colorist<kLine, kUniform> color_of(plan);
  const auto width_of = [&](std::size_t i) HWY_ATTR {
    return kSized ? load(&tray.width[i]) : hn::Abs(splat(at_birth) * growth(load(&tray.t[i]))[0]);
  };
  const auto write = [&](std::size_t i, Floats width, Words color) HWY_ATTR {
    const Floats height = kSized ? load(&tray.height[i]) : width * splat(aspect);
    store_quads<kBypassCache>(tray, i, {width, height}, color,
                              kSized ? load(&tray.pose[i]) : splat(upright), to + (i - begin));
  };
  if (begin >= end) return;
  // Each vector is worked out while the one before is shuffled, which halves the chain of
  // latencies.
  Floats width = width_of(begin);
  Words color = color_of(tray, begin, load(&tray.t[begin]));
  for (std::size_t i = begin + kLanes; i < end; i += kLanes) {
    const Floats next_width = width_of(i);
    const Words next_color = color_of(tray, i, load(&tray.t[i]));
    write(i - kLanes, width, color);
    width = next_width;
    color = next_color;
  }
  write(end - kLanes, width, color);
}

using Pour = decltype(&pour<false, false, false, false>);

template <bool kSized, bool kBypassCache>
Pour pour_for(const EmitterPlan& plan) {
  if (plan.uniform_look) {
    return plan.uniform_look->is_line() ? pour<true, true, kSized, kBypassCache>
                                        : pour<false, true, kSized, kBypassCache>;
  }
  return plan.color_curve.is_line() && plan.alpha_curve.is_line()
             ? pour<true, false, kSized, kBypassCache>
             : pour<false, false, kSized, kBypassCache>;
}

Pour pour_for(const EmitterPlan& plan, bool sized, bool bypass_cache) {
  if constexpr (!HWY_ARCH_WASM) {  // which has no such stores
    if (bypass_cache) return sized ? pour_for<true, true>(plan) : pour_for<false, true>(plan);
  }
  return sized ? pour_for<true, false>(plan) : pour_for<false, false>(plan);
}

/// For a tray whose colours are finished.
void pour_tinted(const EmitterPlan& /*plan*/, const Tray& tray, std::size_t begin, std::size_t end,
                 Quad* to) {
  for (std::size_t i = begin; i < end; i += kLanes, to += kLanes) {
    store_quads<false>(tray, i, {load(&tray.width[i]), load(&tray.height[i])}, load(&tray.color[i]),
                       load(&tray.pose[i]), to);
  }
}

/// The tray has ages only where quads turn, so changes take that way too.
bool shows_turns(const EmitterPlan& plan, const Surroundings& world) {
  const bool round = plan.aspect == 1 &&
                     (plan.source->draw == DrawMode::circle || plan.source->draw == DrawMode::glow);
  return plan.turns() || plan.layout.facing != 0 || (!round && world.framed) || plan.recolors() ||
         plan.change(Quantity::size);
}

class QuadWriter {
 public:
  QuadWriter(const QuadJob& job, const QuadTarget& target)
      : job_(job),
        plan_(*job.plan),
        world_(job.world),
        target_(target),
        between_(target.steps_back > 0 || world_.paused || lags_behind(plan_, world_)),
        tagged_(world_.framed || world_.tinted),
        turns_(shows_turns(plan_, world_)),
        keyed_(turns_ || plan_.size.width != 0 || !plan_.uniform_look),
        sized_(turns_ || between_ || tagged_ || !has_simple_size(plan_)),
        pour_(pourer(target.bypass_cache)),
        // Slot 0 of the tray always goes to a place in the list that is aligned to a cache line.
        to_(target.list + group_floor(job.first_quad)),
        foreign_(job.first_quad % kGroup),
        held_(foreign_) {
    for_each_input([&](auto& column) { std::fill_n(column.data(), kGroup, 0); });
    if (turns_ || !sized_) return;
    std::fill_n(tray_.pose.data(), std::min(Tray::kRoom, job.quads + 2 * kGroup),
                upright_pose(plan_));
  }

  void write() {
    const auto take = filler();
    const Block* block = job_.first;
    for (std::size_t i = 0; i < job_.blocks; ++i, block = block->next) {
      (this->*take)(*block);
      if (held_ >= Tray::kBatch) empty(group_floor(held_));
    }
    for_each_input([&](auto& column) { std::fill_n(column.data() + held_, kGroup, 0); });
    if (held_ > foreign_) empty(held_);
    if (target_.bypass_cache) hwy::FlushStream();
  }

 private:
  using Filler = void (QuadWriter::*)(const Block& block);

  [[nodiscard]] Pour pourer(bool bypass_cache) const {
    return world_.tinted ? pour_tinted : pour_for(plan_, sized_, bypass_cache);
  }

  [[nodiscard]] Filler filler() const {
    const Layout& layout = plan_.layout;
    if (turns_ || tagged_ || layout.size != 0 || layout.color != 0 || world_.paused ||
        lags_behind(plan_, world_))
      return &QuadWriter::fill;
    if (target_.steps_back == 0 && (plan_.short_lived || !plan_.mortal)) {
      return keyed_ ? &QuadWriter::fill_plainly<true, false>
                    : &QuadWriter::fill_plainly<false, false>;
    }
    const bool straight = layout.path == 0 && !(plan_.bounds && plan_.bounds->edge == Edge::bounce);
    if (!plan_.short_lived || !straight) return &QuadWriter::fill;
    return keyed_ ? &QuadWriter::fill_plainly<true, true> : &QuadWriter::fill_plainly<false, true>;
  }

  template <class Visit>
  HWY_INLINE void for_each_input(Visit visit) {
    visit(tray_.x);
    visit(tray_.y);
    visit(tray_.t);
    if (keyed_) visit(tray_.key);
    if (plan_.layout.size != 0) visit(tray_.width);
    if (plan_.layout.color != 0) visit(tray_.color);
    if (tagged_) visit(tray_.tag);
    if (!turns_) return;
    if (plan_.layout.facing != 0) visit(tray_.facing);
    if (plan_.source->align == Align::angle) visit(tray_.aim);
    visit(tray_.age);
    visit(tray_.vx);
    visit(tray_.vy);
  }

  /// Puts a block on the tray, in the commonest cases, which have no turning and no columns to
  /// carry.
  template <bool kKeyed, bool kBetweenSteps>
  HWY_NOINLINE void fill_plainly(const Block& block) {
    const Sweep sweep(plan_, world_, block, 0);
    const TickClock clock(sweep);
    const Upcoming upcoming(block);
    const float steps_back = target_.steps_back;
    const float h = plan_.h;
    std::size_t held = held_;
    for (std::size_t first = 0; first < sweep.end; first += kGroup) {
      upcoming.fetch<kX, kY, kKey, kBirth>(first);
      std::uint32_t shown = block.alive[first / kGroup];
      if constexpr (kBetweenSteps) {
        upcoming.fetch<kVx, kVy>(first);
        shown |= block.died[first / kGroup];
      }
      HWY_UNROLL(4)
      for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
        const std::size_t i = first + lane;
        const std::uint32_t bits = lane_bits(shown, lane);
        const LaneCompactor packer(bits);
        Floats2 place = sweep.place(i);
        const Floats life = clock.life(i);
        Floats t = clock.age(i) / life;
        if constexpr (kBetweenSteps) {  // as go_back() does
          const Floats back = steps_back_of(block, i, steps_back);
          const Floats age = clock.age(i) - back * splat(float{kTicksPerStep});
          place = add_scaled(place, sweep.velocity(i), back * splat(-h));
          t = hn::IfThenElse(hn::Or(age < splat(-1.F), age >= life), splat(-1.F),
                             max_exact(age, zero()) / hn::Max(life, splat(kShortestLife)));
        }
        packer.store(&tray_.x[held], place.x);
        packer.store(&tray_.y[held], place.y);
        packer.store(&tray_.t[held], t);
        if constexpr (kKeyed) packer.store(&tray_.key[held], load(sweep.key + i));
        held += count_bits(bits);
      }
    }
    held_ = held;
  }

  /// The same for any case.
  HWY_NOINLINE void fill(const Block& block) {
    const Sweep sweep(plan_, world_, block, 0);
    const Layout& layout = plan_.layout;
    const float steps_back = target_.steps_back;
    const Upcoming upcoming(block);
    std::size_t held = held_;
    for (std::size_t first = 0; first < sweep.end; first += kGroup) {
      upcoming.fetch<kX, kY, kVx, kVy, kKey, kBirth>(first);
      std::uint32_t shown = block.alive[first / kGroup];
      if (steps_back > 0) shown |= block.died[first / kGroup];
      for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
        const std::size_t i = first + lane;
        const Words key = load(sweep.key + i);
        const Floats life = life_of(plan_, key);
        const Floats age = sweep.age(i);
        Moment moment{sweep.place(i), age, plan_.mortal ? age / life : zero()};
        if (between_) moment = go_back(sweep, block, i, life, steps_back);
        const std::uint32_t bits = lane_bits(shown, lane);
        const LaneCompactor packer(bits);
        packer.store(&tray_.x[held], moment.place.x);
        packer.store(&tray_.y[held], moment.place.y);
        packer.store(&tray_.t[held], moment.t);
        if (keyed_) packer.store(&tray_.key[held], key);
        if (layout.size != 0) packer.store(&tray_.width[held], load(block.floats(layout.size) + i));
        if (layout.color != 0)
          packer.store(&tray_.color[held], load(block.words(layout.color) + i));
        if (tagged_) packer.store(&tray_.tag[held], load(sweep.tag + i));
        if (turns_) {
          Floats2 v = sweep.velocity(i);
          if (lags_behind(plan_, world_)) v = CarryLanes(world_, load(sweep.tag + i)).vector(v);
          packer.store(&tray_.age[held], moment.age);
          packer.store(&tray_.vx[held], v.x);
          packer.store(&tray_.vy[held], v.y);
          if (layout.facing != 0)
            packer.store(&tray_.facing[held], load(block.floats(layout.facing) + i));
          if (plan_.source->align == Align::angle)
            packer.store(&tray_.aim[held], load(block.floats(layout.aim) + i));
        }
        held += count_bits(bits);
      }
    }
    held_ = held;
  }

  /// For the groups at the ends of a job, which it shares with other jobs.
  void store_part_of_group(std::size_t begin, std::size_t end) const {
    if (begin >= end) return;
    alignas(kCacheLine) std::byte spare[kGroup * sizeof(Quad)];
    pourer(false)(plan_, tray_, group_floor(begin), group_ceil(end),
                  reinterpret_cast<Quad*>(spare));
    std::memcpy(static_cast<void*>(to_ + begin), spare + begin % kGroup * sizeof(Quad),
                (end - begin) * sizeof(Quad));
  }

  void empty(std::size_t count) {
    if (sized_) work_out_sizes(plan_, tray_, group_ceil(count));
    if (world_.framed) scale_sizes(world_, tray_, group_ceil(count));
    if (turns_) turn(plan_, world_, tray_, group_ceil(count));
    if (!plan_.uniform_look && plan_.layout.color == 0) {
      pick_colors(plan_, tray_, group_ceil(count));
    }
    if (plan_.recolors()) recolor(plan_, tray_, group_ceil(count));
    if (between_) hide_absent(tray_, group_ceil(count));
    if (world_.tinted) tint_colors(plan_, world_, tray_, group_ceil(count));

    const std::size_t begin = group_ceil(foreign_);
    const std::size_t end = std::max(group_floor(count), begin);
    store_part_of_group(foreign_, std::min(begin, count));
    pour_(plan_, tray_, begin, end, to_ + begin);
    store_part_of_group(end, count);

    for_each_input([&](auto& column) HWY_ATTR {
      for (std::size_t i = 0; i < kGroup; i += kLanes) {
        store(&column[i], load(&column[group_floor(count) + i]));
      }
    });
    to_ += count;
    held_ -= count;
    foreign_ = 0;
  }

  const QuadJob& job_;
  const EmitterPlan& plan_;
  const Surroundings& world_;
  const QuadTarget target_;
  const bool between_;  ///< Whether any may be drawn elsewhere than at its last step's end.
  const bool tagged_;   ///< Whether its instance changes how a particle looks.
  const bool turns_;
  const bool keyed_;  ///< Whether anything but the lifetime is drawn at random.
  const bool sized_;  ///< Whether sizes are worked out before the pouring.
  const Pour pour_;
  Quad* to_;
  std::size_t foreign_;  ///< Slots at the front of the tray that stand for another job's quads.
  std::size_t held_;
  Tray tray_;
};

void write_quads(const QuadJob& job, const QuadTarget& target) { QuadWriter(job, target).write(); }

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(write_quads);

QuadKernel quad_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_quads), cap); }

}  // namespace mote
#endif
