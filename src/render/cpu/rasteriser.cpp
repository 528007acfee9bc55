#include "render/cpu/rasteriser.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"
#include "render/cpu/slab.hpp"

namespace mote {
namespace {

constexpr std::size_t kQuadsPerJob = 4096;
constexpr std::size_t kTileBytes = kTileFloats * sizeof(float);

std::size_t pieces(std::size_t whole, std::size_t piece) { return (whole + piece - 1) / piece; }

/// A quad's extent across one band, so that a long slanted one goes only to the tiles it crosses.
std::uint32_t extent_in_band(std::span<const Quad> quads, std::size_t index,
                             const Footprints& footprints, const View& view, int band) {
  const std::uint32_t extent = footprints.across[index];
  const CellRange whole{static_cast<int>(extent & 0xffff), static_cast<int>(extent >> 16)};
  if (whole.last - whole.first < kTileWidth / kCellSide) return extent;
  const Quad& quad = quads[index];
  if (quad.figure == Figure::ribbon) return extent;
  const Vec2 centre{quad.x * view.scale + view.origin.x, quad.y * view.scale + view.origin.y};
  const Pose pose{quad.width * view.scale, std::abs(quad.height) * view.scale,
                  footprints.cos[index], footprints.sin[index]};
  const CellRange part = slab_along(centre, pose, quad.figure, kTileHeight).narrow(whole, band);
  if (part.first > part.last) return kEmptyExtent;
  return static_cast<std::uint32_t>(part.first | part.last << 16);
}

}  // namespace

Rasteriser::Rasteriser(const View& view, Color background, double fade, Execution execution)
    : view_(view),
      background_(background),
      keep_(static_cast<float>(1 - fade)),
      jobs_(execution.jobs),
      measure_(measure_kernel(execution.simd)),
      select_(select_kernel(execution.simd)),
      draw_sprite_(sprite_kernel(execution.simd)),
      draw_ribbon_(strip_kernel(execution.simd)),
      draw_tile_(tile_kernel(execution.simd)),
      tiles_across_(pieces(static_cast<std::size_t>(view.width), kTileWidth)),
      bands_(pieces(static_cast<std::size_t>(view.height), kTileHeight)),
      pixels_(static_cast<std::size_t>(view.width) * static_cast<std::size_t>(view.height)),
      afterimage_(fade < 1 ? tiles_across_ * bands_.size() * kTileFloats : 0),
      lingers_(tiles_across_ * bands_.size()) {
  std::fill_n(lingers_.data(), lingers_.size(), false);
}

Footprints Rasteriser::measure(std::span<const Quad> quads) {
  const std::size_t room = quads.size() + kSpareEntries;
  across_.reserve_discard(room);
  down_.reserve_discard(room);
  cos_.reserve_discard(room);
  sin_.reserve_discard(room);
  const Footprints footprints{across_.data(), down_.data(), cos_.data(), sin_.data()};
  parallel_for(jobs_, pieces(quads.size(), kQuadsPerJob), [&](std::size_t job) {
    const std::size_t begin = job * kQuadsPerJob;
    measure_(quads, begin, std::min(begin + kQuadsPerJob, quads.size()), view_, footprints);
  });
  return footprints;
}

// Each band scans all the quads, 16 at a time. That is cheaper than scattering them one at a time,
// and keeps their order with no merging. The first scan counts, so that no job has to allocate.
void Rasteriser::sort_into_bands(std::span<const Quad> quads, const Footprints& footprints) {
  const auto select = [&](std::size_t band, std::uint32_t* found) {
    constexpr std::uint32_t kCells = kTileHeight / kCellSide;
    const auto first = static_cast<std::uint32_t>(band) * kCells;
    return select_(footprints.down, quads.size(), first, first + kCells - 1, found);
  };
  Jobs* const jobs = quads.size() >= kQuadsPerJob ? jobs_ : nullptr;
  parallel_for(jobs, bands_.size(), [&](std::size_t i) { bands_[i].count = select(i, nullptr); });

  std::size_t entries = 0;
  for (const Band& band : bands_) entries += 2 * (band.count + kSpareEntries);
  band_entries_.reserve_discard(entries);
  std::uint32_t* next = band_entries_.data();
  for (Band& band : bands_) {
    band.quads = next;
    band.across = next + band.count + kSpareEntries;
    next = band.across + band.count + kSpareEntries;
  }

  parallel_for(jobs, bands_.size(), [&](std::size_t i) {
    const Band& band = bands_[i];
    if (band.count > 0) select(i, band.quads);
    for (std::size_t k = 0; k < band.count; ++k) {
      band.across[k] = extent_in_band(quads, band.quads[k], footprints, view_, static_cast<int>(i));
    }
  });
}

void Rasteriser::draw(std::span<const Quad> quads, std::span<const Batch> batches,
                      const Atlas& atlas, Result result) {
  const Footprints footprints = measure(quads);
  sort_into_bands(quads, footprints);

  const bool remembers = afterimage_.size() > 0;
  const Exposure exposure{.view = view_,
                          .quads = quads.data(),
                          .batches = batches,
                          .atlas = atlas,
                          .footprints = footprints,
                          .select = select_,
                          .draw_sprite = draw_sprite_,
                          .draw_ribbon = draw_ribbon_,
                          .background = background_,
                          .keep = keep_,
                          .persist = remembers && result != Result::picture,
                          .pixels = result != Result::afterimage ? pixels_.data() : nullptr};
  parallel_for(jobs_, lingers_.size(), [&](std::size_t i) {
    const std::size_t band = i / tiles_across_;
    draw_tile_(exposure, {.left = static_cast<int>(i % tiles_across_) * kTileWidth,
                          .top = static_cast<int>(band) * kTileHeight,
                          .band = &bands_[band],
                          .afterimage = remembers ? &afterimage_[i * kTileFloats] : nullptr,
                          .lingers = &lingers_[i]});
  });
}

Picture Rasteriser::picture() const {
  return {view_.width, view_.height, {pixels_.data(), pixels_.size()}};
}

std::array<std::uint32_t, 7> Rasteriser::settings() const {
  const auto word = [](auto value) { return bit_cast<std::uint32_t>(value); };
  return {word(view_.width),    word(view_.height), word(view_.scale), word(view_.origin.x),
          word(view_.origin.y), word(background_),  word(keep_)};
}

// The settings, a byte for each tile that tells whether anything lingers, and the tiles where it
// does.
std::size_t Rasteriser::save_afterimage(std::byte* to) const {
  std::size_t size = 0;
  const auto put = [&](const void* from, std::size_t bytes) {
    if (to != nullptr) std::memcpy(to + size, from, bytes);
    size += bytes;
  };
  put(settings().data(), sizeof settings());
  put(lingers_.data(), lingers_.size());
  for (std::size_t i = 0; i < lingers_.size(); ++i) {
    if (lingers_[i]) put(&afterimage_[i * kTileFloats], kTileBytes);
  }
  return size;
}

bool Rasteriser::restore_afterimage(std::span<const std::byte> saved) {
  const std::size_t head = sizeof settings() + lingers_.size();
  if (saved.size() < head || std::memcmp(saved.data(), settings().data(), sizeof settings()) != 0) {
    return false;
  }
  const auto flags = saved.subspan(sizeof settings(), lingers_.size());
  const auto tiles = static_cast<std::size_t>(std::count(flags.begin(), flags.end(), std::byte{1}));
  if (saved.size() != head + tiles * kTileBytes || tiles * kTileFloats > afterimage_.size()) {
    return false;
  }
  const std::byte* next = saved.data() + head;
  for (std::size_t i = 0; i < lingers_.size(); ++i) {
    lingers_[i] = flags[i] == std::byte{1};
    if (!lingers_[i]) continue;
    std::memcpy(&afterimage_[i * kTileFloats], next, kTileBytes);
    next += kTileBytes;
  }
  return true;
}

}  // namespace mote
