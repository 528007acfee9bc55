#include "interact/neighbors/wrapping.hpp"

#include <algorithm>

namespace mote::interact {

void EdgePairs::reserve(std::size_t discs, bool wrapping, Grid& grid) {
  const std::size_t entries = wrapping ? 4 * discs : discs;
  grid.reserve(entries);
  if (!wrapping) return;
  for (Buffer<float>* column : {&x_, &y_, &radius_}) {
    column->reserve_discard(entries + kArrayPadding);
  }
  entries_.reserve_discard(entries);
}

BodyArrays EdgePairs::gather(const BodyArrays& bodies, const WrapRect& rect) {
  float largest = 0;
  for (std::size_t row = 0; row < bodies.count; ++row) {
    largest = std::max(largest, bodies.radius[row]);
  }
  // A disc that covers a path may have its centre a radius outside.
  const Vec2 inner{std::max(rect.half_size.x - 3 * largest, 0.F),
                   std::max(rect.half_size.y - 3 * largest, 0.F)};
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < bodies.count; ++row) {
    const Vec2 local =
        rect.to_local({bodies.x[row] - rect.center.x, bodies.y[row] - rect.center.y});
    if (std::abs(local.x) < inner.x && std::abs(local.y) < inner.y) continue;
    const std::uint32_t near = (local.x < -inner.x ? 1U : 0U) | (local.y < -inner.y ? 2U : 0U);
    for (std::uint32_t shifts = 0; shifts < 4; ++shifts) {
      if ((shifts & ~near) != 0) continue;
      const Vec2 shift =
          rect.periods(static_cast<float>(shifts & 1), static_cast<float>(shifts >> 1));
      x_[count] = bodies.x[row] + shift.x;
      y_[count] = bodies.y[row] + shift.y;
      radius_[count] = bodies.radius[row];
      entries_[count++] = {row, shifts};
    }
  }
  for (Buffer<float>* column : {&x_, &y_, &radius_}) {
    std::fill_n(column->data() + count, kArrayPadding, 0.F);
  }
  return {.count = count, .x = x_.data(), .y = y_.data(), .radius = radius_.data()};
}

}  // namespace mote::interact
