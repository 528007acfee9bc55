#include "import/source_value.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "scene/csv/number.hpp"

namespace mote::import {
namespace {

constexpr std::size_t kMaxWarnings = 400;
constexpr std::size_t kMaxSteps = 400'000'000;  // a few seconds
constexpr std::size_t kStepsPerValue = 30;
constexpr std::size_t kBytesPerStep = 4;

bool is_empty_value(const Node& node) {
  if (const auto* flag = node.as<bool>()) return !*flag;
  if (const auto* number = node.as<double>()) return *number == 0;
  if (const auto* list = node.as<List>())
    return std::all_of(list->begin(), list->end(), is_empty_value);
  if (const auto* members = node.as<Members>()) {
    for (const char* key : {"enable", "enabled"}) {
      if (const Node* enable = node.find(key)) return is_empty_value(*enable);
    }
    return std::all_of(members->begin(), members->end(),
                       [](const Member& member) { return is_empty_value(member.node); });
  }
  const auto* text = node.as<std::string>();
  if (text == nullptr || text->empty() || equals_ignore_case(*text, "false")) return true;
  const auto number = scene::parse_csv_number(*text);
  return number && number->value == 0;
}

std::string inner_label(const std::string& label, std::string_view name) {
  return (label.empty() ? "" : label + '.') + shorten(name);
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
    warnings_.emplace_back(location, std::move(key), std::move(cause), Error::Kind::warning);
  }
}

void ImportLog::count_steps(std::size_t steps) {
  if ((steps_ += steps) > kMaxSteps)
    binding::fail_at({}, "",
                     "has too many nodes, keyframes or textures to import; --emitter picks fewer");
}

void ImportLog::track(const Node& root, const std::string& label) {
  if (read_.insert(&root).second) roots_.emplace_back(&root, label);
}

void ImportLog::warn_unread() {
  for (const auto& [root, label] : roots_) warn_unread(*root, label);
}

void ImportLog::warn_unread(const Node& node, const std::string& label) {
  if (skipped_.contains(&node)) return;
  if (const List* list = node.as<List>()) {
    for (std::size_t i = 0; i < list->size(); ++i) {
      const Node& item = (*list)[i];
      if (item.as<List>() != nullptr || item.as<Members>() != nullptr)
        warn_unread(item, inner_label(label, std::to_string(i)));
    }
  } else if (const auto* members = node.as<Members>()) {
    for (const Member& member : *members) {
      if (read_.contains(&member.node)) {
        warn_unread(member.node, inner_label(label, member.key));
      } else if (zero_is_a_setting ? member.node.as<binding::Unsupported>() == nullptr
                                   : !is_empty_value(member.node)) {
        warn(member.node.location, inner_label(label, member.key), "is not carried over");
      }
    }
  }
}

SourceValue SourceValue::inner(const Node* node, std::string_view name) const {
  const auto* text = node != nullptr ? node->as<std::string>() : nullptr;
  log_->count_steps(kStepsPerValue + (text != nullptr ? text->size() / kBytesPerStep : 0));
  SourceValue value(node, inner_label(label_, name), *log_);
  if (value.is<binding::Unsupported>()) value.null_ = std::exchange(value.node_, nullptr);
  return value;
}

std::vector<const Node*> SourceValue::layers() const {
  if (!is<Members>()) return {};
  std::vector<const Node*> tables{node_};
  tables.insert(tables.end(), below_.begin(), below_.end());
  return tables;
}

SourceLocation SourceValue::location() const {
  const Node* const node = node_ != nullptr ? node_ : null_;
  return node != nullptr ? node->location : SourceLocation{};
}

SourceValue SourceValue::over(const SourceValue& base) const {
  if (!*this) return base;
  SourceValue merged = *this;
  for (const Node* table : base.layers()) merged.below_.push_back(table);
  return merged;
}

SourceValue SourceValue::operator[](std::string_view key) const {
  std::vector<const Member*> found;
  for (const Node* table : layers()) {
    const Members& members = *table->as<Members>();
    if (members.size() > kMaxKeys) fail("has more than " + std::to_string(kMaxKeys) + " keys");
    log_->count_steps(members.size());
    const Member* last = nullptr;  // the last one wins, as in the programs that write these files
    for (const Member& member : members) {
      if (!equals_ignore_case(member.key, key)) continue;
      log_->read_.insert(&member.node);
      last = &member;
    }
    if (last != nullptr) found.push_back(last);
  }
  if (found.empty()) return inner(nullptr, key);
  SourceValue value = inner(&found[0]->node, found[0]->key);
  for (const Member* hidden : std::span(found).subspan(1)) {
    if (value.is<Members>() && hidden->node.as<Members>() != nullptr) {
      value.below_.push_back(&hidden->node);
    } else {
      log_->skipped_.insert(&hidden->node);
    }
  }
  return value;
}

SourceValue SourceValue::any(std::initializer_list<std::string_view> keys) const {
  SourceValue first = (*this)[*keys.begin()];
  for (const std::string_view key : std::span(keys).subspan(1)) {
    if (first) {
      (*this)[key].skip();
    } else if (const SourceValue other = (*this)[key]) {
      first = other;
    }
  }
  return first;
}

std::vector<std::string> SourceValue::keys() const {
  std::vector<std::string> names;
  std::vector<const Node*> tables = layers();
  std::reverse(tables.begin(), tables.end());
  for (const Node* table : tables) {
    for (const Member& member : *table->as<Members>()) {
      log_->count_steps(1 + member.key.size() / kBytesPerStep);
      names.push_back(member.key);
    }
  }
  return names;
}

std::vector<SourceValue> SourceValue::one_or_many() const {
  return node_ == nullptr || is<List>() ? items() : std::vector{*this};
}

void SourceValue::warn_if_null(const std::string& stand_in) const {
  if (is_null()) warn("is null; " + stand_in + " stands in");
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
  warn_if_null(format_number(absent));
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
  warn_if_null(absent ? "true" : "false");
  if (node_ == nullptr) return absent;
  if (const auto* text = node_ != nullptr ? node_->as<std::string>() : nullptr) {
    const std::string word = lower_case(trim(*text));
    if (word == "true" || word == "yes") return true;
    if (word == "false" || word == "no") return false;
  }
  return number(absent ? 1 : 0) != 0;
}

std::string SourceValue::text(std::string_view absent) const {
  if (!absent.empty()) warn_if_null(quote(absent));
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
  log_->count_steps(list->size());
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
  for (const std::string_view key : keys) (*this)[key].skip();
}

void SourceValue::skip_prefixed(std::initializer_list<std::string_view> prefixes) const {
  for (const std::string& key : keys()) {
    const auto begins = [&](std::string_view prefix) { return key.starts_with(prefix); };
    if (std::any_of(prefixes.begin(), prefixes.end(), begins)) (*this)[key].skip();
  }
}

void SourceValue::skip() const {
  log_->skipped_.insert(node_);
  log_->skipped_.insert(below_.begin(), below_.end());
}

void SourceValue::warn(std::string cause) const {
  log_->warn(location(), label_, std::move(cause));
}

void SourceValue::fail(std::string cause) const {
  binding::fail_at(location(), label_, std::move(cause));
}

}  // namespace mote::import
