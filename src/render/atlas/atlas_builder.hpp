// Packs images, with their borders and mipmaps, into the single texture of an Atlas.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "effect/image/shared_image.hpp"
#include "mote/atlas.hpp"
#include "render/atlas/rect_packer.hpp"

namespace mote::render {

/// The texture ends in this many transparent rows, so that a filter may load blocks of texels that
/// overhang a frame.
inline constexpr int kSpareAtlasRows = 2;

/// Images that get consecutive frames, such as those of one effect.
using ImageList = std::span<const SharedImage>;

/// It only grows: no frame moves, and no pixel of a frame changes. So a copy shares the texture,
/// and adding to the copy leaves the original valid. Only the latest copy may be added to.
class AtlasBuilder {
 public:
  /// Gives frames to the lists that have none. Equal images share their pixels, and an empty one
  /// is one transparent pixel. Returns false, and is then fit only to be discarded, if they do not
  /// fit 16384 x 16384 pixels or there are more frames than a Figure can index.
  [[nodiscard]] bool add(std::span<const ImageList> lists, bool with_figures = false);

  /// The frame of a list's first image, if the list has been added or is empty.
  [[nodiscard]] std::optional<std::uint32_t> first_frame(ImageList list) const;

  /// Whether most of the pixels belong to none of these lists.
  [[nodiscard]] bool is_mostly_unused(std::span<const ImageList> lists) const;

  [[nodiscard]] bool has_figures() const { return figures_.width > 0; }
  [[nodiscard]] AtlasFrame figures() const { return figures_; }

  /// Valid until the next add().
  [[nodiscard]] Atlas view() const;

 private:
  std::optional<RectPosition> allocate(RectSize size);
  bool grow_for(RectSize size);
  bool place(std::span<AtlasFrame> frames);

  std::shared_ptr<Image> texture_ = std::make_shared<Image>();
  std::vector<AtlasRegion> free_regions_;
  std::vector<AtlasFrame> frames_;
  std::vector<AtlasFrame> mipmaps_;
  std::vector<AtlasChange> changes_;
  std::map<std::uint64_t, std::uint32_t> frame_by_hash_;  ///< Of each image, and of each list.
  std::size_t image_pixels_ = 0;
  AtlasFrame figures_;
  std::uint64_t version_ = 0;
};

}  // namespace mote::render
