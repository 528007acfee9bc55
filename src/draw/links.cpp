#include "links.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sealed_effect.hpp"
#include "springs.hpp"

namespace mote {
namespace {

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
  // The fallen may be of an instance that is no longer playing.
  const bool with_fallen = steps_back > 0;
  roster_.call(stage, &EmitterPlan::linked, world.sole_instance < 0 || with_fallen, with_fallen);
  const Crowd all = roster_.everyone();
  roster_.for_each_sheet(jobs, [&](const Sheet& sheet) {
    Whereabouts found;
    locate_(sheet.plan, world, sheet.block, steps_back, found);
    sheet.put(found.x.data(), all.x);
    sheet.put(found.y.data(), all.y);
    sheet.put(found.radius.data(), all.radius);
    sheet.put(found.opacity.data(), all.mass);  // links that are only drawn have no use for mass
  });
  const bool fades = std::any_of(stage.streams.begin(), stage.streams.end(), [](const Stream& s) {
    return s.plan.linked && !s.plan.source->alpha_over_life.empty();
  });

  roster_.for_each_crowd([&](const Crowd& called) {
    const Crowd crowd = with_fallen ? without_absent(called) : called;
    grid_.reserve(crowd.count);
    if (!sort_for_links(crowd, narrow(links.distance), grid_, jobs)) return;
    if (fades) grid_.arrange(crowd.mass, crowd.radius);
    // The first scan counts, so that each stripe knows its place.
    std::array<std::size_t, Grid::kMostStripes> next{};
    grid_.scan([&](const PairBatch& pairs) { next[pairs.stripe] += pairs.count; });
    std::size_t end = quads.size();
    for (std::size_t& place : next) end += std::exchange(place, end);
    quads.resize(end);
    grid_.scan([&](const PairBatch& pairs) {
      write_(links, grid_.discs(), fades ? crowd.radius : nullptr, pairs,
             &quads[next[pairs.stripe]]);
      next[pairs.stripe] += pairs.count;
    });
  });
}

}  // namespace mote
