#include "encode/pixels.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace mote::encode {
namespace {

/// The bounding box of the pixels that differ from the rows returned by other(y).
template <class Rows>
PixelBox difference_from(const Picture& picture, Rows other) {
  int left = picture.width;
  int right = 0;
  int top = -1;
  int bottom = 0;
  for (int y = 0; y < picture.height; ++y) {
    const std::span<const Color> row = pixel_row(picture, y);
    const Color* a = row.data();
    const Color* b = other(y);
    if (std::memcmp(a, b, row.size_bytes()) == 0) continue;
    if (top < 0) top = y;
    bottom = y + 1;
    int first = 0;
    while (first < left && a[first] == b[first]) ++first;
    int end = picture.width;
    while (end > right && a[end - 1] == b[end - 1]) --end;
    left = first;
    right = end;
  }
  return top < 0 ? PixelBox{} : PixelBox{left, top, right - left, bottom - top};
}

/// The alpha-weighted mean of a pixel's 3 x 3 neighbourhood, which must not be fully clear.
Color surrounding_color(const Picture& picture, int x, int y) {
  std::array<int, 3> sum{};
  int weight = 0;
  for (int v = std::max(y - 1, 0); v < std::min(y + 2, picture.height); ++v) {
    const Color* row = pixel_row(picture, v).data();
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

PixelBox content_box(const Picture& picture) {
  const Image blank_row = make_blank_image(picture.width, 1);
  return difference_from(picture, [&](int /*y*/) { return blank_row.pixels.data(); });
}

PixelBox difference_box(const Picture& a, const Picture& b) {
  return difference_from(a, [&](int y) { return pixel_row(b, y).data(); });
}

void convert_alpha(Image& image, Alpha alpha) {
  if (alpha == Alpha::none) {
    for (Color& pixel : image.pixels) pixel.a = 255;
  } else if (alpha == Alpha::straight) {
    for (Color& pixel : image.pixels) pixel = unpremultiplied(pixel);
  }
}

// This works in place, because the pixels that change have zero weight.
void bleed_edges(Image& image) {
  const Picture picture = as_picture(image);
  const auto width = static_cast<std::size_t>(image.width);
  std::vector<std::uint8_t> visible(width + 2);  // in each column of three rows, from x = -1
  for (int y = 0; y < image.height; ++y) {
    const Color* above = pixel_row(picture, std::max(y - 1, 0)).data();
    const Color* below = pixel_row(picture, std::min(y + 1, image.height - 1)).data();
    Color* row = &image.pixels[static_cast<std::size_t>(y) * width];
    for (std::size_t x = 0; x < width; ++x) visible[x + 1] = above[x].a | row[x].a | below[x].a;
    for (std::size_t x = 0; x < width; ++x) {
      if ((visible[x] | visible[x + 1] | visible[x + 2]) == 0 || row[x].a != 0) continue;
      row[x] = surrounding_color(picture, static_cast<int>(x), y);
    }
  }
}

Posterizer::Posterizer(int levels, Color background) {
  const int step = (255 + levels) / levels;
  const std::array<int, 4> exact{background.r, background.g, background.b, background.a};
  for (std::size_t c = 0; c < exact.size(); ++c) {
    for (int value = 1; value < 255; ++value) {
      const int distance = (std::abs(value - exact[c]) + (step - 1) / 2) / step * step;
      tables_[c][static_cast<std::size_t>(value)] = static_cast<std::uint8_t>(
          std::clamp(exact[c] + (value < exact[c] ? -distance : distance), 0, 255));
    }
    tables_[c].back() = 255;
  }
}

Picture Posterizer::reduce(const Picture& picture) {
  pixels_.resize(picture.pixels.size());
  std::transform(picture.pixels.begin(), picture.pixels.end(), pixels_.begin(), [&](Color pixel) {
    return Color{tables_[0][pixel.r], tables_[1][pixel.g], tables_[2][pixel.b],
                 tables_[3][pixel.a]};
  });
  return {picture.width, picture.height, pixels_};
}

}  // namespace mote::encode
