#include "editor/ui/handles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "editor/model/values.hpp"
#include "effect/field_types.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr double kRadian = 180 / std::numbers::pi;
constexpr float kStem = 34;         // of an arrow for no speed, in points
constexpr double kArrowTime = 0.4;  // an arrow is as long as so many seconds of travel
constexpr float kConeGrowth = 7;    // a cone grows as the root of its speed, to stay in view
constexpr std::size_t kMostPlaced = 200;
constexpr ImU32 kGuide = IM_COL32(255, 180, 84, 150);

ImVec2 toward(double degrees) {
  return {static_cast<float>(std::cos(degrees / kRadian)),
          static_cast<float>(std::sin(degrees / kRadian))};
}

double degrees_of(ImVec2 vector) { return std::atan2(vector.y, vector.x) * kRadian; }

/// To whole units, or with Shift to multiples of `coarse`.
double snapped(double value, double coarse) {
  const double unit = ImGui::GetIO().KeyShift ? coarse : 1;
  return std::round(value / unit) * unit;
}

class Layout {
 public:
  Layout(const Session& session, const Camera& camera)
      : session_(session), camera_(camera), draw_(*ImGui::GetWindowDrawList()) {}

  std::vector<Grip> run() {
    const EffectData& effect = data_of(*session_.document.effect());
    if (effect.bounds) {
      const ImVec2 half = scaled(effect.bounds->size.value_or(effect.canvas.size)) * 0.5F;
      const ImVec2 centre = camera_.to_screen({});
      draw_.AddRect(centre - half, centre + half, faded(kViolet, 0.5F));
    }
    for (std::size_t i = 0; i < effect.colliders.size(); ++i)
      add(effect.colliders[i], {"collider", i});
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      add(effect.emitters[i], {"emitter", i}, is_spawned(effect, i));
    }
    for (std::size_t i = 0; i < effect.fields.size(); ++i) add(effect.fields[i], {"field", i});
    std::stable_partition(grips_.begin(), grips_.end(),
                          [&](const Grip& grip) { return grip.entry != session_.selection; });
    return std::move(grips_);
  }

 private:
  [[nodiscard]] ImVec2 scaled(Pair size) const {
    return ImVec2(static_cast<float>(size.x), static_cast<float>(size.y)) * camera_.zoom;
  }
  [[nodiscard]] float scaled(double size) const { return static_cast<float>(size) * camera_.zoom; }

  /// A grip whose offset from `origin`, times `factor`, is a pair.
  Grip& add_pair(const Path& entry, const Path& key, ImVec2 origin, Pair value, double factor,
                 const char* help, bool positive = false) {
    const double scale = factor / camera_.zoom;
    const auto drag = [=](SceneText& text, ImVec2 to) {
      const auto part = [&](float offset) {
        return snapped((positive ? std::abs(offset) : offset) * scale, 10);
      };
      text.set(key, {part(to.x - origin.x), part(to.y - origin.y)});
    };
    const ImVec2 at = origin + scaled(Pair{value.x / factor, value.y / factor});
    grips_.push_back({.entry = entry, .at = at, .help = help, .drag = drag});
    return grips_.back();
  }

  /// Gives the place in the window.
  ImVec2 add_position(const Path& entry, Pair position, Grip::Look look, ImU32 color) {
    Grip& grip = add_pair(entry, entry / "position", camera_.to_screen({}), position, 1, "");
    grip.look = look;
    grip.color = color;
    return grip.at;
  }

  /// `value` gives what is written for a radius.
  void add_radius(const Path& entry, const Path& key, ImVec2 centre, double radius, double angle,
                  const std::function<Value(double)>& value, double aspect = 1) {
    for (int degrees = 0; degrees < 360; degrees += 4) {
      const ImVec2 way = toward(degrees);
      draw_.PathLineTo(centre + scaled(Pair{way.x * radius, way.y * radius * aspect}));
    }
    draw_.PathStroke(kGuide, ImDrawFlags_Closed);
    if (aspect != 1)
      angle = angle < 90 ? 0 : 180;  // only there is an ellipse as wide as its radius
    const auto drag = [=, zoom = camera_.zoom](SceneText& text, ImVec2 to) {
      text.set(key, value(std::max(1.0, snapped(length(to - centre) / zoom, 10))));
    };
    grips_.push_back({.entry = entry,
                      .at = centre + toward(angle) * scaled(radius),
                      .help = "Radius",
                      .drag = drag});
  }

  void add_radius(const Path& entry, const Path& key, ImVec2 centre, double radius) {
    add_radius(entry, key, centre, radius, 45, [](double value) { return value; });
  }

  void outline(ImVec2 centre, Pair size, bool line, ImU32 color) {
    const ImVec2 half = scaled(size) * 0.5F;
    line ? draw_.AddLine(centre - half, centre + half, color, 1.5F)
         : draw_.AddRect(centre - half, centre + half, color);
  }

  void add_size(const Path& entry, ImVec2 centre, Pair size, bool line) {
    outline(centre, size, line, kGuide);
    add_pair(entry, entry / "shape" / "size", centre, size, 2, "Size", !line);
  }

  void add_shape(const Path& entry, ImVec2 centre, const Shape& shape) {
    const Path key = entry / "shape" / "radius";
    const Range radius = shape.radius;
    if (shape.type == ShapeType::line || shape.type == ShapeType::rect) {
      add_size(entry, centre, shape.size, shape.type == ShapeType::line);
    } else if (shape.type == ShapeType::ring && radius.low < radius.high) {
      add_radius(
          entry, key, centre, radius.low, 135,
          [=](double low) {
            return value_of(Range{std::min(low, radius.high), radius.high});
          },
          shape.aspect);
      add_radius(
          entry, key, centre, radius.high, 45,
          [=](double high) {
            return value_of(Range{radius.low, std::max(high, radius.low)});
          },
          shape.aspect);
    } else if (shape.type == ShapeType::ring || shape.type == ShapeType::circle) {
      add_radius(
          entry, key, centre, radius.high, 45, [](double value) { return value; }, shape.aspect);
    }
  }

  /// The tip sets the angle and the speed, and the two edges the spread.
  void add_cone(const Path& entry, ImVec2 centre, const Emitter& emitter) {
    const Range speed = emitter.speed;
    const double angle = emitter.angle;
    const double fastest = std::max(std::abs(speed.low), std::abs(speed.high));
    const float reach = kStem + kConeGrowth * std::sqrt(scaled(fastest));
    const float rim = std::max(kStem - 10, reach * 0.7F);
    const auto radians = [](double degrees) { return static_cast<float>(degrees / kRadian); };
    draw_.PathArcTo(centre, rim, radians(angle - emitter.spread), radians(angle + emitter.spread),
                    48);
    draw_.PathStroke(faded(kGuide, fastest > 0 ? 0.35F : 0));
    draw_.AddLine(centre, centre + toward(angle) * reach, kGuide, 1.5F);

    const auto spread = [=](SceneText& text, ImVec2 to) {
      const double turn = std::remainder(degrees_of(to - centre) - angle, 360);
      text.set(entry / "spread", std::abs(turn) > 174 ? 180 : snapped(std::abs(turn), 15));
    };
    for (const double side : {-1, 1}) {
      if (fastest == 0) break;
      const ImVec2 at = centre + toward(angle + side * emitter.spread) * rim;
      if (emitter.spread < 180) draw_.AddLine(centre, at, kGuide);
      grips_.push_back({.entry = entry, .at = at, .help = "Spread", .drag = spread});
    }
    const auto aim = [=, zoom = camera_.zoom](SceneText& text, ImVec2 to) {
      const double wanted =
          std::pow(std::max(0.0F, length(to - centre) - kStem) / kConeGrowth, 2) / zoom;
      const auto part = [&](double old) {
        return std::round(fastest > 0 ? old * wanted / fastest : wanted);
      };
      text.set(entry / "angle", snapped(degrees_of(to - centre), 15));
      text.set(entry / "speed", value_of(Range{part(speed.low), part(speed.high)}));
    };
    grips_.push_back({.entry = entry,
                      .at = centre + toward(angle) * reach,
                      .help = "Angle and speed",
                      .drag = aim});
  }

  void add_placed(const Path& entry, ImVec2 origin, const Emitter& emitter) {
    const std::size_t count = session_.document.scene().count(entry / "particle");
    for (std::size_t i = 0; i < std::min(count, kMostPlaced); ++i) {
      const PlacedParticle& particle = emitter.particles[i];
      if (!particle.position) continue;
      const Path path = entry / "particle" / i;
      const ImVec2 at =
          add_pair(entry, path / "position", origin, *particle.position, 1, "Start").at;
      grips_.back().steers = false;
      if (!particle.velocity) continue;
      Grip& tip =
          add_pair(entry, path / "velocity", at, *particle.velocity, 1 / kArrowTime, "Velocity");
      tip.steers = false;
      paint_arrow(at, tip.at, kGuide);
    }
  }

  void add(const Emitter& emitter, const Path& entry, bool spawned) {
    const ImVec2 centre = camera_.to_screen(emitter.position);
    const std::size_t first = grips_.size();
    if (entry == session_.selection) {
      add_placed(entry, centre, emitter);
      add_shape(entry, centre, emitter.shape);
      if (emitter.particles.empty() || emitter.rate > 0) add_cone(entry, centre, emitter);
    }
    // Children start where their parents are.
    if (!spawned || emitter.rate > 0 || emitter.burst.high > 0) {
      add_position(entry, emitter.position, Grip::Look::emitter, kInk);
    }
    for (std::size_t i = first; i < grips_.size() && emitter.rate == 0; ++i)
      grips_[i].steers = false;
  }

  void add(const Field& field, const Path& entry) {
    const bool selected = entry == session_.selection;
    const ImVec2 centre = camera_.to_screen(field.position);
    if (selected && field.type == FieldType::wind) {
      paint_arrow(centre, add_pair(entry, entry / "velocity", centre, field.velocity, 1, "Wind").at,
                  kGuide);
    }
    if (selected && field.type == FieldType::vortex)
      add_radius(entry, entry / "radius", centre, field.radius);
    if (selected && field.kill_radius > 0)
      add_radius(entry, entry / "kill_radius", centre, field.kill_radius);
    if (!find_key(keys_at(*session_.document.effect(), entry), "position")->in_use) return;
    const double pull = field.type == FieldType::point ? field.mass : field_strength(field);
    add_position(entry, field.position, Grip::Look::field,
                 field.type == FieldType::vortex ? kViolet
                 : pull < 0                      ? kRed
                                                 : kGreen);
  }

  void add(const Collider& collider, const Path& entry) {
    const ColliderShape& shape = collider.shape;
    const ImVec2 centre = camera_.to_screen(collider.position);
    const bool round = shape.type == ColliderType::circle;
    const bool line = shape.type == ColliderType::line;
    if (entry == session_.selection) {
      round ? add_radius(entry, entry / "shape" / "radius", centre, shape.radius)
            : add_size(entry, centre, shape.size, line);
    } else if (round) {
      draw_.AddCircle(centre, scaled(shape.radius), faded(kBlue, 0.45F), 96);
    } else {
      outline(centre, shape.size, line, faded(kBlue, 0.45F));
    }
    add_position(entry, collider.position, Grip::Look::collider, kBlue);
  }

  const Session& session_;
  Camera camera_;
  ImDrawList& draw_;
  std::vector<Grip> grips_;
};

}  // namespace

std::vector<Grip> lay_out_grips(const Session& session, const Camera& camera) {
  return Layout(session, camera).run();
}

void paint_grip(const Grip& grip, bool selected, bool hot) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  constexpr ImU32 kShadow = IM_COL32(0, 0, 0, 150);
  if (grip.look == Grip::Look::knob) {
    draw.AddCircleFilled(grip.at, hot ? 7.5F : 6, kShadow);
    return draw.AddCircleFilled(grip.at, hot ? 6 : 4.5F, hot ? kInk : kAccent);
  }
  const float radius = hot || selected ? 9 : 7;
  const auto ring = [&](ImU32 color, float thickness) {
    if (grip.look == Grip::Look::collider) {
      const ImVec2 half = ImVec2(radius, radius) * 0.8F;
      return draw.AddRect(grip.at - half, grip.at + half, color, 2, 0, thickness);
    }
    draw.AddNgon(grip.at, radius, color, grip.look == Grip::Look::field ? 4 : 24, thickness);
  };
  ring(faded(kShadow, hot || selected ? 0.6F : 0.25F), 4);
  ring(selected ? kAccent : faded(grip.color, hot ? 1 : 0.65F), selected ? 2 : 1.5F);
  if (hot || selected) draw.AddCircleFilled(grip.at, 2.5F, grip.color);
}

void paint_arrow(ImVec2 from, ImVec2 to, ImU32 color) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddLine(from, to, color, 1.5F);
  if (length(to - from) < 16) return;
  const double back = degrees_of(from - to);
  draw.AddTriangleFilled(to, to + toward(back - 22) * 14, to + toward(back + 22) * 14, color);
}

}  // namespace mote::editor
