// The calls of a game's frame through the C API: levels, control, layers and rollback.

#include "capi/fixture.hpp"

namespace mote::test::twins {
namespace {

using Form = WorldCollider::Shape;

TEST_F(CApi, HasTheSameTilesOutlinesAndRanges) {
  const std::uint8_t tiles[] = {1, 1, 0, 1, 1, 1, 1, 1};
  auto map = defaults(mote_collider_defaults);
  map.shape = MOTE_COLLIDER_TILES;
  map.position = {40, 40};
  map.size = {40, 20};
  map.tiles = tiles;
  map.columns = 4;
  map.rows = 2;
  const ColliderId map_id = world.add(
      {.shape = Form::tiles, .position = {40, 40}, .size = {40, 20}, .tiles = tiles, .columns = 4});
  EXPECT_EQ(mote_add_collider(c, &map, nullptr), map_id.id);

  const mote_vec2 c_points[] = {{50, 0}, {90, 5}, {70, 20}};
  const Vec2 points[] = {{50, 0}, {90, 5}, {70, 20}};
  auto roof = defaults(mote_collider_defaults);
  roof.shape = MOTE_COLLIDER_POLYGON;
  roof.points = c_points;
  roof.point_count = 3;
  roof.rotation = 5;
  roof.mask = 6;
  roof.one_way = true;
  const ColliderId roof_id = world.add(
      {.shape = Form::polygon, .rotation = 5, .one_way = true, .mask = 6, .points = points});
  EXPECT_EQ(mote_add_collider(c, &roof, nullptr), roof_id.id);

  auto field = defaults(mote_field_defaults);
  field.range = 70;
  field.mask = 3;
  world.add(WorldField{.range = 70, .mask = 3});
  mote_add_field(c, &field, nullptr);

  world.set_tile(map_id, 1, 0, false);
  mote_set_tile(c, map_id.id, 1, 0, false);
  world.teleport_collider(roof_id, {3, 4}, 9);
  mote_teleport_collider(c, roof_id.id, 3, 4, 9);
  world.move_collider(map_id, {42, 39}, 1);
  mote_move_collider(c, map_id.id, 42, 39, 1);
  run(40);
  EXPECT_GT(events[MOTE_EVENT_COLLISION], 0);

  roof.points = nullptr;
  EXPECT_EQ(mote_add_collider(c, &roof, &error), 0U);
  EXPECT_EQ(error.code, MOTE_ERROR_ARGUMENT);
}

TEST_F(CApi, ControlsAndLayersInstancesAlike) {
  auto options = defaults(mote_play_defaults);
  options.layer = 2;
  options.cosmetic = true;
  const Instance front = world.play(effect, {.layer = 2, .cosmetic = true});
  EXPECT_EQ(mote_play(c, c_effect.get(), &options, nullptr), front.id);
  world.set_time_scale(instance, 0.5F);
  mote_set_time_scale(c, handle, 0.5F);
  world.set_density(0.5F);
  mote_set_density(c, 0.5F, false);
  world.stop_emitter(instance, 1);
  mote_stop_emitter(c, handle, 1);
  EXPECT_TRUE(world.kill_particle(instance, 0, 3) && mote_kill_particle(c, handle, 0, 3));
  world.set_layer(instance, 3);
  mote_set_layer(c, handle, 3);
  run(10);
  expect_same_drawing();

  auto draw = defaults(mote_draw_defaults);
  draw.min_layer = 1;
  draw.max_layer = 2;
  draw.interpolation = 0.5F;
  expect_same_drawing(&draw, {.min_layer = 1, .max_layer = 2, .interpolation = 0.5F});
  world.set_visible(instance, false);
  mote_set_visible(c, handle, false);
  expect_same_drawing();

  mote_rect box{};
  ASSERT_TRUE(mote_get_bounds(c, handle, &box));
  EXPECT_EQ(box.right, world.bounds(instance)->right);
  EXPECT_FALSE(mote_get_bounds(c, 0, &box));

  const mote_rect view{5000, 0, 6000, 100};
  mote_sleep_outside(c, &view);
  mote_advance_to(c, 9);
  const auto list = own(mote_draw_list_create(nullptr));
  mote_collect(list.get(), c, nullptr, nullptr);
  EXPECT_EQ(mote_get_quads(list.get()).quad_count, 0U);
  mote_sleep_outside(c, nullptr);
  mote_collect(list.get(), c, nullptr, nullptr);
  EXPECT_GT(mote_get_quads(list.get()).quad_count, 0U);

  std::vector<mote_quad> quads(mote_get_quads(list.get()).quad_count);
  std::vector<mote_vertex> vertices(4 * quads.size());
  draw = defaults(mote_draw_defaults);
  draw.mesh = true;
  draw.quad_buffer = quads.data();
  draw.quad_capacity = quads.size();
  draw.vertex_buffer = vertices.data();
  draw.vertex_capacity = vertices.size();
  ASSERT_EQ(mote_collect(list.get(), c, &draw, nullptr), MOTE_OK);
  EXPECT_EQ(mote_get_quads(list.get()).quads, quads.data());
  EXPECT_EQ(mote_get_mesh(list.get()).vertices, vertices.data());
}

TEST_F(CApi, LoadsAndRollsBack) {
  const Owned<mote_checkpoint> checkpoint(mote_checkpoint_create(nullptr), mote_checkpoint_destroy);
  EXPECT_EQ(mote_rollback(c, checkpoint.get(), nullptr), MOTE_ERROR_DAMAGED);
  EXPECT_EQ(mote_rollback(c, nullptr, nullptr), MOTE_ERROR_ARGUMENT);
  run(5);
  ASSERT_EQ(mote_save_checkpoint(c, checkpoint.get(), nullptr), MOTE_OK);
  mote_update(c, 0.2);
  ASSERT_EQ(mote_rollback(c, checkpoint.get(), nullptr), MOTE_OK);
  run(5);

  const auto list = own(mote_draw_list_create(nullptr));
  mote_collect(list.get(), c, nullptr, nullptr);
  const mote_atlas before = mote_get_atlas(list.get());
  EXPECT_EQ(mote_atlas_changed(list.get(), before.version).width, 0);
  const auto ring = parsed("[[emitter]]\nsprite = 'ring'");
  ASSERT_EQ(mote_preload(c, ring.get(), false, nullptr), MOTE_OK);
  mote_collect(list.get(), c, nullptr, nullptr);
  EXPECT_EQ(mote_get_atlas(list.get()).frame_count, before.frame_count + 1);
  EXPECT_GE(mote_atlas_changed(list.get(), before.version).width, 128);
  EXPECT_TRUE(mote_unload(c, ring.get()));
  EXPECT_FALSE(mote_unload(c, c_effect.get()));
}

}  // namespace
}  // namespace mote::test::twins
