#include "editor/viewport.hpp"

#include <algorithm>
#include <cmath>

#include "edit/animated_keys.hpp"
#include "edit/edits.hpp"
#include "edit/values.hpp"
#include "effect/field_types.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr float kPickRadius = 12;     // how near the pointer must be to a gizmo
constexpr float kPullRadius = 60;     // in points
constexpr float kPull = 2600;         // about 2.6 times the greatest acceleration, in points/s²
constexpr double kFlingFactor = 2.5;  // px/s for each px of the drag
constexpr double kPlayingBudget = 0.025;
constexpr float kPaddleRadius = 22;  // on the screen
constexpr double kSeekingBudget = 0.08;

struct ToolInfo {
  const char* name;
  const char* hint;
};

constexpr ToolInfo kTools[] = {
    {"Move", "Drag a handle (Shift snaps) or the background. Scroll to zoom."},
    {"Attract", "The pointer pulls particles. Hold the button to pull harder."},
    {"Repel", "The pointer pushes particles away. Hold the button to push harder."},
    {"Emit", "The effect follows the pointer."},
    {"Fire", "Click to play the effect there."},
    {"Fling", "Drag and let go, to throw a new body. It becomes part of the scene."},
    {"Stir", "Hold the button to stir liquids and piles with a round paddle."}};

Vec2 to_vec2(Pair pair) { return {static_cast<float>(pair.x), static_cast<float>(pair.y)}; }

/// The zoom that is shown as 100%.
float canvas_scale(const Session& session) {
  return static_cast<float>(session.timeline->effect().canvas().scale);
}

/// The emitter that the tools act on: the selected one, or else the first.
std::size_t active_emitter(const Session& session) {
  return edit::is_emitter(session.selection) ? edit::last_index(session.selection) : 0;
}

/// The offset that moves that emitter to the pointer.
Vec2 offset_to(const Session& session, Pair pointer) {
  const std::vector<Emitter>& emitters = data_of(*session.document.effect()).emitters;
  const Pair home = emitters.empty() ? Pair{} : emitters[active_emitter(session)].position;
  return to_vec2({pointer.x - home.x, pointer.y - home.y});
}

}  // namespace

void Viewport::set_zoom(float zoom) {
  camera_.zoom = std::clamp(zoom, 0.01F * canvas_scale(session_), 64 * canvas_scale(session_));
  fitted_ = false;
}

void Viewport::show_toolbar(PanelRect area) {
  begin_panel("tools", area.low, area.high, {8, 6});
  for (std::size_t i = 0; i < std::size(kTools); ++i) {
    const auto tool = static_cast<Tool>(i);
    if (i > 0) ImGui::SameLine(0, 2);
    if (button(kTools[i].name, kTools[i].name,
               session_.tool == tool ? Style::chosen : Style::quiet)) {
      session_.tool = tool;
      as_exported = false;
    }
    tooltip(kTools[i].hint + (" (" + std::to_string(i + 1) + ')'));
  }
  const bool wide = session_.timeline && ImGui::GetWindowWidth() > 660;
  const bool widest = wide && ImGui::GetWindowWidth() > 790;
  align_right(widest ? 376 : wide ? 278 : kRow);
  if (widest) {
    if (button("exported", "As exported", as_exported ? Style::chosen : Style::quiet, 94))
      as_exported = !as_exported;
    tooltip("Play the export's own frames, at their size and rate (E)");
    ImGui::SameLine();
  }
  if (wide) {
    if (session_.context.backdrop.show_menu(128)) choose_view_backdrop(session_);
    ImGui::SameLine();
    if (begin_dropdown("zoom", format_fixed(100 * camera_.zoom / canvas_scale(session_), 0) + '%',
                       88)) {
      if (list_item(0, "Fit", fitted_)) fit();
      for (const int percent : {25, 50, 100, 200, 400}) {
        if (list_item(percent, std::to_string(percent) + '%', false))
          set_zoom(static_cast<float>(percent) / 100 * canvas_scale(session_));
      }
      ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (icon_button("◇", "Show the handles (H)", handles ? Style::chosen : Style::quiet))
      handles = !handles;
    ImGui::SameLine();
  }
  if (icon_button("▣", "Fill the window (F11)")) wants_panels_hidden = true;
  ImGui::End();
}

void Viewport::fit_camera(PanelRect area, bool panels_hidden) {
  camera_.middle = (area.low + area.high) * 0.5F;
  if (!fitted_) return;
  const Canvas canvas = session_.timeline->effect().canvas();
  const ImVec2 available = area.high - area.low - (panels_hidden ? ImVec2() : ImVec2(56, 56));
  set_zoom(std::min(available.x / static_cast<float>(canvas.width),
                    available.y / static_cast<float>(canvas.height)) *
           canvas_scale(session_));
  camera_.centre = {canvas.center.x, canvas.center.y};
  fitted_ = true;
}

void Viewport::navigate() {
  const ImGuiIO& io = ImGui::GetIO();
  const auto keep_under_pointer = [&](Pair position) {
    const Pair now = camera_.to_world(io.MousePos);
    camera_.centre = {camera_.centre.x + position.x - now.x, camera_.centre.y + position.y - now.y};
    fitted_ = false;
  };
  if (ImGui::IsItemHovered() && io.MouseWheel != 0 && !held_) {
    const Pair position = camera_.to_world(io.MousePos);
    set_zoom(camera_.zoom * std::pow(1.15F, io.MouseWheel));
    keep_under_pointer(position);
  }
  const bool free = session_.tool == Tool::move && !held_ && ImGui::IsMouseDragging(0, 3);
  if (ImGui::IsItemActive() &&
      (free || ImGui::IsMouseDragging(1, 1) || ImGui::IsMouseDragging(2, 1))) {
    keep_under_pointer(camera_.to_world(io.MousePos - io.MouseDelta));
  }
}

PanelRect Viewport::backdrop_rect() const {
  const Rect area = session_.context.backdrop.image_area(session_.timeline->effect().canvas());
  return {camera_.to_screen({area.left, area.top}), camera_.to_screen({area.right, area.bottom})};
}

/// What shows where the effect's own picture is clear.
void Viewport::show_backdrop(PanelRect area) const {
  const Backdrop& backdrop = session_.context.backdrop;
  if (backdrop.kind() == Backdrop::Kind::checks) draw_checkerboard(area.low, area.high, 24);
  if (backdrop.kind() != Backdrop::Kind::image) return;
  ImGui::GetWindowDrawList()->AddRectFilled(
      area.low, area.high, to_imgui(backdrop.color(session_.timeline->effect().canvas())));
  const PanelRect rect = backdrop_rect();
  backdrop.image().show(rect.low, rect.high);
}

/// Draws as a game does, so that every blend mode acts on the image.
void Viewport::draw_on_image(PanelRect area, const Canvas& canvas) {
  const float density = session_.context.window.density();
  const PanelRect rect = backdrop_rect();
  texture_.fill(canvas.background, session_.context.backdrop.image(),
                (rect.low - area.low) * density, (rect.high - area.low) * density);
  list_.collect(session_.timeline->world(),
                {.markers = canvas.markers, .zoom = camera_.zoom * density});
  session_.context.renderer.draw(list_, view_, canvas.post);
}

void Viewport::render(PanelRect area) {
  edit::Timeline& timeline = *session_.timeline;
  GlRenderer& renderer = session_.context.renderer;
  const Vec2 low = to_vec2(camera_.to_world(area.low));
  const Vec2 high = to_vec2(camera_.to_world(area.high));
  const Rect view{low.x, low.y, high.x, high.y};
  const bool resized = texture_.resize((area.high - area.low) * session_.context.window.density());
  const bool moved = view.left != view_.left || view.top != view_.top || view.right != view_.right;
  const Backdrop& backdrop = session_.context.backdrop;
  const bool redraw = resized || moved || backdrop.version() != drawn_backdrop_;
  view_ = view;
  drawn_backdrop_ = backdrop.version();
  if (redraw) renderer.wipe();
  if (redraw && !timeline.playing) timeline.rebuild_afterimage();

  Canvas canvas = timeline.effect().canvas();
  canvas.background = backdrop.color(canvas);
  const bool has_image = backdrop.kind() == Backdrop::Kind::image;
  const auto draw_frame = [&] {
    if (timeline.consume_jump()) renderer.wipe();
    // An afterimage and pixel art need a layer of their own, which is then shown over the image.
    if (has_image && canvas.fade == 1 && canvas.antialias) return draw_on_image(area, canvas);
    renderer.shoot(timeline.world(), canvas, timeline.time(),
                   {view, has_image || backdrop.kind() == Backdrop::Kind::checks});
  };
  texture_.target();
  timeline.update(ImGui::GetIO().DeltaTime);
  timeline.simulate(timeline.seeking() ? kSeekingBudget : kPlayingBudget, draw_frame);
  if (std::exchange(drawn_version_, timeline.picture_version()) != timeline.picture_version() ||
      redraw)
    draw_frame();
}

/// Dims what lies outside the canvas, and so would not be exported.
void Viewport::draw_canvas_border(PanelRect area) const {
  const Canvas canvas = session_.timeline->effect().canvas();
  const auto corner = [&](double side) {
    const ImVec2 point = camera_.to_screen({canvas.center.x + side * canvas.width / canvas.scale,
                                            canvas.center.y + side * canvas.height / canvas.scale});
    return ImVec2(std::round(std::clamp(point.x, area.low.x - 2, area.high.x + 2)),
                  std::round(std::clamp(point.y, area.low.y - 2, area.high.y + 2)));
  };
  const ImVec2 low = corner(-0.5);
  const ImVec2 high = corner(0.5);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImU32 dimmed = with_alpha(kSunken, 0.72F);
  draw.AddRectFilled(area.low, {area.high.x, low.y}, dimmed);
  draw.AddRectFilled({area.low.x, high.y}, area.high, dimmed);
  draw.AddRectFilled({area.low.x, low.y}, {low.x, high.y}, dimmed);
  draw.AddRectFilled({high.x, low.y}, {area.high.x, high.y}, dimmed);
  draw.AddRect(low - ImVec2(1, 1), high + ImVec2(1, 1), kRaised);
  const ImVec2 strip{area.low.x, area.high.y - 24};
  draw.AddRectFilled(strip, area.high, with_alpha(kSunken, 0.85F));
  draw_text(strip + ImVec2(10, 0), area.high, kTools[static_cast<int>(session_.tool)].hint,
            kTextDim, 0.5F, Font::small);
}

void Viewport::use_handles() {
  const ImVec2 pointer = ImGui::GetMousePos();
  const std::vector<Gizmo> gizmos = build_gizmos(session_, camera_);
  const Gizmo* hot = nullptr;
  float nearest = ImGui::IsItemHovered() && (!ImGui::IsItemActive() || ImGui::IsItemActivated())
                      ? kPickRadius
                      : -9;
  for (const Gizmo& gizmo : gizmos) {
    // Where gizmos overlap, those of the selection win.
    const float distance =
        length(gizmo.at - pointer) - (gizmo.entry == session_.selection ? 3.0F : 0.0F);
    if (distance > nearest) continue;
    nearest = distance;
    hot = &gizmo;
  }
  for (const Gizmo& gizmo : gizmos)
    draw_gizmo(gizmo, gizmo.entry == session_.selection, &gizmo == hot);

  if (hot != nullptr) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip(*hot->help != '\0' ? hot->help : edit::entry_name(session_.document, hot->entry));
    if (ImGui::IsItemClicked(0)) {
      held_ = *hot;
      hold_offset_ = hot->at - pointer;
      session_.selection = hot->entry;
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && hot->remove) session_.drag(hot->remove);
  }
  if (!held_ || !ImGui::IsMouseDragging(0, 2) || length(ImGui::GetIO().MouseDelta) == 0) return;
  session_.drag([drag = held_->drag, to = pointer + hold_offset_](edit::HandleWriter& writer) {
    drag(writer, to);
  });
}

/// The whole effect follows the pointer, as it would in a game. If it has walls or masses that
/// should stay put, only one emitter moves.
void Viewport::follow_pointer(Pair pointer) {
  const EffectData& effect = data_of(*session_.document.effect());
  const bool has_masses =
      std::any_of(effect.fields.begin(), effect.fields.end(),
                  [](const Field& f) { return field_type_info(f.type).uses(field_key::kMass); });
  if (effect.emitters.empty() || (!effect.bounds && effect.colliders.empty() && !has_masses)) {
    return session_.timeline->move_to(offset_to(session_, pointer));
  }
  if (emitter_dragged_to_ && emitter_dragged_to_->x == pointer.x &&
      emitter_dragged_to_->y == pointer.y)
    return;
  emitter_dragged_to_ = pointer;
  session_.context.defer([this, pointer] {
    const auto move_emitter = [&](edit::SceneText& text, edit::Muted& /*muted*/) {
      const Path position{"emitter", active_emitter(session_), "position"};
      edit::erase_key(text, position);
      text.set(position, edit::to_value(pointer));
    };
    session_.timeline->set_effect(session_.document.preview(move_emitter), true);
  });
}

void Viewport::use_fling() {
  const bool released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0);
  if (!released && !(ImGui::IsItemActive() && ImGui::IsMouseDown(0))) return;
  const ImVec2 from = ImGui::GetIO().MouseClickedPos[0];
  const ImVec2 drag = (ImGui::GetMousePos() - from) * (1 / camera_.zoom);
  const Pair position = camera_.to_world(from);
  const Pair velocity{std::round(drag.x * kFlingFactor), std::round(drag.y * kFlingFactor)};
  edit::Timeline& timeline = *session_.timeline;
  const edit::Document::Change change =
      edit::fling(timeline.effect(), timeline.time(),
                  {std::round(position.x), std::round(position.y)}, velocity);
  if (released) {
    timeline.playing = true;
    return session_.select_after([this, change] {
      session_.document.edit("fling", change);
      return Path{"emitter", session_.document.effect()->emitter_count() - 1};
    });
  }
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const std::vector<Vec2> path =
      timeline.predict_path(session_.document.preview(change), 5, kPlayingBudget);
  for (std::size_t i = 0; i < path.size(); i += 3) {
    draw.AddCircleFilled(camera_.to_screen({path[i].x, path[i].y}), 1.6F, with_alpha(kGreen, 0.8F),
                         8);
  }
  draw_arrow(from, ImGui::GetMousePos(), kAccent);
  draw.AddCircleFilled(from, std::max(4.0F, 5 * camera_.zoom / canvas_scale(session_)), kGreen);
}

void Viewport::use_tool(bool hovered) {
  edit::Timeline& timeline = *session_.timeline;
  const Tool tool = session_.tool;
  const Pair pointer = camera_.to_world(ImGui::GetMousePos());
  timeline.ignore_duration = tool != Tool::move;
  if (tool != Tool::emit && std::exchange(emitter_dragged_to_, std::nullopt))
    session_.synced_version.reset();
  if (tool != Tool::emit) timeline.reset_position();

  if (hovered && timeline.playing && (tool == Tool::attract || tool == Tool::repel)) {
    const float radius = kPullRadius / camera_.zoom;
    const float force =
        (tool == Tool::repel ? -kPull : kPull) * (ImGui::IsMouseDown(0) ? 3.0F : 1.0F);
    timeline.set_pointer_field(to_vec2(pointer), force / camera_.zoom * radius * radius, radius);
    ImGui::GetWindowDrawList()->AddCircle(ImGui::GetMousePos(), kPullRadius / 2,
                                          with_alpha(tool == Tool::repel ? kRed : kGreen, 0.6F), 48,
                                          1.5F);
  } else {
    timeline.set_pointer_field(std::nullopt, 0, 0);
  }
  const bool stirs =
      tool == Tool::stir && timeline.playing && ImGui::IsItemActive() && ImGui::IsMouseDown(0);
  timeline.set_paddle(stirs ? std::optional(to_vec2(pointer)) : std::nullopt,
                      kPaddleRadius / camera_.zoom);
  if (tool == Tool::stir && (hovered || stirs)) {
    ImGui::GetWindowDrawList()->AddCircleFilled(ImGui::GetMousePos(), kPaddleRadius,
                                                with_alpha(kAccent, stirs ? 0.9F : 0.25F), 48);
  }
  if (tool == Tool::emit && hovered && timeline.playing) follow_pointer(pointer);
  if (tool == Tool::fire && ImGui::IsItemClicked(0)) {
    timeline.fire(offset_to(session_, pointer));
    timeline.playing = true;
  }
  if (tool == Tool::fling) use_fling();
}

void Viewport::show(PanelRect area, bool panels_hidden) {
  begin_panel("viewport", area.low, area.high, {0, 0},
              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBackground);
  const ImVec2 size = area.high - area.low;
  if (session_.timeline && size.x > 0 && size.y > 0) {
    ImGui::InvisibleButton("canvas", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (!ImGui::IsMouseDown(0)) held_.reset();
    session_.dragging_live = held_ && held_->affects_live;
    fit_camera(area, panels_hidden);
    navigate();
    show_backdrop(area);
    // These can throw when memory runs out, or when a scene is at its limits.
    try {
      render(area);
      texture_.show(area.low, area.high);
      if (!panels_hidden) draw_canvas_border(area);
      if (!panels_hidden && handles && session_.tool == Tool::move) use_handles();
      use_tool(ImGui::IsItemHovered());
    } catch (const std::exception& error) {
      session_.context.notify(error.what(), true);
    }
  }
  ImGui::End();
}

}  // namespace mote::editor
