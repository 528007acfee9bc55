#include "render/list/styled_quads.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "base/portable_math.hpp"

namespace mote::render {
namespace {

constexpr std::size_t kCopiesPerJob = 8192;

// An emitter draws no more beams once it has the larger of these numbers of cross-sections. A bolt
// with all its branches has 561, which take thousands of times the memory of its particle.
constexpr std::size_t kMaxBeamSections = 1'000'000;
constexpr std::size_t kMaxSectionsPerBeam = 8;

/// A word that sorts as the number does.
std::uint32_t sort_key(float value) {
  const auto bits = bit_cast<std::uint32_t>(value + 0.F);
  return (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
}

std::optional<Shading> with_atlas_frames(std::optional<Shading> shading,
                                         std::uint32_t first_frame) {
  if (!shading) return shading;
  for (std::int32_t* frame : {&shading->ribbon_frame, &shading->color_map, &shading->erosion_map}) {
    if (*frame >= 0) *frame += static_cast<std::int32_t>(first_frame);
  }
  return shading;
}

/// Calls visit(part) for each run of indices that have the same key.
template <class KeyOf, class Visit>
void for_each_run(std::span<const std::uint32_t> indices, KeyOf key_of, Visit visit) {
  while (!indices.empty()) {
    std::size_t count = 1;
    while (count < indices.size() && key_of(indices[count]) == key_of(indices[0])) ++count;
    visit(indices.first(count));
    indices = indices.subspan(count);
  }
}

}  // namespace

void StyledQuads::add(const DrawnEffect& drawn, const EmitterRuntime& emitter, float zoom) {
  const EmitterParams& params = emitter.params;
  if (drawn.effect.usage.layered == 0 && !drawn.range.includes(params.looks.layer)) return;
  if (drawn.effect.usage.layered > 0 && !drawn.effect.usage.recently_finished) {
    const auto is_shown = [&](std::uint16_t instance) {
      return drawn.shows(instance, params.looks.layer);
    };
    if (std::none_of(drawn.effect.playing.begin(), drawn.effect.playing.end(), is_shown)) return;
  }
  if (params.has(feature::kTrail)) add_lists(drawn, emitter, true, zoom);
  if (params.style.draws_head) add_lists(drawn, emitter, false, zoom);
}

std::size_t StyledQuads::plan(const DrawnEffect& drawn, const EmitterRuntime& emitter, bool trails,
                              float zoom) {
  jobs_.clear();
  const bool with_died = !trails && drawn.steps_back > 0;
  std::size_t particles = 0;
  for (const bool paused : {true, false}) {
    for (const bool dead : {true, false}) {
      const Block* block =
          dead && !trails ? nullptr : (emitter.*list_kind(dead, paused).list).first;
      while (block != nullptr) {
        QuadJob& job = jobs_.emplace_back(QuadJob{&emitter.params, drawn.context.for_list(paused),
                                                  drawn.effect.loaded.first_frame, block,
                                                  drawn.world.particles.run_deferred_steps, dead});
        for (; block != nullptr && job.blocks < kRunBlocks; block = block->next, ++job.blocks) {
          job.quads += std::size_t{block->live} + (with_died ? block->died_count : 0U);
        }
        particles += job.quads;
      }
    }
  }
  if (trails) {
    parallel_for(drawn.world.jobs_for(particles * emitter.params.looks.trail.nodes), jobs_.size(),
                 [&](std::size_t i) {
                   jobs_[i].quads =
                       trails_.count(jobs_[i], {nullptr, drawn.steps_back, zoom, false}, nullptr);
                 });
  }
  std::size_t count = 0;
  for (QuadJob& job : jobs_) job.first_quad = std::exchange(count, count + job.quads);
  return count;
}

void StyledQuads::add_lists(const DrawnEffect& drawn, const EmitterRuntime& emitter, bool trails,
                            float zoom) {
  const EmitterParams& params = emitter.params;
  const StyleParams& style = params.style;
  const std::size_t count = plan(drawn, emitter, trails, zoom);
  if (count == 0) return;
  const bool strips = !trails && style.draws_strips();
  const bool in_place =
      drawn.effect.usage.layered == 0 && !strips && (trails || style.sort == Sort::oldest);
  unsorted_.clear();
  DetailedQuads& written = in_place ? finished_ : unsorted_;
  const std::size_t first = written.append(count);
  const bool needs_sources = trails || !in_place;
  if (needs_sources) sources_.reserve_discard(count);
  const QuadTarget target{written.quads() + first,
                          drawn.steps_back,
                          zoom,
                          false,
                          written.details() + first,
                          needs_sources ? sources_.data() : nullptr};
  Jobs* const jobs = drawn.world.jobs_for(count);
  parallel_for(jobs, jobs_.size(), [&](std::size_t i) {
    (trails ? trails_.write : write_quads_)(jobs_[i], target);
    if (trails && style.trail_shading) finish_trail_details(jobs_[i], target);
  });

  const std::optional<Shading> shading = with_atlas_frames(
      trails ? style.trail_shading : style.shading, drawn.effect.loaded.first_frame);
  if (in_place) return parts.push_back({first, count, 0, shading});
  choose_order(drawn, params, count, trails);
  const auto layer_of = [&](std::uint32_t i) {
    return drawn.effect.usage.layered > 0 ? drawn.context.instances[sources_[i].instance].layer : 0;
  };
  if (drawn.effect.usage.layered > 0)
    sort_by([&](std::uint32_t i) { return sort_key(layer_of(i)); });
  const std::size_t limit =
      finished_.size() + std::max(kMaxBeamSections, kMaxSectionsPerBeam * count);
  for_each_run(order_, layer_of, [&](std::span<const std::uint32_t> run) {
    const std::size_t before = finished_.size();
    strips ? add_strips(drawn, params, run, zoom, limit) : gather(run, jobs);
    parts.push_back({before, finished_.size() - before, layer_of(run[0]), shading});
  });
}

void StyledQuads::choose_order(const DrawnEffect& drawn, const EmitterParams& params,
                               std::size_t count, bool trails) {
  order_.clear();
  if (count > order_.capacity()) order_.reserve(count + count / 2);
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto instance = static_cast<std::uint16_t>(sources_[i].instance);
    if (sources_[i].age >= 0 &&
        (drawn.effect.usage.layered == 0 || drawn.shows(instance, params.looks.layer))) {
      order_.push_back(i);
    }
  }
  if (trails) return;
  if (params.style.draw == DrawMode::ribbon) {
    sort_by([&](std::uint32_t i) { return sources_[i].instance; });
  } else if (params.style.sort == Sort::y) {
    sort_by([&](std::uint32_t i) { return sort_key(sources_[i].y); });
  } else if (params.style.sort == Sort::newest) {
    std::reverse(order_.begin(), order_.end());
  }
}

// A stable radix sort, which skips the bytes that all keys share.
template <class KeyOf>
void StyledQuads::sort_by(KeyOf key_of) {
  const std::size_t count = order_.size();
  for (Buffer<Keyed>& buffer : keyed_) buffer.reserve_discard(count);
  Keyed* from = keyed_[0].data();
  Keyed* to = keyed_[1].data();
  std::uint32_t differing = 0;
  for (std::size_t i = 0; i < count; ++i) {
    from[i] = {key_of(order_[i]), order_[i]};
    differing |= from[i].key ^ from[0].key;
  }
  for (int shift = 0; shift < 32; shift += 8) {
    if ((differing >> shift & 0xff) == 0) continue;
    std::array<std::uint32_t, 256> next{};
    for (std::size_t i = 0; i < count; ++i) ++next[from[i].key >> shift & 0xff];
    std::uint32_t total = 0;
    for (std::uint32_t& start : next) start = std::exchange(total, total + start);
    for (std::size_t i = 0; i < count; ++i) to[next[from[i].key >> shift & 0xff]++] = from[i];
    std::swap(from, to);
  }
  for (std::size_t i = 0; i < count; ++i) order_[i] = from[i].index;
}

void StyledQuads::gather(std::span<const std::uint32_t> indices, Jobs* jobs) {
  const std::size_t first = finished_.append(indices.size());
  parallel_chunks(jobs, indices.size(), kCopiesPerJob, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      finished_.quads()[first + i] = unsorted_.quads()[indices[i]];
      finished_.details()[first + i] = unsorted_.details()[indices[i]];
    }
  });
}

void StyledQuads::add_strips(const DrawnEffect& drawn, const EmitterParams& params,
                             std::span<const std::uint32_t> indices, float zoom,
                             std::size_t limit) {
  const StripBuilder builder(params.style, orient_, zoom, finished_);
  const auto instance_of = [&](std::uint32_t i) { return sources_[i].instance; };
  for_each_run(indices, instance_of, [&](std::span<const std::uint32_t> run) {
    const std::uint32_t owner = instance_of(run[0]);
    const InstanceParams& instance = drawn.context.instances[owner];
    if (params.style.draw == DrawMode::ribbon) {
      const std::uint32_t steps =
          drawn.context.now - static_cast<std::uint32_t>(drawn.world.instances[owner].start_step);
      const double back =
          instance.paused_steps_back >= 0 ? instance.paused_steps_back : drawn.steps_back;
      return builder.add_ribbon(unsorted_.quads(), unsorted_.details(), run,
                                {instance, steps - back});
    }
    const Vec2 end =
        instance.transform.point(params.has(feature::kLiveEmitter)
                                     ? drawn.context.live->emitters[owner][params.index].beam_end
                                     : params.style.beam.to);
    for (const std::uint32_t i : run) {
      if (finished_.size() >= limit) return;
      builder.add_beam(unsorted_.quads()[i], unsorted_.details()[i], sources_[i], end, instance);
    }
  });
}

void StyledQuads::copy(const Part& part, Quad* quads, QuadDetail* details, Jobs* jobs) {
  parallel_chunks(jobs, part.count, kCopiesPerJob, [&](std::size_t begin, std::size_t end) {
    std::copy_n(finished_.quads() + part.first + begin, end - begin, quads + begin);
    if (part.shading)
      std::copy_n(finished_.details() + part.first + begin, end - begin, details + begin);
  });
}

}  // namespace mote::render
