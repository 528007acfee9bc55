// H.264 in MP4, VP9 in WebM and ProRes 4444 in QuickTime, through ffmpeg.
#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "base/strings.hpp"
#include "encode/formats.hpp"
#include "encode/pipelined_writer.hpp"
#include "platform/atomic_file.hpp"
#include "platform/process.hpp"

namespace mote::encode {
namespace {

using Arguments = std::vector<std::string>;

enum class Codec { h264, vp9, prores };

int even(int side) { return side + side % 2; }

/// Produces the raw pixels that ffmpeg reads.
class VideoEncoder final : public FrameEncoder {
 public:
  VideoEncoder(Codec codec, Alpha alpha) : codec_(codec), alpha_(alpha) {}

  std::string_view encode(Image& image) override {
    if (alpha_ == Alpha::straight)
      bleed_edges(image);  // chroma is subsampled, or blurred by the codec
    const std::span<const Color> pixels = codec_ == Codec::h264 ? padded(image) : image.pixels;
    return {reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()};
  }

 private:
  /// 4:2:0 H.264 has even sides, so an odd picture's last column or row is repeated.
  const std::vector<Color>& padded(const Image& image) {
    if (image.width % 2 == 0 && image.height % 2 == 0) return image.pixels;
    padded_.clear();
    for (int y = 0; y < even(image.height); ++y) {
      const auto row = pixel_row(as_picture(image), std::min(y, image.height - 1));
      padded_.insert(padded_.end(), row.begin(), row.end());
      if (image.width % 2 != 0) padded_.push_back(row.back());
    }
    return padded_;
  }

  Codec codec_;
  Alpha alpha_;
  std::vector<Color> padded_;
};

std::filesystem::path find_ffmpeg(const std::filesystem::path& output) {
  if (const auto program = platform::find_program("ffmpeg")) return *program;
  throw std::runtime_error(
      output.string() +
      ": video needs the ffmpeg program, which is not on PATH; install it, or write " +
      formats_without_ffmpeg());
}

/// ffmpeg is the slow part, so two frames are enough to keep it fed.
WriterOptions with_few_threads(WriterOptions options) {
  options.threads = std::min(options.threads, 2);
  return options;
}

class VideoWriter final : public PipelinedWriter {
 public:
  VideoWriter(const std::filesystem::path& path, const WriterOptions& options, Codec codec)
      : PipelinedWriter(with_few_threads(options)),
        codec_(codec),
        threads_(options.threads),
        file_(path, options.inputs),
        program_(find_ffmpeg(path)) {}

  [[nodiscard]] std::uint64_t file_size() const override { return file_.size(); }

 private:
  [[nodiscard]] std::unique_ptr<FrameEncoder> make_encoder() const override {
    return std::make_unique<VideoEncoder>(codec_, options().alpha);
  }

  void store(std::size_t frame, PixelBox /*area*/, std::string_view bytes) override {
    if (frame == 0) start_ffmpeg();
    if (!ffmpeg_->write(bytes)) fail(ffmpeg_->wait());
  }

  void store_end() override {
    if (const platform::ExitStatus status = ffmpeg_->wait(); !status.success()) fail(status);
    if (seekable() && file_size() == 0) {
      throw std::runtime_error(file_.name().string() + ": ffmpeg gave up, and wrote nothing");
    }
  }

  void commit() override { file_.commit(); }

  void start_ffmpeg() try {
    ffmpeg_.emplace(program_, arguments(), file_.descriptor());
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(),
                            file_.name().string() + ": cannot run " + program_.string());
  }

  [[noreturn]] void fail(platform::ExitStatus status) const {
    const std::string outcome = status.signal != 0
                                    ? "was killed by signal " + std::to_string(status.signal)
                                    : "gave up, with status " + std::to_string(status.code);
    std::string log = ffmpeg_->error_output(1000);
    log.erase(log.find_last_not_of(" \r\n") + 1);
    throw std::runtime_error(file_.name().string() + ": ffmpeg " + outcome +
                             (log.empty() ? "" : ": " + log));
  }

  [[nodiscard]] bool seekable() const { return !file_.temporary().empty(); }

  [[nodiscard]] Arguments arguments() const {
    const auto side = [&](int pixels) {
      return format_number(codec_ == Codec::h264 ? even(pixels) : pixels);
    };
    // By default ffmpeg converts with BT.601 while players assume BT.709, which shifts colours.
    const std::string to_yuv =
        "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=";
    // Since version 7, ffmpeg takes the colour tags from the frames and not from its options.
    const std::string tags =
        ",setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709";
    const bool prores = codec_ == Codec::prores;
    const char* const planes = prores ? "yuva444p10le" : transparent() ? "yuva420p" : "yuv420p";
    const std::string fragments = "+frag_keyframe+empty_moov";
    const int loss = options().quality_loss;
    // clang-format off
    Arguments list{
      "-nostdin", "-loglevel", "error", "-xerror", "-y", "-filter_threads", "1",
      "-f", "rawvideo", "-pixel_format", transparent() || prores ? "rgba" : "rgb0",
      "-framerate", format_number(fps()), "-video_size", side(width()) + "x" + side(height()),
      "-i", "pipe:0",
      "-vf", to_yuv + planes + tags,
      "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
      "-color_range", "tv",
      "-fflags", "+bitexact",  // no random identifiers
    };
    const Arguments h264{
      "-c:v", "libx264", "-preset", "veryfast", "-crf", format_number(kH264RateFactor.at(loss)),
      "-threads", "4",  // x264's bytes depend on this
      "-f", "mp4", "-movflags", seekable() ? "+faststart" : fragments,
    };
    // The next slower deadline takes four times as long to save an eighth.
    const Arguments vp9{
      "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "6",
      "-crf", format_number(kVp9RateFactor.at(loss)), "-b:v", "0",
      "-threads", format_number(std::min(threads_, 16)),
      "-row-mt", "0",  // row threading would make the bytes vary
      "-f", "webm",
    };
    // A fixed quantiser spares the search for one that meets the profile's bit rate.
    const Arguments prores_4444{
      "-c:v", "prores_ks", "-profile:v", "4444", "-vendor", "apl0", "-alpha_bits", "8",
      "-qscale:v", format_number(kProResQuantizer.at(loss)),
      "-threads", format_number(std::min(threads_, 16)),
      "-f", "mov", "-movflags", "+write_colr" + (seekable() ? "" : fragments),
    };
    // clang-format on
    const Arguments& rest = prores ? prores_4444 : codec_ == Codec::h264 ? h264 : vp9;
    list.insert(list.end(), rest.begin(), rest.end());
    list.push_back(seekable() ? "file:" + file_.temporary().string() : "pipe:1");
    return list;
  }

  Codec codec_;
  int threads_;
  platform::AtomicFile file_;
  std::filesystem::path program_;
  std::optional<platform::ChildProcess> ffmpeg_;  // killed before file_ is removed
};

}  // namespace

std::unique_ptr<WriterBase> open_mp4(const std::filesystem::path& path,
                                     const WriterOptions& options) {
  return std::make_unique<VideoWriter>(path, options, Codec::h264);
}

std::unique_ptr<WriterBase> open_webm(const std::filesystem::path& path,
                                      const WriterOptions& options) {
  return std::make_unique<VideoWriter>(path, options, Codec::vp9);
}

std::unique_ptr<WriterBase> open_mov(const std::filesystem::path& path,
                                     const WriterOptions& options) {
  return std::make_unique<VideoWriter>(path, options, Codec::prores);
}

}  // namespace mote::encode
