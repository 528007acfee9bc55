#include "effect/image/image_budget.hpp"

#include <string>

#include "effect/image/pixels.hpp"
#include "effect/limits.hpp"

namespace mote {
namespace {

Failure check_sides(const std::string& what, int width, int height, int max_side) {
  if (width <= max_side && height <= max_side) return std::nullopt;
  return "needs " + what + " of " + format_size(width, height) + " pixels; the limit is " +
         std::to_string(max_side) + " a side";
}

}  // namespace

Failure ImageBudget::take_stencil(int width, int height) { return take_pixels(width, height, 1); }

Failure ImageBudget::take_frames(int width, int height, std::size_t count) {
  if (count > limits::kImages - images_) {
    return "brings the scene's frames and glyphs to " + std::to_string(images_ + count) +
           "; the limit is " + std::to_string(limits::kImages);
  }
  images_ += count;
  if (Failure failure = take_pixels(width, height, count)) return failure;
  return check_sides("a frame", width, height, kFrameSide);
}

Failure ImageBudget::take_pixels(int width, int height, std::size_t count) {
  if (Failure failure = check_sides("an image", width, height, limits::kImageSide)) return failure;
  const std::size_t area = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  if (area * count > limits::kImagePixels - pixels_) {
    return "brings the scene's images to " + std::to_string(pixels_ + area * count) +
           " pixels; the limit is " + std::to_string(limits::kImagePixels);
  }
  pixels_ += area * count;
  return std::nullopt;
}

}  // namespace mote
