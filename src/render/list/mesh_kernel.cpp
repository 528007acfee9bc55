// Turns a vector of quads into their corners. Figures, sprites and ribbons each have a pass, which
// runs only if some lane needs it.

#include "render/list/mesh_kernel.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "base/dispatch.hpp"
#include "render/atlas/figure_sheet.hpp"
#include "render/common/constants.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/list/mesh_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/list/vertices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

// With more texels per pixel than this, a bilinear sample would alias.
constexpr float kMaxFigureDensity = 1.4F;
constexpr float kMaxSpriteDensity = 1.6F;

// Along a side of more pixels than this, a square's largest cell would look blurred, so the square
// gets a hard edge.
constexpr float kMaxSoftSide = 2 * kLongestSide.length;

constexpr std::size_t kDotsPerRun = 128;

/// The longest side of a cell within 1, 1.5, 2, 3, 4, 6 and so on up to 128 texels. Those are the
/// floats with one bit of mantissa, so the top bits of a number of texels index this table.
struct SideTable {
  static constexpr std::uint32_t kFirstIndex = 2 * 127;  ///< The top bits of 1.0.
  alignas(16) std::uint8_t starts[16] = {};
  alignas(16) std::uint8_t lengths[16] = {};

  constexpr SideTable() {
    for (int i = 0; i < 16; ++i) {
      for (const CellSide side : kCellSides) {
        if (2 * side.length > (2 + i % 2) << i / 2) break;
        starts[i] = static_cast<std::uint8_t>(side.start);
        lengths[i] = static_cast<std::uint8_t>(side.length);
      }
    }
  }
};
constexpr SideTable kSideTable;
static_assert(kLongestSide.start < 256 && kLongestSide.length == 128);

/// Each lane's entry in a table of 16 bytes. It takes one shuffle, where a gather is slow.
HWY_INLINE Words look_up_bytes(const std::uint8_t* table, Words index) {
#if HWY_TARGET == HWY_SCALAR
  return splat(std::uint32_t{table[hn::GetLane(index)]});
#elif HWY_TARGET == HWY_WASM  // where Highway 1.0 shuffles lane by lane
  return Words{wasm_i8x16_swizzle(wasm_v128_load(table), index.raw)} & splat(0xffU);
#else
  const hn::Repartition<std::uint8_t, WordTag> bytes;
  return hn::BitCast(kWords, hn::TableLookupBytes(hn::LoadDup128(bytes, table),
                                                  hn::BitCast(bytes, index))) &
         splat(0xffU);
#endif
}

HWY_INLINE Floats low_half(Words pair) { return to_floats(pair & splat(0xffffU)); }
HWY_INLINE Floats high_half(Words pair) { return to_floats(hn::ShiftRight<16>(pair)); }
HWY_INLINE Floats number_of(Figure figure) { return splat(static_cast<float>(figure)); }
HWY_INLINE bool any(Mask lanes) { return !hn::AllFalse(kFloats, lanes); }

struct Quads {
  HWY_INLINE explicit Quads(const Quad* from)
      : Quads(load_for_vertices(from, offsetof(Quad, x)),
              load_for_vertices(from, offsetof(Quad, width))) {}
  HWY_INLINE Quads(const Columns& box, const Columns& rest)
      : center{box.first, box.second},
        size{box.third, box.fourth},
        color(as_words(rest.third)),
        rotation(low_half(as_words(rest.fourth))),
        figure(high_half(as_words(rest.fourth))) {}

  [[nodiscard]] HWY_INLINE Floats2 direction() const {
    if (!any(rotation != zero())) return {splat(1.F), zero()};
    return cos_sin(rotation * splat(0x1p-16F));
  }

  Floats2 center, size;
  Words color;
  Floats rotation, figure;
};

/// One axis of a quad: its half extent in pixels, and the texels at its ends.
struct Axis {
  Floats extent, from, to;
};

/// `share` is in [0, 1].
HWY_INLINE Words dimmed(Words color, Floats share) {
  const Words weight = hn::ShiftRight<1>(to_words(share * splat(512.F) + splat(1.F)));
  const auto pair = [&](Words bytes) HWY_ATTR {
    return ((bytes & splat(0x00ff00ffU)) * weight + splat(0x00800080U)) & splat(0xff00ff00U);
  };
  return hn::ShiftRight<8>(pair(color)) | pair(hn::ShiftRight<8>(color));
}

/// A side under `least` pixels is widened to that, and the colour dimmed to match.
HWY_INLINE Words widen(Floats2& size, Floats least, Words color) {
  if (!any(hn::Min(size.x, size.y) < least)) return color;
  const Floats share = hn::Min(size.x, least) * hn::Min(size.y, least) / (least * least);
  size = {hn::Max(size.x, least), hn::Max(size.y, least)};
  return dimmed(color, share);
}

HWY_INLINE Floats least_size(Floats figure) {
  return hn::IfThenElse(figure == number_of(Figure::glow), splat(kMinGlowSize), splat(1.F));
}

/// A CellSide for each lane.
struct Side {
  Floats start, length;
};

HWY_INLINE Side side_for(Floats pixels) {
  const Floats texels = hn::Min(hn::Max(pixels * splat(kMaxFigureDensity), splat(1.F)),
                                splat(float{kLongestSide.length}));
  const Words index = hn::ShiftRight<22>(as_words(texels)) - splat(SideTable::kFirstIndex);
  return {to_floats(look_up_bytes(kSideTable.starts, index)),
          to_floats(look_up_bytes(kSideTable.lengths, index))};
}

/// Maps a side of a cell to a length in pixels, with up to a pixel of its soft rim at each end.
HWY_INLINE Axis soft_axis(Floats pixels, Side side) {
  const Floats half = pixels * splat(0.5F);
  const Floats half_texel = half / side.length;
  Floats rim = splat(0.5F);
  if (any(half > side.length)) rim = rim / hn::Max(half_texel, splat(1.F));
  return {half + hn::Min(half_texel, splat(1.F)), side.start - rim, side.start + side.length + rim};
}

HWY_INLINE Axis figure_axis(Floats figure, Floats pixels) {
  const Floats longest = splat(float{kLongestSide.length});
  const Mask glow = figure == number_of(Figure::glow);
  const Axis soft = soft_axis(pixels, side_for(hn::IfThenElse(glow, longest, pixels)));
  const Mask hard = hn::And(figure == number_of(Figure::square), pixels > splat(kMaxSoftSide));
  const Floats inside = splat(kLongestSide.start + 0.5F);
  return {hn::IfThenElse(hard, pixels * splat(0.5F), soft.extent),
          hn::IfThenElse(hard, inside, soft.from), hn::IfThenElse(hard, inside, soft.to)};
}

HWY_INLINE Axis shifted(Axis axis, Floats texels) {
  return {axis.extent, axis.from + texels, axis.to + texels};
}

class QuadMesher {
 public:
  HWY_INLINE explicit QuadMesher(const MeshSource& source)
      : source_(source),
        texel_{1 / static_cast<float>(source.atlas.width),
               1 / static_cast<float>(source.atlas.height)},
        pixel_(1 / source.zoom) {}

  /// One more quad than a vector holds must be readable.
  HWY_INLINE void write(const Quad* from, Vertex* vertices) const {
    const Quads quads(from);
    const Floats2 none{zero(), zero()};
    End tail{none, none, zero(), zero(), zero(), zero()};
    End head = tail;
    const Floats2 pixels = scaled(quads.size, splat(source_.zoom));
    const Mask wide = pixels.x > zero();
    const Mask figures =
        hn::And(hn::And(wide, pixels.y > zero()), quads.figure < number_of(Figure::ribbon));
    if (any(figures)) add_figures(quads, pixels, figures, tail, head);
    const Floats frame = quads.figure - number_of(Figure::sprite);
    const Mask sprites = hn::And(
        hn::And(wide, hn::Abs(pixels.y) > zero()),
        hn::And(frame >= zero(), frame < splat(static_cast<float>(source_.atlas.frames.size()))));
    if (any(sprites)) add_sprites(quads, pixels, frame, sprites, tail, head);
    const Mask ribbons = quads.figure == number_of(Figure::ribbon);
    if (any(ribbons)) add_ribbons(quads, Quads(from + 1), ribbons, tail, head);

    store_vertices(tail, head, vertices);
  }

  /// The same bits for a run of dots with the figure of the first. It stops at the first vector
  /// that has another quad, and returns how many it wrote. Short loops overlap their iterations far
  /// better than one long one.
  HWY_INLINE std::size_t write_dots(const Quad* from, std::size_t count, Vertex* vertices) const {
    using Column = float[kDotsPerRun];
    alignas(kCacheLine) Column x, y, size, color, first_texel, last_texel;
    const Floats figure = number_of(from->figure);
    const Words pose = splat(std::uint32_t{static_cast<std::uint16_t>(from->figure)} << 16);
    const Floats zoom = splat(source_.zoom);
    std::size_t done = 0;
    for (; done + kLanes <= std::min(count, kDotsPerRun); done += kLanes) {
      const Columns box = load_for_vertices(from + done, offsetof(Quad, x));
      const Columns rest = load_for_vertices(from + done, offsetof(Quad, width));
      const Floats pixels = box.third * zoom;
      const Mask alike =
          hn::And(hn::RebindMask(kFloats, as_words(rest.fourth) == pose), box.third == box.fourth);
      if (!hn::AllTrue(kFloats, hn::And(alike, pixels > zero()))) break;
      store(x + done, box.first);
      store(y + done, box.second);
      store(size + done, pixels);
      store(color + done, rest.third);
    }
    for (std::size_t i = 0; i < done; i += kLanes) {
      Floats2 pixels{load(size + i), load(size + i)};
      store(color + i, as_floats(widen(pixels, least_size(figure), as_words(load(color + i)))));
      const Axis axis = figure_axis(figure, pixels.x);
      store(size + i, axis.extent * splat(pixel_));
      store(first_texel + i, axis.from);
      store(last_texel + i, axis.to);
    }
    const Floats2 corner = block_corner(figure);
    for (std::size_t i = 0; i < done; i += kLanes) {
      const Floats extent = load(size + i);
      const auto end = [&](Floats at, const float* texels) HWY_ATTR {
        return End{{at, load(y + i) - extent},
                   {at, load(y + i) + extent},
                   load(color + i),
                   (load(texels + i) + corner.x) * splat(texel_.x),
                   (load(first_texel + i) + corner.y) * splat(texel_.y),
                   (load(last_texel + i) + corner.y) * splat(texel_.y)};
      };
      prefetch_output(vertices + i * kCorners, kLanes * kCorners);
      store_vertices(end(load(x + i) - extent, first_texel), end(load(x + i) + extent, last_texel),
                     vertices + i * kCorners);
    }
    return done;
  }

 private:
  /// The top left texel of each figure's block in the atlas.
  [[nodiscard]] HWY_INLINE Floats2 block_corner(Floats figure) const {
    static_assert(block_left(Figure::square) == kBlockSide &&
                  block_top(Figure::glow) == kBlockSide);
    const Floats row = hn::IfThenElseZero(figure >= number_of(Figure::glow), splat(1.F));
    const Floats block = splat(float{kBlockSide});
    return {(figure - row - row) * block + splat(static_cast<float>(source_.sheet.x)),
            row * block + splat(static_cast<float>(source_.sheet.y))};
  }
  [[nodiscard]] HWY_INLINE End end_at(Floats2 middle, Floats2 direction, Floats u, const Axis& down,
                                      Words color) const {
    const Floats2 normal{zero() - direction.y, direction.x};
    const Floats extent = down.extent * splat(pixel_);
    return {add_scaled(middle, normal, zero() - extent),
            add_scaled(middle, normal, extent),
            as_floats(color),
            u * splat(texel_.x),
            down.from * splat(texel_.y),
            down.to * splat(texel_.y)};
  }

  HWY_INLINE void set_box(const Quads& quads, Mask lanes, const Axis& across, const Axis& down,
                          Words tail_color, Words head_color, End& tail, End& head) const {
    const Floats2 direction = quads.direction();
    const Floats extent = across.extent * splat(pixel_);
    tail.set(lanes, end_at(add_scaled(quads.center, direction, zero() - extent), direction,
                           across.from, down, tail_color));
    head.set(lanes, end_at(add_scaled(quads.center, direction, extent), direction, across.to, down,
                           head_color));
  }

  HWY_INLINE void add_figures(const Quads& quads, Floats2 pixels, Mask lanes, End& tail,
                              End& head) const {
    const Floats one = splat(1.F);
    const Floats figure = quads.figure;
    Floats2 size = select(lanes, pixels, {splat(kMinGlowSize), splat(kMinGlowSize)});
    const Words head_color = widen(size, least_size(figure), quads.color);
    Words tail_color = head_color;
    if (const Mask streaks = hn::And(lanes, figure == number_of(Figure::streak)); any(streaks)) {
      tail_color = dimmed(
          head_color, hn::IfThenElse(streaks, min_exact(quads.size.y / quads.size.x, one), one));
    }
    const Axis across = figure_axis(figure, size.x);
    const Axis down = any(size.x != size.y) ? figure_axis(figure, size.y) : across;
    const Floats2 corner = block_corner(figure);
    set_box(quads, lanes, shifted(across, corner.x), shifted(down, corner.y), tail_color,
            head_color, tail, head);
  }

  HWY_INLINE void add_sprites(const Quads& quads, Floats2 pixels, Floats frame, Mask lanes,
                              End& tail, End& head) const {
    Floats2 size = select(lanes, {pixels.x, hn::Abs(pixels.y)}, {splat(1e9F), splat(1e9F)});
    const Words color = widen(size, splat(1.F), quads.color);

    // A frame is three words: its corner, its size and its next mipmap.
    static_assert(sizeof(AtlasFrame) == 12);
    const auto word = [](std::span<const AtlasFrame> table, Words index,
                         std::size_t part) HWY_ATTR {
      return hn::GatherIndex(kWords, reinterpret_cast<const std::uint32_t*>(table.data()) + part,
                             as_ints(index + index + index));
    };
    std::span<const AtlasFrame> table = source_.atlas.frames;
    const Words number = to_words(hn::IfThenElseZero(lanes, frame));
    Words corner = word(table, number, 0);
    Words texels = word(table, number, 1);
    Words index = number;
    Mask reduced = hn::FirstN(kFloats, 0);
    for (;;) {
      const Mask too_dense = hn::Or(low_half(texels) > size.x * splat(kMaxSpriteDensity),
                                    high_half(texels) > size.y * splat(kMaxSpriteDensity));
      if (!any(too_dense)) break;
      const auto descends = hn::RebindMask(kWords, too_dense);
      index = hn::IfThenElse(descends, word(table, hn::IfThenElseZero(descends, index), 2), index);
      texels = hn::IfThenElse(
          descends, hn::ShiftRight<1>(texels + splat(0x10001U)) & splat(0x7fff7fffU), texels);
      reduced = hn::Or(reduced, too_dense);
      table = source_.atlas.mipmaps;
    }
    if (any(reduced)) {
      const auto in_mipmaps = hn::RebindMask(kWords, reduced);
      corner =
          hn::IfThenElse(in_mipmaps, word(table, hn::IfThenElseZero(in_mipmaps, index), 0), corner);
    }
    const Floats half = splat(0.5F);
    set_box(quads, lanes, {size.x * half, low_half(corner), low_half(corner + texels)},
            {hn::CopySign(size.y * half, pixels.y), high_half(corner), high_half(corner + texels)},
            color, color, tail, head);
  }

  HWY_INLINE void add_ribbons(const Quads& first, const Quads& second, Mask lanes, End& tail,
                              End& head) const {
    const Floats widths = first.size.x + second.size.x;
    lanes = hn::And(hn::And(lanes, widths > zero()),
                    hn::And(first.size.x >= zero(), second.size.x >= zero()));
    const Floats2 chord{second.center.x - first.center.x, second.center.y - first.center.y};
    const Floats length = hn::Sqrt(dot(chord, chord));
    const Side side = side_for(hn::IfThenElseZero(lanes, widths) * splat(source_.zoom / 2));
    const Floats u = splat(
        static_cast<float>(source_.sheet.x + block_left(Figure::square) + kLongestSide.start) +
        0.5F);
    const Floats top = splat(static_cast<float>(source_.sheet.y + block_top(Figure::square)));
    const auto section = [&](const Quads& quads) HWY_ATTR {
      Floats2 ahead = quads.direction();
      const Floats onward = dot(ahead, chord);
      ahead = select(onward < zero(), scaled(ahead, splat(-1.F)), ahead);
      if (const Mask bent = hn::And(lanes, hn::Abs(onward) < splat(kMinJointCos) * length);
          any(bent)) {
        ahead = select(bent, {chord.x / length, chord.y / length}, ahead);
      }
      Floats2 size{splat(1.F),
                   hn::IfThenElse(lanes, quads.size.x * splat(source_.zoom), splat(1.F))};
      const Words color = widen(size, splat(1.F), quads.color);
      return end_at(quads.center, ahead, u, shifted(soft_axis(size.y, side), top), color);
    };
    tail.set(lanes, section(first));
    head.set(lanes, section(second));
  }

  const MeshSource& source_;
  Vec2 texel_;
  float pixel_;  ///< In the world's units.
};

HWY_NOINLINE std::size_t write_dots(const MeshSource& source, std::size_t begin, std::size_t end,
                                    Vertex* vertices) {
  return QuadMesher(source).write_dots(&source.quads[begin], end - begin,
                                       vertices + begin * kCorners);
}

/// An upright circle, square or glow, as wide as it is high.
HWY_INLINE bool is_dot(const Quad& quad) {
  return quad.figure < Figure::streak && quad.rotation == 0 && quad.width == quad.height;
}

void write_mesh(const MeshSource& source, std::size_t begin, std::size_t end, Vertex* vertices) {
  const QuadMesher mesher(source);
  const std::span<const Quad> quads = source.quads;
  Quad padded[kLanes + 1];
  Vertex scratch[kLanes * kCorners];
  for (std::size_t i = begin; i < end; i += kLanes) {
    while (i < end && is_dot(quads[i])) {
      const std::size_t written = write_dots(source, i, end, vertices);
      i += written;
      if (written < kDotsPerRun) break;
    }
    if (i == end) break;
    const bool whole = i + kLanes <= end && i + kLanes < quads.size();
    if (!whole) {
      // No ribbon leads to a section of a negative width.
      std::fill_n(padded, kLanes + 1, Quad{0, 0, -1, 0, {}, 0, Figure::ribbon_end});
      std::copy_n(&quads[i], std::min(quads.size() - i, kLanes + 1), padded);
    }
    prefetch_output(vertices + i * kCorners, kLanes * kCorners);
    mesher.write(whole ? &quads[i] : padded, whole ? vertices + i * kCorners : scratch);
    if (!whole) std::copy_n(scratch, std::min(end - i, kLanes) * kCorners, vertices + i * kCorners);
  }
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(write_mesh);

MeshKernel mesh_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(write_mesh), cap); }

}  // namespace mote::render
#endif
