#include "scene/image_files.hpp"

#include <algorithm>

#include "effect/limits.hpp"
#include "image/atlas.hpp"
#include "image/decode.hpp"
#include "image/frame_selection.hpp"
#include "scene/atlas/atlas_file.hpp"

namespace mote::scene {

using binding::operator/;
namespace fs = std::filesystem;

fs::path find_sheet(const fs::path& atlas, const image::AtlasFile& contents, std::size_t page,
                    const files::FileReader& read_file) {
  std::string named = contents.pages[page].image;
  std::replace(named.begin(), named.end(), '\\', '/');
  std::vector<fs::path> paths;
  if (!named.empty()) {
    paths = {atlas.parent_path() / named, atlas.parent_path() / fs::path(named).filename()};
  }
  for (const char* extension : {".png", ".jpg", ".jpeg"}) {
    if (page > 0 && !named.empty()) break;  // the atlas's own name is that of its first page
    paths.push_back(fs::path(atlas).replace_extension(extension));
  }
  const auto found = std::find_if(paths.begin(), paths.end(), [&](const fs::path& path) {
    return files::file_exists(path, read_file);
  });
  return found != paths.end() ? *found : paths.front();
}

std::string ImageFiles::full_name(const std::string& name) const {
  return files::normalize_path(folder_.path / name);
}

bool ImageFiles::has(const std::string& name) const {
  return files::file_exists(folder_.path / name, folder_.reader);
}

// A page would have to ask its server about every built-in texture.
bool ImageFiles::hides_texture([[maybe_unused]] const std::string& name) const {
#ifdef __EMSCRIPTEN__
  return false;
#else
  std::error_code ignored;
  return folder_.reader.callback ? has(name) : fs::is_regular_file(folder_.path / name, ignored);
#endif
}

Failure ImageFiles::read(const std::string& name, const binding::AdmitSize& admit,
                         Image& image) const {
  const auto check = [&](int width, int height) { throw_on(admit(width, height)); };
  return binding::catch_error(
      [&] { image = image::read_image(folder_.path / name, check, folder_.reader); });
}

bool ImageFiles::add_atlas(const Sprite& sprite, const Path& path, std::vector<SharedImage>& images,
                           binding::LoadContext& context) const {
  const fs::path file = folder_.path / sprite.atlas;
  image::AtlasFile atlas;
  std::vector<std::size_t> chosen;

  const auto parse = [&] {
    atlas = parse_atlas(files::read_file(file, limits::kFileBytes, folder_.reader), loaders_);
  };
  const auto choose = [&] { chosen = image::select_frames(atlas, sprite.frames); };
  const auto cut = [&] {
    for (const std::size_t i : chosen) {
      const PixelBox source = atlas.frames[i].source;
      throw_on(context.budget.take_frames(std::max(source.width, 1), std::max(source.height, 1)));
    }
    std::vector<Image> frames(chosen.size());
    for (std::size_t page = 0; page < atlas.pages.size(); ++page) {
      const auto is_on_page = [&](std::size_t i) { return atlas.frames[i].page == page; };
      if (std::none_of(chosen.begin(), chosen.end(), is_on_page)) continue;
      const image::AtlasPage& about = atlas.pages[page];
      const fs::path image = find_sheet(file, atlas, page, folder_.reader);
      const Image sheet = image::read_image(image, {}, folder_.reader);
      if (about.width > 0 && about.height > 0 &&
          (about.width != sheet.width || about.height != sheet.height)) {
        context.warn(path / "atlas", file.string() + ": is for an image of " +
                                         format_size(about.width, about.height) + ", but " +
                                         image.string() + " is " +
                                         format_size(sheet.width, sheet.height));
      }
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (is_on_page(chosen[i])) frames[i] = image::cut_frame(sheet, atlas.frames[chosen[i]]);
      }
    }
    for (Image& frame : frames) images.emplace_back(std::move(frame));
  };
  const auto try_load = [&](const char* key, const auto& step) {
    return context.try_load(path / key, [&] { files::with_file_name(file, step); });
  };
  return try_load("atlas", parse) && try_load("frames", choose) && try_load("atlas", cut);
}

}  // namespace mote::scene
