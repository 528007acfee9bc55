// Carries the particles that are to be seen from their blocks, by way of a tray, to the draw list.

#include "quad_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "quad_kernel.cpp"
#include <hwy/foreach_target.h>

#include "looks-inl.hpp"
#include "moment-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Writes slots [begin, end) of the tray to `to`. `sized` says that the tray has their sizes.
/// The loop waits on its stores, so the arithmetic in it is nearly free.
template <bool kLine, bool kUniform, bool kBypassCache>
void pour(const EmitterPlan& plan, const Tray& tray, std::size_t begin, std::size_t end, Quad* to,
          bool sized) {
  const Sizer<kLine> size_of(plan);
  const Colorist<kLine, kUniform> color_of(plan);
  for (std::size_t i = begin; i < end; i += kLanes, to += kLanes) {
    const Floats t = load(&tray.t[i]);
    const Pairs size =
        sized ? Pairs{load(&tray.width[i]), load(&tray.height[i])} : size_of(tray, i, t);
    store_quads<kBypassCache>(tray, i, size, color_of(tray, i, t), to);
  }
}

using Pour = decltype(&pour<false, false, false>);

template <bool kBypassCache>
Pour pour_for(const EmitterPlan& plan) {
  if (plan.size_curve.is_line() && plan.color_curve.is_line() && plan.alpha_curve.is_line()) {
    return plan.uniform_look ? pour<true, true, kBypassCache> : pour<true, false, kBypassCache>;
  }
  return plan.uniform_look ? pour<false, true, kBypassCache> : pour<false, false, kBypassCache>;
}

class QuadWriter {
 public:
  QuadWriter(const QuadJob& job, const QuadTarget& target)
      : job_(job),
        plan_(*job.plan),
        target_(target),
        pour_(target.bypass_cache ? pour_for<true>(plan_) : pour_for<false>(plan_)),
        turns_(plan_.turns()),
        keyed_(turns_ || plan_.size.width != 0 || !plan_.uniform_look),
        sized_(turns_ || target.steps_back > 0),
        // Slot 0 of the tray always goes to a place in the list that is aligned to a cache line.
        to_(target.list + group_floor(job.first_quad)),
        foreign_(job.first_quad % kGroup),
        held_(foreign_) {
    for_each_input([&](auto& column) { std::fill_n(column.data(), kGroup, 0); });
    if (turns_) return;
    std::fill_n(tray_.pose.data(), std::min(Tray::kBatch, job.quads + 2 * kGroup),
                upright_pose(plan_));
  }

  void write() {
    const bool plain = !sized_ && plan_.layout.size == 0 && plan_.layout.color == 0;
    const Block* block = job_.first;
    for (std::size_t i = 0; i < job_.blocks; ++i, block = block->next) {
      for (std::size_t slot = 0; slot < block->used;) {
        slot = plain ? fill<true>(*block, slot) : fill<false>(*block, slot);
        if (held_ >= Tray::kBatch) empty(Tray::kBatch);
      }
    }
    for_each_input([&](auto& column) { std::fill_n(column.data() + held_, kGroup, 0); });
    if (held_ > foreign_) empty(held_);
    if (target_.bypass_cache) hwy::FlushStream();
  }

 private:
  template <class Visit>
  HWY_INLINE void for_each_input(Visit visit) {
    visit(tray_.x);
    visit(tray_.y);
    visit(tray_.t);
    if (keyed_) visit(tray_.key);
    if (plan_.layout.size != 0) visit(tray_.width);
    if (plan_.layout.color != 0) visit(tray_.color);
    if (!turns_) return;
    visit(tray_.age);
    visit(tray_.vx);
    visit(tray_.vy);
  }

  /// Takes groups from `first` on until the block ends or the tray is full, and returns the next
  /// slot. kPlain leaves out the tests for what most emitters do not need.
  template <bool kPlain>
  HWY_NOINLINE std::size_t fill(const Block& block, std::size_t first) {
    const Sweep sweep(plan_, job_.world, block, 0);
    const float steps_back = kPlain ? 0 : target_.steps_back;
    const bool mortal = plan_.mortal;
    const bool keyed = keyed_;
    const Spread lifetime = plan_.life;
    const Upcoming upcoming(block);
    std::size_t held = held_;
    for (; first < sweep.end && held < Tray::kBatch; first += kGroup) {
      upcoming.fetch<kX, kY, kKey, kBirth>(first);
      if constexpr (!kPlain) upcoming.fetch<kVx, kVy>(first);
      std::uint32_t shown = block.alive[first / kGroup];
      if (steps_back > 0) shown |= block.died[first / kGroup];
      for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
        const std::size_t i = first + lane;
        const Words key = load(sweep.key + i);
        const Floats life = mortal ? pick(lifetime, key, Purpose::lifetime) : all(1e30F);
        const Floats age = sweep.age(i);
        Moment moment{{load(sweep.x + i), load(sweep.y + i)}, age, mortal ? age / life : zero()};
        if (steps_back > 0) moment = go_back(sweep, block, i, life, steps_back);
        const std::uint32_t bits = lane_bits(shown, lane);
        const Packer packer(bits);
        packer.store(&tray_.x[held], moment.place.x);
        packer.store(&tray_.y[held], moment.place.y);
        packer.store(&tray_.t[held], moment.t);
        if (keyed) packer.store(&tray_.key[held], key);
        if constexpr (!kPlain) {
          const Layout& layout = plan_.layout;
          if (layout.size != 0) {
            packer.store(&tray_.width[held], load(block.floats(layout.size) + i));
          }
          if (layout.color != 0) {
            packer.store(&tray_.color[held], load(block.words(layout.color) + i));
          }
          if (turns_) {
            packer.store(&tray_.age[held], moment.age);
            packer.store(&tray_.vx[held], load(sweep.vx + i));
            packer.store(&tray_.vy[held], load(sweep.vy + i));
          }
        }
        held += count_bits(bits);
      }
    }
    held_ = held;
    return first;
  }

  /// For the groups at the ends of a job, which it shares with other jobs.
  void store_part_of_group(std::size_t begin, std::size_t end) const {
    if (begin >= end) return;
    alignas(kCacheLine) std::byte spare[kGroup * sizeof(Quad)];
    pour_for<false>(plan_)(plan_, tray_, group_floor(begin), group_ceil(end),
                           reinterpret_cast<Quad*>(spare), sized_);
    std::memcpy(static_cast<void*>(to_ + begin), spare + begin % kGroup * sizeof(Quad),
                (end - begin) * sizeof(Quad));
  }

  void empty(std::size_t count) {
    if (sized_) work_out_sizes(plan_, tray_, group_ceil(count));
    if (turns_) turn(plan_, tray_, group_ceil(count));
    if (!plan_.uniform_look && plan_.layout.color == 0) {
      pick_colors(plan_, tray_, group_ceil(count));
    }
    if (target_.steps_back > 0) hide_absent(tray_, group_ceil(count));

    const std::size_t begin = group_ceil(foreign_);
    const std::size_t end = std::max(group_floor(count), begin);
    store_part_of_group(foreign_, std::min(begin, count));
    pour_(plan_, tray_, begin, end, to_ + begin, sized_);
    store_part_of_group(end, count);

    for_each_input([&](auto& column) HWY_ATTR {
      for (std::size_t i = 0; i < kGroup; i += kLanes) {
        store(&column[i], load(&column[Tray::kBatch + i]));
      }
    });
    to_ += count;
    held_ -= count;
    foreign_ = 0;
  }

  const QuadJob& job_;
  const EmitterPlan& plan_;
  const QuadTarget target_;
  const Pour pour_;
  const bool turns_;
  const bool keyed_;  ///< Whether anything but the lifetime is drawn at random.
  const bool sized_;  ///< Whether sizes are needed, and so worked out, before the pouring.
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
