// The images of one add() are packed tightly into a sheet, which then takes a free region of the
// texture. What is left of that region is cut in two (guillotine packing).

#include "render/atlas/atlas_builder.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/random.hpp"
#include "effect/limits.hpp"
#include "mote/draw_list.hpp"
#include "render/atlas/figure_sheet.hpp"
#include "render/atlas/mipmaps.hpp"

namespace mote::render {
namespace {

constexpr std::size_t kMaxFrames = 0x10000 - static_cast<std::size_t>(Figure::sprite);
constexpr int kMaxSide = limits::kImageSide - kSpareAtlasRows;
constexpr std::size_t kMaxChanges = 16;

std::uint64_t hash_of(ImageList list) {
  std::uint64_t hash = list.size();
  for (const SharedImage& image : list) hash = combine(hash, image.hash());
  return hash;
}

AtlasFrame frame_of_size(int width, int height) {
  // A side that is clamped here is still too long to be packed.
  const auto side = [](int length) {
    return static_cast<std::uint16_t>(std::clamp(length, 1, limits::kImageSide));
  };
  return {.width = side(width), .height = side(height)};
}

/// Returns a frame for each image, followed by their mipmaps. They have sizes and links, but no
/// positions yet. The first mipmap will have the index `first_mipmap`.
std::vector<AtlasFrame> make_mip_chains(std::span<const Image* const> images,
                                        std::size_t first_mipmap) {
  std::vector<AtlasFrame> frames;
  for (const Image* image : images) frames.push_back(frame_of_size(image->width, image->height));
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (frames[i].width == 1 && frames[i].height == 1) continue;
    frames[i].smaller = static_cast<std::int32_t>(first_mipmap + frames.size() - images.size());
    frames.push_back(frame_of_size(half_size(frames[i].width), half_size(frames[i].height)));
  }
  return frames;
}

AtlasRegion joined(const AtlasRegion& a, const AtlasRegion& b) {
  if (a.width == 0) return b;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

}  // namespace

std::optional<RectPosition> AtlasBuilder::allocate(RectSize size) {
  AtlasRegion* best = nullptr;
  for (AtlasRegion& region : free_regions_) {
    if (region.width >= size.width && region.height >= size.height &&
        (best == nullptr || region.width * region.height < best->width * best->height)) {
      best = &region;
    }
  }
  if (best == nullptr) return std::nullopt;
  const auto [x, y, width, height] = *best;
  const bool wide = width - size.width > height - size.height;  // the larger part stays whole
  *best = {x + size.width, y, width - size.width, wide ? height : size.height};
  free_regions_.push_back({x, y + size.height, wide ? size.width : width, height - size.height});
  return RectPosition{x, y};
}

// The texture grows by half at least, so that copying it costs little for each image.
bool AtlasBuilder::grow_for(RectSize size) {
  const Image& old = *texture_;
  const int old_height = std::max(old.height - kSpareAtlasRows, 0);
  const bool fits_beside = old.width + size.width <= kMaxSide;
  const bool fits_below = old_height + size.height <= kMaxSide;
  if (!fits_beside && !fits_below) return false;
  const bool beside = fits_beside && (old.width <= old_height || !fits_below);
  const auto longer = [](int side, int by) {
    return std::min(side + std::max(by, side / 2), kMaxSide);
  };
  const int width = beside ? longer(old.width, size.width) : std::max(old.width, size.width);
  const int height = beside ? std::max(old_height, size.height) : longer(old_height, size.height);
  free_regions_.push_back({old.width, 0, width - old.width, beside ? height : old_height});
  free_regions_.push_back({0, old_height, beside ? old.width : width, height - old_height});

  const auto row = [](auto& image, int y) {
    return image.pixels.begin() + static_cast<std::ptrdiff_t>(y) * image.width;
  };
  Image grown{width, height + kSpareAtlasRows};
  grown.pixels.assign(static_cast<std::size_t>(width) * static_cast<std::size_t>(grown.height),
                      Color{0, 0, 0, 0});
  for (int y = 0; y < old_height; ++y) std::copy_n(row(old, y), old.width, row(grown, y));
  texture_ = std::make_shared<Image>(std::move(grown));
  changes_.clear();
  return true;
}

bool AtlasBuilder::place(std::span<AtlasFrame> frames) {
  std::vector<RectSize> sizes;
  sizes.reserve(frames.size());
  for (const AtlasFrame& frame : frames) {
    sizes.push_back({frame.width + 2 * kBorder, frame.height + 2 * kBorder});
  }
  const std::optional<PackedRects> packed = pack_rects(sizes, kMaxSide);
  if (!packed) return false;
  std::optional<RectPosition> corner = allocate(packed->sheet);
  if (!corner && grow_for(packed->sheet)) corner = allocate(packed->sheet);
  if (!corner) return false;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    frames[i].x = static_cast<std::uint16_t>(corner->x + packed->positions[i].x + kBorder);
    frames[i].y = static_cast<std::uint16_t>(corner->y + packed->positions[i].y + kBorder);
  }
  for (AtlasChange& change : changes_) {
    change.region =
        joined(change.region, {corner->x, corner->y, packed->sheet.width, packed->sheet.height});
  }
  return true;
}

bool AtlasBuilder::add(std::span<const ImageList> lists, bool with_figures) {
  with_figures = with_figures && !has_figures();
  const std::size_t old_count = frames_.size();
  std::vector<std::uint32_t> sources;  // for each new frame, the first one that has its image
  std::vector<const Image*> images;
  std::uint64_t version = combine(version_, with_figures ? 1 : 0);
  for (const ImageList list : lists) {
    if (first_frame(list)) continue;
    const auto next = [&] { return static_cast<std::uint32_t>(old_count + sources.size()); };
    frame_by_hash_[hash_of(list)] = next();
    version = combine(version, hash_of(list));
    for (const SharedImage& image : list) {
      const auto [entry, is_new] = frame_by_hash_.try_emplace(image.hash(), next());
      if (is_new) images.push_back(&*image);
      sources.push_back(entry->second);
    }
  }
  if (sources.empty() && !with_figures) return true;
  if (old_count + sources.size() > kMaxFrames) return false;

  if (changes_.size() == kMaxChanges) changes_.erase(changes_.begin());
  changes_.push_back({version_});
  version_ = version | 1;
  std::vector<AtlasFrame> placed = make_mip_chains(images, mipmaps_.size());
  if (with_figures) placed.push_back({.width = kSheetSide, .height = kSheetSide});
  if (!placed.empty() && !place(placed)) return false;
  if (with_figures) {
    figures_ = placed.back();
    placed.pop_back();
    blit_with_border(figure_sheet().pixels, figures_, *texture_);
  }
  mipmaps_.insert(mipmaps_.end(), placed.begin() + std::ssize(images), placed.end());
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (!images[i]->pixels.empty()) blit_mip_chain(*images[i], placed[i], mipmaps_, *texture_);
    image_pixels_ += images[i]->pixels.size();
  }
  std::size_t next_placed = 0;
  for (const std::uint32_t source : sources) {
    frames_.push_back(source == frames_.size() ? placed[next_placed++]
                                               : AtlasFrame{frames_[source]});
  }
  return true;
}

std::optional<std::uint32_t> AtlasBuilder::first_frame(ImageList list) const {
  if (list.empty()) return 0;
  const auto found = frame_by_hash_.find(hash_of(list));
  return found != frame_by_hash_.end() ? std::optional(found->second) : std::nullopt;
}

bool AtlasBuilder::is_mostly_unused(std::span<const ImageList> lists) const {
  std::vector<char> counted(frames_.size());
  std::size_t used = 0;
  for (const ImageList list : lists) {
    for (const SharedImage& image : list) {
      const auto found = frame_by_hash_.find(image.hash());
      if (found == frame_by_hash_.end() || std::exchange(counted[found->second], 1) != 0) continue;
      used += image->pixels.size();
    }
  }
  return 2 * used < image_pixels_;
}

Atlas AtlasBuilder::view() const {
  return {texture_->width, texture_->height, texture_->pixels, frames_,
          mipmaps_,        version_,         changes_};
}

}  // namespace mote::render
