// Follows the rules of Godot's cpu_particles_2d.cpp, which its process materials share.

#include "import/godot_particles.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace mote::import {
namespace {

constexpr int kPaletteSize = 12;

enum class Emission { point, sphere, surface, box, points, directed, ring };

/// Godot's own rotation of hue, by a number of turns.
Rgba rotate_hue(const Rgba& rgba, double turns) {
  constexpr double kGrey[3] = {0.299, 0.587, 0.114};
  constexpr double kCos[3][3] = {
      {0.701, -0.587, -0.114}, {-0.299, 0.413, -0.114}, {-0.300, -0.588, 0.886}};
  constexpr double kSin[3][3] = {
      {0.168, 0.330, -0.497}, {-0.328, 0.035, 0.292}, {1.250, -1.050, -0.203}};
  if (turns == 0) return rgba;
  const Pair cos_sin = rotated({1, 0}, turns * 360);
  Rgba result{0, 0, 0, rgba[3]};
  for (std::size_t to = 0; to < 3; ++to) {
    for (std::size_t from = 0; from < 3; ++from) {
      result[to] +=
          (kGrey[to] + kCos[from][to] * cos_sin.x + kSin[from][to] * cos_sin.y) * rgba[from];
    }
  }
  return result;
}

/// A random value per particle, multiplied by a curve over its lifetime.
struct Parameter {
  Range drawn;
  Curve curve{};  ///< Empty for 1 throughout.
};

class Converter {
 public:
  Converter(const GodotParticles& source, GodotResources& resources, Draft& draft, Emitter& emitter)
      : source_(source),
        node_(source.node),
        process_(source.process),
        resources_(resources),
        draft_(draft),
        emitter_(emitter),
        speed_scale_(source.speed_scale()),
        cycle_(std::max(node_["lifetime"].number(1), 0.01) / speed_scale_) {}

  /// Each particle slot respawns once per cycle, and explosiveness compresses those times.
  void convert_emission() {
    const double amount =
        std::max(std::floor(node_["amount"].number(8) *
                            std::clamp(node_["amount_ratio"].number(1), 0.0, 1.0)),
                 1.0);
    const double window = (1 - std::clamp(node_["explosiveness"].number(), 0.0, 1.0)) * cycle_;
    const bool once = node_["one_shot"].flag();
    emitter_.lifetime = {
        cycle_ * (1 - std::clamp(process_["lifetime_randomness"].number(), 0.0, 1.0)), cycle_};
    emitter_.prewarm = std::min(node_["preprocess"].number(), 600.0);
    const bool at_once = window < 1e-4 || amount == 1;
    emitter_.burst.low = emitter_.burst.high = at_once ? amount : 1;
    if (!at_once) emitter_.rate = amount / window;
    if (!at_once && (once || window < cycle_)) emitter_.duration = (amount - 0.5) / emitter_.rate;
    if (!once && (at_once || window < cycle_)) emitter_.repeat = cycle_;
    if (const SourceValue jitter = node_["randomness"]; jitter.number() > 0 && window >= 1e-4) {
      emitter_.delay = std::min(jitter.number(), 1.0) * window / amount / 2;
      jitter.warn("the jitter of each birth is not carried over; its mean delay stands in");
    }
  }

  void set_shape() {
    using enum Emission;
    const std::vector<Emission> kinds =
        source_.is_godot3 ? std::vector{point, surface, box, points, directed, ring}
                          : std::vector{point, sphere, surface, box, points, directed, ring};
    const SourceValue named = process_["emission_shape"];
    if (named.number() < 0 || named.number() >= static_cast<double>(kinds.size()))
      return named.warn("is not carried over");
    const Emission kind = kinds[static_cast<std::size_t>(named.number())];
    const Pair scale = read_vector(process_["emission_shape_scale"], {1, 1});
    emitter_.position = read_vector(process_["emission_shape_offset"]);
    const auto round = [&](Range radius) {
      emitter_.shape = {.type = ShapeType::ring,
                        .radius = radius * std::abs(scale.x),
                        .aspect = scale.x != 0 ? std::abs(scale.y / scale.x) : 1};
    };
    // A sphere is projected from the front. These rings have the same mean squared distance.
    const double radius = std::abs(process_["emission_sphere_radius"].number(1));
    if (kind == surface) round({0.618 * radius, radius});
    if (kind == sphere) round({0, (source_.on_gpu() ? 0.816 : 1) * radius});
    if (kind == ring) {
      round(between(process_["emission_ring_inner_radius"].number(),
                    process_["emission_ring_radius"].number(1)));
      if (emitter_.shape.radius.low == 0)
        emitter_.shape = {.type = ShapeType::circle,
                          .radius = {emitter_.shape.radius.high, emitter_.shape.radius.high},
                          .aspect = emitter_.shape.aspect};
      const Pair axis = read_vector(process_["emission_ring_axis"]);
      if (axis.x != 0 || axis.y != 0)
        process_["emission_ring_axis"].warn("is not carried over; the ring faces the viewer");
    }
    if (kind == box) {
      const Pair half = read_vector(
          process_[source_.on_gpu() ? "emission_box_extents" : "emission_rect_extents"], {1, 1});
      emitter_.shape = {.type = ShapeType::rect,
                        .size = {2 * half.x * scale.x, 2 * half.y * scale.y}};
    }
    if (kind == points || kind == directed) set_point_shape(scale);
    if (kind == directed) {
      emitter_.aim = Aim::outward;
      named.warn(
          "the normals of points are not carried over; the way out from their middle stands in");
    }
    process_.keys.skip({"emission_box_extents", "emission_rect_extents", "emission_ring_axis",
                        "emission_ring_height", "emission_ring_cone_angle", "emission_normals",
                        "emission_normal_texture"});
  }

  void convert_motion() {
    const double direction = angle_degrees(read_vector(process_["direction"], {1, 0}));
    const double spread = process_["spread"].number(45);
    convert_value(parameter("initial_velocity", speed_scale_), Quantity::speed, emitter_.speed);
    if (!is_zero(emitter_.speed))
      set_directions(emitter_, between(direction - spread, direction + spread));

    Pair gravity{0, source_.is_godot3 ? 98.0 : 980.0};
    if (source_.on_gpu()) {
      // A 2D node adapts a material that is still set up for 3D.
      const bool flat =
          process_[source_.is_godot3 ? "flag_disable_z" : "particle_flag_disable_z"].flag();
      gravity = {0, flat ? -9.8 : 98};
      if (!flat && process_["gravity"] && emitter_.spread != 0)
        process_["spread"].warn("its depth is not carried over; the cone is flat");
    }
    gravity = read_vector(process_["gravity"], gravity);
    const double squared = speed_scale_ * speed_scale_;
    emitter_.gravity = {gravity.x * squared, gravity.y * squared};
    convert_value(parameter("linear_accel", squared), Quantity::linear_acceleration,
                  emitter_.linear_acceleration);
    convert_value(parameter("radial_accel", squared), Quantity::radial_acceleration,
                  emitter_.radial_acceleration);
    convert_value(parameter("tangential_accel", squared), Quantity::tangential_acceleration,
                  emitter_.tangential_acceleration);
    convert_value(parameter("damping", squared), Quantity::damping, emitter_.damping);
    convert_value(parameter("orbit_velocity", -360 * speed_scale_), Quantity::revolve,
                  emitter_.revolve);
    emitter_.damping = {std::max(emitter_.damping.low, 0.0), std::max(emitter_.damping.high, 0.0)};
  }

  void convert_rotation() {
    if (process_[source_.is_godot3 ? "flag_align_y" : "particle_flag_align_y"].flag()) {
      emitter_.align = Align::velocity;
      emitter_.rotation = {-90, -90};
      for (const char* overridden : {"angle", "angular_velocity"}) parameter(overridden, 1);
      return;
    }
    const std::size_t changes = emitter_.changes.size();
    convert_value(parameter("angle", -1), Quantity::rotation, emitter_.rotation);
    const Parameter spin = parameter("angular_velocity", -speed_scale_, true);
    emitter_.spin = spin.drawn;
    if (spin.curve.empty()) return;
    if (emitter_.changes.size() > changes)
      return process_["angular_velocity_curve"].warn(
          "is not carried over beside a curve of the angle");
    // Godot multiplies the present speed by the whole age.
    emitter_.spin = {};
    emitter_.changes.push_back(
        {.of = Quantity::rotation,
         .by = spin.drawn * midpoint(emitter_.lifetime),
         .curve = sampled([&](double t) { return t * value_at(spin.curve, t); })});
  }

  void convert_colors() {
    const Rgba base = read_color(process_["color"]);
    const RgbaStops ramp = resources_.gradient(process_, "color_ramp");
    const RgbaStops choices = resources_.gradient(process_, "color_initial_ramp");
    const Curve alpha_curve = resources_.curve(process_, "alpha_curve");
    const Parameter hue = parameter("hue_variation", 1, true);
    const auto rgba_at = [&](double t, double fraction) {
      const double turns =
          (hue.drawn.low + (hue.drawn.high - hue.drawn.low) * fraction) * value_at(hue.curve, t);
      return rotate_hue(base * value_at(ramp, t), turns) * source_.tint *
             Rgba{1, 1, 1, value_at(alpha_curve, t)};
    };
    const bool varies = !is_fixed(hue.drawn);
    const auto fraction_of = [](int nth) { return (nth + 0.5) / kPaletteSize; };
    const double middle = varies && hue.drawn.low <= 0 && hue.drawn.high >= 0
                              ? hue.drawn.low / (hue.drawn.low - hue.drawn.high)
                              : 0.5;
    set_colors(emitter_, sampled_gradient([&](double t) { return rgba_at(t, middle); }));
    const bool changes = !emitter_.color_over_life.empty();
    if (varies && changes)
      hue_key().warn("hues that differ are not carried over beside colours that change with age");
    if (choices.empty() && (!varies || changes)) return;
    emitter_.color.clear();
    for (int i = 0; i < kPaletteSize; ++i) {
      Rgba own = changes ? Rgba{1, 1, 1, 1} : rgba_at(0, fraction_of(i * 5 % kPaletteSize));
      own[3] = 1;
      emitter_.color.push_back(to_color(own * value_at(choices, fraction_of(i))));
    }
  }

  void convert_appearance() {
    const GodotObject material = resources_.follow(node_, "material");
    if (material && material.type != "CanvasItemMaterial")
      node_["material"].warn("a shader is not carried over");
    const SourceValue blend = material["blend_mode"];
    if (blend.number() == 1) emitter_.blend = BlendMode::add;
    if (blend.number() == 3) emitter_.blend = BlendMode::multiply;
    if (blend.number() == 2 || blend.number() > 3)
      blend.warn(R"(is not carried over; "alpha" stands in)");

    double width = 1;
    if (node_["texture"]) {
      const Texture* texture = resources_.texture(node_, "texture");
      width = draft_.textures.set_sprite(emitter_, {texture}).x;
      if (texture != nullptr && material["particles_animation"].flag())
        width /= animate(material, texture->image);
    } else {
      emitter_.draw = DrawMode::square;
    }
    for (const char* name : {"anim_speed", "anim_offset"}) parameter(name, 1);

    const std::string name = source_.on_gpu() ? "scale" : "scale_amount";
    const double scale = process_[name].number(1);
    const Range drawn =
        source_.is_godot3
            ? between(scale, scale + (1 - scale) * process_[name + "_random"].number())
            : read_min_max(name, 1);
    const bool split = process_["split_scale"].flag();
    const Curve widths = resources_.curve(process_, split ? "scale_curve_x" : name + "_curve");
    const Curve heights =
        resources_.curve(process_, split ? "scale_curve_y" : name + "_curve", "curve_y");
    set_over_life(emitter_.size, emitter_.size_over_life, clamped(drawn, 0, kEndless) * width,
                  widths);
    const Curve ratios = sample_ratio([&](double t) { return value_at(heights, t); },
                                      [&](double t) { return value_at(widths, t); });
    if (ratios.size() > 1 || ratios[0].value != 1) emitter_.aspect_over_life = ratios;
  }

 private:
  [[nodiscard]] Range read_min_max(const std::string& name, double absent) const {
    return between(process_[name + "_min"].number(absent), process_[name + "_max"].number(absent));
  }

  [[nodiscard]] SourceValue hue_key() const {
    if (source_.is_godot3) return process_["hue_variation"];
    return process_["hue_variation_max"] ? process_["hue_variation_max"]
                                         : process_["hue_variation_min"];
  }

  /// Godot 3 adds the curve and takes a random fraction of the sum, which may be negative for some
  /// parameters.
  Parameter parameter(const std::string& name, double unit, bool either_way = false) {
    Curve curve = resources_.curve(process_, name + "_curve");
    if (!source_.is_godot3) {
      const Range drawn = read_min_max(name, 0) * unit;
      return {drawn, is_zero(drawn) ? Curve{} : curve};
    }
    double value = process_[name].number();
    const Range fraction =
        between(1, 1 - process_[name + "_random"].number() * (either_way ? 2 : 1));
    if (curve.empty()) return {fraction * (value * unit)};
    for (Stop<double>& stop : curve) stop.value += value;
    const Range span = value_range(curve);
    value = span.high >= -span.low ? span.high : span.low;
    if (value == 0) return {};
    for (Stop<double>& stop : curve) stop.value /= value;
    return {fraction * (value * unit), curve};
  }

  /// Multiplying by c is the same as interpolating toward 0 by 1 - c.
  void convert_value(Parameter value, Quantity quantity, Range& initial) {
    initial = value.curve.size() == 1 ? value.drawn * value.curve[0].value : value.drawn;
    if (value.curve.size() < 2) return;
    for (Stop<double>& stop : value.curve) stop.value = 1 - stop.value;
    emitter_.changes.push_back({.of = quantity, .to = Range{}, .curve = value.curve});
  }

  void set_point_shape(Pair scale) {
    std::vector<Rgba> positions;
    std::vector<Rgba> colors;
    if (source_.on_gpu()) {
      const auto count =
          static_cast<std::size_t>(std::max(process_["emission_point_count"].number(1), 0.0));
      positions = resources_.table(process_, "emission_point_texture", count);
      colors = resources_.table(process_, "emission_color_texture", count);
    } else {
      const std::vector<double> xy = process_["emission_points"].numbers();
      const std::vector<double> rgba = process_["emission_colors"].numbers();
      for (std::size_t i = 0; i + 1 < xy.size(); i += 2) positions.push_back({xy[i], xy[i + 1]});
      for (std::size_t i = 0; i + 3 < rgba.size(); i += 4)
        colors.push_back({rgba[i], rgba[i + 1], rgba[i + 2], 1});
    }
    std::vector<SpawnPoint> spawn_points;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      spawn_points.push_back({{positions[i][0] * scale.x, positions[i][1] * scale.y},
                              colors.size() == positions.size() ? to_color(colors[i]) : kWhite});
    }
    const Pair before = emitter_.position;
    draft_.textures.set_stencil(emitter_, spawn_points);
    const bool pulled = process_["radial_accel"] || process_["radial_accel_max"] ||
                        process_["tangential_accel"] || process_["tangential_accel_max"];
    if (pulled && (before.x != emitter_.position.x || before.y != emitter_.position.y)) {
      process_["emission_shape"].warn(
          "accelerations about the node act about the middle of the points");
    }
  }

  /// Returns the number of columns.
  double animate(const GodotObject& material, const Image& sheet) {
    Sprite& sprite = *emitter_.sprite;
    sprite.grid = {std::clamp(std::floor(material["particles_anim_h_frames"].number(1)), 1.0,
                              std::min(1.0 * sheet.width, 128.0)),
                   std::clamp(std::floor(material["particles_anim_v_frames"].number(1)), 1.0,
                              std::min(1.0 * sheet.height, 32.0))};
    const Parameter speed = parameter("anim_speed", 1);
    const Parameter offset = parameter("anim_offset", 1);
    const double rounds = midpoint(speed.drawn);
    if (rounds > 0) {
      sprite.play = rounds == 1                              ? Playback::life
                    : material["particles_anim_loop"].flag() ? Playback::loop
                                                             : Playback::once;
      sprite.fps = rounds * sprite.grid.x * sprite.grid.y / midpoint(emitter_.lifetime);
    }
    const bool exact = rounds > 0 ? is_fixed(speed.drawn) && is_zero(offset.drawn)
                                  : offset.drawn.high - offset.drawn.low > 0.9;
    if (!exact || !speed.curve.empty() || !offset.curve.empty()) {
      material["particles_animation"].warn(
          rounds > 0 ? "offsets and speeds of a flipbook that vary are not carried over"
                     : "a choice of some frames is not carried over; each particle picks from all");
    }
    return sprite.grid.x;
  }

  const GodotParticles& source_;
  const GodotObject& node_;
  const GodotObject& process_;
  GodotResources& resources_;
  Draft& draft_;
  Emitter& emitter_;
  const double speed_scale_;
  const double cycle_;
};

}  // namespace

double GodotParticles::speed_scale() const {
  const double scale = node["speed_scale"].number(1);
  if (scale >= 0.001) return scale;
  node["speed_scale"].warn("stops the effect, so 1 stands in");
  return 1;
}

void import_particles(const GodotParticles& source, GodotResources& resources, Draft& draft,
                      Emitter& emitter) {
  Converter converter(source, resources, draft, emitter);
  converter.convert_emission();
  converter.set_shape();
  converter.convert_motion();
  converter.convert_rotation();
  converter.convert_colors();
  converter.convert_appearance();
}

}  // namespace mote::import
