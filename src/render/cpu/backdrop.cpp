#include "render/cpu/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace mote::render {
namespace {

/// The pixels of the image, along one axis, that make one pixel of the result.
struct Taps {
  std::size_t first = 0;
  Vector<float> weights{};
};

/// `stride` is the pixels of the image for each of the result.
Vector<Taps> plan_taps(int from, int to, double stride, bool nearest) {
  Vector<Taps> all;
  const double radius = std::max(stride, 1.0);
  const auto within = [&](double pixel) {
    return static_cast<std::size_t>(std::clamp(pixel, 0.0, from - 1.0));
  };
  for (int i = 0; i < to; ++i) {
    const double center = (i + 0.5 - to / 2.0) * stride + from / 2.0;
    if (nearest || stride == 1) {
      all.push_back({within(center), {1}});
      continue;
    }
    Taps taps{within(center - radius)};
    float total = 0;
    for (std::size_t k = taps.first; k <= within(center + radius); ++k) {
      const double distance = std::abs(static_cast<double>(k) + 0.5 - center);
      total += taps.weights.emplace_back(static_cast<float>(std::max(1 - distance / radius, 0.0)));
    }
    for (float& weight : taps.weights) weight /= total;
    all.push_back(std::move(taps));
  }
  return all;
}

}  // namespace

Vector<Color> scale_to_cover(const Picture& image, int width, int height, bool nearest) {
  const double stride = std::min(1.0 * image.width / width, 1.0 * image.height / height);
  const Vector<Taps> columns = plan_taps(image.width, width, stride, nearest);
  const auto* const channels = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
  Vector<float> row(sizeof(Color) * static_cast<std::size_t>(image.width));
  Vector<Color> pixels;
  pixels.reserve(columns.size() * static_cast<std::size_t>(height));
  for (const Taps& rows : plan_taps(image.height, height, stride, nearest)) {
    std::fill(row.begin(), row.end(), 0.F);
    const std::uint8_t* from = channels + rows.first * row.size();
    for (const float weight : rows.weights) {
      for (float& sum : row) sum += weight * static_cast<float>(*from++);
    }
    for (const Taps& taps : columns) {
      std::array<float, sizeof(Color)> sums{};
      const float* next = &row[taps.first * sums.size()];
      for (const float weight : taps.weights) {
        for (float& sum : sums) sum += weight * *next++;
      }
      const auto level = [&](std::size_t c) {
        return static_cast<std::uint8_t>(std::min(std::floor(sums[c] + 0.5F), 255.F));
      };
      pixels.push_back({level(0), level(1), level(2), level(3)});
    }
  }
  return pixels;
}

}  // namespace mote::render
