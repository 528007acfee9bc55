#include "sim/emit/particle_events.hpp"

#include <algorithm>
#include <cmath>

#include "base/bit_mask.hpp"
#include "sim/kernel/attributes.hpp"

namespace mote::sim {
namespace {

/// Fires the events of one particle in one step, in the order of time.
class ParticleEvents {
 public:
  ParticleEvents(const SlotRange& range, std::size_t slot, WorldState& world, Spawner& spawner)
      : range_(range),
        params_(range.params()),
        particle_{params_, *range.block, slot, world.now32()},
        world_(world),
        spawner_(spawner),
        instance_(range.block->instance(slot)),
        age_(particle_.age()),
        final_age_(std::min(age_, particle_.lifetime())) {}

  void fire(bool newborn, bool event_due, bool apex, bool died) {
    if (params_.has(feature::kDelayTimer)) return release_delayed(final_age_);
    if (newborn) fire_trigger(Trigger::birth, 0, 0);
    if (event_due && !killed_ && params_.layout.contact != 0) fire_collision();
    if (event_due && !killed_) fire_periodic(newborn);
    if (apex && !killed_) fire_trigger(Trigger::apex, final_age_, particle_.whole_steps());
    if (killed_ && !died) kill();
    if (killed_ || died) fire_trigger(Trigger::death, final_age_, 0);
  }

 private:
  void fire_trigger(Trigger trigger, float at_age, std::uint32_t occurrence) {
    if (params_.has(feature::reports(trigger)) && !world_.prewarming) report(trigger, at_age);
    const auto& spawns = params_.emission.spawns;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
      if (spawns[i].trigger == trigger) run_spawn(i, at_age, occurrence);
    }
  }

  [[nodiscard]] float steps_since(float at_age) const {
    return std::clamp(age_ - at_age, 0.F, 1.F);
  }

  [[nodiscard]] float contact(ContactColumn column) const {
    return particle_.block.floats(params_.layout.contact + column)[particle_.slot];
  }

  [[nodiscard]] Vec2 normal() const { return {contact(kNormalX), contact(kNormalY)}; }

  [[nodiscard]] Vec2 event_position(Trigger trigger, float at_age) const {
    if (trigger == Trigger::collision) return {contact(kContactX), contact(kContactY)};
    const float seconds = steps_since(at_age) * params_.dt;
    const Vec2 x = particle_.position();
    // The velocity of a steered particle is not that of its move.
    const std::size_t column = params_.has(feature::kSteering) ? params_.layout.mean_velocity : kVx;
    const Vec2 v{particle_.block.floats(column)[particle_.slot],
                 particle_.block.floats(column + 1)[particle_.slot]};
    return {x.x - v.x * seconds, x.y - v.y * seconds};
  }

  void report(Trigger trigger, float at_age) const {
    const bool hit = trigger == Trigger::collision;
    world_.events.add({.kind = hit                        ? Event::Kind::collision
                               : trigger == Trigger::apex ? Event::Kind::apex
                                                          : Event::Kind::death,
                       .instance = world_.instances.handle(instance_),
                       .emitter = range_.emitter,
                       .id = particle_.id(range_.effect->state(instance_, range_.emitter).seeds),
                       .position = event_position(trigger, at_age),
                       .velocity = particle_.velocity(),
                       .normal = hit ? normal() : Vec2{}},
                      hit ? collision_detail() : EventDetail{});
  }

  [[nodiscard]] EventDetail collision_detail() const {
    const auto source = [&](ContactSource column) {
      return static_cast<int>(
          particle_.block.floats(params_.layout.contact_source + column)[particle_.slot]);
    };
    const int number = source(kSourceCollider);
    EventDetail detail{.scene_collider = std::max(number, 0) - 1,
                       .tile = static_cast<std::uint32_t>(std::max(source(kSourcePart), 0))};
    const std::span<const ColliderState> colliders = world_.level.colliders.states();
    const auto index = static_cast<std::size_t>(-1 - number);
    if (number < 0 && index < colliders.size()) detail.collider.id = colliders[index].id;
    return detail;
  }

  void fire_collision() {
    const float at_age = std::max(age_ - contact(kContactStepsAgo), 0.F);
    if ((contact(kNormalX) != 0 || contact(kNormalY) != 0) && at_age <= final_age_) {
      fire_trigger(Trigger::collision, at_age, particle_.whole_steps());
    }
  }

  // The k-th `alive` event comes at the age k / rate.
  void fire_periodic(bool newborn) {
    const float previous_age =
        newborn ? 0
                : ParticleRef{params_, particle_.block, particle_.slot, particle_.now - 1}.age();
    const auto& spawns = params_.emission.spawns;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
      if (spawns[i].trigger != Trigger::alive) continue;
      const float per_step = spawns[i].events_per_step;
      for (auto k = static_cast<std::int64_t>(previous_age * per_step) + 1;
           k <= static_cast<std::int64_t>(final_age_ * per_step); ++k) {
        const float at_age = std::min(static_cast<float>(k) / per_step, final_age_);
        if (run_spawn(i, at_age, static_cast<std::uint32_t>(k)) && spawns[i].kill) break;
      }
    }
  }

  /// `occurrence` distinguishes the events of one spawn in one lifetime. Returns false if the
  /// spawn's `chance` skipped this one.
  bool run_spawn(std::size_t index, float at_age, std::uint32_t occurrence) {
    const SpawnParams& spawn = range_.effect->live.spawns_of(instance_, params_)[index];
    const SeedSequence events{random_bits(particle_.seed(), RandomStream::children),
                              particle_.seed() + static_cast<std::uint32_t>(index) * kGolden};
    const std::uint32_t seed = events.seed(occurrence);
    if (random_unit(seed, RandomStream::chance) >= spawn.chance) return false;

    const Vec2 v = particle_.velocity();
    SpawnBatch batch = children_of(spawn, seed, at_age);
    batch.velocity = {v.x * spawn.inherit_velocity, v.y * spawn.inherit_velocity};
    const Transform2D& transform = batch.transform;
    if (spawn.orient == Orient::normal) batch.heading = transform.direction_to_effect(normal());
    if (spawn.orient == Orient::velocity) {
      if (const float speed = std::sqrt(v.x * v.x + v.y * v.y); speed > 0) {
        batch.heading = transform.direction_to_effect({narrow(v.x / speed), narrow(v.y / speed)});
      }
    }
    if (random_unit(seed, RandomStream::inherit_color) < spawn.inherit_color_chance) {
      batch.color = inherited_color(at_age);
    }
    batch.burst_size = sample_count(spawn.count, seed);
    if (spawn.timer == 0) {
      spawner_.spawn(*range_.effect, batch, batch.burst_size);
    } else {
      spawner_.spawn_later(*range_.effect, batch, spawn.timer,
                           sample(spawn.delay, seed, RandomStream::spawn_delay));
    }
    if (spawn.kill) {
      killed_ = true;
      final_age_ = at_age;
    }
    return true;
  }

  /// `seed` is that of the event.
  [[nodiscard]] SpawnBatch children_of(const SpawnParams& spawn, std::uint32_t seed,
                                       float at_age) const {
    return {.instance = instance_,
            .emitter = spawn.target,
            .transform = launch_transform(spawn),
            .position = event_position(spawn.trigger, at_age),
            .seeds = {seed, random_bits(seed, RandomStream::children)},
            .ticks_ago = steps_since(at_age) * double{kTicksPerStep},
            .thinned = spawn.thinned,
            .is_child = true};
  }

  /// The particle is an event whose delay has passed: see Spawner::spawn_later().
  void release_delayed(float at_age) {
    const auto value = [&](TimerValue index) { return particle_.value(0, index); };
    SpawnBatch batch = children_of(params_.emission.spawns[0], particle_.seed(), at_age);
    batch.velocity = {value(kTimerVx), value(kTimerVy)};
    batch.heading = {value(kTimerHeadingX), value(kTimerHeadingY)};
    if (value(kTimerHasColor) != 0) batch.color = particle_.word(0, kTimerColor);
    batch.burst_size = particle_.word(0, kTimerCount);
    spawner_.spawn(*range_.effect, batch, batch.burst_size);
  }

  /// In world space, children are launched as their parent was, however the instance has turned.
  [[nodiscard]] Transform2D launch_transform(const SpawnParams& spawn) const {
    Transform2D transform = world_.instances.params(instance_).transform;
    const EmitterParams& child = range_.effect->emitters[spawn.target].params;
    if (!world_.instances[instance_].ever_transformed || params_.has(feature::kLocalSpace) ||
        child.has(feature::kLocalSpace)) {
      return transform;
    }
    transform.turns = particle_.block.floats(params_.layout.birth_rotation)[particle_.slot];
    if (spawn.orient != Orient::world) transform.set_turns(transform.turns);
    transform.scale = particle_.block.floats(params_.layout.birth_scale)[particle_.slot];
    transform.mirror_sign = particle_.born_mirrored() ? -1.F : 1.F;
    return transform;
  }

  /// The current colour with the alpha at birth, so that a faded parent still has visible children.
  [[nodiscard]] std::uint32_t inherited_color(float at_age) const {
    const std::array<float, 4> current = particle_.color(
        particle_.normalized_age(at_age), world_.instances[instance_].transform.scale);
    std::uint32_t color = particle_.birth_color() & 0xff000000U;
    for (std::size_t c = 0; c < 3; ++c) {
      color |= static_cast<std::uint32_t>(std::floor(current[c] + 0.5F)) << 8 * c;
    }
    return color;
  }

  void kill() {
    if (!range_.block->is_alive(particle_.slot)) return;  // it has been evicted
    range_.block->remove(particle_.slot, final_age_ == age_);
    if (params_.has(feature::kTrail)) {
      world_.particles.add_dead_trail(*range_.effect, range_.emitter, *range_.block, particle_.slot,
                                      particle_.now, final_age_);
    }
    world_.particles.count_deaths(*range_.effect, range_.emitter, instance_, 1);
  }

  const SlotRange& range_;
  const EmitterParams& params_;
  ParticleRef particle_;
  WorldState& world_;
  Spawner& spawner_;
  std::uint16_t instance_;
  float age_;
  float final_age_;  ///< The age that it reaches in this step.
  bool killed_ = false;
};

}  // namespace

void process_deaths(const SlotRange& range, WorldState& world) {
  const Block& block = *range.block;
  if (block.died_count == 0) return;
  EffectRuntime& effect = *range.effect;
  const int sole = world.sole_instance(effect);
  const bool trails = range.params().has(feature::kTrail);
  if (sole >= 0 && range.begin == 0 && !trails) {
    world.particles.count_deaths(effect, range.emitter, static_cast<std::size_t>(sole),
                                 block.died_count);
    return;
  }
  for (std::size_t first = group_floor(range.begin); first < range.end; first += kGroupSize) {
    const std::uint32_t died =
        block.died[first / kGroupSize] & group_mask(first, range.begin, range.end);
    for_each_bit(died, [&](std::size_t bit) {
      world.particles.count_deaths(effect, range.emitter, block.instance(first + bit), 1);
      if (!trails) return;
      const ParticleRef dead{range.params(), block, first + bit, world.now32()};
      world.particles.add_dead_trail(effect, range.emitter, block, dead.slot, dead.now,
                                     std::min(dead.age(), dead.lifetime()));
    });
  }
}

void process_events(const SlotRange& range, bool newborns, WorldState& world, Spawner& spawner) {
  const EmitterParams& params = range.params();
  if (!params.has(feature::kEvents)) return;
  const std::uint32_t births = newborns && params.has(feature::on(Trigger::birth)) ? 0xffff : 0;
  const std::uint32_t death_mask = params.has(feature::on(Trigger::death)) ? 0xffff : 0;
  for (std::size_t first = group_floor(range.begin); first < range.end; first += kGroupSize) {
    const std::uint32_t due = range.block->event_due[first / kGroupSize];
    const std::uint32_t apex = range.block->apex[first / kGroupSize];
    const std::uint32_t died = range.block->died[first / kGroupSize];
    const std::uint32_t any = births | due | apex | (died & death_mask);
    for_each_bit(any & group_mask(first, range.begin, range.end), [&](std::size_t bit) {
      const auto has = [&](std::uint32_t bits) { return ((bits >> bit) & 1) != 0; };
      ParticleEvents(range, first + bit, world, spawner)
          .fire(newborns, has(due), has(apex), has(died));
    });
  }
}

}  // namespace mote::sim
