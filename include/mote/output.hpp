// Writing images, animations and other files. A file appears under its name only when it is
// complete.
//
// A failed write throws std::runtime_error, whose message starts with the file's name. Destroying a
// writer before finish() discards its output and leaves any existing file unchanged.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mote/api.h"
#include "mote/film.hpp"

namespace mote {

/// A file that is replaced atomically by finish(). Devices and pipes are written directly.
class MOTE_API OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  /// Throws std::invalid_argument if `path` is one of `inputs`, under any name.
  OutputFile(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void finish();

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

/// How a file stores alpha.
enum class Alpha {
  /// No alpha channel. The picture is composited over black.
  none,
  /// Straight (unassociated) alpha, which viewers and editors expect. Alpha is first raised to the
  /// brightest channel, so additive light is exact over black and partly hides other backgrounds.
  straight,
  /// Premultiplied alpha, as rendered. Additive light is exact over any background.
  premultiplied,
};

struct FrameWriterOptions {
  double fps = 0;  ///< Frames per second, or 0 for the format's default.
  Alpha alpha = Alpha::none;
  /// Makes a `.png` a sprite sheet of the frames, described by a `.json` of the same name.
  bool sheet = false;
  /// The number of the first frame, in the names of numbered files and of a sheet's frames.
  std::size_t first_frame = 0;
  /// The maximum number of frames encoded at once, each on its own thread. 1 starts no thread, and
  /// 0 means one per core. The output does not depend on it.
  int threads = 1;
  /// Files that must not be replaced, under any name, such as LoadOptions::files_read. An output
  /// that would do so throws std::invalid_argument, from expect() at the latest if that is called.
  std::vector<std::filesystem::path> inputs{};
};

/// Writes pictures in the format selected by the file name: `.png` (one picture), a pattern such as
/// `f_%04d.png` (one file per frame), `.gif`, `.apng`, `.webp`, `.mp4` or `.webm`. The last two run
/// the ffmpeg program. Ignore SIGPIPE to get an exception instead of that signal if ffmpeg dies.
class MOTE_API FrameWriter {
 public:
  static constexpr double kMinFps = 0.01;
  static constexpr double kMaxFps = 1000;

  /// Throws std::invalid_argument if the name matches no format or the format does not support the
  /// options. An unwritable output fails here, before any frame is added.
  static std::unique_ptr<FrameWriter> open(const std::filesystem::path& path,
                                           const FrameWriterOptions& options = {});

  virtual ~FrameWriter() = default;

  /// The playback frame rate, which the format may have lowered. 0 for a single picture.
  [[nodiscard]] virtual double fps() const = 0;

  /// One message for each option that the format can only approximate.
  [[nodiscard]] virtual std::vector<std::string> warnings() const = 0;

  /// Declares the picture size and the maximum number of pictures, before the first is added. It is
  /// optional, and lets the writer reject an oversized output before anything is rendered.
  virtual void expect(int width, int height, std::size_t count) = 0;

  /// Adds a frame. All frames must have the same size. The pixels are copied. A write error may be
  /// thrown by a later call.
  virtual void add(const Picture& picture) = 0;

  /// Completes the output and renames it into place. Call it once, after at least one picture.
  virtual void finish() = 0;
};

/// Returns the file name of one frame, or nothing if `pattern` is not a name such as `f_%04d.png`.
/// Throws std::invalid_argument if it has two frame numbers, or one and a stray percent sign.
MOTE_API std::optional<std::filesystem::path> frame_file(const std::filesystem::path& pattern,
                                                         std::size_t frame);

/// Trims PNG and JPEG images and packs them into a `.png` atlas with straight alpha. A `.json` of
/// the same name lists each image under its file name. Throws std::invalid_argument if there are no
/// images, two have the same name, or one would be overwritten.
///
/// `progress` is called periodically with the fraction done, from 0 to 1. It may throw to cancel.
MOTE_API void write_atlas(const std::vector<std::filesystem::path>& images,
                          const std::filesystem::path& path,
                          const std::function<void(double)>& progress = {});

}  // namespace mote
