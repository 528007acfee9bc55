// The text of a scene, changed by path and in place: comments, order, spelling and line ends stay.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include "editor/model/syntax.hpp"
#include "effect/validate.hpp"
#include "mote/builder.hpp"

namespace mote::editor {

/// A change that cannot be made. Its message is for the user.
struct EditError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Path operator/(Path path, Path::value_type step);
Path parent_of(Path path);

/// The last step of a path, which must be of that kind.
const std::string& key_of(const Path& path);
std::size_t index_of(const Path& path);

/// Paths see through shorthand: `shape = "ring"` has a `type`, and a lone table is entry 0.
class SceneText {
 public:
  /// The text must be one that the scene reader accepts. Changes keep its syntax sound, but leave
  /// it to the reader to judge their values.
  explicit SceneText(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool has(const Path& path) const;

  /// The entries of a list of tables.
  [[nodiscard]] std::size_t count(const Path& list) const;

  /// Whether a curve is written as [t, value] pairs.
  [[nodiscard]] bool has_pairs(const Path& path) const;

  /// The text that is written there, or an empty one.
  [[nodiscard]] std::string string_at(const Path& path) const;

  /// Rewrites only the parts of the value that differ. Missing tables on the way are made.
  void set(const Path& path, const Value& value);

  /// Makes an empty table if it is missing, or appends an empty entry to a list.
  void add(const Path& path);

  /// Removes a key, a table or an entry, if it is there. The table around a key stays.
  void erase(const Path& path);

  /// Puts a copy after an entry.
  void duplicate(const Path& entry);

  /// Exchanges an entry with the next.
  void move_down(const Path& entry);

 private:
  class Change;

  std::string text_;
  Item root_;
};

}  // namespace mote::editor
