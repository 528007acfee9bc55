#include "render/list/links.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "effect/shared_effect.hpp"
#include "interact/springs/springs.hpp"
#include "sim/traits.hpp"

namespace mote {
namespace {

// A pile would have 64 lines for each particle, which take fifty times the memory of the particles.
constexpr std::size_t kLinesEach = 8;
constexpr std::size_t kLinesInAnyCase = 4'000'000;

Crowd without_absent(Crowd crowd) {
  const std::size_t count = std::exchange(crowd.count, 0);
  for (std::size_t row = 0; row < count; ++row) {
    crowd.x[crowd.count] = crowd.x[row];
    crowd.y[crowd.count] = crowd.y[row];
    crowd.mass[crowd.count] = crowd.mass[row];
    crowd.count += crowd.radius[row] >= 0 ? 1U : 0U;
  }
  return crowd;
}

}  // namespace

void LinkDrawer::add(const Simulation& simulation, const Stage& stage, float steps_back,
                     std::vector<Quad>& quads) {
  const Links& links = data_of(stage.effect).links.value();
  if (links.width == 0 || links.color.a == 0) return;
  Jobs* const jobs = simulation.options().execution.jobs;
  const Surroundings world = simulation.surroundings(stage);
  const bool between = steps_back > 0 || stage.paused > 0;
  roster_.call(stage, &EmitterPlan::linked, world.sole_instance, {steps_back > 0, true});
  const Crowd all = roster_.everyone();
  roster_.for_each_sheet(jobs, [&](const Sheet& sheet) {
    Whereabouts found;
    Surroundings own = world;
    own.paused = sheet.paused;
    locate_(sheet.plan, own, sheet.block, steps_back, found);
    sheet.put(found.x.data(), all.x);
    sheet.put(found.y.data(), all.y);
    sheet.put(found.radius.data(), all.radius);
    sheet.put(found.opacity.data(), all.mass);  // links that are only drawn have no use for mass
  });
  const bool fades = std::any_of(stage.streams.begin(), stage.streams.end(), [](const Stream& s) {
    return s.plan.linked && !s.plan.source->alpha_over_life.empty();
  });

  const std::size_t most = quads.size() + std::max(kLinesInAnyCase, kLinesEach * all.count);
  roster_.for_each_crowd([&](const Crowd& called, std::uint16_t instance) {
    const Stance& stance = world.stances[instance];
    const float distance = narrow(links.distance * stance.frame.scale);
    const LineStyle style{narrow(links.width * stance.frame.scale), links.fade ? 1 / distance : 0,
                          multiply_colors(pack(links.color), stance.tint)};
    const Crowd crowd = between ? without_absent(called) : called;
    grid_.reserve(crowd.count);
    if (!sort_for_links(crowd, distance, grid_, jobs)) return;
    if (fades) grid_.arrange(crowd.mass, crowd.radius);
    // The first scan counts, so that each stripe knows its place.
    std::array<std::size_t, Grid::kMostStripes> next{};
    grid_.scan([&](const PairBatch& pairs) { next[pairs.stripe] += pairs.count; });
    std::size_t end = quads.size();
    for (std::size_t& place : next) end += std::exchange(place, end);
    quads.resize(std::min(end, most));
    grid_.scan([&](PairBatch pairs) {
      if (next[pairs.stripe] >= most) return;
      pairs.count = std::min(pairs.count, most - next[pairs.stripe]);
      write_(style, grid_.discs(), fades ? crowd.radius : nullptr, pairs,
             &quads[next[pairs.stripe]]);
      next[pairs.stripe] += pairs.count;
    });
  });
}

}  // namespace mote
