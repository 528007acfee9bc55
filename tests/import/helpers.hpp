// Helpers that import and play effects, and the sample files that several tests share.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "import/importer.hpp"
#include "mote/film.hpp"
#include "support/assets.hpp"
#include "support/played.hpp"

namespace mote::test {

using scene_test::data_with;
using scene_test::png_of;

using Folder = std::map<std::string, std::string>;

inline auto reader_of(const Folder& files) {
  return [&files](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  };
}

inline std::string format_diagnostics(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + '\n';
  return text;
}

inline ImportResult import_of(const std::string& bytes, const Folder& files = {},
                              const ImportOptions& options = {}) {
  return import::import_bytes(bytes, "effect", {reader_of(files)}, options);
}

inline std::string scene_of(const std::string& bytes, const Folder& files = {}) {
  const ImportResult result = import_of(bytes, files);
  if (!result.scene) throw std::runtime_error(format_diagnostics(result.diagnostics));
  return result.scene->text;
}

inline std::string warnings_of(const std::string& bytes, const Folder& files = {}) {
  return format_diagnostics(import_of(bytes, files).diagnostics);
}

/// Empty if the import succeeds.
inline std::string import_errors(const std::string& bytes, const Folder& files = {}) {
  const ImportResult result = import_of(bytes, files);
  return result.scene ? "" : format_diagnostics(result.diagnostics);
}

inline Played play(const std::string& bytes, const Folder& files = {}) {
  const LoadResult result = parse_scene(bytes, "effect", {.read_file = reader_of(files)});
  if (!result.effect) throw std::runtime_error(format_diagnostics(result.diagnostics));
  return Played(*result.effect);
}

inline std::string sample(const std::string& name) {
  return contents(MOTE_SOURCE_DIR "/tests/import/files/" + name);
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, testing::HasSubstr(from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string white_png(unsigned width, unsigned height) {
  return png_of(width, height, std::vector<png_byte>(std::size_t{4} * width * height, 255));
}

/// The mean of some value of the particles.
template <class Value>
double mean_of(const std::vector<Particle>& particles, Value value) {
  double sum = 0;
  for (const Particle& particle : particles) sum += value(particle);
  return sum / static_cast<double>(particles.size());
}

/// The pixels of the canvas at a time.
inline std::vector<Color> pixels_at(Played& played, double time) {
  Film film(played.effect.canvas());
  const Picture picture = film.shoot(played.world, time);
  return {picture.pixels.begin(), picture.pixels.end()};
}

}  // namespace mote::test
