#include "editor/texture_picker.hpp"

#include <stdexcept>

#include "edit/edits.hpp"
#include "editor/controls.hpp"
#include "effect/image/textures.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kColumns = 8;
constexpr float kCellWidth = 66;
constexpr float kCellHeight = 76;
constexpr float kCaption = 18;
constexpr float kGridWidth = kColumns * (kCellWidth + kGap) - kGap;

}  // namespace

const RenderTexture& TexturePicker::built_in(std::size_t index) {
  textures_.resize(built_in_textures().size());
  if (textures_[index].empty()) textures_[index].upload(*built_in_textures()[index].images()[0]);
  return textures_[index];
}

const RenderTexture& TexturePicker::own_image(const Path& path, const Sprite& sprite) {
  if (const std::pair now{session_.document.version(), path}; own_source_ != now) {
    own_source_ = now;
    try {
      own_image_.upload(*data_of(*session_.document.effect()).images[sprite.first_image]);
    } catch (const std::runtime_error& error) {  // the frame is too large for the display
      session_.context.notify(error.what(), true);
    }
  }
  return own_image_;
}

void TexturePicker::choose(const Path& file, std::string_view name) {
  session_.context.defer([this, file, name] { edit::set_file(session_.document, file, name); });
}

/// It stays open, so that textures can be tried one after another.
void TexturePicker::show_grid(const Path& file, const std::string& current) {
  const auto textures = built_in_textures();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < textures.size(); ++i) {
    const std::string name(textures[i].name);
    if (i % kColumns != 0) ImGui::SameLine();
    if (ImGui::InvisibleButton(name.c_str(), {kCellWidth, kCellHeight}))
      choose(file, textures[i].name);
    if (textures[i].frames > 1) tooltip(std::to_string(textures[i].frames) + " frames");
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    draw.AddRectFilled(low, high, ImGui::IsItemHovered() ? kRaised : kSunken, kRounding);
    built_in(i).show(low + ImVec2(6, 4), high - ImVec2(6, kCaption));
    draw_text({low.x, high.y - kCaption}, high, name, name == current ? kAccent : kTextDim, 0.5F,
              Font::small);
    if (name == current) draw.AddRect(low, high, kAccent, kRounding);
  }
  const Path table = edit::parent_path(file);
  const float half = (kGridWidth - kGap) / 2;
  if (button("file", "Choose an image…", Style::plain, half)) {
    browse_for(session_, file);
    ImGui::CloseCurrentPopup();
  }
  ImGui::SameLine();
  if (edit::last_key(table) == "erode") {
    const Style style = current == Erode::kSelf ? Style::chosen : Style::plain;
    if (button("self", "Its own brightness", style, half)) choose(file, Erode::kSelf);
  } else if (button("none", "None", current.empty() ? Style::chosen : Style::plain, half)) {
    const Path key = edit::last_key(table) == "sprite" ? table : file;
    session_.context.defer([this, key] { edit::reset(session_.document, key); });
    ImGui::CloseCurrentPopup();
  }
}

void TexturePicker::show(const Path& path, const Key& key, float width) {
  const auto* slot = std::get_if<std::optional<Sprite>*>(&key.slot);
  const Sprite* sprite = slot != nullptr && **slot ? &***slot : nullptr;
  std::string name = slot == nullptr ? *std::get<std::string*>(key.slot) : "";
  if (sprite != nullptr) name = sprite->atlas.empty() ? sprite->file : sprite->atlas;
  if (sprite != nullptr && name.empty()) name = built_in_textures().front().name;
  const BuiltInTexture* known = name.empty() ? nullptr : find_texture(name);
  const RenderTexture* picture =
      known != nullptr    ? &built_in(static_cast<std::size_t>(known - built_in_textures().data()))
      : sprite != nullptr ? &own_image(path, *sprite)
                          : nullptr;
  if (picture != nullptr) {
    ImGui::Dummy({kRow, kRow});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              kSunken, kRounding);
    picture->show(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    ImGui::SameLine();
    width -= kRow + kGap;
  }
  if (button("texture", "", Style::plain, width)) ImGui::OpenPopup("textures");
  const ImVec2 low = ImGui::GetItemRectMin() + ImVec2(7, 0);
  const ImVec2 high = ImGui::GetItemRectMax() - ImVec2(7, 0);
  draw_text(low, high - ImVec2(13, 0),
            name.empty() ? "none" : std::filesystem::path(name).filename().string(),
            session_.document.scene().has(path) ? kText : kTextDim);
  draw_text(low, high, "▾", kTextDim, 1);
  if (!ImGui::IsPopupOpen("textures")) return;
  // It opens over the panel and the timeline, and leaves most of the canvas in view.
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize - ImVec2(8, 8), ImGuiCond_Always, {1, 1});
  if (!ImGui::BeginPopup("textures")) return;
  show_grid(slot != nullptr ? path / "file" : path, name);
  ImGui::EndPopup();
}

}  // namespace mote::editor
