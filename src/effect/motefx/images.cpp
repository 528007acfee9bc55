#include "effect/motefx/images.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "effect/image/pixels.hpp"
#include "effect/image/textures.hpp"
#include "effect/limits.hpp"
#include "effect/look_images.hpp"

namespace mote::motefx {
namespace {

enum class Encoding : std::uint8_t { rgba, white, built_in };

void write_pixels(ByteWriter& out, const Image& image) {
  const bool white = std::all_of(image.pixels.begin(), image.pixels.end(),
                                 [](Color pixel) { return pixel == white_at(pixel.a); });
  out.enumerator(white ? Encoding::white : Encoding::rgba, 2);
  out.index(static_cast<std::size_t>(image.width));
  out.index(static_cast<std::size_t>(image.height));
  if (white) {
    for (const Color pixel : image.pixels) out.plain(pixel.a);
  } else {
    out.bytes.append(reinterpret_cast<const char*>(image.pixels.data()),
                     image.pixels.size() * sizeof(Color));
  }
}

/// `admit` is called with the size.
template <class Admit>
Image read_pixels(ByteReader& in, Encoding encoding, const Admit& admit) {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  in.index(width);
  in.index(height);
  Image image{static_cast<int>(width), static_cast<int>(height)};
  if (width == 0 || height == 0) in.fail("an image is empty");
  if (const Failure failure = admit(image.width, image.height)) in.fail("it " + *failure);
  if (in.failure()) return {};

  const std::size_t area = pixel_index(image, 0, image.height);
  const std::string_view bytes = in.take(encoding == Encoding::white ? area : area * sizeof(Color));
  if (in.failure()) return {};
  if (encoding == Encoding::rgba) {
    const auto* const first = reinterpret_cast<const Color*>(bytes.data());
    image.pixels.assign(first, first + area);
    return image;
  }
  image.pixels.resize(area);
  auto* const pixels = reinterpret_cast<unsigned char*>(image.pixels.data());
  for (std::size_t i = 0; i < area; ++i) {
    const std::uint32_t pixel = static_cast<std::uint8_t>(bytes[i]) * 0x01010101U;
    std::memcpy(pixels + i * sizeof pixel, &pixel, sizeof pixel);
  }
  return image;
}

/// For each image, the built-in texture that begins there, or null.
std::vector<const BuiltInTexture*> find_built_in_textures(const EffectData& effect) {
  std::vector<const BuiltInTexture*> found(effect.images.size());
  const auto mark = [&](const std::string& name, ImageIndex first) {
    const BuiltInTexture* const texture = first ? find_texture(name) : nullptr;
    if (texture == nullptr || *first + texture->frames > found.size()) return;
    const std::span<const SharedImage> frames = texture->images();
    if (std::equal(frames.begin(), frames.end(), &effect.images[*first])) found[*first] = texture;
  };
  for (const Emitter& emitter : effect.emitters) {
    if (emitter.sprite) mark(emitter.sprite->file, emitter.sprite->first_image);
    if (emitter.trail) mark(emitter.trail->texture, emitter.trail->image);
    if (emitter.erode) mark(emitter.erode->texture, emitter.erode->image);
  }
  return found;
}

void read_built_in_texture(ByteReader& in, ImageBudget& budget, std::vector<SharedImage>& images) {
  const std::string_view name = in.text();
  const BuiltInTexture* const texture = name.empty() ? nullptr : find_texture(name);
  if (texture == nullptr) return in.fail("there is no built-in texture " + quote(name));
  if (const Failure failure = budget.take_frames(kTextureSide, kTextureSide, texture->frames)) {
    return in.fail("it " + *failure);
  }
  const std::span<const SharedImage> frames = texture->images();
  images.insert(images.end(), frames.begin(), frames.end());
}

bool is_valid(const Glyph& glyph, std::size_t images) {
  const auto is_bounded = [](Vec2 v) {
    return std::abs(v.x) <= limits::kMagnitude && std::abs(v.y) <= limits::kMagnitude;
  };
  return glyph.image < images && is_bounded(glyph.centre) && is_bounded(glyph.size);
}

bool has_its_images(const Emitter& emitter, const std::vector<SharedImage>& images) {
  const auto agrees = [&](ImageIndex image, bool needed) {
    return image ? needed && *image < images.size() : !needed;
  };
  const DrawMode draw = emitter.draw;
  const std::optional<Sprite>& sprite = emitter.sprite;
  const bool sprite_agrees = sprite ? !emitter.shape_image && sprite->image_count > 0 &&
                                          sprite->first_image + sprite->image_count <= images.size()
                                    : draw != DrawMode::sprite;
  const auto has_its_glyphs = [&](const PlacedParticle& particle) {
    return std::all_of(particle.glyphs.begin(), particle.glyphs.end(),
                       [&](const Glyph& glyph) { return is_valid(glyph, images.size()); });
  };
  return sprite_agrees &&
         agrees(emitter.shape_image, draw == DrawMode::ring || draw == DrawMode::polygon) &&
         agrees(emitter.color_map_image, !emitter.color_map.empty()) &&
         (!emitter.color_map_image || is_color_map(*images[*emitter.color_map_image])) &&
         (!emitter.trail || emitter.trail->image < images.size()) &&
         (!emitter.erode || emitter.erode->image < images.size()) &&
         std::all_of(emitter.particles.begin(), emitter.particles.end(), has_its_glyphs);
}

}  // namespace

void write_images(ByteWriter& out, const EffectData& effect) {
  const std::vector<const BuiltInTexture*> built_in = find_built_in_textures(effect);
  out.index(effect.images.size());
  for (std::size_t i = 0; i < effect.images.size();) {
    if (const BuiltInTexture* const texture = built_in[i]) {
      out.enumerator(Encoding::built_in, 3);
      out.text(texture->name);
      i += texture->frames;
    } else {
      write_pixels(out, *effect.images[i]);
      out.plain(effect.images[i++].hash());
    }
  }
}

void read_images(ByteReader& in, ImageBudget& budget, std::vector<SharedImage>& images) {
  std::uint32_t count = 0;
  in.index(count);
  images.reserve(std::min<std::size_t>(count, limits::kImages));
  while (images.size() < count && !in.failure()) {
    Encoding encoding{};
    in.enumerator(encoding, 3);
    if (encoding == Encoding::built_in) {
      read_built_in_texture(in, budget, images);
      continue;
    }
    Image image = read_pixels(
        in, encoding, [&](int width, int height) { return budget.take_frames(width, height); });
    std::uint64_t hash = 0;
    in.plain(hash);
    if (!in.failure()) images.emplace_back(std::move(image), hash);
  }
}

void write_stencil(ByteWriter& out, const Image& stencil) { write_pixels(out, stencil); }

void read_stencil(ByteReader& in, ImageBudget& budget, Image& stencil) {
  Encoding encoding{};
  in.enumerator(encoding, 2);
  stencil = read_pixels(in, encoding,
                        [&](int width, int height) { return budget.take_stencil(width, height); });
  if (!has_opaque_pixel(stencil)) in.fail("a shape has no opaque pixel");
}

Failure check_image_references(const EffectData& effect) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (has_its_images(effect.emitters[i], effect.images)) continue;
    return "the images of " + quote(name_of(effect, i)) + " do not fit its keys";
  }
  return std::nullopt;
}

}  // namespace mote::motefx
