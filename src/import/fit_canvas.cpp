#include "import/fit_canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "effect/shared_effect.hpp"
#include "mote/draw_list.hpp"
#include "mote/world.hpp"

namespace mote::import {
namespace {

constexpr double kMaxSampled = 5000;
constexpr double kMaxDuration = 20;  // seconds
constexpr int kSampleFrames = 40;
constexpr double kClippedFraction = 0.002;  // at each edge
constexpr double kMargin = 1.08;
constexpr double kMinSide = 64;
constexpr double kMaxSide = 1600;

/// One edge of a particle, along an axis.
struct EdgeSample {
  double position;
  double weight;
};

/// The coordinate below which a small fraction of the total weight lies.
double lower_quantile(std::vector<EdgeSample> samples) {
  std::sort(samples.begin(), samples.end(),
            [](const EdgeSample& a, const EdgeSample& b) { return a.position < b.position; });
  // Weights are integers, so their sums do not depend on the order of equal coordinates.
  double left = kClippedFraction * std::accumulate(samples.begin(), samples.end(), 0.0,
                                                   [](double sum, const EdgeSample& sample) {
                                                     return sum + sample.weight;
                                                   });
  for (const EdgeSample& sample : samples) {
    if ((left -= sample.weight) < 0) return sample.position;
  }
  return 0;
}

/// Fits the canvas along one axis. If it would be too large, it keeps the origin in view.
void fit_axis(double low, double high, double& size, double& centre) {
  size = std::clamp(std::ceil((high - low) * kMargin / 16) * 16, kMinSide, kMaxSide);
  const double slack = std::max((high - low) * kMargin - size, 0.0) / 2;
  const double middle = (low + high) / 2;
  centre = std::floor(std::clamp(std::clamp(0.0, middle - slack, middle + slack), -1e6, 1e6) + 0.5);
}

/// The time at which the last particle dies, or kEndless.
double end_time(const EffectData& effect) {
  double end = 0;
  double children = 0;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& e = effect.emitters[i];
    const double last_start = e.repeat == kEndless ? 0 : (e.cycles - 1) * e.repeat;
    end = std::max(
        end, e.delay + last_start + (e.rate > 0 ? e.duration : 0) + e.lifetime.high - e.prewarm);
    if (is_spawned(effect, i)) children += e.lifetime.high;
  }
  return end + children;
}

}  // namespace

CanvasData fit_canvas(const Effect& effect) {
  EffectData data = data_of(effect);
  CanvasData canvas = data.canvas;
  if (const double end = end_time(data); end != kEndless)
    canvas.duration = std::clamp(std::ceil(end * 10) / 10, 0.1, kMaxDuration);

  const double fraction =
      std::min(kMaxSampled / static_cast<double>(std::max<std::size_t>(effect.capacity(), 1)), 1.0);
  for (Emitter& e : data.emitters) {
    e.prewarm = std::min(e.prewarm, kMaxDuration);
    e.repeat = std::max(e.repeat, 0.01);
    e.rate *= fraction;
    e.burst = {std::ceil(e.burst.low * fraction), std::ceil(e.burst.high * fraction)};
    e.capacity = std::ceil(e.resolved_capacity * fraction);
    for (Spawn& spawn : e.spawns) spawn.rate = std::min(spawn.rate, 60.0);
  }
  const Effect thinned = make_effect(std::move(data));
  World world({.max_particles = thinned.capacity() + 1, .max_instances = 1});
  world.play(thinned, {.seed = 1});

  DrawList list;
  std::array<std::vector<EdgeSample>, 4> edges;  // left and top; then right and bottom, negated
  double cover = 0;
  double light = 0;
  bool multiplies = false;
  for (int frame = 0; frame < kSampleFrames; ++frame) {
    world.advance_to(canvas.duration * (frame + 0.5) / kSampleFrames);
    list.collect(world);
    for (const Batch& batch : list.batches())
      multiplies = multiplies || batch.blend == Blend::multiply;
    for (const Quad& quad : list.quads()) {
      const double brightest = std::max({quad.color.r, quad.color.g, quad.color.b});
      const double weight = std::max<double>(brightest, quad.color.a);
      const double reach = std::max(quad.width, std::abs(quad.height)) / 2.0;
      if (weight == 0 || reach == 0) continue;
      edges[0].push_back({quad.x - reach, weight});
      edges[1].push_back({quad.y - reach, weight});
      edges[2].push_back({-quad.x - reach, weight});
      edges[3].push_back({-quad.y - reach, weight});
      cover += weight;
      light += brightest;
    }
  }
  fit_axis(lower_quantile(edges[0]), -lower_quantile(edges[2]), canvas.size.x, canvas.center.x);
  fit_axis(lower_quantile(edges[1]), -lower_quantile(edges[3]), canvas.size.y, canvas.center.y);
  if (multiplies || light < cover / 4) canvas.background = {176, 184, 196, 255};
  return canvas;
}

}  // namespace mote::import
