#include "effect/binding/values.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "effect/binding/colors.hpp"
#include "effect/validate.hpp"

namespace mote::binding {
namespace {

class ValueReader {
 public:
  ValueReader(const Limits& limits, const Parameters& parameters, std::vector<Operand>& operands,
              Errors& errors)
      : limits_(limits), parameters_(parameters), operands_(operands), errors_(errors) {}

  void read(const Node& node, bool* flag) { copy(node, flag, "true or false"); }
  void read(const Node& node, std::string* text) {
    copy(node, text, limits_.high == limits::kTextBytes ? "text in quotes" : "a name in quotes");
  }

  void read(const Node& node, double* number, std::string_view wanted = "a number") {
    if (names_parameter(node)) {
      *number = read_parameter(node, ParamValue::Type::number, wanted)[0];
      return;
    }
    const auto* text = node.as<std::string>();
    if (limits_.endless && text != nullptr && *text == "inf") {  // JSON has no infinity
      *number = kEndless;
    } else {
      copy(node, number, wanted);
    }
    operands_.push_back({*number});
  }

  void read(const Node& node, TileRow* row) { copy(node, &row->cells, "a row of tiles in quotes"); }

  void read(const Node& node, Chance* chance) {
    if (const auto* flag = node.as<bool>()) {
      chance->value = *flag ? 1 : 0;
      operands_.push_back({chance->value});
    } else {
      read(node, &chance->value, "true, false or a number");
    }
  }

  void read(const Node& node, Range* range) {
    constexpr std::string_view kWanted = "a number or [low, high]";
    if (node.as<List>() != nullptr) return read_two(node, &range->low, &range->high, kWanted);
    if (names_pair(node)) return read_pair_parameter(node, &range->low, &range->high);
    read(node, &range->low, kWanted);
    range->high = range->low;
    operands_.push_back(operands_.back());
  }

  void read(const Node& node, Pair* pair) {
    if (names_parameter(node)) return read_pair_parameter(node, &pair->x, &pair->y);
    read_two(node, &pair->x, &pair->y, "[x, y]");
  }

  void read(const Node& node, RangePair* pair) {
    if (!names_parameter(node)) {
      return read_two(node, &pair->x, &pair->y, "[x, y], each a number or [low, high]");
    }
    read_pair_parameter(node, &pair->x.low, &pair->y.low);
    *pair = {{pair->x.low, pair->x.low}, {pair->y.low, pair->y.low}};
    const std::array<Operand, 2> parts{operands_.end()[-2], operands_.back()};
    operands_.insert(operands_.end() - 1, parts.begin(), parts.end());
  }

  void read(const Node& node, Ease* ease) {
    read(node, Choice{reinterpret_cast<std::uint8_t*>(ease), ease_names()});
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
    if (names_parameter(node)) {
      const auto value = read_parameter(node, ParamValue::Type::color, "a colour");
      *color = to_param_value(ParamValue::Type::color, value.data()).color;
      return;
    }
    const auto* text = node.as<std::string>();
    if (text == nullptr) return mismatch(node, R"(a colour such as "#ff8800" or "orange")");
    const std::optional<Color> parsed = parse_color(*text);
    if (!parsed) return fail(node, describe_color_error(*text));
    *color = *parsed;
    for (const double channel : to_components(*color)) operands_.push_back({channel});
  }

  void read(const Node& node, Parameter* parameter) {
    std::array<double, kParameterWidth>& value = parameter->value;
    if (names_parameter(node)) return fail(node, "a parameter cannot name another");
    if (node.as<std::string>() != nullptr) {
      Color color;
      read(node, &color);
      *parameter = {parameter->name, ParamValue::Type::color, to_components(color)};
    } else if (node.as<List>() != nullptr) {
      parameter->type = ParamValue::Type::pair;
      read_two(node, value.data(), &value[1], "[x, y]");
    } else {
      read(node, value.data(), "a number, a colour or [x, y]");
    }
  }

  void read(const Node& node, Variant* variant) { read(node, &variant->values); }
  void read(const Node& node, Parameters* parameters) {
    read_named(node, parameters, limits::kParameters, " parameters");
  }
  void read(const Node& node, Variants* variants) {
    read_named(node, variants, limits::kVariants, " variants");
  }

  /// Their type depends on another key, so read_keyframes() has them.
  void read(const Node& /*node*/, Keyframes* /*keyframes*/) {}

  /// Reads all of [time, value, ease] but the value, and returns that. Null after an error.
  const Node* read_point(const Node& node, double* time, std::optional<Ease>* ease,
                         std::string_view wanted) {
    const auto* list = node.as<List>();
    const bool eased =
        list != nullptr && list->size() == 3 && list->back().as<std::string>() != nullptr;
    if (list == nullptr || (list->size() != 2 && !eased)) {
      mismatch(node, wanted);
      return nullptr;
    }
    copy(list->front(), time, "a number");
    if (eased) read(list->back(), ease);
    return &(*list)[1];
  }

  /// One text with a dot in it is the name of a file.
  void read(const Node& node, ColorTable* table) {
    const auto* const text = node.as<std::string>();
    if (text != nullptr && text->find('.') != std::string::npos) return read(node, &table->file);
    read(node, &table->colors);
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
    Ease ease = Ease::linear;
    const Node* const list = node.as<Members>() != nullptr ? read_curve_table(node, &ease) : &node;
    if (list == nullptr) return;
    const std::span<const Node> points = one_or_many(*list);
    stops->resize(points.size());
    for (std::size_t i = 0; i < points.size() && errors_.size() <= limits::kErrors; ++i) {
      Stop<Value>& stop = (*stops)[i];
      std::optional<Ease> own;
      if (points[0].as<List>() != nullptr) {
        const Node* const value = read_point(points[i], &stop.t, &own, "[t, value]");
        if (value != nullptr) read(*value, &stop.value);
      } else {
        stop.t = i == 0 ? 0 : static_cast<double>(i) / static_cast<double>(points.size() - 1);
        read(points[i], &stop.value);
      }
      stop.ease = own.value_or(ease);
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

  static bool names_parameter(const Node& node) {
    const auto* text = node.as<std::string>();
    return text != nullptr && text->starts_with('$');
  }

  [[nodiscard]] const Parameter* named_parameter(const Node& node) const {
    return find_parameter(parameters_, std::string_view(*node.as<std::string>()).substr(1));
  }

  [[nodiscard]] bool names_pair(const Node& node) const {
    const Parameter* const parameter = names_parameter(node) ? named_parameter(node) : nullptr;
    return parameter != nullptr && parameter->type == ParamValue::Type::pair;
  }

  /// Returns its default, or zeros after an error.
  std::array<double, kParameterWidth> read_parameter(const Node& node, ParamValue::Type type,
                                                     std::string_view wanted) {
    const std::string& text = *node.as<std::string>();
    const Parameter* const parameter = named_parameter(node);
    const bool valid =
        limits_.drive != Drive::none && parameter != nullptr && parameter->type == type;
    if (!valid) {
      fail(node, limits_.drive == Drive::none ? "cannot be driven by a parameter"
                 : parameter == nullptr       ? unknown_parameter_error(parameters_, text.substr(1))
                                              : "must be " + std::string(wanted) + ", and " +
                                              shorten(text) + " is " + describe(parameter->type));
    }
    const int width = type == ParamValue::Type::color ? 4 : type == ParamValue::Type::pair ? 2 : 1;
    for (int c = 0; c < width; ++c) {
      operands_.push_back(
          {0, valid ? static_cast<int>(first_component(parameters_, *parameter)) + c : -1});
    }
    return valid ? parameter->value : std::array<double, kParameterWidth>{};
  }

  void read_pair_parameter(const Node& node, double* first, double* second) {
    const auto value = read_parameter(node, ParamValue::Type::pair, "[x, y]");
    *first = value[0];
    *second = value[1];
  }

  /// Reads a table whose keys are the names of its items. They are searched for by name, so too
  /// many are refused here, before validate().
  template <class Item>
  void read_named(const Node& node, std::vector<Item>* items, std::size_t limit, const char* what) {
    const auto* members = node.as<Members>();
    if (members == nullptr) return mismatch(node, "a table");
    if (members->size() > limit) return fail(node, count_error(members->size(), limit, what));
    items->clear();
    for (const Member& member : *members) {
      if (errors_.size() > limits::kErrors) return;
      const std::size_t first_error = errors_.size();
      if (node.find(member.key) != &member.node) fail(member.node, "is written twice");
      read(member.node, &items->emplace_back(Item{member.key}));
      for (std::size_t i = first_error; i < errors_.size(); ++i) {
        errors_[i].key.insert(0, '.' + shorten(member.key));
      }
    }
  }

  /// Reads { points, ease }, and returns the points. Null if there are none.
  const Node* read_curve_table(const Node& node, Ease* ease) {
    const std::size_t first_error = errors_.size();
    for (const Member& member : *node.as<Members>()) {
      if (member.key == "ease") {
        read(member.node, ease);
      } else if (member.key != "points") {
        fail(member.node, "a curve has only points and an ease, not " + quote(member.key) +
                              suggestion(member.key, {"points", "ease"}));
      }
    }
    const Node* const points = node.find("points");
    if (points == nullptr && errors_.size() == first_error) fail(node, "needs its points");
    return points;
  }

  void fail(const Node& node, std::string cause) {
    errors_.emplace_back(node.location, "", std::move(cause));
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
  const Parameters& parameters_;
  std::vector<Operand>& operands_;
  Errors& errors_;
};

}  // namespace

Errors read_value(const Node& node, const Key& key, const Parameters& parameters,
                  std::vector<Operand>& operands) {
  Errors errors;
  ValueReader reader(key.limits, parameters, operands, errors);
  std::visit([&](auto slot) { reader.read(node, slot); }, key.slot);
  return errors;
}

Errors read_keyframes(const Node& node, const Key& key, const Parameters& parameters,
                      Keyframes& keyframes) {
  const auto* list = node.as<List>();
  if (list == nullptr) {
    return {{node.location, "", "must be a list of [time, value], not " + describe(node)}};
  }
  Errors errors;
  keyframes.resize(list->size());
  for (std::size_t i = list->size(); i-- > 0 && errors.size() <= limits::kErrors;) {
    Keyframe& keyframe = keyframes[i];
    const Node* const value =
        ValueReader(key.limits, parameters, keyframe.value, errors)
            .read_point((*list)[i], &keyframe.at, &keyframe.ease, "[time, value]");
    if (value == nullptr) continue;
    const Errors more = read_value(*value, key, parameters, keyframe.value);
    errors.insert(errors.end(), more.begin(), more.end());
  }
  return errors;
}

}  // namespace mote::binding
