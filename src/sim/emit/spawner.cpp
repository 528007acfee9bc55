#include "sim/emit/spawner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/emit/driven_births.hpp"
#include "sim/emit/eviction.hpp"
#include "sim/kernel/attributes.hpp"

namespace mote::sim {
namespace {

/// For births [first, first + count) of the batch.
void write_birth_times(const SpawnBatch& batch, std::uint32_t step_end, std::size_t first,
                       std::size_t count, std::uint32_t* births) {
  const auto write_all = [=, first_ago = batch.ticks_ago + 0.5](auto time_of) {
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const double ticks = first_ago - time_of(static_cast<int>(first) + i);
      births[i] = step_end - static_cast<std::uint32_t>(static_cast<int>(
                                 std::min(std::max(0.0, ticks), kTicksPerStep - 1.0)));
    }
  };
  if (batch.ramp == nullptr)
    return write_all([interval = batch.interval](int k) { return interval * k; });
  write_all([ramp = *batch.ramp](int k) { return ramp.time_of(ramp.first_area + k); });
}

/// Moves each newborn back along the batch's segment, to where the emitter was at its birth.
void spread_along_segment(const EmitterParams& params, const SpawnBatch& batch, Block& block,
                          std::size_t begin, std::size_t end) {
  const PathSegment segment = batch.segment;
  const std::uint32_t* const births = block.words(kBirth);
  const auto back = [births, &batch](std::size_t slot) {
    return batch.share_back(static_cast<std::int32_t>(~births[slot] & 0xffff));
  };
  float* const x = block.floats(kX);
  float* const y = block.floats(kY);
  for (std::size_t slot = begin; slot < end; ++slot) {
    x[slot] -= segment.displacement.x * back(slot);
    y[slot] -= segment.displacement.y * back(slot);
  }
  if (segment.turn == 0) return;
  if (params.layout.birth_rotation != 0) {
    float* const rotation = block.floats(params.layout.birth_rotation);
    for (std::size_t slot = begin; slot < end; ++slot) rotation[slot] -= segment.turn * back(slot);
  }
  const Vec2 arm = batch.transform.vector(params.emission.position);
  for (std::size_t slot = begin; slot < end && (arm.x != 0 || arm.y != 0); ++slot) {
    Transform2D turn;
    turn.set_turns(-segment.turn * back(slot));
    const Vec2 turned = turn.vector(arm);
    x[slot] += turned.x - arm.x;
    y[slot] += turned.y - arm.y;
  }
}

}  // namespace

std::uint64_t sample_count(CountRange range, std::uint32_t seed) {
  return range.low + (random_bits(seed, RandomStream::count) * range.choices >> 32);
}

Spawner::Spawner(WorldState& world)
    : world_(world),
      write_seeds_(seed_kernel(world.options.execution.simd)),
      write_units_(unit_kernel(world.options.execution.simd)),
      launch_(launch_kernel(world.options.execution.simd)) {}

SpawnBatch Spawner::make_batch(const EffectRuntime& effect, std::uint16_t instance,
                               std::size_t emitter) const {
  const EmitterParams& params = effect.emitters[emitter].params;
  const InstanceSlot& slot = world_.instances[instance];
  const Transform2D& transform = world_.instances.params(instance).transform;
  SpawnBatch batch{.instance = instance,
                   .emitter = emitter,
                   .transform = transform,
                   .position = transform.point(params.emission.position),
                   .segment_end = slot.move.deferred_ticks,
                   .seeds = effect.state(instance, emitter).seeds,
                   .thinned = params.emission.thinned};
  if (!slot.move.ever_moved || params.has(feature::kLocalSpace)) return batch;
  const float share = params.has(feature::kLiveEmitter)
                          ? effect.live.emitters[instance][emitter].inherit_velocity
                          : params.emission.inherit_velocity;
  batch.segment = slot.segment;
  batch.velocity = {slot.move.velocity.x * share + 0.F, slot.move.velocity.y * share + 0.F};
  return batch;
}

void Spawner::write_slots(const EmitterParams& params, Block& block, std::size_t slot,
                          std::size_t count, const SpawnBatch& batch, std::size_t done,
                          std::uint32_t first_id) const {
  const auto fill = [&](std::size_t column, Vec2 value) {
    std::fill_n(block.floats(column) + slot, count, value.x);
    std::fill_n(block.floats(column + 1) + slot, count, value.y);
  };
  fill(kX, batch.position);
  fill(kVx, batch.velocity);
  std::uint32_t* const seeds = block.words(kSeed) + slot;
  const std::uint32_t first_number = batch.first_number + static_cast<std::uint32_t>(done);
  write_seeds_(batch.seeds, first_number, count, seeds);
  const std::uint32_t now = world_.now32();
  const bool mirrored = batch.transform.mirror_sign < 0 && !params.has(feature::kLocalSpace);
  std::fill_n(block.words(kTag) + slot, count,
              (std::uint32_t{batch.instance} << 16 | now >> 16) ^ (mirrored ? kBornMirrored : 0));

  write_birth_times(batch, last_tick(now), done, count, block.words(kBirth) + slot);

  const ParticleLayout& layout = params.layout;
  if (layout.birth_rotation != 0) {
    std::fill_n(block.floats(layout.birth_rotation) + slot, count, batch.transform.turns);
  }
  if (batch.segment.ticks > 0) spread_along_segment(params, batch, block, slot, slot + count);
  if (layout.columns == kBaseColumns && !params.has(feature::kMovingEmitter)) return;
  if (layout.birth_scale != 0) {
    std::fill_n(block.floats(layout.birth_scale) + slot, count, batch.transform.scale);
  }
  const auto clear = [&](std::size_t first_column, std::size_t columns) {
    for (std::size_t column = first_column; column < first_column + columns; ++column) {
      std::fill_n(block.words(column) + slot, count, 0);
    }
  };
  clear(layout.first_dynamic, layout.columns - layout.first_dynamic);
  if (layout.label != 0) clear(layout.label, 1);
  if (layout.death != 0) clear(layout.death, 2);
  if (layout.heading != 0) fill(layout.heading, batch.heading);
  const InstanceSlot& owner = world_.instances[batch.instance];
  const Births births{
      params,         owner.effect->live,
      batch.instance, owner.emitter_tick(params, world_.now) + owner.move.deferred_ticks,
      block,          slot,
      slot + count};
  if (params.has(feature::kMovingEmitter)) follow_emitter(births, batch);
  if (params.drivers.at_birth) store_at_birth(births, batch, done, write_units_);
  if (layout.anchor != 0) {
    std::copy_n(block.floats(kX) + slot, count, block.floats(layout.anchor) + slot);
    std::copy_n(block.floats(kY) + slot, count, block.floats(layout.anchor + 1) + slot);
  }
  const double angle_step = params.has(feature::kLiveEmitter)
                                ? births.live.emitters[batch.instance][batch.emitter].angle_step
                                : params.emission.angle_step;
  const bool samples_color = layout.color != 0 && !params.drivers.writes_color;
  const bool samples_size = layout.size != 0 && !params.drivers.stores(&ParticleLayout::size);
  const bool samples_mass = layout.mass != 0 && !params.drivers.stores(&ParticleLayout::mass);
  if (angle_step == 0 && layout.id == 0 && !samples_color && !samples_size && !samples_mass) return;
  const std::uint32_t first_angle_step = first_number - batch.angle_step_origin;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = slot + i;
    if (angle_step != 0) {
      const double turns = angle_step * (first_angle_step + static_cast<std::uint32_t>(i));
      block.floats(layout.aim)[at] = narrow(turns - std::floor(turns));
    }
    if (layout.id != 0) {
      block.words(layout.id)[at] = first_id + static_cast<std::uint32_t>(done + i);
    }
    if (samples_color) {
      block.words(layout.color)[at] = batch.color ? *batch.color : sample_color(params, seeds[i]);
    }
    if (samples_size) {
      block.floats(layout.size)[at] = sample(params.looks.size, seeds[i], RandomStream::size);
    }
    if (samples_mass) {
      block.floats(layout.mass)[at] = sample(params.motion.mass, seeds[i], RandomStream::mass);
    }
  }
}

std::size_t Spawner::write_births(EmitterRuntime& emitter, const SpawnBatch& batch,
                                  std::size_t first, std::size_t count, std::uint32_t first_id) {
  const EmitterParams& params = emitter.params;
  std::size_t done = 0;
  while (done < count) {
    Block* const block =
        emitter.blocks.block_with_space(world_.particles.pool, params.layout.slots);
    if (block == nullptr) break;
    world_.particles.catch_up(params, *block);
    if (emitter.blocks.first_newborn == nullptr) emitter.blocks.first_newborn = block;
    const std::size_t part = std::min<std::size_t>(count - done, block->slots - block->used);
    write_slots(params, *block, block->occupy(part), part, batch, first + done, first_id);
    done += part;
  }
  return done;
}

// A density of d keeps the ids floor(k / d), so the particles are some of those of a full density.
std::uint64_t Spawner::spawn(EffectRuntime& effect, const SpawnBatch& batch, std::uint64_t count) {
  EmitterRuntime& emitter = effect.emitters[batch.emitter];
  const EmissionParams& emission = emitter.params.emission;
  EmitterState& state = effect.state(batch.instance, batch.emitter);
  if (state.stopped) return 0;
  const std::uint32_t first_id = state.next_id;
  state.next_id += static_cast<std::uint32_t>(count);

  const std::uint64_t density = batch.thinned ? world_.density : kFullDensity;
  const auto kept_before = [&](std::uint64_t id) {
    return (id * density + kFullDensity - 1) / kFullDensity;
  };
  constexpr std::uint64_t kMaxThinned = 1U << 30;  // births are numbered with an int
  const std::uint64_t wanted =
      density == kFullDensity
          ? count
          : kept_before(first_id + std::min(count, kMaxThinned)) - kept_before(first_id);

  const std::uint32_t capacity =
      world_.instances[batch.instance].driven ? emission.driven_capacity : emission.capacity;
  auto allowed = static_cast<std::size_t>(
      std::min<std::uint64_t>(wanted, drop_all ? 0 : capacity - std::min(state.alive, capacity)));
  if (allowed > world_.particles.available()) {
    evict_below(world_, emission.priority, allowed);
    allowed = std::min(allowed, world_.particles.available());
  }
  std::size_t done =
      density == kFullDensity ? write_births(emitter, batch, 0, allowed, first_id) : 0;
  for (std::size_t k = 0; density != kFullDensity && k < allowed; ++k) {
    const std::uint64_t id = (kept_before(first_id) + k) * kFullDensity / density;
    done += write_births(emitter, batch, static_cast<std::size_t>(id - first_id), 1, first_id);
  }
  world_.particles.count_births(effect, batch.emitter, batch.instance, done);
  EmitterTotals& totals = world_.effects.history.totals_of(effect, batch.emitter);
  totals.emitted += done;
  totals.dropped += wanted - done;
  if (drop_all) totals.dropped_in_chains += wanted;
  return wanted - done;
}

std::uint64_t Spawner::spawn_next(EffectRuntime& effect, SpawnBatch& batch, std::uint64_t count) {
  EmitterState& state = effect.state(batch.instance, batch.emitter);
  batch.first_number = state.next_number;
  state.next_number += static_cast<std::uint32_t>(count);
  return spawn(effect, batch, count);
}

void Spawner::spawn_burst(EffectRuntime& effect, SpawnBatch batch, std::uint64_t count) {
  batch.angle_step_origin = effect.state(batch.instance, batch.emitter).next_number;
  batch.burst_size = count;
  spawn_next(effect, batch, count);
}

void Spawner::spawn_later(EffectRuntime& effect, const SpawnBatch& batch, std::size_t timer,
                          float steps) {
  const std::uint64_t count = batch.burst_size;
  const SpawnBatch event{.instance = batch.instance,
                         .emitter = timer,
                         .transform = batch.transform,
                         .position = batch.position,
                         .ticks_ago = batch.ticks_ago};
  if (count == 0) return;
  if (spawn(effect, event, 1) != 0) {
    world_.effects.history.totals_of(effect, batch.emitter).dropped += count;
    return;
  }
  const Block& block = *effect.emitters[timer].blocks.last;
  const std::size_t slot = block.used - 1U;
  const auto put = [&](TimerValue value, auto word) {
    block.words(stored_column(value))[slot] = bit_cast<std::uint32_t>(word);
  };
  block.words(kSeed)[slot] = batch.seeds.offset;
  put(kTimerDelay, steps);
  put(kTimerVx, batch.velocity.x);
  put(kTimerVy, batch.velocity.y);
  put(kTimerHeadingX, batch.heading.x);
  put(kTimerHeadingY, batch.heading.y);
  put(kTimerHasColor, batch.color ? 1.F : 0.F);
  put(kTimerColor, batch.color.value_or(0));
  put(kTimerCount, static_cast<std::uint32_t>(count));
}

void Spawner::spawn_placed(EffectRuntime& effect, SpawnBatch& batch) {
  EmitterRuntime& emitter = effect.emitters[batch.emitter];
  const ParticleLayout& layout = emitter.params.layout;
  const Transform2D& transform = world_.instances.params(batch.instance).transform;
  const KernelContext context = world_.kernel_context(effect);
  if (effect.state(batch.instance, batch.emitter).stopped) return;
  const bool thinned = std::exchange(batch.thinned, false);
  std::uint32_t number = 0;
  for (const PlacedParams& placed : emitter.params.emission.placed) {
    ++number;
    if (spawn_next(effect, batch, 1) != 0) continue;
    // Launch it from the emitter now, and then overwrite the values that it gives itself.
    Block& block = *emitter.blocks.last;
    const std::size_t slot = block.used - 1U;
    const bool moves = emitter.params.has(feature::kMovingEmitter);
    const Vec2 base = moves ? Vec2{block.floats(kX)[slot], block.floats(kY)[slot]} : batch.position;
    launch_(emitter.params, context, block);
    Transform2D turn;
    if (layout.emitter_turn != 0) turn.set_turns(block.floats(layout.emitter_turn)[slot]);
    const auto to_world = [&](Vec2 v) { return transform.vector(moves ? turn.vector(v) : v); };
    if (placed.has_position) {
      const Vec2 offset = to_world(placed.position);
      block.floats(kX)[slot] = base.x + offset.x;
      block.floats(kY)[slot] = base.y + offset.y;
    }
    if (placed.has_velocity) {
      const Vec2 velocity = to_world(placed.velocity);
      block.floats(kVx)[slot] = velocity.x;
      block.floats(kVy)[slot] = velocity.y;
    }
    if (placed.has_color) block.words(layout.color)[slot] = placed.color;
    if (placed.has_size) block.floats(layout.size)[slot] = placed.size;
    if (placed.has_mass) block.floats(layout.mass)[slot] = placed.mass;
    if (placed.has_label) block.words(layout.label)[slot] = number;
  }
  batch.thinned = thinned;
}

}  // namespace mote::sim
