// Every stated limit, at its edge and one beyond, and scenes that are legal but ask for too much.
// Each command runs in a process of its own, under caps on memory and on CPU time.

#include <sys/resource.h>

#include <functional>

#include "base/strings.hpp"
#include "effect/image/image_budget.hpp"
#include "effect/limits.hpp"
#include "mote/builder.hpp"
#include "support/command.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

using namespace limits;
using testing::HasSubstr;

constexpr rlim_t kMegabytes = 2000;  // of address space, which is more than is ever resident
constexpr rlim_t kSeconds = 30;

/// With each # in `text` as the number of that copy.
std::string copies(std::size_t count, const std::string& text) {
  const std::size_t mark = text.find('#');
  std::string all;
  for (std::size_t i = 0; i < count; ++i) {
    all += mark == std::string::npos ? text : std::string(text).replace(mark, 1, std::to_string(i));
  }
  return all;
}

class Limits : public Cli {
 protected:
  Outcome capped(const std::string& scene, const std::string& command,
                 rlim_t megabytes = kMegabytes) const {
    folder.write("s.toml", scene);
    const Strings caps{"prlimit", "--as=" + std::to_string(megabytes << 20),
                       "--cpu=" + std::to_string(kSeconds), MOTE_BINARY};
    return Subprocess(folder, joined(caps, split(command + " s.toml --threads 2", ' '))).wait();
  }

  static constexpr const char* kCheck = "check";
  static constexpr const char* kStep = "simulate --stats --time 0.04";
  static constexpr const char* kDraw = "render -o a.png --time 0.04";

  /// Gives what it printed, on either stream.
  std::string expect_done(const std::string& scene, const std::string& command,
                          rlim_t megabytes = kMegabytes) const {
    const Outcome outcome = capped(scene, command, megabytes);
    EXPECT_EQ(outcome.status, 0) << scene.substr(0, 200) << "\nsignal " << outcome.signal << "\n"
                                 << outcome.err.substr(0, 400);
    return outcome.out + outcome.err;
  }

  void expect_refused(const std::string& scene, const std::string& command,
                      const std::string& message) const {
    remove(folder / "a.png");
    const Outcome outcome = capped(scene, command);
    EXPECT_EQ(outcome.status, 1) << scene.substr(0, 200) << "\nsignal " << outcome.signal;
    EXPECT_THAT(outcome.err.substr(0, 1000), HasSubstr(message));
    for (const std::string& name : folder.names()) {
      EXPECT_TRUE(name != "a.png" && !name.starts_with('.')) << name;
    }
  }

  /// The scene of `most` works, and that of one more is refused with a message that names the
  /// limit.
  void expect_edge(std::size_t most, const std::function<std::string(std::size_t)>& scene,
                   const std::string& command = kDraw, const std::string& named = "") const {
    expect_done(scene(most), command);
    expect_refused(scene(most + 1), command,
                   named.empty() ? format_number(static_cast<double>(most)) : named);
  }

  void make_image(const std::string& name, std::size_t width, std::size_t height) const {
    const std::string size = std::to_string(width) + "x" + std::to_string(height);
    folder.write("white.toml", "canvas.background = 'white'");
    ASSERT_EQ(mote({"render", "white.toml", "--size", size, "-o", name}).status, 0);
  }
};

/// A scene with one key of its emitter.
std::string with(const std::string& key, const std::string& value) {
  return "[[emitter]]\nburst = 3\nlifetime = 1\n" + key + " = " + value + "\n";
}

std::string number(std::size_t value) { return std::to_string(value); }

TEST_F(Limits, OfTheText) {
  expect_edge(
      kFormat, [](std::size_t n) { return "format = " + number(n); }, kCheck, "format 1");
  expect_edge(
      kFileBytes, [](std::size_t n) { return with("size", "2").append(n, ' ').substr(0, n); },
      kCheck, "16 MiB");
  const auto name = [](std::size_t n) { return with("name", "'" + std::string(n, 'a') + "'"); };
  expect_edge(kNameBytes, name);
  expect_edge(kTextBytes, [](std::size_t n) {
    return with("particle", "[{ label = '" + std::string(n, 'W') + "' }]");
  });
  const auto tables = [](std::size_t n) { return "[[emitter]]\n" + copies(n, "a#.b = 1\n"); };
  expect_refused(tables(kTomlTables - 1), kCheck, "unknown key");
  expect_refused(tables(kTomlTables + 1), kCheck, "20000");
  for (const std::size_t depth : {kNesting + 1, kFileBytes / 8}) {
    expect_refused("a = " + copies(depth, "["), kCheck, "32 levels");
    expect_refused(copies(depth, "a.") + "a = 1", kCheck, "32 levels");
    expect_refused(copies(depth, R"({"a":)"), kCheck, "32 levels");
  }
  expect_refused("a = " + copies(kNesting - 1, "[") + copies(kNesting - 1, "]"), kCheck, "unknown");
  const Outcome swamped = capped(copies(500'000, "key# = 1\n"), kCheck);
  EXPECT_EQ(swamped.status, 1);
  EXPECT_EQ(split(swamped.err, '\n').size(), kErrors + 1);
}

TEST_F(Limits, OfTheLists) {
  const std::string one = with("speed", "50");
  expect_edge(kEmitters, [&](std::size_t n) { return copies(n, one); });
  expect_edge(kFields, [&](std::size_t n) { return one + copies(n, "[[field]]\nmass = #\n"); });
  expect_edge(kColliders,
              [&](std::size_t n) { return one + copies(n, "[[collider]]\nposition = [#, 9]\n"); });
  expect_edge(kSpawns, [&](std::size_t n) {
    return one + copies(n, "[[emitter.spawn]]\non = 'birth'\nemitter = 'emitter0'\n");
  });
  const auto list = [](const char* key, const char* item) {
    return [=](std::size_t n) { return with(key, "[" + copies(n, item) + "]"); };
  };
  expect_edge(kColors, list("color", "'red',"));
  expect_edge(kStops, list("size_over_life", "#,"));
  expect_edge(kStops, list("color_over_life", "'red',"));
}

TEST_F(Limits, OfLevels) {
  const auto collider = [](const std::string& shape) {
    return with("speed", "50") + "[[collider]]\ncolor = 'red'\nshape = { " + shape + " }\n";
  };
  const auto parabola = [](std::size_t count) {
    std::string points;
    for (std::size_t i = 0; i < count; ++i) points += "[" + number(i) + "," + number(i * i) + "],";
    return "points = [" + points + "]";
  };
  for (const std::string type : {"type = 'polygon', ", "type = 'chain', "}) {
    expect_edge(kPoints, [&](std::size_t n) { return collider(type + parabola(n)); });
  }
  for (const std::string type : {"type = 'polygon', ", "type = 'path', smooth = true, "}) {
    expect_edge(kPoints,
                [&](std::size_t n) { return with("shape", "{" + type + parabola(n) + "}"); });
  }
  expect_edge(kPoints, [&](std::size_t n) { return with("path", "{" + parabola(n) + "}"); });

  const auto map = [&](std::size_t columns, std::size_t rows) {
    return collider("type = 'tiles', rows = ['" + std::string(columns, '#') + "'," +
                    copies(rows - 1, "'.',") + "]");
  };
  expect_edge(kTileMapSide, [&](std::size_t n) { return map(n, 1); });
  expect_edge(kTileMapSide, [&](std::size_t n) { return map(1, n); });
  expect_edge(
      kTiles / kTileMapSide, [&](std::size_t n) { return map(kTileMapSide, n); }, kStep,
      number(kTiles));
}

TEST_F(Limits, OfParametersAndKeyframes) {
  const std::string one = with("speed", "50");
  const std::string power = "params.power = 1\n";
  expect_edge(kParameters,
              [&](std::size_t n) { return "[params]\n" + copies(n, "p# = 1\n") + one; });
  expect_edge(kVariants,
              [&](std::size_t n) { return power + copies(n, "variant.v#.power = 2\n") + one; });
  expect_edge(kStops, [](std::size_t n) {
    return with("animate", "{ of = 'rate', keys = [" + copies(n, "[#, 9],") + "] }");
  });
  expect_edge(kAnimations, [&](std::size_t n) {
    return with("animate", "[{ of = 'rate', keys = [[0, 9]] }," +
                               copies(n - 1, "{ of = 'spawn.#.chance', keys = [[0, 1]] },") + "]") +
           copies(kSpawns, "[[emitter.spawn]]\nemitter = 'emitter0'\n");
  });
  expect_edge(kDrivenPoints, [](std::size_t n) {
    return "params.to = [9, 9]\n" + with("path.points", "['$to'," + copies(n - 1, "[#, 0],") + "]");
  });
  expect_edge(kDrivenStops, [&](std::size_t n) {
    return power + with("size_over_life", "[" + copies(n, "'$power',") + "]");
  });
  expect_edge(kDelayedSpawns, [&](std::size_t n) {
    std::string scene;
    for (std::size_t i = 0; i < n; ++i) {
      scene += (i % kSpawns == 0 ? one : "") + "[[emitter.spawn]]\nemitter = 'last'\ndelay = 1\n";
    }
    return scene + with("name", "'last'");
  });
  expect_edge(
      kDrivenColliderPairs / 64,
      [&](std::size_t n) {
        return power + copies(64, one) + copies(n, "[[collider]]\nrotation = '$power'\n");
      },
      kDraw, number(kDrivenColliderPairs));
}

TEST_F(Limits, OfLooksMatterAndExports) {
  const auto table = [](const std::string& before) {
    return [=](std::size_t n) { return before + number(n) + "\n" + with("speed", "50"); };
  };
  expect_edge(kSubsteps, table("fluid.substeps = "));
  expect_edge(kSubsteps, table("collisions.substeps = "));
  expect_edge(64, [](std::size_t n) { return with("draw", "'polygon'\nsides = " + number(n)); });
  expect_edge(16,
              [](std::size_t n) { return with("draw", "'beam'\nbeam.branches = " + number(n)); });
  expect_edge(256, [](std::size_t n) { return "post.palette = [" + copies(n, "'red',") + "]"; });
  expect_edge(
      kExports, [](std::size_t n) { return copies(n, "[[export]]\nfile = 'e#.png'\n"); }, kCheck);
  expect_done("post.bloom.radius = 1e9\n" + with("intensity", "1000"), kDraw);
}

TEST_F(Limits, OfTheNumbers) {
  expect_edge(100'000,
              [](std::size_t n) { return "step_rate = " + number(n) + "\n" + with("rate", "9"); });
  expect_edge(
      20'000,
      [](std::size_t n) {
        return "step_rate = 1e5\nemitter.burst = 1\nemitter.lifetime = " + number(n);
      },
      kStep, format_number(kLifetimeSteps));
  expect_edge(
      10'000, [](std::size_t n) { return "step_rate = 100\n" + with("prewarm", number(n)); }, kStep,
      format_number(kPrewarmSteps));
  const auto all_at = [](std::size_t n) {
    std::string scene = R"(gravitational_constant = #
      gravitation = {}
      collisions = {}
      links = { distance = #, spring = #, width = # }
      field = [{ mass = # }, { type = "vortex", strength = # }, { type = "turbulence", strength = # }]
      emitter = { burst = 50, speed = #, spread = 180, gravity = [#, #], mass = #, size = [0, #] })";
    while (scene.find('#') != std::string::npos) scene.replace(scene.find('#'), 1, number(n));
    return scene;
  };
  const auto most = static_cast<std::size_t>(kMagnitude);
  expect_edge(most, all_at);
  EXPECT_THAT(expect_done(all_at(most), "simulate --time 60"), testing::Not(HasSubstr("nan")));
}

TEST_F(Limits, OfTheParticles) {
  const auto burst = [](const std::string& tables) {
    return [=](std::size_t n) {
      return tables + "\nemitter = [{ burst = 1 }, { burst = " + number(n - 1) + " }]";
    };
  };
  expect_edge(kParticles, burst(""), kCheck);
  expect_refused(burst("")(kParticles), kStep, "out of memory");
  EXPECT_THAT(expect_done(burst("")(kParticles), "simulate --stats --time 0", 8000),
              HasSubstr(R"("alive": 100000000, "emitted": 100000000, "dropped": 0)"));
  for (const char* table : {"gravitation = {}", "collisions = {}", "links.spring = 1"}) {
    expect_edge(kBodies, burst(table), kCheck);
    expect_refused(burst(table)(kBodies), kStep, "out of memory");
  }
  EXPECT_THAT(expect_done("emitter.rate = 1e9", kStep),
              HasSubstr(R"("alive": )" + number(kDefaultCapacity) + ","));
}

TEST_F(Limits, OfTables) {
  const std::string scene = "emitter.particles = 'a.csv'";
  folder.write("a.csv", "x\n1\n");
  resize_file(folder / "a.csv", kTableBytes + 1);
  expect_refused(scene, kCheck, "256 MiB");
  folder.write("a.csv", ("x\n1\n" + std::string(kTableBytes, '\n')).substr(0, kTableBytes));
  expect_done(scene, kStep);

  folder.write("a.csv", "x\n" + copies(kBodies, "1\n"));
  expect_refused(scene, kCheck, "out of memory");
  expect_done(scene, kCheck, 12'000);
  folder.write("a.csv", "x\n" + copies(kBodies + 1, "1\n"));
  EXPECT_THAT(capped(scene, kCheck, 12'000).err, HasSubstr(number(kBodies)));
}

TEST_F(Limits, OfImagesAndTheCanvas) {
  const auto canvas = [](std::size_t width, std::size_t height) {
    return "canvas.size = [" + number(width) + ", " + number(height) + "]\n" + with("size", "1e9");
  };
  expect_edge(kCanvasSide, [&](std::size_t n) { return canvas(n, 1); });
  expect_edge(
      8192, [&](std::size_t n) { return canvas(8192, n); }, kDraw, format_number(kCanvasPixels));

  make_image("wide.png", kImageSide, 1);
  make_image("large.png", 8192, 8192);
  expect_done(with("shape", "{ type = 'image', file = 'wide.png' }"), kDraw);
  for (const bool upright : {false, true}) {
    expect_edge(kFrameSide, [&](std::size_t n) {
      make_image("strip.png", upright ? 1 : n, upright ? n : 1);
      return with("sprite", "'strip.png'");
    });
  }
  expect_done(with("sprite", "'large.png'"), kDraw);
  expect_done(with("shape", "{ type = 'image', file = 'large.png' }"), kStep);
  expect_refused(with("sprite", "'large.png'") + with("sprite", "'dot'"), kCheck,
                 number(kImagePixels));
  const auto frames = [](std::size_t n) {
    return with("sprite", "{ file = 'wide.png', grid = [" + number(n - 1) + ", 1] }") +
           with("sprite", "'dot'");
  };
  expect_edge(kImages, frames);
}

TEST_F(Limits, SpawnsThatMultiplyWithoutEndStopAtTheCapacity) {
  for (const std::string spawn :
       {"on = 'birth', count = 2", "on = 'birth', count = 1e8, kill = true", "count = 1e8",
        "on = 'alive', rate = 600, count = 3", "on = 'collision', count = 9"}) {
    const std::string scene = R"(bounds = { size = [9, 9], edge = "bounce" }
      emitter = { burst = 1, capacity = 200000, lifetime = 0.02, speed = 900, spawn = { emitter = "emitter0", )" +
                              spawn + " } }";
    EXPECT_THAT(expect_done(scene, "simulate --stats --time 0.5", 200),
                HasSubstr("births were dropped"));
  }
  const std::string ring =
      copies(kEmitters, "[[emitter]]\nname = 'e#'\nburst = 1\nlifetime = 0\n" +
                            copies(kSpawns, "[[emitter.spawn]]\nemitter = 'e0'\n"));
  EXPECT_THAT(expect_done(ring, kStep), HasSubstr("births were dropped"));
}

TEST_F(Limits, AMillionOnOnePointTakeSecondsAndNotDays) {
  const std::string pile = "\nemitter.burst = 1000000";
  for (const std::string table :
       {"links.spring = 1", "collisions.response = 'bounce'", "collisions.response = 'merge'"}) {
    EXPECT_THAT(expect_done(table + pile, kStep, 800), HasSubstr("piled up"));
  }
  expect_done("gravitation = {}" + pile, kStep);
  expect_done("links = {}" + pile, kDraw, 1200);
  EXPECT_EQ(Played(effect_of("links = {}" + pile)).quads().size(), 9'000'000U);
}

TEST_F(Limits, WorkThatWouldTakeDaysIsRefusedOrWarnedOf) {
  const std::string refusal = "units of work, and the limit is 100000000000";
  expect_edge(
      447'212,
      [](std::size_t n) { return "gravitation.method = 'direct'\nemitter.burst = " + number(n); },
      kCheck, refusal);
  expect_refused(R"(step_rate = 1
    emitter = { burst = 1e6, capacity = 1e6, spawn = { on = "alive", rate = 1e5, emitter = "emitter0" } })",
                 kStep, refusal);
  expect_refused("emitter.burst = 1e8\n" + copies(kColliders, "[[collider]]\n"), kStep, refusal);
  EXPECT_THAT(expect_done("emitter = { burst = 1e6, prewarm = 1e4 }", kCheck),
              HasSubstr("prewarm: could take minutes"));
}

TEST_F(Limits, APictureThatWouldTakeHoursCanBeInterrupted) {
  folder.write("s.toml",
               "canvas.size = [4096, 4096]\nemitter = { burst = 1e5, size = 1e5, alpha = 0.5 }");
  Subprocess running = start(split("render s.toml -o a.png --time 0 --threads 1", ' '));
  ASSERT_TRUE(running.runs_until([&] { return running.peak_memory() > 60'000; }));
  EXPECT_EQ(folder.names().size(), 2U);
  running.send(SIGINT);
  EXPECT_EQ(running.wait().signal, SIGINT);
  EXPECT_EQ(folder.names(), Strings{"s.toml"});
}

/// Runs in a copy of this process, under the caps.
void expect_to_hold(const std::function<void()>& trial, rlim_t megabytes = kMegabytes) {
  const auto run = [&] {
    const rlimit memory{megabytes << 20, megabytes << 20};
    const rlimit time{kSeconds, kSeconds};
    if (setrlimit(RLIMIT_AS, &memory) != 0 || setrlimit(RLIMIT_CPU, &time) != 0) _exit(2);
    trial();
    _exit(testing::Test::HasFailure() ? 1 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

TEST(LimitsOfTheHeaders, AWorldHasUpTo65535Instances) {
  expect_to_hold([] {
    const Effect effect = emitter_of("burst = 1\n lifetime = 1");
    EXPECT_THROW(World({.max_instances = 65'536}), std::invalid_argument);
    World world({.max_instances = 65'535});
    for (int i = 0; i < 65'535; ++i)
      ASSERT_TRUE(world.play(effect, {.scale = i % 2 == 0 ? 1e9F : 0}));
    EXPECT_FALSE(world.play(effect));
    const std::vector<Quad> quads = quads_of(world);
    ASSERT_EQ(quads.size(), 65'535U);
    EXPECT_EQ(quads[0].width, 4 * 1000.F);
    EXPECT_EQ(quads[1].width, 4 * 0.001F);
    world.advance_to(2);
    EXPECT_EQ(world.events().size() + world.lost_events(), 65'535U);
    EXPECT_TRUE(world.play(effect));
  });
}

TEST(LimitsOfTheHeaders, ABudgetBeyondMemoryThrowsAndHarmsNothing) {
  expect_to_hold([] {
    EXPECT_THROW(World({.max_particles = kParticles + 1}), std::invalid_argument);
    EXPECT_THROW(World({.max_events = kParticles + 1}), std::invalid_argument);
    EXPECT_THROW(World({.step_rate = kStepRate + 1}), std::invalid_argument);
    EXPECT_THROW(World({.max_events = kParticles}), std::bad_alloc);
    World world({.step_rate = kStepRate, .max_particles = kParticles});
    EXPECT_THROW(world.play(emitter_of("burst = 1e8")), std::bad_alloc);
    world.update(1e30);
    EXPECT_EQ(world.steps(), kStepRate / 4);
  });
}

TEST(LimitsOfTheHeaders, AGamesBirthsStopAtAMillionOrTheBudget) {
  expect_to_hold([] {
    for (const std::size_t budget : {1000U, 2'000'000U}) {
      Played played(emitter_of("lifetime = 1"), {.keep = true}, budget);
      played.world.burst(played.instance, 0, 0xffff'ffff);
      played.world.set_rate(played.instance, 0, 1e300);
      EXPECT_EQ(played.step(3).counts().alive, std::min<std::size_t>(budget, 1'000'000));
    }
  });
}

TEST(LimitsOfTheHeaders, AWorldHasUpTo65520Images) {
  expect_to_hold([] {
    const auto with_frames = [](int count, int side = 1) {
      return EffectBuilder()
          .add_image("strip", count * side, 1,
                     std::vector<Color>(static_cast<std::size_t>(count * side)))
          .set("emitter.a.burst", 1)
          .set("emitter.a.sprite.file", "strip")
          .set("emitter.a.sprite.grid", {count, 1})
          .build()
          .effect;
    };
    EXPECT_TRUE(with_frames(4, kImageSide / 4));
    EXPECT_FALSE(with_frames(5, (kImageSide + 1) / 5));
    World world;
    for (int i = 0; i < 16; ++i) world.play(with_frames(4095).value());
    EXPECT_THROW(world.play(with_frames(1).value()), std::length_error);
    EXPECT_EQ(quads_of(world).size(), 16U);
  });
}

}  // namespace
}  // namespace mote::test
