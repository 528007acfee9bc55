// A PNG of many frames, and beside it the JSON, in TexturePacker's hash form, that says where
// they are.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "encode/pixels.hpp"
#include "encode/staged_file.hpp"

namespace mote {

/// Around each frame of a sheet or atlas, so that two frames are twice as far apart.
inline constexpr int kFrameMargin = 1;

struct SheetFrame {
  std::string name;  ///< As json_text() gives it.
  int x = 0;         ///< Where the kept part is in the sheet.
  int y = 0;
  Area kept;  ///< Of the source.
  int source_width = 0;
  int source_height = 0;
  std::size_t milliseconds = 0;  ///< 0 if it is no part of an animation.
};

/// A name in quotes, escaped. Throws std::runtime_error, about `file`, unless it is UTF-8.
std::string json_text(const std::string& name, const std::filesystem::path& file);

/// Both files appear, or neither is changed.
class SheetFiles {
 public:
  explicit SheetFiles(const std::filesystem::path& png);

  /// The image already has that kind of alpha. `more_meta` are members, each `"key": value`.
  void write(const Image& image, Alpha alpha, const std::vector<SheetFrame>& frames,
             const std::vector<std::string>& more_meta = {});
  void commit() { json_.commit_with(png_); }

  [[nodiscard]] const std::filesystem::path& name() const { return png_.name(); }
  [[nodiscard]] const std::filesystem::path& json_name() const { return json_.name(); }

 private:
  std::string image_name_;
  StagedFile png_;
  StagedFile json_;
};

}  // namespace mote
