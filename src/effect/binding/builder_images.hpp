// The image source of EffectBuilder: images that were added as pixels, and no files.
#pragma once

#include <map>
#include <span>
#include <string>

#include "effect/binding/load_images.hpp"

namespace mote::binding {

class BuilderImages final : private ImageSource {
 public:
  /// The pixels have straight alpha. Returns an error message, or an empty string.
  std::string add(const std::string& name, int width, int height, std::span<const Color> pixels);

  /// Implements LoadFiles. Keys that need a file or a font are errors.
  void load(EffectData& effect, LoadContext& context) const;

 private:
  [[nodiscard]] std::string full_name(const std::string& name) const override { return name; }
  [[nodiscard]] bool has(const std::string& name) const override { return images_.count(name) > 0; }
  Failure read(const std::string& name, const AdmitSize& admit, Image& image) const override;
  bool add_atlas(const Sprite& sprite, const Path& path, std::vector<SharedImage>& images,
                 LoadContext& context) const override;

  std::map<std::string, Image> images_;
};

}  // namespace mote::binding
