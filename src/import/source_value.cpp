#include "import/source_value.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "scene/csv/number.hpp"

namespace mote::import {
namespace {

constexpr std::size_t kMaxWarnings = 400;

bool is_empty_value(const Node& node) {
  if (const auto* flag = node.as<bool>()) return !*flag;
  if (const auto* number = node.as<double>()) return *number == 0;
  if (const auto* list = node.as<List>())
    return std::all_of(list->begin(), list->end(), is_empty_value);
  if (const auto* members = node.as<Members>()) {
    return std::all_of(members->begin(), members->end(),
                       [](const Member& member) { return is_empty_value(member.node); });
  }
  const auto* text = node.as<std::string>();
  if (text == nullptr || text->empty() || equals_ignore_case(*text, "false")) return true;
  const auto number = scene::parse_csv_number(*text);
  return number && number->value == 0;
}

}  // namespace

std::string sanitize_name(std::string_view name, std::string_view if_empty) {
  std::string plain(trim(name).substr(0, 60));
  for (char& c : plain) {
    if ((c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && c != '_') c = '-';
  }
  plain.erase(0, plain.find_first_not_of('-'));
  return plain.empty() ? std::string(if_empty) : plain;
}

void ImportLog::warn(SourceLocation location, std::string key, std::string cause) {
  const auto is_same = [&](const Error& other) {
    return other.location == location && other.key == key && other.cause == cause;
  };
  if (warnings_.size() > kMaxWarnings || std::any_of(warnings_.begin(), warnings_.end(), is_same))
    return;
  if (warnings_.size() == kMaxWarnings) {
    warnings_.push_back(
        {{}, "", "has more that is not carried over than is listed here", Error::Kind::warning});
  } else {
    warnings_.push_back({location, std::move(key), std::move(cause), Error::Kind::warning});
  }
}

SourceValue SourceValue::inner(const Node* node, std::string_view name) const {
  return {node, (label_.empty() ? "" : label_ + '.') + shorten(name), *log_};
}

SourceValue SourceValue::operator[](std::string_view key) const {
  const Members* members = node_ != nullptr ? node_->as<Members>() : nullptr;
  if (members == nullptr) return inner(nullptr, key);
  if (members->size() > kMaxKeys) fail("has more than " + std::to_string(kMaxKeys) + " keys");
  log_->opened_.insert(node_);
  const Member* found = nullptr;  // the last one wins, as in the programs that write these files
  for (const Member& member : *members) {
    if (!equals_ignore_case(member.key, key)) continue;
    log_->read_.insert(&member.node);
    found = &member;
  }
  if (found == nullptr || found->node.as<binding::Unsupported>() != nullptr)
    return inner(nullptr, key);
  return inner(&found->node, found->key);
}

std::vector<SourceValue> SourceValue::items() const {
  if (node_ == nullptr) return {};
  const List* list = node_->as<List>();
  if (list == nullptr) fail("must be a list, not " + describe(*node_));
  if (list->size() > kMaxKeys) fail("has more than " + std::to_string(kMaxKeys) + " entries");
  std::vector<SourceValue> items;
  for (const Node& item : *list) items.push_back(inner(&item, std::to_string(items.size())));
  return items;
}

double SourceValue::number(double absent) const {
  if (node_ == nullptr) return absent;
  double value = 0;
  if (const auto* flag = node_->as<bool>()) {
    value = *flag ? 1 : 0;
  } else if (const auto* number = node_->as<double>()) {
    value = *number;
  } else {
    const auto* text = node_->as<std::string>();
    if (text != nullptr && trim(*text).empty()) return absent;
    const auto parsed = text != nullptr ? scene::parse_csv_number(trim(*text)) : std::nullopt;
    if (!parsed) fail("must be a number, not " + describe(*node_));
    value = parsed->value;
  }
  if (!(std::abs(value) <= limits::kMagnitude)) {
    fail("must be within " + format_number(limits::kMagnitude) + " of 0, not " +
         format_number(value));
  }
  return std::abs(value) < 1e-12 ? 0 : value;
}

bool SourceValue::flag(bool absent) const {
  if (const auto* text = node_ != nullptr ? node_->as<std::string>() : nullptr) {
    const std::string word = lower_case(trim(*text));
    if (word == "true" || word == "yes") return true;
    if (word == "false" || word == "no") return false;
  }
  return number(absent ? 1 : 0) != 0;
}

std::string SourceValue::text(std::string_view absent) const {
  if (node_ == nullptr) return std::string(absent);
  if (const auto* number = node_->as<double>()) return format_number(*number);
  const auto* text = node_->as<std::string>();
  if (text == nullptr) fail("must be text, not " + describe(*node_));
  return *text;
}

std::vector<double> SourceValue::numbers() const {
  if (node_ == nullptr) return {};
  const List* list = node_->as<List>();
  if (list == nullptr) fail("must be a list of numbers, not " + describe(*node_));
  std::vector<double> values;
  values.reserve(list->size());
  SourceValue item = *this;
  for (const Node& node : *list) {
    item.node_ = &node;
    values.push_back(item.number());
  }
  return values;
}

void SourceValue::skip(std::initializer_list<std::string_view> keys) const {
  for (const std::string_view key : keys) log_->opened_.erase((*this)[key].node_);
}

void SourceValue::warn(std::string cause) const {
  log_->warn(location(), label_, std::move(cause));
}

void SourceValue::fail(std::string cause) const {
  binding::fail_at(location(), label_, std::move(cause));
}

void SourceValue::warn_unread() const {
  if (const List* list = node_ != nullptr ? node_->as<List>() : nullptr) {
    for (std::size_t i = 0; i < std::min(list->size(), kMaxKeys); ++i) {
      inner(&(*list)[i], std::to_string(i)).warn_unread();
    }
  }
  if (!log_->opened_.contains(node_)) return;
  for (const Member& member : *node_->as<Members>()) {
    const SourceValue value = inner(&member.node, member.key);
    if (log_->read_.contains(&member.node)) {
      value.warn_unread();
    } else if (!is_empty_value(member.node)) {
      value.warn("is not carried over");
    }
  }
}

}  // namespace mote::import
