#include "effect/image/image_budget.hpp"

#include <string>

#include "base/error.hpp"
#include "effect/limits.hpp"

namespace mote {
namespace {

void check_sides(const std::string& what, int width, int height, int max_side) {
  if (width <= max_side && height <= max_side) return;
  throw Error("needs " + what + " of " + std::to_string(width) + " x " + std::to_string(height) +
              " pixels; the limit is " + std::to_string(max_side) + " a side");
}

}  // namespace

void ImageBudget::take_images(std::size_t count) {
  if (count > limits::kImages - images_) {
    throw Error("brings the scene's frames and glyphs to " + std::to_string(images_ + count) +
                "; the limit is " + std::to_string(limits::kImages));
  }
  images_ += count;
}

void ImageBudget::take_pixels(int width, int height, std::size_t count) {
  check_sides("an image", width, height, limits::kImageSide);
  const std::size_t area = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  if (area * count > limits::kImagePixels - pixels_) {
    throw Error("brings the scene's images to " + std::to_string(pixels_ + area * count) +
                " pixels; the limit is " + std::to_string(limits::kImagePixels));
  }
  pixels_ += area * count;
}

void ImageBudget::take_frame_pixels(int width, int height, std::size_t count) {
  take_pixels(width, height, count);
  check_sides("a frame", width, height, kFrameSide);
}

}  // namespace mote
