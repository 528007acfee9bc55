#include "sim/emit/driven_births.hpp"

#include <algorithm>
#include <cmath>

#include "sim/animate/emitter_path.hpp"
#include "sim/kernel/attributes.hpp"

namespace mote::sim {
namespace {

std::int32_t ticks_ago(const Births& births, std::size_t slot) {
  return static_cast<std::int32_t>(~births.block.words(kBirth)[slot] & 0xffff);
}

double birth_seconds(const Births& births, std::size_t slot) {
  return emitter_seconds(births.params, births.step_end - ticks_ago(births, slot));
}

/// Calls visit(place, begin, end) for runs of slots that were born at the same place of a track.
template <class Visit>
void for_each_place(const Births& births, const Track& track, Visit visit) {
  const ParameterValues parameters = births.live.values[births.instance];
  const double first = birth_seconds(births, births.begin);
  if (!track.follows_time())
    return visit(track.locate(first, parameters), births.begin, births.end);
  const double last = birth_seconds(births, births.end - 1);
  const Track::Segment segment = track.segment_at(first, parameters);
  if (first > last || segment != track.segment_at(last, parameters)) {
    for (std::size_t slot = births.begin; slot < births.end; ++slot) {
      visit(track.locate(birth_seconds(births, slot), parameters), slot, slot + 1);
    }
  } else if (segment.from == segment.to || first == last) {
    visit(track.place_in(segment, first), births.begin, births.end);
  } else {
    for (std::size_t slot = births.begin; slot < births.end; ++slot) {
      visit(track.place_in(segment, birth_seconds(births, slot)), slot, slot + 1);
    }
  }
}

std::uint32_t packed_color(const Track& track, const Track::Place& place, std::size_t first,
                           ParameterValues parameters) {
  std::uint32_t color = 0;
  for (std::size_t c = 0; c < 4; ++c) {
    color |= static_cast<std::uint32_t>(round_to_int(track.value(place, first + c, parameters)))
             << 8 * c;
  }
  return color;
}

float to_unit(std::uint32_t fraction) { return static_cast<float>(fraction >> 8) * 0x1p-24F; }

/// A burst takes the points of a lattice, and other births those of an endless sequence.
void store_even_units(const Births& births, const SpawnBatch& batch, std::size_t first,
                      const ShapeParams& shape) {
  const std::size_t column = stored_column(shape.stored.units);
  const std::uint32_t scramble = batch.seeds.offset;
  const std::size_t pixels = shape.mask.pixels.size();
  const bool is_line = shape.type == ShapeType::line || shape.type == ShapeType::path ||
                       (shape.type == ShapeType::ring && shape.radius.width == 0);
  // On a full ring, the first birth is at the start of the arc.
  const double inset = shape.type == ShapeType::ring && shape.arc.width == 1 ? 0 : 0.5;
  const bool by_radius = shape.type == ShapeType::circle;  // a sunflower's pattern
  for (std::size_t slot = births.begin; slot < births.end; ++slot) {
    const std::size_t index = first + (slot - births.begin);
    const std::uint32_t number = batch.first_number + static_cast<std::uint32_t>(index);
    float a = to_unit(scramble + number * (is_line ? kLineStep : kSquareSteps[0]));
    float b = to_unit(mix(scramble) + number * kSquareSteps[1]);
    if (batch.burst_size > 1) {
      a = std::min(
          narrow((static_cast<double>(index) + inset) / static_cast<double>(batch.burst_size)),
          1 - 0x1p-24F);
      b = to_unit(scramble + number * kLineStep);
      if (by_radius) std::swap(a, b);
    }
    births.block.words(column)[slot] =
        pixels > 0 ? static_cast<std::uint32_t>((std::uint64_t{scramble} + number) % pixels)
                   : bit_cast<std::uint32_t>(a);
    births.block.floats(column + 1)[slot] = b;
  }
}

void tint_by_mask(const Births& births, const ShapeParams& shape, bool of_goal) {
  if (shape.mask.colors.empty()) return;
  std::uint32_t* const colors = births.block.words(births.params.layout.color);
  for (std::size_t slot = births.begin; slot < births.end; ++slot) {
    const std::uint32_t seed = births.block.words(kSeed)[slot];
    const std::size_t pixel =
        shape.even
            ? births.block.words(stored_column(shape.stored.units))[slot]
            : sample_mask_pixel(shape.mask, of_goal ? random_bits(seed, RandomStream::goal) : seed);
    colors[slot] = multiply_colors(colors[slot], shape.mask.colors[pixel]);
  }
}

void store_colors(const Births& births) {
  const EmitterParams& params = births.params;
  const auto& palette = params.looks.palette;
  const auto count = static_cast<std::uint32_t>(palette.size());
  const std::uint32_t* const seeds = births.block.words(kSeed);
  std::uint32_t* const colors = births.block.words(params.layout.color);
  if (params.drivers.palette) {
    const Track& track = params.drivers.tracks[*params.drivers.palette];
    const ParameterValues parameters = births.live.values[births.instance];
    for_each_place(
        births, track, [&](const Track::Place& place, std::size_t begin, std::size_t end) {
          if (count == 1)
            return std::fill(colors + begin, colors + end,
                             packed_color(track, place, 0, parameters));
          for (std::size_t slot = begin; slot < end; ++slot) {
            const std::size_t choice = random_index(seeds[slot], RandomStream::color, count);
            colors[slot] = packed_color(track, place, 4 * choice, parameters);
          }
        });
  } else {
    for (std::size_t slot = births.begin; slot < births.end; ++slot) {
      colors[slot] = palette[random_index(seeds[slot], RandomStream::color, count)];
    }
  }
  tint_by_mask(births, params.emission.shape, false);
  tint_by_mask(births, params.emission.goal.shape, true);
}

}  // namespace

void follow_emitter(const Births& births, const SpawnBatch& batch) {
  const EmitterParams& params = births.params;
  const ParticleLayout& layout = params.layout;
  const Block& block = births.block;
  const EmitterPath path(params, births.live, births.instance);
  const bool carried = params.has(feature::kCarried);
  const double inherited =
      carried ? 0 : births.live.emitters[births.instance][params.index].inherit_velocity;
  EmitterPose pose;
  Vec2 offset;
  Vec2 velocity;
  for (std::size_t slot = births.begin; slot < births.end; ++slot) {
    const std::int32_t ago = ticks_ago(births, slot);
    if (slot == births.begin || ago != ticks_ago(births, slot - 1)) {
      const double seconds = birth_seconds(births, slot);
      if (carried || !batch.is_child) pose = path.pose(seconds);
      Transform2D transform = batch.transform;
      if (batch.segment.turn != 0)
        transform.set_turns(transform.turns - batch.segment.turn * batch.share_back(ago));
      offset = transform.vector(pose.position);
      if (inherited != 0) {
        const Pair own = path.velocity(seconds);
        const auto share = [&](double v) {
          return narrow(std::clamp<double>(v * inherited, -kMaxSpeed, kMaxSpeed));
        };
        velocity = transform.vector({share(own.x), share(own.y)});
      }
    }
    if (layout.emitter_turn != 0) block.floats(layout.emitter_turn)[slot] = pose.turn;
    if (carried) {
      block.floats(layout.emitter_position)[slot] = pose.position.x;
      block.floats(layout.emitter_position + 1)[slot] = pose.position.y;
    }
    if (batch.is_child) continue;
    block.floats(kX)[slot] += offset.x;
    block.floats(kY)[slot] += offset.y;
    block.floats(kVx)[slot] += velocity.x;
    block.floats(kVy)[slot] += velocity.y;
  }
}

void store_value(const Births& births, const StoredValue& value, UnitKernel write_units) {
  const Track& track = births.params.drivers.tracks[value.track];
  const ParameterValues parameters = births.live.values[births.instance];
  const std::size_t column = value.column_in(births.params.layout);
  if (value.kind == StoredValue::Kind::color) {
    std::uint32_t* const colors = births.block.words(column);
    return for_each_place(births, track,
                          [&](const Track::Place& place, std::size_t begin, std::size_t end) {
                            std::fill(colors + begin, colors + end,
                                      packed_color(track, place, value.low, parameters));
                          });
  }

  const bool spreads = value.kind == StoredValue::Kind::spread;
  const std::size_t count = births.end - births.begin;
  alignas(kCacheLine) float units[kMaxSlots];  // from slot `births.begin` on
  if (value.unit != 0) {
    std::copy_n(births.block.floats(stored_column(value.unit)) + births.begin, count, units);
  } else if (spreads || value.low != value.high) {
    write_units(births.block.words(kSeed) + births.begin, count, value.stream, value.of_goal,
                units);
  } else {
    std::fill_n(units, count, 0.F);
  }
  float* const to = births.block.floats(column);
  const double largest = value.index == births.params.lifetime.stored && value.index != 0
                             ? limits::kLifetimeSteps
                             : 1e15;
  for_each_place(births, track, [&](const Track::Place& place, std::size_t begin, std::size_t end) {
    const auto scaled = [&](std::size_t component) {
      return std::min(value.offset + value.scale * track.value(place, component, parameters),
                      largest);
    };
    const double high = scaled(value.high);
    const double low = spreads ? -high : value.low == value.high ? high : scaled(value.low);
    const float from = narrow(low);
    const float width = narrow(high - low);
    for (std::size_t slot = begin; slot < end; ++slot) {
      const float drawn = from + width * units[slot - births.begin];
      to[slot] = spreads ? to[slot] + drawn : drawn;
    }
  });
}

void store_at_birth(const Births& births, const SpawnBatch& batch, std::size_t first,
                    UnitKernel write_units) {
  const EmitterParams& params = births.params;
  for (const ShapeParams* shape : {&params.emission.shape, &params.emission.goal.shape}) {
    if (shape->even) store_even_units(births, batch, first, *shape);
  }
  for (const StoredValue& value : params.drivers.values) store_value(births, value, write_units);
  if (!params.drivers.writes_color) return;
  if (!batch.color) return store_colors(births);
  std::fill_n(births.block.words(params.layout.color) + births.begin, births.end - births.begin,
              *batch.color);
}

}  // namespace mote::sim
