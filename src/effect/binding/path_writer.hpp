// Writes one value into a tree by its path, such as "emitter.sparks.rate".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "effect/binding/tree.hpp"
#include "effect/schema_tree.hpp"

namespace mote::binding {

/// The part before the first dot.
std::string_view first_component(std::string_view path);

class PathWriter {
 public:
  /// Every node that it adds gets this location.
  PathWriter(Node& root, SourceLocation location) : root_(root), location_(location) {}
  virtual ~PathWriter() = default;

  /// Call it once. It returns an error if the path cannot be resolved. The binder validates the
  /// last key and the value.
  [[nodiscard]] std::optional<Error> write(std::string_view path) {
    write_in(root_, schema_root(), path);
    return error_;
  }

  /// The key that write() has written.
  [[nodiscard]] const Path& written() const { return path_; }

 protected:
  /// Returns the index of the entry that `path` starts with, and removes that part from `path`.
  /// Otherwise it returns fail().
  virtual std::optional<std::size_t> take_entry(List& list, const SchemaNode& schema,
                                                std::string_view& path) = 0;

  [[nodiscard]] virtual Node value(bool wants_text) const = 0;

  [[nodiscard]] SourceLocation location() const { return location_; }

  /// The path resolved so far, at which fail() reports.
  [[nodiscard]] std::string label() const { return format_path(root_, path_); }
  std::nullopt_t fail(std::string cause);

 private:
  void write_in(Node& table, const SchemaNode& schema, std::string_view path);
  /// The same in [params] and [variant], whose keys are the scene's own. `path` may have up to
  /// `depth` parts.
  void write_named(Node& table, std::string_view path, int depth);
  void write_in_curve(Node& curve, std::string_view key);
  Node& member(Node& table, std::string_view key, Node if_missing) const;

  Node& root_;
  SourceLocation location_;
  Path path_;
  std::optional<Error> error_;
};

}  // namespace mote::binding
