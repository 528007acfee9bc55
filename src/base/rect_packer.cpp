// The skyline method: tallest first, each rectangle goes as near to the top as it can, below the
// outline of those before it. Several widths of sheet are tried.

#include "base/rect_packer.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <tuple>
#include <utility>

#include "base/heap_sort.hpp"

namespace mote {
namespace {

class Skyline {
 public:
  explicit Skyline(int width) : width_(width) {}

  /// The highest free place, and of those the leftmost. The size must not be wider than the sheet.
  [[nodiscard]] RectPlace find(RectSize size) const {
    RectPlace best{0, std::numeric_limits<int>::max()};
    for (auto first = steps_.begin(); first != steps_.end(); ++first) {
      if (first->x > width_ - size.width) break;
      int y = 0;
      for (auto step = first; step != steps_.end() && y < best.y; ++step) {
        if (step->x >= first->x + size.width) break;
        y = std::max(y, step->y);
      }
      if (y < best.y) best = {first->x, y};
    }
    return best;
  }

  /// `place` comes from find().
  void fill(RectPlace place, RectSize size) {
    const auto from = [&](int x) {
      return std::partition_point(steps_.begin(), steps_.end(),
                                  [x](RectPlace step) { return step.x < x; });
    };
    const int right = place.x + size.width;
    auto after = from(right);
    if (after == steps_.end() || after->x != right) {
      after = steps_.insert(after, {right, (after - 1)->y});
    }
    const auto first = from(place.x);
    first->y = place.y + size.height;
    steps_.erase(first + 1, after);
    const auto level = [](RectPlace a, RectPlace b) { return a.y == b.y; };
    steps_.erase(std::unique(steps_.begin(), steps_.end(), level), steps_.end());
  }

 private:
  int width_;
  std::vector<RectPlace> steps_{RectPlace{}};  // each runs to the start of the next
};

std::optional<PackedRects> pack_within(std::span<const RectSize> sizes,
                                       std::span<const std::size_t> order, RectSize room) {
  PackedRects packed{.places = std::vector<RectPlace>(sizes.size())};
  Skyline skyline(room.width);
  for (const std::size_t i : order) {
    const RectPlace place = skyline.find(sizes[i]);
    if (place.y > room.height - sizes[i].height) return std::nullopt;
    skyline.fill(place, sizes[i]);
    packed.places[i] = place;
    packed.sheet = {std::max(packed.sheet.width, place.x + sizes[i].width),
                    std::max(packed.sheet.height, place.y + sizes[i].height)};
  }
  return packed;
}

/// The area, and a quarter of what it lacks to be a square.
double cost_of(RectSize sheet) {
  const double side = std::max(sheet.width, sheet.height);
  return 0.75 * sheet.width * sheet.height + 0.25 * side * side;
}

}  // namespace

std::optional<PackedRects> pack_rects(std::span<const RectSize> sizes, int largest_side) {
  std::vector<std::size_t> order;
  double area = 0;
  int widest = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const RectSize size = sizes[i];
    if (size.width <= 0 || size.height <= 0) continue;
    if (std::max(size.width, size.height) > largest_side) return std::nullopt;
    order.push_back(i);
    area += 1.0 * size.width * size.height;
    widest = std::max(widest, size.width);
  }
  if (area > 1.0 * largest_side * largest_side) return std::nullopt;
  heap_sort(order, [&](std::size_t a, std::size_t b) {
    return std::tie(sizes[b].height, sizes[b].width, a) <
           std::tie(sizes[a].height, sizes[a].width, b);
  });

  std::optional<PackedRects> best;
  int tried = -1;
  const auto attempt = [&](double wanted) {
    const int width = std::max(static_cast<int>(std::min(wanted, 1.0 * largest_side)), widest);
    if (std::exchange(tried, width) == width) return;
    std::optional<PackedRects> packed = pack_within(sizes, order, {width, largest_side});
    if (packed && (!best || cost_of(packed->sheet) < cost_of(best->sheet))) {
      best = std::move(packed);
    }
  };
  for (const double stretch : {0.9, 1.0, 1.03, 1.07, 1.12, 1.2, 1.3, 1.45}) {
    attempt(std::sqrt(area) * stretch);
  }
  if (!best) attempt(largest_side);
  return best;
}

}  // namespace mote
