// Loads the images of sprites and shapes from an ImageSource.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "effect/binding/load_context.hpp"
#include "effect/effect_data.hpp"
#include "effect/image/pixels.hpp"

namespace mote::binding {

/// Called with an image's size before its pixels are allocated.
using AdmitSize = std::function<Failure(int width, int height)>;

/// Provides images by the names that the scene uses.
class ImageSource {
 public:
  virtual ~ImageSource() = default;

  /// The canonical name, for messages and for sharing images.
  [[nodiscard]] virtual std::string full_name(const std::string& name) const = 0;

  [[nodiscard]] virtual bool has(const std::string& name) const = 0;

  /// Whether it has an image that is meant in place of the built-in texture of this name.
  [[nodiscard]] virtual bool hides_texture(const std::string& name) const { return has(name); }

  /// The message of a failure starts with the name.
  virtual Failure read(const std::string& name, const AdmitSize& admit, Image& image) const = 0;

  /// Appends the atlas frames of the sprite at `path`. Returns whether it succeeded.
  virtual bool add_atlas(const Sprite& sprite, const Path& path, std::vector<SharedImage>& images,
                         LoadContext& context) const = 0;
};

/// ImageSource::read() for an image that is already in memory.
Failure copy_image(const std::string& name, const Image& source, const AdmitSize& admit,
                   Image& image);

void load_images(EffectData& effect, const ImageSource& files, LoadContext& context);

}  // namespace mote::binding
