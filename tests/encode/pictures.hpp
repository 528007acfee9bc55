// Test pictures, and a helper that writes them.
#pragma once

#include <random>

#include "encode/decoders.hpp"
#include "mote/output.hpp"

namespace mote::test {

inline constexpr Color kNothing{0, 0, 0, 0};

inline void save(const std::filesystem::path& path, const std::vector<Bitmap>& frames,
                 const FrameWriterOptions& options = {}) {
  const auto writer = FrameWriter::open(path, options);
  for (const Bitmap& frame : frames) writer->add(frame.picture());
  writer->finish();
}

/// Random pixels from a random palette of that size.
inline Bitmap noise(int width, int height, std::size_t colors, unsigned seed) {
  std::mt19937 random(seed);
  const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
  std::vector<Color> palette(colors);
  for (Color& color : palette) color = {byte(), byte(), byte()};
  Bitmap bitmap(width, height);
  for (Color& pixel : bitmap.pixels) pixel = palette[random() % colors];
  return bitmap;
}

}  // namespace mote::test
