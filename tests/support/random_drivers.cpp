#include "support/random_drivers.hpp"

#include <algorithm>

#include "effect/track.hpp"
#include "support/random_values.hpp"

namespace mote::test {
namespace {

class DriverGenerator : RandomValues {
 public:
  DriverGenerator(EffectData& effect, std::uint64_t seed, bool wild)
      : RandomValues(seed), effect_(effect), wild_(wild) {}

  void run() {
    effect_.parameters = {{"power", ParamValue::Type::number, {real(0, 2)}}};
    for (Emitter& emitter : effect_.emitters) {
      add_features(emitter);
      drive(emitter, 0.12);
    }
    for (Field& field : effect_.fields) drive(field, 0.2);
    for (Collider& collider : effect_.colliders) drive(collider, 0.3);
    if (wild_) effect_.variants = {{"other", {{"power", ParamValue::Type::number, {real(0, 2)}}}}};
  }

 private:
  Ease ease() {
    return maybe(0.3) ? Ease::linear : one_of<Ease>(static_cast<int>(ease_names().size()));
  }

  /// They lead to the right, so that a spline through them has no sharp bend.
  Points points() {
    Points made{pair(10)};
    for (int i = whole(1, 3); i > 0; --i)
      made.push_back({made.back().x + real(20, 30), real(-12, 12)});
    return made;
  }

  void vary_shape(Shape& shape) {
    if (maybe(0.3)) {
      shape = {.type = ShapeType::path, .points = points(), .smooth = maybe(0.5)};
    } else if (maybe(0.2)) {
      shape = {.type = ShapeType::polygon,
               .points = {{0, -real(5, 30)}, {real(5, 30), 9}, {-real(5, 30), 14}}};
      if (wild_) shape.points.push_back({-1, 0});
    }
    if (maybe(0.4)) shape.order = Order::even;
  }

  void add_features(Emitter& e) {
    const bool has_changes = !e.changes.empty();  // which may need a round shape
    if (!has_changes && (wild_ || e.shape.type != ShapeType::ring)) vary_shape(e.shape);
    if (maybe(0.35)) {
      e.path = {points(),
                maybe(0.5),
                real(0, 0.3),
                real(0.5, 1.2),
                maybe(0.3) ? real(0.6, 1.4) : kEndless,
                ease(),
                maybe(0.5)};
      // The model's directions and those of the chords of a spline differ a little.
      if (!wild_ && e.path->smooth && ease_overshoot(e.path->ease) > 0) e.path->ease = Ease::smooth;
      if (!wild_ && e.path->smooth && e.path->orient) {
        for (Pair& point : e.path->points) point.y /= 4;
      }
      if (maybe(0.3) && (wild_ || !e.path->smooth)) e.inherit_velocity = real(-0.5, 1);
    }
    if (maybe(0.3) && e.inherit_velocity == 0) e.space = Space::local;
    // A local particle swings with those chords, and a bounce would keep that difference.
    const bool may_bounce = effect_.bounds || !effect_.colliders.empty();
    if (!wild_ && may_bounce && e.space == Space::local && e.path && e.path->orient)
      e.path->smooth = false;
    if (maybe(0.25)) {
      e.goal = {.shape = wild_ ? e.shape : Shape{ShapeType::rect, pair(60)},
                .arrive = range(0.2, 0.8)};
      vary_shape(e.goal->shape);
      if (wild_ && e.goal->shape.is_round()) {
        e.goal->shape.arc = range(-400, 400);
        e.goal->shape.aspect = real(0.5, 2);
      }
      if (wild_ && maybe(0.2)) {
        e.goal->shape = {.type = ShapeType::image,
                         .scale = real(2, 20),
                         .colors = maybe(0.5),
                         .stencil = {2, 1, {opaque_color(), opaque_color()}}};
      }
      if (maybe(0.5)) e.goal->position = pair(40);
      if (maybe(0.5)) e.goal->hold = real(0, 0.3);
    }
    if (maybe(0.25)) e.size_over_speed = {{0, real(0, 2)}, {1, real(0, 2)}};
    if (maybe(0.25)) e.color_over_speed = {{0, color()}, {1, color()}};
    e.speed_range = {real(0, 50), real(150, 300)};
    for (Curve* curve :
         {&e.size_over_life, &e.alpha_over_life, &e.speed_over_life, &e.aspect_over_life}) {
      for (Stop<double>& stop : *curve) stop.ease = maybe(0.5) ? ease() : Ease::linear;
    }
    for (Stop<Color>& stop : e.color_over_life) stop.ease = maybe(0.5) ? ease() : Ease::linear;
    for (Spawn& spawn : e.spawns) {
      if (maybe(0.4)) spawn.delay = range(0.001, 0.3);
    }
  }

  /// The model has no instance that moves, no driven timing, and no points that change in a step.
  [[nodiscard]] bool can_drive(const std::string& of, const std::vector<Component>& value) const {
    const auto is_endless = [](Component component) { return component.get() == kEndless; };
    const auto is_zero = [](Component component) { return component.get() == 0; };
    if (value.empty() || std::any_of(value.begin(), value.end(), is_endless)) return false;
    if (wild_) return true;
    return !std::all_of(value.begin(), value.end(), is_zero) && !of.ends_with("points") &&
           !of.ends_with("arc") && !of.ends_with("shape.aspect") && of != "delay" &&
           of != "duration" && of != "repeat";
  }

  /// A value that is a little smaller than the key's own, or any colour.
  std::vector<Operand> value_like(const Key& key, const std::string& of) {
    const std::vector<Component> own = components_of(key);
    const double factor = key.name == "drag" ? real(0.97, 1) : real(0.5, 1);
    const double offset = wild_ && maybe(0.3) && !of.ends_with("points") ? real(0, 3) : 0;
    std::vector<Operand> value;
    for (const Component component : own) {
      const double number =
          std::clamp(component.get() * factor + offset, key.limits.low, key.limits.high);
      value.push_back({component.channel != nullptr ? byte()
                       : key.limits.whole           ? std::floor(number)
                                                    : number});
    }
    return value;
  }

  /// Makes one item of a value a new parameter. The model keeps the file's capacities.
  void name_parameter(const Key& key, std::vector<Operand>& value) {
    const bool is_color = components_of(key)[0].channel != nullptr;
    const std::size_t width = is_color ? 4 : is_curve(key) || value.size() == 1 ? 1 : 2;
    if (effect_.parameters.size() == limits::kParameters) return;
    const std::size_t first =
        width * static_cast<std::size_t>(whole(0, static_cast<int>(value.size() / width) - 1));
    Parameter parameter{'p' + std::to_string(effect_.parameters.size()),
                        is_color     ? ParamValue::Type::color
                        : width == 2 ? ParamValue::Type::pair
                                     : ParamValue::Type::number};
    for (std::size_t c = 0; c < width; ++c) {
      parameter.value[c] = value[first + c].number;
      value[first + c] = {0, static_cast<int>(effect_.parameters.size() * kParameterWidth + c)};
    }
    effect_.parameters.push_back(parameter);
  }

  template <class Entry>
  void drive(Entry& entry, double chance) {
    const std::vector<Key> keys = keys_of(entry);
    for (const std::string& of : drivable_paths(keys)) {
      const Key key = find_key_at(keys, of).value();
      if (!maybe(of == "rate" ? 0.5 : chance) || !can_drive(of, components_of(key))) continue;
      if (!key.in_use && of.ends_with("points")) continue;
      if (of.ends_with("shape.points") && is_polygon(keys, of)) continue;
      Animation animation{.of = of, .keys = {{.value = value_like(key, of)}}};
      const std::vector<Component> members = components_of(key);
      for (std::size_t c = 0; c < members.size(); ++c)
        members[c].set(animation.keys[0].value[c].number);
      if (is_curve(key) || maybe(0.3)) {
        name_parameter(key, animation.keys[0].value);
        entry.drivers.bindings.push_back(animation);
        continue;
      }
      animation.ease = ease();
      if (maybe(0.3)) animation.over = "power";
      if (maybe(0.3)) animation.repeat = real(0.5, 1.2);
      animation.keys[0].at = maybe(0.5) ? 0 : real(0, 0.3);
      for (int i = whole(1, 3); i > 0; --i) {
        Keyframe next{animation.keys.back().at + real(0.25, 0.6), value_like(key, of)};
        if (maybe(0.2)) next.ease = ease();
        if (maybe(0.2)) name_parameter(key, next.value);
        animation.keys.push_back(next);
      }
      entry.drivers.animations.push_back(animation);
    }
  }

  static bool is_polygon(const std::vector<Key>& keys, const std::string& points) {
    const Key type = find_key_at(keys, points.substr(0, points.rfind('.')) + ".type").value();
    return *std::get<Choice>(type.slot).value == static_cast<int>(ShapeType::polygon);
  }

  EffectData& effect_;
  bool wild_;
};

}  // namespace

void add_drivers(EffectData& effect, std::uint64_t seed, bool wild) {
  DriverGenerator(effect, seed, wild).run();
}

}  // namespace mote::test
