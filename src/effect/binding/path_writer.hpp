// Writing one value into a tree by its path, such as "emitter.sparks.rate".
#pragma once

#include <string>
#include <string_view>

#include "effect/binding/tree.hpp"
#include "effect/schema_tree.hpp"

namespace mote::binding {

/// What comes before the first dot.
std::string_view first_part(std::string_view path);

class PathWriter {
 public:
  /// All that it adds gets this place.
  PathWriter(Node& root, SourceLocation location) : root_(root), location_(location) {}
  virtual ~PathWriter() = default;

  /// Call it once. It throws Error if the path leads nowhere; whether the last key and the value
  /// are sound is left to the binder.
  void write(std::string_view path) { write_in(root_, schema_root(), path); }

 protected:
  /// Finds the entry that `path` starts with, and takes that part off it.
  virtual std::size_t take_entry(List& list, const SchemaNode& outline,
                                 std::string_view& path) const = 0;

  [[nodiscard]] virtual Node value(bool wants_text) const = 0;

  [[nodiscard]] SourceLocation location() const { return location_; }

  /// Of the path so far, on which fail() lays its fault.
  [[nodiscard]] std::string label() const { return format_path(root_, path_); }
  [[noreturn]] void fail(std::string cause) const;

 private:
  void write_in(Node& table, const SchemaNode& outline, std::string_view path);
  Node& member(Node& table, std::string_view key, Node if_missing) const;

  Node& root_;
  SourceLocation location_;
  Path path_;
};

}  // namespace mote::binding
