#include "bake/frame_average.hpp"

#include <utility>

#include "base/parallel.hpp"

namespace mote::bake {
namespace {

constexpr std::size_t kChannelsPerJob = 1 << 18;

// The compiler vectorises both loops.

void add_channels(const std::uint8_t* channels, std::uint16_t* sums, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    sums[i] = static_cast<std::uint16_t>(sums[i] + channels[i]);
}

/// Also clears the sums. The reciprocal gives exact quotients for a divisor of up to 256.
void divide_channels(std::uint16_t* sums, std::uint32_t divisor, std::uint8_t* channels,
                     std::size_t count) {
  constexpr int kShift = 24;
  const std::uint32_t reciprocal = ((1U << kShift) + divisor - 1) / divisor;
  for (std::size_t i = 0; i < count; ++i) {
    channels[i] = static_cast<std::uint8_t>((sums[i] + divisor / 2) * reciprocal >> kShift);
    sums[i] = 0;
  }
}

}  // namespace

void FrameAverage::add(const Picture& picture, Jobs* jobs) {
  width_ = picture.width;
  height_ = picture.height;
  ++count_;
  sums_.resize(picture.pixels.size_bytes());
  const auto* const channels = reinterpret_cast<const std::uint8_t*>(picture.pixels.data());
  parallel_chunks(jobs, sums_.size(), kChannelsPerJob, [&](std::size_t begin, std::size_t end) {
    add_channels(channels + begin, &sums_[begin], end - begin);
  });
}

Picture FrameAverage::take(Jobs* jobs) {
  const std::uint32_t divisor = std::exchange(count_, 0);
  mean_.resize(sums_.size() / sizeof(Color));
  auto* const channels = reinterpret_cast<std::uint8_t*>(mean_.data());
  parallel_chunks(jobs, sums_.size(), kChannelsPerJob, [&](std::size_t begin, std::size_t end) {
    divide_channels(&sums_[begin], divisor, channels + begin, end - begin);
  });
  return {width_, height_, mean_};
}

}  // namespace mote::bake
