// Gathers visible particles from their blocks into a QuadBatch, applies their looks, and writes the
// batch to the draw list.

#include "render/list/quad_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/quad_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/batch_writer-inl.hpp"
#include "render/list/interpolation-inl.hpp"
#include "render/list/style-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

/// Whether the batch needs ages, velocities and a pose for each quad.
bool needs_detail(const EmitterParams& params, const KernelContext& context) {
  const bool round = params.looks.aspect == 1 &&
                     (params.looks.draw == DrawMode::circle || params.looks.draw == DrawMode::glow);
  return params.has(feature::kDetailedLooks | feature::kShowsBirthRotation) ||
         (!round && context.any_transformed);
}

/// An aligned particle at rest gets a velocity that has its last direction, but is too slow to
/// show.
HWY_INLINE Floats2 drawn_velocity(const BlockView& view, const Block& block, std::size_t i) {
  const Floats2 v = view.velocity(i);
  const std::size_t column = view.params.layout.rest_direction;
  if (column == 0 || hn::AllFalse(kFloats, is_at_rest(v))) return v;
  const Floats2 direction = Vec2Column(block, column).at(i);
  return select(hn::And(is_at_rest(v), dot(direction, direction) > zero()),
                scaled(direction, splat(1e-12F)), v);
}

HWY_INLINE Floats drawn_mirror_sign(const BlockView& view, std::size_t i) {
  const KernelContext& context = view.context;
  const Words tag = load(view.tag + i);
  return view.params.has(feature::kLocalSpace)
             ? gather_instance(context, context.instances->transform.mirror_sign, tag)
             : birth_mirror_sign(view.now, load(view.birth + i), tag);
}

HWY_INLINE Floats drawn_aim(const EmitterParams& params, const Block& block, std::size_t i) {
  const ParticleLayout& layout = params.layout;
  if (layout.emitter_turn == 0 || params.has(feature::kAlignToVelocity))
    return load(block.floats(layout.aim) + i);
  const Floats turn = load(block.floats(layout.emitter_turn) + i);
  return params.has(feature::kAlignToAim) ? turn + load(block.floats(layout.aim) + i) : turn;
}

/// `first_frame` is the atlas frame of the effect's first image.
std::uint32_t base_pose(const EmitterParams& params, std::uint32_t first_frame) {
  static_assert(static_cast<int>(Figure::square) == static_cast<int>(DrawMode::square) &&
                static_cast<int>(Figure::glow) == static_cast<int>(DrawMode::glow) &&
                static_cast<int>(Figure::streak) == static_cast<int>(DrawMode::streak));
  if (const ImageIndex likeness = params.style.shape_image) {
    return (static_cast<std::uint32_t>(Figure::sprite) + first_frame + *likeness) << 16;
  }
  const std::uint32_t figure = params.has(feature::kSprite)
                                   ? static_cast<std::uint32_t>(Figure::sprite) + first_frame +
                                         params.looks.sprite.first_image
                                   : static_cast<std::uint32_t>(params.looks.draw);
  return figure << 16;
}

/// Stands in for a LaneCompactor where every lane is kept.
struct AllLanes {
  static HWY_INLINE void store(std::uint32_t* to, Words value) { hn::StoreU(value, kWords, to); }
  static HWY_INLINE void store(float* to, Floats value) { hn::StoreU(value, kFloats, to); }
};

class QuadWriter {
 public:
  /// `stored` is room for the stored values that quads need, or null if there are none.
  QuadWriter(const QuadJob& job, const QuadTarget& target, std::uint32_t* stored)
      : job_(job),
        params_(*job.params),
        context_(job.context),
        target_(target),
        interpolated_(target.steps_back > 0 || context_.paused ||
                      has_pending_delta(params_, context_)),
        styled_(params_.has(feature::kStyled)),
        needs_instance_(context_.any_transformed || context_.any_tinted || styled_),
        detailed_(needs_detail(params_, context_)),
        needs_seed_(detailed_ || (params_.looks.size.width != 0 && params_.layout.size == 0) ||
                    !(params_.has(feature::kUniformColor) ||
                      (params_.layout.color != 0 && is_opaque_line(params_)))),
        sizes_in_batch_(detailed_ || interpolated_ || needs_instance_ ||
                        params_.has(feature::kGeneralColor) ||
                        !(has_simple_size(params_) || has_stored_size(params_))),
        write_(writer(target.bypass_cache)),
        // Slot 0 of the batch always maps to a quad that is aligned to a cache line.
        skipped_(styled_ ? 0 : job.first_quad % kGroupSize),
        to_(target.list + job.first_quad - skipped_),
        count_(skipped_) {
    batch_.stored = stored;
    batch_.stored_stride = QuadBatch::kFlushSize + params_.layout.slots + kGroupSize;
    for_each_input([&](auto* column) { std::fill_n(column, kGroupSize, 0); });
    batch_.base_pose = base_pose(params_, job.first_frame);
    if (detailed_ || !sizes_in_batch_) return;
    std::fill_n(batch_.pose.data(), std::min(QuadBatch::kCapacity, job.quads + 2 * kGroupSize),
                batch_.base_pose);
  }

  void write() {
    const auto gather = gatherer();
    const Block* block = job_.first;
    for (std::size_t i = 0; i < job_.blocks; ++i, block = block->next) {
      if (block->deferred.any()) job_.catch_up(params_, *block);
      if (batch_.stored != nullptr) gather_stored(*block);
      (this->*gather)(*block);
      if (count_ >= QuadBatch::kFlushSize) flush(group_floor(count_));
    }
    for_each_input([&](auto* column) { std::fill_n(column + count_, kGroupSize, 0); });
    if (count_ > skipped_) flush(count_);
    if (target_.bypass_cache) hwy::FlushStream();
  }

 private:
  /// The stored columns that a gatherer reads. `any` allows for a size, a colour and a lifetime.
  enum class Columns : std::uint8_t { none, color, size_and_color, any };

  using Gatherer = void (QuadWriter::*)(const Block& block);

  [[nodiscard]] BatchWriter writer(bool bypass_cache) const {
    return context_.any_tinted || params_.has(feature::kGeneralColor)
               ? write_tinted_batch
               : choose_writer(params_, sizes_in_batch_, bypass_cache);
  }

  [[nodiscard]] Gatherer gatherer() const {
    const ParticleLayout& layout = params_.layout;
    if (detailed_ || needs_instance_ || context_.paused || has_pending_delta(params_, context_))
      return &QuadWriter::gather_general;
    const bool with_columns = layout.size != 0 || layout.color != 0 || params_.lifetime.stored != 0;
    if (target_.steps_back == 0 &&
        (params_.has(feature::kShortLived) || !params_.has(feature::kMortal))) {
      if constexpr (!HWY_ARCH_WASM) {
        if (!needs_seed_ && layout.color != 0 && params_.lifetime.stored == 0) {
          return layout.size != 0
                     ? &QuadWriter::gather_simple<false, false, Columns::size_and_color>
                     : &QuadWriter::gather_simple<false, false, Columns::color>;
        }
      }
      if (with_columns) return &QuadWriter::gather_simple<true, false, Columns::any>;
      return needs_seed_ ? &QuadWriter::gather_simple<true, false>
                         : &QuadWriter::gather_simple<false, false>;
    }
    const bool straight = layout.mean_velocity == 0 && !(params_.has_bounds(Edge::bounce));
    if (!params_.has(feature::kShortLived) || !straight) return &QuadWriter::gather_general;
    if (with_columns) return &QuadWriter::gather_simple<true, true, Columns::any>;
    return needs_seed_ ? &QuadWriter::gather_simple<true, true>
                       : &QuadWriter::gather_simple<false, true>;
  }

  template <class Visit>
  HWY_INLINE void for_each_input(Visit visit) {
    visit(batch_.x.data());
    visit(batch_.y.data());
    visit(batch_.t.data());
    if (needs_seed_) visit(batch_.seed.data());
    if (params_.layout.size != 0) visit(batch_.width.data());
    if (params_.layout.color != 0) visit(batch_.color.data());
    if (needs_instance_) visit(batch_.tag.data());
    for (StoredIndex n = 1; n <= params_.looks.stored.count; ++n)
      visit(batch_.stored + n * batch_.stored_stride);
    if (!detailed_) return;
    if (params_.has(feature::kShowsBirthRotation)) visit(batch_.birth_rotation.data());
    if (context_.any_transformed) visit(batch_.mirror_sign.data());
    if (shows_aim(params_)) visit(batch_.aim.data());
    visit(batch_.age.data());
    visit(batch_.vx.data());
    visit(batch_.vy.data());
  }

  /// Appends a block to the batch, in the common cases that need no pose.
  template <bool kWithSeeds, bool kInterpolated, Columns kColumns = Columns::none>
  HWY_NOINLINE void gather_simple(const Block& block) {
    constexpr bool kAny = kColumns == Columns::any;
    const BlockView view(params_, context_, block, 0);
    const TickClock clock(view);
    const BlockPrefetcher prefetcher(block);
    const float steps_back = target_.steps_back;
    const float h = params_.dt;
    const float* const sizes =
        params_.layout.size != 0 ? block.floats(params_.layout.size) : nullptr;
    const std::uint32_t* const colors =
        params_.layout.color != 0 ? block.words(params_.layout.color) : nullptr;
    const bool with_sizes = kAny ? sizes != nullptr : kColumns == Columns::size_and_color;
    const bool with_colors = kAny ? colors != nullptr : kColumns != Columns::none;
    const std::size_t size_column = params_.layout.size;
    const std::size_t color_column = params_.layout.color;
    const auto copy = [&](std::size_t i, std::size_t to, const auto& compactor) HWY_ATTR {
      Floats2 position = view.position(i);
      const Floats lifetime = clock.lifetime<kAny>(i);
      Floats t = clock.age(i) / lifetime;
      if constexpr (kInterpolated) {  // as interpolate() does
        const Floats back = lane_steps_back(block, i, steps_back);
        const Floats age = clock.age(i) - back * splat(float{kTicksPerStep});
        position = add_scaled(position, view.velocity(i), back * splat(-h));
        t = hn::IfThenElse(hn::Or(age < splat(-1.F), age >= lifetime), splat(-1.F),
                           max_exact(age, zero()) / hn::Max(lifetime, splat(kMinLifetime)));
      }
      compactor.store(&batch_.x[to], position.x);
      compactor.store(&batch_.y[to], position.y);
      compactor.store(&batch_.t[to], t);
      if constexpr (kWithSeeds) compactor.store(&batch_.seed[to], load(view.seed + i));
      if (with_sizes) compactor.store(&batch_.width[to], load(sizes + i));
      if (with_colors) compactor.store(&batch_.color[to], load(colors + i));
    };
    std::size_t filled = count_;
    std::size_t first = 0;
    if constexpr (!kAny && !kInterpolated) {
      // Young blocks have no gaps, and nor have those that were just compacted.
      for (; first < view.end && block.alive[first / kGroupSize] == 0xffff; first += kGroupSize) {
        prefetcher.fetch<kX, kY, kSeed, kBirth>(first);
        if (with_sizes) prefetcher.fetch_column(size_column, first);
        if (with_colors) prefetcher.fetch_column(color_column, first);
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < kGroupSize; lane += kLanes)
          copy(first + lane, filled + first + lane, AllLanes());
      }
      filled += first;
    }
    for (; first < view.end; first += kGroupSize) {
      // g++ would drop a lambda of these, which it takes to have no effect.
      prefetcher.fetch<kX, kY, kSeed, kBirth>(first);
      if constexpr (kInterpolated) prefetcher.fetch<kVx, kVy>(first);
      if (with_sizes) prefetcher.fetch_column(size_column, first);
      if (with_colors) prefetcher.fetch_column(color_column, first);
      std::uint32_t visible = block.alive[first / kGroupSize];
      if constexpr (kInterpolated) visible |= block.died[first / kGroupSize];
      HWY_UNROLL(4)
      for (std::size_t lane = 0; lane < kGroupSize; lane += kLanes) {
        const std::uint32_t bits = lane_bits(visible, lane);
        copy(first + lane, filled, LaneCompactor(bits));
        filled += count_bits(bits);
      }
    }
    count_ = filled;
  }

  /// The same for any case.
  HWY_NOINLINE void gather_general(const Block& block) {
    const BlockView view(params_, context_, block, 0);
    const ParticleLayout& layout = params_.layout;
    const float steps_back = target_.steps_back;
    const BlockPrefetcher prefetcher(block);
    std::size_t filled = count_;
    for (std::size_t first = 0; first < view.end; first += kGroupSize) {
      prefetcher.fetch<kX, kY, kVx, kVy, kSeed, kBirth>(first);
      std::uint32_t visible = block.alive[first / kGroupSize];
      if (steps_back > 0) visible |= block.died[first / kGroupSize];
      for (std::size_t lane = 0; lane < kGroupSize; lane += kLanes) {
        const std::size_t i = first + lane;
        const Words seed = load(view.seed + i);
        const Floats lifetime = sample_lifetime(view, i);
        const Floats age = view.age(i);
        InterpolatedState state{view.position(i), age,
                                params_.has(feature::kMortal) ? age / lifetime : zero()};
        if (interpolated_) state = interpolate(view, block, i, lifetime, steps_back);
        const std::uint32_t bits = lane_bits(visible, lane);
        const LaneCompactor compactor(bits);
        compactor.store(&batch_.x[filled], state.position.x);
        compactor.store(&batch_.y[filled], state.position.y);
        compactor.store(&batch_.t[filled], state.t);
        if (needs_seed_) compactor.store(&batch_.seed[filled], seed);
        if (layout.size != 0)
          compactor.store(&batch_.width[filled], load(block.floats(layout.size) + i));
        if (layout.color != 0)
          compactor.store(&batch_.color[filled], load(block.words(layout.color) + i));
        if (needs_instance_) compactor.store(&batch_.tag[filled], load(view.tag + i));
        if (detailed_) {
          Floats2 v = drawn_velocity(view, block, i);
          if (has_pending_delta(params_, context_))
            v = DeltaTransformLanes(context_, load(view.tag + i)).vector(v);
          compactor.store(&batch_.age[filled], state.age);
          compactor.store(&batch_.vx[filled], v.x);
          compactor.store(&batch_.vy[filled], v.y);
          if (context_.any_transformed)
            compactor.store(&batch_.mirror_sign[filled], drawn_mirror_sign(view, i));
          if (params_.has(feature::kShowsBirthRotation))
            compactor.store(&batch_.birth_rotation[filled],
                            load(block.floats(layout.birth_rotation) + i));
          if (shows_aim(params_))
            compactor.store(&batch_.aim[filled], drawn_aim(params_, block, i));
        }
        filled += count_bits(bits);
      }
    }
    count_ = filled;
  }

  /// Appends the stored values of a block whose other columns come next.
  HWY_NOINLINE void gather_stored(const Block& block) const {
    for (StoredIndex n = 1; n <= params_.looks.stored.count; ++n) {
      const std::uint32_t* const from = block.words(stored_column(n));
      std::uint32_t* to = batch_.stored + n * batch_.stored_stride + count_;
      for (std::size_t i = 0; i < block.used; i += kLanes) {
        std::uint32_t visible = block.alive[i / kGroupSize];
        if (target_.steps_back > 0) visible |= block.died[i / kGroupSize];
        const std::uint32_t bits = lane_bits(visible, i % kGroupSize);
        LaneCompactor(bits).store(to, load(from + i));
        to += count_bits(bits);
      }
    }
  }

  /// For the groups at the ends of a job, which it shares with other jobs.
  void write_partial_group(std::size_t begin, std::size_t end) const {
    if (begin >= end) return;
    alignas(kCacheLine) std::byte scratch[kGroupSize * sizeof(Quad)];
    writer(false)(params_, batch_, group_floor(begin), group_ceil(end),
                  reinterpret_cast<Quad*>(scratch));
    std::memcpy(static_cast<void*>(to_ + begin), scratch + begin % kGroupSize * sizeof(Quad),
                (end - begin) * sizeof(Quad));
  }

  void write_plain(std::size_t count) {
    apply_looks(params_, context_, {sizes_in_batch_, detailed_, interpolated_}, batch_,
                group_ceil(count));

    const std::size_t begin = group_ceil(skipped_);
    const std::size_t end = std::max(group_floor(count), begin);
    write_partial_group(skipped_, std::min(begin, count));
    write_(params_, batch_, begin, end, to_ + begin);
    write_partial_group(end, count);
  }

  void flush(std::size_t count) {
    if (styled_) {
      write_styled_batch(job_, target_, batch_, count,
                         static_cast<std::size_t>(to_ - target_.list));
    } else {
      write_plain(count);
    }
    for_each_input([&](auto* column) HWY_ATTR {
      for (std::size_t i = 0; i < kGroupSize; i += kLanes) {
        store(&column[i], load(&column[group_floor(count) + i]));
      }
    });
    to_ += count;
    count_ -= count;
    skipped_ = 0;
  }

  const QuadJob& job_;
  const EmitterParams& params_;
  const KernelContext& context_;
  const QuadTarget target_;
  const bool interpolated_;  ///< Whether any is drawn away from its stored position.
  const bool styled_;
  const bool needs_instance_;  ///< Whether an instance changes how its particles look.
  const bool detailed_;
  const bool needs_seed_;      ///< Whether anything but the lifetime is random.
  const bool sizes_in_batch_;  ///< Whether sizes are computed before writing.
  const BatchWriter write_;
  std::size_t skipped_;  ///< Slots at the front of the batch that belong to another job.
  Quad* to_;
  std::size_t count_;
  QuadBatch batch_;
};

HWY_NOINLINE void write_quads_with(const QuadJob& job, const QuadTarget& target,
                                   std::uint32_t* stored) {
  QuadWriter(job, target, stored).write();
}

/// It has a frame of its own, so that other emitters need less stack.
HWY_NOINLINE void write_stored_quads(const QuadJob& job, const QuadTarget& target) {
  // The more columns a block has, the fewer slots.
  alignas(kCacheLine) std::uint32_t
      stored[(kMaxDrawnStoredValues + 1) * (QuadBatch::kFlushSize + kGroupSize) + kBlockWords];
  write_quads_with(job, target, stored);
}

void write_quads(const QuadJob& job, const QuadTarget& target) {
  if (job.params->looks.stored.count > 0) return write_stored_quads(job, target);
  write_quads_with(job, target, nullptr);
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(write_quads);

QuadKernel quad_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_quads), cap); }

}  // namespace mote::render
#endif
