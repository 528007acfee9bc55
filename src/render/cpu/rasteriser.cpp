#include "render/cpu/rasteriser.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"
#include "render/cpu/strip.hpp"

namespace mote::render {
namespace {

constexpr std::size_t kQuadsPerJob = 4096;
constexpr std::size_t kTileBytes = kTileFloats * sizeof(float);

std::size_t divide_up(std::size_t count, std::size_t size) { return (count + size - 1) / size; }

/// The x extent of a quad within one row of tiles, so that a long diagonal quad is drawn only by
/// the tiles that it crosses.
std::uint32_t extent_in_row(std::span<const Quad> quads, std::size_t index,
                            const QuadBounds& bounds, const RasterView& view, int row,
                            float margin) {
  const std::uint32_t extent = bounds.x[index];
  const CellRange whole{static_cast<int>(extent & 0xffff), static_cast<int>(extent >> 16)};
  if (whole.last - whole.first < kTileWidth / kCellSize) return extent;
  const Quad& quad = quads[index];
  if (quad.figure == Figure::ribbon) return extent;
  const Vec2 center{quad.x * view.scale + view.origin.x, quad.y * view.scale + view.origin.y};
  const QuadShape shape{quad.width * view.scale + 2 * margin,
                        std::abs(quad.height) * view.scale + 2 * margin, bounds.cos[index],
                        bounds.sin[index]};
  const CellRange part = bounding_strip(center, shape, quad.figure, kTileHeight).clip(whole, row);
  if (part.first > part.last) return kEmptyExtent;
  return static_cast<std::uint32_t>(part.first | part.last << 16);
}

/// Replaces the bounds of a circle with those of its reach as a drop of a liquid.
void bound_drop(const Quad& quad, std::size_t index, const RasterView& view,
                const QuadBounds& bounds) {
  const float width = quad.width * view.scale;
  bool visible = width > kMinQuadSize && width < kMaxQuadSize &&
                 quad.height * view.scale > kMinQuadSize &&
                 bit_cast<std::uint32_t>(quad.color) != 0;
  const auto extent = [&, reach = drop_reach(width)](float center, int pixels) -> std::uint32_t {
    const auto last = static_cast<float>(pixels - 1);
    visible = visible && center + reach >= 0 && center - reach <= last + 1;
    if (!visible) return kEmptyExtent;
    const auto cell = [&](float pixel) {
      return static_cast<std::uint32_t>(std::clamp(pixel, 0.F, last)) / kCellSize;
    };
    return cell(center - reach + 0.5F) | cell(center + reach - 0.5F) << 16;
  };
  bounds.x[index] = extent(quad.x * view.scale + view.origin.x, view.width);
  bounds.y[index] = extent(quad.y * view.scale + view.origin.y, view.height);
  bounds.cos[index] = bounds.sin[index] = 0;  // which keeps extent_in_row() from clipping it
}

}  // namespace

Rasteriser::Rasteriser(const RasterView& view, Color background, double fade, Execution execution,
                       bool high_range, const Post& post)
    : view_(view),
      background_(background),
      keep_(static_cast<float>(1 - fade)),
      jobs_(execution.jobs),
      compute_bounds_(bounds_kernel(execution.simd)),
      select_(select_kernel(execution.simd)),
      draw_liquid_(liquid_kernel(execution.simd)),
      shade_(shade_kernels(execution.simd)),
      draw_tile_(tile_kernel(execution.simd)),
      ceiling_(high_range || has_post(post) ? kMaxLight : 1),
      tiles_per_row_(divide_up(static_cast<std::size_t>(view.width), kTileWidth)),
      rows_(divide_up(static_cast<std::size_t>(view.height), kTileHeight)),
      pixels_(static_cast<std::size_t>(view.width) * static_cast<std::size_t>(view.height)),
      afterimage_(fade < 1 ? tiles_per_row_ * rows_.size() * kTileFloats : 0),
      has_afterimage_(tiles_per_row_ * rows_.size()) {
  std::fill_n(has_afterimage_.data(), has_afterimage_.size(), false);
  if (!has_post(post)) return;
  post_.emplace(post, view, background, execution);
  background_.a = 0;
}

void Rasteriser::set_backdrop(std::span<const Color> pixels) {
  backdrop_ = Buffer<float>(has_afterimage_.size() * kTileFloats);
  std::fill_n(backdrop_.data(), backdrop_.size(), 0.F);
  const auto width = static_cast<std::size_t>(view_.width);
  parallel_for(jobs_, static_cast<std::size_t>(view_.height), [&](std::size_t y) {
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t tile = y / kTileHeight * tiles_per_row_ + x / kTileWidth;
      const std::size_t cell =
          y % kTileHeight / kCellSize * (kTileWidth / kCellSize) + x % kTileWidth / kCellSize;
      float* const to = &backdrop_[tile * kTileFloats + cell * kCellFloats +
                                   y % kCellSize * kCellSize + x % kCellSize];
      const Color pixel = pixels[y * width + x];
      const auto over = [&](int above, int below) {
        const int level = above + (below * (255 - pixel.a) + 127) / 255;
        return static_cast<float>(level) * (1.F / 255);
      };
      to[0] = over(pixel.r, background_.r);
      to[kCellPixels] = over(pixel.g, background_.g);
      to[2 * kCellPixels] = over(pixel.b, background_.b);
      to[3 * kCellPixels] = post_ ? 0 : 1;
    }
  });
}

QuadBounds Rasteriser::compute_bounds(std::span<const Quad> quads, bool shaded) {
  const std::size_t capacity = quads.size() + kPaddingEntries;
  x_extents_.reserve_discard(capacity);
  y_extents_.reserve_discard(capacity);
  cos_.reserve_discard(capacity);
  sin_.reserve_discard(capacity);
  const QuadBounds bounds{x_extents_.data(), y_extents_.data(), cos_.data(), sin_.data()};
  parallel_for(jobs_, divide_up(quads.size(), kQuadsPerJob), [&](std::size_t job) {
    const std::size_t begin = job * kQuadsPerJob;
    compute_bounds_(quads, begin, std::min(begin + kQuadsPerJob, quads.size()), view_, bounds,
                    shaded);
  });
  return bounds;
}

// Each row scans all the quads, 16 at a time. That is cheaper than scattering them one at a time,
// and keeps their order without merging. A first scan only counts, so that no job has to allocate.
void Rasteriser::bin_into_rows(std::span<const Quad> quads, const QuadBounds& bounds, bool shaded) {
  const auto select = [&](std::size_t row, std::uint32_t* found) {
    constexpr std::uint32_t kCells = kTileHeight / kCellSize;
    const auto first = static_cast<std::uint32_t>(row) * kCells;
    return select_(bounds.y, quads.size(), first, first + kCells - 1, found);
  };
  Jobs* const jobs = quads.size() >= kQuadsPerJob ? jobs_ : nullptr;
  parallel_for(jobs, rows_.size(), [&](std::size_t i) { rows_[i].count = select(i, nullptr); });

  std::size_t entries = 0;
  for (const TileRow& row : rows_) entries += 2 * (row.count + kPaddingEntries);
  row_entries_.reserve_discard(entries);
  std::uint32_t* next = row_entries_.data();
  for (TileRow& row : rows_) {
    row.quads = next;
    row.x = next + row.count + kPaddingEntries;
    next = row.x + row.count + kPaddingEntries;
  }

  parallel_for(jobs, rows_.size(), [&](std::size_t i) {
    const TileRow& row = rows_[i];
    if (row.count > 0) select(i, row.quads);
    for (std::size_t k = 0; k < row.count; ++k) {
      row.x[k] = extent_in_row(quads, row.quads[k], bounds, view_, static_cast<int>(i),
                               shaded ? kSnapMargin : 0);
    }
  });
}

const std::uint32_t* Rasteriser::count_copies(std::span<const Shading> shadings) {
  copies_.clear();
  EraseGroups groups;
  std::uint32_t copies = 0;
  for (const Shading& shading : shadings) {
    copies += groups.needs_copy(shading) ? 1U : 0U;
    copies_.push_back(copies);
  }
  return copies > 0 ? copies_.data() : nullptr;
}

template <class Work>
void Rasteriser::for_each_tile(bool in_frame, Work work) {
  const std::size_t tiles = has_afterimage_.size();
  if (in_frame && frame_.size() == 0) {
    has_frame_ = Buffer<bool>(tiles);
    frame_ = Buffer<float>(tiles * kTileFloats);
  }
  parallel_for(jobs_, tiles, [&](std::size_t i) {
    const std::size_t row = i / tiles_per_row_;
    work(Tile{.left = static_cast<int>(i % tiles_per_row_) * kTileWidth,
              .top = static_cast<int>(row) * kTileHeight,
              .row = &rows_[row],
              .afterimage = afterimage_.size() > 0 ? &afterimage_[i * kTileFloats] : nullptr,
              .has_afterimage = &has_afterimage_[i],
              .frame = in_frame ? &frame_[i * kTileFloats] : nullptr,
              .has_frame = in_frame ? &has_frame_[i] : nullptr,
              .backdrop = shown_backdrop_ != nullptr ? shown_backdrop_ + i * kTileFloats : nullptr},
         i);
  });
}

void Rasteriser::draw_pass(const RasterContext& context, bool in_frame) {
  for_each_tile(in_frame, [&](const Tile& tile, std::size_t /*i*/) { draw_tile_(context, tile); });
}

void Rasteriser::distort(const RasterContext& context, std::size_t batch, float* cells) {
  if (distorted_.size() == 0) distorted_ = Buffer<float>(frame_.size());
  // Until the last pass sets them, the flags say which tiles have changed.
  for_each_tile(true, [&](Tile tile, std::size_t i) {
    tile.frame = cells + i * kTileFloats;
    has_frame_[i] = shade_.distort(context, tile, batch, cells, &distorted_[i * kTileFloats]);
  });
  for_each_tile(true, [&](const Tile& /*tile*/, std::size_t i) {
    if (has_frame_[i])
      std::memcpy(cells + i * kTileFloats, &distorted_[i * kTileFloats], kTileBytes);
  });
}

void Rasteriser::draw_distorted(RasterContext& context) {
  shown_backdrop_ = backdrop_.data();
  for (std::size_t batch = 0; batch < context.shaded.shadings.size(); ++batch) {
    if (context.shaded.shadings[batch].output != Shading::Output::distort) continue;
    context.end_quad = context.batches[batch].first;
    context.last_pass = false;
    draw_pass(context, true);
    distort(context, batch, frame_.data());
    if (post_ && shown_backdrop_ != nullptr) {
      if (context.first_pass) {
        if (distorted_backdrop_.size() == 0) distorted_backdrop_ = Buffer<float>(backdrop_.size());
        std::copy_n(backdrop_.data(), backdrop_.size(), distorted_backdrop_.data());
        shown_backdrop_ = distorted_backdrop_.data();
      }
      distort(context, batch, distorted_backdrop_.data());
    }
    context.first_quad = context.end_quad + context.batches[batch].count;
    context.first_pass = false;
  }
  context.last_pass = true;
}

void Rasteriser::draw(std::span<const Quad> quads, std::span<const Batch> batches,
                      const Atlas& atlas, Result result, std::span<const Material> materials,
                      const Shaded& shaded) {
  const QuadBounds bounds = compute_bounds(quads, !shaded.shadings.empty());
  for (std::size_t i = 0; i < materials.size(); ++i) {
    if (materials[i] != Material::liquid) continue;
    parallel_chunks(jobs_, batches[i].count, kQuadsPerJob, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = batches[i].first + begin; k < batches[i].first + end; ++k) {
        bound_drop(quads[k], k, view_, bounds);
      }
    });
  }
  bin_into_rows(quads, bounds, !shaded.shadings.empty());

  const bool keeps_afterimage = afterimage_.size() > 0;
  RasterContext context{.view = view_,
                        .quads = quads.data(),
                        .batches = batches,
                        .materials = materials.empty() ? nullptr : materials.data(),
                        .shaded = shaded,
                        .copies = count_copies(shaded.shadings),
                        .atlas = atlas,
                        .bounds = bounds,
                        .select = select_,
                        .draw_liquid = draw_liquid_,
                        .draw_shaded = shade_.draw,
                        .ceiling = ceiling_,
                        .background = background_,
                        .keep = keep_,
                        .persist = keeps_afterimage && result != Result::picture,
                        .pixels = result != Result::afterimage ? pixels_.data() : nullptr};
  draw_distorted(context);
  if (!post_ || context.pixels == nullptr) return draw_pass(context, !context.first_pass);

  context.post = &post_->context();
  context.finish_tile = post_->has_bloom() ? post_->kernels().extract : post_->kernels().develop;
  draw_pass(context, !context.first_pass || post_->has_bloom());
  if (post_->has_bloom()) {
    post_->blur();
    for_each_tile(true, [&](const Tile& tile, std::size_t /*i*/) {
      post_->kernels().develop(context, tile, *tile.has_frame ? tile.frame : nullptr);
    });
  }
  post_->outline(context.pixels);
}

Picture Rasteriser::picture() const {
  return {view_.width, view_.height, {pixels_.data(), pixels_.size()}};
}

std::array<std::uint32_t, 7> Rasteriser::settings() const {
  const auto word = [](auto value) { return bit_cast<std::uint32_t>(value); };
  return {word(view_.width),    word(view_.height), word(view_.scale), word(view_.origin.x),
          word(view_.origin.y), word(background_),  word(keep_)};
}

// The format is the settings, then one byte per tile that says whether it has an afterimage, then
// the floats of the tiles that have one.
std::size_t Rasteriser::save_afterimage(std::byte* to) const {
  std::size_t size = 0;
  const auto append = [&](const void* from, std::size_t bytes) {
    if (to != nullptr) std::memcpy(to + size, from, bytes);
    size += bytes;
  };
  append(settings().data(), sizeof settings());
  append(has_afterimage_.data(), has_afterimage_.size());
  for (std::size_t i = 0; i < has_afterimage_.size(); ++i) {
    if (has_afterimage_[i]) append(&afterimage_[i * kTileFloats], kTileBytes);
  }
  return size;
}

bool Rasteriser::restore_afterimage(std::span<const std::byte> saved) {
  const std::size_t header_size = sizeof settings() + has_afterimage_.size();
  if (saved.size() < header_size ||
      std::memcmp(saved.data(), settings().data(), sizeof settings()) != 0) {
    return false;
  }
  const auto flags = saved.subspan(sizeof settings(), has_afterimage_.size());
  const auto tiles = static_cast<std::size_t>(std::count(flags.begin(), flags.end(), std::byte{1}));
  if (saved.size() != header_size + tiles * kTileBytes ||
      tiles * kTileFloats > afterimage_.size()) {
    return false;
  }
  const std::byte* next = saved.data() + header_size;
  for (std::size_t i = 0; i < has_afterimage_.size(); ++i) {
    has_afterimage_[i] = flags[i] == std::byte{1};
    if (!has_afterimage_[i]) continue;
    std::memcpy(&afterimage_[i * kTileFloats], next, kTileBytes);
    next += kTileBytes;
  }
  return true;
}

}  // namespace mote::render
