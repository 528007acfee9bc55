#include "editor/tracks.hpp"

#include <algorithm>

#include "edit/edits.hpp"
#include "edit/values.hpp"
#include "editor/keyframe_row.hpp"
#include "effect/driven_tables.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr float kEdgeReach = 5;  // how near the pointer must be to the end of a bar
constexpr float kBurstWidth = 4;
constexpr int kMaxRepeats = 200;

/// The timing of an emitter or of its path.
struct Bar {
  double delay = 0;
  double duration = 0;  ///< 0 for bursts alone, which have no length to drag.
  double repeat = kEndless;
  double cycles = kEndless;
  double tail = 0;  ///< How long its particles live on.
  bool may_be_endless = true;
};

enum class Part { none, start, body, end, repeat };

/// The bar that is being dragged, as it was when it was picked up.
struct BarDrag {
  Part part = Part::none;
  Bar bar;
};
BarDrag bar_drag;

/// Endless bars can be picked up at the end of the axis.
double visible_end(const Bar& bar, const TimeAxis& axis) {
  return bar.duration == kEndless ? std::max(axis.span, bar.delay) : bar.delay + bar.duration;
}

Part part_at(const Bar& bar, const TimeAxis& axis, float x) {
  const float start = axis.to_x(bar.delay);
  const float end = axis.to_x(visible_end(bar, axis));
  if (end - start > 3 * kEdgeReach && std::abs(x - start) <= kEdgeReach) return Part::start;
  if (bar.duration > 0 && std::abs(x - end) <= kEdgeReach && x > start + 2) return Part::end;
  if (x >= start - kEdgeReach && x <= end + kEdgeReach) return Part::body;
  if (bar.repeat == kEndless || bar.cycles < 2) return Part::none;
  const float again = axis.to_x(bar.delay + bar.repeat);
  return x >= again - kEdgeReach && x <= again + end - start + kEdgeReach ? Part::repeat
                                                                          : Part::none;
}

/// Writes the keys of `table` for the pointer's present position.
void drag_bar(Session& session, const Path& table, const TimeAxis& axis) {
  const auto [part, bar] = bar_drag;
  const double pointer = axis.to_time(ImGui::GetMousePos().x);
  const double moved = pointer - axis.to_time(ImGui::GetIO().MouseClickedPos[0].x);
  const double end = visible_end(bar, axis);
  const auto length = [](double seconds) { return std::max(0.01, edit::rounded(seconds, 4)); };
  double delay = std::max(0.0, axis.snap(bar.delay + moved));
  if (part == Part::start) delay = std::min(delay, edit::rounded(end - 0.01, 4));

  std::vector<std::pair<const char*, double>> values;
  if (part == Part::start || part == Part::body) values.emplace_back("delay", std::max(0.0, delay));
  if (part == Part::start && bar.duration != kEndless) {
    values.emplace_back("duration", length(end - delay));
  }
  if (part == Part::end) {
    const bool endless = bar.may_be_endless && pointer > axis.span;
    values.emplace_back("duration",
                        endless ? kEndless : length(axis.snap(end + moved) - bar.delay));
  }
  if (part == Part::repeat) values.emplace_back("repeat", length(axis.snap(bar.repeat + moved)));
  session.drag([table, values](edit::HandleWriter& writer) {
    for (const auto& [key, value] : values) writer.set(table / key, value);
  });
}

void draw_bar(const Bar& bar, const TimeAxis& axis, ImU32 color) {
  const float top = ImGui::GetItemRectMin().y + 3;
  const float bottom = ImGui::GetItemRectMax().y - 3;
  const float right = axis.to_x(axis.span) + 4;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  double start = bar.delay;
  for (int i = 0; i < kMaxRepeats && i < bar.cycles && start <= axis.span; ++i) {
    const float from = axis.to_x(start);
    const float to = std::min(right, std::max(axis.to_x(start + bar.duration), from + kBurstWidth));
    const float gone = std::min(right, axis.to_x(start + bar.duration + bar.tail));
    if (gone > to) draw.AddRectFilled({to, top + 6}, {gone, bottom - 6}, with_alpha(color, 0.25F));
    draw.AddRectFilled({from, top}, {to, bottom}, with_alpha(color, i == 0 ? 0.85F : 0.35F), 3);
    start += bar.repeat;
  }
}

std::string describe(const Bar& bar) {
  const auto seconds = [](double time) { return format_significant(time, 4) + " s"; };
  return (bar.duration > 0 ? "From " + seconds(bar.delay) + " for " + seconds(bar.duration)
                           : "At " + seconds(bar.delay)) +
         (bar.repeat != kEndless ? ", every " + seconds(bar.repeat) : "");
}

/// Shows a bar in the last item. `table` has its `delay`, `duration` and `repeat`.
void show_bar(Session& session, const Path& table, const Bar& bar, const TimeAxis& axis,
              ImU32 color) {
  draw_bar(bar, axis, color);
  Part part = ImGui::IsItemHovered() ? part_at(bar, axis, ImGui::GetMousePos().x) : Part::none;
  if (ImGui::IsItemActivated()) bar_drag = {part, bar};
  if (ImGui::IsItemActive()) part = bar_drag.part;
  if (part == Part::none) return;
  ImGui::SetMouseCursor(part == Part::start || part == Part::end ? ImGuiMouseCursor_ResizeEW
                                                                 : ImGuiMouseCursor_Hand);
  tooltip(describe(bar));
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2) && ImGui::GetIO().MouseDelta.x != 0) {
    drag_bar(session, table, axis);
  }
}

/// Begins the row of an entry, or one below it. A click on either selects the entry.
void entry_row(Session& session, const Path& entry, std::string_view name, float indent,
               const TimeAxis& axis) {
  const ImU32 color = indent > 0 ? kTextDim : session.selection == entry ? kAccent : kText;
  if (begin_track_row(name, indent, color, axis) || ImGui::IsItemActivated()) {
    session.select_after([entry] { return entry; });
  }
}

void show_emitter_bars(Session& session, const Path& entry, const EffectData& effect,
                       const TimeAxis& axis) {
  const Emitter& emitter = effect.emitters[edit::last_index(entry)];
  const bool flows = emitter.rate > 0 || emitter.rate_per_pixel > 0 ||
                     emitter.drivers.find("rate") != nullptr ||
                     emitter.drivers.find("rate_per_pixel") != nullptr;
  const bool selected = session.selection == entry;
  if (flows || emitter.burst.high > 0 || emitter.drivers.find("burst") != nullptr) {
    const Bar bar{emitter.delay, flows ? emitter.duration : 0, emitter.repeat, emitter.cycles,
                  emitter.lifetime.high};
    show_bar(session, entry, bar, axis, selected ? kAccent : kTextDim);
  } else {
    draw_text(ImGui::GetItemRectMin() + ImVec2(6, 0), ImGui::GetItemRectMax(),
              is_spawned(effect, edit::last_index(entry)) ? "spawned by other particles"
                                                          : "no rate or burst",
              with_alpha(kTextDim, 0.6F), 0, Font::small);
  }
  if (!emitter.path) return;
  ImGui::PushID("path");
  entry_row(session, entry, "path", kTrackIndent, axis);
  const Bar bar{.delay = emitter.path->delay,
                .duration = emitter.path->duration,
                .repeat = emitter.path->repeat,
                .may_be_endless = false};
  show_bar(session, entry / "path", bar, axis, kGreen);
  ImGui::PopID();
}

/// Such a row says nothing of time, so only the selection's are shown.
bool is_over_parameter(const Animation& animation) { return !animation.over.empty(); }

/// Calls visit(entry, drivers) for each emitter, and for each field and collider that is animated.
template <class Visit>
void for_each_track(const EffectData& effect, const Visit& visit) {
  const auto visit_list = [&](const char* name, const auto& list, bool all) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (all || !list[i].drivers.animations.empty()) visit(Path{name, i}, list[i].drivers);
    }
  };
  visit_list("emitter", effect.emitters, true);
  visit_list("field", effect.fields, false);
  visit_list("collider", effect.colliders, false);
}

}  // namespace

double TimeAxis::snap(double time) const {
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(span) + 1e-9));
  return edit::rounded(time, decimals - (ImGui::GetIO().KeyShift ? 1 : 0));
}

bool begin_track_row(std::string_view name, float indent, ImU32 color, const TimeAxis& axis) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  const bool clicked = ImGui::InvisibleButton("label", {kTrackLabelWidth, kTrackHeight});
  draw_text(ImGui::GetItemRectMin() + ImVec2(indent, 0), ImGui::GetItemRectMax() - ImVec2(4, 0),
            name, ImGui::IsItemHovered() ? kText : color, 0, Font::small);
  ImGui::SameLine();
  ImGui::InvisibleButton("lane", {axis.width + 12, kTrackHeight});
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(),
                                            ImGui::GetItemRectMax() - ImVec2(0, 1), kSunken);
  ImGui::PopStyleVar();
  return clicked;
}

float tracks_height(const Session& session) {
  const EffectData& effect = data_of(*session.document.effect());
  std::size_t rows = 0;
  std::size_t most_hidden = 0;
  for_each_track(effect, [&](const Path& /*entry*/, const Drivers& drivers) {
    const auto hidden = static_cast<std::size_t>(
        std::count_if(drivers.animations.begin(), drivers.animations.end(), is_over_parameter));
    rows += 1 + drivers.animations.size() - hidden;
    most_hidden = std::max(most_hidden, hidden);
  });
  for (const Emitter& emitter : effect.emitters) rows += emitter.path ? 1U : 0U;
  return static_cast<float>(rows + most_hidden) * kTrackHeight;
}

void show_tracks(Session& session, const TimeAxis& axis, float height) {
  const EffectData& written = data_of(*session.document.effect());
  const std::optional<EffectData> evaluated =
      has_drivers(written) ? std::optional(session.playhead().evaluate()) : std::nullopt;
  const EffectData& effect = evaluated ? *evaluated : written;

  ImGui::BeginChild("tracks", {0, std::max(1.0F, height)});
  // A new selection is scrolled into view, with the rows below it.
  static Path revealed;
  const bool reveals = std::exchange(revealed, session.selection) != session.selection &&
                       !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem |
                                               ImGuiHoveredFlags_AllowWhenBlockedByPopup);
  for_each_track(effect, [&](const Path& entry, const Drivers& drivers) {
    const auto& list = std::get<std::string>(entry[0]);
    ImGui::PushID((list + std::to_string(edit::last_index(entry))).c_str());
    if (reveals && entry == session.selection) ImGui::SetScrollY(ImGui::GetCursorPosY());
    entry_row(session, entry, edit::entry_name(session.document, entry), 0, axis);
    if (list == "emitter") show_emitter_bars(session, entry, effect, axis);
    for (std::size_t i = 0; i < drivers.animations.size(); ++i) {
      if (is_over_parameter(drivers.animations[i]) && entry != session.selection) continue;
      ImGui::PushID(drivers.animations[i].of.c_str());
      show_keyframe_row(session, entry / std::string(kAnimateKey) / i, axis);
      ImGui::PopID();
    }
    ImGui::PopID();
  });
  const float x = axis.to_x(session.timeline->target_time());
  const float top = ImGui::GetWindowPos().y;
  ImGui::GetWindowDrawList()->AddLine({x, top}, {x, top + height}, with_alpha(kAccent, 0.6F));
  ImGui::EndChild();
}

}  // namespace mote::editor
