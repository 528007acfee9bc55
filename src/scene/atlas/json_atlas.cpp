#include <algorithm>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "scene/atlas/formats.hpp"
#include "scene/json_reader.hpp"
#include "scene/try_call.hpp"

namespace mote::scene {
namespace {

/// Returns a null node if the key is missing.
const Node& child(const Node& table, std::string_view key) {
  static const Node missing;
  const Node* node = table.find(key);
  return node != nullptr ? *node : missing;
}

template <class T>
const T& get_or_default(const Node& node) {
  static const T empty{};
  const T* value = node.as<T>();
  return value != nullptr ? *value : empty;
}

bool is_null(const Node& node) { return node.as<binding::Unsupported>() != nullptr; }

std::optional<double> to_number(const Node& node) {
  if (const auto* number = node.as<double>()) return *number;
  return parse_atlas_number(get_or_default<std::string>(node));
}

image::PackedFrame read_frame(const std::string& name, const Node& node) {
  const std::string subject = "frame " + quote(name) + ": ";
  const auto pixels = [&](const char* table, const char* key) {
    return atlas_pixels(to_number(child(child(node, table), key)), subject + table + '.' + key);
  };
  const Node& rotated = child(node, "rotated");
  if (!is_null(rotated) && rotated.as<bool>() == nullptr) {
    throw Error(subject + "rotated must be true or false, not " + describe(rotated));
  }
  image::PackedFrame frame{.name = name,
                           .area = {pixels("frame", "x"), pixels("frame", "y"),
                                    pixels("frame", "w"), pixels("frame", "h")},
                           .rotated = get_or_default<bool>(rotated)};
  frame.source = {0, 0, frame.area.width, frame.area.height};
  if (frame.rotated) std::swap(frame.area.width, frame.area.height);  // stored unrotated
  if (is_null(child(node, "sourceSize"))) return frame;
  frame.source.width = pixels("sourceSize", "w");
  frame.source.height = pixels("sourceSize", "h");
  if (is_null(child(node, "spriteSourceSize"))) return frame;
  frame.source.x = pixels("spriteSourceSize", "x");
  frame.source.y = pixels("spriteSourceSize", "y");
  return frame;
}

image::AtlasAnimation read_tag(const Node& tag, std::size_t frame_count) {
  image::AtlasAnimation animation{get_or_default<std::string>(child(tag, "name"))};
  const double from = to_number(child(tag, "from")).value_or(-1);
  const double to = to_number(child(tag, "to")).value_or(-1);
  if (!(from >= 0 && from <= to && to < static_cast<double>(frame_count) &&
        to - from < limits::kImages)) {
    return animation;  // with no frames, which is an error only for a sprite that asks for it
  }
  std::vector<std::size_t>& frames = animation.frames;
  for (auto i = static_cast<std::size_t>(from); i <= static_cast<std::size_t>(to); ++i) {
    frames.push_back(i);
  }
  const auto& direction = get_or_default<std::string>(child(tag, "direction"));
  if (direction.ends_with("reverse")) std::reverse(frames.begin(), frames.end());
  if (direction.starts_with("pingpong")) {
    for (std::size_t i = frames.size() - 1; i > 1; --i) frames.push_back(frames[i - 1]);
  }
  return animation;
}

void read_animations(const Node& root, image::AtlasFile& atlas) {
  const auto& tags = get_or_default<List>(child(child(root, "meta"), "frameTags"));
  if (tags.size() > limits::kImages) {
    throw Error("has more than " + std::to_string(limits::kImages) + " tags");
  }
  for (const Node& tag : tags) atlas.animations.push_back(read_tag(tag, atlas.frames.size()));

  std::map<std::string_view, std::size_t> indices;
  for (std::size_t i = 0; i < atlas.frames.size(); ++i) indices[atlas.frames[i].name] = i;
  for (const Member& member : get_or_default<Members>(child(root, "animations"))) {
    image::AtlasAnimation animation{member.key};
    for (const Node& name : get_or_default<List>(member.node)) {
      const auto found = indices.find(get_or_default<std::string>(name));
      if (found == indices.end()) {
        animation.frames.clear();
        break;
      }
      animation.frames.push_back(found->second);
    }
    atlas.animations.push_back(std::move(animation));
  }
}

/// `about` is the table that names the image.
void read_page(const Node& frames, const Node& about, image::AtlasFile& atlas) {
  const auto add = [&](const std::string& name, const Node& frame) {
    atlas.frames.push_back(read_frame(name, frame));
    atlas.frames.back().page = atlas.pages.size();
    atlas.timeline = !is_null(child(frame, "duration"));
  };
  for (const Member& member : get_or_default<Members>(frames)) add(member.key, member.node);
  for (const Node& frame : get_or_default<List>(frames)) {
    add(get_or_default<std::string>(child(frame, "filename")), frame);
  }
  const Node& size = child(about, "size");
  atlas.pages.push_back({get_or_default<std::string>(child(about, "image")),
                         atlas_pixels(to_number(child(size, "w")).value_or(0), "size.w"),
                         atlas_pixels(to_number(child(size, "h")).value_or(0), "size.h"),
                         to_number(child(about, "scale")).value_or(1)});
}

Node read_tree(std::string_view text) {
  Node root;
  if (const std::optional<Error> error = try_call([&] { root = read_json(text); })) {
    throw Error("line " + std::to_string(error->location.line) + ", column " +
                std::to_string(error->location.column) + ": " + error->cause);
  }
  return root;
}

}  // namespace

image::AtlasFile parse_json_atlas(std::string_view text) {
  const Node root = read_tree(text);
  const Node& frames = child(root, "frames");
  const auto& pages = get_or_default<List>(child(root, "textures"));  // the form for Phaser
  if (is_null(frames) && pages.empty()) {
    throw Error(R"(has no "frames" at its top level; export it as JSON (Hash) or JSON (Array))");
  }
  image::AtlasFile atlas;
  if (!is_null(frames)) read_page(frames, child(root, "meta"), atlas);
  for (const Node& page : pages) read_page(child(page, "frames"), page, atlas);
  read_animations(root, atlas);
  return atlas;
}

}  // namespace mote::scene
