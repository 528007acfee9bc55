// The two files of a sprite sheet or atlas: a PNG, and its index in TexturePacker's JSON hash
// format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "encode/pixels.hpp"
#include "encode/sheet_layout.hpp"
#include "platform/atomic_file.hpp"

namespace mote::encode {

struct SheetFrame {
  std::string name;  ///< From json_name_string().
  int x = 0;         ///< The position of the trimmed frame in the sheet.
  int y = 0;
  PixelBox trimmed;  ///< The part of the source image that is stored.
  int source_width = 0;
  int source_height = 0;
  std::size_t milliseconds = 0;  ///< 0 if the frame is not part of an animation.
  std::optional<Vec2> origin{};  ///< In the source image, in pixels.
};

std::string json_point(double x, double y);

/// The name of the index of a sheet or an atlas, whose own name ends in .png in either case.
std::filesystem::path json_beside(const std::filesystem::path& png);

/// Returns `name` as a JSON string. Throws std::runtime_error, naming `file`, unless it is UTF-8.
std::string json_name_string(const std::string& name, const std::filesystem::path& file);

/// Both files appear, or neither is changed.
class SheetFiles {
 public:
  SheetFiles(const std::filesystem::path& png, platform::Inputs inputs);

  /// The image is already in that alpha mode. Each of `extra_meta` is a JSON member, `"key":
  /// value`. Unless `animation` is empty, the frames are listed under that JSON string too.
  void write(const Image& image, Alpha alpha, const std::vector<SheetFrame>& frames,
             const std::vector<std::string>& extra_meta = {}, const std::string& animation = "");
  void commit() { json_.commit_with(png_); }

  [[nodiscard]] std::uint64_t image_size() const { return png_.size(); }
  [[nodiscard]] const std::filesystem::path& name() const { return png_.name(); }

 private:
  std::string image_name_;
  platform::AtomicFile png_;
  platform::AtomicFile json_;
};

}  // namespace mote::encode
