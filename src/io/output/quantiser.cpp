// The palette comes from halving the box of colours with the most squared error until there are
// 256. Each colour is then drawn as a mix of its box's mean and two of the entries nearby.
#include "quantiser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

namespace mote {
namespace {

constexpr std::size_t kPaletteSize = 256;

using Rgb = std::array<std::uint8_t, 3>;

/// A colour of the picture.
struct Shade {
  Rgb rgb;
  std::uint32_t weight;
};

/// How to draw a shade: as `first` where the dither pattern is below `first_end`, as `second` from
/// there to below `second_end`, and as `base` elsewhere.
struct Mix {
  std::uint8_t base;
  std::uint8_t first;
  std::uint8_t second;
  std::uint8_t first_end : 4;
  std::uint8_t second_end : 4;
};

constexpr int kDitherLevels = 16;
constexpr std::uint8_t kDither[4][4] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

Rgb rgb_of(Color color) { return {color.r, color.g, color.b}; }
Color color_of(Rgb rgb) { return {rgb[0], rgb[1], rgb[2]}; }

/// Calls visit(colour, first, end) for each run of equal pixels.
template <class Visit>
void for_each_run(std::span<const Color> pixels, Visit visit) {
  const auto word = [&](std::size_t i) { return std::bit_cast<std::uint32_t>(pixels[i]); };
  for (std::size_t first = 0, end = 0; first < pixels.size(); first = end) {
    const std::uint32_t same = word(first);
    for (end = first + 1; end < pixels.size() && word(end) == same;) ++end;
    visit(pixels[first], first, end);
  }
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

/// Mixes one palette entry with its nearest neighbours.
class Mixer {
 public:
  Mixer(std::span<const Box> boxes, std::size_t entry)
      : entry_(static_cast<std::uint8_t>(entry)), mean_(boxes[entry].mean) {
    std::array<std::pair<float, std::uint8_t>, kPaletteSize> nearest;
    std::size_t count = 0;
    for (std::size_t other = 0; other < boxes.size(); ++other) {
      const Offset offset = between(mean_, boxes[other].mean);
      const float square = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
      if (square > 0) nearest[count++] = {square, static_cast<std::uint8_t>(other)};
    }
    const std::size_t kept = std::min(count, kNeighbours);
    std::partial_sort(nearest.data(), nearest.data() + kept, nearest.data() + count);

    for (std::size_t n = 0; n < kept; ++n) {
      const float length = std::sqrt(nearest[n].first);
      entries_[n] = nearest[n].second;
      level_[n] = length / kDitherLevels;
      grain_[n] = length * kGrain;
      const Offset offset = between(mean_, boxes[entries_[n]].mean);
      for (std::size_t c = 0; c < 3; ++c) direction_[c][n] = offset[c] / length;
    }
  }

  [[nodiscard]] Mix mix(Rgb rgb) const {
    if (rgb == mean_) return {entry_, entry_, entry_, 0, 0};
    Offset missing = between(mean_, rgb);
    unsigned used = 0;
    Mix mix{entry_, entry_, entry_, 0, 0};
    mix.first = approach(missing, used);
    mix.first_end = used % kDitherLevels;
    mix.second = approach(missing, used);
    mix.second_end = used % kDitherLevels;
    return mix;
  }

 private:
  static constexpr std::size_t kNeighbours = 12;
  static constexpr float kGrain = 0.06F;  // how much a far neighbour's speckle counts against it
  using Each = std::array<float, kNeighbours>;

  /// Gives more levels of the pattern to the neighbour that makes up most of what is missing.
  std::uint8_t approach(Offset& missing, unsigned& used) const {
    Each along;
    for (std::size_t n = 0; n < kNeighbours; ++n) {
      along[n] = missing[0] * direction_[0][n] + missing[1] * direction_[1][n] +
                 missing[2] * direction_[2][n] - grain_[n];
    }
    const auto n =
        static_cast<std::size_t>(std::max_element(along.begin(), along.end()) - along.begin());
    if (along[n] <= 0) return entry_;

    const auto wanted = static_cast<unsigned>(std::lrint((along[n] + grain_[n]) / level_[n]));
    const unsigned levels = std::min(wanted, kDitherLevels - 1 - used);
    used += levels;
    for (std::size_t c = 0; c < 3; ++c) {
      missing[c] -= static_cast<float>(levels) * level_[n] * direction_[c][n];
    }
    return entries_[n];
  }

  std::uint8_t entry_;
  Rgb mean_;
  std::array<std::uint8_t, kNeighbours> entries_{};
  std::array<Each, 3> direction_{};
  Each level_{};  // how far one level of the pattern moves the average
  Each grain_{};
};

void draw(const Picture& picture, ColorTable& table, std::uint8_t* indices) {
  const auto width = static_cast<std::size_t>(picture.width);
  for (std::size_t y = 0; y * width < picture.pixels.size(); ++y) {
    std::uint8_t* row = indices + y * width;
    const auto draw_run = [&](Color color, std::size_t first, std::size_t end) {
      const auto mix = std::bit_cast<Mix>(table[color]);
      if (mix.second_end == 0) {
        std::fill(row + first, row + end, mix.base);
        return;
      }
      for (std::size_t x = first; x < end; ++x) {
        const std::uint8_t level = kDither[y % 4][x % 4];
        const std::uint8_t other = level < mix.first_end ? mix.first : mix.second;
        row[x] = level < mix.second_end ? other : mix.base;
      }
    };
    for_each_run(picture.pixels.subspan(y * width, width), draw_run);
  }
}

/// Judged from a sample of the pixels.
Color commonest_color(std::span<const Color> pixels, ColorTable& table) {
  constexpr std::size_t kSamples = 4096;
  const std::size_t stride = pixels.size() / kSamples | 1;  // odd, so as not to keep to one column
  table.reset(0, {});
  Color commonest;
  std::uint32_t most = 0;
  for (std::size_t i = 0; i < pixels.size(); i += stride) {
    if (++table[pixels[i]] <= most) continue;
    ++most;
    commonest = pixels[i];
  }
  return commonest;
}

/// Counts as finely as the table has room for.
std::vector<Shade> count_shades(std::span<const Color> pixels, std::array<Color, 2> exact,
                                ColorTable& table) {
  const auto count = [&](Color color, std::size_t first, std::size_t end) {
    table[color] += static_cast<std::uint32_t>(end - first);
  };
  constexpr std::size_t kBlock = 4096;  // pixels between looks at the room that is left
  int blur = 0;
  table.reset(blur, exact);
  for (std::size_t done = 0; done < pixels.size();) {
    for_each_run(pixels.subspan(done, std::min(kBlock, pixels.size() - done)), count);
    done += kBlock;
    if (table.crowded()) {
      table.reset(++blur, exact);
      done = 0;
    }
  }

  // By plain counts, wide dim halos would leave no entries for the small bright cores.
  std::vector<Shade> shades;
  table.for_each([&](Color color, std::uint32_t covered) {
    shades.push_back({rgb_of(color), static_cast<std::uint32_t>(4 * std::sqrt(covered))});
  });
  return shades;
}

}  // namespace

void Quantiser::reduce(const Picture& picture, IndexedPicture& result) {
  const Color commonest = commonest_color(picture.pixels, table_);
  if (!background_) background_ = commonest;
  std::vector<Shade> shades = count_shades(picture.pixels, {*background_, commonest}, table_);
  const std::vector<Box> boxes = divide(shades, {rgb_of(*background_), rgb_of(commonest)});

  result.palette.resize(boxes.size());
  for (std::size_t entry = 0; entry < boxes.size(); ++entry) {
    result.palette[entry] = color_of(boxes[entry].mean);
    const Mixer mixer(boxes, entry);
    for (const Shade& shade : boxes[entry].shades) {
      table_[color_of(shade.rgb)] = std::bit_cast<std::uint32_t>(mixer.mix(shade.rgb));
    }
  }
  result.indices.resize(picture.pixels.size());
  draw(picture, table_, result.indices.data());
}

}  // namespace mote
