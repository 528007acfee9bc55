#include "bake/best_moment.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/portable_math.hpp"
#include "render/common/afterimage_schedule.hpp"

namespace mote::bake {
namespace {

constexpr double kProbeSide = 128;  // pixels
constexpr int kSamples = 32;
constexpr int kActiveSamples = 24;  // a multiple of 3

/// The canvas as a thumbnail, on which nothing is too small to count and only particles change.
Film make_probe(Canvas canvas, Execution execution) {
  canvas.fade = 1;
  canvas.markers = false;
  canvas.antialias = true;
  canvas.post = {};
  const double scale = std::min(kProbeSide / std::max(canvas.width, canvas.height), 1.0);
  const auto side = [&](int full) { return static_cast<int>(std::ceil(full * scale)); };
  return Film(canvas,
              {.width = side(canvas.width), .height = side(canvas.height), .execution = execution});
}

double coverage_of(const Picture& picture, Color background) {
  int sum = 0;
  for (const Color pixel : picture.pixels) {
    sum += std::abs(pixel.r - background.r) + std::abs(pixel.g - background.g) +
           std::abs(pixel.b - background.b);
  }
  return sum;
}

void advance(Playback& playback, double time, ProgressListener& listener) {
  const double slice = 4 / playback.effect().step_rate();
  while (playback.time() + slice < time && playback.playing()) {
    playback.advance_to(playback.time() + slice);
    listener.update(playback.time());
  }
}

struct Interval {
  double start = 0;
  double length = 0;
};

/// The longest interval before `end` that has live particles.
Interval find_active_interval(Playback playback, double end, ProgressListener& listener) {
  listener.begin("searching", end);
  Interval longest;
  double start = 0;
  for (bool was_alive = false; playback.time() < end && playback.playing();) {
    const bool alive = playback.counts().alive > 0;
    if (!was_alive) start = playback.time();
    if (const double length = playback.time() - start; alive && length >= longest.length) {
      longest = {start, length};
    }
    was_alive = alive;
    playback.step();
    listener.update(playback.time());
  }
  return longest;
}

}  // namespace

MomentSearch::MomentSearch(const Effect& effect, const SimulationOptions& options)
    : effect_(effect),
      options_(options),
      pool_(options.threads),
      film_(make_probe(effect.canvas(), {&pool_, options.simd})) {}

// They are denser at the start, where a burst changes fastest.
std::vector<double> MomentSearch::times() const {
  std::vector<double> times;
  for (int i = 1; i <= kSamples; ++i) {
    times.push_back(effect_.canvas().duration * (1.0 * i * i / (kSamples * kSamples)));
  }
  return times;
}

void MomentSearch::sample(World& world, double time) {
  const Canvas canvas = effect_.canvas();
  Sample now{time, coverage_of(film_.shoot(world, time), canvas.background), false};
  for (std::size_t emitter = 0; emitter < effect_.emitter_count(); ++emitter) {
    const Counts counts = world.counts(effect_, emitter);
    now.alive = now.alive || counts.alive > 0;
    emitted_ = emitted_ || counts.emitted > 0;
  }
  if (!now.alive) scenery_ = now.coverage;
  if (canvas.fade < 1 && !samples_.empty() && samples_.back().time < time) {
    // An afterimage shows at least what is left of the sample before.
    const double stamps = (time - samples_.back().time) * render::kStampsPerSecond;
    const double left = portable_exp(std::max(stamps * portable_log(1 - canvas.fade), -50.0));
    now.coverage = std::max(now.coverage, samples_.back().coverage * left);
  }
  samples_.push_back(now);
}

MomentSearch::Sample MomentSearch::best() const {
  return *std::max_element(samples_.begin(), samples_.end(), [](const Sample& a, const Sample& b) {
    return a.alive != b.alive ? b.alive : a.coverage < b.coverage;
  });
}

/// The particles may have lived between the samples so far. Returns the time a third of the way
/// through their longest interval, which is one of the new samples.
double MomentSearch::sample_active_time(ProgressListener& listener) {
  const double end = effect_.canvas().duration;
  const PlaybackOptions options = options_.playback(effect_, end, pool_);
  const Interval active = find_active_interval({effect_, options}, end, listener);
  const double third = active.start + active.length / 3;
  Playback playback(effect_, options);
  listener.begin("searching", active.start + active.length);
  for (int i = 0; i < kActiveSamples; ++i) {
    const double time =
        i == kActiveSamples / 3 ? third : active.start + active.length * i / kActiveSamples;
    advance(playback, time, listener);
    sample(playback.world(), time);
  }
  return third;
}

double MomentSearch::choose(double share, ProgressListener& listener) {
  Sample preferred = samples_.back();
  if (!emitted_) return preferred.time;
  if (!preferred.alive) {
    const double third = sample_active_time(listener);
    preferred = *std::find_if(samples_.rbegin(), samples_.rend(),
                              [&](const Sample& each) { return each.time == third; });
    share = std::max(share, 0.5);
  }
  const Sample most = best();
  const double scenery = std::min(scenery_, most.coverage);
  const bool shows_well =
      std::max(preferred.coverage - scenery, 0.0) >= share * (most.coverage - scenery);
  return shows_well ? preferred.time : most.time;
}

double find_best_moment(const Effect& effect, const SimulationOptions& options,
                        ProgressListener& listener, double share) {
  const double end = effect.canvas().duration;
  MomentSearch search(effect, options);
  ThreadPool pool(options.threads);
  Playback playback(effect, options.playback(effect, end, pool));
  listener.begin("searching", end);
  for (const double time : search.times()) {
    advance(playback, time, listener);
    search.sample(playback.world(), time);
  }
  return search.choose(share, listener);
}

}  // namespace mote::bake
