// How the particles of a Godot node look: their rotation, colour, size, texture and trail.

#include <algorithm>
#include <cmath>
#include <utility>

#include "import/godot_particles.hpp"

namespace mote::import {
namespace {

constexpr int kPaletteSize = 12;
constexpr double kMaxHues = 7;
constexpr double kHuesInACircle = 20;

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

/// Turns an image a quarter clockwise.
Image turned(const Image& image) {
  Image result = make_blank_image(image.height, image.width);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      result.pixels[pixel_index(result, image.height - 1 - y, x)] =
          image.pixels[pixel_index(image, x, y)];
  }
  return result;
}

class Converter {
 public:
  Converter(const GodotParticles& source, Emitter& emitter)
      : source_(source),
        node_(source.node),
        process_(source.process),
        at_(source.placement),
        e_(emitter) {}

  void convert_rotation() {
    const double side = is_local_ && at_.area() < 0 ? -1 : 1;
    const GodotParameter angle = source_.parameter("angle", -side);
    const GodotParameter spin =
        source_.parameter("angular_velocity", -side * source_.speed_scale(), true);
    if (process_.any({"particle_flag_align_y", "flag_align_y"}).flag()) {
      e_.align = Align::velocity;
      e_.rotation = {-90, -90};
      return;
    }
    const std::size_t changes = e_.changes.size();
    set_scaled(e_, Quantity::rotation, e_.rotation, angle.drawn, angle.curve);
    if (is_local_) {
      double turn = angle_degrees(at_.y) - 90;
      turn += 360 * std::floor((at_.rotation - turn) / 360 + 0.5);  // so that keyframes do not jump
      e_.rotation = e_.rotation + Range{turn, turn};
      if (e_.changes.size() > changes) e_.changes.back().to = {turn, turn};
    }
    e_.spin = spin.drawn;
    if (spin.curve.empty()) return;
    if (e_.changes.size() > changes)
      return process_["angular_velocity_curve"].warn(
          "is not carried over beside a curve of the angle");
    // Godot multiplies the present speed by the whole age.
    e_.spin = {};
    e_.changes.push_back({.of = Quantity::rotation,
                          .by = spin.drawn * midpoint(e_.lifetime),
                          .curve = sampled([&](double t) { return t * value_at(spin.curve, t); })});
  }

  /// What does not change with age goes into `color` and `alpha`, which an animation can drive.
  void convert_colors() {
    const RgbaStops ramp = source_.gradient("color_ramp");
    const RgbaStops choices = source_.resources.gradient(process_["color_initial_ramp"]);
    const Curve alpha = source_.curve("alpha_curve");
    const Curve glow = source_.curve("emission_curve");
    GodotParameter hue = source_.parameter("hue_variation", 1, true);
    hue.drawn.high = std::min(hue.drawn.high, hue.drawn.low + 1);  // a second circle adds none
    if (const int turns = source_.turns; turns > 1) {
      const int nth = turns % 2 == 1 ? 2 * source_.turn % turns : source_.turn;  // not in order
      hue.drawn.low = hue.drawn.high = mix(hue.drawn, (nth + 0.5) / turns);
    }
    Rgba base = read_godot_color(process_["color"]);
    Rgba tint = at_.tint * read_godot_color(node_["self_modulate"]);
    if (is_zero(hue.drawn)) tint = tint * std::exchange(base, {1, 1, 1, 1});
    Rgba excess{};
    for (std::size_t c = 0; c < tint.size(); ++c) {
      excess[c] = std::max(tint[c], 1.0);
      tint[c] = std::clamp(tint[c], 0.0, 1.0);
    }
    const auto rgba_at = [&](double t, double share) {
      const double light = glow.empty() ? 1 : 1 + value_at(glow, t);
      return rotate_hue(base * value_at(ramp, t), mix(hue.drawn, share) * value_at(hue.curve, t)) *
             excess * Rgba{light, light, light, value_at(alpha, t)};
    };
    const bool varies = !is_fixed(hue.drawn);
    const double middle = varies && hue.drawn.low <= 0 && hue.drawn.high >= 0
                              ? hue.drawn.low / (hue.drawn.low - hue.drawn.high)
                              : 0.5;
    set_colors(e_, sampled_gradient([&](double t) { return rgba_at(t, middle); }));
    const bool changes = !e_.color_over_life.empty();
    if (varies && changes) {
      process_.any({"hue_variation", "hue_variation_max", "hue_variation_min"})
          .warn("hues that differ are not carried over beside colours that change with age");
    }

    const int count = !choices.empty() || (varies && !changes) ? kPaletteSize : 1;
    const auto share_of = [&](int nth) { return (nth + 0.5) / count; };
    Range alphas{1, 0};
    e_.color.clear();
    for (int i = 0; i < count; ++i) {
      Rgba own = changes ? Rgba{1, 1, 1, 1} : rgba_at(0, share_of(i * 5 % count));
      for (double& channel : own) channel = std::min(channel, 1.0);
      const Rgba choice = value_at(choices, share_of(i));
      alphas = {std::min(alphas.low, choice[3]), std::max(alphas.high, choice[3])};
      own = own * choice * tint;
      own[3] = 1;
      e_.color.push_back(to_color(own));
    }
    e_.alpha = clamped(alphas * (e_.alpha.high * tint[3]), 0, 1);
  }

  void convert_texture() {
    const GodotObject material = source_.resources.follow(source_.material);
    if (material && material.type != "CanvasItemMaterial") {
      material.keys.skip();
      source_.material.warn("a shader is not carried over");
    }
    const SourceValue blend = material["blend_mode"];
    if (blend.number() == 1) e_.blend = BlendMode::add;
    if (blend.number() == 3) e_.blend = BlendMode::multiply;
    if (blend.number() == 2 || blend.number() > 3)
      blend.warn(R"(is not carried over; "alpha" stands in)");
    if (node_["draw_order"].number() == 2) e_.sort = Sort::newest;
    e_.layer = at_.layer;

    const GodotParameter speed = source_.parameter("anim_speed", 1);
    const GodotParameter offset = source_.parameter("anim_offset", 1);
    material.keys.skip_prefixed({"light_mode", "particles_anim"});
    // Godot 3.0 keeps these on the node and its process material.
    const SourceValue columns = material["particles_anim_h_frames"].over(node_["h_frames"]);
    const SourceValue rows = material["particles_anim_v_frames"].over(node_["v_frames"]);
    const bool loops = material["particles_anim_loop"].over(process_["anim_loop"]).flag();
    if (!node_["texture"]) {
      e_.draw = DrawMode::square;
      return;
    }
    const GodotFrames images = source_.resources.frames(node_["texture"]);
    width_ = source_.draft.textures.set_sprite(e_, images.textures).x;
    texture_ = images.textures.empty() ? nullptr : images.textures[0];
    if (texture_ == nullptr) return;
    // The odd numbers are the kinds of nearest.
    if (at_.filter != 0 ? std::fmod(at_.filter, 2) == 1
                        : source_.resources.is_unfiltered(node_["texture"], source_.is_godot3))
      e_.sprite->filter = Filter::nearest;
    if (is_local_ && at_.area() < 0) e_.sprite->flip_x.value = 1;
    const bool is_flipbook = material["particles_animation"].flag() || node_["h_frames"];
    if (images.textures.size() > 1) {
      e_.sprite->play = images.loops ? Playback::loop : Playback::once;
      e_.sprite->fps = images.fps;
      if (is_flipbook)
        source_.material.warn("a flipbook of an animated texture is not carried over");
    } else if (is_flipbook) {
      set_flipbook({columns.number(1), rows.number(1)}, loops, speed, offset);
    }
  }

  void convert_size() {
    const std::string name = source_.on_gpu ? "scale" : "scale_amount";
    Range drawn = source_.min_max(name, 1);
    if (source_.is_godot3) {
      const double scale = process_[name].number(1);
      drawn = between(scale, scale + (1 - scale) * process_[name + "_random"].number());
    }
    const bool split = process_["split_scale"].flag();
    const Curve widths = source_.curve(split ? "scale_curve_x" : name + "_curve");
    const Curve heights = source_.curve(split ? "scale_curve_y" : name + "_curve", "curve_y");
    process_.skip({"scale_curve_x", "scale_curve_y", name + "_curve"});
    const Pair stretch = is_local_ ? Pair{length(at_.x), length(at_.y)} : Pair{1, 1};
    set_over_life(e_.size, e_.size_over_life, clamped(drawn, 0, kEndless) * (width_ * stretch.x),
                  widths);
    const Curve ratios = sample_ratio([&](double t) { return value_at(heights, t) * stretch.y; },
                                      [&](double t) { return value_at(widths, t) * stretch.x; });
    if (ratios.size() > 1 || std::abs(ratios[0].value - 1) > 1e-6) e_.aspect_over_life = ratios;

    e_.size_over_speed = source_.resources.curve(process_["scale_over_velocity_curve"]);
    for (Stop<double>& stop : e_.size_over_speed) stop.value = std::max(stop.value, 0.0);
    Range speeds = source_.min_max("scale_over_velocity", 0);
    speeds.high = std::max(speeds.high, speeds.low + 1);
    e_.speed_range = speeds * source_.speed_scale();
    const Curve tall = source_.resources.curve(process_["scale_over_velocity_curve"], "curve_y");
    if (std::abs(mean_value(tall) - mean_value(e_.size_over_speed)) > 0.01)
      process_["scale_over_velocity_curve"].warn("its curve for y is not carried over");
  }

  /// Godot stretches the texture along the trail, with its top at the head.
  void convert_trail() {
    const bool enabled = node_["trail_enabled"].flag();
    const double seconds = node_["trail_lifetime"].number(0.3) / source_.speed_scale();
    node_.skip({"trail_sections", "trail_section_subdivisions"});
    if (!enabled) return;
    e_.trail = {
        .length = std::clamp(seconds, 0.001, 100.0), .width_over_length = {{0, 1}}, .head = false};
    if (texture_ == nullptr) return;
    Emitter strip;
    Textures& textures = source_.draft.textures;
    textures.set_sprite(strip, {textures.add("trail", turned(texture_->image))});
    e_.trail->texture = strip.sprite->file;
  }

 private:
  /// Godot's frames may begin within a pixel. This cuts them all to one whole size.
  void even_out_cells() {
    const Image& sheet = texture_->image;
    const auto columns = static_cast<int>(e_.sprite->grid.x);
    const auto rows = static_cast<int>(e_.sprite->grid.y);
    if (sheet.width % columns == 0 && sheet.height % rows == 0) return;
    const int width = sheet.width / columns;
    const int height = sheet.height / rows;
    Image even = make_blank_image(width * columns, height * rows);
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const PixelBox cell{sheet.width * column / columns, sheet.height * row / rows, width,
                            height};
        paste(cropped(sheet, cell), width * column, height * row, even);
      }
    }
    Textures& textures = source_.draft.textures;
    textures.set_sprite(e_, {textures.add(texture_->name, std::move(even))});
  }

  void set_flipbook(Pair grid, bool loops, const GodotParameter& speed,
                    const GodotParameter& offset) {
    Sprite& sprite = *e_.sprite;
    const Image& sheet = texture_->image;
    sprite.grid = {std::clamp(std::floor(grid.x), 1.0, std::min(1.0 * sheet.width, 128.0)),
                   std::clamp(std::floor(grid.y), 1.0, std::min(1.0 * sheet.height, 32.0))};
    width_ /= sprite.grid.x;
    const double frames = sprite.grid.x * sprite.grid.y;
    even_out_cells();
    const auto frame_at = [&](double share) {
      return std::clamp(std::floor(share * frames), 0.0, frames - 1);
    };
    const double rounds = midpoint(speed.drawn) * mean_value(speed.curve);
    if (rounds <= 0 || !is_zero(offset.drawn))
      sprite.start_frame = {frame_at(offset.drawn.low), frame_at(offset.drawn.high)};
    if (rounds > 0) {
      sprite.play = rounds == 1 && !sprite.start_frame ? Playback::life
                    : loops                            ? Playback::loop
                                                       : Playback::once;
      sprite.fps = std::min(rounds * frames / midpoint(e_.lifetime), 1000.0);
    }
    if (frames > 1 && (speed.drawn.high - speed.drawn.low > 0.2 * std::abs(rounds) || rounds < 0 ||
                       speed.curve.size() > 1 || offset.curve.size() > 1)) {
      process_.any({"anim_speed_max", "anim_speed", "anim_offset_curve"})
          .warn("a flipbook's speed that varies is not carried over; its mean stands in");
    }
  }

  const GodotParticles& source_;
  const SourceValue& node_;
  const SourceValue& process_;
  const GodotPlacement& at_;
  Emitter& e_;
  const bool is_local_ = e_.space == Space::local;
  const Texture* texture_ = nullptr;
  double width_ = 1;  ///< Of a frame, at a scale of 1.
};

}  // namespace

int count_godot_hues(const GodotParticles& source) {
  const GodotParameter hue = source.parameter("hue_variation", 1, true);
  Emitter ramped;
  set_colors(ramped, source.gradient("color_ramp"));
  const bool changes = !ramped.color_over_life.empty() || hue.curve.size() > 1 ||
                       source.curve("emission_curve").size() > 1;
  if (is_fixed(hue.drawn) || !changes || source.process["trail_divisor"].number() >= 2) return 1;
  const double odd = 2 * std::ceil((hue.drawn.high - hue.drawn.low) * kHuesInACircle / 2) + 1;
  return static_cast<int>(
      std::clamp(source.node["amount"].number(8), 1.0, std::min(odd, kMaxHues)));
}

void convert_godot_looks(const GodotParticles& source, Emitter& emitter) {
  Converter converter(source, emitter);
  converter.convert_rotation();
  converter.convert_colors();
  converter.convert_texture();
  converter.convert_size();
  converter.convert_trail();
}

}  // namespace mote::import
