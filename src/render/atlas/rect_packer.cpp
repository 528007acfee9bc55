// stb_rect_pack's skyline packer fills a sheet of a given width. This file tries several widths and
// keeps the best sheet.

#include "render/atlas/rect_packer.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <tuple>
#include <utility>

#include "base/heap_sort.hpp"

// stb would sort with qsort, whose order of equal rectangles depends on the C library. They are
// sorted here instead. Its functions are static, so they cannot clash with a game's own copy.
#define STBRP_SORT(...)
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

namespace mote::render {
namespace {

/// Joins neighbouring skyline nodes of equal height, which changes no position. stb keeps a node
/// for every rectangle and scans them all, which is slow for the thousands of equal mipmaps of an
/// atlas.
void merge_level_nodes(stbrp_context& context) {
  for (stbrp_node* node = context.active_head; node->next != nullptr;) {
    if (node->next->y == node->y) {
      stbrp_node* const merged = std::exchange(node->next, node->next->next);
      merged->next = std::exchange(context.free_head, merged);
    } else {
      node = node->next;
    }
  }
}

/// Packs the rectangles, in the given order, into a sheet no larger than `limit`.
std::optional<PackedRects> pack_within(std::span<const RectSize> sizes,
                                       std::span<const std::size_t> order, RectSize limit) {
  // With fewer nodes than the sheet is wide, stb would round the widths up.
  std::vector<stbrp_node> nodes(static_cast<std::size_t>(limit.width) + 1);
  stbrp_context context;
  stbrp_init_target(&context, limit.width, limit.height, nodes.data(), limit.width + 1);

  PackedRects packed{.positions = std::vector<RectPosition>(sizes.size())};
  for (const std::size_t i : order) {
    stbrp_rect rect{};
    rect.w = sizes[i].width;
    rect.h = sizes[i].height;
    if (stbrp_pack_rects(&context, &rect, 1) == 0) return std::nullopt;
    merge_level_nodes(context);
    packed.positions[i] = {rect.x, rect.y};
    packed.sheet = {std::max(packed.sheet.width, rect.x + rect.w),
                    std::max(packed.sheet.height, rect.y + rect.h)};
  }
  return packed;
}

/// The area of a sheet, plus a quarter of the area that would make it square.
double sheet_cost(RectSize sheet) {
  const double side = std::max(sheet.width, sheet.height);
  return 0.75 * sheet.width * sheet.height + 0.25 * side * side;
}

}  // namespace

std::optional<PackedRects> pack_rects(std::span<const RectSize> sizes, int max_side) {
  std::vector<std::size_t> order;
  double area = 0;
  int widest = 1;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const RectSize size = sizes[i];
    if (size.width <= 0 || size.height <= 0) continue;
    if (std::max(size.width, size.height) > max_side) return std::nullopt;
    order.push_back(i);
    area += 1.0 * size.width * size.height;
    widest = std::max(widest, size.width);
  }
  if (area > 1.0 * max_side * max_side) return std::nullopt;
  // Tallest first, then widest. The index breaks ties.
  heap_sort(order, [&](std::size_t a, std::size_t b) {
    return std::tie(sizes[b].height, sizes[b].width, a) <
           std::tie(sizes[a].height, sizes[a].width, b);
  });

  std::optional<PackedRects> best;
  int last_width = -1;
  const auto try_width = [&](double wanted) {
    const int width = std::max(static_cast<int>(std::min(wanted, 1.0 * max_side)), widest);
    if (std::exchange(last_width, width) == width) return;
    std::optional<PackedRects> packed = pack_within(sizes, order, {width, max_side});
    if (packed && (!best || sheet_cost(packed->sheet) < sheet_cost(best->sheet))) {
      best = std::move(packed);
    }
  };
  for (const double stretch : {0.9, 1.0, 1.03, 1.07, 1.12, 1.2, 1.3, 1.45}) {
    try_width(std::sqrt(area) * stretch);
  }
  if (!best) try_width(max_side);
  return best;
}

}  // namespace mote::render
