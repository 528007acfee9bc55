#include "mote/draw_list.hpp"

#include <algorithm>
#include <vector>

#include "access.hpp"
#include "atlas_builder.hpp"
#include "buffer.hpp"
#include "parallel.hpp"
#include "quad_kernel.hpp"
#include "sealed_effect.hpp"
#include "simulation.hpp"

namespace mote {
namespace {

// A longer list would push the particles out of L2 and not stay there itself.
constexpr std::size_t kLargestCachedList = std::size_t{3} << 19;

constexpr float kMarkerSize = 6;
constexpr Color kEmitterMarker{153, 153, 153, 255};
constexpr Color kAttractorMarker{0, 255, 0, 255};
constexpr Color kRepellerMarker{255, 0, 0, 255};

Blend blend_of(const Emitter& emitter) {
  if (emitter.blend == BlendAs::multiply) return Blend::multiply;
  return emitter.blend == BlendAs::screen ? Blend::screen : Blend::over;
}

/// Calls mark(place, colour) for the emitters that have births of their own, and for the fields
/// that have a place.
template <class Mark>
void for_each_marker(const EffectData& effect, Mark mark) {
  for (const Emitter& emitter : effect.emitters) {
    if (emitter.rate > 0 || emitter.burst.high > 0) mark(emitter.position, kEmitterMarker);
  }
  for (const Field& field : effect.fields) {
    if (field.type == FieldType::wind || field.type == FieldType::turbulence) continue;
    const bool repels = field.type == FieldType::point
                            ? field.mass * effect.gravitational_constant < 0
                            : field.type == FieldType::target && strength_of(field) < 0;
    mark(field.position, repels ? kRepellerMarker : kAttractorMarker);
  }
}

}  // namespace

struct DrawList::Impl {
  struct Layer {
    const Stage* stage;
    const Stream* stream;
    std::size_t rank;  // by effect, then emitter
  };

  void update_atlas(const Simulation& simulation) {
    const auto stages = simulation.stages();
    const auto same = [](const Effect& effect, const std::unique_ptr<Stage>& stage) {
      return &data_of(effect) == &data_of(stage->effect);
    };
    if (std::equal(packed.begin(), packed.end(), stages.begin(), stages.end(), same)) return;
    std::vector<Effect> effects;
    std::vector<const Image*> images;
    for (const auto& stage : stages) {
      effects.push_back(stage->effect);
      for (const Image& image : data_of(stage->effect).images) images.push_back(&image);
    }
    atlas.build(images);
    packed = std::move(effects);
  }

  void order_layers(const Simulation& simulation) {
    layers.clear();
    for (const auto& stage : simulation.stages()) {
      for (const Stream& stream : stage->streams) {
        if (stream.blocks.first != nullptr) layers.push_back({stage.get(), &stream, layers.size()});
      }
    }
    std::sort(layers.begin(), layers.end(), [](const Layer& a, const Layer& b) {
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

  void plan_jobs(const Simulation& simulation, float steps_back) {
    jobs.clear();
    for (const Layer& layer : layers) {
      const EmitterPlan& plan = layer.stream->plan;
      for (const Block* block = layer.stream->blocks.first; block != nullptr;) {
        QuadJob job{&plan, simulation.surroundings(*layer.stage), block, 0, count, 0};
        for (; block != nullptr && job.blocks < kRunBlocks; block = block->next, ++job.blocks) {
          job.quads += quads_in(*block, steps_back);
        }
        jobs.push_back(job);
        extend(job.quads, blend_of(*plan.source));
      }
    }
  }

  void gather_markers(const Simulation& simulation) {
    const InstanceTable& instances = simulation.instances();
    for (const auto& stage : simulation.stages()) {
      for (const std::uint16_t i : stage->playing) {
        for_each_marker(data_of(stage->effect), [&](Pair place, Color color) {
          markers.push_back({instances.origin_x[i] + narrow(place.x),
                             instances.origin_y[i] + narrow(place.y), kMarkerSize, kMarkerSize,
                             color, 0, Figure::circle});
        });
      }
    }
  }

  Buffer<Quad> storage;
  std::size_t count = 0;
  std::vector<Batch> batches;

  AtlasBuilder atlas;
  std::vector<Effect> packed;  // whose images the atlas holds, in order

  std::vector<Layer> layers;
  std::vector<QuadJob> jobs;
  std::vector<Quad> markers;

  // Choosing a kernel asks the CPU what it can do, which is slow.
  QuadKernel kernel = nullptr;
  Simd kernel_cap = Simd::best;
};

DrawList::DrawList() : impl_(std::make_unique<Impl>()) {}
DrawList::~DrawList() = default;
DrawList::DrawList(DrawList&& other) noexcept = default;
DrawList& DrawList::operator=(DrawList&& other) noexcept = default;

void DrawList::collect(const World& world, const DrawOptions& options) {
  Impl& list = *impl_;
  const Simulation& simulation = detail::Access::impl(world).simulation;
  const float steps_back = detail::Access::impl(world).steps_back();
  const Simd cap = simulation.options().execution.simd;
  if (list.kernel == nullptr || list.kernel_cap != cap) {
    list.kernel = quad_kernel(cap);
    list.kernel_cap = cap;
  }

  list.count = 0;
  list.batches.clear();
  list.markers.clear();
  try {
    list.update_atlas(simulation);
    list.order_layers(simulation);
    list.plan_jobs(simulation, steps_back);
    if (options.markers) list.gather_markers(simulation);
    list.extend(list.markers.size(), Blend::over);
    list.storage.make_room(list.count);
  } catch (...) {
    list.count = 0;
    list.batches.clear();
    throw;
  }

  Quad* const quads = list.storage.data();
  const QuadTarget target{quads, steps_back, list.count * sizeof(Quad) > kLargestCachedList};
  Jobs* const jobs = simulation.jobs_for(list.count);
  parallel_for(jobs, list.jobs.size(), [&](std::size_t i) {
    // One thread goes backward, to start on what the step left in the cache and to leave there what
    // the next step starts on. Several keep the step's order, and so each its own blocks.
    list.kernel(list.jobs[jobs != nullptr ? i : list.jobs.size() - 1 - i], target);
  });
  std::copy(list.markers.begin(), list.markers.end(), quads + (list.count - list.markers.size()));
}

std::span<const Quad> DrawList::quads() const { return {impl_->storage.data(), impl_->count}; }

std::span<const Batch> DrawList::batches() const {
  return {impl_->batches.data(), impl_->batches.size()};
}

Atlas DrawList::atlas() const { return impl_->atlas.view(); }

}  // namespace mote
