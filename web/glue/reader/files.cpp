// The browser's replacements for what the native reader takes from the disk, libpng, libjpeg, ICU
// and pugixml.

#include <algorithm>
#include <utility>

#include "files/disk.hpp"
#include "files/files.hpp"
#include "image/decoders.hpp"
#include "imports.hpp"
#include "scene/atlas/xml_rows.hpp"
#include "scene/json_reader.hpp"
#include "text/encoding.hpp"

namespace mote {
namespace {

Image decode_in_browser(const SizeCheck& check) {
  PixelBox size;
  host::is_yes(host::decode_image(size));
  Image decoded = image::allocate_image(static_cast<std::uint32_t>(size.width),
                                        static_cast<std::uint32_t>(size.height), check);
  host::take_result(decoded.pixels.data());
  std::transform(decoded.pixels.begin(), decoded.pixels.end(), decoded.pixels.begin(),
                 premultiplied);
  return decoded;
}

}  // namespace

Image image::decode_png(std::string_view /*bytes*/, const SizeCheck& check) {
  return decode_in_browser(check);
}

Image image::decode_jpeg(std::string_view /*bytes*/, const SizeCheck& check) {
  return decode_in_browser(check);
}

binding::List scene::read_xml_rows(std::string_view text, const char* root, const char* row) {
  host::is_yes(host::read_xml(text, root, row));
  Node rows = read_json(host::take());
  return std::move(*rows.as<List>());
}

bool files::is_on_disk(const std::filesystem::path& file) {
  return host::is_yes(host::read_file(file.native()));
}

std::optional<std::string> files::read_from_disk(const std::filesystem::path& file,
                                                 std::size_t max_bytes) {
  if (!is_on_disk(file)) return std::nullopt;
  check_file_size(host::result_size(), max_bytes);
  return host::take();
}

files::DecodedText text::decode_text(std::string bytes) {
  int is_windows_1252 = 0;
  host::is_yes(host::decode_text(bytes, is_windows_1252));
  std::string decoded = host::take();
  if (decoded == bytes) return {std::move(bytes)};  // UTF-8 or ASCII
  return {std::move(decoded), is_windows_1252 != 0};
}

}  // namespace mote
