#include "encode/formats.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>
#include <vector>

#include "base/strings.hpp"
#include "encode/writer_base.hpp"

namespace mote::encode {

// Each of these is defined in its own *_writer.cpp.
OpenWriter open_gif, open_sheet, open_png, open_apng, open_webp, open_webm, open_mp4, open_mov;

namespace {

namespace fs = std::filesystem;

// Lists of formats follow this order. The first is the editor's default.
// clang-format off
constexpr Format kFormats[] = {
  {.extension = ".gif", .title = "Animated GIF",
   .summary = "An animation of 256 colours that loops", .noun = "a GIF", .open = open_gif,
   .alpha = AlphaSupport::binary,
   .max_fps = 50,  // delays are in hundredths of a second, and browsers slow down a delay of 1
   .quality = &kGifColors},
  {.extension = ".png", .layout = Layout::sheet, .title = "Sprite sheet, with JSON",
   .summary = "A sprite sheet, described by NAME.json", .noun = "a sheet", .open = open_sheet},
  {.extension = ".png", .layout = Layout::still, .title = "Picture of this moment",
   .summary = "One picture", .noun = "a PNG", .open = open_png},
  {.extension = ".png", .layout = Layout::sequence, .title = "Numbered frames",
   .summary = "A picture for each frame, numbered from 0", .noun = "a PNG", .open = open_png},
  {.extension = ".apng", .title = "Animated PNG",
   .summary = "A lossless animation that loops", .noun = "an APNG", .open = open_apng,
   .browser_throttled = true},
  {.extension = ".webp", .title = "Animated WebP",
   .summary = "A lossless animation that loops", .noun = "a WebP", .open = open_webp,
   .browser_throttled = true},
  {.extension = ".webm", .title = "WebM video",
   .summary = "VP9 video", .noun = "a WebM", .open = open_webm, .needs_ffmpeg = true,
   .quality = &kVp9RateFactor},
  {.extension = ".mp4", .title = "MP4 video",
   .summary = "H.264 video", .noun = "an MP4", .open = open_mp4,
   .alpha = AlphaSupport::none, .needs_ffmpeg = true, .quality = &kH264RateFactor},
  {.extension = ".mov", .title = "ProRes 4444 video",
   .summary = "ProRes 4444 video, for editing", .noun = "a ProRes file", .open = open_mov,
   .needs_ffmpeg = true, .quality = &kProResQuantizer},
};
// clang-format on

// Browsers show a frame of 10 ms or less for 100 ms.
constexpr double kMaxBrowserFps = 1000.0 / 11;

[[noreturn]] void reject(const fs::path& path, const std::string& cause) {
  throw std::invalid_argument(path.string() + ": " + cause);
}

/// The distinct extensions of the formats that match, as ".a, .b or .c".
std::string list_extensions(bool (*matches)(const Format&)) {
  std::vector<std::string> extensions;
  for (const Format& format : kFormats) {
    if (matches(format) &&
        std::count(extensions.begin(), extensions.end(), format.extension) == 0) {
      extensions.emplace_back(format.extension);
    }
  }
  return alternatives(extensions);
}

bool is_sheet(const Format& format) { return format.layout == Layout::sheet; }
bool is_sequence(const Format& format) { return format.layout == Layout::sequence; }
bool is_plain_file(const Format& format) { return !is_sheet(format) && !is_sequence(format); }
bool has_full_alpha(const Format& format) { return format.alpha == AlphaSupport::full; }

const Format& find_format(const fs::path& path, bool sheet) {
  const std::string name = lower_case(path.filename().string());
  const bool numbered = frame_file(path, 0).has_value();
  for (const Format& format : kFormats) {
    const bool layout_matches = is_sheet(format) == sheet && is_sequence(format) == numbered;
    if (layout_matches && name.ends_with(format.extension)) return format;
  }
  if (sheet) reject(path, "a sheet is one file that ends in " + list_extensions(is_sheet));
  if (numbered) reject(path, "numbered frames must end in " + list_extensions(is_sequence));
  reject(path, "unknown format; the name must end in " + list_extensions(is_plain_file));
}

void check_alpha(const fs::path& path, const Format& format, Alpha alpha) {
  if (alpha == Alpha::none || has_full_alpha(format)) return;
  const bool opaque = format.alpha == AlphaSupport::none;
  if (!opaque && alpha == Alpha::straight) return;
  reject(path, std::string(format.noun) +
                   (opaque ? " cannot be transparent" : " cannot hold premultiplied alpha") +
                   "; write " + list_extensions(has_full_alpha));
}

}  // namespace

std::string Format::name_suffix() const {
  return std::string(layout == Layout::sequence ? "_%04d" : "").append(extension);
}

double Format::frame_rate(double fps) const {
  return layout == Layout::still ? 0 : std::min(fps == 0 ? kDefaultFps : fps, max_fps);
}

std::span<const Format> formats() { return kFormats; }

const Format& select_format(const fs::path& path, const FrameWriterOptions& options) {
  const double fps = options.fps == 0 ? kDefaultFps : options.fps;
  if (!(fps >= FrameWriter::kMinFps && fps <= FrameWriter::kMaxFps)) {
    reject(path, "the frame rate must be from " + format_number(FrameWriter::kMinFps) + " to " +
                     format_number(FrameWriter::kMaxFps));
  }
  const Format& format = find_format(path, options.sheet);
  check_alpha(path, format, options.alpha);
  return format;
}

std::unique_ptr<WriterBase> open_writer(const fs::path& path, WriterOptions options) {
  const Format& format = select_format(path, options);
  const double requested_fps = options.fps;
  options.fps = format.frame_rate(requested_fps);
  if (format.layout == Layout::still) options.threads = 1;
  if (options.threads <= 0) {
    options.threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  }
  std::unique_ptr<WriterBase> writer = format.open(path, options);
  if (format.quality == &kChannelLevels)
    writer->posterize_to(kChannelLevels.at(options.quality_loss));

  if (requested_fps > format.max_fps) {
    writer->warn(path.string() + " will have " + format_number(format.max_fps) +
                 " frames a second, the most its format plays");
  }
  if (format.browser_throttled && options.fps > kMaxBrowserFps) {
    writer->warn(path.string() + " will play slowly in browsers, which allow 90 frames a second");
  }
  if (format.alpha == AlphaSupport::binary && options.alpha == Alpha::straight) {
    writer->warn(path.string() + " will have dithered edges, as " + std::string(format.noun) +
                 "'s pixels are either clear or solid; to keep them soft, write " +
                 list_extensions(has_full_alpha));
  }
  return writer;
}

std::string formats_without_ffmpeg() {
  std::vector<std::string> suffixes;
  for (const Format& format : kFormats) {
    if (format.needs_ffmpeg || format.layout == Layout::still || is_sheet(format)) continue;
    const std::string extension(format.extension);
    suffixes.push_back(is_sequence(format) ? "numbered " + extension + " frames" : extension);
  }
  return alternatives(suffixes);
}

}  // namespace mote::encode
