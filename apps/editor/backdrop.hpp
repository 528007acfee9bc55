// What the viewport shows behind the effect.
#pragma once

#include <filesystem>

#include "editor/render_texture.hpp"
#include "mote/effect.hpp"

namespace mote::editor {

class Backdrop {
 public:
  enum class Kind { scene, black, grey, white, checks, image };

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const RenderTexture& image() const { return image_; }

  /// Changes whenever the picture behind the effect does.
  [[nodiscard]] int version() const { return version_; }

  /// The plain colour, which also lies under an image.
  [[nodiscard]] Color color(const Canvas& canvas) const;

  /// Where the image lies in the world. It covers the canvas, and keeps its proportions.
  [[nodiscard]] Rect image_area(const Canvas& canvas) const;

  /// Throws std::runtime_error, and changes nothing, if the file is no PNG or JPEG image.
  void load(const std::filesystem::path& file);
  void next();

  /// Shows the menu of backdrops. Returns true if the user asks to choose an image.
  bool show_menu(float width);

 private:
  [[nodiscard]] int count() const;
  [[nodiscard]] std::string name_of(Kind kind) const;
  void select(Kind kind);

  Kind kind_ = Kind::scene;
  int version_ = 0;
  std::filesystem::path file_;
  RenderTexture image_;
};

}  // namespace mote::editor
