#include "editor/gallery.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "mote/scene.hpp"

namespace mote::editor {
namespace {

constexpr float kMargin = 28;
constexpr float kGutter = 16;
constexpr float kMinCardWidth = 210;
constexpr float kCaption = 74;
constexpr double kBudget = 0.03;  // seconds of each frame
constexpr double kMaxThumbnailSeconds =
    0.25;  // after this, a thumbnail shows the time that it reached

/// A good time for a thumbnail: the end of the run, unless the particle count has passed its peak.
double best_time(const edit::Timeline& timeline) {
  const std::vector<edit::Sample>& samples = timeline.samples();
  const auto fewer = [](const edit::Sample& a, const edit::Sample& b) { return a.alive < b.alive; };
  const double most = std::max_element(samples.begin(), samples.end(), fewer)->alive;
  if (samples.back().alive > most * 0.6) return timeline.time();
  const auto busy = [&](const edit::Sample& sample) { return sample.alive > most * 0.6; };
  const auto first = std::find_if(samples.begin(), samples.end(), busy);
  const auto middle = first + (std::find_if_not(first, samples.end(), busy) - first) / 2;
  return static_cast<double>(middle - samples.begin()) / edit::kTicksPerSecond;
}

}  // namespace

void Gallery::animate(std::size_t index, bool hovered, ImVec2 size) {
  Card& card = cards_[index];
  const bool fresh = !timeline_ || playing_ != index;
  if (fresh) {
    const BuiltInScene& scene = built_in_scenes()[index];
    timeline_.emplace(*parse_scene(scene.text, scene.name).effect, context_.execution);
    playing_ = index;
    started_at_ = ImGui::GetTime();
  }
  edit::Timeline& timeline = *timeline_;
  const Canvas canvas = timeline.effect().canvas();
  if (fresh) {
    timeline.seek(std::min(0.7 * canvas.duration, 6.0));
    timeline.simulate(kBudget);
    if (!timeline.seeking()) timeline.seek(best_time(timeline));
    timeline.rebuild_afterimage();
  }
  card.picture.resize(size * context_.window.density());
  card.picture.target();
  // The scale is a compromise between fitting the canvas and filling the card.
  const float across = size.x / static_cast<float>(canvas.width);
  const float down = size.y / static_cast<float>(canvas.height);
  const ImVec2 half = size * (0.5F / static_cast<float>(canvas.scale) /
                              std::min(1.08F * std::min(across, down), std::max(across, down)));
  const Vec2 middle = canvas.center;
  const Rect view{middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
  const auto draw_frame = [&] {
    if (timeline.consume_jump()) context_.renderer.wipe();
    context_.renderer.shoot(timeline.world(), canvas, timeline.time(), {view});
  };
  if (hovered) timeline.update(ImGui::GetIO().DeltaTime);
  timeline.simulate(kBudget, draw_frame);
  draw_frame();
  card.finished =
      hovered || !timeline.seeking() || ImGui::GetTime() > started_at_ + kMaxThumbnailSeconds;
}

bool Gallery::show_card(std::size_t index, ImVec2 size) {
  const BuiltInScene& scene = built_in_scenes()[index];
  ImGui::PushID(static_cast<int>(index));
  const bool clicked = ImGui::InvisibleButton("card", size + ImVec2(0, kCaption));
  ImGui::PopID();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, kPanel, 8);
  cards_[index].picture.show(low, low + size, 8);
  draw.AddRect(low, high, ImGui::IsItemHovered() ? kAccent : kControl, 8, 0,
               ImGui::IsItemHovered() ? 2 : 1);

  const ImVec2 text = low + ImVec2(10, size.y + 5);
  draw_text(text, {high.x, text.y + 22}, display_name(scene.name), kText);
  draw_wrapped_text(text + ImVec2(0, 22), high - ImVec2(8, 4), scene.summary, kTextDim);
  return clicked;
}

std::string Gallery::show(PanelRect area) {
  const auto scenes = built_in_scenes();
  cards_.resize(scenes.size());
  begin_panel("gallery", area.low, area.high, {kMargin, 4},
              ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float available = ImGui::GetContentRegionAvail().x + kGutter;
  const float columns = std::max(1.0F, std::floor(available / (kMinCardWidth + kGutter)));
  const float width = std::floor(available / columns - kGutter);
  const ImVec2 size{width, std::floor(width * 0.68F)};

  std::string chosen;
  std::optional<std::size_t> hovered;
  std::deque<std::size_t> unfinished;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGutter, kGutter});
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
    if (show_card(i, size)) chosen = scenes[i].name;
    if (ImGui::IsItemHovered()) hovered = i;
    if (!cards_[i].finished && ImGui::IsItemVisible()) unfinished.push_back(i);
  }
  ImGui::Dummy({0, 4});
  ImGui::PopStyleVar();
  ImGui::End();

  if (unfinished.empty()) hovered ? animate(*hovered, true, size) : timeline_.reset();
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(2 * kBudget);
  while (!unfinished.empty() && std::chrono::steady_clock::now() < end) {
    animate(unfinished.front(), false, size);
    if (cards_[unfinished.front()].finished) unfinished.pop_front();
  }
  return chosen;
}

}  // namespace mote::editor
