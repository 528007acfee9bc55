// Lenient access to the tree of an imported file: keys ignore case, numbers may be strings, and
// absent values have defaults. A value of an unusable type throws Error.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "effect/binding/tree.hpp"

namespace mote::import {

using binding::List;
using binding::Member;
using binding::Members;
using binding::Node;

/// The maximum number of keys in one table of an imported file.
inline constexpr std::size_t kMaxKeys = 4096;

/// Keeps only letters, digits, '_' and '-', so that the name is safe for a file or an emitter.
std::string sanitize_name(std::string_view name, std::string_view if_empty);

/// Collects warnings, and tracks which values have been read.
class ImportLog {
 public:
  /// Ignores duplicates.
  void warn(SourceLocation location, std::string key, std::string cause);

  [[nodiscard]] const binding::Errors& warnings() const { return warnings_; }

 private:
  friend class SourceValue;
  binding::Errors warnings_;
  std::set<const Node*> read_;
  std::set<const Node*> opened_;  ///< Tables whose members are tracked one by one.
};

/// A value in the file, which may be absent.
class SourceValue {
 public:
  SourceValue(const Node* node, std::string label, ImportLog& log)
      : node_(node), label_(std::move(label)), log_(&log) {}

  /// Absent if this is not a table or lacks the key. Marks the value as imported.
  SourceValue operator[](std::string_view key) const;

  /// The items of a list; empty if the list is absent.
  [[nodiscard]] std::vector<SourceValue> items() const;

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] const Node* node() const { return node_; }
  template <class T>
  [[nodiscard]] bool is() const {
    return node_ != nullptr && node_->as<T>() != nullptr;
  }

  [[nodiscard]] double number(double absent = 0) const;
  [[nodiscard]] bool flag(bool absent = false) const;
  [[nodiscard]] std::string text(std::string_view absent = "") const;
  [[nodiscard]] std::vector<double> numbers() const;

  /// Marks keys that do not affect playback as read.
  void skip(std::initializer_list<std::string_view> keys) const;

  void warn(std::string cause) const;
  [[noreturn]] void fail(std::string cause) const;

  /// Warns about every nested value that was not read, unless it is zero, false or empty.
  void warn_unread() const;

 private:
  [[nodiscard]] SourceValue inner(const Node* node, std::string_view name) const;
  [[nodiscard]] SourceLocation location() const {
    return node_ != nullptr ? node_->location : SourceLocation{};
  }

  const Node* node_;
  std::string label_;
  ImportLog* log_;
};

}  // namespace mote::import
