// Scenes with other files beside them, and image files to put there.
#pragma once

#include <png.h>

#include <map>
#include <string>
#include <vector>

#include "support/sandbox.hpp"
#include "support/scenes.hpp"

namespace mote::scene_test {

/// Contents by name.
using Files = std::map<std::string, std::string>;

struct Loaded {
  std::optional<EffectData> data;
  Lines lines;  ///< With names relative to the scene, which is "s".
};

inline Loaded load_in(const test::Sandbox& folder, const std::string& scene) {
  folder.write("s", scene);
  const LoadResult result = load_scene(folder / "s");
  Loaded loaded{std::nullopt, lines_of(result)};
  if (result.effect) loaded.data = data_of(*result.effect);
  const std::string prefix = folder.path().string() + '/';
  for (std::string& line : loaded.lines) {
    for (std::size_t at = 0; (at = line.find(prefix)) != std::string::npos;) {
      line.erase(at, prefix.size());
    }
  }
  return loaded;
}

inline Loaded load_with(const std::string& scene, const Files& files) {
  const test::Sandbox folder;
  for (const auto& [name, bytes] : files) {
    std::filesystem::create_directories((folder / name).parent_path());
    folder.write(name, bytes);
  }
  return load_in(folder, scene);
}

/// Of a scene that must load with no warning.
inline EffectData data_with(const std::string& scene, const Files& files = {}) {
  const Loaded loaded = load_with(scene, files);
  if (!loaded.lines.empty()) throw std::runtime_error(testing::PrintToString(loaded.lines));
  return loaded.data.value();
}

/// The only diagnostic, from its key on.
inline std::string only_diagnostic(const Loaded& loaded) {
  if (loaded.lines.size() != 1) return testing::PrintToString(loaded.lines);
  EXPECT_EQ(loaded.data.has_value(), loaded.lines[0].find(": warning: ") != std::string::npos);
  return loaded.lines[0].substr(loaded.lines[0].find(' ') + 1);
}

struct PngForm {
  int type = PNG_COLOR_TYPE_RGBA;
  int depth = 8;
  bool interlaced = false;
  std::vector<png_color> palette{};
  std::vector<png_byte> palette_alpha{};
  std::optional<png_color_16> clear_color{};
};

/// `samples` has a byte for each, or two at 16 bits. The gamma is one that must be ignored.
inline std::string png_of(unsigned width, unsigned height, std::vector<png_byte> samples,
                          const PngForm& form = {}) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + count);
  };
  png_set_write_fn(png, &bytes, append, nullptr);
  png_set_IHDR(png, info, width, height, form.depth, form.type, form.interlaced ? 1 : 0, 0, 0);
  png_set_gAMA(png, info, 1.0);
  if (!form.palette.empty()) {
    png_set_PLTE(png, info, form.palette.data(), static_cast<int>(form.palette.size()));
    png_set_tRNS(png, info, form.palette_alpha.data(), static_cast<int>(form.palette_alpha.size()),
                 nullptr);
  }
  if (form.clear_color) png_set_tRNS(png, info, nullptr, 0, &*form.clear_color);
  std::vector<png_bytep> rows(height);
  for (std::size_t y = 0; y < height; ++y) rows[y] = &samples[y * samples.size() / height];
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

/// A PNG with a character for each pixel: a dot is clear, and any other is opaque with its code
/// for red.
inline std::string png_of(const Lines& rows) {
  std::vector<png_byte> samples;
  for (const std::string& row : rows) {
    for (const char c : row) {
      samples.insert(samples.end(),
                     {static_cast<png_byte>(c), 0, 0, static_cast<png_byte>(c == '.' ? 0 : 255)});
    }
  }
  return png_of(static_cast<unsigned>(rows[0].size()), static_cast<unsigned>(rows.size()), samples);
}

/// The characters of an image that png_of() made from rows, with a slash between rows.
inline std::string picture_of(const Image& image) {
  std::string text;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (i > 0 && i % static_cast<std::size_t>(image.width) == 0) text += '/';
    text += image.pixels[i].a == 0 ? '.' : static_cast<char>(image.pixels[i].r);
  }
  return text;
}

}  // namespace mote::scene_test
