#include "encode/stream.hpp"

#include <algorithm>
#include <chrono>
#include <future>

namespace mote {
namespace {

// Of the frames in flight, which bounds the memory on a machine with many cores.
constexpr int kMostPixels = 32 << 20;
constexpr int kMostLanes = 32;

}  // namespace

struct Stream::Lane {
  std::unique_ptr<Encoder> encoder;
  Area area;
  Image image;
  std::future<std::string_view> bytes;  // last, since its destructor waits for the thread
};

Stream::Stream(const FrameWriterOptions& options) : Format(options) {}
Stream::~Stream() = default;

Area Stream::least_area(const Picture& picture, std::size_t frame) {
  if (transparent()) return frame == 0 ? whole(picture) : content_of(picture).or_one_pixel();
  const Area area = frame == 0 ? whole(picture) : difference(picture, view_of(previous_));
  crop(picture, whole(picture), previous_);
  return area.or_one_pixel();
}

Area Stream::area_to_encode(const Picture& picture, std::size_t /*frame*/) {
  return whole(picture);
}

void Stream::encode(const Picture& picture, std::size_t frame) {
  if (frame == 0) {
    const int room = std::clamp(kMostPixels / (width() * height()), 1, kMostLanes);
    lanes_.resize(static_cast<std::size_t>(std::min(options().threads, room)));
  }
  const auto ready = [](const Lane& lane) {
    return lane.bytes.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
  };
  while (stored_ < frame && (frame - stored_ == lanes_.size() || ready(lane_of(stored_)))) {
    store_oldest();
  }

  Lane& lane = lane_of(frame);
  lane.area = area_to_encode(picture, frame);
  crop(picture, lane.area, lane.image);
  if (!lane.encoder) lane.encoder = make_encoder();
  const bool alone = options().threads == 1;
  // With both policies, the work falls to this thread if the system has no other to give.
  lane.bytes =
      std::async(alone ? std::launch::deferred : std::launch::async | std::launch::deferred,
                 [&lane, alpha = options().alpha] {
                   convert(lane.image, alpha);
                   return lane.encoder->encode(lane.image);
                 });
  if (alone) store_oldest();
}

void Stream::make_effect() {
  while (stored_ < frames()) store_oldest();
  store_end();
}

void Stream::store_oldest() {
  Lane& lane = lane_of(stored_);
  store(stored_, lane.area, lane.bytes.get());
  ++stored_;
}

Stream::Lane& Stream::lane_of(std::size_t frame) { return lanes_[frame % lanes_.size()]; }

}  // namespace mote
