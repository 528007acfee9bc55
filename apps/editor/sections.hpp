// How the inspector arranges the keys of the schema: in pages and sections, and which are advanced.
#pragma once

#include <span>
#include <vector>

#include "edit/scene_text.hpp"
#include "effect/schema.hpp"

namespace mote::editor {

struct Section {
  std::string_view title;  ///< Empty for one without a heading.
  std::vector<Key> keys;
};

/// The names of an emitter's pages.
std::span<const char* const> emitter_pages();

/// Each of an emitter's keys is in one section of one page.
std::vector<Section> sections_on_page(const std::vector<Key>& keys, std::size_t page);

/// Whether a key is hidden unless it is set, searched for, or "Show all" is on. `draw` is that
/// of its emitter, if it has one.
bool is_advanced(const Path& path, std::string_view draw);

}  // namespace mote::editor
