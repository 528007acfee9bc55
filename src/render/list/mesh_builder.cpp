#include "render/list/mesh_builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"
#include "render/atlas/figure_sheet.hpp"
#include "render/common/constants.hpp"

namespace mote::render {
namespace {

constexpr std::size_t kCorners = 4;
constexpr std::array<std::uint32_t, 6> kTriangles{0, 1, 2, 2, 1, 3};
constexpr std::size_t kQuadsPerJob = 4096;

// With more texels per pixel than this, a bilinear sample would alias.
constexpr float kMaxFigureDensity = 1.4F;
constexpr float kMaxSpriteDensity = 1.6F;

// Along a side of more pixels than this, a square's largest cell would look blurred, so the square
// gets a hard edge.
constexpr float kMaxSoftSide = 2 * kLongestSide.length;

/// For each number of texels, the longest side of a cell that has no more.
constexpr auto kSideWithin = [] {
  std::array<CellSide, kLongestSide.length + 1> within{kCellSides[0]};
  for (const CellSide side : kCellSides) {
    for (auto i = static_cast<std::size_t>(side.length); i < within.size(); ++i) within[i] = side;
  }
  return within;
}();

/// Directions at multiples of `step` / 65536 of a turn, from the series for e^ix.
constexpr std::array<Vec2, 256> directions_by(int step) {
  std::array<Vec2, 256> directions{};
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const double angle = static_cast<double>(i) * step * std::numbers::pi / 32768;
    double x = 1;
    double y = 0;
    for (int n = 40; n > 0; --n) {
      const double next_x = 1 - y * angle / n;
      y = x * angle / n;
      x = next_x;
    }
    directions[i] = {static_cast<float>(x), static_cast<float>(y)};
  }
  return directions;
}

Vec2 unit_vector(std::uint16_t rotation) {
  static constexpr auto kCoarse = directions_by(256);
  static constexpr auto kFine = directions_by(1);
  const Vec2 a = kCoarse[rotation >> 8];
  const Vec2 b = kFine[rotation & 0xffU];
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

/// `share` is in [0, 1].
Color dimmed(Color color, float share) {
  const auto weight = static_cast<std::uint32_t>(share * 512 + 1) / 2;
  const auto word = bit_cast<std::uint32_t>(color);
  const auto pair = [&](std::uint32_t bytes) {
    return ((bytes & 0x00ff00ffU) * weight + 0x00800080U) & 0xff00ff00U;
  };
  return bit_cast<Color>(pair(word) >> 8 | pair(word >> 8));
}

/// One axis of a quad: its half extent, and the texture coordinates at its ends.
struct Axis {
  float extent;
  float from, to;
};

class QuadMesher {
 public:
  QuadMesher(const AtlasBuilder& atlas, float zoom)
      : atlas_(atlas.view()),
        sheet_(atlas.figures()),
        texel_{1 / static_cast<float>(atlas_.width), 1 / static_cast<float>(atlas_.height)},
        zoom_(zoom),
        pixel_(1 / zoom) {}

  /// Returns false, and writes nothing, if the quad shows nothing.
  bool write(const Quad& quad, const Quad* end, Vertex* to) const {
    if (quad.figure < Figure::ribbon) return figure(quad, to);
    if (quad.figure >= Figure::sprite) return sprite(quad, to);
    return quad.figure == Figure::ribbon && &quad + 1 < end && ribbon_segment(quad, (&quad)[1], to);
  }

 private:
  static CellSide side_for(float pixels) {
    const float texels = std::min(float{kLongestSide.length}, pixels * kMaxFigureDensity);
    return kSideWithin[static_cast<std::uint8_t>(texels)];
  }

  /// Maps a side of a cell to a length in pixels, with up to a pixel of its soft rim at each end.
  [[nodiscard]] Axis soft(float pixels, CellSide side, int block) const {
    const auto first = static_cast<float>(block + side.start);
    const auto texels = static_cast<float>(side.length);
    const float half_texel = pixels * side.half_texel;
    const float rim = half_texel <= 1 ? 0.5F : 0.5F / half_texel;
    return {(pixels / 2 + std::min(half_texel, 1.F)) * pixel_, first - rim, first + texels + rim};
  }

  [[nodiscard]] Axis hard(float pixels, CellSide side, int block) const {
    const float middle = static_cast<float>(block + side.start) + 0.5F;
    return {pixels / 2 * pixel_, middle, middle};
  }

  [[nodiscard]] Axis along(Figure figure, float pixels, int block) const {
    if (figure == Figure::square && pixels > kMaxSoftSide) {
      return hard(pixels, kLongestSide, block);
    }
    return soft(pixels, figure == Figure::glow ? kLongestSide : side_for(pixels), block);
  }

  void corners(const Quad& quad, Axis across, Axis down, Color tail, Color head, Vertex* to) const {
    const Vec2 direction = unit_vector(quad.rotation);
    const Vec2 a{direction.x * across.extent, direction.y * across.extent};
    const Vec2 d{-direction.y * down.extent, direction.x * down.extent};
    const Vec2 from{across.from * texel_.x, down.from * texel_.y};
    const Vec2 until{across.to * texel_.x, down.to * texel_.y};
    const Vec2 top{quad.x - d.x, quad.y - d.y};
    const Vec2 bottom{quad.x + d.x, quad.y + d.y};
    to[0] = {top.x - a.x, top.y - a.y, tail, from.x, from.y};
    to[1] = {top.x + a.x, top.y + a.y, head, until.x, from.y};
    to[2] = {bottom.x - a.x, bottom.y - a.y, tail, from.x, until.y};
    to[3] = {bottom.x + a.x, bottom.y + a.y, head, until.x, until.y};
  }

  /// A side under `least` pixels is widened to that, and the colour dimmed to match.
  static Color widen(Vec2& size, float least, Color color) {
    if (std::min(size.x, size.y) >= least) return color;
    const float share = std::min(size.x, least) * std::min(size.y, least) / (least * least);
    size = {std::max(size.x, least), std::max(size.y, least)};
    return dimmed(color, share);
  }

  bool figure(const Quad& quad, Vertex* to) const {
    Vec2 size{quad.width * zoom_, quad.height * zoom_};
    if (!(size.x > 0 && size.y > 0)) return false;
    const Figure figure = quad.figure;
    const Color head = widen(size, figure == Figure::glow ? kMinGlowSize : 1, quad.color);
    const Color tail =
        figure == Figure::streak ? dimmed(head, std::min(1.F, quad.height / quad.width)) : head;
    corners(quad, along(figure, size.x, sheet_.x + block_left(figure)),
            along(figure, size.y, sheet_.y + block_top(figure)), tail, head, to);
    return true;
  }

  bool sprite(const Quad& quad, Vertex* to) const {
    const std::size_t number =
        static_cast<std::size_t>(quad.figure) - static_cast<std::size_t>(Figure::sprite);
    Vec2 size{quad.width * zoom_, std::abs(quad.height) * zoom_};
    if (number >= atlas_.frames.size() || !(size.x > 0 && size.y > 0)) return false;
    const Color color = widen(size, 1, quad.color);
    const AtlasFrame* frame = &atlas_.frames[number];
    while (static_cast<float>(frame->width) > size.x * kMaxSpriteDensity ||
           static_cast<float>(frame->height) > size.y * kMaxSpriteDensity) {
      frame = &atlas_.mipmaps[static_cast<std::size_t>(frame->smaller)];
    }
    const auto axis = [&](float pixels, int first, int texels) {
      return Axis{pixels / 2 * pixel_, static_cast<float>(first),
                  static_cast<float>(first + texels)};
    };
    corners(quad, axis(size.x, frame->x, frame->width),
            axis(std::copysign(size.y, quad.height), frame->y, frame->height), color, color, to);
    return true;
  }

  bool ribbon_segment(const Quad& first, const Quad& second, Vertex* to) const {
    const float widths = first.width + second.width;
    if (!(first.width >= 0 && second.width >= 0 && widths > 0)) return false;
    const Vec2 chord{second.x - first.x, second.y - first.y};
    const float length = std::sqrt(chord.x * chord.x + chord.y * chord.y);
    const CellSide side = side_for(widths / 2 * zoom_);
    const float u = hard(0, kLongestSide, sheet_.x + block_left(Figure::square)).from * texel_.x;
    const auto section = [&](const Quad& quad, Vertex* corner) {
      Vec2 ahead = unit_vector(quad.rotation);
      const float onward = ahead.x * chord.x + ahead.y * chord.y;
      if (std::abs(onward) < kMinJointCos * length) {
        ahead = {chord.x / length, chord.y / length};
      } else if (onward < 0) {
        ahead = {-ahead.x, -ahead.y};
      }
      Vec2 size{1, quad.width * zoom_};
      const Color color = widen(size, 1, quad.color);
      const Axis down = soft(size.y, side, sheet_.y + block_top(Figure::square));
      const Vec2 d{-ahead.y * down.extent, ahead.x * down.extent};
      corner[0] = {quad.x - d.x, quad.y - d.y, color, u, down.from * texel_.y};
      corner[2] = {quad.x + d.x, quad.y + d.y, color, u, down.to * texel_.y};
    };
    section(first, to);
    section(second, to + 1);
    return true;
  }

  Atlas atlas_;
  AtlasFrame sheet_;
  Vec2 texel_;
  float zoom_;
  float pixel_;  // in the world's units
};

}  // namespace

void MeshBuilder::build(std::span<const Quad> quads, std::span<const Batch> batches,
                        const AtlasBuilder& atlas, float zoom, Jobs* jobs) {
  batches_.clear();
  if (quads.size() > UINT32_MAX / kTriangles.size()) {
    throw std::length_error("there are too many quads for a mesh");
  }
  vertices_.reserve_discard(quads.size() * kCorners);
  const std::size_t capacity = vertices_.size() / kCorners;
  indices_.reserve(capacity * kTriangles.size());
  for (std::size_t i = indices_.size() / kTriangles.size(); i < quads.size(); ++i) {
    for (const std::uint32_t corner : kTriangles) {
      indices_.push_back(static_cast<std::uint32_t>(i * kCorners) + corner);
    }
  }
  batches_.reserve(batches.size());

  parallel_chunks(jobs, quads.size(), kQuadsPerJob, [&](std::size_t begin, std::size_t end) {
    const QuadMesher mesher(atlas, zoom);
    Vertex* to = &vertices_[begin * kCorners];
    for (const Quad& quad : quads.subspan(begin, end - begin)) {
      if (!mesher.write(quad, quads.data() + quads.size(), to)) {
        std::fill_n(to, kCorners, Vertex{0, 0, {0, 0, 0, 0}, 0, 0});
      }
      to += kCorners;
    }
  });
  for (const Batch& batch : batches) {
    batches_.push_back(
        {batch.first * kTriangles.size(), batch.count * kTriangles.size(), batch.blend});
  }
}

Mesh MeshBuilder::view() const {
  if (batches_.empty()) return {};
  const std::size_t count = batches_.back().first + batches_.back().count;
  return {{vertices_.data(), count / kTriangles.size() * kCorners},
          {indices_.data(), count},
          {batches_.data(), batches_.size()}};
}

}  // namespace mote::render
