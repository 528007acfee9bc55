#include "effect/binding/values.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "effect/binding/colors.hpp"

namespace mote::binding {
namespace {

class ValueReader {
 public:
  ValueReader(const Limits& limits, Errors& errors) : limits_(limits), errors_(errors) {}

  void read(const Node& node, bool* flag) { copy(node, flag, "true or false"); }
  void read(const Node& node, std::string* text) {
    copy(node, text, limits_.high == limits::kTextBytes ? "text in quotes" : "a name in quotes");
  }

  void read(const Node& node, double* number, std::string_view wanted = "a number") {
    const auto* text = node.as<std::string>();
    if (limits_.endless && text != nullptr && *text == "inf") {  // JSON has no infinity
      *number = kEndless;
    } else {
      copy(node, number, wanted);
    }
  }

  void read(const Node& node, TileRow* row) { copy(node, &row->cells, "a row of tiles in quotes"); }

  void read(const Node& node, Chance* chance) {
    if (const auto* flag = node.as<bool>()) {
      chance->value = *flag ? 1 : 0;
    } else {
      read(node, &chance->value, "true, false or a number");
    }
  }

  void read(const Node& node, Range* range) {
    constexpr std::string_view kWanted = "a number or [low, high]";
    if (node.as<List>() != nullptr) return read_two(node, &range->low, &range->high, kWanted);
    read(node, &range->low, kWanted);
    range->high = range->low;
  }

  void read(const Node& node, Pair* pair) { read_two(node, &pair->x, &pair->y, "[x, y]"); }

  void read(const Node& node, RangePair* pair) {
    read_two(node, &pair->x, &pair->y, "[x, y], each a number or [low, high]");
  }

  void read(const Node& node, Choice choice) {
    const auto* text = node.as<std::string>();
    const auto found = text != nullptr ? std::find(choice.names.begin(), choice.names.end(), *text)
                                       : choice.names.end();
    if (found != choice.names.end()) {
      *choice.value = static_cast<std::uint8_t>(found - choice.names.begin());
      return;
    }
    const std::vector<std::string> names(choice.names.begin(), choice.names.end());
    if (text == nullptr) return mismatch(node, alternatives(names));
    fail(node,
         "must be " + alternatives(names) + ", not " + quote(*text) + suggestion(*text, names));
  }

  void read(const Node& node, Color* color) {
    const auto* text = node.as<std::string>();
    if (text == nullptr) return mismatch(node, R"(a colour such as "#ff8800" or "orange")");
    const std::optional<Color> parsed = parse_color(*text);
    if (!parsed) return fail(node, describe_color_error(*text));
    *color = *parsed;
  }

  /// Reads a palette, or a list of names, points or rows.
  template <class Item>
  void read(const Node& node, std::vector<Item>* items) {
    items->clear();
    for (const Node& item : one_or_many(node)) {
      if (errors_.size() > limits::kErrors) return;
      read(item, &items->emplace_back());
    }
  }

  /// A curve or a gradient. Its first point decides which form the others must have.
  template <class Value>
  void read(const Node& node, std::vector<Stop<Value>>* stops) {
    const std::span<const Node> points = one_or_many(node);
    stops->resize(points.size());
    for (std::size_t i = 0; i < points.size() && errors_.size() <= limits::kErrors; ++i) {
      Stop<Value>& stop = (*stops)[i];
      if (points[0].as<List>() != nullptr) {
        read_two(points[i], &stop.t, &stop.value, "[t, value]");
      } else {
        stop.t = i == 0 ? 0 : static_cast<double>(i) / static_cast<double>(points.size() - 1);
        read(points[i], &stop.value);
      }
    }
  }

  template <class T>
  void read(const Node& node, std::optional<T>* value) {
    read(node, &value->emplace());
  }

  // The binder reads tables.
  template <Table T>
  void read(const Node& /*node*/, T* /*table*/) {}

 private:
  static std::span<const Node> one_or_many(const Node& node) {
    const auto* list = node.as<List>();
    return list != nullptr ? std::span<const Node>(*list) : std::span<const Node>(&node, 1);
  }

  void fail(const Node& node, std::string cause) {
    errors_.push_back({node.location, "", std::move(cause)});
  }

  void mismatch(const Node& node, std::string_view wanted) {
    fail(node, "must be " + std::string(wanted) + ", not " + describe(node));
  }

  template <class T>
  void copy(const Node& node, T* out, std::string_view wanted) {
    const T* value = node.as<T>();
    if (value == nullptr) return mismatch(node, wanted);
    *out = *value;
  }

  template <class First, class Second>
  void read_two(const Node& node, First* first, Second* second, std::string_view wanted) {
    const auto* list = node.as<List>();
    if (list == nullptr || list->size() != 2) return mismatch(node, wanted);
    read(list->front(), first);
    read(list->back(), second);
  }

  const Limits& limits_;
  Errors& errors_;
};

}  // namespace

Errors read_value(const Node& node, const Key& key) {
  Errors errors;
  std::visit([&](auto slot) { ValueReader(key.limits, errors).read(node, slot); }, key.slot);
  return errors;
}

}  // namespace mote::binding
