#include "effect/warnings.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "base/strings.hpp"

namespace mote {
namespace {

bool is_set(Range range) { return range.low != 0 || range.high != 0; }
bool is_set(Pair pair) { return pair.x != 0 || pair.y != 0; }
double magnitude(Range range) { return std::max(std::abs(range.low), std::abs(range.high)); }
double magnitude(Pair pair) { return std::max(std::abs(pair.x), std::abs(pair.y)); }

/// The distance from a float of this size to the next.
double float_spacing(double value) {
  int exponent = 0;
  std::frexp(value, &exponent);
  return value > 0 ? std::ldexp(1.0, exponent - 24) : 0;
}

/// A key, and whether it differs from its default.
struct Setting {
  const char* key;
  bool is_set;
};

/// Adds warnings about the keys of one table.
class TableWarnings {
 public:
  /// For the root table.
  explicit TableWarnings(std::vector<Problem>& problems) : problems_(problems) {}

  /// A null key is the table itself.
  void warn(const char* key, std::string cause) const {
    problems_.push_back({key != nullptr ? inner(key).table_ : table_, std::move(cause), true});
  }

  /// Unless `is_met`, the keys that are set have no effect without `what`.
  void need(bool is_met, const char* what, std::initializer_list<Setting> settings) const {
    for (const Setting setting : settings) {
      if (!is_met && setting.is_set)
        warn(setting.key, std::string("has no effect without ") + what);
    }
  }

  [[nodiscard]] TableWarnings inner(const char* key) const {
    TableWarnings table = *this;
    table.table_.emplace_back(std::string(key));
    return table;
  }

  [[nodiscard]] TableWarnings entry(const char* key, std::size_t index) const {
    TableWarnings table = inner(key);
    table.table_.emplace_back(index);
    return table;
  }

 private:
  Path table_;
  std::vector<Problem>& problems_;
};

bool has_change(const Emitter& emitter, Quantity quantity) {
  return std::any_of(emitter.changes.begin(), emitter.changes.end(),
                     [&](const Change& change) { return change.of == quantity; });
}

bool has_own_births(const Emitter& e) {
  return e.rate > 0 || e.rate_per_pixel > 0 || e.burst.high > 0;
}

bool uses_direction(const Emitter& e) {
  return is_set(e.speed) || has_change(e, Quantity::speed) || e.align == Align::angle;
}

void check_emission(const Emitter& e, bool is_child, const TableWarnings& table) {
  const bool own = has_own_births(e);
  const bool has_rate = e.rate > 0 || e.rate_per_pixel > 0;
  if (!own && !is_child && e.particles.empty()) return;  // a game may drive it
  table.need(own, "a rate or a burst of its own",
             {{"delay", e.delay > 0}, {"repeat", e.repeat != kEndless}});
  table.need(own || !e.particles.empty(), "a rate, burst or particle of its own",
             {{"position", is_set(e.position)},
              {"path", e.path && e.space == Space::world},
              {"prewarm", e.prewarm > 0},
              {"inherit_velocity", e.inherit_velocity != 0 && e.space == Space::world}});
  table.need(has_rate, "a rate", {{"duration", e.duration != kEndless}});
  table.need(e.rate > 0, "a rate", {{"timing", e.timing != Timing::even}});
  table.need(e.duration > 0, "a duration above 0", {{"rate", e.rate > 0}});
  table.need(e.burst.high > 0 || e.rate_per_pixel > 0 || e.duration != kEndless,
             "a burst or a duration", {{"repeat", own && e.repeat != kEndless}});
}

void check_motion(const EffectData& effect, std::size_t index, const TableWarnings& table) {
  const Emitter& e = effect.emitters[index];
  const bool is_point = e.shape.type == ShapeType::point;
  table.need(uses_direction(e), "a speed",
             {{"angle", e.angle != 0},
              {"spread", e.spread != 0 && e.spread != 180},  // a full circle asks for no direction
              {"aim", e.aim != Aim::world},
              {"angle_step", e.angle_step != 0 && is_point}});
  table.need(is_set(e.speed) || has_change(e, Quantity::speed), "a speed",
             {{"speed_over_life", !e.speed_over_life.empty()}});
  table.need(!is_point, "a shape", {{"aim", e.aim != Aim::world && uses_direction(e)}});

  const bool gravitates = applies_to(effect.gravitation, effect, index);
  const bool has_field = std::any_of(effect.fields.begin(), effect.fields.end(),
                                     [&](const Field& f) { return meets(f, effect, index); });
  table.need(gravitates || has_field || is_set(e.gravity) || is_set(e.radial_acceleration) ||
                 has_change(e, Quantity::radial_acceleration),
             "a field or [gravitation] that pulls", {{"orbit", is_set(e.orbit)}});
  table.need(gravitates || applies_to(effect.collisions, effect, index) ||
                 applies_to(effect.links, effect, index),
             "[gravitation], [collisions] or [links]",
             {{"mass", e.mass.low != 1 || e.mass.high != 1}});
}

void check_looks(const Emitter& e, const TableWarnings& table) {
  const bool is_disc =
      (e.draw == DrawMode::circle || e.draw == DrawMode::glow || e.draw == DrawMode::liquid) &&
      !e.sprite && e.aspect.value_or(1) == 1 && e.aspect_over_life.empty() && e.pivot.x == 0.5 &&
      e.pivot.y == 0.5 && !is_set(e.tumble) && !e.erode;
  constexpr const char* kShowsRotation = "a sprite, an aspect or a draw that is not round";
  table.need(!is_disc, kShowsRotation,
             {{"rotation", is_set(e.rotation)},
              {"spin", is_set(e.spin)},
              {"align", e.align != Align::none}});
  for (std::size_t i = 0; i < e.changes.size(); ++i) {
    const Change& change = e.changes[i];
    const TableWarnings entry = table.entry("change", i);
    entry.need(change.to || is_set(change.by), "a `to` or a `by`", {{nullptr, true}});
    entry.need(!is_disc, kShowsRotation, {{"of", change.of == Quantity::rotation}});
    entry.need(uses_direction(e), "a speed", {{"of", change.of == Quantity::angle}});
  }
  if (e.sprite && e.sprite->image_count == 1) {
    table.inner("sprite").need(false, "several frames",
                               {{"play", e.sprite->play != Playback::random}});
  }
  if (e.sprite) {
    const TableWarnings sprite = table.inner("sprite");
    sprite.need(e.draw >= DrawMode::beam, R"(draw = "beam" or "ribbon")",
                {{"tile", e.sprite->tile.has_value()}});
    if (e.sprite->start_frame && e.sprite->start_frame->high >= e.sprite->image_count &&
        e.sprite->image_count > 0) {
      sprite.warn("start_frame", "goes beyond the last frame, which is " +
                                     std::to_string(e.sprite->image_count - 1));
    }
  }
  if (e.trail) {
    table.inner("trail").need(
        !e.trail->texture.empty() || e.erode, "a texture",
        {{"tile", e.trail->tile.has_value()}, {"scroll", e.trail->scroll != 0}});
  }
  table.need(e.draw != DrawMode::liquid, R"(a draw other than "liquid")",
             {{"intensity", e.intensity != 1},
              {"erode", e.erode.has_value()},
              {"color_map", !e.color_map.empty()},
              {"additive", e.additive != 0},
              {"tumble", is_set(e.tumble)},
              {"blend", e.blend >= BlendMode::erase}});
  if (e.lifetime.low != kEndless) return;
  const auto needs_lifetime = [&](const char* key, std::size_t stops) {
    if (stops > 1) table.warn(key, "stays at its first value, since there is no lifetime");
  };
  needs_lifetime("size_over_life", e.size_over_life.size());
  needs_lifetime("speed_over_life", e.speed_over_life.size());
  needs_lifetime("aspect_over_life", e.aspect_over_life.size());
  needs_lifetime("thickness_over_life", e.shape_image ? e.thickness_over_life.size() : 0);
  needs_lifetime("erode", e.erode ? e.erode->over_life.size() : 0);
  needs_lifetime("end_color", e.end_color ? 2 : 0);
  for (const Change& change : e.changes) {
    needs_lifetime("change", change.period ? 0 : change.curve.size());
  }
  needs_lifetime("alpha_over_life", e.alpha_over_life.size());
  needs_lifetime("color_over_life", e.color_over_life.size());
  needs_lifetime("sprite",
                 e.sprite && e.sprite->play == Playback::life ? e.sprite->image_count : 0);
}

/// Each step adds a small change to a float: the move to a position, and gravity or drag to a
/// speed. Warns if rounding loses over 2% of that change, and a quarter of a pixel in all.
void check_precision(const EffectData& effect, const Emitter& e, const TableWarnings& table) {
  const double time = std::min(e.lifetime.high, effect.canvas.duration);
  const auto is_lost = [&](double value, double per_second, double pixels_per_unit) {
    const double error = std::min(float_spacing(value) / 2 * effect.step_rate, per_second);
    return error > 0.02 * per_second && error * pixels_per_unit * effect.canvas.scale > 0.25;
  };
  const double speed =
      magnitude(e.speed) + std::max(magnitude(e.velocity.x), magnitude(e.velocity.y));
  const double reach = e.shape.is_round() ? e.shape.radius.high
                       : e.shape.type == ShapeType::line || e.shape.type == ShapeType::rect
                           ? magnitude(e.shape.size) / 2
                           : 0;
  // Other forces soon change a slow launch.
  const bool coasts = !e.goal && !is_set(e.gravity) && effect.fields.empty() && !effect.gravitation;
  bool lost = coasts && is_lost(magnitude(e.position) + reach, speed, time);
  for (const PlacedParticle& placed : e.particles) {
    const Pair offset = placed.position.value_or(Pair{});
    const double distance = magnitude(Pair{e.position.x + offset.x, e.position.y + offset.y});
    lost = lost || (coasts &&
                    is_lost(distance, placed.velocity ? magnitude(*placed.velocity) : speed, time));
  }
  lost = lost || is_lost(magnitude(e.position) + reach, magnitude(e.gravity) * time / 2, time) ||
         is_lost(speed, magnitude(e.gravity), time * time / 2) ||
         is_lost(speed, speed * (1 - e.drag) * 60, time * time / 2);
  if (!lost) return;
  table.warn(nullptr, "floats cannot hold its motion: at a step_rate of " +
                          format_number(effect.step_rate) +
                          ", the change in one step is rounded away; lower the step_rate, or move "
                          "it nearer to the origin");
}

void check_emitter(const EffectData& effect, std::size_t index, const TableWarnings& table) {
  const Emitter& emitter = effect.emitters[index];
  const bool is_child = is_spawned(effect, index);
  if (!has_own_births(emitter) && emitter.particles.empty() && !is_child) {
    table.warn(nullptr,
               "makes no particles: it has no rate, burst or particle, and no spawn names it");
  }
  check_emission(emitter, is_child, table);
  check_motion(effect, index, table);
  check_looks(emitter, table);
  if (emitter.drivers.empty()) check_precision(effect, emitter, table);
  if (emitter.goal && emitter.goal->arrive.low > emitter.lifetime.high) {
    table.inner("goal").warn("arrive", "is later than the lifetime, so no particle gets there");
  }
  for (std::size_t i = 0; i < emitter.spawns.size(); ++i) {
    const Spawn& spawn = emitter.spawns[i];
    const Emitter& child = effect.emitters[*find_emitter(effect, spawn.emitter)];
    table.entry("spawn", i)
        .need(uses_direction(child), "a speed in the children's emitter",
              {{"orient", spawn.orient != Orient::world}});
  }

  const std::optional<Bounds>& bounds = effect.bounds;
  if (has_own_births(emitter) && emitter.shape.type == ShapeType::point && !emitter.path &&
      emitter.drivers.find("position") == nullptr && applies_to(bounds, effect, index) &&
      bounds->edge == Edge::kill) {
    const Pair size = bounds->size.value_or(effect.canvas.extent());
    if (2 * std::abs(emitter.position.x) > size.x || 2 * std::abs(emitter.position.y) > size.y) {
      table.warn("position", "is outside the bounds, so its particles die at birth");
    }
  }
}

template <class Entry>
void check_masks(const EffectData& effect, const char* key, const std::vector<Entry>& entries,
                 const TableWarnings& root) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    bool met = entries[i].mask == kAllMaskBits;
    for (std::size_t e = 0; e < effect.emitters.size(); ++e)
      met = met || meets(entries[i], effect, e);
    if (!met) root.entry(key, i).warn("mask", "shares no bit with any of its emitters");
  }
}

void check_text_style(const EffectData& effect, const TableWarnings& table) {
  bool has_label = false;
  bool has_text = false;
  for (const Emitter& emitter : effect.emitters) {
    for_each_shape(emitter, [&](const Shape& shape, bool /*of_goal*/) {
      has_text = has_text || shape.type == ShapeType::text;
    });
    for (const PlacedParticle& placed : emitter.particles) {
      has_label = has_label || !placed.label.empty();
    }
  }
  const LabelStyle& style = effect.labels;
  table.need(has_label, "a label",
             {{"size", style.size != LabelStyle{}.size}, {"color", style.color != kWhite}});
  table.need(has_label || has_text, "a label or a text", {{"font", !style.font.empty()}});
}

}  // namespace

void add_warnings(const EffectData& effect, std::vector<Problem>& problems) {
  const TableWarnings root(problems);
  if (effect.emitters.empty())
    root.warn(nullptr, "there is no [[emitter]], so nothing will be drawn");
  if (effect.canvas.background.a != 255) {
    root.inner("canvas").warn("background",
                              "the background is always opaque; its alpha is ignored");
  }
  const bool has_point =
      std::any_of(effect.fields.begin(), effect.fields.end(),
                  [](const Field& field) { return field.type == FieldType::point; });
  root.need(has_point || effect.gravitation, "a point field or [gravitation]",
            {{"gravitational_constant",
              effect.gravitational_constant != EffectData{}.gravitational_constant}});
  if (const std::optional<Links>& links = effect.links) {
    root.inner("links").need(links->width > 0, "a width",
                             {{"color", links->color != kWhite}, {"fade", links->fade}});
  }
  check_masks(effect, "field", effect.fields, root);
  check_masks(effect, "collider", effect.colliders, root);
  check_text_style(effect, root.inner("labels"));
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    check_emitter(effect, i, root.entry("emitter", i));
  }
}

}  // namespace mote
