#include "import/godot_particles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/portable_math.hpp"

namespace mote::import {
namespace {

constexpr int kOutlineCorners = 32;
constexpr int kMaxRestarts = 12;

enum class Emission { point, sphere, surface, box, points, directed, ring };

double share_of(const SourceValue& value) { return std::clamp(value.number(), 0.0, 1.0); }

/// The fraction of a cycle over which lives end. Godot 3 notices a death a frame late on the GPU,
/// and half a frame later still on the CPU, which this range has in its mean.
double life_spread(const GodotParticles& source) {
  const double late = !source.is_godot3 ? 0 : source.on_gpu ? 1 : 1.5;
  return std::max(
      share_of(source.process["lifetime_randomness"]) - 2 * late / kFrameRate / source.cycle(),
      0.0);
}

/// How much of its curves a particle shows before the cycle ends.
double life_shown(const GodotParticles& source) {
  const double whole = source.cycle() * (1 - life_spread(source) / 2);
  return std::min(midpoint(source.lifetime()) / whole, 1.0);
}

class Converter {
 public:
  Converter(const GodotParticles& source, Emitter& emitter)
      : source_(source),
        node_(source.node),
        process_(source.process),
        at_(source.placement),
        e_(emitter) {}

  /// Each particle slot respawns once per cycle, and explosiveness compresses those times.
  void convert_emission() {
    const double cycle = source_.cycle();
    const double slots = std::floor(node_["amount"].number(8));
    const double amount =
        std::max(std::floor(slots * std::clamp(node_["amount_ratio"].number(1), 0.0, 1.0)), 1.0);
    const double own = std::ceil((amount - source_.turn) / source_.turns);
    const double window = (1 - share_of(node_["explosiveness"])) * cycle;
    const bool once = node_["one_shot"].flag();
    e_.lifetime = source_.lifetime();
    e_.prewarm = std::min(preprocess(), 600.0);
    e_.delay = source_.jitter() / 2;
    if (source_.is_child) {
      e_.prewarm = e_.delay = 0;
      e_.capacity = amount;
    } else if (source_.is_restart) {
      e_.rate = amount / source_.turns / cycle * source_.restarts();
      if (once) e_.duration = cycle;
    } else {
      const bool at_once = window < 1e-4 || slots <= 1;
      e_.burst.low = e_.burst.high = at_once ? own : 1;
      if (!at_once) {
        e_.rate = amount / source_.turns / window;
        e_.delay += source_.turn * window / amount;
        if (once || window < cycle) e_.duration = std::max(own - 0.5, 0.0) / e_.rate;
      }
      if (!once && (at_once || window < cycle)) e_.repeat = cycle;
    }
  }

  void convert_forces() {
    const double direction = angle_degrees(read_vector(process_["direction"], {1, 0}));
    const double spread = process_["spread"].number(45);
    const GodotParameter speed = source_.parameter("initial_velocity", speed_scale_);
    set_scaled(e_, Quantity::speed, e_.speed, speed.drawn, speed.curve);
    set_directions(e_, between(direction - spread, direction + spread));
    e_.inherit_velocity = process_["inherit_velocity_ratio"].number();

    Pair gravity{0, source_.is_godot3 ? 98.0 : 980.0};
    if (source_.on_gpu) {
      // A 2D node adapts a material that is still set up for 3D.
      const bool flat = process_.any({"particle_flag_disable_z", "flag_disable_z"}).flag();
      gravity = {0, flat ? -9.8 : 98};
      if (!flat && process_["gravity"] && spread != 0 && !is_zero(e_.speed))
        process_["gravity"].warn("without disable_z, Godot spreads in depth too; the cone is flat");
    }
    const double squared = speed_scale_ * speed_scale_;
    e_.gravity = read_vector(process_["gravity"], gravity) * squared;
    const double size = is_local() ? scale_ : 1;
    const double side = is_local() && at_.area() < 0 ? -1 : 1;
    const auto convert = [&](const char* name, double unit, Quantity quantity, Range& initial) {
      GodotParameter value = source_.parameter(name, unit);
      set_scaled(e_, quantity, initial, value.drawn, std::move(value.curve));
    };
    convert("linear_accel", squared * size, Quantity::linear_acceleration, e_.linear_acceleration);
    convert("radial_accel", squared * size, Quantity::radial_acceleration, e_.radial_acceleration);
    convert("tangential_accel", squared * size * side, Quantity::tangential_acceleration,
            e_.tangential_acceleration);
    convert("damping", squared * size, Quantity::damping, e_.damping);
    convert("orbit_velocity", -360 * speed_scale_ * side, Quantity::revolve, e_.revolve);
    e_.damping = {std::max(e_.damping.low, 0.0), std::max(e_.damping.high, 0.0)};
    if (const Curve limit = source_.curve("velocity_limit_curve"); !limit.empty()) {
      e_.max_speed = std::abs(mean_value(limit)) * speed_scale_ * size;
      if (limit.size() > 1)
        process_["velocity_limit_curve"].warn(
            "a limit that changes is not carried over; its mean stands in");
    }
  }

  void set_shape() {
    using enum Emission;
    const std::vector<Emission> kinds =
        source_.is_godot3 ? std::vector{point, surface, box, points, directed, ring}
                          : std::vector{point, sphere, surface, box, points, directed, ring};
    const SourceValue named = process_["emission_shape"];
    const bool known = named.number() >= 0 && named.number() < static_cast<double>(kinds.size());
    if (!known) named.warn("is not carried over");
    const Emission kind =
        known && !source_.is_child ? kinds[static_cast<std::size_t>(named.number())] : point;
    const Pair scale = read_vector(process_["emission_shape_scale"], {1, 1});
    across_ = at_.x * scale.x;
    down_ = at_.y * scale.y;
    if (!source_.is_child) {
      e_.position = at_.origin;
      offset_ = at_.vector(read_vector(process_["emission_shape_offset"]));
    }
    if (!turns_about_node()) e_.position = e_.position + std::exchange(offset_, {});

    if (kind == point && !is_zero(offset_)) {
      e_.shape = {.type = ShapeType::ring,
                  .radius = {length(offset_), length(offset_)},
                  .arc = {angle_degrees(offset_), angle_degrees(offset_)}};
    }
    // A sphere is projected from the front. These rings have the same mean squared distance.
    const double radius = std::abs(process_["emission_sphere_radius"].number(1));
    if (kind == surface) set_round({0.618 * radius, radius}, false);
    if (kind == sphere) set_round({0, (source_.on_gpu ? 0.816 : 1) * radius}, false);
    if (kind == ring) set_ring();
    if (kind == box) {
      const Pair half =
          read_vector(process_.any({"emission_box_extents", "emission_rect_extents"}), {1, 1});
      set_box(across_ * half.x, down_ * half.y);
    }
    if (kind == points || kind == directed) set_points();
    if (kind == directed && !is_zero(e_.speed)) {
      e_.aim = Aim::outward;
      named.warn(
          "the normals of points are not carried over; the way out from their middle stands in");
    }
    // The settings of the other shapes.
    process_.skip_prefixed({"emission_shape_", "emission_box_", "emission_rect_", "emission_ring_",
                            "emission_point", "emission_normal", "emission_color"});
  }

  /// In local space the transform applies to everything; otherwise only to the shape and the
  /// launch.
  void transform_launch() {
    const Pair heading = at_.vector(rotated({1, 0}, e_.angle));
    const bool is_narrow = e_.spread <= 15 && e_.aim == Aim::world;
    if (!is_narrow && !is_zero(e_.speed) && std::abs(length(at_.x) - length(at_.y)) > 0.1 * scale_)
      node_.warn("speeds under a scale that differs between the axes take the mean of the two");
    e_.speed = e_.speed * (is_narrow ? length(heading) : scale_);
    if (e_.aim == Aim::world) {
      const double direction = angle_degrees(heading);
      set_directions(e_, {direction - e_.spread, direction + e_.spread});
    }
    if (is_local()) e_.gravity = at_.vector(e_.gravity);
  }

  /// These two move a particle besides its velocity.
  void convert_displacements() {
    const double size = is_local() ? scale_ : 1;
    const GodotParameter radial = source_.parameter("radial_velocity", speed_scale_ * size);
    if (!is_zero(radial.drawn)) add_radial_velocity(radial);

    const Range drawn = source_.min_max("directional_velocity", 1) * speed_scale_;
    const bool turned = process_["directional_velocity_global"].flag() || is_local();
    if (!process_["directional_velocity_curve"]) return;
    const Curve xs = source_.curve("directional_velocity_curve", "curve_x");
    const Curve ys = source_.curve("directional_velocity_curve", "curve_y");
    for (const Quantity axis : {Quantity::velocity_x, Quantity::velocity_y}) {
      Curve curve = sampled([&](double t) {
        const Pair own{xs.empty() ? 0 : value_at(xs, t), ys.empty() ? 0 : value_at(ys, t)};
        const Pair velocity = turned ? at_.vector(own) : own;
        return axis == Quantity::velocity_x ? velocity.x : velocity.y;
      });
      const Range span = value_range(curve);
      const double peak = std::max(span.high, -span.low);
      if (peak == 0) continue;
      for (Stop<double>& stop : curve) stop.value /= peak;
      e_.changes.push_back({.of = axis, .by = drawn * peak, .curve = curve});
    }
    if (!is_zero(e_.damping))
      process_["directional_velocity_curve"].warn(
          "damping slows it too, which it does not in Godot");
  }

  /// In each of its frames, Godot turns the velocity partly toward a curl noise. That is a drag
  /// together with a noise force. A speed settles where the path bends about as tightly as the
  /// noise.
  std::optional<Field> convert_turbulence() {
    if (!process_["turbulence_enabled"].flag()) {
      process_.skip_prefixed({"turbulence_"});
      return std::nullopt;
    }
    const double influence =
        std::clamp(midpoint(source_.min_max("turbulence_influence", 0.1)) *
                       mean_value(source_.curve("turbulence_influence_over_life")),
                   0.0, 0.9);
    const double fps =
        node_["fixed_fps"].number(30) > 0 ? node_["fixed_fps"].number(30) : kFrameRate;
    const double rate = -portable_log(1 - influence) * fps * speed_scale_;
    const double slider = std::clamp(process_["turbulence_noise_scale"].number(9), 0.0, 10.0);
    const double eddy = 1 / std::max(4 - 4 * std::sqrt(std::sqrt(slider / 10)), 5e-4);
    const Pair drift = read_vector(process_["turbulence_noise_speed"]);
    const double renewal = length(drift) + process_["turbulence_noise_speed_random"].number(0.2);
    process_.skip({"turbulence_noise_strength"});  // the noise is normalised
    if (rate <= 0) return std::nullopt;
    const double falling = length(e_.gravity) / rate;
    const double launch = std::abs(midpoint(e_.speed));
    const double speed = std::max(std::min(rate * eddy / 2, 1.5 * launch + falling), falling);
    if (speed == 0) return std::nullopt;
    e_.drag = std::max(portable_exp(-rate / kFrameRate), 0.01);
    return Field{.type = FieldType::turbulence,
                 .strength = rate * speed,
                 .scale = eddy,
                 .speed = std::min(std::abs(renewal), 100.0)};
  }

 private:
  /// Godot 3 runs whole steps of it. Godot 4 has run it at a speed of 1 since version 4.4.
  [[nodiscard]] double preprocess() const {
    const double seconds = node_["preprocess"].number();
    if (!source_.is_godot3) return seconds / speed_scale_;
    const double fps = node_["fixed_fps"].number() > 0 ? node_["fixed_fps"].number() : 30;
    return std::max(std::ceil(seconds * fps - 1e-6), 0.0) / fps;
  }

  [[nodiscard]] bool is_local() const { return e_.space == Space::local; }

  [[nodiscard]] bool turns_about_node() const {
    return !is_zero(e_.radial_acceleration) || !is_zero(e_.tangential_acceleration) ||
           !is_zero(e_.revolve) || !is_zero(source_.min_max("radial_velocity", 0));
  }

  static bool is_upright(Pair a, Pair b) {
    const auto along_axis = [](Pair v) {
      return std::min(std::abs(v.x), std::abs(v.y)) <= 0.01 * length(v);
    };
    return along_axis(a) && along_axis(b);
  }

  void set_outline(Points points, bool filled) {
    if (!filled) points.push_back(points[0]);
    for (Pair& point : points) point = point + offset_;
    e_.shape = {.type = filled ? ShapeType::polygon : ShapeType::path, .points = std::move(points)};
  }

  /// `a` and `b` go from its centre to its sides.
  void set_box(Pair a, Pair b) {
    if (is_zero(offset_) && is_upright(a, b)) {
      e_.shape = {
          .type = ShapeType::rect,
          .size = {2 * (std::abs(a.x) + std::abs(b.x)), 2 * (std::abs(a.y) + std::abs(b.y))}};
    } else if (std::abs(a.x * b.y - a.y * b.x) > 0.01) {
      set_outline({a + b, a + b * -1, (a + b) * -1, b + a * -1}, true);
    } else {
      set_outline({a + b, (a + b) * -1}, false);
    }
  }

  /// `is_disc` spreads them evenly by area, and not by distance.
  void set_round(Range radius, bool is_disc) {
    const Pair half{length({across_.x, down_.x}), length({across_.y, down_.y})};
    const double shear = across_.x * across_.y + down_.x * down_.y;
    if (is_zero(offset_) && half.x > 0 && std::abs(shear) <= 0.02 * half.x * half.y) {
      e_.shape = {.type = is_disc ? ShapeType::circle : ShapeType::ring,
                  .radius = (is_disc ? Range{radius.high, radius.high} : radius) * half.x,
                  .aspect = half.y / half.x};
      return;
    }
    // An outline with the same mean squared distance.
    const double mean =
        (radius.low * radius.low + radius.low * radius.high + radius.high * radius.high) / 3;
    const double area = std::abs(across_.x * down_.y - across_.y * down_.x) * mean;
    const bool filled = radius.low < radius.high / 2 && area > 0.01;
    const double reach = is_disc ? radius.high : std::sqrt(filled ? 2 * mean : mean);
    Points points;
    for (int i = 0; i < kOutlineCorners; ++i) {
      const Pair own = rotated({reach, 0}, 360.0 * i / kOutlineCorners);
      points.push_back(across_ * own.x + down_ * own.y);
    }
    set_outline(std::move(points), filled);
  }

  /// A ring that is seen from its side is a box with the same spread.
  void set_ring() {
    const Range radius = between(std::abs(process_["emission_ring_inner_radius"].number()),
                                 std::abs(process_["emission_ring_radius"].number(1)));
    const SourceValue named = process_["emission_ring_axis"];
    const Pair axis = read_vector(named);
    if (is_zero(axis)) return set_round(radius, radius.low == 0);
    if (named.numbers().size() > 2 && named.numbers()[2] != 0)
      named.warn("a tilted ring is not carried over; it is seen from its side");
    const auto mapped = [&](Pair own) { return across_ * own.x + down_ * own.y; };
    const Pair along = axis * (1 / length(axis));
    set_box(mapped(rotated(along, 90) * (std::sqrt(0.75) * length({radius.low, radius.high}))),
            mapped(along * (process_["emission_ring_height"].number(1) / 2)));
  }

  void set_points() {
    std::vector<Rgba> positions;
    std::vector<Rgba> colors;
    if (source_.on_gpu) {
      const auto count =
          static_cast<std::size_t>(std::max(process_["emission_point_count"].number(1), 0.0));
      positions = source_.resources.table(process_["emission_point_texture"], count);
      colors = source_.resources.table(process_["emission_color_texture"], count);
    } else {
      const std::vector<double> xy = process_["emission_points"].numbers();
      const std::vector<double> rgba = process_["emission_colors"].numbers();
      for (std::size_t i = 0; i + 1 < xy.size(); i += 2) positions.push_back({xy[i], xy[i + 1]});
      for (std::size_t i = 0; i + 3 < rgba.size(); i += 4)
        colors.push_back({rgba[i], rgba[i + 1], rgba[i + 2], 1});
    }
    std::vector<SpawnPoint> points;
    points.reserve(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
      points.push_back({across_ * positions[i][0] + down_ * positions[i][1] + offset_,
                        colors.size() == positions.size() ? to_color(colors[i]) : kWhite});
    }
    source_.draft.textures.set_stencil(e_, points, turns_about_node());
  }

  void add_radial_velocity(const GodotParameter& radial) {
    const bool from_centre = e_.shape.type == ShapeType::point;
    if (from_centre && !is_zero(e_.speed)) {  // outward is where it was launched
      const Curve level{{0, 1}};
      e_.changes.push_back({.of = Quantity::speed,
                            .by = radial.drawn,
                            .curve = radial.curve.empty() ? level : radial.curve});
      return;
    }
    if (from_centre) e_.shape = {.type = ShapeType::ring, .radius = {}};
    Change change{.of = Quantity::radius, .by = radial.drawn * e_.lifetime.high};
    if (!radial.curve.empty()) {
      double sum = 0;
      double last = 0;
      change.by = radial.drawn * midpoint(e_.lifetime);
      change.curve = sampled([&](double t) {
        const double before = std::exchange(last, t);
        return sum += value_at(radial.curve, (before + t) / 2) * (t - before);
      });
    } else if (!is_fixed(e_.lifetime)) {
      change.period = {e_.lifetime.high, e_.lifetime.high};  // so that it goes by age
    }
    // Godot stops an inward particle at the centre.
    const double inward = -midpoint(change.by) * value_range(change.curve).high;
    if (e_.shape.is_round() && inward > midpoint(e_.shape.radius)) {
      const double arrival = midpoint(e_.shape.radius) / inward * value_range(change.curve).high;
      const Curve way = change.curve;
      change.to = change.by = {};
      change.curve = sampled(
          [&](double t) { return arrival > 0 ? std::min(value_at(way, t) / arrival, 1.0) : 1; });
    }
    e_.changes.push_back(std::move(change));
  }

  const GodotParticles& source_;
  const SourceValue& node_;
  const SourceValue& process_;
  const GodotPlacement& at_;
  Emitter& e_;
  const double speed_scale_ = source_.speed_scale();
  const double scale_ = std::sqrt(std::abs(at_.area()));
  Pair across_, down_;  ///< The axes of the shape.
  Pair offset_;         ///< Of the shape from the emitter's position.
};

}  // namespace

double GodotParticles::speed_scale() const {
  const double scale = node["speed_scale"].number(1);
  if (scale >= 0.001) return scale;
  node["speed_scale"].warn("stops the effect, so 1 stands in");
  return 1;
}

double GodotParticles::cycle() const {
  return std::max(node["lifetime"].number(1), 0.01) / speed_scale();
}

double GodotParticles::restarts(double fraction) const {
  const double spread = life_spread(*this);
  if (on_gpu || spread < 0.01 || node["explosiveness"].number() > 0) return 0;
  // The chance that k lives have ended is that of a sum of k uniform numbers.
  double sum = 0;
  for (int k = 1; k <= kMaxRestarts; ++k) {
    double chance = 1;
    for (int i = 1; i <= k; ++i) chance *= std::max(fraction - k * (1 - spread), 0.0) / spread / i;
    sum += chance;
  }
  return sum;
}

Range GodotParticles::lifetime() const {
  const double spread = life_spread(*this);
  return (is_restart ? Range{0, spread / std::max(restarts(), 1.0)} : Range{1 - spread, 1}) *
         cycle();
}

double GodotParticles::jitter() const {
  return share_of(node["randomness"]) * (1 - share_of(node["explosiveness"])) * cycle() /
         std::max(std::floor(node["amount"].number(8)), 1.0);
}

Curve GodotParticles::curve(const std::string& key, std::string_view axis) const {
  Curve whole = resources.curve(process[key], axis);
  if (!is_restart || whole.empty()) return whole;
  return sampled([&, shown = life_shown(*this)](double t) { return value_at(whole, t * shown); });
}

RgbaStops GodotParticles::gradient(const std::string& key) const {
  RgbaStops whole = resources.gradient(process[key]);
  if (!is_restart || whole.empty()) return whole;
  return sampled_gradient(
      [&, shown = life_shown(*this)](double t) { return value_at(whole, t * shown); });
}

/// Godot moves the other end to whichever is set, so a minimum above the default stands alone.
Range GodotParticles::min_max(const std::string& name, double absent) const {
  const SourceValue high = process[name + "_max"];
  const double low = process[name + "_min"].number(absent);
  const double top = high ? high.number() : std::max(low, absent);
  return {std::min(low, top), top};
}

/// Godot 3 adds the curve and takes a random fraction of the sum.
GodotParameter GodotParticles::parameter(const std::string& name, double unit,
                                         bool either_way) const {
  Curve values = curve(name + "_curve");
  if (!is_godot3) {
    const Range drawn = min_max(name, 0) * unit;
    return {drawn, is_zero(drawn) ? Curve{} : values};
  }
  double value = process[name].number();
  const Range fraction = between(1, 1 - process[name + "_random"].number() * (either_way ? 2 : 1));
  if (values.empty()) return {fraction * (value * unit)};
  for (Stop<double>& stop : values) stop.value += value;
  const Range span = value_range(values);
  value = span.high >= -span.low ? span.high : span.low;
  if (value == 0) return {};
  for (Stop<double>& stop : values) stop.value /= value;
  return {fraction * (value * unit), values};
}

std::optional<Field> convert_godot_motion(const GodotParticles& source, Emitter& emitter) {
  if (source.node["local_coords"].flag(source.is_godot3)) emitter.space = Space::local;
  Converter converter(source, emitter);
  converter.convert_emission();
  converter.convert_forces();
  converter.set_shape();
  converter.transform_launch();
  converter.convert_displacements();
  return converter.convert_turbulence();
}

}  // namespace mote::import
