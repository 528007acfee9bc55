// Names for numbered frames, such as f_%04d.png.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mote::encode {

class FramePattern {
 public:
  /// Returns nothing if the file name has no frame number. Throws std::invalid_argument unless it
  /// has exactly one, as %d or %0Nd, and every other % is doubled.
  static std::optional<FramePattern> parse(const std::filesystem::path& path);

  [[nodiscard]] std::filesystem::path name(std::size_t frame) const;

  /// The numbers of the files that have such a name now, in increasing order.
  [[nodiscard]] std::vector<std::size_t> existing_frames() const;

 private:
  std::filesystem::path folder_;
  std::string before_;
  std::string after_;
  std::size_t digits_ = 0;
};

}  // namespace mote::encode
