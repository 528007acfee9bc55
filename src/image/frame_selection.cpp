#include "image/frame_selection.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "base/error.hpp"
#include "base/heap_sort.hpp"
#include "base/strings.hpp"

namespace mote::image {
namespace {

constexpr std::size_t kNamesSuggested = 3;

/// The offset after the UTF-8 character at `at`.
std::size_t after_character(std::string_view text, std::size_t at) {
  ++at;
  while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0) == 0x80) ++at;
  return at;
}

/// Glob matching. Only the last star backtracks, so the time is never exponential.
bool matches_glob(std::string_view pattern, std::string_view name) {
  std::size_t in_pattern = 0;
  std::size_t in_name = 0;
  std::size_t after_star = 0;
  std::size_t star_end = 0;  // in the name
  while (in_name < name.size()) {
    const std::string_view rest = pattern.substr(in_pattern);
    if (rest.starts_with('*')) {
      after_star = ++in_pattern;
      star_end = in_name;
    } else if (rest.starts_with('?') || rest.starts_with(name[in_name])) {
      in_name = rest[0] == '?' ? after_character(name, in_name) : in_name + 1;
      ++in_pattern;
    } else if (after_star > 0) {
      in_pattern = after_star;
      in_name = star_end = after_character(name, star_end);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

/// A key for natural sort order, with 2 before 10: each number is prefixed with its length.
std::string natural_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    if (digits == 0) {
      key += name[0];
    } else {
      const std::size_t zeros = std::min(name.find_first_not_of('0'), digits);
      key += {'0', static_cast<char>(std::min<std::size_t>(digits - zeros, 127))};
      key += name.substr(zeros, digits - zeros);
    }
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return key;
}

/// Suggests the names that start most like the pattern, or else the first few.
std::string suggest_names(const AtlasFile& atlas, std::string_view pattern) {
  pattern.remove_prefix(std::min(pattern.find_first_not_of("*?"), pattern.size()));
  const std::string_view stem = pattern.substr(0, pattern.find_first_of("*?"));
  std::vector<std::string> names;
  names.reserve(atlas.animations.size() + atlas.frames.size());
  for (const AtlasAnimation& animation : atlas.animations) names.push_back(animation.name);
  for (const PackedFrame& frame : atlas.frames) names.push_back(frame.name);
  std::vector<std::string> starts;
  starts.reserve(names.size());
  for (const std::string& name : names) starts.push_back(name.substr(0, stem.size()));

  const std::string* start = stem.empty() ? nullptr : closest_match(stem, starts);
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < names.size() && shown.size() < kNamesSuggested; ++i) {
    if (start == nullptr || starts[i] == *start) shown.push_back(quote(names[i]));
  }
  return start != nullptr ? "; did you mean " + alternatives(shown) + '?'
                          : "; it has names such as " + alternatives(shown);
}

}  // namespace

std::vector<std::size_t> select_frames(const AtlasFile& atlas, std::string_view pattern) {
  for (const AtlasAnimation& animation : atlas.animations) {
    if (pattern.empty() || animation.name != pattern) continue;
    if (!animation.frames.empty()) return animation.frames;
    throw Error("the animation " + quote(pattern) + " needs frames that it lacks");
  }

  std::vector<std::size_t> chosen;
  std::vector<std::string> keys(atlas.frames.size());
  for (std::size_t i = 0; i < atlas.frames.size(); ++i) {
    if (!pattern.empty() && !matches_glob(pattern, atlas.frames[i].name)) continue;
    chosen.push_back(i);
    if (!atlas.timeline) keys[i] = natural_key(atlas.frames[i].name);
  }
  if (chosen.empty()) {
    throw Error("no frame matches " + quote(pattern) + suggest_names(atlas, pattern));
  }
  heap_sort(chosen, [&](std::size_t a, std::size_t b) {
    return std::tie(keys[a], a) < std::tie(keys[b], b);
  });
  return chosen;
}

}  // namespace mote::image
