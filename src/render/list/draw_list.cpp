#include "mote/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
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
#include "sim/simulation.hpp"

namespace mote {
namespace {

Blend blend_of(const Emitter& emitter) {
  if (emitter.blend == BlendMode::multiply) return Blend::multiply;
  return emitter.blend == BlendMode::screen ? Blend::screen : Blend::over;
}

}  // namespace

struct DrawList::Impl {
  struct Layer {
    const Stage* stage;
    const Stream* stream;
    std::size_t rank;  // by effect, then emitter
  };

  /// Quads that are made as the list is planned, and copied to their place afterward.
  struct Insertion {
    std::size_t first;
    std::size_t count;
    std::size_t place;
  };

  /// Choosing a kernel asks the CPU what it can do, which is slow.
  struct Tools {
    explicit Tools(Simd simd)
        : cap(simd),
          quads(quad_kernel(simd)),
          ribbons(ribbon_kernels(simd)),
          locate(locate_kernel(simd)),
          cull(cull_kernel(simd)),
          links(simd) {}

    Simd cap;
    QuadKernel quads;
    RibbonKernels ribbons;
    LocateKernel locate;
    CullKernel cull;
    LinkDrawer links;
  };

  void update_atlas(const Simulation& simulation, bool figures) {
    const auto stages = simulation.stages();
    const auto same = [](const Effect& effect, const std::unique_ptr<Stage>& stage) {
      return &data_of(effect) == &data_of(stage->effect);
    };
    const bool fresh = std::equal(packed.begin(), packed.end(), stages.begin(), stages.end(), same);
    if (fresh && (!figures || atlas.has_figures())) return;
    std::vector<Effect> effects;
    std::vector<const Image*> images;
    for (const auto& stage : stages) {
      effects.push_back(stage->effect);
      for (const Image& image : data_of(stage->effect).images) images.push_back(&image);
    }
    atlas.build(images, figures);
    packed = std::move(effects);
  }

  void order_layers(const Simulation& simulation) {
    layers.clear();
    for (const auto& stage : simulation.stages()) {
      for (const Stream& stream : stage->streams) {
        const auto holds = [&](const ListKind& kind) {
          return (stream.*kind.list).first != nullptr;
        };
        if (std::any_of(std::begin(kLists), std::end(kLists), holds))
          layers.push_back({stage.get(), &stream, layers.size()});
      }
    }
    heap_sort(layers, [](const Layer& a, const Layer& b) {
      return std::pair(a.stream->plan.source->layer, a.rank) <
             std::pair(b.stream->plan.source->layer, b.rank);
    });
  }

  /// Takes the next `quads` places, in the last batch if its blend will do.
  void extend(std::size_t quads, Blend blend) {
    if (quads == 0) return;
    if (batches.empty() || batches.back().blend != blend) batches.push_back({count, 0, blend});
    batches.back().count += quads;
    count += quads;
  }

  /// Takes places for what `add` appends to the extras.
  template <class Add>
  void insert(Add add) {
    const std::size_t before = extras.size();
    add();
    if (extras.size() == before) return;
    insertions.push_back({before, extras.size() - before, count});
    extend(extras.size() - before, Blend::over);
  }

  void plan_layer(const Simulation& simulation, const Layer& layer, float steps_back, bool paused) {
    const EmitterPlan& plan = layer.stream->plan;
    Surroundings world = simulation.surroundings(*layer.stage);
    world.paused = paused;
    const Stream& stream = *layer.stream;
    const BlockList& living = paused ? stream.paused_blocks : stream.blocks;
    const auto plan_jobs = [&](const BlockList& blocks, QuadKernel kernel, auto quads_of) {
      for (const Block* block = blocks.first; block != nullptr;) {
        QuadJob job{&plan, world, block, 0, count, 0};
        for (; block != nullptr && job.blocks < kRunBlocks; block = block->next, ++job.blocks) {
          job.quads += quads_of(*block);
        }
        jobs.emplace_back(kernel, job);
        extend(job.quads, blend_of(*plan.source));
      }
    };
    if (plan.trail) {
      const auto sections = [&](const Block& block) {
        return block.live * sections_in(*plan.trail);
      };
      plan_jobs(paused ? stream.paused_remains : stream.remains, tools->ribbons.of_remains,
                sections);
      plan_jobs(living, tools->ribbons.of_living, sections);
    }
    plan_jobs(living, tools->quads,
              [&](const Block& block) { return quads_in(block, steps_back); });
  }

  /// Gives every quad its place.
  void plan(const Simulation& simulation, float steps_back, const DrawOptions& options) {
    insert([&] { add_colliders(simulation, extras); });
    linked.clear();
    for (const Layer& layer : layers) {
      if (layer.stream->plan.linked && std::count(linked.begin(), linked.end(), layer.stage) == 0) {
        linked.push_back(layer.stage);
        insert([&] { tools->links.add(simulation, *layer.stage, steps_back, extras); });
      }
      if (layer.stage->paused > 0) plan_layer(simulation, layer, steps_back, true);
      plan_layer(simulation, layer, steps_back, false);
    }
    insert([&] {
      add_labels(simulation, tools->locate, steps_back, extras);
      if (options.markers) add_markers(simulation, extras);
    });
  }

  Buffer<Quad> storage;
  std::size_t count = 0;
  std::vector<Batch> batches;
  MeshBuilder mesh;

  AtlasBuilder atlas;
  std::vector<Effect> packed;  // whose images the atlas holds, in order

  std::vector<Layer> layers;
  std::vector<const Stage*> linked;  // whose links are in the list already
  std::vector<std::pair<QuadKernel, QuadJob>> jobs;
  std::vector<Quad> extras;
  std::vector<Insertion> insertions;
  std::optional<Tools> tools;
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
  const float steps_back = detail::Access::impl(world).steps_back();
  const Simd cap = simulation.options().execution.simd;
  if (!list.tools || list.tools->cap != cap) list.tools.emplace(cap);

  list.count = 0;
  list.batches.clear();
  list.mesh.clear();
  list.jobs.clear();
  list.extras.clear();
  list.insertions.clear();
  try {
    list.update_atlas(simulation, options.mesh);
    list.order_layers(simulation);
    list.plan(simulation, steps_back, options);
    list.storage.reserve_discard(list.count);
  } catch (...) {
    list.count = 0;
    list.batches.clear();
    throw;
  }

  Quad* const quads = list.storage.data();
  const QuadTarget target{quads, steps_back, list.count * sizeof(Quad) > largest_cached_output()};
  Jobs* const jobs = simulation.jobs_for(list.count);
  // One thread goes backward, to start on what the step left in the cache and to leave there what
  // the next step starts on. Several keep the step's order, and so each its own blocks. Far beyond
  // the cache, it counts for more that each job fetches the start of the next.
  const bool backward = jobs == nullptr && !target.bypass_cache;
  parallel_for(jobs, list.jobs.size(), [&](std::size_t i) {
    const auto& [kernel, job] = list.jobs[backward ? list.jobs.size() - 1 - i : i];
    kernel(job, target);
  });
  for (const Impl::Insertion& part : list.insertions) {
    std::copy_n(&list.extras[part.first], part.count, quads + part.place);
  }
  if (options.view) list.count = list.tools->cull(quads, list.batches, *options.view, options.zoom);
  if (options.mesh) list.mesh.build(this->quads(), batches(), list.atlas, options.zoom, jobs);
}

std::span<const Quad> DrawList::quads() const { return {impl_->storage.data(), impl_->count}; }

std::span<const Batch> DrawList::batches() const {
  return {impl_->batches.data(), impl_->batches.size()};
}

Mesh DrawList::mesh() const { return impl_->mesh.view(); }

Atlas DrawList::atlas() const { return impl_->atlas.view(); }

}  // namespace mote
