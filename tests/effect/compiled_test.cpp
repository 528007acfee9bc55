// Compiled effects: the same effect comes back, and no damaged file gets through.

#include "support/compiled.hpp"

#include <gmock/gmock.h>

#include "effect/shared_effect.hpp"
#include "effect/signature.hpp"
#include "mote/digest.hpp"
#include "mote/film.hpp"
#include "mote/loop.hpp"
#include "support/fnv.hpp"
#include "support/played.hpp"
#include "support/random_effect.hpp"
#include "support/sandbox.hpp"
#include "support/scene_with_files.hpp"

namespace mote::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

/// The state and the pixels after a few steps.
std::pair<std::uint64_t, std::uint64_t> outcome_of(const Effect& effect) {
  Played played(effect);
  Film film(effect.canvas(), {.width = 64, .height = 48});
  const Picture picture = film.shoot(played.world, 9 / effect.step_rate());
  return {played.world.hash(), fnv1a(std::as_bytes(picture.pixels), kFnvStart)};
}

Effect reloaded(const Effect& effect, const std::vector<std::string>& settings = {}) {
  return effect_of(compiled_bytes(effect), settings);
}

void expect_same_effect(const Effect& got, const Effect& expected, bool play = true) {
  EXPECT_EQ(digest_of(got), digest_of(expected));
  EXPECT_EQ(got.capacity(), expected.capacity());
  if (play) {
    EXPECT_EQ(outcome_of(got), outcome_of(expected));
  }
}

std::string refusal_of(std::string_view bytes) {
  const LoadResult result = load_compiled_bytes(bytes);
  return result.effect ? "it loads" : to_string(result.diagnostics.at(0));
}

std::string refusal_after(const Effect& effect, void (*change)(EffectData&)) {
  EffectData data = data_of(effect);
  const Capacities capacities{std::vector<double>(data.emitters.size()), {}};
  change(data);
  return refusal_of(compiled_bytes(make_effect(std::move(data), capacities)));
}

TEST(Compiled, EveryBuiltInSceneComesBackWithAndWithoutSettings) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    SCOPED_TRACE(scene.name);
    const Effect effect = effect_of(scene.text);
    const bool is_quick = effect.capacity() < 5000;
    expect_same_effect(reloaded(effect), effect, is_quick);
    EXPECT_EQ(compiled_bytes(reloaded(effect)), compiled_bytes(effect));

    std::vector<std::string> settings{"seed=7"};
    if (!effect.variants().empty())
      settings.push_back("variant=" + std::string(effect.variants()[0]));
    expect_same_effect(reloaded(effect, settings), effect_of(scene.text, settings), is_quick);
  }
}

TEST(Compiled, RandomEffectsComeBack) {
  for (std::uint64_t seed = 1; seed <= 120; ++seed) {
    SCOPED_TRACE(seed);
    const Effect effect = random_effect(seed, {.crowd = 0.3, .wild = true});
    expect_same_effect(reloaded(effect), effect);
  }
}

TEST(Compiled, KeepsWhatWasLoadedFromOtherFiles) {
  const Effect effect = effect_with_files();
  expect_same_effect(reloaded(effect), effect);
  EXPECT_EQ(data_of(reloaded(effect)).exports.at(0).file, "out.png");
  for (const char* setting : {"params.power=9", "variant=ice", "emitter.grid.sprite.grid=[4, 1]",
                              "emitter.rows.size=20", "labels.size=20"}) {
    SCOPED_TRACE(setting);
    expect_same_effect(reloaded(effect, {setting}), effect_with_files({setting}));
  }
}

TEST(Compiled, RestoresASnapshotOfItsSourceScene) {
  Played played(effect_with_files());
  std::vector<std::byte> snapshot(played.step(10).world.save({}));
  played.world.save(snapshot);
  World other;
  const Effect compiled = reloaded(played.effect);
  ASSERT_EQ(other.restore(snapshot, {&compiled, 1}), Restored::ok);
  EXPECT_EQ(other.hash(), played.world.hash());
}

TEST(Compiled, ALoopComesBackAndRefusesSettings) {
  const Effect loop = make_loop(built_in("campfire"), 1.5, 1).effect;
  expect_same_effect(reloaded(loop), loop);
  EXPECT_THROW(reloaded(loop, {"seed=2"}), std::runtime_error);
}

// The bytes follow docs/compiled.md, and not the writer.
TEST(Compiled, AFileWrittenByHandLoads) {
  const std::string five = "\0\0\0\0\0\0\x14\x40"s;
  const std::string infinity = "\0\0\0\0\0\0\xf0\x7f"s;
  const std::string emitter =
      "\4draw\4glow"s + "\4rate" + five + "\4name\1a" + '\0' + "\0\0"s + '\0';
  const std::string body = "\0\7emitter\1"s + emitter + '\0' + infinity;
  const LoadResult result = load_compiled_bytes(file_with_body(body));
  ASSERT_TRUE(result.effect) << to_string(result.diagnostics.at(0));
  expect_same_effect(*result.effect, emitter_of("name = 'a'\nrate = 5\ndraw = 'glow'"));
}

// The file is kSceneWithFiles, as the first writer of that format saved it. It is never made again.
TEST(Compiled, AStoredFileOfFormat1IsStillItsScene) {
  const LoadResult stored =
      load_compiled_bytes(contents(MOTE_SOURCE_DIR "/tests/effect/format-1.motefx"));
  ASSERT_TRUE(stored.effect) << to_string(stored.diagnostics.at(0));
  const Signature got = signature_of(*stored.effect);
  const Signature expected = signature_of(effect_with_files());
  EXPECT_EQ(std::pair(got.keys, got.images), std::pair(expected.keys, expected.images));
}

TEST(Compiled, EveryCutAndEveryFlippedBitIsRefused) {
  const std::string file = compiled_bytes(built_in("fireworks"));
  const std::string body = body_of(file);
  for (std::size_t size = 0; size < file.size(); ++size) {
    ASSERT_FALSE(load_compiled_bytes(file.substr(0, size)).effect) << size;
    if (size < body.size()) {
      ASSERT_FALSE(load_compiled_bytes(file_with_body(body.substr(0, size))).effect) << size;
    }
    for (int bit = 0; bit < 8; ++bit) {
      std::string flipped = file;
      flipped[size] = static_cast<char>(flipped[size] ^ (1 << bit));
      ASSERT_FALSE(load_compiled_bytes(flipped).effect) << size;
    }
  }
}

TEST(Compiled, ARefusalNamesTheFileAndTheCause) {
  std::string file = compiled_bytes(built_in("fountain"));
  EXPECT_THAT(refusal_of("[[emitter]]"), HasSubstr("a.motefx: is not a compiled effect"));
  EXPECT_THAT(refusal_of(file.substr(0, 100)), HasSubstr("is cut off: it has 100 bytes"));
  EXPECT_THAT(refusal_of(std::string(file).insert(7, "\r")), HasSubstr("line ends were converted"));
  EXPECT_THAT(refusal_of(std::string(file).replace(40, 1, "~")), HasSubstr("checksum is wrong"));
  file[8] = 2;
  EXPECT_THAT(refusal_of(file), HasSubstr("in format 2, and this version of mote reads up to"));
}

TEST(Compiled, InvalidContentsAreRefusedWhateverTheChecksum) {
  const Effect effect = effect_with_files();
  EXPECT_THAT(refusal_after(effect, [](EffectData& e) { e.emitters[0].rate = -1; }),
              HasSubstr("rate must be at least 0, not -1"));
  EXPECT_THAT(
      refusal_after(effect, [](EffectData& e) { e.emitters[0].spawns = {{.emitter = "x"}}; }),
      HasSubstr(R"(emitter.0.spawn.0.emitter: there is no emitter named "x")"));
  EXPECT_THAT(refusal_after(effect, [](EffectData& e) { e.emitters[0].rate = 1e9; }),
              HasSubstr("the scene could hold"));
  EXPECT_THAT(refusal_after(effect,
                            [](EffectData& e) {
                              e.parameters.clear();
                              e.variants.clear();
                            }),
              HasSubstr("names a parameter that is gone"));
  EXPECT_THAT(refusal_after(effect, [](EffectData& e) { e.emitters[3].shape.stencil = {}; }),
              HasSubstr("an image is empty"));
  for (void (*change)(EffectData&) : {
           +[](EffectData& e) { e.emitters[1].sprite->image_count = 999; },
           +[](EffectData& e) { e.emitters[1].sprite->image_count = 0; },
           +[](EffectData& e) { e.emitters[1].sprite.reset(); },
           +[](EffectData& e) { e.emitters[1].trail->image = 999; },
           +[](EffectData& e) { e.emitters[0].color_map_image = 0; },
           +[](EffectData& e) { e.emitters[2].shape_image = 999; },
           +[](EffectData& e) { e.emitters[2].particles[0].glyphs[0].image = 999; },
       }) {
    EXPECT_THAT(refusal_after(effect, change), HasSubstr("do not fit its keys"));
  }
}

}  // namespace
}  // namespace mote::test
