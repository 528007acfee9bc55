// The C API gives what the C++ one does, and codes for bad input.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "capi/fixture.hpp"

namespace mote::test::twins {
namespace {

using testing::HasSubstr;

TEST_F(CApi, SteersInstancesAlike) {
  auto options = defaults(mote_play_defaults);
  options.position = {30, -20};
  options.rotation = 15;
  options.scale = 2;
  options.tint = {200, 100, 50, 250};
  options.mirror = options.keep = options.has_seed = true;
  options.seed = 7;
  const mote_instance second = mote_play(c, c_effect.get(), &options, nullptr);
  EXPECT_EQ(second, world.play(effect, {{30, -20}, 15, 2, true, {200, 100, 50, 250}, true, 7}).id);
  run(5);
  expect_same_drawing();

  mote_move(c, handle, 40, 10, 30, 1.5F, true);
  world.move(instance, {{40, 10}, 30, 1.5F, true});
  mote_teleport(c, second, -90, 5, 10, 0.5F, false);
  world.teleport({second}, {{-90, 5}, 10, 0.5F, false});
  mote_burst(c, handle, 1, 9);
  world.burst(instance, 1, 9);
  mote_set_rate(c, handle, 0, 300);
  world.set_rate(instance, 0, 300);
  mote_move_field(c, handle, 0, 70, -80);
  world.move_field(instance, 0, {70, -80});
  mote_set_tint(c, handle, {1, 2, 3, 200});
  world.set_tint(instance, {1, 2, 3, 200});
  run(5);

  mote_set_paused(c, second, true);
  world.set_paused({second}, true);
  mote_shift_origin(c, 100, 50);
  world.shift_origin({100, 50});
  mote_step(c);
  world.step();
  mote_advance_to(c, 0.51);
  world.advance_to(0.51);
  expect_same_drawing();

  mote_stop(c, handle);
  world.stop(instance);
  mote_kill(c, second);
  world.kill({second});
  EXPECT_TRUE(mote_playing(c, handle));
  EXPECT_FALSE(mote_playing(c, second));
  run(60);
  EXPECT_EQ(events[MOTE_EVENT_FINISHED], 2);
}

TEST_F(CApi, HasTheSameLevel) {
  auto floor = defaults(mote_collider_defaults);
  floor.shape = MOTE_COLLIDER_RECT;
  floor.position = {0, 30};
  floor.size = {900, 20};
  floor.friction = 0.25F;
  auto wind = defaults(mote_field_defaults);
  wind.type = MOTE_FIELD_WIND;
  wind.strength = 2;
  wind.velocity = {-50, 5};
  WorldCollider cpp_floor{WorldCollider::Shape::rect, {0, 30}, {900, 20}, 0, 1, 0.25F};
  WorldField cpp_wind{.type = WorldField::Type::wind, .strength = 2, .velocity = {-50, 5}};

  const ColliderId floor_id = world.add(cpp_floor);
  const FieldId wind_id = world.add(cpp_wind);
  EXPECT_EQ(mote_add_collider(c, &floor, nullptr), floor_id.id);
  EXPECT_EQ(mote_add_field(c, &wind, nullptr), wind_id.id);
  run(40);
  for (const int kind : {MOTE_EVENT_DEATH, MOTE_EVENT_APEX, MOTE_EVENT_COLLISION}) {
    EXPECT_GT(events[kind], 0) << kind;
  }

  floor.kill = cpp_floor.kill = true;
  wind.strength = cpp_wind.strength = 9;
  EXPECT_EQ(mote_set_collider(c, floor_id.id, &floor, nullptr), MOTE_OK);
  EXPECT_EQ(mote_set_field(c, wind_id.id, &wind, nullptr), MOTE_OK);
  world.set(floor_id, cpp_floor);
  world.set(wind_id, cpp_wind);
  run(20);

  mote_remove_collider(c, floor_id.id);
  mote_remove_field(c, wind_id.id);
  world.remove(floor_id);
  world.remove(wind_id);
  run(20);
}

TEST_F(CApi, MakesTheSameMeshOfAView) {
  run(20);
  auto options = defaults(mote_draw_defaults);
  options.view = {10, -60, 45, 20};
  options.zoom = 3;
  options.has_view = options.mesh = options.markers = true;
  expect_same_drawing(&options,
                      {.markers = true, .view = Rect{10, -60, 45, 20}, .mesh = true, .zoom = 3});
}

TEST_F(CApi, ReadsParticlesIntoTheCallersMemory) {
  run(10);
  const std::vector<Particle> expected = particles_of(world, effect);
  ASSERT_EQ(mote_get_particles(c, c_effect.get(), nullptr, 0), expected.size());
  std::vector<mote_particle> got(expected.size());
  EXPECT_EQ(mote_get_particles(c, c_effect.get(), got.data(), 3), expected.size());
  EXPECT_EQ(got[3].instance, 0U);

  mote_get_particles(c, c_effect.get(), got.data(), got.size());
  std::vector<mote_span> spans(mote_get_spans(c, c_effect.get(), nullptr, 0));
  mote_get_spans(c, c_effect.get(), spans.data(), spans.size());
  std::size_t i = 0;
  for (const mote_span& span : spans) {
    for (std::size_t k = 0; k < span.count; ++k, ++i) {
      const Particle& p = expected.at(i);
      EXPECT_EQ(std::tuple(span.x[k], span.y[k], span.vx[k], span.vy[k]),
                std::tuple(p.position.x, p.position.y, p.velocity.x, p.velocity.y));
      EXPECT_EQ(std::tuple(got[i].id, got[i].position.y, got[i].age, got[i].size, got[i].emitter),
                std::tuple(p.id, p.position.y, p.age, p.size, span.emitter));
    }
  }
  EXPECT_EQ(i, expected.size());
  EXPECT_EQ(mote_get_counts(c, c_effect.get(), 1).emitted, world.counts(effect, 1).emitted);
}

TEST_F(CApi, SavesAndRestores) {
  run(10);
  std::vector<std::byte> bytes(mote_save(c, nullptr, 0));
  std::vector<std::byte> expected(world.save({}));
  mote_save(c, bytes.data(), bytes.size());
  world.save(expected);
  EXPECT_TRUE(bytes == expected);

  const auto fresh = own(mote_world_create(nullptr, nullptr));
  mote_effect* const effects[] = {c_effect.get()};
  const auto restore = [&](mote_world* into, std::size_t size, std::size_t effect_count) {
    return mote_restore(into, bytes.data(), size, effects, effect_count, &error);
  };
  EXPECT_EQ(restore(fresh.get(), bytes.size(), 0), MOTE_ERROR_UNKNOWN_EFFECT);
  EXPECT_EQ(restore(fresh.get(), bytes.size() - 1, 1), MOTE_ERROR_DAMAGED);
  EXPECT_EQ(restore(fresh.get(), bytes.size(), 1), MOTE_OK);
  EXPECT_STREQ(error.message, "");
  EXPECT_EQ(mote_hash(fresh.get()), world.hash());

  auto options = defaults(mote_world_defaults);
  options.step_rate = 30;
  EXPECT_EQ(restore(own(mote_world_create(&options, nullptr)).get(), bytes.size(), 1),
            MOTE_ERROR_DOES_NOT_FIT);
}

TEST_F(CApi, ReloadsAndOutlivesItsEffects) {
  run(10);
  const char* const setting = "emitter.drops.rate=10";
  auto options = defaults(mote_load_defaults);
  options.settings = &setting;
  options.setting_count = 1;
  EXPECT_EQ(mote_reload(c, c_effect.get(), parsed(kScene, &options).get(), nullptr), MOTE_OK);
  world.reload(effect, effect_of(kScene, {setting}));
  c_effect.reset();
  run(10);
}

TEST_F(CApi, DescribesAnEffect) {
  mote_effect_info info;
  mote_effect_describe(c_effect.get(), &info, sizeof info);
  EXPECT_EQ(std::tuple(info.width, info.height, info.emitter_count), std::tuple(800, 600, 2));
  EXPECT_EQ(info.capacity, effect.capacity());
  EXPECT_STREQ(mote_emitter_name(c_effect.get(), 1), "mist");
  EXPECT_EQ(mote_emitter_name(c_effect.get(), -1), nullptr);
  EXPECT_EQ(mote_find_emitter(c_effect.get(), "mist"), 1);
  EXPECT_EQ(mote_find_field(c_effect.get(), "pull"), 0);
  EXPECT_EQ(mote_find_field(c_effect.get(), "mist"), -1);

  std::size_t i = 0;
  for (const BuiltInScene& scene : built_in_scenes())
    EXPECT_EQ(mote_built_in_name(i++), scene.name);
  EXPECT_EQ(mote_built_in_name(i), nullptr);
}

TEST_F(CApi, BuildsWhatAFileDescribes) {
  const auto builder = own(mote_builder_create(nullptr));
  mote_builder* b = builder.get();
  const double numbers[] = {0, 1, 0.5, 3};
  const char* const colors[] = {"red", "#08f"};
  const mote_color pixels[] = {{255, 0, 0, 255}, {0, 0, 255, 255}};
  mote_builder_number(b, "emitter.a.rate", 50);
  mote_builder_numbers(b, "emitter.a.lifetime", numbers + 2, 2);
  mote_builder_text(b, "emitter.a.draw", "glow");
  mote_builder_texts(b, "emitter.a.color", colors, 2);
  mote_builder_pairs(b, "emitter.a.size_over_life", numbers, 2);
  mote_builder_gradient(b, "emitter.a.color_over_life", numbers, colors, 2);
  mote_builder_number(b, "links.distance", 5);
  mote_builder_bool(b, "links.fade", true);
  ASSERT_NE(mote_play(c, own(mote_build(b, nullptr, nullptr, &error)).get(), nullptr, nullptr), 0U)
      << error.message;
  world.play(emitter_of(R"(name = "a"
    rate = 50
    lifetime = [0.5, 3]
    draw = "glow"
    color = ["red", "#08f"]
    size_over_life = [[0, 1], [0.5, 3]]
    color_over_life = [[0, "red"], [1, "#08f"]]
    [links]
    distance = 5
    fade = true)"));
  run(10);
  expect_same_drawing();

  mote_builder_text(b, "emitter.b.sprite.file", "two");
  EXPECT_EQ(own(mote_build(b, nullptr, nullptr, &error)), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_SCENE);
  mote_builder_image(b, "two", 2, 1, pixels);
  EXPECT_NE(own(mote_build(b, nullptr, nullptr, &error)), nullptr) << error.message;

  mote_builder_numbers(b, "emitter.a.speed", nullptr, 2);
  mote_builder_number(b, "emitter.a.speed", 1);
  EXPECT_EQ(own(mote_build(b, nullptr, nullptr, &error)), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
}

TEST(CApiThreads, ThePoolAndTheGamesJobsGiveTheSameHash) {
  const auto effect = parsed("emitter = { burst = 60000, speed = [1, 90], spread = 180 }");
  const auto hash_with = [&](mote_run_jobs run_jobs, void* user) {
    auto options = defaults(mote_world_defaults);
    options.run_jobs = run_jobs;
    options.jobs_user = user;
    const auto world = own(mote_world_create(&options, nullptr));
    mote_play(world.get(), effect.get(), nullptr, nullptr);
    mote_update(world.get(), 0.1);
    return mote_hash(world.get());
  };
  const mote_run_jobs backward = [](void* calls, int count, mote_task task, void* context) {
    ++*static_cast<int*>(calls);
    while (count > 0) task(context, --count);
  };
  const Owned<mote_pool> pool(mote_pool_create(3, nullptr), mote_pool_destroy);
  const std::uint64_t expected = hash_with(nullptr, nullptr);
  int calls = 0;
  EXPECT_EQ(hash_with(mote_pool_run, pool.get()), expected);
  EXPECT_EQ(hash_with(mote_pool_run, nullptr), expected);
  EXPECT_EQ(hash_with(backward, &calls), expected);
  EXPECT_GT(calls, 0);
}

TEST_F(CApi, ReadsFilesThroughACallbackAndReportsEveryError) {
  struct Archive {
    std::map<std::string, std::string> files;
    std::vector<int> lines;
  } archive{{{"fx/good.toml", "emitter = { particles = 'é.csv' }"},
             {"fx/é.csv", "x,y\n1,2\n3,4\n"},
             {"bad.toml", "[[emitter]]\nrate = -1\nsize = 'big'"}},
            {}};
  auto options = defaults(mote_load_defaults);
  options.user = &archive;
  options.read_file = [](void* user, const char* path, std::size_t* size) -> const void* {
    const auto& files = static_cast<Archive*>(user)->files;
    if (!files.contains(path)) return nullptr;
    *size = files.at(path).size();
    return files.at(path).data();
  };
  options.diagnose = [](void* user, const mote_diagnostic* diagnostic) {
    if (diagnostic->is_error) static_cast<Archive*>(user)->lines.push_back(diagnostic->line);
  };

  const auto good = own(mote_load_scene("fx/good.toml", &options, &error));
  mote_play(c, good.get(), nullptr, nullptr);
  EXPECT_EQ(mote_get_counts(c, good.get(), 0).alive, 2U) << error.message;

  EXPECT_EQ(mote_load_scene("bad.toml", &options, &error), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_SCENE);
  EXPECT_THAT(error.message, HasSubstr("bad.toml:2:"));
  EXPECT_THAT(archive.lines, testing::ElementsAre(2, 3));
  EXPECT_EQ(mote_load_scene("missing.toml", &options, &error), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_SCENE);
}

TEST_F(CApi, CutsALongMessageBetweenCharacters) {
  for (std::string name : {"", "x"}) {
    for (int i = 0; i < 400; ++i) name += "é";
    EXPECT_EQ(mote_load_built_in(name.c_str(), nullptr, &error), nullptr);
    EXPECT_THAT(error.message, testing::EndsWith("é"));
  }
}

TEST_F(CApi, OptionsMayBeShorterOrLongerButNotUnset) {
  auto older = defaults(mote_play_defaults);
  older.scale = NAN;
  EXPECT_EQ(mote_play(c, c_effect.get(), &older, &error), 0U);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
  mote_play_defaults(&older, offsetof(mote_play_options, position));
  EXPECT_TRUE(std::isnan(older.scale));
  EXPECT_NE(mote_play(c, c_effect.get(), &older, &error), 0U);

  struct {
    mote_play_options known;
    std::uint64_t added;
  } newer{{}, 9};
  mote_play_defaults(&newer.known, sizeof newer);
  EXPECT_EQ(newer.added, 0U);
  EXPECT_NE(mote_play(c, c_effect.get(), &newer.known, &error), 0U);

  const mote_play_options unset{};
  EXPECT_EQ(mote_play(c, c_effect.get(), &unset, &error), 0U);
  EXPECT_THAT(error.message, HasSubstr("defaults function"));
}

TEST_F(CApi, ValuesOutOfRangeGiveCodes) {
  auto options = defaults(mote_world_defaults);
  options.max_instances = 0;
  EXPECT_EQ(mote_world_create(&options, &error), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
  EXPECT_THAT(error.message, HasSubstr("max_instances"));

  options.max_instances = 1;
  const auto small = own(mote_world_create(&options, nullptr));
  EXPECT_NE(mote_play(small.get(), c_effect.get(), nullptr, &error), 0U);
  EXPECT_EQ(mote_play(small.get(), c_effect.get(), nullptr, &error), 0U);
  EXPECT_EQ(error.code, MOTE_ERROR_LIMIT);
  auto routine = defaults(mote_play_defaults);
  routine.allow_full = true;
  EXPECT_EQ(mote_play(small.get(), c_effect.get(), &routine, &error), 0U);
  EXPECT_EQ(error.code, MOTE_OK);

  auto field = defaults(mote_field_defaults);
  field.type = 5;
  EXPECT_EQ(mote_add_field(c, &field, &error), 0U);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
  auto collider = defaults(mote_collider_defaults);
  collider.restitution = 2;
  EXPECT_EQ(mote_add_collider(c, &collider, &error), 0U);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
  auto draw = defaults(mote_draw_defaults);
  draw.zoom = 0;
  EXPECT_EQ(mote_collect(own(mote_draw_list_create(nullptr)).get(), c, &draw, nullptr),
            MOTE_ERROR_ARGUMENT);
  EXPECT_EQ(mote_gl_create([](const char*) -> void* { return nullptr; }, &error), nullptr);
  EXPECT_EQ(error.code, MOTE_ERROR_SYSTEM);

  mote_burst(c, handle, -1, 5);
  mote_move_field(c, handle, -1, 0, 0);
  mote_kill(c, ~handle);
  run(3);
}

TEST_F(CApi, NullIsHarmless) {
  mote_play_defaults(nullptr, sizeof(mote_play_options));
  mote_effect_describe(nullptr, nullptr, 0);
  mote_builder_number(nullptr, nullptr, 0);
  mote_pool_run(nullptr, 1, nullptr, nullptr);
  mote_update(nullptr, 1);
  mote_move(nullptr, handle, 0, 0, 0, 1, false);
  mote_gl_wipe(nullptr);
  mote_gl_destroy(nullptr);
  mote_world_destroy(nullptr);
  EXPECT_FALSE(mote_playing(nullptr, handle) || mote_get_event(c, 0, nullptr) ||
               mote_get_mechanics(c, nullptr, nullptr));
  EXPECT_EQ(mote_hash(nullptr) + mote_steps(nullptr) + mote_lost_events(nullptr) +
                mote_save(nullptr, nullptr, 9) + mote_crowded(c, nullptr) +
                mote_get_counts(c, nullptr, 0).alive + mote_get_spans(c, nullptr, nullptr, 9) +
                mote_get_quads(nullptr).quad_count + mote_get_mesh(nullptr).index_count +
                mote_get_atlas(nullptr).version + mote_play(c, nullptr, nullptr, nullptr) +
                mote_add_field(c, nullptr, nullptr),
            0U);
  EXPECT_EQ(mote_find_emitter(c_effect.get(), nullptr), -1);
  EXPECT_THAT((std::array{mote_load_scene(nullptr, nullptr, nullptr),
                          mote_parse_scene(nullptr, 9, nullptr, nullptr, nullptr),
                          mote_load_built_in(nullptr, nullptr, nullptr),
                          mote_build(nullptr, nullptr, nullptr, nullptr)}),
              testing::Each(nullptr));
  EXPECT_THAT((std::array{mote_collect(nullptr, c, nullptr, nullptr),
                          mote_reload(c, nullptr, nullptr, nullptr),
                          mote_restore(c, nullptr, 9, nullptr, 1, nullptr),
                          mote_gl_draw(nullptr, nullptr, nullptr, nullptr),
                          mote_gl_shoot(nullptr, c, nullptr, 0, nullptr, nullptr)}),
              testing::Each(MOTE_ERROR_ARGUMENT));
  EXPECT_EQ(mote_gl_create(nullptr, nullptr), nullptr);
  run(1);
}

}  // namespace
}  // namespace mote::test::twins
