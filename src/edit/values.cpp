#include "edit/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "effect/binding/colors.hpp"
#include "effect/image/textures.hpp"
#include "effect/schema_tree.hpp"
#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

/// If `loaded` is null, it walks the schema's own keys.
void walk(const SceneText& text, const Path& path, const SchemaNode& schema,
          const std::vector<Key>* loaded, const KeyVisitor& visit) {
  for (const Key& key : loaded != nullptr ? *loaded : schema.keys) {
    const Path here = path / std::string(key.name);
    const SchemaNode* inner = schema.table(key.name);
    if (inner == nullptr) {
      visit(here, key);
      continue;
    }
    for (std::size_t i = 0, count = text.count(here); i < count; ++i) {
      const std::vector<Key> keys = loaded != nullptr ? table_keys(key, i) : std::vector<Key>{};
      walk(text, inner->is_list ? here / i : here, *inner, loaded != nullptr ? &keys : nullptr,
           visit);
    }
  }
}

Value plain(double number) { return number; }

Value plain(Color color) {
  Value value(color);
  if (color.a == 255) std::get<std::string>(value.held).resize(7);
  return value;
}

template <class T>
Value stops_to_value(const std::vector<Stop<T>>& stops) {
  bool pairs = false;
  for (std::size_t i = 0; i < stops.size() && stops.size() > 1; ++i) {
    pairs = pairs || stops[i].t != static_cast<double>(i) / static_cast<double>(stops.size() - 1);
  }
  std::vector<Value> list;
  list.reserve(stops.size());
  for (const Stop<T>& stop : stops) {
    list.push_back(pairs ? Value{stop.t, plain(stop.value)} : plain(stop.value));
  }
  return list;
}

Value one_or_many(std::vector<Value> list) {
  return list.size() == 1 ? list.front() : Value(std::move(list));
}

std::string format_string(const std::string& text, bool literal) {
  std::string escaped;
  for (const char letter : text) {
    if (const auto byte = static_cast<unsigned char>(letter); byte < 0x20 || byte == 0x7f) {
      char code[8];
      std::snprintf(code, sizeof code, "\\u%04x", byte);
      escaped += code;
      literal = false;
      continue;
    }
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
    literal = literal && letter != '\'';
  }
  return literal ? '\'' + text + '\'' : '"' + escaped + '"';
}

struct SlotReader {
  using Result = std::optional<Value>;

  Result operator()(double* number) const { return Value(*number); }
  Result operator()(Chance* chance) const { return Value(chance->value); }
  Result operator()(Range* range) const { return to_value(*range); }
  Result operator()(Pair* pair) const { return to_value(*pair); }
  Result operator()(RangePair* pair) const { return Value{to_value(pair->x), to_value(pair->y)}; }
  Result operator()(Color* color) const { return to_value(*color); }
  Result operator()(Palette* palette) const { return to_value(*palette); }
  Result operator()(ColorTable* table) const {
    return table->file.empty() && !table->colors.empty() ? Result(to_value(table->colors))
                                                         : std::nullopt;
  }
  Result operator()(Points* points) const { return to_value(*points); }
  Result operator()(Curve* curve) const { return to_value(*curve); }
  Result operator()(Gradient* gradient) const { return to_value(*gradient); }

  template <class T>
  Result operator()(std::optional<T>* value) const {
    return *value ? (*this)(&**value) : std::nullopt;
  }

  template <class Other>
  Result operator()(Other /*slot*/) const {
    return std::nullopt;
  }
};

}  // namespace

std::vector<Key> keys_of(const Effect& effect) {
  return mote::keys_of(const_cast<EffectData&>(data_of(effect)));
}

std::vector<Key> keys_at(const Effect& effect, const Path& path) {
  std::vector<Key> keys = keys_of(effect);
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Key* key = find_key(keys, std::get<std::string>(path[i]));
    const bool listed = i + 1 < path.size() && std::holds_alternative<std::size_t>(path[i + 1]);
    const std::size_t index = listed ? std::get<std::size_t>(path[++i]) : 0;
    if (key == nullptr) return {};
    keys = table_keys(*key, index);
  }
  return keys;
}

Key key_at(const Effect& effect, const Path& path) {
  const std::vector<Key> keys = keys_at(effect, parent_path(path));
  const Key* key = find_key(keys, last_key(path));
  if (key == nullptr) throw Error(Error::Kind::edit, "there is no such key");
  return *key;
}

void for_each_key(const SceneText& text, const Effect& effect, const KeyVisitor& visit) {
  const std::vector<Key> keys = keys_of(effect);
  walk(text, {}, schema_root(), &keys, visit);
}

void for_each_key(const SceneText& text, const KeyVisitor& visit) {
  walk(text, {}, schema_root(), nullptr, visit);
}

void for_each_file(const SceneText& text,
                   const std::function<void(const Path& path, const std::string& name)>& visit) {
  for_each_key(text, [&](const Path& path, const Key& key) {
    const std::string name = is_file_key(key) ? text.string_at(path) : "";
    const bool is_output =
        key.name == "file" && path.front() == Path::value_type(std::string(kExportKey));
    if (name.empty() || is_output) return;
    const bool is_texture =
        key.name == "texture" || path[path.size() - 2] == Path::value_type("sprite");
    if (is_texture && (find_texture(name) != nullptr || name == Erode::kSelf)) return;
    if (key.name == "palette" && name.find('.') == std::string::npos) return;  // one colour
    visit(path, name);
  });
}

bool is_optional(const Key& key) {
  return std::visit(
      [](auto slot) {
        return requires { slot->has_value(); };
      },
      key.slot);
}

bool is_color_key(const Key& key) {
  return std::holds_alternative<Color*>(key.slot) || std::holds_alternative<Palette*>(key.slot) ||
         std::holds_alternative<std::optional<Color>*>(key.slot) ||
         std::holds_alternative<Gradient*>(key.slot);
}

bool is_file_key(const Key& key) {
  return key.name == "file" || key.name == "atlas" || key.name == "particles" ||
         key.name == "font" || key.name == "texture" || key.name == "palette" ||
         key.name == "backdrop";
}

Value to_value(Color color) { return plain(color); }
Value to_value(Pair pair) { return {pair.x, pair.y}; }

Value to_value(Range range) {
  return range.low == range.high ? Value(range.low) : Value{range.low, range.high};
}

Value to_value(const Names& names) { return one_or_many({names.begin(), names.end()}); }

Value to_value(const Palette& palette) {
  std::vector<Value> list;
  list.reserve(palette.size());
  for (const Color color : palette) list.push_back(plain(color));
  return one_or_many(std::move(list));
}

Value to_value(const Points& points) {
  std::vector<Value> list;
  list.reserve(points.size());
  for (const Pair point : points) list.push_back(to_value(point));
  return list;
}

Value to_value(const TileRows& rows) {
  std::vector<Value> list;
  list.reserve(rows.size());
  for (const TileRow& row : rows) list.emplace_back(row.cells);
  return list;
}

Value to_value(const Parameter& parameter) {
  if (parameter.type == ParamValue::Type::number) return parameter.value[0];
  if (parameter.type == ParamValue::Type::pair) return {parameter.value[0], parameter.value[1]};
  return plain(to_param_value(parameter.type, parameter.value.data()).color);
}

Value to_value(const Curve& curve) { return stops_to_value(curve); }
Value to_value(const Gradient& gradient) { return stops_to_value(gradient); }

std::optional<Value> slot_value(const Key& key) { return std::visit(SlotReader{}, key.slot); }

Value node_to_value(const binding::Node& node, bool endless) {
  if (const auto* flag = node.as<bool>()) return *flag;
  if (const auto* number = node.as<double>()) return *number;
  if (const auto* text = node.as<std::string>()) {
    return endless && *text == "inf" ? Value(kEndless) : Value(*text);
  }
  std::vector<Value> list;
  if (const auto* items = node.as<binding::List>()) {
    for (const binding::Node& item : *items) list.push_back(node_to_value(item, endless));
  }
  return list;
}

std::string format_value(const Value& value, bool json, bool literal) {
  if (const auto* flag = std::get_if<bool>(&value.held)) return *flag ? "true" : "false";
  if (const auto* text = std::get_if<std::string>(&value.held)) {
    return format_string(*text, literal);
  }
  if (const auto* number = std::get_if<double>(&value.held)) {
    if (*number == kEndless && json) return R"("inf")";
    const double size = std::abs(*number);
    const bool fixed = size == 0 || (size >= 1e-6 && size < 1e16);
    char digits[32];
    return {digits, std::to_chars(digits, digits + sizeof digits, *number + 0.0,
                                  fixed ? std::chars_format::fixed : std::chars_format::scientific)
                        .ptr};
  }
  std::string list;
  for (const Value& item : std::get<std::vector<Value>>(value.held)) {
    list += (list.empty() ? "" : ", ") + format_value(item, json);
  }
  return '[' + list + ']';
}

std::string format_key(std::string_view key, bool json) {
  const auto bare = [](char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           c == '-';
  };
  return !json && !key.empty() && std::all_of(key.begin(), key.end(), bare)
             ? std::string(key)
             : format_value(key, json);
}

std::string format_node(const binding::Node& node, bool json) {
  if (const auto* other = node.as<binding::Unsupported>()) {
    throw Error(Error::Kind::edit, std::string("no key takes ") + other->what);
  }
  std::string inner;
  if (const auto* members = node.as<binding::Members>()) {
    for (const binding::Member& member : *members) {
      inner += (inner.empty() ? "" : ", ") + format_key(member.key, json) + (json ? ": " : " = ") +
               format_node(member.node, json);
    }
    return inner.empty() ? "{}" : "{ " + inner + " }";
  }
  const auto* list = node.as<binding::List>();
  if (list == nullptr) return format_value(node_to_value(node, false), json);
  for (const binding::Node& item : *list) {
    inner += (inner.empty() ? "" : ", ") + format_node(item, json);
  }
  return '[' + inner + ']';
}

bool equals_value(const binding::Node& node, const Value& value, bool colors) {
  if (const auto* text = node.as<std::string>()) {
    const auto* other = std::get_if<std::string>(&value.held);
    if (other == nullptr) return *text == "inf" && format_value(value) == "inf";
    const std::optional<Color> color = colors ? binding::parse_color(*text) : std::nullopt;
    return color ? color == binding::parse_color(*other) : *text == *other;
  }
  if (const auto* list = node.as<binding::List>()) {
    const auto* other = std::get_if<std::vector<Value>>(&value.held);
    return other != nullptr && std::equal(list->begin(), list->end(), other->begin(), other->end(),
                                          [&](const binding::Node& a, const Value& b) {
                                            return equals_value(a, b, colors);
                                          });
  }
  if (const auto* flag = node.as<bool>()) return format_value(*flag) == format_value(value);
  const auto* other = std::get_if<double>(&value.held);
  return other != nullptr && node.as<double>() != nullptr && *node.as<double>() == *other;
}

double rounded(double number, int decimals) {
  const double scale = std::pow(10.0, std::abs(decimals));
  return decimals >= 0 ? std::round(number * scale) / scale : std::round(number / scale) * scale;
}

}  // namespace mote::edit
