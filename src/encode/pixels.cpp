#include "encode/pixels.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace mote {
namespace {

/// Where a picture differs from the rows that `other` gives for each y.
template <class Rows>
Area difference_from(const Picture& picture, Rows other) {
  Area area;
  for (int y = 0; y < picture.height; ++y) {
    const std::span<const Color> row = row_of(picture, y);
    const Color* here = row.data();
    const Color* there = other(y);
    if (std::memcmp(here, there, row.size_bytes()) == 0) continue;
    if (area.empty()) area = {picture.width, y, 0, 0};
    int left = 0;
    while (left < area.left && here[left] == there[left]) ++left;
    int right = picture.width;
    while (right > area.right && here[right - 1] == there[right - 1]) --right;
    area = {left, area.top, right, y + 1};
  }
  return area;
}

/// The mean of the pixels around one, weighted by their alpha, of which there must be some.
Color surrounding_color(const Picture& picture, int x, int y) {
  std::array<int, 3> sum{};
  int weight = 0;
  for (int v = std::max(y - 1, 0); v < std::min(y + 2, picture.height); ++v) {
    const Color* row = row_of(picture, v).data();
    for (int u = std::max(x - 1, 0); u < std::min(x + 2, picture.width); ++u) {
      const Color pixel = row[u];
      sum = {sum[0] + pixel.r * pixel.a, sum[1] + pixel.g * pixel.a, sum[2] + pixel.b * pixel.a};
      weight += pixel.a;
    }
  }
  const auto mean = [&](int total) {
    return static_cast<std::uint8_t>((total + weight / 2) / std::max(weight, 1));
  };
  return {mean(sum[0]), mean(sum[1]), mean(sum[2]), 0};
}

}  // namespace

Area united(Area a, Area b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

Area content_of(const Picture& picture) {
  const Image nothing = make_blank_image(picture.width, 1);
  return difference_from(picture, [&](int /*y*/) { return nothing.pixels.data(); });
}

Area difference(const Picture& a, const Picture& b) {
  return difference_from(a, [&](int y) { return row_of(b, y).data(); });
}

void crop(const Picture& picture, Area area, Image& result) {
  result.width = area.width();
  result.height = area.height();
  result.pixels.resize(static_cast<std::size_t>(area.width()) *
                       static_cast<std::size_t>(area.height()));
  Color* out = result.pixels.data();
  for (int y = area.top; y < area.bottom; ++y) {
    const Color* row = row_of(picture, y).data();
    out = std::copy(row + area.left, row + area.right, out);
  }
}

void convert(Image& image, Alpha alpha) {
  if (alpha == Alpha::none) {
    for (Color& pixel : image.pixels) pixel.a = 255;
  } else if (alpha == Alpha::straight) {
    for (Color& pixel : image.pixels) pixel = unpremultiplied(pixel);
  }
}

// In place, since the pixels that change carry no weight.
void bleed(Image& image) {
  const Picture picture = view_of(image);
  const auto width = static_cast<std::size_t>(image.width);
  std::vector<std::uint8_t> visible(width + 2);  // in each column of three rows, from x = -1
  for (int y = 0; y < image.height; ++y) {
    const Color* above = row_of(picture, std::max(y - 1, 0)).data();
    const Color* below = row_of(picture, std::min(y + 1, image.height - 1)).data();
    Color* row = &image.pixels[static_cast<std::size_t>(y) * width];
    for (std::size_t x = 0; x < width; ++x) visible[x + 1] = above[x].a | row[x].a | below[x].a;
    for (std::size_t x = 0; x < width; ++x) {
      if ((visible[x] | visible[x + 1] | visible[x + 2]) == 0 || row[x].a != 0) continue;
      row[x] = surrounding_color(picture, static_cast<int>(x), y);
    }
  }
}

}  // namespace mote
