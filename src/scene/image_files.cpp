#include "scene/image_files.hpp"

#include <algorithm>

#include "effect/limits.hpp"
#include "image/atlas.hpp"
#include "image/decode.hpp"
#include "image/frame_choice.hpp"

namespace mote::scene {

namespace fs = std::filesystem;

fs::path find_sheet(const fs::path& atlas, std::string named, const ReadFile& read_file) {
  std::replace(named.begin(), named.end(), '\\', '/');
  std::vector<fs::path> places;
  if (!named.empty()) {
    places = {atlas.parent_path() / named, atlas.parent_path() / fs::path(named).filename()};
  }
  for (const char* extension : {".png", ".jpg", ".jpeg"}) {
    places.push_back(fs::path(atlas).replace_extension(extension));
  }
  const auto found = std::find_if(places.begin(), places.end(), [&](const fs::path& place) {
    return is_there(place, read_file);
  });
  return found != places.end() ? *found : places.front();
}

std::string ImageFiles::full_name(const std::string& name) const {
  return normal_name(folder_.path / name);
}

bool ImageFiles::has(const std::string& name) const {
  return is_there(folder_.path / name, folder_.read_file);
}

Image ImageFiles::read(const std::string& name, const SizeCheck& check) const {
  return read_image(folder_.path / name, check, folder_.read_file);
}

bool ImageFiles::add_atlas(const Sprite& sprite, const Path& path, std::vector<Image>& images,
                           FileContext& context) const {
  const fs::path file = folder_.path / sprite.atlas;
  AtlasFile atlas;
  std::vector<std::size_t> chosen;

  const auto parse = [&] {
    atlas = parse_atlas(read_named_file(file, limits::kFileBytes, folder_.read_file));
  };
  const auto choose = [&] { chosen = choose_frames(atlas, sprite.frames); };
  const auto cut = [&] {
    context.budget.take_images(chosen.size());
    for (const std::size_t i : chosen) {
      const PixelBox source = atlas.frames[i].source;
      context.budget.take_frame_pixels(std::max(source.width, 1), std::max(source.height, 1));
    }
    const fs::path image = find_sheet(file, atlas.image, folder_.read_file);
    const Image sheet = read_image(image, {}, folder_.read_file);
    if (atlas.width > 0 && atlas.height > 0 &&
        (atlas.width != sheet.width || atlas.height != sheet.height)) {
      context.warn(path / "atlas", file.string() + ": is for an image of " +
                                       by(atlas.width, atlas.height) + ", but " + image.string() +
                                       " is " + by(sheet.width, sheet.height));
    }
    for (const std::size_t i : chosen) images.push_back(cut_frame(sheet, atlas.frames[i]));
  };
  const auto attempt = [&](const char* key, const auto& step) {
    return context.attempt(path / key, [&] { naming(file, step); });
  };
  return attempt("atlas", parse) && attempt("frames", choose) && attempt("atlas", cut);
}

}  // namespace mote::scene
