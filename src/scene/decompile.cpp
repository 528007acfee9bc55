#include "scene/decompile.hpp"

#include <algorithm>
#include <utility>

#include "effect/binding/colors.hpp"
#include "effect/motefx/format.hpp"
#include "effect/track.hpp"

namespace mote::scene {
namespace {

/// The inverse of binding::read_value(). The components of the value come from `operands`, unless
/// that is empty.
class ValueWriter {
 public:
  ValueWriter(const Parameters& parameters, std::span<const Operand> operands, SourceLocation at)
      : parameters_(parameters), operands_(operands), at_(at) {}

  Node write(const Key& key) {
    return std::visit([&](auto slot) { return write(slot); }, key.slot);
  }

  Node write(const Ease* ease) { return text(ease_names()[static_cast<std::size_t>(*ease)]); }

 private:
  [[nodiscard]] Node text(std::string_view text) const { return {std::string(text), at_}; }
  [[nodiscard]] Node list(List items) const { return {std::move(items), at_}; }

  /// If the next operand belongs to a parameter of this type, takes `width` and returns "$name".
  std::optional<Node> take_parameter(ParamValue::Type type, std::size_t width) {
    if (operands_.size() < width || operands_[0].parameter < 0) return std::nullopt;
    const Parameter& parameter =
        parameters_[static_cast<std::size_t>(operands_[0].parameter) / kParameterWidth];
    if (parameter.type != type) return std::nullopt;
    operands_ = operands_.subspan(width);
    return text('$' + parameter.name);
  }

  double take_number(double own) {
    if (operands_.empty()) return own;
    return std::exchange(operands_, operands_.subspan(1))[0].number;
  }

  Node write(const bool* flag) { return {*flag, at_}; }
  Node write(const std::string* name) { return text(*name); }
  Node write(const TileRow* row) { return text(row->cells); }
  Node write(Choice choice) { return text(choice.names[*choice.value]); }
  Node write(const Chance* chance) { return write(&chance->value); }

  Node write(const double* number) {
    if (auto name = take_parameter(ParamValue::Type::number, 1)) return *name;
    return {take_number(*number), at_};
  }

  Node write(const Pair* pair) {
    if (auto name = take_parameter(ParamValue::Type::pair, 2)) return *name;
    return list({write(&pair->x), write(&pair->y)});
  }

  Node write(const Range* range) {
    const Pair ends{range->low, range->high};
    Node both = write(&ends);
    const List* const two = both.as<List>();
    const auto are_equal = [&]<class T>(const T* low) {
      return low != nullptr && two->back().as<T>() != nullptr && *low == *two->back().as<T>();
    };
    return two != nullptr && (are_equal(two->front().as<double>()) ||
                              are_equal(two->front().as<std::string>()))
               ? two->front()
               : both;
  }

  Node write(const RangePair* pair) {
    if (operands_.size() >= 4 && operands_[0].parameter == operands_[1].parameter) {
      if (auto name = take_parameter(ParamValue::Type::pair, 4)) return *name;
    }
    return list({write(&pair->x), write(&pair->y)});
  }

  Node write(const Color* color) {
    if (auto name = take_parameter(ParamValue::Type::color, 4)) return *name;
    std::array<double, kParameterWidth> channels = to_components(*color);
    for (double& channel : channels) channel = take_number(channel);
    const Color own = to_param_value(ParamValue::Type::color, channels.data()).color;
    return text(binding::format_color(own).substr(0, own.a == 255 ? 7 : 9));
  }

  Node write(ColorTable* table) {
    return table->file.empty() ? write(&table->colors) : text(table->file);
  }

  Node write(const Parameter* parameter) {
    const ParamValue value = to_param_value(parameter->type, parameter->value.data());
    const Pair pair{parameter->value[0], parameter->value[1]};
    return value.type == ParamValue::Type::color  ? write(&value.color)
           : value.type == ParamValue::Type::pair ? write(&pair)
                                                  : write(&pair.x);
  }

  Node write(Variant* variant) { return write(&variant->values); }

  template <class Value>
  Node write(Stop<Value>* stop) {
    List point{{stop->t, at_}, write(&stop->value)};
    if (stop->ease != Ease::linear) point.push_back(write(&stop->ease));
    return list(std::move(point));
  }

  template <class Item>
  Node write(std::vector<Item>* items) {
    if constexpr (std::is_same_v<Item, Parameter> || std::is_same_v<Item, Variant>) {
      Members members;
      for (Item& item : *items) members.push_back({item.name, at_, write(&item)});
      return {std::move(members), at_};
    } else {
      List nodes;
      for (Item& item : *items) nodes.push_back(write(&item));
      return std::is_same_v<Item, Color> && nodes.size() == 1 ? nodes[0] : list(std::move(nodes));
    }
  }

  template <class T>
  Node write(std::optional<T>* value) {
    return write(&**value);
  }

  // TableWriter has these.
  Node write(Keyframe* /*keyframe*/) { return list({}); }
  template <Table T>
  Node write(T* /*table*/) {
    return list({});
  }

  const Parameters& parameters_;
  std::span<const Operand> operands_;
  SourceLocation at_;
};

class TableWriter {
 public:
  TableWriter(const EffectData& effect, SourceLocation at) : effect_(effect), at_(at) {}

  /// `prefix` is the table's path from its emitter, field or collider, as in "spawn.0.".
  template <Table T>
  Node write_table(T& table, T& defaults, std::string prefix) {
    const std::vector<Key> keys = keys_of(table);
    const std::vector<Key> default_keys = keys_of(defaults);
    if constexpr (requires { table.drivers; }) {
      drivers_ = &table.drivers;
      owner_keys_ = keys;
      prefix.clear();
    }
    Members members;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Key& key = keys[i];
      const std::string path = prefix + std::string(key.name);
      if (is_animated(path)) continue;
      if (first_binding(path) == kUnbound && !depends_on_scale(table, key) &&
          motefx::is_default(key, default_keys[i])) {
        continue;
      }
      const auto write = [&](auto slot) { return write_key(slot, key, default_keys[i], path); };
      members.push_back({std::string(key.name), at_, std::visit(write, key.slot)});
    }
    if constexpr (std::is_same_v<T, Animation>) {
      for (binding::Member& member : members) {
        if (member.key == "keys") member.node = write_keyframes(table);
      }
    }
    // The binder lists the keys that name parameters in the order in which they are written.
    std::stable_sort(members.begin(), members.end(), [&](const auto& a, const auto& b) {
      return first_binding(prefix + a.key) < first_binding(prefix + b.key);
    });
    if constexpr (requires { table.drivers; }) drivers_ = nullptr;
    return {std::move(members), at_};
  }

 private:
  static constexpr std::ptrdiff_t kUnbound = -1;

  /// Whether leaving the key out would give it a default in pixels.
  template <class T>
  [[nodiscard]] bool depends_on_scale(const T& /*table*/, const Key& key) const {
    return effect_.canvas.scale != 1 && ((std::is_same_v<T, Emitter> && key.name == "size") ||
                                         (std::is_same_v<T, Links> && key.name == "width"));
  }

  [[nodiscard]] bool is_animated(const std::string& path) const {
    return drivers_ != nullptr &&
           std::any_of(drivers_->animations.begin(), drivers_->animations.end(),
                       [&](const Animation& animation) { return animation.of == path; });
  }

  /// The index of the first binding of this key, or of one within it.
  [[nodiscard]] std::ptrdiff_t first_binding(const std::string& path) const {
    if (drivers_ == nullptr) return kUnbound;
    const std::vector<Animation>& bindings = drivers_->bindings;
    const auto found = std::find_if(bindings.begin(), bindings.end(), [&](const Animation& one) {
      return one.of == path || one.of.starts_with(path + '.');
    });
    return found != bindings.end() ? found - bindings.begin() : kUnbound;
  }

  Node write_keyframes(const Animation& animation) {
    const Key key = *find_key_at(owner_keys_, animation.of);
    List keyframes;
    for (const Keyframe& keyframe : animation.keys) {
      ValueWriter writer(effect_.parameters, keyframe.value, at_);
      List point{{keyframe.at, at_}, writer.write(key)};
      if (keyframe.ease) point.push_back(writer.write(&*keyframe.ease));
      keyframes.emplace_back(std::move(point), at_);
    }
    return {std::move(keyframes), at_};
  }

  template <Table T>
  Node write_key(T* table, const Key& /*key*/, const Key& default_key, const std::string& path) {
    return write_table(*table, *std::get<T*>(default_key.slot), path + '.');
  }

  template <Table T>
  Node write_key(std::optional<T>* table, const Key& /*key*/, const Key& /*default_key*/,
                 const std::string& path) {
    T defaults;
    return write_table(**table, defaults, path + '.');
  }

  template <Table T>
  Node write_key(std::vector<T>* tables, const Key& /*key*/, const Key& /*default_key*/,
                 const std::string& path) {
    T defaults;
    List nodes;
    for (T& table : *tables) {
      nodes.push_back(
          write_table(table, defaults, path + '.' + std::to_string(nodes.size()) + '.'));
    }
    return {std::move(nodes), at_};
  }

  template <class Plain>
  Node write_key(Plain /*slot*/, const Key& key, const Key& /*default_key*/,
                 const std::string& path) {
    const Animation* const binding = drivers_ != nullptr ? drivers_->find(path) : nullptr;
    std::span<const Operand> operands;
    if (binding != nullptr) operands = binding->keys[0].value;
    return ValueWriter(effect_.parameters, operands, at_).write(key);
  }

  const EffectData& effect_;
  SourceLocation at_;
  const Drivers* drivers_ = nullptr;  ///< Of the emitter, field or collider that is being written.
  std::vector<Key> owner_keys_;
};

}  // namespace

Node decompile(EffectData effect, SourceLocation location) {
  for (Emitter& emitter : effect.emitters) {
    if (!emitter.particles_file.empty()) emitter.particles.clear();
  }
  EffectData defaults;
  return TableWriter(effect, location).write_table(effect, defaults, "");
}

}  // namespace mote::scene
