// Between the schema's slots, values and their spelling.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "editor/model/scene_text.hpp"
#include "effect/schema.hpp"

namespace mote::editor {

/// The keys of a loaded effect. Their slots must not be written.
std::vector<Key> keys_of(const Effect& effect);

/// The keys of the table or entry at `path`. Empty if there is none.
std::vector<Key> keys_at(const Effect& effect, const Path& path);

/// How many tables a key holds: none for a plain value, or for a table that is left out.
std::size_t tables_in(const Key& key);
std::vector<Key> keys_within(const Key& key, std::size_t table);

using KeyVisitor = std::function<void(const Path& path, const Key& key)>;

/// Visits the plain keys of every table that is written, whether they are written or not.
void for_each_key(const SceneText& text, const Effect& effect, const KeyVisitor& visit);

/// The same for a text alone. The slots hold defaults.
void for_each_key(const SceneText& text, const KeyVisitor& visit);

bool is_optional(const Key& key);
bool holds_colors(const Key& key);
bool names_file(const Key& key);

Value value_of(Pair pair);
Value value_of(Range range);
Value value_of(const Names& names);
Value value_of(const Palette& palette);

/// Evenly spaced stops are written as their values alone, unless `pairs` is set.
Value value_of(const Curve& curve, bool pairs);
Value value_of(const Gradient& gradient, bool pairs);

/// `literal` asks for text in TOML's single quotes, where that can be.
std::string spelling_of(const Value& value, bool json = false, bool literal = false);

/// With `colors`, texts are compared as colours.
bool is_same(const binding::Node& node, const Value& value, bool colors);

/// The nearest number with so many decimals, which may be fewer than none.
double rounded(double number, int decimals);

}  // namespace mote::editor
