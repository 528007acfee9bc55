// Writing pictures and other results. A file appears under its name only once it is complete.
//
// A failed write throws std::runtime_error, whose message starts with the file's name. Destroying a
// writer before it has finished discards its work and leaves what was there before.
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

/// A file that is replaced all at once. Devices and pipes are written to directly.
class MOTE_API OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void finish();

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

/// How a file stores the alpha of pictures.
enum class Alpha {
  /// Not at all: it shows them over black.
  none,
  /// As viewers and editors expect. Alpha is first raised to the brightest channel, so additive
  /// light is exact over black and hides some of any other background.
  straight,
  /// As they are, so additive light is exact over any background.
  premultiplied,
};

struct FrameWriterOptions {
  double fps = 0;  ///< 0 for the format's usual rate.
  Alpha alpha = Alpha::none;
  /// Makes a `.png` a sprite sheet of the frames, described by a `.json` of the same name.
  bool sheet = false;
  /// The number of the first frame, in the names of numbered files and of a sheet's frames.
  std::size_t first_frame = 0;
  /// The most frames that are encoded at once, each on a thread of the writer's own. 1 starts no
  /// thread, and 0 means one for each core. It never changes the bytes.
  int threads = 1;
};

/// Writes pictures in the format that a file name asks for: `.png` (one picture), a pattern such as
/// `f_%04d.png` (a file for each), `.gif`, `.apng`, `.webp`, `.mp4` or `.webm`. The last two run
/// the ffmpeg program; ignore SIGPIPE to get an exception, and not that signal, if it dies.
class MOTE_API FrameWriter {
 public:
  static constexpr double kMinFps = 0.01;
  static constexpr double kMaxFps = 1000;

  /// Throws std::invalid_argument for a name that asks for no known format, or options that the
  /// format cannot follow. An output that cannot be written fails here already.
  static std::unique_ptr<FrameWriter> open(const std::filesystem::path& path,
                                           const FrameWriterOptions& options = {});

  virtual ~FrameWriter() = default;

  /// The rate at which frames will play, which the format may have lowered. 0 for a single picture.
  [[nodiscard]] virtual double fps() const = 0;

  /// Where the format falls short of the options, a line for each.
  [[nodiscard]] virtual std::vector<std::string> warnings() const = 0;

  /// Announces, before the first picture, their size and the most that will come. It is optional,
  /// and lets the writer refuse what its format cannot hold before that is drawn.
  virtual void expect(int width, int height, std::size_t count) = 0;

  /// All the pictures of one writer have the same size. It keeps no reference to the picture. A
  /// failure to write one may come from a later call.
  virtual void add(const Picture& picture) = 0;

  /// Call it once, after at least one picture.
  virtual void finish() = 0;
};

/// The file of one frame, or nothing if `pattern` is not a name such as `f_%04d.png`. Throws
/// std::invalid_argument if it has two numbers, or a stray percent sign beside one.
MOTE_API std::optional<std::filesystem::path> frame_file(const std::filesystem::path& pattern,
                                                         std::size_t frame);

/// Trims PNG and JPEG images and packs them into a `.png` with straight alpha, described by a
/// `.json` of the same name in which each is called by its file's name. Throws
/// std::invalid_argument if there are none, two have one name, or one would be overwritten.
///
/// `progress` is told now and then how much is done, from 0 to 1. It may throw, to give up.
MOTE_API void write_atlas(const std::vector<std::filesystem::path>& images,
                          const std::filesystem::path& path,
                          const std::function<void(double)>& progress = {});

}  // namespace mote
