// The table of output formats. Format selection, validation, error messages, the command's help
// and the editor's export dialog are all derived from it.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "encode/quality.hpp"
#include "encode/writer_options.hpp"

namespace mote::encode {

class WriterBase;

inline constexpr double kDefaultFps = 60;

/// How frames map to files.
enum class Layout {
  still,      ///< One frame in one file.
  sequence,   ///< One numbered file per frame.
  sheet,      ///< All frames in one image, with a JSON index.
  animation,  ///< All frames in one file that plays.
};

enum class AlphaSupport {
  none,
  binary,  ///< Straight alpha is dithered to on or off. Premultiplied alpha is rejected.
  full,
};

/// Creates a writer. The options have been validated against the format and have their defaults
/// filled in. `fps` is 0 for a still.
using OpenWriter = std::unique_ptr<WriterBase>(const std::filesystem::path& path,
                                               const WriterOptions& options);

struct Format {
  std::string_view extension;  ///< Lower case, with the dot.
  Layout layout = Layout::animation;
  std::string_view title;    ///< For the editor's export dialog.
  std::string_view summary;  ///< For `mote render --help`.
  std::string_view noun;     ///< For messages, with its article: "a GIF".
  OpenWriter* open = nullptr;
  AlphaSupport alpha = AlphaSupport::full;
  double max_fps =
      FrameWriter::kMaxFps;        ///< Higher rates, the default included, are lowered to it.
  bool browser_throttled = false;  ///< Browsers slow it down above 90 frames per second.
  bool needs_ffmpeg = false;
  const QualityScale* quality = &kChannelLevels;

  /// What follows the stem in a file name of this format: ".gif", or "_%04d.png".
  [[nodiscard]] std::string name_suffix() const;

  /// The rate at which it plays when asked for `fps`, or for the default with 0. A still has 0.
  [[nodiscard]] double frame_rate(double fps) const;
};

std::span<const Format> formats();

/// Selects the format by file name, and touches no file. Throws std::invalid_argument if there is
/// none, or it does not support the options.
const Format& select_format(const std::filesystem::path& path, const FrameWriterOptions& options);

/// Selects the format and opens it. Throws as FrameWriter::open() does.
std::unique_ptr<WriterBase> open_writer(const std::filesystem::path& path, WriterOptions options);

/// The suffixes of the animated formats that work without ffmpeg, for messages.
std::string formats_without_ffmpeg();

}  // namespace mote::encode
