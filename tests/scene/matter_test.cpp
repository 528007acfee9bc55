// What is said of wrong liquids and flocks, and that the manual's scenes are valid.

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "support/scenes.hpp"

namespace mote::scene_test {
namespace {

TEST(SceneMatter, MistakesHaveTheirPlaceAndCause) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"[fluid]\nspacing = 1e-9", "s:4:11: fluid.spacing: must be at least 0.0001, not 1e-09"},
      {"[fluid]\nsubsteps = 65", "s:4:12: fluid.substeps: must be at most 64, not 65"},
      {"[flock]\nemitters = 'bird'", "s:4:12: flock.emitters: there is no emitter named \"bird\""},
      {"[collisions]\n[fluid]",
       "s:4:1: fluid.emitters: \"emitter0\" cannot be in both [fluid] and [collisions]"},
      {"[canvas]\nscale = 0", "s:4:9: canvas.scale: must be at least 1e-06, not 0"}};
  for (const auto& [text, message] : mistakes) {
    const LoadResult result = parse_scene(std::string("[[emitter]]\nrate = 9\n") + text, "s");
    EXPECT_FALSE(result.effect.has_value()) << text;
    EXPECT_THAT(lines_of(result), testing::ElementsAre(testing::StartsWith(message)));
  }
}

TEST(SceneMatter, TheScenesOfTheManualHaveNoWarnings) {
  int scenes = 0;
  for (const char* name : {"matter.md", "teaching.md"}) {
    std::ifstream file(MOTE_SOURCE_DIR "/docs/" + std::string(name));
    const std::string page(std::istreambuf_iterator<char>(file), {});
    for (std::size_t at = 0; (at = page.find("```toml\n", at)) != std::string::npos; ++scenes) {
      at += 8;
      std::string scene = page.substr(at, page.find("```", at) - at);
      constexpr std::string_view kTable = "particles = \"planets.csv\"";
      if (const std::size_t table = scene.find(kTable); table != std::string::npos) {
        scene.replace(table, kTable.size(), "burst = 1");
      }
      EXPECT_EQ(warnings_of(scene), Lines{}) << scene;
    }
  }
  EXPECT_EQ(scenes, 6);
}

}  // namespace
}  // namespace mote::scene_test
