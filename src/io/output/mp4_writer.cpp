// H.264 in MP4, through ffmpeg.
#include <string>
#include <vector>

#include "ffmpeg.hpp"
#include "formats.hpp"
#include "staged_file.hpp"
#include "wording.hpp"

namespace mote {
namespace {

int even(int side) { return side + side % 2; }

class Mp4 final : public Format {
 public:
  Mp4(const std::filesystem::path& path, double fps)
      : Format(fps), file_(path), ffmpeg_(path.string()) {}

 private:
  void encode(const Picture& picture, std::size_t frame) override {
    if (frame == 0) ffmpeg_.start(arguments(picture), file_.descriptor());
    const std::span<const Color> pixels = padded(picture);
    ffmpeg_.feed({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()});
  }

  void close() override {
    ffmpeg_.finish();
    file_.commit();
  }

  [[nodiscard]] std::vector<std::string> arguments(const Picture& picture) const {
    const bool seekable = !file_.temporary().empty();
    // clang-format off
    return {
      "-nostdin", "-loglevel", "error", "-xerror", "-y",
      "-f", "rawvideo", "-pixel_format", "rgb0", "-framerate", spell(fps()),
      "-video_size", spell(even(picture.width)) + "x" + spell(even(picture.height)),
      "-i", "pipe:0",
      // Left alone, ffmpeg converts by BT.601 while players assume BT.709, and the colours shift.
      "-vf", "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p",
      "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
      "-color_range", "tv",
      "-c:v", "libx264", "-preset", "veryfast", "-crf", "16",
      "-f", "mp4", "-movflags", seekable ? "+faststart" : "+frag_keyframe+empty_moov",
      seekable ? "file:" + file_.temporary().string() : "pipe:1",
    };
    // clang-format on
  }

  /// 4:2:0 video has even sides, so an odd picture's last column or row is repeated.
  std::span<const Color> padded(const Picture& picture) {
    if (picture.width % 2 == 0 && picture.height % 2 == 0) return picture.pixels;
    const auto width = static_cast<std::size_t>(picture.width);
    padded_.clear();
    for (int y = 0; y < even(picture.height); ++y) {
      const auto source = static_cast<std::size_t>(y < picture.height ? y : y - 1);
      const auto row = picture.pixels.subspan(source * width, width);
      padded_.insert(padded_.end(), row.begin(), row.end());
      if (width % 2 != 0) padded_.push_back(row.back());
    }
    return padded_;
  }

  StagedFile file_;
  Ffmpeg ffmpeg_;  // after the file, so that it is stopped before the file is removed
  std::vector<Color> padded_;
};

}  // namespace

std::unique_ptr<Format> open_mp4(const std::filesystem::path& path, double fps) {
  return std::make_unique<Mp4>(path, fps);
}

}  // namespace mote
