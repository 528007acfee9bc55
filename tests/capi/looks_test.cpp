// Shaded batches through the C API.

#include "capi/fixture.hpp"

namespace mote::test::twins {
namespace {

TEST_F(CApi, GivesTheShadingOfABatchAndTheDetailsOfItsQuads) {
  const Owned<mote_effect> c_shaded = parsed(R"(emitter = [{ burst = 2 },
    { burst = 1, draw = "polygon", sides = 5, thickness = 1.5, arc = 90, intensity = 3, erode = { over_life = 0.25, softness = 0.5 } }])");
  mote_world* const own = mote_world_create(nullptr, nullptr);
  mote_draw_list* const drawn = mote_draw_list_create(nullptr);
  mote_shading shading;
  EXPECT_FALSE(mote_get_shading(drawn, 0, &shading, sizeof shading));
  EXPECT_EQ(mote_get_details(drawn), nullptr);

  mote_play(own, c_shaded.get(), nullptr, nullptr);
  ASSERT_EQ(mote_collect(drawn, own, nullptr, nullptr), MOTE_OK);
  EXPECT_EQ(mote_get_material(drawn, 1), MOTE_MATERIAL_SHADED);
  ASSERT_TRUE(mote_get_shading(drawn, 1, &shading, sizeof shading));
  EXPECT_EQ(shading.struct_size, sizeof shading);
  EXPECT_EQ(shading.shape, MOTE_SHADED_POLYGON);
  EXPECT_EQ(shading.sides, 5);
  EXPECT_EQ(shading.arc_length, 0.25F);
  EXPECT_EQ(shading.softness, 0.5F);
  EXPECT_EQ(shading.color_map, -1);
  EXPECT_EQ(mote_get_atlas(drawn).frames[shading.erosion_map].width, 128);
  const mote_quad_detail& detail = mote_get_details(drawn)[2];
  EXPECT_FLOAT_EQ(detail.color[0], 3);
  EXPECT_EQ(detail.erosion, 0.25F);
  EXPECT_EQ(detail.thickness, 1.5F);
  EXPECT_EQ(detail.edge_light, 3);
  EXPECT_FALSE(mote_get_shading(drawn, 2, &shading, sizeof shading));
  EXPECT_NE(mote_gl_draw_with_post(nullptr, drawn, nullptr, c_shaded.get(), nullptr), MOTE_OK);
  mote_draw_list_destroy(drawn);
  mote_world_destroy(own);
}

}  // namespace
}  // namespace mote::test::twins
