#include "editor/ui/gallery.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "mote/scene.hpp"

namespace mote::editor {
namespace {

constexpr float kMargin = 28;
constexpr float kGutter = 16;
constexpr float kNarrowest = 210;
constexpr float kCaption = 74;
constexpr double kBudget = 0.03;    // seconds of each frame
constexpr double kPatience = 0.25;  // for one picture, which then shows the time that it reached

/// A moment with much to see: the end of the run, unless the effect has passed its peak by then.
double best_time(const Player& player) {
  const std::vector<Sample>& samples = player.samples();
  const auto fewer = [](const Sample& a, const Sample& b) { return a.alive < b.alive; };
  const double most = std::max_element(samples.begin(), samples.end(), fewer)->alive;
  if (samples.back().alive > most * 0.6) return player.time();
  const auto busy = [&](const Sample& sample) { return sample.alive > most * 0.6; };
  const auto first = std::find_if(samples.begin(), samples.end(), busy);
  const auto middle = first + (std::find_if_not(first, samples.end(), busy) - first) / 2;
  return static_cast<double>(middle - samples.begin()) / kTicksPerSecond;
}

}  // namespace

void Gallery::animate(std::size_t index, bool hovered, ImVec2 size) {
  Card& card = cards_[index];
  const bool fresh = !player_ || playing_ != index;
  if (fresh) {
    const BuiltInScene& scene = built_in_scenes()[index];
    player_.emplace(*parse_scene(scene.text, scene.name).effect, desk_.execution);
    playing_ = index;
    began_ = ImGui::GetTime();
  }
  Player& player = *player_;
  const Canvas canvas = player.effect().canvas();
  if (fresh) {
    player.seek(std::min(0.7 * canvas.duration, 6.0));
    player.work(kBudget);
    if (!player.seeking()) player.seek(best_time(player));
    player.develop();
  }
  card.picture.resize(size * desk_.window.density());
  card.picture.target();
  // Between fitting the canvas in, and filling the card with it.
  const float across = size.x / static_cast<float>(canvas.width);
  const float down = size.y / static_cast<float>(canvas.height);
  const ImVec2 half =
      size * (0.5F / std::min(1.08F * std::min(across, down), std::max(across, down)));
  const Vec2 middle = canvas.center;
  const Rect view{middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
  const auto expose = [&] {
    if (player.take_cut()) desk_.renderer.wipe();
    desk_.renderer.shoot(player.world(), canvas, player.time(), {view});
  };
  if (hovered) player.pass(ImGui::GetIO().DeltaTime);
  player.work(kBudget, expose);
  expose();
  card.finished = hovered || !player.seeking() || ImGui::GetTime() > began_ + kPatience;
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
  paint(text, {high.x, text.y + 22}, heading_of(scene.name), kInk);
  paint_wrapped(text + ImVec2(0, 22), high - ImVec2(8, 4), scene.summary, kDim);
  return clicked;
}

std::string Gallery::show(Area area) {
  const auto scenes = built_in_scenes();
  cards_.resize(scenes.size());
  begin_panel("gallery", area.low, area.high, {kMargin, 4},
              ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float room = ImGui::GetContentRegionAvail().x + kGutter;
  const float columns = std::max(1.0F, std::floor(room / (kNarrowest + kGutter)));
  const float width = std::floor(room / columns - kGutter);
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

  if (unfinished.empty()) hovered ? animate(*hovered, true, size) : player_.reset();
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(2 * kBudget);
  while (!unfinished.empty() && std::chrono::steady_clock::now() < end) {
    animate(unfinished.front(), false, size);
    if (cards_[unfinished.front()].finished) unfinished.pop_front();
  }
  return chosen;
}

}  // namespace mote::editor
