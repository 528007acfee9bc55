// Collecting has two phases. The first gives every quad its index in the list, on one thread. The
// second writes the quads, on any threads.

#include "mote/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/access.hpp"
#include "base/buffer.hpp"
#include "base/dispatch.hpp"
#include "base/heap_sort.hpp"
#include "base/parallel.hpp"
#include "effect/shared_effect.hpp"
#include "render/atlas/atlas_builder.hpp"
#include "render/list/cull_kernel.hpp"
#include "render/list/links.hpp"
#include "render/list/mesh_builder.hpp"
#include "render/list/overlays.hpp"
#include "render/list/quad_kernel.hpp"
#include "sim/world/simulation.hpp"

namespace mote {

using namespace render;

namespace {

Blend batch_blend(BlendMode mode) {
  if (mode == BlendMode::multiply) return Blend::multiply;
  return mode == BlendMode::screen ? Blend::screen : Blend::over;
}

}  // namespace

struct DrawList::Impl {
  /// An emitter that has something to draw.
  struct Layer {
    const EffectRuntime* effect;
    const EmitterRuntime* emitter;
    std::uint32_t first_frame;
    std::size_t order;  // by effect, then emitter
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
          links(simd) {}

    Simd cap;
    QuadKernel quads;
    TrailKernels trails;
    LocateKernel locate;
    CullKernel cull;
    LinkDrawer links;
  };

  void update_atlas(const WorldState& world, bool figures) {
    const auto same = [](const Effect& source, const auto& effect) { return effect->is(source); };
    if (std::equal(packed.begin(), packed.end(), world.effects.begin(), world.effects.end(),
                   same) &&
        (!figures || atlas.has_figures())) {
      return;
    }
    std::vector<Effect> effects;
    std::vector<std::uint32_t> starts;
    std::vector<const Image*> images;
    for (const auto& effect : world.effects) {
      effects.push_back(effect->source);
      starts.push_back(static_cast<std::uint32_t>(images.size()));
      for (const Image& image : data_of(effect->source).images) images.push_back(&image);
    }
    atlas.build(images, figures);
    packed = std::move(effects);
    first_frames = std::move(starts);
  }

  void sort_layers(const WorldState& world) {
    layers.clear();
    for (std::size_t i = 0; i < world.effects.size(); ++i) {
      for (const EmitterRuntime& emitter : world.effects[i]->emitters) {
        const auto has_blocks = [&](const ListKind& kind) {
          return (emitter.*kind.list).first != nullptr;
        };
        if (std::any_of(std::begin(kLists), std::end(kLists), has_blocks)) {
          layers.push_back({world.effects[i].get(), &emitter, first_frames[i], layers.size()});
        }
      }
    }
    heap_sort(layers, [](const Layer& a, const Layer& b) {
      return std::pair(a.emitter->params.looks.layer, a.order) <
             std::pair(b.emitter->params.looks.layer, b.order);
    });
  }

  /// Reserves the next `quads` indices, in the last batch if that has the same blend.
  void extend(std::size_t quads, Blend blend) {
    if (quads == 0) return;
    if (batches.empty() || batches.back().blend != blend) batches.push_back({count, 0, blend});
    batches.back().count += quads;
    count += quads;
  }

  /// Reserves indices for the quads that `add` appends to `extras`.
  template <class Add>
  void insert(Add add) {
    const std::size_t before = extras.size();
    add();
    if (extras.size() == before) return;
    insertions.push_back({before, extras.size() - before, count});
    extend(extras.size() - before, Blend::over);
  }

  void lay_out_layer(const WorldState& world, const Layer& layer, float steps_back, bool paused) {
    const EmitterRuntime& emitter = *layer.emitter;
    const EmitterParams& params = emitter.params;
    KernelContext context = world.kernel_context(*layer.effect);
    context.paused = paused;
    const auto add_jobs = [&](bool dead_trails, QuadKernel kernel, auto count_quads) {
      const BlockList& list = emitter.*list_kind(dead_trails, paused).list;
      for (const Block* block = list.first; block != nullptr;) {
        QuadJob job{&params, context, layer.first_frame, block, 0, count, 0};
        for (; block != nullptr && job.blocks < kRunBlocks; block = block->next, ++job.blocks) {
          job.quads += count_quads(*block);
        }
        jobs.emplace_back(kernel, job);
        extend(job.quads, batch_blend(params.looks.blend));
      }
    };
    if (params.has(feature::kTrail)) {
      const auto sections = [&](const Block& block) {
        return block.live * section_count(params.looks.trail);
      };
      add_jobs(true, kernels->trails.dead, sections);
      add_jobs(false, kernels->trails.live, sections);
    }
    add_jobs(false, kernels->quads,
             [&](const Block& block) { return quad_count(block, steps_back); });
  }

  /// The first phase.
  void lay_out(const WorldState& world, float steps_back, const DrawOptions& options) {
    insert([&] {
      for (const auto& effect : world.effects) add_colliders(world, *effect, extras);
    });
    linked.clear();
    for (const Layer& layer : layers) {
      if (layer.emitter->params.has(feature::kLinks) &&
          std::count(linked.begin(), linked.end(), layer.effect) == 0) {
        linked.push_back(layer.effect);
        insert([&] { kernels->links.add(world, *layer.effect, steps_back, extras); });
      }
      if (layer.effect->usage.paused > 0) lay_out_layer(world, layer, steps_back, true);
      lay_out_layer(world, layer, steps_back, false);
    }
    insert([&] {
      for (std::size_t i = 0; i < world.effects.size(); ++i) {
        add_labels(world, *world.effects[i], first_frames[i], kernels->locate, steps_back, extras);
      }
      if (!options.markers) return;
      for (const auto& effect : world.effects) add_markers(world, *effect, extras);
    });
  }

  Buffer<Quad> storage;
  std::size_t count = 0;
  std::vector<Batch> batches;
  MeshBuilder mesh;

  AtlasBuilder atlas;
  std::vector<Effect> packed;               // whose images the atlas holds, in order
  std::vector<std::uint32_t> first_frames;  // where the images of each of those begin

  std::vector<Layer> layers;
  std::vector<const EffectRuntime*> linked;  // whose links are already in the list
  std::vector<std::pair<QuadKernel, QuadJob>> jobs;
  std::vector<Quad> extras;  // colliders, links, labels and markers
  std::vector<Insertion> insertions;
  std::optional<Kernels> kernels;
};

DrawList::DrawList() : impl_(std::make_unique<Impl>()) {}
DrawList::~DrawList() = default;
DrawList::DrawList(DrawList&& other) noexcept = default;
DrawList& DrawList::operator=(DrawList&& other) noexcept = default;

void DrawList::collect(const World& world, const DrawOptions& options) {
  if (!(options.zoom > 0) || !std::isfinite(options.zoom)) {
    throw std::invalid_argument("a draw list's zoom must be positive and finite");
  }
  Impl& list = *impl_;
  const Simulation& simulation = detail::Access::impl(world).simulation;
  const WorldState& state = simulation.state;
  const float steps_back = simulation.interpolation.steps_back();
  const Simd cap = state.options.execution.simd;
  if (!list.kernels || list.kernels->cap != cap) list.kernels.emplace(cap);

  list.count = 0;
  list.batches.clear();
  list.mesh.clear();
  list.jobs.clear();
  list.extras.clear();
  list.insertions.clear();
  try {
    list.update_atlas(state, options.mesh);
    list.sort_layers(state);
    list.lay_out(state, steps_back, options);
    list.storage.reserve_discard(list.count);
  } catch (...) {
    list.count = 0;
    list.batches.clear();
    throw;
  }

  Quad* const quads = list.storage.data();
  const QuadTarget target{quads, steps_back, list.count * sizeof(Quad) > largest_cached_output()};
  Jobs* const jobs = state.jobs_for(list.count);
  // A single thread goes backward, to start on what the step left in the cache and to leave there
  // what the next step starts on. Several threads keep the step's order, so that each has its own
  // blocks. A list far larger than the cache goes forward too, since each job prefetches the next.
  const bool backward = jobs == nullptr && !target.bypass_cache;
  parallel_for(jobs, list.jobs.size(), [&](std::size_t i) {
    const auto& [kernel, job] = list.jobs[backward ? list.jobs.size() - 1 - i : i];
    kernel(job, target);
  });
  for (const Impl::Insertion& part : list.insertions) {
    std::copy_n(&list.extras[part.first], part.count, quads + part.index);
  }
  if (options.view) {
    list.count = list.kernels->cull(quads, list.batches, *options.view, options.zoom);
  }
  if (options.mesh) list.mesh.build(this->quads(), batches(), list.atlas, options.zoom, jobs);
}

std::span<const Quad> DrawList::quads() const { return {impl_->storage.data(), impl_->count}; }

std::span<const Batch> DrawList::batches() const {
  return {impl_->batches.data(), impl_->batches.size()};
}

Mesh DrawList::mesh() const { return impl_->mesh.view(); }

Atlas DrawList::atlas() const { return impl_->atlas.view(); }

}  // namespace mote
