// What the reader takes from the disk, libpng, libjpeg, ICU and pugixml elsewhere.

#include <algorithm>
#include <utility>

#include "host.hpp"
#include "image/decoders.hpp"
#include "image/xml_rows.hpp"
#include "scene/charset.hpp"
#include "scene/disk.hpp"
#include "scene/json_reader.hpp"

namespace mote {
namespace {

Image decode_in_browser(const SizeCheck& check) {
  PixelBox size;
  host::is_yes(host::decode_image(size));
  Image image = admit_image(static_cast<std::uint32_t>(size.width),
                            static_cast<std::uint32_t>(size.height), check);
  host::take_next(image.pixels.data());
  std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), premultiplied);
  return image;
}

}  // namespace

Image decode_png(std::string_view /*bytes*/, const SizeCheck& check) {
  return decode_in_browser(check);
}

Image decode_jpeg(std::string_view /*bytes*/, const SizeCheck& check) {
  return decode_in_browser(check);
}

scene::List read_xml_rows(std::string_view text, const char* root, const char* row) {
  host::is_yes(host::read_xml(text, root, row));
  scene::Node rows = scene::read_json(host::take());
  return std::move(*rows.as<scene::List>());
}

namespace scene {

bool is_on_disk(const std::filesystem::path& file) {
  return host::is_yes(host::read_file(file.native()));
}

std::optional<std::string> read_from_disk(const std::filesystem::path& file,
                                          std::size_t most_bytes) {
  if (!is_on_disk(file)) return std::nullopt;
  check_file_size(host::next_size(), most_bytes);
  return host::take();
}

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  if (!host::is_yes(host::to_utf8(bytes, encoding))) return std::nullopt;
  return host::take();
}

}  // namespace scene
}  // namespace mote
