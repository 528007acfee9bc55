// The palette comes from halving the box of colours with the most squared error until there are
// 256. Each colour is then drawn as a mix of its box's mean and one of the entries nearby.
#include "quantiser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <new>
#include <span>
#include <utility>

namespace mote {
namespace {

constexpr std::size_t kPaletteSize = 256;

using Rgb = std::array<std::uint8_t, 3>;

/// A distinct colour of the picture.
struct Shade {
  Rgb rgb;
  std::uint32_t weight;
};

/// How to draw a shade: as `other` where the dither pattern is below `share`, or else as `base`.
struct Mix {
  std::uint8_t base;
  std::uint8_t other;
  std::uint16_t share;
};

constexpr int kDitherLevels = 16;
constexpr std::uint8_t kDither[4][4] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

Rgb rgb_of(Color color) { return {color.r, color.g, color.b}; }
Color color_of(Rgb rgb) { return {rgb[0], rgb[1], rgb[2]}; }
std::size_t slot(Rgb rgb) { return static_cast<std::size_t>(rgb[0] | rgb[1] << 8 | rgb[2] << 16); }

/// Calls visit(colour, first, end) for each run of equal pixels.
template <class Visit>
void for_each_run(std::span<const Color> pixels, Visit visit) {
  const auto word = [&](std::size_t i) { return std::bit_cast<std::uint32_t>(pixels[i]); };
  for (std::size_t first = 0, end = 0; first < pixels.size(); first = end) {
    while (++end < pixels.size() && word(end) == word(first)) {
    }
    visit(rgb_of(pixels[first]), first, end);
  }
}

/// The shades, weighed by their pixels. Leaves the table clear.
std::vector<Shade> count_shades(std::span<const Color> pixels, std::uint32_t* table) {
  std::vector<Shade> shades;
  for_each_run(pixels, [&](Rgb rgb, std::size_t first, std::size_t end) {
    std::uint32_t& count = table[slot(rgb)];
    if (count == 0) shades.push_back({rgb, 0});
    count += static_cast<std::uint32_t>(end - first);
  });
  for (Shade& shade : shades) shade.weight = std::exchange(table[slot(shade.rgb)], 0);
  return shades;
}

/// Shades that share a palette entry.
struct Box {
  explicit Box(std::span<Shade> members) : shades(members) {
    std::int64_t weight = 0;
    std::array<std::int64_t, 3> sum{};
    std::array<std::int64_t, 3> squares{};
    for (const Shade& shade : shades) {
      weight += shade.weight;
      for (std::size_t c = 0; c < 3; ++c) {
        const std::int64_t moment = std::int64_t{shade.weight} * shade.rgb[c];
        sum[c] += moment;
        squares[c] += moment * shade.rgb[c];
      }
    }
    double widest = 0;
    for (std::size_t c = 0; c < 3; ++c) {
      const double centre = static_cast<double>(sum[c]) / static_cast<double>(weight);
      const double spread = static_cast<double>(squares[c]) - centre * static_cast<double>(sum[c]);
      mean[c] = static_cast<std::uint8_t>(std::lround(centre));
      error += spread;
      if (spread > widest) {
        widest = spread;
        axis = c;
        cut = static_cast<int>(centre);
      }
    }
  }

  /// Keeps the lower part and returns the upper. Neither is empty if there is any error.
  Box split() {
    const auto middle = std::partition(shades.begin(), shades.end(),
                                       [&](const Shade& shade) { return shade.rgb[axis] <= cut; });
    const Box upper({middle, shades.end()});
    *this = Box({shades.begin(), middle});
    return upper;
  }

  std::span<Shade> shades;
  Rgb mean{};
  double error = 0;
  std::size_t axis = 0;
  int cut = 0;
};

/// Each of the `exact` colours that occurs gets a box to itself.
std::vector<Box> divide(std::span<Shade> shades, std::initializer_list<Rgb> exact) {
  std::vector<Box> boxes;
  for (const Rgb& rgb : exact) {
    const auto found = std::find_if(shades.begin(), shades.end(),
                                    [&](const Shade& shade) { return shade.rgb == rgb; });
    if (found == shades.end()) continue;
    std::swap(*found, shades.front());
    boxes.emplace_back(shades.first(1));
    shades = shades.subspan(1);
  }
  if (!shades.empty()) boxes.emplace_back(shades);

  while (boxes.size() < kPaletteSize) {
    Box& worst = *std::max_element(boxes.begin(), boxes.end(),
                                   [](const Box& a, const Box& b) { return a.error < b.error; });
    if (worst.error == 0) break;
    boxes.push_back(worst.split());
  }
  return boxes;
}

using Offset = std::array<float, 3>;

Offset between(Rgb from, Rgb to) {
  return {static_cast<float>(to[0] - from[0]), static_cast<float>(to[1] - from[1]),
          static_cast<float>(to[2] - from[2])};
}

float dot(const Offset& a, const Offset& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// Mixes one palette entry with its nearest neighbours.
class Mixer {
 public:
  Mixer(std::span<const Box> boxes, std::size_t entry)
      : entry_(static_cast<std::uint8_t>(entry)), mean_(boxes[entry].mean) {
    for (std::size_t other = 0; other < boxes.size(); ++other) {
      const Offset offset = between(mean_, boxes[other].mean);
      const float square = dot(offset, offset);
      if (square == 0 || square >= neighbours_.back().square) continue;
      auto place = neighbours_.end() - 1;
      for (; place != neighbours_.begin() && place[-1].square > square; --place) *place = place[-1];
      *place = {offset, square, static_cast<std::uint8_t>(other)};
    }
  }

  /// The mix with the least squared error in its average, plus kGrain times its variance.
  [[nodiscard]] Mix mix(Rgb rgb) const {
    const Offset wanted = between(mean_, rgb);
    Mix best{entry_, entry_, 0};
    float best_gain = 0;
    for (const Neighbour& neighbour : neighbours_) {
      const float pull =
          std::max(0.0F, dot(wanted, neighbour.offset) / neighbour.square - kGrain / 2);
      const float share = std::min(1.0F, pull / (1 - kGrain));
      const float gain = share * (2 * pull - share * (1 - kGrain)) * neighbour.square;
      if (gain > best_gain) {
        best_gain = gain;
        best = {entry_, neighbour.entry,
                static_cast<std::uint16_t>(share * (kDitherLevels + 0.5F))};
      }
    }
    return best;
  }

 private:
  static constexpr float kGrain = 0.15F;

  struct Neighbour {
    Offset offset{};
    float square = 1e9F;  // farther than any colour
    std::uint8_t entry = 0;
  };

  std::uint8_t entry_;
  Rgb mean_;
  std::array<Neighbour, 8> neighbours_{};  // nearest first
};

void draw(const Picture& picture, const std::uint32_t* table, std::uint8_t* indices) {
  const auto width = static_cast<std::size_t>(picture.width);
  for (std::size_t y = 0; y * width < picture.pixels.size(); ++y) {
    std::uint8_t* row = indices + y * width;
    const auto draw_run = [&](Rgb rgb, std::size_t first, std::size_t end) {
      const auto mix = std::bit_cast<Mix>(table[slot(rgb)]);
      if (mix.share == 0) {
        std::fill(row + first, row + end, mix.base);
        return;
      }
      for (std::size_t x = first; x < end; ++x) {
        row[x] = kDither[y % 4][x % 4] < mix.share ? mix.other : mix.base;
      }
    };
    for_each_run(picture.pixels.subspan(y * width, width), draw_run);
  }
}

}  // namespace

Quantiser::Quantiser()
    : table_(static_cast<std::uint32_t*>(std::calloc(1 << 24, sizeof(std::uint32_t))), std::free) {
  if (!table_) throw std::bad_alloc();
}

void Quantiser::reduce(const Picture& picture, IndexedPicture& result) {
  std::vector<Shade> shades = count_shades(picture.pixels, table_.get());
  const auto lighter = [](const Shade& a, const Shade& b) { return a.weight < b.weight; };
  const Rgb commonest = std::max_element(shades.begin(), shades.end(), lighter)->rgb;
  if (!background_) background_ = color_of(commonest);

  // By plain counts, wide dim halos would leave no entries for the small bright cores.
  for (Shade& shade : shades) {
    shade.weight = static_cast<std::uint32_t>(4 * std::sqrt(shade.weight));
  }
  const std::vector<Box> boxes = divide(shades, {rgb_of(*background_), commonest});

  result.indices.resize(picture.pixels.size());
  result.palette.resize(boxes.size());
  for (std::size_t entry = 0; entry < boxes.size(); ++entry) {
    result.palette[entry] = color_of(boxes[entry].mean);
    const Mixer mixer(boxes, entry);
    for (const Shade& shade : boxes[entry].shades) {
      table_[slot(shade.rgb)] = std::bit_cast<std::uint32_t>(mixer.mix(shade.rgb));
    }
  }
  draw(picture, table_.get(), result.indices.data());
  for (const Shade& shade : shades) table_[slot(shade.rgb)] = 0;
}

}  // namespace mote
