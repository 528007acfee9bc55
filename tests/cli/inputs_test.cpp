// No command replaces a file that it has read.

#include <map>

#include "support/assets.hpp"
#include "support/command.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using scene_test::png_of;

class Inputs : public Cli {
 protected:
  Inputs() {
    for (const char* name : {"sprite.png", "shape.png", "packed.png", "frame_2.png", "dot.png"}) {
      folder.write(name, png_of({"ab", "cd"}));
    }
    folder.write("frames.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}},
                                    "meta": {"image": "packed.png"}})");
    folder.write("bodies.csv", "x,y,label\n1,2,a\n");
    fs::copy_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", folder / "font.ttf");
    folder.write("scene.toml", R"(canvas = { size = [16, 16], duration = 0.2 }
      labels.font = "font.ttf"
      emitter = [{ burst = 1, sprite = "sprite.png", particles = "bodies.csv" },
                 { burst = 1, sprite = "frame_2.png", shape = { type = "image", file = "shape.png" } },
                 { burst = 1, sprite = { atlas = "frames.json" } }])");
    folder.write("puff.pex", R"(<particleEmitterConfig><texture name="dot.png"/>
      <maxParticles value="5"/><particleLifeSpan value="1"/><duration value="-1"/>
      <startParticleSize value="9"/></particleEmitterConfig>)");
  }

  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> all;
    for (const std::string& name : folder.names()) {
      if (fs::is_regular_file(folder / name)) all[name] = folder.read(name);
    }
    return all;
  }

  void expect_refusal(const Strings& words) const {
    const auto before = files();
    expect_failure(2, words, "is an input");
    EXPECT_TRUE(files() == before) << testing::PrintToString(words);
  }

  /// Tries an output whose file `written` is each input in turn, through either kind of link.
  void expect_refusals(const Strings& words, const std::string& written,
                       const Strings& inputs) const {
    for (const std::string& input : inputs) {
      SCOPED_TRACE(input);
      fs::create_symlink(input, folder / written);
      expect_refusal(words);
      fs::remove(folder / written);
      fs::create_hard_link(folder / input, folder / written);
      expect_refusal(words);
      fs::remove(folder / written);
    }
  }

  const Strings scene_files{"scene.toml", "sprite.png",  "shape.png",  "packed.png",
                            "font.ttf",   "frames.json", "bodies.csv", "frame_2.png"};
};

TEST_F(Inputs, NoFormatOfRenderOrSimulateReplacesAnyFileOfTheScene) {
  for (const char* name : {"o.png", "o.gif", "o.apng", "o.webp", "o.mp4", "o.webm", "o.mov"}) {
    expect_refusals({"render", "scene.toml", "-o", name}, name, scene_files);
  }
  for (const char* written : {"o.png", "o.json"}) {
    expect_refusals({"render", "scene.toml", "-o", "o.png", "--sheet"}, written, scene_files);
  }
  expect_refusals({"render", "scene.toml", "-o", "o%d.png"}, "o3.png", scene_files);
  expect_refusals({"render", "scene.toml", "-o", "o%d.png", "--work", "w"}, "o3.png", scene_files);
  expect_refusals({"render", "scene.toml", "-o", "o.gif", "--work", "w"}, "o.gif", scene_files);
  expect_refusals({"simulate", "scene.toml", "-o", "o.csv"}, "o.csv", scene_files);
}

TEST_F(Inputs, TheUsualMistakesAreRefusedUnderAnySpelling) {
  fs::create_directory(folder / "sub");
  expect_refusal({"render", "scene.toml", "-o", "sub/../sprite.png", "--sheet"});
  expect_refusal({"render", "scene.toml", "-o", folder / "packed.png"});
  expect_refusal({"render", "scene.toml", "-o", "frames.png", "--sheet"});
  expect_refusal({"render", "scene.toml", "-o", "frame_%d.png"});
  expect_refusal({"simulate", "scene.toml", "-o", "./bodies.csv"});
  expect_refusal({"render", "fire", "--set", "emitter.0.sprite=dot.png", "-o", "dot.png"});
  // These frames stop short of the sprite.
  EXPECT_EQ(mote({"render", "scene.toml", "-o", "frame_%d.png", "--frames", "0:2"}).status, 0);
}

TEST_F(Inputs, AnImportedEffectsTexturesAndAnAtlassImagesCountToo) {
  const Strings sources{"puff.pex", "dot.png"};
  expect_refusals({"render", "puff.pex", "-o", "o.png"}, "o.png", sources);
  expect_refusals({"import", "puff.pex", "-o", "o.toml", "--force"}, "o.toml", sources);
  for (const char* written : {"o.png", "o.json"}) {
    expect_refusals({"atlas", "dot.png", "shape.png", "-o", "o.png"}, written,
                    {"dot.png", "shape.png"});
  }
}

}  // namespace
}  // namespace mote::test
