// A foreign file as a tree, read with the tolerance that real files need: keys in any case, numbers
// as text, and defaults for what is absent. What cannot be made sense of throws Error.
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

/// The most keys that one table of a foreign file may have.
inline constexpr std::size_t kMostKeys = 4096;

/// Nothing but letters, digits, '_' and '-', so that it is fit for a file or an emitter anywhere.
std::string plain_name(std::string_view name, std::string_view if_empty);

/// The warnings, and which values have been dealt with.
class Notes {
 public:
  /// The same words for the same place are said once.
  void warn(SourceLocation location, std::string key, std::string cause);

  [[nodiscard]] const binding::Errors& warnings() const { return warnings_; }

 private:
  friend class Keys;
  binding::Errors warnings_;
  std::set<const Node*> read_;
  std::set<const Node*> opened_;  ///< Tables and lists, whose members count one by one.
};

/// A value of the file, or the lack of one.
class Keys {
 public:
  Keys(const Node* node, std::string label, Notes& notes)
      : node_(node), label_(std::move(label)), notes_(&notes) {}

  /// Absent if this is no table, or lacks the key. The value now counts as carried over.
  Keys operator[](std::string_view key) const;

  /// Of a list; nothing if it is absent.
  [[nodiscard]] std::vector<Keys> items() const;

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

  /// For keys that have no bearing on how the effect plays.
  void skip(std::initializer_list<std::string_view> keys) const;

  void warn(std::string cause) const;
  [[noreturn]] void fail(std::string cause) const;

  /// Warns of every value within this one that was not read, unless it is zero, false or empty.
  void warn_of_the_rest() const;

 private:
  [[nodiscard]] Keys inner(const Node* node, std::string_view name) const;
  [[nodiscard]] SourceLocation location() const {
    return node_ != nullptr ? node_->location : SourceLocation{};
  }

  const Node* node_;
  std::string label_;
  Notes* notes_;
};

}  // namespace mote::import
