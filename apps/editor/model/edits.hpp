// The user's edits. Each is one step of the history, and keeps whatever names an emitter true.
// They throw EditError if the scene would not be sound.
#pragma once

#include <cstddef>
#include <string>

#include "editor/model/document.hpp"

namespace mote::editor {

void set_value(Document& document, const Path& path, const Value& value);

/// Takes a key or a table out, which leaves its default.
void reset(Document& document, const Path& path);

/// Makes a table, or appends an entry to a list, with values that show something. `type` is that
/// of a field, or of a collider's shape. Returns the path of what it made.
Path add_table(Document& document, const Path& path, const std::string& type = "");

/// Returns the path of the copy.
Path duplicate_entry(Document& document, const Path& entry);
void move_entry(Document& document, const Path& entry, std::size_t to);
void remove_entry(Document& document, const Path& entry);
void toggle_mute(Document& document, const Path& entry);

/// Names a file, or a built-in texture, in the key at `path`.
void set_file(Document& document, const Path& path, const std::filesystem::path& file);

/// Adds an emitter that lets one body go at `time`, so that the throw can be replayed and saved.
Document::Change fling(const Effect& effect, double time, Pair position, Pair velocity);

/// Its name, or else its type or its list's with a number.
std::string name_of_entry(const Document& document, const Path& entry);

}  // namespace mote::editor
