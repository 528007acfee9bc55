// H.264 in MP4 and VP9 in WebM, through ffmpeg.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/strings.hpp"
#include "encode/ffmpeg.hpp"
#include "encode/staged_file.hpp"
#include "encode/stream.hpp"

namespace mote {
namespace {

using Words = std::vector<std::string>;

enum class Codec { h264, vp9 };

int even(int side) { return side + side % 2; }

/// Gives raw pixels.
class VideoEncoder final : public Encoder {
 public:
  VideoEncoder(Codec codec, Alpha alpha) : codec_(codec), alpha_(alpha) {}

  std::string_view encode(Image& image) override {
    if (alpha_ == Alpha::straight) bleed(image);  // pixels share their colour in fours
    const std::span<const Color> pixels = codec_ == Codec::h264 ? padded(image) : image.pixels;
    return {reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()};
  }

 private:
  /// 4:2:0 H.264 has even sides, so an odd picture's last column or row is repeated.
  const std::vector<Color>& padded(const Image& image) {
    if (image.width % 2 == 0 && image.height % 2 == 0) return image.pixels;
    padded_.clear();
    for (int y = 0; y < even(image.height); ++y) {
      const auto row = row_of(view_of(image), std::min(y, image.height - 1));
      padded_.insert(padded_.end(), row.begin(), row.end());
      if (image.width % 2 != 0) padded_.push_back(row.back());
    }
    return padded_;
  }

  Codec codec_;
  Alpha alpha_;
  std::vector<Color> padded_;
};

/// ffmpeg is the slow part, so two frames are enough to keep it fed.
FrameWriterOptions with_few_threads(FrameWriterOptions options) {
  options.threads = std::min(options.threads, 2);
  return options;
}

class Video final : public Stream {
 public:
  Video(const std::filesystem::path& path, const FrameWriterOptions& options, Codec codec)
      : Stream(with_few_threads(options)),
        codec_(codec),
        threads_(options.threads),
        file_(path),
        ffmpeg_(path.string()) {}

 private:
  [[nodiscard]] std::unique_ptr<Encoder> make_encoder() const override {
    return std::make_unique<VideoEncoder>(codec_, options().alpha);
  }

  void store(std::size_t frame, Area /*area*/, std::string_view bytes) override {
    if (frame == 0) ffmpeg_.start(arguments(), file_.descriptor());
    ffmpeg_.feed(bytes);
  }

  void store_end() override {
    ffmpeg_.finish();
    if (std::error_code error; seekable() && file_size(file_.temporary(), error) == 0) {
      throw std::runtime_error(file_.name().string() + ": ffmpeg gave up, and wrote nothing");
    }
  }

  void commit() override { file_.commit(); }

  [[nodiscard]] bool seekable() const { return !file_.temporary().empty(); }

  [[nodiscard]] Words arguments() const {
    const auto side = [&](int pixels) {
      return format_number(codec_ == Codec::h264 ? even(pixels) : pixels);
    };
    // Left alone, ffmpeg converts by BT.601 while players assume BT.709, and the colours shift.
    const std::string to_yuv =
        "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=";
    // clang-format off
    Words words{
      "-nostdin", "-loglevel", "error", "-xerror", "-y", "-filter_threads", "1",
      "-f", "rawvideo", "-pixel_format", transparent() ? "rgba" : "rgb0",
      "-framerate", format_number(fps()), "-video_size", side(width()) + "x" + side(height()),
      "-i", "pipe:0",
      "-vf", to_yuv + (transparent() ? "yuva420p" : "yuv420p"),
      "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
      "-color_range", "tv",
      "-fflags", "+bitexact",  // no random identifiers
    };
    const Words h264{
      "-c:v", "libx264", "-preset", "veryfast", "-crf", "16",
      "-threads", "4",  // x264's bytes depend on this
      "-f", "mp4", "-movflags", seekable() ? "+faststart" : "+frag_keyframe+empty_moov",
    };
    // The next slower deadline takes four times as long to save an eighth.
    const Words vp9{
      "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "6", "-crf", "18", "-b:v", "0",
      "-threads", format_number(std::min(threads_, 16)), "-row-mt", "0",  // with which the bytes would vary
      "-f", "webm",
    };
    // clang-format on
    const Words& rest = codec_ == Codec::h264 ? h264 : vp9;
    words.insert(words.end(), rest.begin(), rest.end());
    words.push_back(seekable() ? "file:" + file_.temporary().string() : "pipe:1");
    return words;
  }

  Codec codec_;
  int threads_;
  StagedFile file_;
  Ffmpeg ffmpeg_;  // after the file, so that it is stopped before the file is removed
};

}  // namespace

std::unique_ptr<Format> open_mp4(const std::filesystem::path& path, FrameWriterOptions options) {
  return std::make_unique<Video>(path, options, Codec::h264);
}

std::unique_ptr<Format> open_webm(const std::filesystem::path& path, FrameWriterOptions options) {
  return std::make_unique<Video>(path, options, Codec::vp9);
}

}  // namespace mote
