#include "editor/gallery.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

constexpr float kMargin = 28;
constexpr float kSidebarWidth = 236;
constexpr float kGutter = 16;
constexpr float kMinCardWidth = 200;
constexpr float kCaption = 74;
constexpr float kThumbnailWidth = 300;  // in points
constexpr float kCardAspect = 0.72F;
constexpr double kBudget = 0.03;     // seconds of each frame
constexpr double kHoverDelay = 0.2;  // so that a pointer that passes by starts nothing

}  // namespace

Gallery::Gallery(Context& context) : context_(context), cards_(built_in_scenes().size()) {
  list_scenes();
}

void Gallery::rest() {
  if (thumbnails_) thumbnails_->want({});
  timeline_.reset();
  hovered_.reset();
}

void Gallery::update_thumbnails(std::vector<std::size_t> missing) {
  if (!thumbnails_) {
    const ImVec2 pixels = ImVec2(1, kCardAspect) * kThumbnailWidth * context_.window.density();
    thumbnails_.emplace(built_in_scenes(), static_cast<int>(pixels.x), static_cast<int>(pixels.y));
  }
  thumbnails_->want(std::move(missing));
  for (const edit::Thumbnail& thumbnail : thumbnails_->take()) {
    Card& card = cards_[thumbnail.scene];
    card.finished = true;
    if (!thumbnail.image.pixels.empty()) card.picture.upload(thumbnail.image);
  }
}

void Gallery::play(std::size_t index, ImVec2 size) {
  if (!timeline_) {
    const BuiltInScene& scene = built_in_scenes()[index];
    timeline_.emplace(*parse_scene(scene.text, scene.name).effect, context_.execution);
  }
  edit::Timeline& timeline = *timeline_;
  live_.resize(size * context_.window.density());
  live_.target();
  const auto draw_frame = [&] {
    if (timeline.consume_jump()) context_.renderer.wipe();
    context_.renderer.shoot(timeline.world(), timeline.effect().canvas(), timeline.time());
  };
  timeline.update(ImGui::GetIO().DeltaTime);
  timeline.simulate(kBudget, draw_frame);
  draw_frame();
}

bool Gallery::show_card(std::size_t index, ImVec2 size) {
  const BuiltInScene& scene = built_in_scenes()[index];
  ImGui::PushID(static_cast<int>(index));
  const bool clicked = ImGui::InvisibleButton("card", size + ImVec2(0, kCaption));
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return clicked;
  const bool hovered = ImGui::IsItemHovered();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, kPanel, 8);
  if (!cards_[index].finished) draw_text(low, low + size, "…", kTextDim, 0.5F);
  (hovered_ == index && timeline_ ? live_ : cards_[index].picture).show(low, low + size, 8);
  draw.AddRect(low, high, hovered ? kAccent : kControl, 8, 0, hovered ? 2 : 1);

  if (category_.empty() && !hovered) {
    const ImVec2 tag = low + ImVec2(6, size.y - 24);
    const ImVec2 end = tag + ImVec2(text_size(category_of(scene), Font::small).x + 12, 18);
    draw.AddRectFilled(tag, end, with_alpha(kPanel, 0.8F), kRounding);
    draw_text(tag, end, category_of(scene), kTextDim, 0.5F, Font::small);
  }

  std::string summary(scene.summary);
  std::erase(summary, '`');
  const ImVec2 text = low + ImVec2(10, size.y + 5);
  draw_text(text, {high.x, text.y + 22}, display_name(scene.name), kText);
  draw_wrapped_text(text + ImVec2(0, 22), high - ImVec2(8, 4), summary, kTextDim);
  return clicked;
}

/// They are in the order of the categories, but a search puts its best results first.
void Gallery::list_scenes() {
  const auto scenes = built_in_scenes();
  categories_ = edit::find_scenes(scenes, query_);
  listed_.clear();
  for (const edit::SceneCategory& category : categories_) {
    if (!category_.empty() && category.name != category_) continue;
    listed_.insert(listed_.end(), category.scenes.begin(), category.scenes.end());
  }
  std::stable_sort(listed_.begin(), listed_.end(), [&](std::size_t a, std::size_t b) {
    return edit::scene_relevance(scenes[a], query_) > edit::scene_relevance(scenes[b], query_);
  });
  wants_top_ = true;
}

std::optional<std::size_t> Gallery::show_cards(PanelRect area) {
  begin_panel("gallery", area.low, area.high, {kGutter, 0},
              ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (std::exchange(wants_top_, false)) ImGui::SetScrollY(0);
  const float available = ImGui::GetContentRegionAvail().x + kGutter;
  const float columns = std::max(1.0F, std::floor(available / (kMinCardWidth + kGutter)));
  const float width = std::max(1.0F, std::floor(available / columns - kGutter));
  const ImVec2 size{width, std::floor(width * kCardAspect)};

  std::optional<std::size_t> chosen;
  std::optional<std::size_t> hovered;
  std::vector<std::size_t> missing;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGutter, kGutter});
  for (std::size_t i = 0; i < listed_.size(); ++i) {
    const std::size_t scene = listed_[i];
    if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
    if (show_card(scene, size)) chosen = scene;
    if (ImGui::IsItemHovered()) hovered = scene;
    if (!cards_[scene].finished && ImGui::IsItemVisible()) missing.push_back(scene);
  }
  ImGui::PopStyleVar();
  if (listed_.empty()) label("No scene has those words", kTextDim);
  ImGui::Dummy({0, 4});
  ImGui::End();

  update_thumbnails(std::move(missing));
  if (std::exchange(hovered_, hovered) != hovered) {
    timeline_.reset();
    hovered_since_ = ImGui::GetTime();
  }
  if (hovered && ImGui::GetTime() > hovered_since_ + kHoverDelay) play(*hovered, size);
  return chosen;
}

bool Gallery::show_sidebar(PanelRect area) {
  begin_panel("categories", area.low, area.high, {0, 0}, ImGuiWindowFlags_NoBackground);
  ImGui::Indent(kMargin);
  const float width = ImGui::GetContentRegionAvail().x - 1;
  const std::string before = query_;
  const bool entered =
      search_field("Find a scene (Ctrl+F)", query_, width, std::exchange(wants_search, false));
  ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), kRaised,
                                      kRounding);
  if (query_ != before) {
    category_ = {};
    list_scenes();
  }
  ImGui::Dummy({0, 4});
  const auto row = [&](std::string_view name, std::size_t count) {
    const std::string title(name.empty() ? "All" : name);
    const bool on = name == category_;
    if (button(title.c_str(), "", on ? Style::chosen : Style::quiet, width)) {
      category_ = name;
    }
    const ImVec2 low = ImGui::GetItemRectMin() + ImVec2(8, 0);
    const ImVec2 high = ImGui::GetItemRectMax() - ImVec2(8, 0);
    draw_text(low, high, title, with_alpha(on ? kAccent : kText, count > 0 ? 1 : 0.35F));
    draw_text(low, high, std::to_string(count), kTextDim, 1, Font::small);
  };
  const std::string_view chosen = category_;
  std::size_t total = 0;
  for (const edit::SceneCategory& category : categories_) total += category.scenes.size();
  row({}, total);
  for (const edit::SceneCategory& category : categories_)
    row(category.name, category.scenes.size());
  if (category_ != chosen) list_scenes();
  ImGui::End();
  return entered;
}

std::string Gallery::show(PanelRect area) {
  const float split = area.low.x + kSidebarWidth;
  const bool entered = show_sidebar({area.low, {split, area.high.y}});
  std::optional<std::size_t> chosen = show_cards({{split, area.low.y}, area.high});
  if (entered && !query_.empty() && !listed_.empty()) chosen = listed_.front();
  return chosen ? std::string(built_in_scenes()[*chosen].name) : "";
}

}  // namespace mote::editor
