#include "image_budget.hpp"

#include <stdexcept>
#include <string>

#include "effect_limits.hpp"

namespace mote {

void ImageBudget::take_images(std::size_t count) {
  if (count > limits::kImages - images_) {
    throw std::runtime_error("brings the scene's frames and glyphs to " +
                             std::to_string(images_ + count) + "; the limit is " +
                             std::to_string(limits::kImages));
  }
  images_ += count;
}

void ImageBudget::take_pixels(int width, int height, std::size_t count) {
  if (width > limits::kImageSide || height > limits::kImageSide) {
    throw std::runtime_error("needs an image of " + std::to_string(width) + " x " +
                             std::to_string(height) + " pixels; the limit is " +
                             std::to_string(limits::kImageSide) + " a side");
  }
  const std::size_t area = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  if (area * count > limits::kImagePixels - pixels_) {
    throw std::runtime_error("brings the scene's images to " +
                             std::to_string(pixels_ + area * count) + " pixels; the limit is " +
                             std::to_string(limits::kImagePixels));
  }
  pixels_ += area * count;
}

}  // namespace mote
