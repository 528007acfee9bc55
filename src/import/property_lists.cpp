#include "import/property_lists.hpp"

#include <pugixml.hpp>

#include "base/portable_math.hpp"
#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/source_value.hpp"
#include "scene/source_text.hpp"
#include "scene/text_file.hpp"
#include "text/encoding.hpp"

namespace mote::import {
namespace {

/// A placeholder for nested values, which effects do not use, so that they get a warning.
constexpr const char* kNested = "a list or table";

class XmlReader {
 public:
  explicit XmlReader(std::string_view text) : locations_(text) {
    const pugi::xml_parse_result result =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      const auto offset = static_cast<std::size_t>(result.offset);
      const bool at_end = text.find('>', offset + 1) == std::string_view::npos;
      binding::fail_at(locations_.at(offset), "",
                       "invalid XML: " + lower_case(result.description()) +
                           (at_end ? "; is the file cut off?" : ""));
    }
  }

  XmlEffect read() {
    const pugi::xml_node root = document_.document_element();
    if (equals_ignore_case(root.name(), "particleEmitterConfig")) return {true, read_pex(root)};
    if (!equals_ignore_case(root.name(), "plist")) {
      binding::fail_at(find_location(root), "",
                       "is XML, but its root is " + quote(root.name()) +
                           ", not that of a .plist or .pex effect");
    }
    const pugi::xml_node table = first_element(root.first_child());
    if (!equals_ignore_case(table.name(), "dict"))
      binding::fail_at(find_location(root), "",
                       "is a property list with no dictionary, so not an effect");
    return {false, read_dictionary(table)};
  }

 private:
  static pugi::xml_node first_element(pugi::xml_node from) {
    while (!from.empty() && from.type() != pugi::node_element) from = from.next_sibling();
    return from;
  }

  SourceLocation find_location(const pugi::xml_node& element) {
    return locations_.at(
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0)));
  }

  static void check_depth(const pugi::xml_node& element, std::size_t depth,
                          SourceLocation location) {
    if (depth > limits::kNesting) binding::fail_at(location, "", scene::nesting_error());
    for (const pugi::xml_node& inner : element.children()) check_depth(inner, depth + 1, location);
  }

  Node read_pex(const pugi::xml_node& root) {
    Members members;
    for (const pugi::xml_node& element : root.children()) {
      if (element.type() != pugi::node_element) continue;
      const SourceLocation location = find_location(element);
      check_depth(element, 2, location);
      if (!element.first_child().empty())
        members.push_back(
            {shorten(element.name()) + ".contents", location, {std::string(kNested), location}});
      for (const pugi::xml_attribute& attribute : element.attributes()) {
        if (members.size() > kMaxKeys)
          binding::fail_at(location, "", "has more than " + std::to_string(kMaxKeys) + " values");
        const std::string name = shorten(element.name());
        std::string key =
            equals_ignore_case(attribute.name(), "value") ? name : name + shorten(attribute.name());
        if (equals_ignore_case(key, "texturename")) key = "textureFileName";
        if (equals_ignore_case(key, "texturedata")) key = "textureImageData";
        members.push_back({std::move(key), location, {std::string(attribute.value()), location}});
      }
    }
    return {std::move(members)};
  }

  Node read_dictionary(const pugi::xml_node& table) {
    Members members;
    for (pugi::xml_node key = first_element(table.first_child()); !key.empty();) {
      const SourceLocation location = find_location(key);
      const pugi::xml_node value = first_element(key.next_sibling());
      if (!equals_ignore_case(key.name(), "key") || value.empty() ||
          equals_ignore_case(value.name(), "key")) {
        binding::fail_at(location, shorten(key.child_value()),
                         "a dictionary needs a <key> and then a value");
      }
      const std::string type = lower_case(value.name());
      std::string text = type == "true" || type == "false" ? type : value.child_value();
      if (type == "dict" || type == "array") text = kNested;
      check_depth(value, 3, location);
      members.push_back(
          {std::string(trim(key.child_value())), location, {std::move(text), location}});
      key = first_element(value.next_sibling());
    }
    return {std::move(members)};
  }

  pugi::xml_document document_;
  scene::LocationFinder locations_;
};

/// The layout is that of Apple's CFBinaryPList.c: objects, a table of their offsets, and a trailer.
class BinaryReader {
 public:
  explicit BinaryReader(std::string_view bytes) : bytes_(bytes) {
    if (bytes.size() < 8 + kTrailer) damaged();
    const std::size_t trailer = bytes.size() - kTrailer;
    offset_size_ = integer(trailer + 6, 1);
    reference_size_ = integer(trailer + 7, 1);
    objects_ = integer(trailer + 8, 8);
    top_ = integer(trailer + 16, 8);
    offsets_ = integer(trailer + 24, 8);
    if (offset_size_ - 1 > 7 || reference_size_ - 1 > 7 || objects_ > trailer || offsets_ > trailer)
      damaged();
  }

  Node read() {
    std::uint64_t at = object_offset(top_);
    if (integer(at, 1) >> 4 != 0xd)
      binding::fail_at({}, "", "is a property list with no dictionary, so not an effect");
    const std::uint64_t count = length(at);
    if (count > kMaxKeys)
      binding::fail_at({}, "", "has more than " + std::to_string(kMaxKeys) + " keys");
    Members members;
    for (std::uint64_t i = 0; i < count; ++i) {
      Node key = object(integer(at + i * reference_size_, reference_size_));
      if (key.as<std::string>() == nullptr) damaged();
      members.push_back({std::move(*key.as<std::string>()),
                         {},
                         object(integer(at + (count + i) * reference_size_, reference_size_))});
    }
    return {std::move(members)};
  }

 private:
  static constexpr std::size_t kTrailer = 32;

  [[noreturn]] static void damaged() {
    binding::fail_at({}, "", "is a damaged or cut-off binary property list");
  }

  [[nodiscard]] std::string_view slice(std::uint64_t at, std::uint64_t size) const {
    if (at > bytes_.size() || size > bytes_.size() - at) damaged();
    return bytes_.substr(at, size);
  }

  /// Reads a big-endian integer, or the low 64 bits of a longer one.
  [[nodiscard]] std::uint64_t integer(std::uint64_t at, std::uint64_t size) const {
    std::uint64_t value = 0;
    for (const char byte : slice(at, size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  [[nodiscard]] std::uint64_t object_offset(std::uint64_t index) const {
    if (index >= objects_) damaged();
    return integer(offsets_ + index * offset_size_, offset_size_);
  }

  /// Reads the length of the object at `at`, and advances `at` to its contents.
  std::uint64_t length(std::uint64_t& at) const {
    const std::uint64_t small = integer(at++, 1) & 0xf;
    if (small != 0xf) return small;
    const std::uint64_t size = 1U << (integer(at, 1) & 3);
    at += 1 + size;
    const std::uint64_t large = integer(at - size, size);
    if (large > bytes_.size()) damaged();
    return large;
  }

  /// Many keys may refer to one long string, so the limit is on their total size.
  std::string text(std::uint64_t at, std::uint64_t unit) {
    const std::uint64_t size = length(at) * unit;
    if ((text_bytes_ += size) > limits::kFileBytes) damaged();
    return std::string(slice(at, size));
  }

  Node object(std::uint64_t index) {
    const std::uint64_t at = object_offset(index);
    const std::uint64_t marker = integer(at, 1);
    const std::uint64_t size = std::uint64_t{1} << (marker & 0xf);
    switch (marker >> 4) {
      case 0x0:
        return {marker == 0x09};
      case 0x1:
        if (size > 16) damaged();
        return {static_cast<double>(static_cast<std::int64_t>(integer(at + 1, size)))};
      case 0x2:
        if (size == 8) return {bit_cast<double>(integer(at + 1, 8))};
        return {double{bit_cast<float>(static_cast<std::uint32_t>(integer(at + 1, 4)))}};
      case 0x4:
      case 0x5:
        return {text(at, 1)};
      case 0x6:
        return {scene::clean_text_file(mote::text::decode_text("\xfe\xff" + text(at, 2))).text};
      default:
        return {std::string(kNested)};
    }
  }

  std::string_view bytes_;
  std::uint64_t offset_size_ = 0;
  std::uint64_t reference_size_ = 0;
  std::uint64_t objects_ = 0;
  std::uint64_t top_ = 0;
  std::uint64_t offsets_ = 0;
  std::uint64_t text_bytes_ = 0;
};

}  // namespace

XmlEffect read_xml(std::string_view text) { return XmlReader(text).read(); }

Node read_binary_plist(std::string_view bytes) { return BinaryReader(bytes).read(); }

}  // namespace mote::import
