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

  /// Adds a tree to those that warn_unread() examines. It must live until then.
  void track(const Node& root, const std::string& label);

  /// Warns about every value of the tracked trees that was not read, at any depth.
  void warn_unread();

  /// Counts work, in steps of about one comparison, and throws once an import has done too much.
  /// Files that refer to their own parts can otherwise ask for far more than their size suggests.
  void count_steps(std::size_t steps);

  [[nodiscard]] const binding::Errors& warnings() const { return warnings_; }

  /// Set for a format that saves only what differs from a default. In the others, an unread value
  /// that is zero, false, empty or disabled gets no warning.
  bool zero_is_a_setting = false;

 private:
  friend class SourceValue;
  void warn_unread(const Node& node, const std::string& label);

  binding::Errors warnings_;
  std::size_t steps_ = 0;
  std::vector<std::pair<const Node*, std::string>> roots_;
  std::set<const Node*> read_;
  std::set<const Node*> skipped_;  ///< With all that they hold.
};

/// A value in the file, which may be absent. A null is absent too, but warns when it is used.
class SourceValue {
 public:
  SourceValue(const Node* node, std::string label, ImportLog& log)
      : node_(node), label_(std::move(label)), log_(&log) {}

  /// This table laid over another, which supplies the keys that it lacks, at any depth.
  [[nodiscard]] SourceValue over(const SourceValue& base) const;

  /// Absent if this is not a table or lacks the key. Marks the value as imported.
  SourceValue operator[](std::string_view key) const;

  /// The first of several spellings of a key that is present.
  [[nodiscard]] SourceValue any(std::initializer_list<std::string_view> keys) const;

  /// The keys of a table in file order, after those of the tables that it is laid over. This does
  /// not mark them as read.
  [[nodiscard]] std::vector<std::string> keys() const;

  /// The items of a list, or else the value itself, if it is present.
  [[nodiscard]] std::vector<SourceValue> one_or_many() const;

  /// The items of a list; empty if the list is absent.
  [[nodiscard]] std::vector<SourceValue> items() const;

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] const Node* node() const { return node_; }
  [[nodiscard]] bool is_null() const { return null_ != nullptr; }
  [[nodiscard]] const std::string& label() const { return label_; }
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
  void skip_prefixed(std::initializer_list<std::string_view> prefixes) const;
  void skip() const;

  void warn(std::string cause) const;
  [[noreturn]] void fail(std::string cause) const;

 private:
  [[nodiscard]] SourceValue inner(const Node* node, std::string_view name) const;
  [[nodiscard]] std::vector<const Node*> layers() const;
  [[nodiscard]] SourceLocation location() const;
  void warn_if_null(const std::string& stand_in) const;

  const Node* node_;
  const Node* null_ = nullptr;
  std::vector<const Node*> below_;  ///< The tables that it is laid over, the nearest first.
  std::string label_;
  ImportLog* log_;
};

}  // namespace mote::import
