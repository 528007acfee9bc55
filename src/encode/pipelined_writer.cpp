#include "encode/pipelined_writer.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <utility>

namespace mote::encode {
namespace {

// These limit the frames in flight, which bounds memory use on machines with many cores.
constexpr int kMaxPixelsInFlight = 32 << 20;
constexpr int kMaxWorkers = 32;

}  // namespace

struct PipelinedWriter::Worker {
  std::unique_ptr<FrameEncoder> encoder;
  PixelBox box;
  Image image;
  std::future<std::string_view> bytes;  // last, since its destructor waits for the thread
};

PipelinedWriter::PipelinedWriter(const WriterOptions& options) : WriterBase(options) {}
PipelinedWriter::~PipelinedWriter() = default;

PixelBox PipelinedWriter::changed_box(const Picture& picture, std::size_t frame) {
  if (transparent()) return frame == 0 ? full_box(picture) : or_one_pixel(content_box(picture));
  const PixelBox box =
      frame == 0 ? full_box(picture) : difference_box(picture, as_picture(previous_));
  previous_ = cropped(picture, full_box(picture), std::move(previous_));
  return or_one_pixel(box);
}

PixelBox PipelinedWriter::box_to_encode(const Picture& picture, std::size_t /*frame*/) {
  return full_box(picture);
}

void PipelinedWriter::encode(const Picture& picture, std::size_t frame) {
  if (frame == 0) {
    const int max_workers = std::clamp(kMaxPixelsInFlight / (width() * height()), 1, kMaxWorkers);
    workers_.resize(static_cast<std::size_t>(std::min(options().threads, max_workers)));
  }
  const auto ready = [](const Worker& worker) {
    return worker.bytes.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
  };
  while (stored_ < frame && (frame - stored_ == workers_.size() || ready(worker_for(stored_)))) {
    store_oldest();
  }

  Worker& worker = worker_for(frame);
  worker.box = box_to_encode(picture, frame);
  worker.image = cropped(picture, worker.box, std::move(worker.image));
  if (!worker.encoder) worker.encoder = make_encoder();
  const bool single_threaded = options().threads == 1;
  // With both policies, the task runs on this thread if no new one can be started.
  worker.bytes = std::async(
      single_threaded ? std::launch::deferred : std::launch::async | std::launch::deferred,
      [&worker, alpha = options().alpha] {
        convert_alpha(worker.image, alpha);
        return worker.encoder->encode(worker.image);
      });
  if (single_threaded) store_oldest();
}

void PipelinedWriter::finalize() {
  while (stored_ < frames()) store_oldest();
  store_end();
}

void PipelinedWriter::store_oldest() {
  Worker& worker = worker_for(stored_);
  store(stored_, worker.box, worker.bytes.get());
  ++stored_;
}

PipelinedWriter::Worker& PipelinedWriter::worker_for(std::size_t frame) {
  return workers_[frame % workers_.size()];
}

}  // namespace mote::encode
