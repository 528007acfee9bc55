// Imports libGDX's .p, following ParticleEmitter.java. It has y up, and times in milliseconds.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "import/libgdx_cycle.hpp"
#include "import/libgdx_text.hpp"

namespace mote::import {
namespace {

/// libGDX scales each image to the particle's size, so these get one width, and one height too if
/// `stretch` is set.
void equalize(std::vector<const Texture*>& frames, bool stretch, Textures& textures) {
  int width = 0;
  int height = 0;
  for (const Texture* frame : frames) {
    width = std::max(width, frame->image.width);
    height = std::max(height, frame->image.height);
  }
  for (const Texture*& frame : frames) {
    const Image& image = frame->image;
    const double in_proportion = std::floor(1.0 * image.height * width / image.width + 0.5);
    const int own = stretch ? height : static_cast<int>(std::clamp(in_proportion, 1.0, 4096.0));
    frame = textures.resized(*frame, width, own);
  }
}

class Libgdx {
 public:
  Libgdx(const SourceValue& file, Emitter& emitter)
      : file_(file), options_(file["Options"]), emitter_(emitter) {}

  void convert_motion() {
    const ScaledValue speed(file_["Velocity"]);
    const ScaledValue angle(file_["Angle"], -1);
    const ScaledValue rotation(file_["Rotation"], -1);
    convert_value(rotation, Quantity::rotation, emitter_.rotation);
    if (options_["aligned"].flag() && (speed.active || (rotation.active && !rotation.timed)))
      emitter_.align = Align::angle;
    if (emitter_.shape.type == ShapeType::ring && !angle.timed) {
      emitter_.aim = Aim::outward;
    } else if (speed.active || emitter_.align == Align::angle) {
      Range degrees;
      convert_value(angle, Quantity::angle, degrees);
      set_directions(emitter_, degrees);
      if (!emitter_.changes.empty() && emitter_.changes.back().of == Quantity::angle)
        emitter_.angle = midpoint(degrees);
    }
    if (!speed.active) return file_.skip({"Wind", "Gravity"});
    convert_value(speed, Quantity::speed, emitter_.speed, &emitter_.speed_over_life);
    // These two are velocities.
    convert_value(ScaledValue(file_["Wind"]), Quantity::velocity_x, emitter_.velocity.x);
    convert_value(ScaledValue(file_["Gravity"], -1), Quantity::velocity_y, emitter_.velocity.y);
  }

  void convert_appearance(Textures& textures) {
    const Pair padding = set_sprite(textures);
    const ScaledValue width(file_["X Scale"] ? file_["X Scale"] : file_["Scale"], padding.x);
    convert_value(width, Quantity::size, emitter_.size, &emitter_.size_over_life);
    if (const ScaledValue height(file_["Y Scale"], padding.y); height.active) {
      const Curve ratios = sample_ratio([&](double t) { return height.mean_at(t); },
                                        [&](double t) { return width.mean_at(t); });
      Range aspect;
      set_over_life(aspect, emitter_.aspect_over_life, {1, 1}, ratios);
      emitter_.aspect = aspect.low;
      if (!is_fixed(height.low) || !is_fixed(height.high)) {
        height.section.warn(
            "is not drawn apart from the width; the ratio of their means stands in");
      }
    }

    const SourceValue tint = file_["Tint"];
    const std::vector<double> channels = read_counted(tint, "colors");
    const std::vector<double> times = read_counted(tint, "timeline");
    RgbaStops gradient;
    for (std::size_t i = 0; i < std::min(channels.size() / 3, times.size()); ++i) {
      gradient.push_back(
          {times[i], {channels[3 * i], channels[3 * i + 1], channels[3 * i + 2], 1}});
    }
    set_colors(emitter_, gradient);
    if (ScaledValue alpha(file_["Transparency"]); alpha.active) {
      alpha.relative = false;
      convert_value(alpha, Quantity::alpha, emitter_.alpha, &emitter_.alpha_over_life);
    }
    if (options_["additive"].flag()) emitter_.blend = BlendMode::add;
    if (options_["attached"].flag()) emitter_.space = Space::local;
    options_.skip({"behind"});  // only the game reads it
  }

 private:
  /// Converts a value to the simplest equivalent keys.
  void convert_value(const ScaledValue& value, Quantity quantity, Range& initial,
                     Curve* over_life = nullptr) {
    if (!value.changes()) {
      initial = value.at(value.curve[0].value);
    } else if (over_life != nullptr && is_zero(value.low) && value_range(value.curve).low >= 0) {
      set_over_life(initial, *over_life, value.high, value.curve);
    } else if (over_life != nullptr && is_fixed(value.low) && is_fixed(value.high) &&
               value_range(value.means()).low >= 0) {
      set_over_life(initial, *over_life, {1, 1}, value.means());
    } else if (value.relative) {
      initial = value.low;
      emitter_.changes.push_back({.of = quantity, .by = value.high, .curve = value.curve});
    } else if (value.curve[0].value == 1) {  // it starts at the high number
      initial = value.high;
      Change& change = emitter_.changes.emplace_back(
          Change{.of = quantity, .to = value.low, .curve = value.curve});
      for (Stop<double>& stop : change.curve) stop.value = 1 - stop.value;
    } else {
      initial = value.low;
      emitter_.changes.push_back({.of = quantity, .to = value.high, .curve = value.curve});
    }
  }

  /// Returns how much larger a frame of the sprite is than the image that the scale refers to.
  Pair set_sprite(Textures& textures) {
    const std::string mode = lower_case(options_["spriteMode"].text("single"));
    std::vector<SourceValue> paths = file_["Image Paths"].items();
    if (mode == "single" && paths.size() > 1) paths.erase(paths.begin() + 1, paths.end());
    const bool stored_premultiplied = options_["premultipliedAlpha"].flag();
    std::vector<const Texture*> frames = paths.empty() ? textures.unnamed() : decltype(frames){};
    if (paths.empty() && frames.empty())
      file_["Image Paths"].warn("the emitter names no texture; a soft dot stands in");
    for (const SourceValue& path : paths) {
      const Texture* texture = textures.find(path.text(), path);
      if (texture != nullptr && stored_premultiplied) {  // decoding premultiplied it again
        Image image = texture->image;
        for (Color& pixel : image.pixels) {
          const Color stored = unpremultiplied(pixel);
          pixel = {std::min(stored.r, pixel.a), std::min(stored.g, pixel.a),
                   std::min(stored.b, pixel.a), pixel.a};
        }
        texture = textures.add(texture->name, std::move(image));
      }
      if (texture != nullptr) frames.push_back(texture);
    }
    if (mode == "random") equalize(frames, ScaledValue(file_["Y Scale"]).active, textures);
    if (mode == "animated") emitter_.sprite = {.play = Playback::life};
    const Pair cell = textures.set_sprite(emitter_, frames);
    if (mode != "animated" || frames.empty()) return {1, 1};
    return {cell.x * frames[0]->density / frames[0]->image.width,
            cell.y * frames[0]->density / frames[0]->image.height};
  }

  const SourceValue& file_;
  const SourceValue options_;
  Emitter& emitter_;
};

}  // namespace

void import_libgdx(std::string_view text, Draft& draft) {
  const Members& emitters = *draft.keep(read_libgdx(text)).as<Members>();
  draft.has_free_units = true;
  for (const Member& member : emitters) draft.list_emitter(member.key, member.key);
  draft.check_picks();
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (!draft.options.emitters.empty() && !draft.is_picked(i)) continue;
    const SourceValue file = draft.keys(emitters[i].node, shorten(emitters[i].key));
    const std::size_t index = draft.effect.emitters.size();
    draft.add_emitter(draft.listed[i].name);
    convert_libgdx_cycle(file, index, draft);
    Libgdx emitter(file, draft.effect.emitters[index]);
    emitter.convert_motion();
    emitter.convert_appearance(draft.textures);
  }
}

}  // namespace mote::import
