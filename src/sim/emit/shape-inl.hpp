// Picks each particle's point of a shape.

#if defined(MOTE_SHAPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SHAPE_INL
#undef MOTE_SHAPE_INL
#else
#define MOTE_SHAPE_INL
#endif

#include "sim/kernel/block_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// A table of structs of floats, with a row for each lane to read from.
template <class Row>
class TableLanes {
 public:
  /// `offset` is each lane's distance from `first` to its own table, in words.
  HWY_INLINE TableLanes(const Row* first, Words offset) : first_(first), at_(offset) {}

  /// Moves to the last of `count` rows whose `key`, which rises, is at most `value`.
  HWY_INLINE void search(const float& key, std::size_t count, Floats value) {
    const Ints last = as_ints(at_ + splat(static_cast<std::uint32_t>((count - 1) * kStride)));
    for (std::size_t step = std::size_t{1} << 15; step > 0; step /= 2) {
      if (step >= count) continue;
      const Ints next =
          hn::Min(as_ints(at_ + splat(static_cast<std::uint32_t>(step * kStride))), last);
      const Mask reached = hn::GatherIndex(kFloats, &key, next) <= value;
      at_ = hn::IfThenElse(hn::RebindMask(kWords, reached), hn::BitCast(kWords, next), at_);
    }
  }

  /// These take a member of the first row, or of a later one to read that far ahead.
  [[nodiscard]] HWY_INLINE Floats get(const float& member) const {
    return hn::GatherIndex(kFloats, &member, as_ints(at_));
  }
  [[nodiscard]] HWY_INLINE Floats2 get(const Vec2& member) const {
    return {get(member.x), get(member.y)};
  }

  const Row& operator[](std::size_t row) const { return first_[row]; }

 private:
  static constexpr std::size_t kStride = sizeof(Row) / 4;

  const Row* first_;
  Words at_;
};

HWY_NOINLINE inline Floats2 sample_polygon(const ShapeParams& shape, const Floats& a,
                                           const Floats& b) {
  TableLanes<Triangle> table(shape.triangles.data(), splat(0U));
  table.search(table[0].area_before, shape.triangles.size(), a);
  const Floats within = (a - table.get(table[0].area_before)) * table.get(table[0].inverse_area);
  const Floats out = hn::Sqrt(min_exact(max_exact(within, zero()), splat(1.F)));
  return add_scaled(add_scaled(table.get(table[0].corner), table.get(table[0].first_side),
                               out * (splat(1.F) - b)),
                    table.get(table[0].second_side), out * b);
}

HWY_NOINLINE inline Floats2 sample_path(const PathTable& path, const KernelContext& context,
                                        const ParticleLanes& particle, const Floats& a) {
  const std::size_t segments = path.nodes.size() - 1;
  TableLanes<PathNode> table(path.nodes.data(), splat(0U));
  if (path.live_offset) {
    table = {context.live->nodes(0, path).data(),
             hn::ShiftRight<16>(particle.tag()) * splat(context.live->paths.stride_in_words())};
  }
  const Floats distance = a * table.get(table[segments].distance);
  table.search(table[0].distance, segments, distance);
  const Floats begin = table.get(table[0].distance);
  const Floats length = hn::Max(table.get(table[1].distance) - begin, splat(1e-15F));
  const Floats2 from = table.get(table[0].point);
  return add_scaled(from, subtract(table.get(table[1].point), from), (distance - begin) / length);
}

HWY_INLINE Floats2 sample_mask(const ShapeParams& shape, const ParticleLanes& particle) {
  const ShapeMask& mask = shape.mask;
  Floats2 within{splat(0.5F), splat(0.5F)};
  Words index = splat(0U);
  if (shape.even) {
    // The older particles of the vector may be from before a reload.
    index = hn::Min(particle.stored_words(shape.stored.units),
                    splat(static_cast<std::uint32_t>(mask.pixels.size() - 1)));
  } else {
    index = to_words(random_unit(particle.seed, RandomStream::mask_pixel) * splat(mask.count()));
    within = {random_unit(particle.seed, RandomStream::shape_a),
              random_unit(particle.seed, RandomStream::shape_b)};
  }
  const Words pixel = hn::GatherIndex(kWords, mask.pixels.data(), as_ints(index));
  const Floats scale = particle.value(mask.scale, shape.stored.scale);
  return {(to_floats(pixel & splat(0xffffU)) + within.x - splat(mask.center.x)) * scale,
          (to_floats(hn::ShiftRight<16>(pixel)) + within.y - splat(mask.center.y)) * scale};
}

MOTE_INLINE_NATIVE Floats2 sample_shape(const ShapeParams& shape, const KernelContext& context,
                                        const ParticleLanes& particle) {
  const ShapeType type = shape.type;
  if (type == ShapeType::point) return {zero(), zero()};
  if (!shape.mask.pixels.empty()) return sample_mask(shape, particle);
  if (shape.is_round()) {
    const Floats radius = sample_shape_radius(shape, particle);
    const Floats2 outward = cos_sin(sample_shape_angle(shape, particle));
    return {outward.x * radius,
            outward.y * radius * particle.value(shape.aspect, shape.stored.aspect)};
  }
  const Floats a = shape_unit(shape, particle, 0);
  if (type == ShapeType::path) return sample_path(shape.path, context, particle, a);
  const Floats b = type == ShapeType::line ? a : shape_unit(shape, particle, 1);
  if (type == ShapeType::polygon) return sample_polygon(shape, a, b);
  return {(a - splat(0.5F)) * particle.value(shape.size.x, shape.stored.width),
          (b - splat(0.5F)) * particle.value(shape.size.y, shape.stored.height)};
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
