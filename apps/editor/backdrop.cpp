#include "editor/backdrop.hpp"

#include <algorithm>

#include "editor/widgets.hpp"
#include "image/decode.hpp"

namespace mote::editor {

Color Backdrop::color(const Canvas& canvas) const {
  const Color own = canvas.background;
  if (kind_ == Kind::scene || kind_ == Kind::image) return {own.r, own.g, own.b};
  const std::uint8_t level = kind_ == Kind::white ? 255 : kind_ == Kind::grey ? 110 : 0;
  return {level, level, level};
}

Rect Backdrop::image_area(const Canvas& canvas) const {
  const ImVec2 size = image_.size();
  const ImVec2 half = size * (std::max(static_cast<float>(canvas.width) / size.x,
                                       static_cast<float>(canvas.height) / size.y) /
                              static_cast<float>(2 * canvas.scale));
  const Vec2 middle = canvas.center;
  return {middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
}

void Backdrop::load(const std::filesystem::path& file) {
  image_.upload(image::read_image(file));
  file_ = file;
  select(Kind::image);
}

int Backdrop::count() const { return static_cast<int>(Kind::image) + (file_.empty() ? 0 : 1); }

std::string Backdrop::name_of(Kind kind) const {
  constexpr const char* kNames[] = {"Scene colour", "Black", "Grey", "White", "Checks"};
  return kind == Kind::image ? file_.filename().string() : kNames[static_cast<int>(kind)];
}

void Backdrop::select(Kind kind) {
  kind_ = kind;
  ++version_;
}

void Backdrop::next() { select(static_cast<Kind>((static_cast<int>(kind_) + 1) % count())); }

bool Backdrop::show_menu(float width) {
  if (!begin_dropdown("backdrop", name_of(kind_), width)) return false;
  for (int i = 0; i < count(); ++i) {
    const auto kind = static_cast<Kind>(i);
    if (list_item(i, name_of(kind), kind == kind_)) select(kind);
  }
  ImGui::Separator();
  const bool wants_image = list_item(-1, "Choose an image…", false);
  ImGui::EndPopup();
  return wants_image;
}

}  // namespace mote::editor
