#include "edit/written_value.hpp"

#include <algorithm>
#include <cmath>

#include "edit/values.hpp"
#include "effect/binding/colors.hpp"

namespace mote::edit {
namespace {

std::size_t item_count(const Value& value) {
  return items_of(value) != nullptr ? items_of(value)->size() : 0;
}

/// A single value stands for both ends of a range.
const Value& item_or_self(const Value& value, std::size_t index) {
  return index < item_count(value) ? (*items_of(value))[index] : value;
}

}  // namespace

std::vector<Value>* items_of(Value& value) { return std::get_if<std::vector<Value>>(&value.held); }

const std::vector<Value>* items_of(const Value& value) {
  return std::get_if<std::vector<Value>>(&value.held);
}

std::string parameter_name(const Value& value) {
  const auto* text = std::get_if<std::string>(&value.held);
  return text != nullptr && text->starts_with('$') ? text->substr(1) : "";
}

std::string first_parameter(const Value& value) {
  for (std::size_t i = 0; i < item_count(value); ++i) {
    if (std::string name = first_parameter(item_or_self(value, i)); !name.empty()) return name;
  }
  return parameter_name(value);
}

void for_each_scalar(Value& value, const std::function<void(Value&)>& visit) {
  std::vector<Value>* items = items_of(value);
  if (items == nullptr) return visit(value);
  for (Value& item : *items) for_each_scalar(item, visit);
}

Value resolved(Value value, const Parameters& parameters) {
  for_each_scalar(value, [&](Value& scalar) {
    if (const Parameter* named = find_parameter(parameters, parameter_name(scalar))) {
      scalar = to_value(*named);
    }
  });
  return value;
}

double number_of(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value.held)) return *flag ? 1 : 0;
  const auto* number = std::get_if<double>(&value.held);
  return number != nullptr ? *number : 0;
}

Color color_of(const Value& value) {
  const auto* text = std::get_if<std::string>(&value.held);
  return text != nullptr ? binding::parse_color(*text).value_or(kWhite) : kWhite;
}

Value clamped(Value value, const Limits& limits) {
  for_each_scalar(value, [&](Value& scalar) {
    auto* number = std::get_if<double>(&scalar.held);
    if (number == nullptr || (limits.endless && *number == kEndless)) return;
    *number = std::clamp(limits.whole ? std::round(*number) : *number, limits.low, limits.high);
    if (limits.above_low && *number == limits.low) *number += 1e-4;
  });
  return value;
}

Value blend(const Value& from, const Value& to, double weight, const Parameters& parameters) {
  if (weight == 0 || format_value(from) == format_value(to)) return from;
  if (!parameter_name(from).empty())
    return blend(resolved(from, parameters), to, weight, parameters);
  if (!parameter_name(to).empty()) return blend(from, resolved(to, parameters), weight, parameters);
  if (const std::size_t count = std::max(item_count(from), item_count(to)); count > 0) {
    std::vector<Value> items;
    items.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      items.push_back(blend(item_or_self(from, i), item_or_self(to, i), weight, parameters));
    }
    return items;
  }
  if (!std::holds_alternative<std::string>(from.held)) {
    return rounded(std::lerp(number_of(from), number_of(to), weight), 3);
  }
  const Color a = color_of(from);
  const Color b = color_of(to);
  const auto mix = [&](double first, double second) {
    return static_cast<std::uint8_t>(
        std::lround(std::clamp(std::lerp(first, second, weight), 0.0, 255.0)));
  };
  return to_value(Color{mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)});
}

Value keep_parameters(const Value& written, const Value& wanted) {
  if (first_parameter(written).empty()) return wanted;
  const std::size_t count = item_count(written);
  if (count == 0 || (items_of(wanted) != nullptr && item_count(wanted) != count)) return written;
  std::vector<Value> items;
  items.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    items.push_back(keep_parameters(item_or_self(written, i), item_or_self(wanted, i)));
  }
  return items;
}

}  // namespace mote::edit
