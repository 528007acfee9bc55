// Loading the built-in scenes from memory, compiled and as text.

#include "mote/compiled.hpp"

#include <algorithm>
#include <numeric>

#include "game.hpp"
#include "mote/scene.hpp"
#include "suite.hpp"

namespace mote::bench {
namespace {

struct LoadTimes {
  std::vector<double> text, compiled, ratios;
};

/// Each is the best of several, so neither includes painting the built-in textures.
LoadTimes time_loading() {
  const auto best = [](const auto& load) {
    double least = cpu_time(load);
    for (int i = 0; i < 9; ++i) least = std::min(least, cpu_time(load));
    return least;
  };
  LoadTimes times;
  for (const BuiltInScene& scene : built_in_scenes()) {
    const std::vector<std::byte> bytes = save_compiled(parse_scene(scene.text, "").effect.value());
    times.text.push_back(best([&] { parse_scene(scene.text, "").effect.value(); }));
    times.compiled.push_back(best([&] { load_compiled(bytes).effect.value(); }));
    times.ratios.push_back(times.compiled.back() / times.text.back());
  }
  return times;
}

}  // namespace

void add_compiled_loading(Suite& suite) {
  const auto add = [&](const char* what, double (*figure)(const LoadTimes&), double most) {
    suite.expect_figure(
        std::string("compiled, percent of the text's time: ") + what,
        [figure] { return 100 * figure(time_loading()); }, most);
  };
  add(
      "all scenes",
      [](const LoadTimes& times) {
        return std::accumulate(times.compiled.begin(), times.compiled.end(), 0.0) /
               std::accumulate(times.text.begin(), times.text.end(), 0.0);
      },
      10);
  add(
      "the median", [](const LoadTimes& times) { return quantile(times.ratios, 0.5); }, 10);
  add(
      "the worst", [](const LoadTimes& times) { return quantile(times.ratios, 1); }, 10);
}

}  // namespace mote::bench
