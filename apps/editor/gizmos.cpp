#include "editor/gizmos.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "edit/values.hpp"
#include "editor/point_gizmos.hpp"
#include "effect/driven_tables.hpp"
#include "effect/field_types.hpp"
#include "effect/outline.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr double kRadian = 180 / std::numbers::pi;
constexpr float kStem = 34;         // the length of an arrow at zero speed, in points
constexpr float kTip = 28;          // from the handle of the speed to that of the angle
constexpr double kArrowTime = 0.4;  // an arrow shows this many seconds of travel
constexpr float kConeGrowth = 7;    // a cone grows with the square root of speed, to stay in view
constexpr std::size_t kMaxPlaced = 200;
constexpr ImU32 kGuide = IM_COL32(255, 180, 84, 150);

ImVec2 direction(double degrees) {
  return {static_cast<float>(std::cos(degrees / kRadian)),
          static_cast<float>(std::sin(degrees / kRadian))};
}

double angle_degrees(ImVec2 vector) { return std::atan2(vector.y, vector.x) * kRadian; }

class GizmoBuilder {
 public:
  GizmoBuilder(const Session& session, const Camera& camera)
      : session_(session), camera_(camera), draw_(*ImGui::GetWindowDrawList()) {}

  std::vector<Gizmo> run() {
    const EffectData& written = data_of(*session_.document.effect());
    if (has_drivers(written)) evaluated_ = session_.playhead().evaluate();
    const EffectData& effect = evaluated_ ? *evaluated_ : written;
    if (effect.bounds) {
      const ImVec2 half = scaled(effect.bounds->size.value_or(effect.canvas.extent())) * 0.5F;
      const ImVec2 centre = camera_.to_screen({});
      draw_.AddRect(centre - half, centre + half, with_alpha(kViolet, 0.5F));
    }
    for (std::size_t i = 0; i < effect.colliders.size(); ++i)
      add(effect.colliders[i], {"collider", i});
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      add(effect.emitters[i], {"emitter", i}, is_spawned(effect, i));
    }
    for (std::size_t i = 0; i < effect.fields.size(); ++i) add(effect.fields[i], {"field", i});
    std::stable_partition(gizmos_.begin(), gizmos_.end(),
                          [&](const Gizmo& gizmo) { return gizmo.entry != session_.selection; });
    return std::move(gizmos_);
  }

 private:
  [[nodiscard]] ImVec2 scaled(Pair size) const {
    return ImVec2(static_cast<float>(size.x), static_cast<float>(size.y)) * camera_.zoom;
  }
  [[nodiscard]] float scaled(double size) const { return static_cast<float>(size) * camera_.zoom; }

  /// Adds a gizmo for a pair, whose value is the gizmo's offset from `origin` times `factor`.
  Gizmo& add_pair(const Path& entry, const Path& key, ImVec2 origin, Pair value, double factor,
                  const char* help, bool positive = false) {
    const double scale = factor / camera_.zoom;
    const auto drag = [=](edit::HandleWriter& writer, ImVec2 to) {
      const auto part = [&](float offset) {
        return snapped((positive ? std::abs(offset) : offset) * scale, 10);
      };
      writer.set(key, {part(to.x - origin.x), part(to.y - origin.y)});
    };
    const ImVec2 at = origin + scaled(Pair{value.x / factor, value.y / factor});
    gizmos_.push_back({.entry = entry, .at = at, .help = help, .drag = drag});
    return gizmos_.back();
  }

  /// Returns the gizmo's position in the window.
  ImVec2 add_position(const Path& entry, Pair position, Gizmo::Icon icon, ImU32 color) {
    Gizmo& gizmo = add_pair(entry, entry / "position", camera_.to_screen({}), position, 1, "");
    gizmo.icon = icon;
    gizmo.color = color;
    return gizmo.at;
  }

  /// `value` converts a radius to the value that is written.
  void add_radius(const Path& entry, const Path& key, ImVec2 centre, double radius, double angle,
                  const std::function<Value(double)>& value, double aspect = 1) {
    for (int degrees = 0; degrees < 360; degrees += 4) {
      const ImVec2 heading = direction(degrees);
      draw_.PathLineTo(centre + scaled(Pair{heading.x * radius, heading.y * radius * aspect}));
    }
    draw_.PathStroke(kGuide, ImDrawFlags_Closed);
    if (aspect != 1)
      angle = angle < 90 ? 0 : 180;  // an ellipse has its nominal radius only on the x axis
    const auto drag = [=, zoom = camera_.zoom](edit::HandleWriter& writer, ImVec2 to) {
      writer.set(key, value(std::max(1.0, snapped(length(to - centre) / zoom, 10))));
    };
    gizmos_.push_back({.entry = entry,
                       .at = centre + direction(angle) * scaled(radius),
                       .help = "Radius",
                       .drag = drag});
  }

  void add_radius(const Path& entry, const Path& key, ImVec2 centre, double radius) {
    add_radius(entry, key, centre, radius, 45, [](double value) { return value; });
  }

  void add_points(const Path& entry, const Path& key, const LocalFrame& frame, const Points& points,
                  LineStyle style) {
    add_point_gizmos(gizmos_, entry, key, frame, points, style);
  }

  /// Draws the line through the points too.
  void add_line(const Path& entry, const Path& key, ImVec2 origin, const Points& points,
                LineStyle style) {
    const LocalFrame frame{origin, {camera_.zoom, 0}};
    draw_path(frame, style.smooth ? smooth_line(points) : points, style.closed, kGuide);
    add_points(entry, key, frame, points, style);
  }

  void add_size(const Path& entry, const Path& key, ImVec2 centre, Pair size, bool line) {
    const ImVec2 half = scaled(size) * 0.5F;
    line ? draw_.AddLine(centre - half, centre + half, kGuide, 1.5F)
         : draw_.AddRect(centre - half, centre + half, kGuide);
    add_pair(entry, key, centre, size, 2, "Size", !line);
  }

  /// `table` is the emitter's shape, or that of its goal.
  void add_shape(const Path& entry, const Path& table, ImVec2 centre, const Shape& shape) {
    const Path key = table / "radius";
    const Range radius = shape.radius;
    if (shape.type == ShapeType::line || shape.type == ShapeType::rect) {
      add_size(entry, table / "size", centre, shape.size, shape.type == ShapeType::line);
    } else if (shape.type == ShapeType::polygon || shape.type == ShapeType::path) {
      const bool closed = shape.type == ShapeType::polygon;
      add_line(entry, table / "points", centre, shape.points, {closed, shape.smooth && !closed});
    } else if (shape.type == ShapeType::image || shape.type == ShapeType::text) {
      const double pixel = shape.type == ShapeType::image ? shape.scale : 1;
      const ImVec2 half =
          scaled(Pair{shape.stencil.width * pixel, shape.stencil.height * pixel}) * 0.5F;
      draw_.AddRect(centre - half, centre + half, with_alpha(kGuide, 0.35F));
    } else if (shape.type == ShapeType::ring && radius.low < radius.high) {
      add_radius(
          entry, key, centre, radius.low, 135,
          [=](double low) {
            return edit::to_value(Range{std::min(low, radius.high), radius.high});
          },
          shape.aspect);
      add_radius(
          entry, key, centre, radius.high, 45,
          [=](double high) {
            return edit::to_value(Range{radius.low, std::max(high, radius.low)});
          },
          shape.aspect);
    } else if (shape.type == ShapeType::ring || shape.type == ShapeType::circle) {
      add_radius(
          entry, key, centre, radius.high, 45, [](double value) { return value; }, shape.aspect);
    }
  }

  /// The tip sets the angle, the square before it the speed, and the two edges the spread.
  void add_cone(const Path& entry, ImVec2 centre, const Emitter& emitter) {
    const Range speed = emitter.speed;
    const double heading = emitter.path && emitter.path->orient ? start_heading(*emitter.path) : 0;
    const double angle = heading + emitter.angle;
    const double fastest = std::max(std::abs(speed.low), std::abs(speed.high));
    const float reach = kStem + kConeGrowth * std::sqrt(scaled(fastest));
    const float rim = std::max(kStem - 10, reach * 0.7F);
    const auto radians = [](double degrees) { return static_cast<float>(degrees / kRadian); };
    draw_.PathArcTo(centre, rim, radians(angle - emitter.spread), radians(angle + emitter.spread),
                    48);
    draw_.PathStroke(with_alpha(kGuide, fastest > 0 ? 0.35F : 0));
    const ImVec2 axis = direction(angle);
    const ImVec2 tip = centre + axis * (reach + kTip);
    draw_.AddLine(centre, tip, kGuide, 1.5F);

    const auto spread = [=](edit::HandleWriter& writer, ImVec2 to) {
      const double turn = std::remainder(angle_degrees(to - centre) - angle, 360);
      writer.set(entry / "spread", std::abs(turn) > 174 ? 180 : snapped(std::abs(turn), 15));
    };
    for (const double side : {-1, 1}) {
      if (fastest == 0) break;
      const ImVec2 at = centre + direction(angle + side * emitter.spread) * rim;
      if (emitter.spread < 180) draw_.AddLine(centre, at, kGuide);
      gizmos_.push_back({.entry = entry, .at = at, .help = "Spread", .drag = spread});
    }
    const auto set_speed = [=, zoom = camera_.zoom](edit::HandleWriter& writer, ImVec2 to) {
      const float along = (to.x - centre.x) * axis.x + (to.y - centre.y) * axis.y;
      const double wanted =
          snapped(std::pow(std::max(0.0F, along - kStem) / kConeGrowth, 2) / zoom, 10);
      const auto part = [&](double old) {
        return std::round(fastest > 0 ? old * wanted / fastest : wanted);
      };
      writer.set(entry / "speed", edit::to_value(Range{part(speed.low), part(speed.high)}));
    };
    const auto aim = [=](edit::HandleWriter& writer, ImVec2 to) {
      writer.set(entry / "angle",
                 snapped(std::remainder(angle_degrees(to - centre) - heading, 360), 15));
    };
    gizmos_.push_back({.entry = entry,
                       .at = centre + axis * reach,
                       .icon = Gizmo::Icon::square,
                       .help = "Speed",
                       .drag = set_speed});
    gizmos_.push_back({.entry = entry, .at = tip, .help = "Angle", .drag = aim});
  }

  void add_beam(const Path& entry, ImVec2 start, const Beam& beam) {
    const auto drag = [entry, camera = camera_](edit::HandleWriter& writer, ImVec2 to) {
      const Pair end = camera.to_world(to);
      writer.set_through_parameter(entry / "beam" / "to", {snapped(end.x, 10), snapped(end.y, 10)});
    };
    const ImVec2 end = camera_.to_screen(beam.to);
    draw_arrow(start, end, with_alpha(kGuide, 0.3F));
    gizmos_.push_back({.entry = entry, .at = end, .help = "End of the beam", .drag = drag});
  }

  void add_placed(const Path& entry, ImVec2 origin, const Emitter& emitter) {
    const std::size_t count = session_.document.scene().count(entry / "particle");
    for (std::size_t i = 0; i < std::min(count, kMaxPlaced); ++i) {
      const PlacedParticle& particle = emitter.particles[i];
      if (!particle.position) continue;
      const Path path = entry / "particle" / i;
      const ImVec2 at =
          add_pair(entry, path / "position", origin, *particle.position, 1, "Start").at;
      gizmos_.back().affects_live = false;
      if (!particle.velocity) continue;
      Gizmo& tip =
          add_pair(entry, path / "velocity", at, *particle.velocity, 1 / kArrowTime, "Velocity");
      tip.affects_live = false;
      draw_arrow(at, tip.at, kGuide);
    }
  }

  /// Returns where the emitter starts, and marks where it is now.
  ImVec2 add_motion_path(const Path& entry, ImVec2 origin, const MotionPath& path) {
    add_line(entry, entry / "path" / "points", origin, path.points, {.smooth = path.smooth});
    const Pair now = position_on_path(path, session_.timeline->time());
    draw_.AddCircle(origin + scaled(now), 5, kText, 0, 1.5F);
    return origin + scaled(path.points.front());
  }

  void add_goal(const Path& entry, ImVec2 start, const Goal& goal) {
    const ImVec2 centre = goal.position ? camera_.to_screen(*goal.position) : start;
    add_shape(entry, entry / "goal" / "shape", centre, goal.shape);
    draw_text(centre + ImVec2(12, 6), centre + ImVec2(60, 22), "goal", kGuide, 0, Font::small);
    if (!goal.position) return;
    draw_arrow(start, centre, with_alpha(kGuide, 0.25F));
    add_pair(entry, entry / "goal" / "position", camera_.to_screen({}), *goal.position, 1, "Goal");
  }

  void add(const Emitter& emitter, const Path& entry, bool spawned) {
    const ImVec2 centre = camera_.to_screen(emitter.position);
    const std::size_t first = gizmos_.size();
    if (entry == session_.selection) {
      const ImVec2 start = emitter.path ? add_motion_path(entry, centre, *emitter.path) : centre;
      if (emitter.goal) add_goal(entry, start, *emitter.goal);
      // The effect is replayed during these drags, so that it follows the new path or goal.
      for (std::size_t i = first; i < gizmos_.size(); ++i) gizmos_[i].affects_live = false;
      add_placed(entry, centre, emitter);
      add_shape(entry, entry / "shape", start, emitter.shape);
      const bool is_beam = emitter.draw == DrawMode::beam;
      const bool stays = is_beam && emitter.speed.low == 0 && emitter.speed.high == 0;
      if ((emitter.particles.empty() || emitter.rate > 0) && !stays)
        add_cone(entry, start, emitter);
      if (is_beam) add_beam(entry, start, emitter.beam);
    } else if (const auto& path = emitter.path) {  // so that other things can be lined up with it
      draw_path({centre, {camera_.zoom, 0}},
                path->smooth ? smooth_line(path->points) : path->points, false,
                with_alpha(kText, 0.15F));
    }
    // Children start where their parents are.
    if (!spawned || emitter.rate > 0 || emitter.burst.high > 0) {
      add_position(entry, emitter.position, Gizmo::Icon::emitter, kText);
    }
    for (std::size_t i = first; i < gizmos_.size() && emitter.rate == 0; ++i)
      gizmos_[i].affects_live = false;
  }

  /// The gizmos follow from the keys that the field uses, whatever its type.
  void add(Field field, const Path& entry) {
    const ImVec2 centre = camera_.to_screen(field.position);
    const std::vector<Key> keys = keys_of(field);
    for (const Key& key : keys) {
      if (entry != session_.selection || !key.in_use) continue;
      const Path path = entry / std::string(key.name);
      if (const auto* pair = std::get_if<Pair*>(&key.slot); pair != nullptr && key.unit == "px/s") {
        draw_arrow(centre, add_pair(entry, path, centre, **pair, 1, "Velocity").at, kGuide);
      }
      const auto* number = std::get_if<double*>(&key.slot);
      const bool is_radius = key.name.ends_with("radius") || key.name == "range";
      if (number != nullptr && is_radius && **number > 0 && **number != kEndless) {
        add_radius(entry, path, centre, **number);
      }
    }
    if (!find_key(keys, "position")->in_use) return;
    const double attraction = field_pull(field);
    add_position(entry, field.position, Gizmo::Icon::field,
                 attraction > 0   ? kGreen
                 : attraction < 0 ? kRed
                                  : kViolet);
  }

  void draw_path(const LocalFrame& frame, const Points& points, bool closed, ImU32 color) {
    for (const Pair point : points) draw_.PathLineTo(frame.to_screen(point));
    draw_.PathStroke(color, closed ? ImDrawFlags_Closed : 0, closed ? 1 : 1.5F);
  }

  void draw_box(const LocalFrame& frame, Pair low, Pair high, ImU32 color) {
    draw_path(frame, {low, {high.x, low.y}, high, {low.x, high.y}}, true, color);
  }

  /// A map that is too large to draw shows only its border.
  void draw_tiles(const LocalFrame& frame, const ColliderShape& shape, ImU32 color) {
    constexpr std::size_t kMaxDrawnTiles = 4096;
    const std::size_t columns = column_count(shape.rows);
    const auto corner = [&](std::size_t column, std::size_t row) {
      return Pair{
          (static_cast<double>(column) - static_cast<double>(columns) / 2) * shape.tile,
          (static_cast<double>(row) - static_cast<double>(shape.rows.size()) / 2) * shape.tile};
    };
    if (columns * shape.rows.size() > kMaxDrawnTiles) {
      return draw_box(frame, corner(0, 0), corner(columns, shape.rows.size()), color);
    }
    for (std::size_t row = 0; row < shape.rows.size(); ++row) {
      const std::vector<bool> solid = solid_tiles(shape.rows[row]);
      for (std::size_t column = 0; column < solid.size(); ++column) {
        if (solid[column]) draw_box(frame, corner(column, row), corner(column + 1, row + 1), color);
      }
    }
  }

  /// `value` converts a point in the collider's space to the value that is written.
  void add_corner(const Path& entry, const char* key, const LocalFrame& frame, Pair point,
                  const char* help, const std::function<Value(Pair)>& value) {
    const auto drag = [=](edit::HandleWriter& writer, ImVec2 to) {
      writer.set(entry / "shape" / key, value(frame.from_screen(to)));
    };
    gizmos_.push_back({.entry = entry, .at = frame.to_screen(point), .help = help, .drag = drag});
  }

  void add_shape(const Path& entry, const LocalFrame& frame, const ColliderShape& shape) {
    const bool selected = entry == session_.selection;
    const ImU32 color = selected ? kGuide : with_alpha(kBlue, 0.45F);
    const bool line = shape.type == ColliderType::line;
    if (shape.type == ColliderType::circle) {
      selected ? add_radius(entry, entry / "shape" / "radius", frame.centre, shape.radius)
               : draw_.AddCircle(frame.centre, scaled(shape.radius), color, 96);
    } else if (shape.type == ColliderType::tiles) {
      draw_tiles(frame, shape, color);
    } else if (line || shape.type == ColliderType::rect) {
      const Pair high{shape.size.x / 2, shape.size.y / 2};
      const Pair low{-high.x, -high.y};
      line ? draw_path(frame, {low, high}, false, color) : draw_box(frame, low, high, color);
      if (!selected) return;
      add_corner(entry, "size", frame, high, "Size", [line](Pair to) {
        const auto side = [line](double half) {
          return snapped(2 * (line ? half : std::abs(half)), 10);
        };
        return Value{side(to.x), side(to.y)};
      });
    } else {
      draw_path(frame, shape.points, shape.type == ColliderType::polygon, color);
      if (!selected) return;
      add_points(entry, entry / "shape" / "points", frame, shape.points,
                 {.closed = shape.type == ColliderType::polygon});
    }
  }

  void add(const Collider& collider, const Path& entry) {
    const LocalFrame frame{camera_.to_screen(collider.position),
                           direction(collider.rotation) * camera_.zoom};
    add_shape(entry, frame, collider.shape);
    if (collider.one_way) {
      draw_arrow(frame.centre, frame.centre + direction(collider.rotation - 90) * kStem,
                 with_alpha(kBlue, 0.45F));
    }
    add_position(entry, collider.position, Gizmo::Icon::collider, kBlue);
  }

  const Session& session_;
  Camera camera_;
  ImDrawList& draw_;
  std::optional<EffectData> evaluated_;
  std::vector<Gizmo> gizmos_;
};

}  // namespace

double snapped(double value, double coarse) {
  const double unit = ImGui::GetIO().KeyShift ? coarse : 1;
  return std::round(value / unit) * unit;
}

std::vector<Gizmo> build_gizmos(const Session& session, const Camera& camera) {
  return GizmoBuilder(session, camera).run();
}

void draw_gizmo(const Gizmo& gizmo, bool selected, bool hot) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  constexpr ImU32 kShadow = IM_COL32(0, 0, 0, 150);
  if (gizmo.icon == Gizmo::Icon::midpoint) {
    draw.AddCircleFilled(gizmo.at, hot ? 6 : 4, kShadow);
    return draw.AddCircle(gizmo.at, hot ? 5.5F : 3.5F, hot ? kText : kAccent);
  }
  if (gizmo.icon == Gizmo::Icon::square) {
    const ImVec2 half = ImVec2(1, 1) * (hot ? 5.5F : 4);
    const ImVec2 rim = half + ImVec2(1.5F, 1.5F);
    draw.AddRectFilled(gizmo.at - rim, gizmo.at + rim, kShadow, 2);
    return draw.AddRectFilled(gizmo.at - half, gizmo.at + half, hot ? kText : kAccent, 1);
  }
  if (gizmo.icon == Gizmo::Icon::knob) {
    draw.AddCircleFilled(gizmo.at, hot ? 7.5F : 6, kShadow);
    return draw.AddCircleFilled(gizmo.at, hot ? 6 : 4.5F, hot ? kText : kAccent);
  }
  const float radius = hot || selected ? 9 : 7;
  const auto ring = [&](ImU32 color, float thickness) {
    if (gizmo.icon == Gizmo::Icon::collider) {
      const ImVec2 half = ImVec2(radius, radius) * 0.8F;
      return draw.AddRect(gizmo.at - half, gizmo.at + half, color, 2, 0, thickness);
    }
    draw.AddNgon(gizmo.at, radius, color, gizmo.icon == Gizmo::Icon::field ? 4 : 24, thickness);
  };
  ring(with_alpha(kShadow, hot || selected ? 0.6F : 0.25F), 4);
  ring(selected ? kAccent : with_alpha(gizmo.color, hot ? 1 : 0.65F), selected ? 2 : 1.5F);
  if (hot || selected) draw.AddCircleFilled(gizmo.at, 2.5F, gizmo.color);
}

void draw_arrow(ImVec2 from, ImVec2 to, ImU32 color) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddLine(from, to, color, 1.5F);
  if (length(to - from) < 16) return;
  const double back = angle_degrees(from - to);
  draw.AddTriangleFilled(to, to + direction(back - 22) * 14, to + direction(back + 22) * 14, color);
}

}  // namespace mote::editor
