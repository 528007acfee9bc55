#include "import/fit_canvas.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/strings.hpp"
#include "effect/shared_effect.hpp"
#include "mote/draw_list.hpp"
#include "mote/world.hpp"

namespace mote::import {
namespace {

constexpr double kMaxSampled = 5000;
constexpr double kMaxDuration = 20;  // seconds
constexpr int kSampleFrames = 50;
constexpr std::size_t kMaxFrameSamples = 20'000;  // only trails make so many quads
constexpr double kClippedFraction = 0.002;        // at each edge
constexpr double kMargin = 1.08;
constexpr double kMinSide = 64;
constexpr double kMaxSide = 1600;
constexpr double kSmallestPixelSize = 3;  // smaller particles mean that the units are not pixels
constexpr double kShortestSeen = 0.1;     // seconds; a shorter effect may fall between the samples
constexpr std::size_t kNamesListed = 8;

/// One particle in one of the sampled frames.
struct Sample {
  Pair position;
  double reach;
  double weight;  ///< An integer, so that sums do not depend on their order.
};
using Samples = std::vector<Sample>;

/// The first edge of the particles along a direction, but for a small fraction of their weight.
double lower_edge(Samples samples, Pair direction) {
  const auto edge = [&](const Sample& sample) {
    return sample.position.x * direction.x + sample.position.y * direction.y - sample.reach;
  };
  std::sort(samples.begin(), samples.end(),
            [&](const Sample& a, const Sample& b) { return edge(a) < edge(b); });
  double left = 0;
  for (const Sample& sample : samples) left += sample.weight;
  left *= kClippedFraction;
  for (const Sample& sample : samples) {
    if ((left -= sample.weight) < 0) return edge(sample);
  }
  return 0;
}

/// Fits the canvas along one axis. If it would be too large, it keeps `focus` in view.
void fit_axis(const Samples& samples, Pair axis, double focus, double scale, double& size,
              double& centre) {
  const double low = lower_edge(samples, axis) * scale;
  const double high = -lower_edge(samples, axis * -1) * scale;
  size = std::clamp(std::ceil((high - low) * kMargin / 16) * 16, kMinSide, kMaxSide);
  const double slack = std::max((high - low) * kMargin - size, 0.0) / 2;
  const double middle = (low + high) / 2;
  const double nearest = std::clamp(focus * scale, middle - slack, middle + slack);
  centre = std::floor(std::clamp(nearest, -1e6, 1e6) + 0.5) / scale;
}

void fit_around(const Samples& samples, Pair focus, CanvasData& canvas) {
  fit_axis(samples, {1, 0}, focus.x, canvas.scale, canvas.size.x, canvas.center.x);
  fit_axis(samples, {0, 1}, focus.y, canvas.scale, canvas.size.y, canvas.center.y);
}

bool is_within(Pair position, Pair centre, Pair extent) {
  return std::abs(position.x - centre.x) <= extent.x / 2 &&
         std::abs(position.y - centre.y) <= extent.y / 2;
}

double weight_within(const Samples& samples, Pair centre, Pair extent) {
  double sum = 0;
  for (const Sample& sample : samples)
    sum += is_within(sample.position, centre, extent) ? sample.weight : 0;
  return sum;
}

/// For emitters that are too far apart for one canvas: shows the brightest, and lists the others.
void focus_on_brightest(Samples samples, Draft& draft) {
  CanvasData& canvas = draft.effect.canvas;
  const Pair largest = Pair{kMaxSide, kMaxSide} * (1 / canvas.scale);
  const auto is_far = [&](const Emitter& e) {
    return (e.rate > 0 || e.burst.high > 0) && !is_within(e.position, canvas.center, largest);
  };
  const std::vector<Emitter>& emitters = draft.effect.emitters;
  if (std::none_of(emitters.begin(), emitters.end(), is_far)) return;
  Pair focus = canvas.center;
  double most = weight_within(samples, focus, largest);
  for (const Emitter& e : emitters) {
    const double weight = weight_within(samples, e.position, largest);
    if (weight <= most) continue;
    most = weight;
    focus = e.position;
  }
  std::erase_if(samples, [&](const Sample& s) { return !is_within(s.position, focus, largest); });
  fit_around(samples, focus, canvas);

  std::string names;
  std::size_t count = 0;
  for (const Emitter& e : emitters) {
    if (is_far(e) && ++count <= kNamesListed) names += (count > 1 ? ", " : "") + e.name;
  }
  if (count > kNamesListed) names += " and " + std::to_string(count - kNamesListed) + " more";
  if (count == 0 || draft.listed.size() < 2) return;
  draft.log.warn({}, "",
                 "has emitters too far apart for one picture, which leaves out " + names +
                     "; `mote import --list` names them all, and --emitter picks one");
}

/// The time of an emitter's last birth by its own rate or burst, or kEndless.
double last_birth(const Emitter& e) {
  const double last_start = e.repeat == kEndless ? 0 : (e.cycles - 1) * e.repeat;
  const Animation* const keyed = e.drivers.find("rate");
  const double end = e.delay + last_start + (e.rate > 0 || keyed != nullptr ? e.duration : 0);
  const bool stops =
      keyed != nullptr && keyed->repeat == kEndless && keyed->keys.back().value[0].number == 0;
  return stops ? std::min(end, keyed->keys.back().at) : end;
}

double longest_life(const Emitter& e) {
  double life = e.lifetime.high;
  if (const Animation* const keyed = e.drivers.find("lifetime")) {
    life = 0;
    for (const Keyframe& key : keyed->keys) life = std::max(life, key.value[1].number);
  }
  return life + (e.trail ? e.trail->length : 0);
}

/// The time at which the last particle dies, or kEndless.
double end_time(const EffectData& effect) {
  const auto chain = [&](const Emitter& parent, int depth, const auto& self) -> double {
    double children = 0;
    for (const Spawn& spawn : parent.spawns) {
      const Emitter& child = effect.emitters[*find_emitter(effect, spawn.emitter)];
      if (depth > 0) children = std::max(children, spawn.delay.high + self(child, depth - 1, self));
    }
    return longest_life(parent) + children;
  };
  double end = 0;
  for (const Emitter& e : effect.emitters)
    end = std::max(end, last_birth(e) + chain(e, 4, chain) - e.prewarm);
  return end;
}

Effect thinned(const Effect& effect) {
  EffectData data = data_of(effect);
  const double fraction =
      std::min(kMaxSampled / static_cast<double>(std::max<std::size_t>(effect.capacity(), 1)), 1.0);
  for (Emitter& e : data.emitters) {
    e.prewarm = std::min(e.prewarm, kMaxDuration);
    e.repeat = std::max(e.repeat, 0.01);
    e.rate *= fraction;
    e.burst = {std::ceil(e.burst.low * fraction), std::ceil(e.burst.high * fraction)};
    e.capacity = std::ceil(e.resolved_capacity * fraction);
    for (Spawn& spawn : e.spawns) spawn.rate = std::min(spawn.rate, 60.0);
    for (Animation& animation : e.drivers.animations) {
      if (animation.of != "rate") continue;
      for (Keyframe& key : animation.keys) key.value[0].number *= fraction;
    }
  }
  return make_effect(std::move(data));
}

}  // namespace

void fit_canvas(const Effect& effect, Draft& draft) {
  CanvasData& canvas = draft.effect.canvas;
  const double end = end_time(data_of(effect));
  if (end != kEndless) canvas.duration = std::clamp(std::ceil(end * 10) / 10, 0.1, kMaxDuration);

  const Effect sampled = thinned(effect);
  World world({.max_particles = sampled.capacity() + 1, .max_instances = 1});
  world.play(sampled, {.seed = 1});
  DrawList list;
  Samples samples;
  std::vector<double> covers;  // of each frame
  double weights = 0;
  double light = 0;
  double largest = 0;
  bool multiplies = false;
  for (int frame = 1; frame <= kSampleFrames; ++frame) {
    world.advance_to(canvas.duration * frame / kSampleFrames);
    list.collect(world);
    for (const Batch& batch : list.batches())
      multiplies = multiplies || batch.blend == Blend::multiply;
    double& cover = covers.emplace_back();
    const std::size_t stride = 1 + list.quads().size() / kMaxFrameSamples;
    for (std::size_t i = 0; i < list.quads().size(); i += stride) {
      const Quad& quad = list.quads()[i];
      const double brightest = std::max({quad.color.r, quad.color.g, quad.color.b});
      const double weight = std::max<double>(brightest, quad.color.a) * static_cast<double>(stride);
      const double reach = std::max(std::abs(quad.width), std::abs(quad.height)) / 2.0;
      if (weight == 0 || reach == 0) continue;
      samples.push_back({{quad.x, quad.y}, reach, weight});
      cover += weight * reach * reach;
      weights += weight;
      light += brightest * static_cast<double>(stride);
      largest = std::max(largest, 2 * reach);
    }
  }
  if (samples.empty() && effect.capacity() > 0 && end > kShortestSeen)
    draft.log.warn({}, "", "shows nothing: its particles are transparent, or have no size");
  if (multiplies || light < weights / 4) canvas.background = {176, 184, 196, 255};

  // A picture shows the end of the duration, which must not fall between two bursts.
  if (const auto fullest = std::max_element(covers.begin() + kSampleFrames / 2, covers.end());
      end == kEndless && covers.back() < *fullest / 2) {
    canvas.duration *= static_cast<double>(fullest - covers.begin() + 1) / kSampleFrames;
  }

  fit_around(samples, {}, canvas);
  const double smallest = draft.has_free_units ? kSmallestPixelSize : 1;
  while (largest > 0 && largest < smallest && largest * canvas.scale < 16 && canvas.scale < 1e4 &&
         std::max(canvas.size.x, canvas.size.y) <= kMaxSide / 2) {
    canvas.scale *= 2;
    fit_around(samples, {}, canvas);
  }
  focus_on_brightest(std::move(samples), draft);
}

}  // namespace mote::import
