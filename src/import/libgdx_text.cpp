#include "import/libgdx_text.hpp"

#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/keys.hpp"

namespace mote::foreign {
namespace {

constexpr std::string_view kFirstHeading = "Delay";

std::string_view take_line(std::string_view& rest) {
  const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
  const std::string_view line = trimmed(rest.substr(0, end));
  rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
  return line;
}

/// "Life" of "- Life -"; empty for any other line.
std::string_view heading_of(std::string_view line) {
  const bool is_heading = line.size() > 2 && line.front() == '-' && line.back() == '-';
  return is_heading ? trimmed(line.substr(1, line.size() - 2)) : std::string_view{};
}

bool starts_emitter(std::string_view rest) {
  return same_word(heading_of(take_line(rest)), kFirstHeading);
}

void add_value(Members& section, std::string_view line, Place place) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos)
    refuse(place, "", "expected \"key: value\", not " + quote(line));
  const std::string_view key = trimmed(line.substr(0, colon));
  Node value{std::string(trimmed(line.substr(colon + 1))), place};
  const std::string_view stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
  if (stem.size() == key.size())
    return section.push_back({std::string(key), place, std::move(value)});
  if (section.empty() || section.back().key != stem || section.back().node.as<List>() == nullptr) {
    section.push_back({std::string(stem), place, {List{}, place}});
  }
  section.back().node.as<List>()->push_back(std::move(value));
}

}  // namespace

bool is_libgdx(std::string_view text) {
  text = text.substr(0, 4096);
  for (int line = 0; line < 4; ++line, take_line(text)) {
    if (starts_emitter(text)) return true;
  }
  return false;
}

Node read_libgdx(std::string_view text) {
  Members emitters;
  Place place{.line = 0, .column = 1};
  std::string_view name;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    ++place.line;
    const std::string_view heading = heading_of(line);
    if (heading.empty() && starts_emitter(text)) {
      name = line;
      continue;
    }
    if (same_word(heading, kFirstHeading)) {
      if (emitters.size() == limits::kEmitters)
        refuse(place, "", "has more than " + std::to_string(limits::kEmitters) + " emitters");
      emitters.push_back({std::string(std::exchange(name, {})), place, {Members{}, place}});
    }
    if (line.empty() || emitters.empty()) continue;
    Members& sections = *emitters.back().node.as<Members>();
    if (lower_case(heading).starts_with("image path")) {
      sections.push_back({"Image Paths", place, {List{}, place}});
    } else if (!heading.empty()) {
      sections.push_back({std::string(heading), place, {Members{}, place}});
    } else if (auto* paths = sections.back().node.as<List>()) {
      paths->push_back({std::string(line), place});
    } else {
      add_value(*sections.back().node.as<Members>(), line, place);
    }
  }
  for (const Member& emitter : emitters) {
    const Members& sections = *emitter.node.as<Members>();
    if (sections.back().node.as<List>() != nullptr) continue;
    refuse(sections.back().place, shorten(emitter.key),
           "the emitter ends before its image paths; is the file cut off?");
  }
  return {std::move(emitters)};
}

}  // namespace mote::foreign
