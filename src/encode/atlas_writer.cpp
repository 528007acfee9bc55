// A texture atlas: images of any size, trimmed and packed into one.
#include <map>
#include <stdexcept>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "encode/sheet_files.hpp"
#include "image/decode.hpp"
#include "render/atlas/rect_packer.hpp"

namespace mote::encode {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_too_large(const fs::path& path) {
  throw std::runtime_error(path.string() +
                           ": the atlas would be too large, over 16384 a side or the area of 8192 "
                           "x 8192; pack fewer or smaller images");
}

void check_names(const std::vector<fs::path>& images) {
  std::map<fs::path, const fs::path*> seen;
  for (const fs::path& image : images) {
    const auto [first, inserted] = seen.emplace(image.filename(), &image);
    if (!inserted) {
      throw std::invalid_argument(first->second->string() + " and " + image.string() +
                                  " would have the same name in the atlas; rename or drop one");
    }
  }
}

void pack_atlas(const std::vector<fs::path>& images, const fs::path& path,
                const std::function<void(double)>& progress) {
  if (images.empty()) throw std::invalid_argument(path.string() + ": there are no images to pack");
  if (!lower_case(path.filename().string()).ends_with(".png")) {
    throw std::invalid_argument(path.string() + ": an atlas's name must end in .png");
  }
  SheetFiles files(path, images);
  check_names(images);

  std::vector<SheetFrame> frames;
  std::vector<Image> pieces;
  std::vector<render::RectSize> sizes;
  std::int64_t area = 0;
  for (const fs::path& file : images) {
    const Image image = image::read_image(file);
    const PixelBox trimmed = or_one_pixel(content_box(as_picture(image)));
    sizes.push_back({trimmed.width + 2 * kFrameMargin, trimmed.height + 2 * kFrameMargin});
    area += std::int64_t{sizes.back().width} * sizes.back().height;
    if (area > limits::kCanvasPixels) fail_too_large(path);
    frames.push_back({.name = json_name_string(file.filename().string(), file),
                      .trimmed = trimmed,
                      .source_width = image.width,
                      .source_height = image.height});
    pieces.push_back(cropped(image, trimmed));
    convert_alpha(pieces.back(), Alpha::straight);
    // Reading is about half of the work.
    if (progress) {
      progress(0.5 * static_cast<double>(frames.size()) / static_cast<double>(images.size()));
    }
  }

  const auto packed = render::pack_rects(sizes, limits::kCanvasSide);
  if (!packed || packed->sheet.width * packed->sheet.height > limits::kCanvasPixels) {
    fail_too_large(path);
  }
  Image atlas = make_blank_image(packed->sheet.width, packed->sheet.height);
  for (std::size_t n = 0; n < frames.size(); ++n) {
    frames[n].x = packed->positions[n].x + kFrameMargin;
    frames[n].y = packed->positions[n].y + kFrameMargin;
    paste(pieces[n], frames[n].x, frames[n].y, atlas);
    pieces[n] = {};
  }
  bleed_edges(atlas);
  files.write(atlas, Alpha::straight, frames);
  if (progress) progress(1);
  files.commit();
}

}  // namespace
}  // namespace mote::encode

void mote::write_atlas(const std::vector<std::filesystem::path>& images,
                       const std::filesystem::path& path,
                       const std::function<void(double)>& progress) {
  encode::pack_atlas(images, path, progress);
}
