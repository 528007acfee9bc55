#include "load_sprites.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "effect_limits.hpp"
#include "image/atlas.hpp"
#include "image/decode.hpp"
#include "image/frame_choice.hpp"
#include "image/textures.hpp"
#include "named_file.hpp"
#include "wording.hpp"

namespace mote::scene {
namespace {

namespace fs = std::filesystem;

std::string by(int width, int height) {
  return std::to_string(width) + " x " + std::to_string(height);
}

bool is_there(const fs::path& file) {
  std::error_code error;
  return fs::exists(file, error);
}

const BuiltInTexture* find_texture(std::string_view name) {
  for (const BuiltInTexture& texture : built_in_textures()) {
    if (name.empty() || texture.name == name) return &texture;
  }
  return nullptr;
}

/// Atlases often keep a path from their author's disk, or a name from before they were renamed.
fs::path find_sheet(const fs::path& atlas, std::string named) {
  std::replace(named.begin(), named.end(), '\\', '/');
  std::vector<fs::path> places;
  if (!named.empty()) {
    places = {atlas.parent_path() / named, atlas.parent_path() / fs::path(named).filename()};
  }
  for (const char* extension : {".png", ".jpg", ".jpeg"}) {
    places.push_back(fs::path(atlas).replace_extension(extension));
  }
  const auto found = std::find_if(places.begin(), places.end(), is_there);
  return found != places.end() ? *found : places.front();
}

class SpriteLoader {
 public:
  SpriteLoader(std::vector<Image>& images, FileContext& context)
      : images_(images), context_(context) {}

  void load(Sprite& sprite, const Path& path) {
    const Source source = source_of(sprite);
    if (const auto known = loaded_.find(source); known != loaded_.end()) {
      sprite.first_image = known->second->first_image;
      sprite.image_count = known->second->image_count;
      return;
    }
    path_ = path;
    const std::size_t first = images_.size();
    if (!(sprite.atlas.empty() ? add_file(sprite) : add_atlas(sprite))) return;
    sprite.first_image = static_cast<std::uint32_t>(first);
    sprite.image_count = static_cast<std::uint32_t>(images_.size() - first);
    loaded_[source] = &sprite;
  }

 private:
  /// A file, and which frames of it.
  using Source = std::tuple<std::string, fs::path, std::string>;

  static Source source_of(const Sprite& sprite) {
    if (!sprite.atlas.empty()) {
      return {"atlas", fs::path(sprite.atlas).lexically_normal(), sprite.frames};
    }
    const std::string grid = spell(sprite.grid.x) + ' ' + spell(sprite.grid.y);
    if (const BuiltInTexture* texture = find_texture(sprite.file)) {
      return {"built in", texture->name, grid};
    }
    return {"file", fs::path(sprite.file).lexically_normal(), grid};
  }

  bool add_file(const Sprite& sprite) {
    const auto columns = static_cast<int>(sprite.grid.x);
    const auto rows = static_cast<int>(sprite.grid.y);
    return context_.attempt(path_ / "file", [&] {
      if (const BuiltInTexture* texture = find_texture(sprite.file)) {
        if (columns * rows > 1)
          context_.warn(path_ / "grid", "has no effect on a built-in texture");
        add_texture(*texture);
      } else {
        refuse_unknown_texture(sprite.file);
        add_grid(context_.folder / sprite.file, columns, rows);
      }
    });
  }

  /// A bare word that names no file was meant for a built-in texture.
  void refuse_unknown_texture(const std::string& name) const {
    if (name.find_first_of("./") != std::string::npos || is_there(context_.folder / name)) return;
    std::vector<std::string> names;
    for (const BuiltInTexture& texture : built_in_textures()) names.emplace_back(texture.name);
    throw std::runtime_error("must be a file or " + alternatives(names) +
                             ", and there is no file " + quote(name) + suggestion(name, names));
  }

  void add_texture(const BuiltInTexture& texture) {
    context_.budget.take_images(texture.frames);
    context_.budget.take_pixels(kTextureSide, kTextureSide, texture.frames);
    for (std::size_t i = 0; i < texture.frames; ++i) images_.push_back(texture.draw(i));
  }

  void add_grid(const fs::path& file, int columns, int rows) {
    const std::size_t count = static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
    Image sheet = read_image(file, [&](int width, int height) {
      if (columns > width || rows > height) {
        throw std::runtime_error("is " + by(width, height) + " pixels, too few for a grid of " +
                                 by(columns, rows));
      }
      context_.budget.take_images(count);
      context_.budget.take_pixels(width / columns, height / rows, count);
    });
    if (count == 1) return images_.push_back(std::move(sheet));

    const int width = sheet.width / columns;
    const int height = sheet.height / rows;
    if (sheet.width % columns != 0 || sheet.height % rows != 0) {
      context_.warn(path_ / "grid", "does not divide the image's " + by(sheet.width, sheet.height) +
                                        " pixels; frames of " + by(width, height) +
                                        " are cut at the nearest pixels");
    }
    const auto start = [](int cell, int cells, int side) {
      return (cell * side + cells / 2) / cells;
    };
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        images_.push_back(cropped(sheet, {start(column, columns, sheet.width),
                                          start(row, rows, sheet.height), width, height}));
      }
    }
  }

  bool add_atlas(const Sprite& sprite) {
    const fs::path file = context_.folder / sprite.atlas;
    const auto attempt = [&](const char* key, const auto& step) {
      return context_.attempt(path_ / key, [&] { naming(file, step); });
    };
    AtlasFile atlas;
    std::vector<std::size_t> chosen;
    return attempt("atlas",
                   [&] { atlas = parse_atlas(read_named_file(file, limits::kFileBytes)); }) &&
           attempt("frames", [&] { chosen = choose_frames(atlas, sprite.frames); }) &&
           attempt("atlas", [&] { add_frames(file, atlas, chosen); });
  }

  void add_frames(const fs::path& file, const AtlasFile& atlas,
                  const std::vector<std::size_t>& chosen) {
    context_.budget.take_images(chosen.size());
    for (const std::size_t i : chosen) {
      const PixelBox source = atlas.frames[i].source;
      context_.budget.take_pixels(std::max(source.width, 1), std::max(source.height, 1));
    }
    const fs::path image = find_sheet(file, atlas.image);
    const Image sheet = read_image(image);
    if (atlas.width > 0 && atlas.height > 0 &&
        (atlas.width != sheet.width || atlas.height != sheet.height)) {
      context_.warn(path_ / "atlas", file.string() + ": is for an image of " +
                                         by(atlas.width, atlas.height) + ", but " + image.string() +
                                         " is " + by(sheet.width, sheet.height));
    }
    for (const std::size_t i : chosen) images_.push_back(cut_frame(sheet, atlas.frames[i]));
  }

  std::vector<Image>& images_;
  FileContext& context_;
  Path path_;  ///< Of the sprite being loaded.
  std::map<Source, const Sprite*> loaded_;
};

}  // namespace

void load_sprites(EffectData& effect, FileContext& context) {
  SpriteLoader loader(effect.images, context);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Emitter& emitter = effect.emitters[i];
    const Path path{"emitter", i};
    if (emitter.draw == DrawAs::sprite && !emitter.sprite) emitter.sprite.emplace();
    if (!emitter.sprite || !context.is_sound(path / "sprite")) continue;
    if (emitter.draw == DrawAs::square || emitter.draw == DrawAs::glow) {
      context.warn(path / "draw", "has no effect, since there is a sprite");
    }
    if (emitter.draw != DrawAs::streak) emitter.draw = DrawAs::sprite;
    loader.load(*emitter.sprite, path / "sprite");
  }
}

}  // namespace mote::scene
