#include "edit/timeline.hpp"

#include <algorithm>
#include <chrono>

#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

constexpr std::size_t kMinParticles = 200'000;
constexpr std::size_t kMaxParticles = 4'000'000;
constexpr std::size_t kMaxInstances = 64;
constexpr std::size_t kInitialSnapshotInterval = 30;  // ticks
constexpr double kInstantReplaySeconds = 0.03;
constexpr double kMaxReplaySeconds = 1;
constexpr double kMaxFrameSeconds = 0.1;
constexpr double kMaxAfterimageSeconds = 2;
constexpr double kLoopPause = 0.3;  // seconds between the end of an effect and its restart
constexpr double kTickEpsilon = 1e-6;

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// The last tick at or before a time.
std::size_t tick_at(double time) {
  return static_cast<std::size_t>(time * kTicksPerSecond + kTickEpsilon);
}

double tick_time(std::size_t tick) { return static_cast<double>(tick) / kTicksPerSecond; }

/// Leaves spare capacity for edits and for the extra instances of fire().
bake::PlaybackOptions playback_options(const Effect& effect, Execution execution) {
  return {.max_particles = std::clamp(4 * effect.capacity(), kMinParticles, kMaxParticles),
          .max_instances = kMaxInstances,
          .execution = execution};
}

}  // namespace

Timeline::Timeline(const Effect& effect, Execution execution, std::size_t snapshot_bytes)
    : options_(playback_options(effect, execution)),
      playback_(effect, options_),
      snapshot_bytes_(snapshot_bytes) {
  clear_history();
}

void Timeline::restart(const Effect& effect) {
  const bake::PlaybackOptions options = playback_options(effect, options_.execution);
  playback_ = bake::Playback(effect, options);
  options_ = options;
  clear_history();
}

void Timeline::clear_history() {
  snapshots_.clear();
  samples_.clear();
  snapshot_interval_ = kInitialSnapshotInterval;
  reset_interaction();
  on_tick(0);
}

void Timeline::reset_interaction() {
  ++picture_version_;
  diverged_ = replay_pending_ = false;
  move_target_.reset();
  pointer_field_ = {};
  paddle_ = {};
  fired_.clear();
  idle_seconds_ = 0;
}

/// How many seconds of history an afterimage shows.
double Timeline::afterimage_seconds() const {
  const double fade = effect().canvas().fade;
  if (fade >= 1) return 0;
  const double ticks = std::log(1.0 / 256) / std::log1p(-std::max(fade, 1e-6));
  return std::min(kMaxAfterimageSeconds, ticks / kTicksPerSecond);
}

void Timeline::update(double seconds) {
  if (!playing || seeking_) return;
  const double passed = std::min(seconds, kMaxFrameSeconds) * speed;
  target_time_ = time() + passed;
  idle_seconds_ = playback_.playing() || !fired_.empty() ? 0 : idle_seconds_ + passed;
  if (looping && (idle_seconds_ > kLoopPause ||
                  (!ignore_duration && target_time_ > effect().canvas().duration)))
    seek(0);
}

void Timeline::rewind(double to, bool always) {
  auto best = snapshots_.upper_bound(tick_at(std::max(0.0, to - afterimage_seconds())));
  if (best == snapshots_.begin()) {
    jumped_ = true;
    return restart(effect());
  }
  --best;
  if (!always && to >= time() && tick_time(best->first) <= time()) return;
  jumped_ = true;
  if (!playback_.restore(best->second, tick_time(best->first))) return restart(effect());
  if (diverged_) samples_.resize(best->first + 1);
  reset_interaction();
}

void Timeline::seek(double time) {
  target_time_ = std::round(std::max(time, 0.0) * effect().step_rate()) / effect().step_rate();
  seeking_ = true;
  rewind(target_time_, diverged_);
}

void Timeline::step_forward() {
  playing = false;
  target_time_ =
      (std::floor(target_time_ * effect().step_rate() + kTickEpsilon) + 1) / effect().step_rate();
}

void Timeline::step_back() {
  playing = false;
  seek((std::ceil(target_time_ * effect().step_rate() - kTickEpsilon) - 1) / effect().step_rate());
}

void Timeline::rebuild_afterimage() {
  if (diverged_ || afterimage_seconds() == 0) return;
  seeking_ = true;
  rewind(target_time_, true);
}

void Timeline::simulate(double seconds, const DrawAfterimage& draw_frame) {
  const Stopwatch watch;
  const double afterimage_start = target_time_ - afterimage_seconds();
  while (time() < target_time_) {
    const std::size_t tick = tick_at(time()) + 1;
    const bool reaches_tick = tick_at(target_time_) >= tick;
    const std::uint64_t steps = world().steps();
    const double before = watch.seconds();
    const double next = reaches_tick ? tick_time(tick) : target_time_;
    if (move_target_) {  // interpolate, so that a slow frame leaves no gap in the emission
      const auto fraction = static_cast<float>((next - time()) / (target_time_ - time()));
      position_ = {std::lerp(position_.x, move_target_->x, fraction),
                   std::lerp(position_.y, move_target_->y, fraction)};
      world().move(playback_.instance(), {.position = position_});
    }
    playback_.advance_to(next);
    ++picture_version_;
    if (const std::uint64_t new_steps = world().steps() - steps; new_steps > 0) {
      step_seconds_ = (watch.seconds() - before) / static_cast<double>(new_steps);
    }
    if (reaches_tick) on_tick(tick);
    if (time() >= target_time_ - kTickEpsilon / kTicksPerSecond) break;
    if (draw_frame && time() >= afterimage_start) draw_frame();
    jumped_ = jumped_ || time() < afterimage_start;
    if (watch.seconds() < seconds) continue;
    if (playing && !seeking_) target_time_ = time();  // a slow effect plays slowly
    return;
  }
  target_time_ = time();
  seeking_ = false;
}

void Timeline::on_tick(std::size_t tick) {
  std::erase_if(fired_, [&](const std::pair<Instance, double>& shot) {
    if (shot.second <= time()) world().stop(shot.first);
    return shot.second <= time();
  });
  if (!diverged_ && tick % snapshot_interval_ == 0 && !snapshots_.contains(tick))
    save_snapshot(tick);

  Sample sample{.alive = 0, .step_ms = 1000 * step_seconds_, .dropped = 0};
  for (std::size_t emitter = 0; emitter < effect().emitter_count(); ++emitter) {
    if (data_of(effect()).emitters[emitter].resolved_capacity == 0) continue;  // it is muted
    const Counts counts = world().counts(effect(), emitter);
    sample.alive += static_cast<double>(counts.alive);
    sample.dropped += static_cast<double>(counts.dropped);
  }
  // Computing the energy can cost as much as several steps.
  if (tick % (step_seconds_ < 0.002 ? 6 : 60) == 0) {
    if (const auto sums = world().mechanics(effect())) {
      sample.energy = sums->kinetic_energy + sums->potential_energy;
    }
  }
  samples_.resize(std::max(samples_.size(), tick + 1));
  samples_[tick] = sample;
}

/// When the memory budget is exceeded, every other snapshot is dropped.
void Timeline::save_snapshot(std::size_t tick) {
  snapshots_[tick] = playback_.save();
  while (snapshots_.size() > 1) {
    std::size_t bytes = 0;
    for (const auto& snapshot : snapshots_) bytes += snapshot.second.size();
    if (bytes <= snapshot_bytes_) return;
    snapshot_interval_ *= 2;
    std::erase_if(snapshots_,
                  [&](const auto& snapshot) { return snapshot.first % snapshot_interval_ != 0; });
  }
}

void Timeline::set_effect(const Effect& edited, bool live) {
  if (&data_of(edited) == &data_of(effect())) return;
  // Use the fastest step of the last second, because the others may have been preempted.
  double step_ms = 1000 * step_seconds_;
  const std::size_t now = std::min(tick_at(time()), samples_.size() - 1);
  for (std::size_t tick = now; tick > 0 && now - tick < 60; --tick) {
    step_ms = std::fmin(step_ms, samples_[tick].step_ms);
  }
  const double replay = step_ms / 1000 * target_time_ * effect().step_rate();
  const bool fits = edited.step_rate() == effect().step_rate() &&
                    std::min(edited.capacity(), kMaxParticles) <= options_.max_particles;
  if (fits && (live || replay > kInstantReplaySeconds)) {
    replay_pending_ = !live && replay < kMaxReplaySeconds;
    playback_.reload(edited);
    snapshots_.clear();
    ++picture_version_;
    diverged_ = true;
    return;
  }
  restart(edited);
  seeking_ = true;
  const bool had_jumped = jumped_;
  if (playing) simulate(2 * kInstantReplaySeconds);
  jumped_ = had_jumped || seeking_;  // if it has caught up, the old afterimage is kept
}

void Timeline::finish_edit() {
  if (replay_pending_) seek(target_time_);
}

void Timeline::set_pointer_field(std::optional<Vec2> position, float strength, float softening) {
  if (!position) return world().remove(std::exchange(pointer_field_, {}));
  const WorldField field{.position = *position, .strength = strength, .size = softening};
  if (!pointer_field_) pointer_field_ = world().add(field);
  world().set(pointer_field_, field);
  diverged_ = true;
}

void Timeline::set_paddle(std::optional<Vec2> position, float radius) {
  if (!position) return world().remove(std::exchange(paddle_, {}));
  if (!paddle_) {
    paddle_ = world().add(WorldCollider{.shape = WorldCollider::Shape::circle,
                                        .position = *position,
                                        .radius = radius,
                                        .restitution = 0});
  }
  world().move_collider(paddle_, *position);
  diverged_ = true;
}

void Timeline::move_to(Vec2 offset) {
  if (!playback_.playing()) playback_.play(effect(), {.position = offset});
  if (!std::exchange(move_target_, offset)) {
    position_ = offset;
    world().teleport(playback_.instance(), {.position = offset});
  }
  diverged_ = true;
}

void Timeline::reset_position() {
  if (std::exchange(move_target_, std::nullopt)) world().teleport(playback_.instance(), {});
}

void Timeline::fire(Vec2 offset) {
  const Instance shot = world().play(effect(), {.position = offset});
  if (shot) fired_.emplace_back(shot, time() + effect().canvas().duration);
  diverged_ = true;
}

std::vector<Vec2> Timeline::predict_path(const Effect& edited, double seconds,
                                         double budget) const {
  const Stopwatch watch;
  bake::PlaybackOptions options = options_;
  options.autoplay = false;
  bake::Playback future(effect(), options);
  std::vector<Vec2> path;
  if (!future.restore(playback_.save())) return path;
  future.reload(edited);
  for (std::size_t tick = 1; tick_time(tick) < seconds && watch.seconds() < budget; ++tick) {
    future.advance_to(time() + tick_time(tick));
    future.world().for_each_span(edited, [&](const ParticleSpan& span) {
      if (span.emitter + 1 == edited.emitter_count() && span.instance == playback_.instance()) {
        path.push_back({span.x[0], span.y[0]});
      }
    });
  }
  return path;
}

}  // namespace mote::edit
