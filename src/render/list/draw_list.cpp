// Collecting has two phases. The first gives every quad its index in the list, on one thread except
// for counting the sections of trails. The second writes the quads, on any threads.

#include "mote/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "base/access.hpp"
#include "base/buffer.hpp"
#include "base/dispatch.hpp"
#include "base/error.hpp"
#include "base/heap_sort.hpp"
#include "base/parallel.hpp"
#include "render/list/arrows.hpp"
#include "render/list/batch_list.hpp"
#include "render/list/cull_kernel.hpp"
#include "render/list/layer_sort.hpp"
#include "render/list/links.hpp"

#include "render/list/mesh_builder.hpp"
#include "render/list/overlays.hpp"
#include "render/list/quad_kernel.hpp"
#include "render/list/styled_quads.hpp"
#include "render/list/world_atlas.hpp"

namespace mote {

using namespace render;

namespace {

Blend batch_blend(BlendMode mode) {
  if (mode == BlendMode::multiply) return Blend::multiply;
  return mode == BlendMode::screen ? Blend::screen : Blend::over;
}

/// Puts `local` particles where their instances were, this far back in the last step.
void interpolate_transforms(const WorldState& world, const EffectRuntime& effect, float steps_back,
                            std::span<InstanceParams> instances) {
  for (const std::uint16_t instance : effect.playing) {
    const InstanceSlot& slot = world.instances[instance];
    const auto [displacement, turn, ticks] = slot.last_segment;
    if (ticks == 0) continue;
    Transform2D at = slot.transform;
    at.origin = {slot.previous_position.x - displacement.x * steps_back,
                 slot.previous_position.y - displacement.y * steps_back};
    at.set_turns(slot.previous_turns - turn * steps_back);
    instances[instance].transform = at;
    instances[instance].local_delta = DeltaTransform(slot.local_transform, at);
  }
}

}  // namespace

struct DrawList::Impl {
  /// What one emitter draws in one layer.
  struct Layer {
    double layer;
    std::size_t effect_order;
    std::size_t emitter;
    std::size_t drawn;  ///< Its index in `effects`.
    // Either a range of `tasks`, a bin of the sorter, or a part of the styled quads.
    std::size_t first_task = 0;
    std::size_t end_task = 0;
    std::optional<std::size_t> bin{};
    std::optional<std::size_t> part{};
  };

  struct Task {
    QuadKernel kernel;
    QuadJob job;
    float steps_back;
    /// If it writes to the sorter's scratch: the sorter's number for its first particle.
    std::optional<std::size_t> unsorted;
  };

  /// A range of `extras`, which is copied to `index` in the list after the second phase.
  struct Insertion {
    std::size_t first;
    std::size_t count;
    std::size_t index;
  };

  /// These are kept, since choosing a kernel queries the CPU, which is slow.
  struct Kernels {
    explicit Kernels(Simd simd)
        : cap(simd),
          quads(quad_kernel(simd)),
          trails(trail_kernels(simd)),
          locate(locate_kernel(simd)),
          cull(cull_kernel(simd)),
          links(simd),
          styled(simd) {}

    Simd cap;
    QuadKernel quads;
    TrailKernels trails;
    LocateKernel locate;
    CullKernel cull;
    LinkDrawer links;
    StyledQuads styled;
  };

  void add_effects(const WorldState& world, bool cosmetic, float steps_back,
                   const DrawOptions& options) {
    Vector<InstanceParams>& moved = moved_instances[cosmetic ? 1 : 0];
    moved.clear();
    world.effects.for_each_active([&](const EffectRuntime& effect) {
      DrawnEffect& drawn = effects.emplace_back(
          DrawnEffect{world, effect, world.kernel_context(effect), effect.steps_back(steps_back),
                      LayerRange{options.min_layer, options.max_layer}});
      if (options.interpolation < 1 && effect.usage.moving &&
          effect.compiled.has(feature::kLocalSpace)) {
        const InstanceParams* const all = drawn.context.instances;
        if (moved.empty()) moved.assign(all, all + world.instances.used());
        interpolate_transforms(world, effect, std::min(drawn.steps_back, 1.F), moved);
        drawn.context.instances = moved.data();
        drawn.context.local_deltas_pending = true;
      }
      const std::size_t order = effect.loaded.record + (cosmetic ? SIZE_MAX / 2 : 0);
      const std::size_t emitters = effect.loaded.source.emitter_count();  // without the timers
      for (std::size_t i = 0; i < emitters; ++i) add_layers(drawn, i, order, options.zoom);
    });
  }

  void add_layers(const DrawnEffect& drawn, std::size_t index, std::size_t order, float zoom) {
    const EmitterRuntime& emitter = drawn.effect.emitters[index];
    const auto has_blocks = [&](const ListKind& kind) {
      return (emitter.*kind.list).first != nullptr;
    };
    if (std::none_of(std::begin(kLists), std::end(kLists), has_blocks)) return;
    Layer layer{emitter.params.looks.layer, order, index, effects.size() - 1, tasks.size()};
    if (emitter.params.has(feature::kStyled)) return add_styled_layers(drawn, emitter, layer, zoom);
    const bool filtered = drawn.effect.usage.layered > 0;
    const std::size_t first_bin = sorter.bins.size();
    if (filtered) {
      drawn.world.particles.catch_up(emitter);  // the kernels will see copies of the headers
      sorter.select(drawn, emitter);
    }
    const std::size_t bins = sorter.bins.size() - first_bin;
    if (filtered ? bins == 0 : !drawn.range.includes(layer.layer)) return;

    for (const bool paused : {true, false}) add_tasks(drawn, emitter, paused, filtered, bins > 1);
    if (bins <= 1) {
      layer.layer += filtered ? sorter.bins.back().offset : 0;
      layer.end_task = tasks.size();
      layers.push_back(layer);
      return;
    }
    for (std::size_t bin = first_bin; bin < sorter.bins.size(); ++bin) {
      Layer& part = layers.emplace_back(layer);
      part.layer += sorter.bins[bin].offset;
      part.bin = bin;
    }
  }

  void add_styled_layers(const DrawnEffect& drawn, const EmitterRuntime& emitter,
                         const Layer& layer, float zoom) {
    StyledQuads& styled = kernels->styled;
    const std::size_t first = styled.parts.size();
    styled.add(drawn, emitter, zoom);
    for (std::size_t part = first; part < styled.parts.size(); ++part) {
      Layer& own = layers.emplace_back(layer);
      own.layer += styled.parts[part].layer;
      own.part = part;
    }
  }

  void add_tasks(const DrawnEffect& drawn, const EmitterRuntime& emitter, bool paused,
                 bool filtered, bool unsorted) {
    const EmitterParams& params = emitter.params;
    const auto first_of = [&](bool dead_trails) -> const Block* {
      const BlockList& list = emitter.*list_kind(dead_trails, paused).list;
      return filtered ? sorter.filter(list, paused) : list.first;
    };
    const auto add = [&](const Block* block, QuadKernel kernel, bool dead_trails, bool with_died) {
      while (block != nullptr) {
        QuadJob job{
            &params, drawn.context.for_list(paused),           drawn.effect.loaded.first_frame,
            block,   drawn.world.particles.run_deferred_steps, dead_trails};
        const auto first_particle = unsorted ? std::optional(sorter.added()) : std::nullopt;
        for (; block != nullptr && job.blocks < kRunBlocks; block = block->next, ++job.blocks) {
          job.quads += std::size_t{block->live} + (with_died ? block->died_count : 0U);
          if (unsorted) sorter.add(*block, with_died);
        }
        tasks.push_back({kernel, job, drawn.steps_back, first_particle});
      }
    };
    const Block* const particles = first_of(false);
    if (params.has(feature::kTrail)) {
      add(first_of(true), kernels->trails.write, true, false);
      add(particles, kernels->trails.write, false, false);
    }
    add(particles, kernels->quads, false, drawn.steps_back > 0);
  }

  /// Until now, every task has counted one quad for each particle.
  void count_quads(const WorldState& world, float zoom) {
    const TrailKernels& trails = kernels->trails;
    std::size_t nodes = 0;
    for (const Task& task : tasks) {
      if (task.kernel == trails.write) nodes += task.job.quads * task.job.params->looks.trail.nodes;
    }
    parallel_for(world.jobs_for(nodes), nodes > 0 ? tasks.size() : 0, [&](std::size_t i) {
      Task& task = tasks[i];
      if (task.kernel != trails.write) return;
      task.job.quads = trails.count(task.job, {nullptr, task.steps_back, zoom, false},
                                    task.unsorted ? sorter.quad_counts(*task.unsorted) : nullptr);
    });
    sorter.count_bins();
    std::size_t unsorted = 0;
    for (Task& task : tasks) {
      if (task.unsorted) task.job.first_quad = std::exchange(unsorted, unsorted + task.job.quads);
    }
  }

  /// Reserves indices for the quads that `add` appends to `extras`.
  template <class Add>
  void insert(Add add) {
    const std::size_t before = extras.size();
    add();
    if (extras.size() == before) return;
    insertions.push_back({before, extras.size() - before, layout.count});
    layout.extend(extras.size() - before, Blend::over);
  }

  /// See Shading::group.
  std::uint32_t group_of(std::size_t drawn) {
    if (!effects[drawn].effect.compiled.has(feature::kErase)) return 0;
    if (std::exchange(grouped_effect, drawn) != drawn || groups == 0) ++groups;
    return groups;
  }

  void lay_out_layer(const Layer& layer) {
    const DrawnEffect& drawn = effects[layer.drawn];
    const EmitterParams& params = drawn.effect.emitters[layer.emitter].params;
    if (params.has(feature::kLinks) && std::count(linked.begin(), linked.end(), layer.drawn) == 0) {
      linked.push_back(layer.drawn);
      insert([&] { kernels->links.add(drawn, extras); });
    }
    const Blend blend = batch_blend(params.looks.blend);
    const Material material = params.has(feature::kLiquid) ? Material::liquid : Material::plain;
    const Shading plain{.group = group_of(layer.drawn)};
    if (layer.part) {
      const StyledQuads::Part& part = kernels->styled.parts[*layer.part];
      Shading shading = part.shading.value_or(plain);
      shading.group = plain.group;
      if (part.count > 0) styled_parts.emplace_back(*layer.part, layout.count);
      layout.extend(part.count, blend, part.shading ? Material::shaded : Material::plain, shading);
    }
    if (layer.bin) {  // where trails and particles are one range
      sorter.bins[*layer.bin].next = layout.count;
      layout.extend(sorter.bins[*layer.bin].quads, blend,
                    params.has(feature::kTrail) ? Material::plain : material, plain);
    }
    for (std::size_t i = layer.first_task; i < layer.end_task; ++i) {
      tasks[i].job.first_quad = layout.count;
      layout.extend(tasks[i].job.quads, blend,
                    tasks[i].kernel == kernels->quads ? material : Material::plain, plain);
    }
  }

  /// The first phase.
  void lay_out(WorldData& world, float steps_back, const DrawOptions& options) {
    std::size_t blocks = 0;
    world.for_each_simulation([&](const Simulation& each) {
      bool filters = false;
      each.state.effects.for_each_active(
          [&](const EffectRuntime& effect) { filters = filters || effect.usage.layered > 0; });
      blocks += filters ? each.state.particles.pool.in_use() : 0;
    });
    sorter.reset(blocks);
    add_effects(world.simulation.state, false, steps_back, options);
    if (world.cosmetic) add_effects(world.cosmetic->state, true, steps_back, options);
    count_quads(world.simulation.state, options.zoom);
    heap_sort(layers, [](const Layer& a, const Layer& b) {
      return std::tie(a.layer, a.effect_order, a.emitter, a.drawn, a.bin, a.part) <
             std::tie(b.layer, b.effect_order, b.emitter, b.drawn, b.bin, b.part);
    });

    insert([&] {
      for (const DrawnEffect& drawn : effects) add_colliders(drawn, extras);
    });
    for (const Layer& layer : layers) lay_out_layer(layer);
    insert([&] {
      for (const DrawnEffect& drawn : effects) {
        if (drawn.effect.compiled.has(feature::kArrows)) add_arrows(drawn, kernels->locate, extras);
      }
      for (const DrawnEffect& drawn : effects) add_labels(drawn, kernels->locate, extras);
      if (!options.markers) return;
      for (const DrawnEffect& drawn : effects) add_markers(drawn, extras);
    });
    layout.finish();
    if (!layout.shadings.empty()) details.reserve_discard(layout.count);
  }

  void copy_styled_parts(Jobs* jobs) {
    for (const auto& [number, index] : styled_parts) {
      const StyledQuads::Part& part = kernels->styled.parts[number];
      kernels->styled.copy(part, output + index, part.shading ? details.data() + index : nullptr,
                           jobs);
    }
  }

  /// The caller's buffer is never read, since it may be write-combined memory.
  Quad* choose_destination(const DrawOptions& options) {
    const std::span<Quad> buffer = options.quad_buffer;
    if (layout.count <= buffer.size() && !options.view && !options.mesh &&
        reinterpret_cast<std::uintptr_t>(buffer.data()) % kCacheLine == 0) {
      return buffer.data();
    }
    storage.reserve_discard(layout.count);
    return storage.data();
  }

  Buffer<Quad> storage;
  Quad* output = nullptr;  // `storage`, or the caller's buffer
  Buffer<QuadDetail> details;
  BatchList layout;
  bool backward = false;  // the order in which the last collect() ran its tasks

  MeshBuilder mesh;

  std::shared_ptr<const AtlasBuilder> atlas;

  Vector<DrawnEffect> effects;
  Vector<InstanceParams> moved_instances[2];  // see interpolate_transforms()
  Vector<Layer> layers;
  Vector<std::size_t> linked;  // the effects whose links are already in the list
  Vector<Task> tasks;
  LayerSorter sorter;
  Vector<Quad> extras;  // colliders, links, labels and markers
  Vector<Insertion> insertions;
  Vector<std::pair<std::size_t, std::size_t>> styled_parts;  // each with its index in the list
  std::uint32_t groups = 0;
  std::size_t grouped_effect = 0;  // that of the last group
  std::optional<Kernels> kernels;
};

DrawList::DrawList() : impl_(std::make_unique<Impl>()) {}
DrawList::~DrawList() = default;
DrawList::DrawList(DrawList&& other) noexcept = default;
DrawList& DrawList::operator=(DrawList&& other) noexcept = default;

void DrawList::collect(const World& world, const DrawOptions& options) {
  if (!(options.zoom > 0) || !std::isfinite(options.zoom)) {
    throw_or_abort(std::invalid_argument("a draw list's zoom must be positive and finite"));
  }
  if (!(options.interpolation >= 0 && options.interpolation <= 1)) {
    throw_or_abort(std::invalid_argument("a draw list's interpolation must be from 0 to 1"));
  }
  Impl& list = *impl_;
  WorldData& data = detail::Access::impl(world);
  const WorldState& state = data.simulation.state;
  const float steps_back =
      std::min(data.interpolation.steps_back() + (1 - options.interpolation), 1.F);
  const Simd cap = state.options.execution.simd;
  if (!list.kernels || list.kernels->cap != cap) {
    list.kernels.emplace(cap);
    list.mesh = MeshBuilder(cap);
  }

  list.layout.clear();
  list.mesh.clear();
  list.effects.clear();
  list.layers.clear();
  list.linked.clear();
  list.tasks.clear();
  list.extras.clear();
  list.insertions.clear();
  list.kernels->styled.clear();
  list.styled_parts.clear();
  list.groups = 0;
  ScopeGuard guard([&] { list.layout.clear(); });
  auto lock = data.lock_for_reading();
  data.replay_steps = 0;
  list.atlas = update_atlas(data, options.mesh);
  lock.unlock();
  list.lay_out(data, steps_back, options);
  list.output = list.choose_destination(options);
  Quad* const unsorted = list.sorter.reserve_unsorted();
  guard.dismiss();

  Quad* const quads = list.output;
  const bool exceeds_cache = list.layout.count * sizeof(Quad) > kLargestCachedOutput;
  const bool bypass_cache = exceeds_cache && has_fast_streaming_stores();
  Jobs* const jobs = state.jobs_for(list.layout.count);
  // A single thread starts on what is still in the cache: where the step ended, or if that deferred
  // its work, where the last frame ended. Several threads keep the step's order, so that each has
  // its own blocks. A list far larger than the cache does too, since each job prefetches the next.
  const bool deferred = !list.tasks.empty() && list.tasks.front().job.first->deferred.any();
  list.backward = jobs == nullptr && !exceeds_cache && !(deferred && list.backward);
  const bool backward = list.backward;
  parallel_for(jobs, list.tasks.size(), [&](std::size_t i) {
    const Impl::Task& task = list.tasks[backward ? list.tasks.size() - 1 - i : i];
    task.kernel(task.job,
                {task.unsorted ? unsorted : quads, task.steps_back, options.zoom, bypass_cache});
  });
  list.sorter.scatter(quads);
  for (const Impl::Insertion& part : list.insertions) {
    std::copy_n(&list.extras[part.first], part.count, quads + part.index);
  }
  if (!list.styled_parts.empty()) list.copy_styled_parts(jobs);
  if (options.view) {
    list.layout.cull(list.kernels->cull, quads, list.details.data(), *options.view, options.zoom);
  }
  if (options.mesh) list.mesh.build(this->quads(), batches(), *list.atlas, options, jobs);
  if (quads != options.quad_buffer.data() && list.layout.count <= options.quad_buffer.size()) {
    list.output = options.quad_buffer.data();
    std::copy_n(quads, list.layout.count, list.output);
  }
}

std::span<const Quad> DrawList::quads() const { return {impl_->output, impl_->layout.count}; }

std::span<const Batch> DrawList::batches() const { return impl_->layout.batches; }

std::span<const Material> DrawList::materials() const { return impl_->layout.materials; }

std::span<const Shading> DrawList::shadings() const { return impl_->layout.shadings; }

std::span<const QuadDetail> DrawList::details() const {
  return {impl_->details.data(), impl_->layout.shadings.empty() ? 0 : impl_->layout.count};
}

Mesh DrawList::mesh() const { return impl_->mesh.view(); }

Atlas DrawList::atlas() const { return impl_->atlas ? impl_->atlas->view() : Atlas{}; }

}  // namespace mote
