#include "import/libgdx_text.hpp"

#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/source_value.hpp"
#include "scene/format_detection.hpp"

namespace mote::import {
namespace {

void add_value(Members& section, std::string_view line, SourceLocation location) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos)
    binding::fail_at(location, "", "expected \"key: value\", not " + quote(line));
  const std::string_view key = trim(line.substr(0, colon));
  Node value{std::string(trim(line.substr(colon + 1))), location};
  const std::string_view stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
  if (stem.size() == key.size())
    return section.push_back({std::string(key), location, std::move(value)});
  if (section.empty() || section.back().key != stem || section.back().node.as<List>() == nullptr) {
    section.push_back({std::string(stem), location, {List{}, location}});
  }
  section.back().node.as<List>()->push_back(std::move(value));
}

}  // namespace

Node read_libgdx(std::string_view text) {
  Members emitters;
  SourceLocation location{.line = 0, .column = 1};
  std::string_view name;
  while (!text.empty()) {
    const std::string_view line = scene::take_line(text);
    ++location.line;
    const std::string_view heading = scene::libgdx_heading(line);
    if (heading.empty() && scene::starts_libgdx_emitter(text)) {
      name = line;
      continue;
    }
    if (equals_ignore_case(heading, scene::kLibgdxFirstHeading)) {
      if (emitters.size() == limits::kEmitters)
        binding::fail_at(location, "",
                         "has more than " + std::to_string(limits::kEmitters) + " emitters");
      emitters.push_back({std::string(std::exchange(name, {})), location, {Members{}, location}});
    }
    if (line.empty() || emitters.empty()) continue;
    Members& sections = *emitters.back().node.as<Members>();
    if (lower_case(heading).starts_with("image path")) {
      sections.push_back({"Image Paths", location, {List{}, location}});
    } else if (!heading.empty()) {
      sections.push_back({std::string(heading), location, {Members{}, location}});
    } else if (auto* paths = sections.back().node.as<List>()) {
      paths->emplace_back(std::string(line), location);
    } else {
      add_value(*sections.back().node.as<Members>(), line, location);
    }
  }
  for (const Member& emitter : emitters) {
    const Members& sections = *emitter.node.as<Members>();
    if (sections.back().node.as<List>() != nullptr) continue;
    binding::fail_at(sections.back().location, shorten(emitter.key),
                     "the emitter ends before its image paths; is the file cut off?");
  }
  return {std::move(emitters)};
}

}  // namespace mote::import
