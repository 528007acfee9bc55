#include "render/list/links.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "interact/springs/springs.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/solvers/step_gather.hpp"

namespace mote::render {
namespace {

// The number of lines is limited to the larger of these. A dense pile would otherwise have 64 for
// each particle, which take fifty times the memory of the particles.
constexpr std::size_t kMaxLinesPerParticle = 8;
constexpr std::size_t kMaxLines = 4'000'000;

/// Removes the rows of particles that are not yet born, or already dead, at the drawn time.
BodyArrays without_absent(BodyArrays bodies) {
  const std::size_t count = std::exchange(bodies.count, 0);
  for (std::size_t row = 0; row < count; ++row) {
    bodies.x[bodies.count] = bodies.x[row];
    bodies.y[bodies.count] = bodies.y[row];
    bodies.mass[bodies.count] = bodies.mass[row];
    bodies.count += bodies.radius[row] >= 0 ? 1U : 0U;
  }
  return bodies;
}

}  // namespace

void LinkDrawer::add(const DrawnEffect& drawn, Vector<Quad>& quads) {
  const EffectRuntime& effect = drawn.effect;
  const KernelContext& context = drawn.context;
  const float steps_back = drawn.steps_back;
  const LinkParams& links = effect.compiled.links;
  if (links.width == 0 || links.color >> 24 == 0) return;
  Jobs* const jobs = drawn.world.options.execution.jobs;
  const bool interpolated = steps_back > 0 || effect.usage.frozen > 0;
  bodies_.assign_rows(effect, feature::kLinks, context.sole_instance,
                      {.died = steps_back > 0, .paused = true});
  const BodyArrays all = bodies_.all();
  bodies_.for_each_block(jobs, [&](const BlockRows& rows) {
    InterpolatedParticles found;
    locate_(rows.params, context.for_list(rows.paused), rows.block, steps_back, found);
    rows.gather(found.x.data(), all.x);
    rows.gather(found.y.data(), all.y);
    rows.gather(found.radius.data(), all.radius);
    rows.gather(found.opacity.data(), all.mass);  // drawing has no other use for this array
  });
  bool fades = false;
  auto layer = static_cast<double>(kHiddenLayer);
  for (const EmitterParams& params : effect.compiled.emitters) {
    if (!params.has(feature::kLinks)) continue;
    fades = fades || params.has(feature::kAlphaCurve);
    layer = std::min(layer, params.looks.layer);
  }

  const BoundsParams* const bounds = shared_wrapping_bounds(effect.compiled, feature::kLinks);
  const std::size_t limit = quads.size() + std::max(kMaxLines, kMaxLinesPerParticle * all.count);
  bodies_.for_each_instance([&](const BodyArrays& gathered, std::uint16_t index) {
    if (!drawn.shows(index, layer)) return;
    const InstanceParams& instance = context.instances[index];
    const float distance = narrow(links.distance * instance.transform.scale);
    const LineStyle style{narrow(links.width * instance.transform.scale),
                          links.fade ? 1 / distance : 0,
                          multiply_colors(links.color, instance.tint)};
    const BodyArrays bodies = interpolated ? without_absent(gathered) : gathered;
    const interact::WrapRect wrap = wrap_rect(bounds, instance.transform);
    edges_.reserve(bodies.count, wrap.wraps(), grid_);
    // A link across an edge is drawn from each of its ends, and hangs out over that edge.
    const auto add_edge_link = [&](std::uint32_t a, std::uint32_t b, Vec2 offset) {
      if (quads.size() + 2 > limit) return;
      const float x[] = {bodies.x[a], bodies.x[b], bodies.x[a] + offset.x, bodies.x[b] - offset.x};
      const float y[] = {bodies.y[a], bodies.y[b], bodies.y[a] + offset.y, bodies.y[b] - offset.y};
      const float opacity[] = {bodies.mass[a], bodies.mass[b], bodies.mass[b], bodies.mass[a]};
      static constexpr std::uint32_t kEnds[2][interact::kArrayPadding] = {{0, 1}, {2, 3}};
      quads.resize(quads.size() + 2);
      write_(style, {4, x, y}, fades ? opacity : nullptr, {0, 2, kEnds[0], kEnds[1]},
             &quads[quads.size() - 2]);
    };
    interact::for_each_edge_link(bodies, distance, wrap, edges_, grid_, add_edge_link);
    if (!interact::sort_for_links(bodies, distance, grid_, jobs)) return;
    if (fades) grid_.to_grid_order(bodies.mass, bodies.radius);
    // The first scan counts, so that each stripe knows where its lines go.
    std::array<std::size_t, interact::Grid::kMaxStripes> next{};
    grid_.scan([&](const interact::PairBatch& pairs) { next[pairs.stripe] += pairs.count; });
    std::size_t end = quads.size();
    for (std::size_t& offset : next) end += std::exchange(offset, end);
    quads.resize(std::min(end, limit));
    grid_.scan([&](interact::PairBatch pairs) {
      if (next[pairs.stripe] >= limit) return;
      pairs.count = std::min(pairs.count, limit - next[pairs.stripe]);
      write_(style, grid_.discs(), fades ? bodies.radius : nullptr, pairs,
             &quads[next[pairs.stripe]]);
      next[pairs.stripe] += pairs.count;
    });
  });
}

}  // namespace mote::render
