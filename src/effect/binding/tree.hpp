// The parsed tree of a scene from TOML, JSON or code, with the location of every key and value.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "effect/binding/diagnostics.hpp"
#include "effect/validate.hpp"

namespace mote::binding {

struct Node;
struct Member;

using List = std::vector<Node>;
using Members = std::vector<Member>;  ///< In file order. JSON may repeat a key.

/// A type of value that no key accepts, such as null or a date.
struct Unsupported {
  const char* what = "null";
};

struct Node {
  // These are defined out of line because a recursive variant is slow to compile in every file.
  Node();
  Node(Unsupported other, SourceLocation at = {});
  Node(bool flag, SourceLocation at = {});
  Node(double number, SourceLocation at = {});
  Node(std::string text, SourceLocation at = {});
  Node(List list, SourceLocation at = {});
  Node(Members members, SourceLocation at = {});
  Node(const char* text, SourceLocation at = {}) = delete;  // it would become a bool
  Node(const Node& other);
  Node(Node&& other) noexcept;
  Node& operator=(const Node& other);
  Node& operator=(Node&& other) noexcept;
  ~Node();

  std::variant<Unsupported, bool, double, std::string, List, Members> value;
  SourceLocation location;

  /// Null if the node holds something else.
  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&value);
  }
  template <class T>
  [[nodiscard]] T* as() {
    return std::get_if<T>(&value);
  }

  /// Null if the node is not a table, or lacks the key.
  [[nodiscard]] const Node* find(std::string_view key) const;
  [[nodiscard]] Node* find(std::string_view key);

  /// The table's `name` key, or an empty string.
  [[nodiscard]] std::string_view name() const;
};

struct Member {
  std::string key;
  SourceLocation location;  ///< The key's location.
  Node node;
};

/// Describes a value for messages: `the text "fast"`, `a list of 3`.
std::string describe(const Node& node);

/// Formats a path as a user writes it, "emitter.sparks.rate": entries by name, or else by index.
std::string format_path(const Node& root, const Path& path);

/// The location of the value, or of the nearest enclosing table if the value is absent.
SourceLocation find_location(const Node& root, const Path& path);

}  // namespace mote::binding
