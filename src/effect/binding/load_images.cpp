#include "effect/binding/load_images.hpp"

#include <map>
#include <tuple>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "effect/image/pixels.hpp"
#include "effect/image/textures.hpp"
#include "effect/look_images.hpp"
#include "effect/looks.hpp"

namespace mote::binding {
namespace {

class SpriteLoader {
 public:
  SpriteLoader(std::vector<SharedImage>& images, const ImageSource& files, LoadContext& context)
      : images_(images), files_(files), context_(context) {}

  /// `key` is the one that names the file, in the table at `path`.
  void load(Sprite& sprite, const Path& path, const char* key = "file") {
    const Source source = make_cache_key(sprite);
    if (const auto known = loaded_.find(source); known != loaded_.end()) {
      std::tie(sprite.first_image, sprite.image_count) = known->second;
      return;
    }
    path_ = path;
    const std::size_t first = images_.size();
    const bool added = sprite.atlas.empty() ? context_.record(path / key, add_file(sprite))
                                            : files_.add_atlas(sprite, path, images_, context_);
    if (!added) return;
    sprite.first_image = static_cast<std::uint32_t>(first);
    sprite.image_count = static_cast<std::uint32_t>(images_.size() - first);
    loaded_[source] = {sprite.first_image, sprite.image_count};
  }

  /// The first frame of the `texture` of the table at `path`.
  ImageIndex load_texture(const std::string& file, const Path& path) {
    if (!context_.is_valid(path / "texture")) return std::nullopt;
    Sprite sprite{.file = file};
    load(sprite, path, "texture");
    return sprite.image_count > 0 ? ImageIndex(sprite.first_image) : std::nullopt;
  }

  /// Adds an image that is made from the key at `path`.
  ImageIndex add(Image image, const Path& path) {
    if (!context_.record(path, context_.budget.take_frames(image.width, image.height))) {
      return std::nullopt;
    }
    images_.emplace_back(std::move(image));
    return static_cast<std::uint32_t>(images_.size() - 1);
  }

  /// Null if the name is that of a user's image.
  [[nodiscard]] const BuiltInTexture* built_in(const std::string& name) const {
    const BuiltInTexture* const texture = find_texture(name);
    return texture == nullptr || is_reserved_texture(name) || !files_.hides_texture(name) ? texture
                                                                                          : nullptr;
  }

 private:
  /// Identifies a file and the frames selected from it.
  using Source = std::tuple<std::string, std::string, std::string>;

  [[nodiscard]] Source make_cache_key(const Sprite& sprite) const {
    if (!sprite.atlas.empty()) {
      return {"atlas", files_.full_name(sprite.atlas), sprite.frames};
    }
    const std::string grid = format_number(sprite.grid.x) + ' ' + format_number(sprite.grid.y);
    if (const BuiltInTexture* texture = built_in(sprite.file)) {
      return {"built in", std::string(texture->name), grid};
    }
    return {"file", files_.full_name(sprite.file), grid};
  }

  Failure add_file(const Sprite& sprite) {
    const auto columns = static_cast<int>(sprite.grid.x);
    const auto rows = static_cast<int>(sprite.grid.y);
    if (const BuiltInTexture* texture = built_in(sprite.file)) {
      if (columns * rows > 1) context_.warn(path_ / "grid", "has no effect on a built-in texture");
      return add_texture(*texture);
    }
    if (Failure failure = check_texture_name(sprite.file)) return failure;
    return add_grid(sprite.file, columns, rows);
  }

  /// A bare word that names no file is probably a misspelt built-in texture.
  [[nodiscard]] Failure check_texture_name(const std::string& name) const {
    if (name.find_first_of("./") != std::string::npos || files_.has(name)) return std::nullopt;
    std::vector<std::string> names;
    for (const BuiltInTexture& texture : built_in_textures()) names.emplace_back(texture.name);
    return "must be a file or a built-in texture, and there is no file " + quote(name) +
           suggestion(name, names);
  }

  Failure add_texture(const BuiltInTexture& texture) {
    if (Failure failure = context_.budget.take_frames(kTextureSide, kTextureSide, texture.frames)) {
      return failure;
    }
    for (const SharedImage& image : texture.images()) images_.push_back(image);
    return std::nullopt;
  }

  Failure add_grid(const std::string& file, int columns, int rows) {
    const std::size_t count = static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
    const auto admit = [&](int width, int height) -> Failure {
      if (columns > width || rows > height) {
        return "is " + format_size(width, height) + " pixels, too few for a grid of " +
               format_size(columns, rows);
      }
      return context_.budget.take_frames(width / columns, height / rows, count);
    };
    Image sheet;
    if (Failure failure = files_.read(file, admit, sheet)) return failure;
    if (count == 1) {
      images_.emplace_back(std::move(sheet));
      return std::nullopt;
    }

    const int width = sheet.width / columns;
    const int height = sheet.height / rows;
    if (sheet.width % columns != 0 || sheet.height % rows != 0) {
      context_.warn(path_ / "grid", "does not divide the image's " +
                                        format_size(sheet.width, sheet.height) +
                                        " pixels; frames of " + format_size(width, height) +
                                        " are cut at the nearest pixels");
    }
    const auto start = [](int cell, int cells, int side) {
      return (cell * side + cells / 2) / cells;
    };
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        images_.emplace_back(cropped(sheet, {start(column, columns, sheet.width),
                                             start(row, rows, sheet.height), width, height}));
      }
    }
    return std::nullopt;
  }

  std::vector<SharedImage>& images_;
  const ImageSource& files_;
  LoadContext& context_;
  Path path_;  ///< The path of the sprite being loaded.
  std::map<Source, std::pair<std::uint32_t, std::uint32_t>> loaded_;  ///< First, and count.
};

Failure load_stencil(Shape& shape, const ImageSource& files, ImageBudget& budget) {
  if (shape.file.empty()) return "an image shape must name its file";
  const auto admit = [&](int width, int height) { return budget.take_stencil(width, height); };
  if (Failure failure = files.read(shape.file, admit, shape.stencil)) return failure;
  if (has_opaque_pixel(shape.stencil)) return std::nullopt;
  return files.full_name(shape.file) + ": has no pixel that is at least half opaque";
}

void load_shape(Shape& shape, const Path& path, const ImageSource& files, LoadContext& context) {
  if (shape.type != ShapeType::image || !context.is_valid(path)) return;
  context.record(path / "file", load_stencil(shape, files, context.budget));
}

void load_sprite(Emitter& emitter, const Path& path, SpriteLoader& loader, LoadContext& context) {
  if (emitter.draw == DrawMode::sprite && !emitter.sprite) emitter.sprite.emplace();
  if (!emitter.sprite || !context.is_valid(path / "sprite")) return;
  if (emitter.draw != DrawMode::streak && emitter.draw < DrawMode::beam) {
    if (emitter.draw != DrawMode::circle && emitter.draw != DrawMode::sprite) {
      context.warn(path / "draw", "has no effect, since there is a sprite");
    }
    emitter.draw = DrawMode::sprite;
  }
  loader.load(*emitter.sprite, path / "sprite");
}

void load_look_images(Emitter& emitter, const Path& path, SpriteLoader& loader) {
  if (emitter.trail && !emitter.trail->texture.empty()) {
    emitter.trail->image = loader.load_texture(emitter.trail->texture, path / "trail");
  }
  if (emitter.erode && emitter.erode->texture != Erode::kSelf) {
    emitter.erode->image = loader.load_texture(emitter.erode->texture, path / "erode");
    const BuiltInTexture* const texture = loader.built_in(emitter.erode->texture);
    emitter.erode->tileable = texture != nullptr && texture->tileable;
  }
  if (!emitter.color_map.empty()) {
    emitter.color_map_image = loader.add(draw_color_map(emitter.color_map), path / "color_map");
  }
  if (emitter.draw == DrawMode::ring || emitter.draw == DrawMode::polygon) {
    emitter.shape_image = loader.add(draw_shape_likeness(emitter), path / "draw");
  }
}

}  // namespace

Failure copy_image(const std::string& name, const Image& source, const AdmitSize& admit,
                   Image& image) {
  if (const Failure failure = admit(source.width, source.height)) return name + ": " + *failure;
  image = source;
  return std::nullopt;
}

void load_images(EffectData& effect, const ImageSource& files, LoadContext& context) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    for_each_shape(effect.emitters[i], [&](Shape& shape, bool of_goal) {
      load_shape(shape, shape_path(i, of_goal), files, context);
    });
  }
  SpriteLoader loader(effect.images, files, context);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Path path{"emitter", i};
    load_sprite(effect.emitters[i], path, loader, context);
    if (context.is_valid(path)) load_look_images(effect.emitters[i], path, loader);
  }
}

}  // namespace mote::binding
