// Edits a scene's text in place by path, preserving comments, order, formatting and line endings.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "edit/syntax.hpp"
#include "effect/validate.hpp"
#include "mote/builder.hpp"

namespace mote::edit {

Path operator/(Path path, Path::value_type step);
Path parent_path(Path path);

/// The last component of a path, which must be of that kind.
const std::string& last_key(const Path& path);
std::size_t last_index(const Path& path);

/// Paths work through shorthand: `shape = "ring"` has a `type`, and a single table is entry 0.
/// Setting the `ease` of a curve that is a plain list turns it into `{ points, ease }`.
class SceneText {
 public:
  /// The text must be one that the scene reader accepts. Edits keep the syntax valid, but do not
  /// validate values.
  explicit SceneText(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool has(const Path& path) const;

  /// The number of entries in a list of tables.
  [[nodiscard]] std::size_t count(const Path& list) const;

  /// The value as it is written, with its `$parameters`. Empty if it is missing or a table.
  [[nodiscard]] std::optional<Value> value_at(const Path& path) const;

  /// The string at `path`, or an empty string.
  [[nodiscard]] std::string string_at(const Path& path) const;

  /// Rewrites only the parts of the value that differ. Missing parent tables are created.
  void set(const Path& path, const Value& value);

  /// Creates an empty table if it is missing, or appends an empty entry to a list.
  void add(const Path& path);

  /// Removes a key, a table or an entry, if it exists. A key's parent table is kept.
  void erase(const Path& path);

  /// Changes the key of a plain value.
  void rename(const Path& path, const std::string& name);

  /// Inserts a copy after an entry.
  void duplicate(const Path& entry);

  /// Appends a copy of another text's entry to the top-level list of the same name. From one
  /// TOML header to another, it keeps its comments and formatting.
  void append(const SceneText& from, const Path& entry);

  /// Swaps an entry with the next one.
  void move_down(const Path& entry);

 private:
  class Change;

  std::string text_;
  SyntaxNode root_;
};

}  // namespace mote::edit
