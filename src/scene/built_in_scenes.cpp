#include "mote/scene.hpp"

namespace mote {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view first_comment_line(std::string_view text) {
  const std::size_t mark = text.starts_with('#') ? 0 : text.find("\n#");
  const std::size_t start = text.find_first_not_of("\n# ", mark);
  if (start == std::string_view::npos) return "";
  return text.substr(start, text.find_first_of("\r\n", start) - start);
}

constexpr BuiltInScene scene(std::string_view name, std::string_view text) {
  return {name, first_comment_line(text), text};
}

constexpr BuiltInScene kScenes[] = {
#include "built_in_scenes.inc"  // made from effects/ by cmake/EmbedScenes.cmake
};

}  // namespace

std::string_view category_of(const BuiltInScene& scene) {
  constexpr std::string_view kLabel = "\n# Category: ";
  const std::size_t label = scene.text.find(kLabel);
  if (label == std::string_view::npos) return "";
  const std::string_view rest = scene.text.substr(label + kLabel.size());
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::span<const BuiltInScene> built_in_scenes() { return kScenes; }

}  // namespace mote
