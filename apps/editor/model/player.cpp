#include "editor/model/player.hpp"

#include <algorithm>
#include <chrono>

#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kFewestParticles = 200'000;
constexpr std::size_t kMostParticles = 4'000'000;
constexpr std::size_t kInstances = 64;
constexpr std::size_t kFirstSpacing = 30;  // ticks
constexpr double kQuickReplay = 0.03;      // seconds
constexpr double kBearableReplay = 1;
constexpr double kLongestFrame = 0.1;
constexpr double kLongestMemory = 2;
constexpr double kRest = 0.3;  // between the end of an effect and its next round
constexpr double kOnTheTick = 1e-6;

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
  return static_cast<std::size_t>(time * kTicksPerSecond + kOnTheTick);
}

double time_of(std::size_t tick) { return static_cast<double>(tick) / kTicksPerSecond; }

}  // namespace

Player::Player(const Effect& effect, Execution execution, std::size_t snapshot_bytes)
    : effect_(effect),
      options_{.max_instances = kInstances, .execution = execution},
      snapshot_bytes_(snapshot_bytes) {
  start();
}

void Player::start() {
  options_.step_rate = effect_.step_rate();
  options_.max_particles = std::clamp(4 * effect_.capacity(), kFewestParticles, kMostParticles);
  World fresh(options_);
  instance_ = fresh.play(effect_, {.seed = effect_.seed()});
  world_ = std::move(fresh);
  time_ = 0;
  snapshots_.clear();
  samples_.clear();
  spacing_ = kFirstSpacing;
  forget_play();
  arrive_at_tick(0);
}

void Player::forget_play() {
  ++moment_;
  improvised_ = owes_replay_ = false;
  carried_.reset();
  pointer_ = {};
  fired_.clear();
  rest_ = 0;
}

/// How far back an afterimage reaches.
double Player::memory() const {
  const double fade = effect_.canvas().fade;
  if (fade >= 1) return 0;
  const double ticks = std::log(1.0 / 256) / std::log1p(-std::max(fade, 1e-6));
  return std::min(kLongestMemory, ticks / kTicksPerSecond);
}

void Player::pass(double seconds) {
  if (!playing || seeking_) return;
  const double passed = std::min(seconds, kLongestFrame) * speed;
  goal_ = time_ + passed;
  rest_ = world_->playing(instance_) || !fired_.empty() ? 0 : rest_ + passed;
  if (looping && (rest_ > kRest || (!held && goal_ > effect_.canvas().duration))) seek(0);
}

void Player::rewind(double time, bool always) {
  auto best = snapshots_.upper_bound(tick_at(std::max(0.0, time - memory())));
  if (best == snapshots_.begin()) {
    cut_ = true;
    return start();
  }
  --best;
  if (!always && time >= time_ && time_of(best->first) <= time_) return;
  cut_ = true;
  if (world_->restore(best->second) != Restored::ok) return start();
  if (improvised_) samples_.resize(best->first + 1);
  time_ = time_of(best->first);
  forget_play();
}

void Player::seek(double time) {
  goal_ = std::round(std::max(time, 0.0) * options_.step_rate) / options_.step_rate;
  seeking_ = true;
  rewind(goal_, improvised_);
}

void Player::step_forward() {
  playing = false;
  goal_ = (std::floor(goal_ * options_.step_rate + kOnTheTick) + 1) / options_.step_rate;
}

void Player::step_back() {
  playing = false;
  seek((std::ceil(goal_ * options_.step_rate - kOnTheTick) - 1) / options_.step_rate);
}

void Player::develop() {
  if (improvised_ || memory() == 0) return;
  seeking_ = true;
  rewind(goal_, true);
}

void Player::work(double seconds, const Expose& expose) {
  const Stopwatch watch;
  const double remembered = goal_ - memory();
  while (time_ < goal_) {
    const std::size_t tick = tick_at(time_) + 1;
    const bool reaches_tick = tick_at(goal_) >= tick;
    const std::uint64_t steps = world_->steps();
    const double before = watch.seconds();
    const double next = reaches_tick ? time_of(tick) : goal_;
    if (carried_) {  // its share of the way, so that a slow frame leaves no gap
      const auto share = static_cast<float>((next - time_) / (goal_ - time_));
      place_ = {std::lerp(place_.x, carried_->x, share), std::lerp(place_.y, carried_->y, share)};
      world_->move(instance_, {.position = place_});
    }
    time_ = next;
    world_->advance_to(time_);
    ++moment_;
    if (const std::uint64_t made = world_->steps() - steps; made > 0) {
      step_seconds_ = (watch.seconds() - before) / static_cast<double>(made);
    }
    if (reaches_tick) arrive_at_tick(tick);
    if (time_ >= goal_ - kOnTheTick / kTicksPerSecond) break;
    if (expose && time_ >= remembered) expose();
    cut_ = cut_ || time_ < remembered;
    if (watch.seconds() < seconds) continue;
    if (playing && !seeking_) goal_ = time_;  // a slow effect plays slowly
    return;
  }
  goal_ = time_;
  seeking_ = false;
}

void Player::arrive_at_tick(std::size_t tick) {
  std::erase_if(fired_, [&](const std::pair<Instance, double>& shot) {
    if (shot.second <= time_) world_->stop(shot.first);
    return shot.second <= time_;
  });
  if (!improvised_ && tick % spacing_ == 0 && !snapshots_.contains(tick)) keep_snapshot(tick);

  Sample sample{.alive = 0, .step_ms = 1000 * step_seconds_, .dropped = 0};
  for (std::size_t emitter = 0; emitter < effect_.emitter_count(); ++emitter) {
    if (data_of(effect_).emitters[emitter].resolved_capacity == 0) continue;  // it is muted
    const Counts counts = world_->counts(effect_, emitter);
    sample.alive += static_cast<double>(counts.alive);
    sample.dropped += static_cast<double>(counts.dropped);
  }
  // The energy may cost several steps.
  if (tick % (step_seconds_ < 0.002 ? 6 : 60) == 0) {
    if (const auto sums = world_->mechanics(effect_)) {
      sample.energy = sums->kinetic_energy + sums->potential_energy;
    }
  }
  samples_.resize(std::max(samples_.size(), tick + 1));
  samples_[tick] = sample;
}

std::vector<std::byte> Player::snapshot() const {
  std::vector<std::byte> bytes(world_->save({}));
  world_->save(bytes);
  return bytes;
}

/// As memory fills, every other snapshot goes.
void Player::keep_snapshot(std::size_t tick) {
  snapshots_[tick] = snapshot();
  while (snapshots_.size() > 1) {
    std::size_t bytes = 0;
    for (const auto& kept : snapshots_) bytes += kept.second.size();
    if (bytes <= snapshot_bytes_) return;
    spacing_ *= 2;
    std::erase_if(snapshots_, [&](const auto& kept) { return kept.first % spacing_ != 0; });
  }
}

void Player::replace(const Effect& effect, bool live) {
  if (&data_of(effect) == &data_of(effect_)) return;
  // The least step of the last second: the others may have waited for the processor.
  double step_ms = 1000 * step_seconds_;
  const std::size_t now = std::min(tick_at(time_), samples_.size() - 1);
  for (std::size_t tick = now; tick > 0 && now - tick < 60; --tick) {
    step_ms = std::fmin(step_ms, samples_[tick].step_ms);
  }
  const double replay = step_ms / 1000 * goal_ * options_.step_rate;
  const bool fits = effect.step_rate() == options_.step_rate &&
                    std::min(effect.capacity(), kMostParticles) <= options_.max_particles;
  if (fits && (live || replay > kQuickReplay)) {
    owes_replay_ = !live && replay < kBearableReplay;
    world_->reload(effect_, effect);
    effect_ = effect;
    snapshots_.clear();
    ++moment_;
    improvised_ = true;
    return;
  }
  effect_ = effect;
  start();
  seeking_ = true;
  const bool was_cut = cut_;
  if (playing) work(2 * kQuickReplay);
  cut_ = was_cut || seeking_;  // if it has caught up, the old afterimage serves
}

void Player::settle() {
  if (owes_replay_) seek(goal_);
}

void Player::pull(std::optional<Vec2> place, float strength, float softening) {
  if (!place) return world_->remove(std::exchange(pointer_, {}));
  const WorldField field{.position = *place, .strength = strength, .size = softening};
  if (!pointer_) pointer_ = world_->add(field);
  world_->set(pointer_, field);
  improvised_ = true;
}

void Player::carry(Vec2 offset) {
  if (!world_->playing(instance_)) instance_ = world_->play(effect_, {.position = offset});
  if (!std::exchange(carried_, offset)) {
    place_ = offset;
    world_->teleport(instance_, {.position = offset});
  }
  improvised_ = true;
}

void Player::put_down() {
  if (std::exchange(carried_, std::nullopt)) world_->teleport(instance_, {});
}

void Player::fire(Vec2 offset) {
  const Instance shot = world_->play(effect_, {.position = offset});
  if (shot) fired_.emplace_back(shot, time_ + effect_.canvas().duration);
  improvised_ = true;
}

std::vector<Vec2> Player::foresee(const Effect& effect, double seconds, double budget) const {
  const Stopwatch watch;
  World future(options_);
  std::vector<Vec2> path;
  if (future.restore(snapshot(), {&effect_, 1}) != Restored::ok) return path;
  future.reload(effect_, effect);
  for (std::size_t tick = 1; time_of(tick) < seconds && watch.seconds() < budget; ++tick) {
    future.advance_to(time_ + time_of(tick));
    future.for_each_span(effect, [&](const ParticleSpan& span) {
      if (span.emitter + 1 == effect.emitter_count() && span.instance == instance_) {
        path.push_back({span.x[0], span.y[0]});
      }
    });
  }
  return path;
}

}  // namespace mote::editor
