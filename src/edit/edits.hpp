// The editing operations. Each is one undo step, and keeps references to emitters up to date. They
// throw an edit Error if the result would be invalid.
#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "edit/document.hpp"

namespace mote::edit {

bool is_emitter(const Path& entry);

/// `stem` without its number, or that with `-2`, `-3`...
std::string unused_name(const std::set<std::string>& taken, std::string stem);

void set_value(Document& document, const Path& path, const Value& value);

/// Removes a key or a table, which restores its default.
void reset(Document& document, const Path& path);

/// Creates a table, or appends an entry to a list, with values that have a visible effect. `type`
/// is the type of a field or of a collider's shape. Returns the new path.
Path add_table(Document& document, const Path& path, const std::string& type = "");

/// Returns the path of the copy.
Path duplicate_entry(Document& document, const Path& entry);
void move_entry(Document& document, const Path& entry, std::size_t to);
void remove_entry(Document& document, const Path& entry);
void toggle_mute(Document& document, const Path& entry);
void toggle_solo(Document& document, const Path& entry);

/// Sets the key at `path` to a file or a built-in texture.
void set_file(Document& document, const Path& path, const std::filesystem::path& file);

/// Adds an emitter that launches one body at `time`, so that the throw can be replayed and saved.
Document::Change fling(const Effect& effect, double time, Pair position, Pair velocity);

/// The entry's name, or else its type, or else its list's name with a number.
std::string entry_name(const Document& document, const Path& entry);

}  // namespace mote::edit
