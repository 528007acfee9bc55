// After Godot's cpu_particles_2d.cpp, whose rules the shaders of its process materials share.

#include "import/godot_particles.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace mote::import {
namespace {

constexpr int kPaletteSize = 12;

enum class Emission { point, sphere, surface, box, points, directed, ring };

/// Godot's own rotation of hue, by a number of turns.
Shade hue_turned(const Shade& shade, double turns) {
  constexpr double kGrey[3] = {0.299, 0.587, 0.114};
  constexpr double kCos[3][3] = {
      {0.701, -0.587, -0.114}, {-0.299, 0.413, -0.114}, {-0.300, -0.588, 0.886}};
  constexpr double kSin[3][3] = {
      {0.168, 0.330, -0.497}, {-0.328, 0.035, 0.292}, {1.250, -1.050, -0.203}};
  if (turns == 0) return shade;
  const Pair way = turned({1, 0}, turns * 360);
  Shade result{0, 0, 0, shade[3]};
  for (std::size_t to = 0; to < 3; ++to) {
    for (std::size_t from = 0; from < 3; ++from) {
      result[to] += (kGrey[to] + kCos[from][to] * way.x + kSin[from][to] * way.y) * shade[from];
    }
  }
  return result;
}

/// A number that each particle draws, times a curve over its life.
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
        e_(emitter),
        pace_(source.pace()),
        cycle_(std::max(node_["lifetime"].number(1), 0.01) / pace_) {}

  /// Each slot starts again once a cycle, and explosiveness squeezes those starts together.
  void births() {
    const double amount =
        std::max(std::floor(node_["amount"].number(8) *
                            std::clamp(node_["amount_ratio"].number(1), 0.0, 1.0)),
                 1.0);
    const double window = (1 - std::clamp(node_["explosiveness"].number(), 0.0, 1.0)) * cycle_;
    const bool once = node_["one_shot"].flag();
    e_.lifetime = {cycle_ * (1 - std::clamp(process_["lifetime_randomness"].number(), 0.0, 1.0)),
                   cycle_};
    e_.prewarm = std::min(node_["preprocess"].number(), 600.0);
    const bool at_once = window < 1e-4 || amount == 1;
    e_.burst.low = e_.burst.high = at_once ? amount : 1;
    if (!at_once) e_.rate = amount / window;
    if (!at_once && (once || window < cycle_)) e_.duration = (amount - 0.5) / e_.rate;
    if (!once && (at_once || window < cycle_)) e_.repeat = cycle_;
    if (const Keys jitter = node_["randomness"]; jitter.number() > 0 && window >= 1e-4) {
      e_.delay = std::min(jitter.number(), 1.0) * window / amount / 2;
      jitter.warn("the jitter of each birth is not carried over; its mean delay stands in");
    }
  }

  void set_shape() {
    using enum Emission;
    const std::vector<Emission> kinds =
        source_.is_godot3 ? std::vector{point, surface, box, points, directed, ring}
                          : std::vector{point, sphere, surface, box, points, directed, ring};
    const Keys named = process_["emission_shape"];
    if (named.number() < 0 || named.number() >= static_cast<double>(kinds.size()))
      return named.warn("is not carried over");
    const Emission kind = kinds[static_cast<std::size_t>(named.number())];
    const Pair scale = vector_of(process_["emission_shape_scale"], {1, 1});
    e_.position = vector_of(process_["emission_shape_offset"]);
    const auto round = [&](Range radius) {
      e_.shape = {.type = ShapeType::ring,
                  .radius = radius * std::abs(scale.x),
                  .aspect = scale.x != 0 ? std::abs(scale.y / scale.x) : 1};
    };
    // A sphere is seen from the front. These rings have the same mean square of distance.
    const double radius = std::abs(process_["emission_sphere_radius"].number(1));
    if (kind == surface) round({0.618 * radius, radius});
    if (kind == sphere) round({0, (source_.on_gpu() ? 0.816 : 1) * radius});
    if (kind == ring) {
      round(between(process_["emission_ring_inner_radius"].number(),
                    process_["emission_ring_radius"].number(1)));
      if (e_.shape.radius.low == 0)
        e_.shape = {.type = ShapeType::circle,
                    .radius = {e_.shape.radius.high, e_.shape.radius.high},
                    .aspect = e_.shape.aspect};
      const Pair axis = vector_of(process_["emission_ring_axis"]);
      if (axis.x != 0 || axis.y != 0)
        process_["emission_ring_axis"].warn("is not carried over; the ring faces the viewer");
    }
    if (kind == box) {
      const Pair half = vector_of(
          process_[source_.on_gpu() ? "emission_box_extents" : "emission_rect_extents"], {1, 1});
      e_.shape = {.type = ShapeType::rect, .size = {2 * half.x * scale.x, 2 * half.y * scale.y}};
    }
    if (kind == points || kind == directed) set_point_shape(scale);
    if (kind == directed) {
      e_.aim = Aim::outward;
      named.warn(
          "the normals of points are not carried over; the way out from their middle stands in");
    }
    process_.keys.skip({"emission_box_extents", "emission_rect_extents", "emission_ring_axis",
                        "emission_ring_height", "emission_ring_cone_angle", "emission_normals",
                        "emission_normal_texture"});
  }

  void motion() {
    const double direction = degrees_of(vector_of(process_["direction"], {1, 0}));
    const double spread = process_["spread"].number(45);
    carry(parameter("initial_velocity", pace_), Quantity::speed, e_.speed);
    if (!is_zero(e_.speed)) set_directions(e_, between(direction - spread, direction + spread));

    Pair gravity{0, source_.is_godot3 ? 98.0 : 980.0};
    if (source_.on_gpu()) {
      // A 2D node adapts a material that is still set up for 3D.
      const bool flat =
          process_[source_.is_godot3 ? "flag_disable_z" : "particle_flag_disable_z"].flag();
      gravity = {0, flat ? -9.8 : 98};
      if (!flat && process_["gravity"] && e_.spread != 0)
        process_["spread"].warn("its depth is not carried over; the cone is flat");
    }
    gravity = vector_of(process_["gravity"], gravity);
    const double squared = pace_ * pace_;
    e_.gravity = {gravity.x * squared, gravity.y * squared};
    carry(parameter("linear_accel", squared), Quantity::linear_acceleration,
          e_.linear_acceleration);
    carry(parameter("radial_accel", squared), Quantity::radial_acceleration,
          e_.radial_acceleration);
    carry(parameter("tangential_accel", squared), Quantity::tangential_acceleration,
          e_.tangential_acceleration);
    carry(parameter("damping", squared), Quantity::damping, e_.damping);
    carry(parameter("orbit_velocity", -360 * pace_), Quantity::revolve, e_.revolve);
    e_.damping = {std::max(e_.damping.low, 0.0), std::max(e_.damping.high, 0.0)};
  }

  void turning() {
    if (process_[source_.is_godot3 ? "flag_align_y" : "particle_flag_align_y"].flag()) {
      e_.align = Align::velocity;
      e_.rotation = {-90, -90};
      for (const char* overridden : {"angle", "angular_velocity"}) parameter(overridden, 1);
      return;
    }
    const std::size_t changes = e_.changes.size();
    carry(parameter("angle", -1), Quantity::rotation, e_.rotation);
    const Parameter spin = parameter("angular_velocity", -pace_, true);
    e_.spin = spin.drawn;
    if (spin.curve.empty()) return;
    if (e_.changes.size() > changes)
      return process_["angular_velocity_curve"].warn(
          "is not carried over beside a curve of the angle");
    // Godot multiplies the present speed by the whole age.
    e_.spin = {};
    e_.changes.push_back({.of = Quantity::rotation,
                          .by = spin.drawn * mean_of(e_.lifetime),
                          .curve = sampled([&](double t) { return t * value_at(spin.curve, t); })});
  }

  void colors() {
    const Shade base = shade_in(process_["color"]);
    const Shades ramp = resources_.gradient(process_, "color_ramp");
    const Shades choices = resources_.gradient(process_, "color_initial_ramp");
    const Curve fading = resources_.curve(process_, "alpha_curve");
    const Parameter hue = parameter("hue_variation", 1, true);
    const auto shade_at = [&](double t, double share) {
      const double turns =
          (hue.drawn.low + (hue.drawn.high - hue.drawn.low) * share) * value_at(hue.curve, t);
      return hue_turned(base * value_at(ramp, t), turns) * source_.tint *
             Shade{1, 1, 1, value_at(fading, t)};
    };
    const bool varies = !is_fixed(hue.drawn);
    const auto share_of = [](int nth) { return (nth + 0.5) / kPaletteSize; };
    const double middle = varies && hue.drawn.low <= 0 && hue.drawn.high >= 0
                              ? hue.drawn.low / (hue.drawn.low - hue.drawn.high)
                              : 0.5;
    set_colors(e_, sampled_shades([&](double t) { return shade_at(t, middle); }));
    const bool changes = !e_.color_over_life.empty();
    if (varies && changes)
      hue_key().warn("hues that differ are not carried over beside colours that change with age");
    if (choices.empty() && (!varies || changes)) return;
    e_.color.clear();
    for (int i = 0; i < kPaletteSize; ++i) {
      Shade own = changes ? Shade{1, 1, 1, 1} : shade_at(0, share_of(i * 5 % kPaletteSize));
      own[3] = 1;
      e_.color.push_back(color_of(own * value_at(choices, share_of(i))));
    }
  }

  void looks() {
    const GodotObject material = resources_.follow(node_, "material");
    if (material && material.type != "CanvasItemMaterial")
      node_["material"].warn("a shader is not carried over");
    const Keys blend = material["blend_mode"];
    if (blend.number() == 1) e_.blend = BlendMode::add;
    if (blend.number() == 3) e_.blend = BlendMode::multiply;
    if (blend.number() == 2 || blend.number() > 3)
      blend.warn(R"(is not carried over; "alpha" stands in)");

    double width = 1;
    if (node_["texture"]) {
      const Texture* texture = resources_.texture(node_, "texture");
      width = draft_.textures.set_sprite(e_, {texture}).x;
      if (texture != nullptr && material["particles_animation"].flag())
        width /= animate(material, texture->image);
    } else {
      e_.draw = DrawMode::square;
    }
    for (const char* name : {"anim_speed", "anim_offset"}) parameter(name, 1);

    const std::string name = source_.on_gpu() ? "scale" : "scale_amount";
    const double scale = process_[name].number(1);
    const Range drawn =
        source_.is_godot3
            ? between(scale, scale + (1 - scale) * process_[name + "_random"].number())
            : limits_of(name, 1);
    const bool split = process_["split_scale"].flag();
    const Curve widths = resources_.curve(process_, split ? "scale_curve_x" : name + "_curve");
    const Curve heights =
        resources_.curve(process_, split ? "scale_curve_y" : name + "_curve", "curve_y");
    set_over_life(e_.size, e_.size_over_life, clamped(drawn, 0, kEndless) * width, widths);
    const Curve ratios = ratio_of([&](double t) { return value_at(heights, t); },
                                  [&](double t) { return value_at(widths, t); });
    if (ratios.size() > 1 || ratios[0].value != 1) e_.aspect_over_life = ratios;
  }

 private:
  [[nodiscard]] Range limits_of(const std::string& name, double absent) const {
    return between(process_[name + "_min"].number(absent), process_[name + "_max"].number(absent));
  }

  [[nodiscard]] Keys hue_key() const {
    if (source_.is_godot3) return process_["hue_variation"];
    return process_["hue_variation_max"] ? process_["hue_variation_max"]
                                         : process_["hue_variation_min"];
  }

  /// In Godot 3 the curve is added, and a random share of the sum is taken, which for some
  /// parameters may be negative.
  Parameter parameter(const std::string& name, double unit, bool either_way = false) {
    Curve curve = resources_.curve(process_, name + "_curve");
    if (!source_.is_godot3) {
      const Range drawn = limits_of(name, 0) * unit;
      return {drawn, is_zero(drawn) ? Curve{} : curve};
    }
    double value = process_[name].number();
    const Range share = between(1, 1 - process_[name + "_random"].number() * (either_way ? 2 : 1));
    if (curve.empty()) return {share * (value * unit)};
    for (Stop<double>& stop : curve) stop.value += value;
    const Range span = span_of(curve);
    value = span.high >= -span.low ? span.high : span.low;
    if (value == 0) return {};
    for (Stop<double>& stop : curve) stop.value /= value;
    return {share * (value * unit), curve};
  }

  /// To multiply by c is to go the share 1 - c of the way to 0.
  void carry(Parameter value, Quantity quantity, Range& at_birth) {
    at_birth = value.curve.size() == 1 ? value.drawn * value.curve[0].value : value.drawn;
    if (value.curve.size() < 2) return;
    for (Stop<double>& stop : value.curve) stop.value = 1 - stop.value;
    e_.changes.push_back({.of = quantity, .to = Range{}, .curve = value.curve});
  }

  void set_point_shape(Pair scale) {
    std::vector<Shade> positions;
    std::vector<Shade> colors;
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
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      spots.push_back({{positions[i][0] * scale.x, positions[i][1] * scale.y},
                       colors.size() == positions.size() ? color_of(colors[i]) : kWhite});
    }
    const Pair before = e_.position;
    draft_.textures.set_stencil(e_, spots);
    const bool pulled = process_["radial_accel"] || process_["radial_accel_max"] ||
                        process_["tangential_accel"] || process_["tangential_accel_max"];
    if (pulled && (before.x != e_.position.x || before.y != e_.position.y)) {
      process_["emission_shape"].warn(
          "accelerations about the node act about the middle of the points");
    }
  }

  /// Returns the number of columns.
  double animate(const GodotObject& material, const Image& sheet) {
    Sprite& sprite = *e_.sprite;
    sprite.grid = {std::clamp(std::floor(material["particles_anim_h_frames"].number(1)), 1.0,
                              std::min(1.0 * sheet.width, 128.0)),
                   std::clamp(std::floor(material["particles_anim_v_frames"].number(1)), 1.0,
                              std::min(1.0 * sheet.height, 32.0))};
    const Parameter speed = parameter("anim_speed", 1);
    const Parameter offset = parameter("anim_offset", 1);
    const double rounds = mean_of(speed.drawn);
    if (rounds > 0) {
      sprite.play = rounds == 1                              ? Playback::life
                    : material["particles_anim_loop"].flag() ? Playback::loop
                                                             : Playback::once;
      sprite.fps = rounds * sprite.grid.x * sprite.grid.y / mean_of(e_.lifetime);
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
  Emitter& e_;
  const double pace_;
  const double cycle_;
};

}  // namespace

double GodotParticles::pace() const {
  const double pace = node["speed_scale"].number(1);
  if (pace >= 0.001) return pace;
  node["speed_scale"].warn("stops the effect, so 1 stands in");
  return 1;
}

void import_particles(const GodotParticles& source, GodotResources& resources, Draft& draft,
                      Emitter& emitter) {
  Converter converter(source, resources, draft, emitter);
  converter.births();
  converter.set_shape();
  converter.motion();
  converter.turning();
  converter.colors();
  converter.looks();
}

}  // namespace mote::import
