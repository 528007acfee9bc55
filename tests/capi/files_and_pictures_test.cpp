// Compiled effects, loops, imports and the software renderer, against the C++ API.

#include <gmock/gmock.h>

#include "capi/fixture.hpp"
#include "mote/digest.hpp"
#include "mote/film.hpp"
#include "mote/import.hpp"
#include "mote/loop.hpp"
#include "support/compiled.hpp"

namespace mote::test::twins {
namespace {

Owned<mote_film> new_film(const mote_effect* canvas, const mote_film_options* options,
                          mote_error* error = nullptr) {
  return {mote_film_create(canvas, options, error), mote_film_destroy};
}

bool same_picture(const mote_picture& got, const Picture& expected) {
  return got.width == expected.width &&
         same_bytes(got.pixels, static_cast<std::size_t>(got.width) * got.height, expected.pixels);
}

TEST_F(CApi, SavesAndLoadsCompiledEffects) {
  std::string bytes(mote_save_compiled(c_effect.get(), nullptr, 0), '?');
  EXPECT_EQ(mote_save_compiled(c_effect.get(), bytes.data(), bytes.size() - 1), bytes.size());
  EXPECT_EQ(bytes[0], '?');
  mote_save_compiled(c_effect.get(), bytes.data(), bytes.size());
  EXPECT_EQ(bytes, compiled_bytes(effect));
  const auto loaded = own(mote_load_compiled(bytes.data(), bytes.size(), &error));
  EXPECT_EQ(mote_effect_digest(loaded.get()), digest_of(effect));

  EXPECT_EQ(mote_load_compiled(bytes.data(), 50, &error), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_SCENE);
  EXPECT_THAT(error.message, testing::HasSubstr("is cut off"));
  EXPECT_EQ(mote_load_compiled(nullptr, 50, &error), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
}

TEST_F(CApi, MakesLoops) {
  double start = 0;
  const auto looped = own(mote_make_loop(c_effect.get(), 2, 5, &start, &error));
  const Loop loop = make_loop(effect, 2, 5);
  EXPECT_EQ(mote_effect_digest(looped.get()), digest_of(loop.effect));
  EXPECT_EQ(start, loop.start);
  EXPECT_EQ(mote_make_loop(parsed("emitter.rate = 5").get(), 2, 5, nullptr, &error), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_SCENE);
  EXPECT_THAT(error.message, testing::HasSubstr("never die"));
}

TEST_F(CApi, ShootsTheSamePictures) {
  auto options = defaults(mote_film_defaults);
  options.width = 120;
  options.height = 90;
  const auto c_film = new_film(c_effect.get(), &options);
  Film film(effect.canvas(), {120, 90});
  const mote_color red{200, 0, 0, 255};
  const mote_picture backdrop{1, 1, &red};
  const Color same_red{200, 0, 0, 255};
  ASSERT_EQ(mote_film_set_backdrop(c_film.get(), &backdrop, &error), MOTE_OK);
  film.set_backdrop({1, 1, {&same_red, 1}});
  EXPECT_TRUE(same_picture(mote_film_shoot(c_film.get(), c, 0.4, &error), film.shoot(world, 0.4)));

  std::vector<std::byte> saved(mote_film_save(c_film.get(), nullptr, 0));
  mote_film_save(c_film.get(), saved.data(), saved.size());
  EXPECT_TRUE(mote_film_restore(c_film.get(), saved.data(), saved.size()));
  EXPECT_FALSE(mote_film_restore(c_film.get(), saved.data(), 3));

  EXPECT_EQ(mote_film_shoot(c_film.get(), c, -1, &error).pixels, nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
  options.width = -1;
  EXPECT_EQ(new_film(nullptr, &options, &error), nullptr);
}

TEST_F(CApi, DrawsAListAboutACameraAsACanvasThereWouldShowIt) {
  auto options = defaults(mote_film_defaults);
  options.width = 120;
  options.height = 90;
  options.scale = 2;
  options.transparent = true;
  const auto c_film = new_film(nullptr, &options);
  mote_advance_to(c, 0.4);
  const auto list = own(mote_draw_list_create(nullptr));
  mote_collect(list.get(), c, nullptr, nullptr);

  for (const Vec2 center : {Vec2{20, -10}, Vec2{}}) {
    Film film({.width = 120, .height = 90, .center = center, .scale = 2}, {.transparent = true});
    const Picture expected = film.shoot(world, 0.4);
    ASSERT_NE(std::count(expected.pixels.begin(), expected.pixels.end(), Color{0, 0, 0, 0}),
              120 * 90);
    EXPECT_TRUE(same_picture(
        center.x != 0 ? mote_film_draw(c_film.get(), list.get(), center.x, center.y, &error)
                      : mote_film_shoot(c_film.get(), c, 0.4, &error),
        expected));
  }
}

TEST_F(CApi, ImportsTheSameTextAndFiles) {
  const char* const file = MOTE_SOURCE_DIR "/tests/import/files/jet.plist";
  const Owned<mote_import> imported{mote_import_scene(file, nullptr, &error), mote_import_destroy};
  const ImportedScene expected = import_scene(file).scene.value();
  EXPECT_EQ(mote_import_text(imported.get()), expected.text);
  const void* bytes = nullptr;
  std::size_t size = 0;
  EXPECT_EQ(mote_import_file(imported.get(), 0, &bytes, &size), expected.files.at(0).name);
  EXPECT_EQ(std::string(static_cast<const char*>(bytes), size), expected.files[0].bytes);
  EXPECT_EQ(mote_import_file(imported.get(), 1, &bytes, &size), nullptr);
  EXPECT_NE(mote_import_emitter(imported.get(), 0), nullptr);

  EXPECT_EQ(mote_import_scene("missing.plist", nullptr, &error), nullptr);
  EXPECT_STREQ(error.message, "missing.plist: there is no such file");
}

TEST_F(CApi, ListsTheFilesThatItRead) {
  std::vector<std::string> files;
  auto options = defaults(mote_load_defaults);
  options.user = &files;
  options.file_read = [](void* user, const char* path) {
    static_cast<std::vector<std::string>*>(user)->emplace_back(path);
  };
  const char* const file = MOTE_SOURCE_DIR "/effects/fountain.toml";
  EXPECT_NE(own(mote_load_scene(file, &options, &error)), nullptr);
  EXPECT_THAT(files, testing::ElementsAre(file));
  EXPECT_EQ(mote_built_in_text(0), built_in_scenes()[0].text);
  EXPECT_STREQ(mote_simd_name(MOTE_SIMD_SCALAR), "scalar");
}

}  // namespace
}  // namespace mote::test::twins
