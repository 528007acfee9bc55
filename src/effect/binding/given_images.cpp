#include "effect/binding/given_images.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "effect/image/textures.hpp"
#include "effect/limits.hpp"

namespace mote::scene {
namespace {

void refuse_key(Path path, const char* need, FileContext& context) {
  if (!context.is_sound(path)) return;
  context.problems.push_back(
      {std::move(path), std::string("needs ") + need + ", which only the scene reader can load"});
}

}  // namespace

std::string GivenImages::add(const std::string& name, int width, int height,
                             std::span<const Color> pixels) {
  if (name.empty()) return "an image must have a name";
  const std::string subject = "the image " + quote(name);
  if (find_texture(name) != nullptr) return subject + " has the name of a built-in texture";
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kImageSide) {
    return subject + " is " + by(width, height) + " pixels; a side must be from 1 to " +
           std::to_string(limits::kImageSide);
  }
  Image image{width, height};
  if (pixels.size() != index_of(image, 0, height)) {
    return subject + " is " + by(width, height) + " pixels, but " + std::to_string(pixels.size()) +
           " are given";
  }
  image.pixels.resize(pixels.size());
  std::transform(pixels.begin(), pixels.end(), image.pixels.begin(), premultiplied);
  images_[name] = std::move(image);
  return "";
}

void GivenImages::load(EffectData& effect, FileContext& context) const {
  load_images(effect, *this, context);
  if (!effect.labels.font.empty()) refuse_key({"labels", "font"}, "a font", context);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    if (!emitter.particles_file.empty()) {
      refuse_key({"emitter", i, "particles"}, "a file", context);
    }
    if (emitter.shape.type == ShapeType::text) {
      refuse_key({"emitter", i, "shape", "text"}, "a font", context);
    }
    for (std::size_t k = 0; k < emitter.particles.size(); ++k) {
      if (emitter.particles[k].label.empty()) continue;
      refuse_key({"emitter", i, "particle", k, "label"}, "a font", context);
    }
  }
}

Image GivenImages::read(const std::string& name, const SizeCheck& check) const {
  const auto found = images_.find(name);
  if (found == images_.end()) throw std::runtime_error(name + ": no image was added by this name");
  try {
    check(found->second.width, found->second.height);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(name + ": " + error.what());
  }
  return found->second;
}

bool GivenImages::add_atlas(const Sprite& /*sprite*/, const Path& path,
                            std::vector<Image>& /*images*/, FileContext& context) const {
  refuse_key(path / "atlas", "a file", context);
  return false;
}

}  // namespace mote::scene
