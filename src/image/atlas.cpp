#include "image/atlas.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace mote::image {
Image cut_frame(const Image& sheet, const PackedFrame& frame) {
  const PixelBox area = frame.area;
  const PixelBox source = frame.source;
  if (area.x < 0 || area.y < 0 || area.x + area.width > sheet.width ||
      area.y + area.height > sheet.height) {
    throw Error("frame " + quote(frame.name) + ": lies outside the image, which is " +
                std::to_string(sheet.width) + " x " + std::to_string(sheet.height));
  }
  const int width = frame.rotated ? area.height : area.width;
  const int height = frame.rotated ? area.width : area.height;
  // Some packers let the area overhang the untrimmed frame, and give an empty frame no size.
  Image image = make_blank_image(std::max(source.width, 1), std::max(source.height, 1));
  for (int y = std::max(0, -source.y); y < std::min(height, source.height - source.y); ++y) {
    for (int x = std::max(0, -source.x); x < std::min(width, source.width - source.x); ++x) {
      const int across = !frame.rotated ? x : frame.anticlockwise ? y : height - 1 - y;
      const int down = !frame.rotated ? y : frame.anticlockwise ? width - 1 - x : x;
      image.pixels[pixel_index(image, source.x + x, source.y + y)] =
          sheet.pixels[pixel_index(sheet, area.x + across, area.y + down)];
    }
  }
  return image;
}

}  // namespace mote::image
