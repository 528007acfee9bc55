// One scene played twice: through the C API, and through the C++ one.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <map>
#include <memory>

#include "mote/mote.h"
#include "support/played.hpp"

namespace mote::test::twins {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

inline Owned<mote_effect> own(mote_effect* effect) { return {effect, mote_effect_destroy}; }
inline Owned<mote_world> own(mote_world* world) { return {world, mote_world_destroy}; }
inline Owned<mote_builder> own(mote_builder* builder) { return {builder, mote_builder_destroy}; }
inline Owned<mote_draw_list> own(mote_draw_list* list) { return {list, mote_draw_list_destroy}; }

inline Owned<mote_effect> parsed(std::string_view text, const mote_load_options* options = nullptr,
                                 mote_error* error = nullptr) {
  return own(mote_parse_scene(text.data(), text.size(), "test.toml", options, error));
}

template <class Options>
Options defaults(void (*fill)(Options*, std::size_t)) {
  Options options;
  fill(&options, sizeof options);
  return options;
}

template <class C, class Cpp>
bool same_bytes(const C* records, std::size_t count, std::span<const Cpp> expected) {
  return count == expected.size() &&
         (count == 0 || std::memcmp(records, expected.data(), expected.size_bytes()) == 0);
}

inline constexpr std::string_view kScene = R"(
[[emitter]]
name = "drops"
rate = 90
burst = 20
lifetime = [0.3, 0.9]
speed = [50, 200]
angle = -60
spread = 60
gravity = [0, 600]
sprite = { file = "star" }
report = ["death", "apex", "collision"]
[[emitter]]
name = "mist"
rate = 30
lifetime = 1
speed = 40
blend = "screen"
[[field]]
name = "pull"
type = "target"
)";

class CApi : public testing::Test {
 protected:
  void run(int frames) {
    for (int i = 0; i < frames; ++i) {
      mote_update(c, 0.021);
      world.update(0.021);
      expect_same_events();
    }
    EXPECT_EQ(mote_hash(c), world.hash());
    EXPECT_EQ(mote_steps(c), world.steps());
  }

  void expect_same_events() {
    mote_event got{};
    std::size_t i = 0;
    for (const Event& event : world.events()) {
      ASSERT_TRUE(mote_get_event(c, i++, &got));
      EXPECT_EQ(std::tuple(got.instance, got.emitter, got.id, got.position.x, got.velocity.y,
                           got.normal.y),
                std::tuple(event.instance.id, static_cast<int>(event.emitter), event.id,
                           event.position.x, event.velocity.y, event.normal.y));
      EXPECT_EQ(got.kind, static_cast<int>(event.kind));
      mote_event_detail detail;
      EXPECT_TRUE(mote_get_event_detail(c, i - 1, &detail, sizeof detail));
      const EventDetail& expected = world.event_details()[i - 1];
      EXPECT_EQ(
          std::tuple(detail.step, detail.collider, detail.scene_collider, detail.tile),
          std::tuple(expected.step, expected.collider.id, expected.scene_collider, expected.tile));
      ++events[got.kind];
    }
    EXPECT_FALSE(mote_get_event(c, i, &got));
  }

  void expect_same_drawing(const mote_draw_options* c_options = nullptr,
                           const DrawOptions& options = {}) {
    const auto c_list = own(mote_draw_list_create(nullptr));
    ASSERT_EQ(mote_collect(c_list.get(), c, c_options, nullptr), MOTE_OK);
    DrawList list;
    list.collect(world, options);

    const mote_quads quads = mote_get_quads(c_list.get());
    ASSERT_GT(quads.quad_count, 0U);
    EXPECT_TRUE(same_bytes(quads.quads, quads.quad_count, list.quads()));
    EXPECT_EQ(quads.quads[0].figure, static_cast<int>(list.quads()[0].figure));
    ASSERT_EQ(quads.batch_count, list.batches().size());
    EXPECT_EQ(quads.batches[quads.batch_count - 1].first, list.batches().back().first);
    EXPECT_EQ(quads.batches[quads.batch_count - 1].blend,
              static_cast<int>(list.batches().back().blend));

    const mote_mesh mesh = mote_get_mesh(c_list.get());
    EXPECT_EQ(mesh.index_count > 0, options.mesh);
    EXPECT_TRUE(same_bytes(mesh.vertices, mesh.vertex_count, list.mesh().vertices));
    EXPECT_TRUE(same_bytes(mesh.indices, mesh.index_count, list.mesh().indices));
    EXPECT_EQ(mesh.batch_count, list.mesh().batches.size());

    const mote_atlas atlas = mote_get_atlas(c_list.get());
    EXPECT_EQ(atlas.version, list.atlas().version);
    EXPECT_TRUE(same_bytes(atlas.pixels, static_cast<std::size_t>(atlas.width) * atlas.height,
                           list.atlas().pixels));
    EXPECT_TRUE(same_bytes(atlas.frames, atlas.frame_count, list.atlas().frames));
    EXPECT_TRUE(same_bytes(atlas.mipmaps, atlas.mipmap_count, list.atlas().mipmaps));
  }

  Effect effect = effect_of(kScene);
  World world;
  Instance instance = world.play(effect);

  Owned<mote_effect> c_effect = parsed(kScene);
  Owned<mote_world> c_world = own(mote_world_create(nullptr, nullptr));
  mote_world* c = c_world.get();
  mote_instance handle = mote_play(c, c_effect.get(), nullptr, nullptr);

  mote_error error{};
  std::map<int, int> events;
};

}  // namespace mote::test::twins
