// The palette is built by repeatedly splitting the colour cluster with the largest squared error
// until there are 256. Each colour is then dithered from its cluster's mean and two nearby entries.
#include "encode/quantizer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

namespace mote::encode {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

/// A colour as luma and two chroma axes. Luma is weighted up, because the eye is far more sensitive
/// to noise in luma than in chroma.
using Point = std::array<float, 3>;

Point to_point(Rgb rgb) {
  const int r = rgb[0];
  const int g = rgb[1];
  const int b = rgb[2];
  return {0.25F * static_cast<float>(3 * r + 6 * g + b), 0.7F * static_cast<float>(r - g),
          0.4F * static_cast<float>(2 * b - r - g)};
}

/// One colour of the picture's histogram.
struct ColorBin {
  Rgb rgb;
  std::uint32_t weight;
  Point point;
};

/// How to dither a colour: `first` where the threshold is below `first_end`, `second` from there to
/// below `second_end`, and `base` elsewhere.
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

Rgb to_rgb(Color color) { return {color.r, color.g, color.b}; }
Color to_color(Rgb rgb) { return {rgb[0], rgb[1], rgb[2]}; }

/// Calls visit(colour, first, end) for each run of equal pixels.
template <class Visit>
void for_each_run(std::span<const Color> pixels, Visit visit) {
  constexpr std::size_t kStride = 8;
  const auto repeats = [&](std::size_t at, std::size_t count) {
    return at + count <= pixels.size() &&
           std::memcmp(&pixels[at], &pixels[at - 1], count * sizeof(Color)) == 0;
  };
  for (std::size_t first = 0, end = 0; first < pixels.size(); first = end) {
    for (end = first + 1; repeats(end, 1); ++end) {
      while (repeats(end + 1, kStride)) end += kStride;
    }
    visit(pixels[first], first, end);
  }
}

/// Colours that share a palette entry.
struct Cluster {
  explicit Cluster(std::span<ColorBin> members) : bins(members) {
    const Point origin = bins[0].point;  // a single colour then has exactly zero error
    double weight = 0;
    std::array<double, 3> sum{};
    std::array<double, 3> squares{};
    for (const ColorBin& bin : bins) {
      weight += bin.weight;
      for (std::size_t c = 0; c < 3; ++c) {
        const double offset = bin.point[c] - origin[c];
        sum[c] += bin.weight * offset;
        squares[c] += bin.weight * offset * offset;
      }
    }
    double widest = 0;
    for (std::size_t c = 0; c < 3; ++c) {
      const double spread = squares[c] - sum[c] * sum[c] / weight;
      error += spread;
      if (spread > widest) {
        widest = spread;
        axis = c;
        cut = origin[c] + sum[c] / weight;
      }
    }
  }

  [[nodiscard]] Rgb mean() const {
    std::uint64_t weight = 0;
    std::array<std::uint64_t, 3> sum{};
    for (const ColorBin& bin : bins) {
      weight += bin.weight;
      for (std::size_t c = 0; c < 3; ++c) sum[c] += std::uint64_t{bin.weight} * bin.rgb[c];
    }
    const auto level = [&](std::size_t c) {
      return static_cast<std::uint8_t>((sum[c] + weight / 2) / std::max(weight, std::uint64_t{1}));
    };
    return {level(0), level(1), level(2)};
  }

  /// Keeps the lower part and returns the upper. Neither is empty if there is any error.
  Cluster split() {
    const auto middle = std::partition(bins.begin(), bins.end(),
                                       [&](const ColorBin& bin) { return bin.point[axis] <= cut; });
    const Cluster upper({middle, bins.end()});
    *this = Cluster({bins.begin(), middle});
    return upper;
  }

  std::span<ColorBin> bins;
  double error = 0;
  std::size_t axis = 0;
  double cut = 0;
};

/// Each `exact` colour that occurs gets its own cluster.
std::vector<Cluster> split_clusters(std::span<ColorBin> bins, std::initializer_list<Rgb> exact,
                                    std::size_t max_count) {
  std::vector<Cluster> clusters;
  for (const Rgb& rgb : exact) {
    const auto found =
        std::find_if(bins.begin(), bins.end(), [&](const ColorBin& bin) { return bin.rgb == rgb; });
    if (found == bins.end()) continue;
    std::swap(*found, bins.front());
    clusters.emplace_back(bins.first(1));
    bins = bins.subspan(1);
  }
  if (!bins.empty()) clusters.emplace_back(bins);

  while (!clusters.empty() && clusters.size() < max_count) {
    Cluster& worst =
        *std::max_element(clusters.begin(), clusters.end(),
                          [](const Cluster& a, const Cluster& b) { return a.error < b.error; });
    if (worst.error == 0) break;
    clusters.push_back(worst.split());
  }
  return clusters;
}

Point between(Point from, Point to) { return {to[0] - from[0], to[1] - from[1], to[2] - from[2]}; }

/// Mixes one palette entry with its nearest neighbours.
class Mixer {
 public:
  Mixer(std::span<const Point> palette, std::size_t entry)
      : palette_(palette), entry_(static_cast<std::uint8_t>(entry)) {
    std::array<std::pair<float, std::uint8_t>, kPaletteSize> nearest;
    std::size_t count = 0;
    for (std::size_t other = 0; other < palette.size(); ++other) {
      const Point offset = between(palette[entry], palette[other]);
      const float square = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
      if (square > 0) nearest[count++] = {square, static_cast<std::uint8_t>(other)};
    }
    const std::size_t count_used = std::min(count, kNeighbors);
    std::partial_sort(nearest.data(), nearest.data() + count_used, nearest.data() + count);

    for (std::size_t n = 0; n < count_used; ++n) {
      const float length = std::sqrt(nearest[n].first);
      entries_[n] = nearest[n].second;
      level_[n] = length / kDitherLevels;
      grain_[n] = length * kGrain;
      const Point offset = between(palette[entry], palette[entries_[n]]);
      for (std::size_t c = 0; c < 3; ++c) direction_[c][n] = offset[c] / length;
    }
  }

  [[nodiscard]] Mix mix(Point point) const {
    if (point == palette_[entry_]) return {entry_, entry_, entry_, 0, 0};
    Point missing = between(palette_[entry_], point);
    const Part one = approach(missing, kDitherLevels - 1);
    const Part two = approach(missing, kDitherLevels - 1 - one.levels);
    std::array parts{one, two, Part{entry_, kDitherLevels - one.levels - two.levels}};

    // Sorting by luma makes the dither patterns of similar colours join smoothly.
    const auto order = [&](Part& a, Part& b) {
      if (a.levels == 0 || (b.levels > 0 && palette_[a.entry][0] >= palette_[b.entry][0])) return;
      std::swap(a, b);
    };
    order(parts[0], parts[1]);
    order(parts[1], parts[2]);
    order(parts[0], parts[1]);
    Mix mix{parts[2].entry, parts[0].entry, parts[1].entry, 0, 0};
    mix.first_end = parts[0].levels % kDitherLevels;
    mix.second_end = (parts[0].levels + parts[1].levels) % kDitherLevels;
    return mix;
  }

 private:
  static constexpr std::size_t kNeighbors = 12;
  static constexpr float kGrain = 0.06F;  // penalty for the noise of a distant neighbour
  using PerNeighbor = std::array<float, kNeighbors>;

  /// An entry's share of the pattern.
  struct Part {
    std::uint8_t entry;
    unsigned levels;
  };

  /// Assigns up to `max_count` dither levels to the neighbour that best reduces the remaining
  /// error.
  Part approach(Point& missing, unsigned max_count) const {
    PerNeighbor along;
    for (std::size_t n = 0; n < kNeighbors; ++n) {
      along[n] = missing[0] * direction_[0][n] + missing[1] * direction_[1][n] +
                 missing[2] * direction_[2][n] - grain_[n];
    }
    const auto n =
        static_cast<std::size_t>(std::max_element(along.begin(), along.end()) - along.begin());
    if (along[n] <= 0) return {entry_, 0};

    const auto wanted = static_cast<unsigned>(std::lrint((along[n] + grain_[n]) / level_[n]));
    const unsigned levels = std::min(wanted, max_count);
    for (std::size_t c = 0; c < 3; ++c) {
      missing[c] -= static_cast<float>(levels) * level_[n] * direction_[c][n];
    }
    return {entries_[n], levels};
  }

  std::span<const Point> palette_;
  std::uint8_t entry_;
  std::array<std::uint8_t, kNeighbors> entries_{};
  std::array<PerNeighbor, 3> direction_{};
  PerNeighbor level_{};  // how far one level of the pattern moves the average
  PerNeighbor grain_{};
};

void write_indices(const Picture& picture, bool clear, ColorTable& table, std::uint8_t* indices) {
  const auto width = static_cast<std::size_t>(picture.width);
  for (std::size_t y = 0; y * width < picture.pixels.size(); ++y) {
    std::uint8_t* row = indices + y * width;
    const auto write_run = [&](Color color, std::size_t first, std::size_t end) {
      const auto mix = clear && color.a == 0 ? Mix{} : std::bit_cast<Mix>(table[color]);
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
    for_each_run(picture.pixels.subspan(y * width, width), write_run);
  }
}

/// The most frequent colour, estimated from a sample of the pixels.
Color dominant_color(std::span<const Color> pixels, ColorTable& table) {
  constexpr std::size_t kSamples = 4096;
  const std::size_t stride = pixels.size() / kSamples | 1;  // odd, so that it samples many columns
  table.reset(0, {});
  Color dominant;
  std::uint32_t max_count = 0;
  for (std::size_t i = 0; i < pixels.size(); i += stride) {
    if (++table[pixels[i]] <= max_count) continue;
    ++max_count;
    dominant = pixels[i];
  }
  return dominant;
}

/// Counts colours at the finest precision that fits in the table.
std::vector<ColorBin> build_histogram(std::span<const Color> pixels, std::array<Color, 2> exact,
                                      bool clear, ColorTable& table) {
  const auto count = [&](Color color, std::size_t first, std::size_t end) {
    if (!clear || color.a != 0) table[color] += static_cast<std::uint32_t>(end - first);
  };
  constexpr std::size_t kBlock = 4096;  // pixels between checks of the table's load
  int blur = 0;
  table.reset(blur, exact);
  for (std::size_t done = 0; done < pixels.size();) {
    for_each_run(pixels.subspan(done, std::min(kBlock, pixels.size() - done)), count);
    done += kBlock;
    if (table.nearly_full()) {
      table.reset(++blur, exact);
      done = 0;
    }
  }

  // Weights are square roots: with raw counts, wide dim halos would leave no entries for small
  // bright cores.
  std::vector<ColorBin> bins;
  table.for_each([&](Color color, std::uint32_t covered) {
    bins.push_back({to_rgb(color), static_cast<std::uint32_t>(4 * std::sqrt(covered)),
                    to_point(to_rgb(color))});
  });
  return bins;
}

}  // namespace

Color dominant_color(const Picture& picture) {
  ColorTable table;
  return dominant_color(picture.pixels, table);
}

void Quantizer::reduce(const Picture& picture, IndexedPicture& result) {
  const Color dominant = dominant_color(picture.pixels, table_);
  if (!background_) background_ = dominant;
  const bool clear = background_->a == 0;
  result.palette.assign(clear ? 1 : 0, *background_);
  const auto first = static_cast<std::uint8_t>(result.palette.size());

  std::vector<ColorBin> bins =
      build_histogram(picture.pixels, {*background_, dominant}, clear, table_);
  const std::vector<Cluster> clusters =
      split_clusters(bins, {to_rgb(*background_), to_rgb(dominant)}, max_colors_ - first);
  std::vector<Point> points;
  for (const Cluster& cluster : clusters) {
    result.palette.push_back(to_color(cluster.mean()));
    points.push_back(to_point(to_rgb(result.palette.back())));
  }

  for (std::size_t entry = 0; entry < clusters.size(); ++entry) {
    const Mixer mixer(points, entry);
    for (const ColorBin& bin : clusters[entry].bins) {
      Mix mix = mixer.mix(bin.point);
      for (std::uint8_t* index : {&mix.base, &mix.first, &mix.second}) *index += first;
      table_[to_color(bin.rgb)] = std::bit_cast<std::uint32_t>(mix);
    }
  }
  result.indices.resize(picture.pixels.size());
  write_indices(picture, clear, table_, result.indices.data());
}

}  // namespace mote::encode
