#include "effect/binding/builder_images.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "effect/looks.hpp"

namespace mote::binding {
namespace {

constexpr const char* kNeedsFile = "needs a file, which only the scene reader can load";

}  // namespace

std::string BuilderImages::add(const std::string& name, int width, int height,
                               std::span<const Color> pixels) {
  if (name.empty()) return "an image must have a name";
  const std::string subject = "the image " + quote(name);
  if (is_reserved_texture(name)) return subject + " has the name of a built-in texture";
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kImageSide) {
    return subject + " is " + format_size(width, height) + " pixels; a side must be from 1 to " +
           std::to_string(limits::kImageSide);
  }
  Image image{width, height};
  if (pixels.size() != pixel_index(image, 0, height)) {
    return subject + " is " + format_size(width, height) + " pixels, but " +
           std::to_string(pixels.size()) + " are given";
  }
  image.pixels.resize(pixels.size());
  std::transform(pixels.begin(), pixels.end(), image.pixels.begin(), premultiplied);
  images_[name] = std::move(image);
  return "";
}

void BuilderImages::load(EffectData& effect, LoadContext& context) const {
  load_images(effect, *this, context);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (!effect.emitters[i].particles_file.empty())
      context.reject({"emitter", i, "particles"}, kNeedsFile);
  }
  if (!effect.post.palette.file.empty()) context.reject({"post", "palette"}, kNeedsFile);
  reject_text(effect, "needs a font, which only the scene reader can load", context);
}

Failure BuilderImages::read(const std::string& name, const AdmitSize& admit, Image& image) const {
  const auto found = images_.find(name);
  if (found == images_.end()) return name + ": no image was added by this name";
  return copy_image(name, found->second, admit, image);
}

bool BuilderImages::add_atlas(const Sprite& /*sprite*/, const Path& path,
                              std::vector<SharedImage>& /*images*/, LoadContext& context) const {
  context.reject(path / "atlas", kNeedsFile);
  return false;
}

}  // namespace mote::binding
