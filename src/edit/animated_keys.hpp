// Finds the entries of `animate` by the keys that they drive, and keeps their `of` paths valid.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "edit/scene_text.hpp"

namespace mote::edit {

/// The entry of `animate` that drives this key.
std::optional<Path> find_animation(const SceneText& text, const Path& key);

/// The key that an entry of `animate` drives.
Path animated_key(const SceneText& text, const Path& animation);

/// Appends an entry without keyframes, and returns it.
Path add_animation(SceneText& text, const Path& key);

/// Removes an animation, and gives its key this value.
void replace_animation(SceneText& text, const Path& animation, const Value& value);

/// Changes the key's value if it is written, and that of each of its keyframes.
void change_values(SceneText& text, const Path& key, const std::function<void(Value&)>& change);

/// Removes the animations of a key, or of whatever a table holds.
void erase_animations(SceneText& text, const Path& path);

/// Removes a key or a table, and the animations of whatever it holds.
void erase_key(SceneText& text, const Path& path);

/// Follows the entries of a list such as `spawn` to their new indices. kNone drops an entry.
void renumber_animations(SceneText& text, const Path& list,
                         const std::function<std::size_t(std::size_t)>& new_index);

void erase_with_animations(SceneText& text, const Path& entry);
void duplicate_with_animations(SceneText& text, const Path& entry);

}  // namespace mote::edit
