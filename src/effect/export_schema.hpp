// The limits, text forms and rules that [[export]] shares with the flags of `mote render`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "effect/validate.hpp"

namespace mote {

namespace export_limits {
inline constexpr double kMinSeconds = 1e-6;
inline constexpr double kMaxSeconds = 1e6;
inline constexpr double kMinSpeed = 0.001;
inline constexpr double kMaxSpeed = 1000;
inline constexpr int kMotionBlur = 256;  // so that the sums of a channel fit 16 bits
inline constexpr int kPadding = 1024;
}  // namespace export_limits

inline constexpr const char* kAllVariants = "all";
inline constexpr std::string_view kVariantPlaceholder = "{variant}";

/// Pixels, or the columns and rows of a grid.
struct Dimensions {
  int width = 0;
  int height = 0;

  friend bool operator==(const Dimensions&, const Dimensions&) = default;
};

/// The half-open range [first, end).
struct FrameRange {
  std::size_t first = 0;
  std::size_t end = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] std::size_t count() const { return end - first; }
};

/// Reads "640x360". Both numbers are at least 1.
std::optional<Dimensions> parse_dimensions(std::string_view text);

/// Reads "A:B", in which either may be left out. The range is not empty.
std::optional<FrameRange> parse_frame_range(std::string_view text);

/// Reads bytes as "2MB", "1.5 MiB", "500kB" or "4096". A kB is 1000 bytes, and a KiB 1024.
std::optional<std::uint64_t> parse_file_size(std::string_view text);

/// The shortest text that parse_file_size() reads back exactly, such as "2MB".
std::string format_file_size(std::uint64_t bytes);

/// Checks what each export's keys mean to the scene. Whether a format can meet them is for
/// bake::plan_bake() to say.
void check_exports(const EffectData& effect, const std::vector<Path>& rejected,
                   std::vector<Problem>& problems);

}  // namespace mote
