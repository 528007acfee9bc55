#include "import/scene_writer.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/strings.hpp"
#include "effect/binding/colors.hpp"
#include "effect/schema.hpp"
#include "effect/track.hpp"
#include "scene/parse_number.hpp"

namespace mote::import {
namespace {

constexpr std::size_t kLineLength = 100;
constexpr int kDigits = 6;
constexpr int kCurveDigits = 3;

std::string rounded(double value, int digits) {
  if (value == kEndless) return "inf";
  if (std::abs(value) < 1e-6) return "0";
  char text[40];
  if (value != std::floor(value)) {
    const char* const end =
        std::to_chars(text, text + sizeof text, value, std::chars_format::scientific, digits - 1)
            .ptr;
    value = scene::parse_number({text, static_cast<std::size_t>(end - text)}).value_or(value);
  }
  return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::fixed).ptr};
}

std::string joined(const std::vector<std::string>& items, const char* open, const char* close) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
  return open + text + close;
}

/// Breaks a long list between its items.
std::string format_list(const std::vector<std::string>& items) {
  std::string text = joined(items, "[", "]");
  if (text.size() + 24 <= kLineLength) return text;
  text = "[";
  std::size_t column = kLineLength;
  for (const std::string& item : items) {
    if (column + item.size() + 2 > kLineLength || item[0] == '{') {
      text += "\n ";
      column = 1;
    }
    text += ' ' + item + ',';
    column += item.size() + 2;
  }
  return text + "\n]";
}

class Writer {
 public:
  explicit Writer(ImportLog& log) : log_(log) {}

  std::string scene(EffectData& effect) {
    std::string top = "format = " + std::to_string(limits::kFormat) + '\n';
    std::string tables;
    for (const Key& key : differing(effect)) {
      const std::string name(key.name);
      const auto write = [&]<class T>(T slot) {
        if constexpr (requires {
                        keys_of(slot->front());
                        slot->front().name;
                      }) {
          for (auto& entry : *slot) {
            label_ = name + '.' + entry.name;
            tables += "\n[[" + name + "]]\n" + lines(entry);
          }
        } else if constexpr (requires { keys_of(**slot); }) {
          tables += "\n[" + name + "]\n" + lines(**slot);
        } else if constexpr (requires { keys_of(*slot); }) {
          tables += "\n[" + name + "]\n" + lines(*slot);
        } else {
          top += assignment(key) + '\n';
        }
      };
      label_ = name;
      std::visit(write, key.slot);
    }
    return top + tables;
  }

 private:
  /// The keys that are in use and differ from their defaults.
  template <Table T>
  std::vector<Key> differing(T& table) {
    if constexpr (std::is_same_v<T, Emitter>) begin_emitter(table);
    T untouched;
    const std::vector<Key> defaults = keys_of(untouched);
    const std::vector<Key> keys = keys_of(table);
    ImportLog ignored;
    Writer quiet(ignored);
    quiet.emitter_ = emitter_;
    std::vector<Key> found;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const bool always = std::is_same_v<T, Change> && i == 0;
      if (is_driven(keys[i])) continue;
      if (always || (keys[i].in_use && quiet.assignment(keys[i]) != quiet.assignment(defaults[i])))
        found.push_back(keys[i]);
    }
    return found;
  }

  void begin_emitter(Emitter& emitter) {
    emitter_ = &emitter;
    driven_.clear();
    for (const Animation& animation : emitter.drivers.animations)
      driven_.push_back(components_of(*find_key_at(keys_of(emitter), animation.of)).at(0));
  }

  [[nodiscard]] bool is_driven(const Key& key) const {
    const std::vector<Component> own = components_of(key);
    return !own.empty() && std::any_of(driven_.begin(), driven_.end(), [&](const Component& other) {
      return other.number == own[0].number && other.channel == own[0].channel;
    });
  }

  template <Table T>
  std::string lines(T& table) {
    std::string text;
    for (const Key& key : differing(table)) text += assignment(key) + '\n';
    return text;
  }

  std::string assignment(const Key& key) { return std::string(key.name) + " = " + value_of(key); }

  std::string value_of(const Key& key) {
    const Key* const outer = std::exchange(key_, &key);
    std::string text = std::visit([&](auto slot) { return value(slot); }, key.slot);
    key_ = outer;
    return text;
  }

  std::string number(double wanted, int digits = kDigits) {
    const Limits& limits = key_->limits;
    if (limits.endless && wanted == kEndless) return "inf";
    const double lower = limits.above_low ? limits.low + 1e-5 : limits.low;
    const double allowed =
        std::isnan(wanted) ? std::max(lower, 0.0) : std::clamp(wanted, lower, limits.high);
    if (!(std::abs(allowed - wanted) < 1e-6)) {
      log_.warn({}, label_ + '.' + std::string(key_->name),
                format_number(wanted) + " is beyond what a scene allows; " +
                    format_number(allowed) + " stands in");
    }
    return rounded(limits.whole ? std::floor(allowed + 0.5) : allowed, digits);
  }

  std::string value(const double* slot) { return number(*slot); }
  std::string value(const Chance* slot) { return number(slot->value); }
  std::string value(const Pair* pair) {
    return joined({number(pair->x), number(pair->y)}, "[", "]");
  }
  std::string value(const RangePair* pair) {
    return joined({value(&pair->x), value(&pair->y)}, "[", "]");
  }
  static std::string value(const bool* flag) { return *flag ? "true" : "false"; }
  static std::string value(Choice choice) {
    return '"' + std::string(choice.names[*choice.value]) + '"';
  }

  /// Names and file names are already sanitised, so nothing needs escaping.
  static std::string value(const std::string* text) { return '"' + *text + '"'; }
  static std::string value(const TileRow* row) { return value(&row->cells); }

  // No importer makes these.
  static std::string value(Parameters* /*parameters*/) { return ""; }
  static std::string value(Variants* /*variants*/) { return ""; }

  /// Each keyframe has the type and the limits of the key that it drives.
  std::string value(Keyframes* keyframes) {
    const auto& animations = emitter_->drivers.animations;
    const auto owner = std::find_if(animations.begin(), animations.end(),
                                    [&](const Animation& one) { return &one.keys == keyframes; });
    if (owner == animations.end()) return "";
    Emitter scratch = *emitter_;
    const Key key = *find_key_at(keys_of(scratch), owner->of);
    const std::vector<Component> components = components_of(key);
    std::vector<std::string> items;
    for (const Keyframe& keyframe : *keyframes) {
      for (std::size_t i = 0; i < components.size(); ++i)
        components[i].set(keyframe.value[i].number);
      items.push_back(joined({rounded(keyframe.at, kDigits), value_of(key)}, "[", "]"));
    }
    return format_list(items);
  }

  std::string value(ColorTable* table) { return value(&table->colors); }

  std::string value(const Range* range) {
    const std::string low = number(std::min(range->low, range->high));
    const std::string high = number(std::max(range->low, range->high));
    return low == high || std::isnan(range->low + range->high) ? low
                                                               : joined({low, high}, "[", "]");
  }

  static std::string value(const Color* color) {
    return '"' + binding::format_color(*color).substr(0, color->a == 255 ? 7 : 9) + '"';
  }

  template <class Value>
  std::string value(std::vector<Stop<Value>>* stops) {
    bool even = true;
    std::vector<std::string> values;
    for (const Stop<Value>& stop : *stops) {
      even = even && std::abs(stop.t * static_cast<double>(stops->size() - 1) -
                              static_cast<double>(values.size())) < 1e-9;
      if constexpr (std::is_same_v<Value, double>) {
        values.push_back(number(stop.value, kCurveDigits + 1));
      } else {
        values.push_back(value(&stop.value));
      }
    }
    for (std::size_t i = 0; !even && i < values.size(); ++i) {
      values[i] = joined({rounded((*stops)[i].t, kCurveDigits), values[i]}, "[", "]");
    }
    return format_list(values);
  }

  template <class T>
  std::string value(std::optional<T>* slot) {
    return *slot ? value(&**slot) : "";
  }

  template <class T>
  std::string value(std::vector<T>* items) {
    std::vector<std::string> values;
    for (T& item : *items) values.push_back(value(&item));
    return values.size() == 1 && !Table<T> && !std::is_same_v<T, Pair> ? values[0]
                                                                       : format_list(values);
  }

  template <Table T>
  std::string value(T* table) {
    const std::vector<Key> keys = differing(*table);
    if constexpr (std::is_same_v<T, Sprite>) {
      if (keys.size() == 1) return value(&table->file);
    }
    std::vector<std::string> members;
    members.reserve(keys.size());
    for (const Key& key : keys) members.push_back(assignment(key));
    return joined(members, "{ ", " }");
  }

  ImportLog& log_;
  std::string label_;
  const Key* key_ = nullptr;
  const Emitter* emitter_ = nullptr;
  std::vector<Component> driven_;  ///< The first of each key that the emitter animates.
};

}  // namespace

std::string write_scene(EffectData effect, ImportLog& log) { return Writer(log).scene(effect); }

}  // namespace mote::import
