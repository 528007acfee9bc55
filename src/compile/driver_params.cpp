#include "compile/driver_params.hpp"

#include <algorithm>
#include <initializer_list>

#include "compile/emitter_params.hpp"

namespace mote::compile {
namespace {

using namespace feature;

class DriverCompiler {
 public:
  DriverCompiler(const EffectData& effect, const Emitter& emitter, double step_rate,
                 EmitterParams& params)
      : effect_(effect),
        emitter_(emitter),
        // The schema binds mutable members; nothing is written through them here.
        keys_(keys_of(const_cast<Emitter&>(emitter))),
        step_rate_(step_rate),
        params_(params),
        drivers_(params.drivers) {}

  FeatureMask compile() {
    drivers_.step_rate = step_rate_;
    drivers_.loop_ticks = loop_steps(effect_, step_rate_) * kTicksPerStep;
    drivers_.rest_position = emitter_.position;
    store_looks(params_.looks);
    store_launch(params_.emission);
    find_tracks();
    drivers_.writes_color =
        drivers_.palette || !params_.emission.goal.shape.mask.colors.empty() ||
        (params_.emission.shape.even && !params_.emission.shape.mask.colors.empty());
    drivers_.at_birth =
        drivers_.writes_color || !drivers_.values.empty() || !drivers_.columns.empty();
    return features();
  }

 private:
  [[nodiscard]] bool is_driven(const std::string& of) const {
    return emitter_.drivers.find(of) != nullptr;
  }

  [[nodiscard]] bool any_driven(std::initializer_list<const char*> keys) const {
    return std::any_of(keys.begin(), keys.end(), [&](const char* of) { return is_driven(of); });
  }

  /// A key that is not driven gets a track that is constant.
  std::size_t track_of(const std::string& of) {
    const auto known = std::find(track_names_.begin(), track_names_.end(), of);
    if (known != track_names_.end()) return static_cast<std::size_t>(known - track_names_.begin());
    const Key key = *find_key_at(keys_, of);
    Animation constant{.keys = {{}}};
    for (const Component component : components_of(key)) {
      constant.keys[0].value.push_back({component.get()});
    }
    const Animation* const animation = emitter_.drivers.find(of);
    drivers_.tracks.emplace_back(animation != nullptr ? *animation : constant, key,
                                 effect_.parameters, keyframe_slack(step_rate_));
    track_names_.push_back(of);
    return track_names_.size() - 1;
  }

  StoredIndex add_column(const std::string& name, bool is_float) {
    drivers_.columns.push_back({name, is_float});
    return static_cast<StoredIndex>(drivers_.columns.size());
  }

  StoredIndex add_value(const std::string& of, StoredValue value) {
    value.track = track_of(of);
    if (value.column == nullptr && value.index == 0) {
      value.index =
          add_column(of + '#' + std::to_string(value.low), value.kind != StoredValue::Kind::color);
    }
    drivers_.values.push_back(value);
    return value.index;
  }

  /// These return 0 if the key is not driven.
  StoredIndex store(const std::string& of, const StoredValue& value) {
    return is_driven(of) ? add_value(of, value) : 0;
  }

  StoredIndex store_number(const std::string& of, std::size_t component = 0, double scale = 1,
                           double offset = 0) {
    return store(of, {.low = component, .high = component, .scale = scale, .offset = offset});
  }

  StoredIndex store_range(const std::string& of, RandomStream stream, double scale = 1,
                          std::size_t first = 0) {
    return store(of, {.low = first, .high = first + 1, .stream = stream, .scale = scale});
  }

  StoredIndex store_color(const std::string& of, std::size_t first = 0) {
    return store(of, {.kind = StoredValue::Kind::color, .low = first});
  }

  template <std::size_t kChannels, class Value>
  void store_stops(const char* of, const std::vector<Stop<Value>>& stops,
                   RampCurve<kChannels>& curve) {
    const Animation* const binding = emitter_.drivers.find(of);
    if (binding == nullptr) return;
    curve = compile_curve(stops, true);
    for (std::size_t i = 0; i < stops.size(); ++i) {
      if (binding->keys[0].value[i * kChannels].parameter < 0) continue;
      curve.general[i].stored = kChannels == 1 ? store_number(of, i) : store_color(of, 4 * i);
    }
  }

  void store_changes(bool drawn) {
    for (std::size_t i = 0; i < emitter_.changes.size(); ++i) {
      const Quantity of = emitter_.changes[i].of;
      if (drawn != (of <= Quantity::alpha || of == Quantity::angle)) continue;
      ChangeParams& change = *params_.changes[static_cast<std::size_t>(of)];
      const std::string prefix = "change." + std::to_string(i) + '.';
      const double unit = change_unit(of);
      if (change.to)
        change.to->stored = store_range(prefix + "to", change.stream(ChangeParams::kTo), unit);
      change.by.stored = store_range(prefix + "by", change.stream(ChangeParams::kBy), unit);
      change.period.stored =
          store_range(prefix + "period", change.stream(ChangeParams::kPeriod), step_rate_);
    }
  }

  void store_looks(LookParams& looks) {
    store("size", {.high = 1, .stream = RandomStream::size, .column = &ParticleLayout::size});
    looks.rotation.stored = store_range("rotation", RandomStream::rotation, kTurnsPerDegree);
    looks.spin.stored = store_range("spin", RandomStream::spin, kTurnsPerDegree / step_rate_);
    looks.alpha.stored = store_range("alpha", RandomStream::alpha);
    looks.stored = {.aspect = store_number("aspect"),
                    .stretch = store_number("stretch"),
                    .pivot_x = store_number("pivot", 0, -1, 0.5),
                    .pivot_y = store_number("pivot", 1, -1, 0.5),
                    .color_spread = store_color("color_spread"),
                    .end_color = store_color("end_color"),
                    .end_color_spread = store_color("end_color_spread"),
                    .trail_width = store_number("trail.width"),
                    .min_speed = store_number("speed_range", 0),
                    .max_speed = store_number("speed_range", 1)};
    if (looks.stored.aspect != 0) looks.aspect = 1;
    if (looks.sprite.playback != Playback::life) {
      looks.stored.frame_rate = store_number("sprite.fps", 0, kRateBias / step_rate_);
    }
    store_stops("size_over_life", emitter_.size_over_life, looks.size_curve);
    store_stops("aspect_over_life", emitter_.aspect_over_life, looks.aspect_curve);
    store_stops("alpha_over_life", emitter_.alpha_over_life, looks.alpha_curve);
    store_stops("color_over_life", emitter_.color_over_life, looks.color_curve);
    store_stops("size_over_speed", emitter_.size_over_speed, looks.speed_size_curve);
    store_stops("color_over_speed", emitter_.color_over_speed, looks.speed_color_curve);
    store_style(params_.style);
    store_changes(true);
    if (emitter_.align == Align::angle) store_angle();
    looks.stored.count = static_cast<StoredIndex>(drivers_.columns.size());
  }

  void store_style(StyleParams& style) {
    style.tumble.stored = store_range("tumble", RandomStream::tumble, kTurnsPerDegree / step_rate_);
    style.thickness.stored = store_range("thickness", RandomStream::thickness);
    style.stored = {.intensity = store_number("intensity"),
                    .additive = store_number("additive"),
                    .distortion = store_number("distortion"),

                    .back_color = store_color("back_color"),
                    .edge_color = store_color("erode.edge_color")};
  }

  void store_angle() {
    if (!any_driven({"angle", "spread"})) return;
    const StoredIndex index = add_value("angle", {.scale = kTurnsPerDegree});
    add_value("spread", {.kind = StoredValue::Kind::spread,
                         .stream = RandomStream::angle,
                         .scale = kTurnsPerDegree,
                         .index = index});
    params_.emission.angle.stored = index;
  }

  void store_shape(const std::string& prefix, ShapeParams& shape, bool of_goal) {
    StoredShape& stored = shape.stored;
    if (shape.even) {
      stored.units = add_column(prefix + "order#0", shape.mask.pixels.empty());
      add_column(prefix + "order#1", true);
    }
    if (shape.type == ShapeType::line || shape.type == ShapeType::rect) {
      stored.width = store_number(prefix + "size", 0);
      stored.height = store_number(prefix + "size", 1);
    }
    if (shape.type == ShapeType::image) stored.scale = store_number(prefix + "scale");
    if (shape.type == ShapeType::path && is_driven(prefix + "points")) shape.path.live_offset = 0;
    if (!shape.is_round()) return;
    stored.aspect = store_number(prefix + "aspect");
    shape.arc.stored = store(prefix + "arc", {.high = 1,
                                              .stream = RandomStream::shape_a,
                                              .scale = kTurnsPerDegree,
                                              .unit = stored.units,
                                              .of_goal = of_goal});
    shape.radius.stored = store(prefix + "radius", {.high = shape.type == ShapeType::ring ? 1U : 0U,
                                                    .stream = RandomStream::shape_b,
                                                    .unit = shape.even ? stored.units + 1 : 0,
                                                    .of_goal = of_goal});
  }

  void store_launch(EmissionParams& emission) {
    params_.lifetime.stored = store_range("lifetime", RandomStream::lifetime, step_rate_);
    emission.speed.stored = store_range("speed", RandomStream::speed);
    if (emitter_.align != Align::angle) store_angle();
    emission.velocity_x.stored = store_range("velocity", RandomStream::velocity_x, 1, 0);
    emission.velocity_y.stored = store_range("velocity", RandomStream::velocity_y, 1, 2);
    emission.orbit.stored = store_range("orbit", RandomStream::orbit);
    store("mass", {.high = 1, .stream = RandomStream::mass, .column = &ParticleLayout::mass});
    params_.motion.stored_collision_size = store_number("collision_size");
    store_stops("speed_over_life", emitter_.speed_over_life, params_.motion.speed_curve);
    store_changes(false);
    store_shape("shape.", emission.shape, false);
    if (is_driven("path.points")) emission.path.table.live_offset = 0;
    if (!emitter_.goal) return;
    GoalParams& goal = emission.goal;
    store_shape("goal.shape.", goal.shape, true);
    goal.stored_x = store_number("goal.position", 0);
    goal.stored_y = store_number("goal.position", 1);
    goal.arrive.stored = store_range("goal.arrive", RandomStream::arrive, step_rate_);
    goal.stored_hold = store_number("goal.hold", 0, step_rate_);
  }

  void find_tracks() {
    drivers_.timing = any_driven({"delay", "duration", "repeat", "cycles"});
    if (is_driven("rate") || (drivers_.timing && emitter_.rate > 0))
      drivers_.rate = track_of("rate");
    if (is_driven("burst")) drivers_.burst = track_of("burst");
    if (is_driven("position")) drivers_.position = track_of("position");
    if (is_driven("color")) drivers_.palette = track_of("color");
  }

  FeatureMask features() {
    FeatureMask features = when(drivers_.rate.has_value(), kKeyedRate);
    for (std::size_t i = 0; i < emitter_.drivers.size(); ++i) {
      const Animation& animation = emitter_.drivers[i];
      const std::string& of = animation.of;
      const bool has_track = std::count(track_names_.begin(), track_names_.end(), of) > 0;
      features |=
          when(!has_track && find_key_at(keys_, of)->limits.drive == Drive::live, kLiveEmitter);
      const bool sets_count = of.starts_with("spawn.") || of.starts_with("rate") || of == "burst" ||
                              of == "lifetime" || drivers_.timing;
      drivers_.by_parameters =
          drivers_.by_parameters || (sets_count && animation.names_parameter());
    }
    return features | when(is_driven("angle_step"), kStoredAim) |
           when(any_driven({"gravity", "drag", "radial_acceleration", "tangential_acceleration",
                            "linear_acceleration", "damping", "max_speed", "revolve"}),
                kLiveForces);
  }

  const EffectData& effect_;
  const Emitter& emitter_;
  const std::vector<Key> keys_;
  const double step_rate_;
  EmitterParams& params_;
  DriverParams& drivers_;
  std::vector<std::string> track_names_;
};

}  // namespace

bool DriverParams::stores(std::size_t ParticleLayout::*column) const {
  return std::any_of(values.begin(), values.end(),
                     [&](const StoredValue& value) { return value.column == column; });
}

FeatureMask compile_drivers(const EffectData& effect, const Emitter& emitter, double step_rate,
                            EmitterParams& params) {
  return DriverCompiler(effect, emitter, step_rate, params).compile();
}

}  // namespace mote::compile
