// Conversions between schema slots, values and source text.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "edit/scene_text.hpp"
#include "effect/schema.hpp"

namespace mote::edit {

/// The keys of a loaded effect. Their slots must not be written.
std::vector<Key> keys_of(const Effect& effect);

/// The keys of the table or entry at `path`. Empty if there is none.
std::vector<Key> keys_at(const Effect& effect, const Path& path);

/// The key at `path`, which must exist.
Key key_at(const Effect& effect, const Path& path);

using KeyVisitor = std::function<void(const Path& path, const Key& key)>;

/// Visits the non-table keys of every table in the text, including keys that are not written.
void for_each_key(const SceneText& text, const Effect& effect, const KeyVisitor& visit);

/// Like the above, for a text with no loaded effect. The slots hold defaults.
void for_each_key(const SceneText& text, const KeyVisitor& visit);

/// Visits each key that names a file to read, and not a built-in texture.
void for_each_file(const SceneText& text,
                   const std::function<void(const Path& path, const std::string& name)>& visit);

bool is_optional(const Key& key);
bool is_color_key(const Key& key);
bool is_file_key(const Key& key);

Value to_value(Color color);
Value to_value(Pair pair);
Value to_value(Range range);
Value to_value(const Names& names);
Value to_value(const Palette& palette);
Value to_value(const Points& points);
Value to_value(const TileRows& rows);
Value to_value(const Parameter& parameter);

/// Evenly spaced stops are written as their values alone. Eases are left out.
Value to_value(const Curve& curve);
Value to_value(const Gradient& gradient);

/// The value in a key's slot. Empty if it is unset, or of a type that cannot be driven.
std::optional<Value> slot_value(const Key& key);

/// The node must hold no table. With `endless`, the text "inf" becomes a number.
Value node_to_value(const binding::Node& node, bool endless);

/// `literal` prefers TOML's single quotes for a string, where they can hold it.
std::string format_value(const Value& value, bool json = false, bool literal = false);

/// A key as it is written, in quotes unless TOML allows it bare.
std::string format_key(std::string_view key, bool json);

/// Writes any node on one line. Throws an edit Error for what no key accepts, such as a date.
std::string format_node(const binding::Node& node, bool json);

/// With `colors`, strings are compared as colours.
bool equals_value(const binding::Node& node, const Value& value, bool colors);

/// Rounds to this many decimals. A negative count rounds to tens, hundreds and so on.
double rounded(double number, int decimals);

}  // namespace mote::edit
