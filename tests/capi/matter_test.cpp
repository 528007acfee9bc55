// Liquids and a canvas's scale through the C API.

#include "capi/fixture.hpp"

namespace mote::test::twins {
namespace {

TEST_F(CApi, ReportsLiquidBatchesAndTheCanvasScale) {
  constexpr std::string_view kScene = R"(
    canvas.scale = 2.5
    fluid.emitters = "water"
    emitter = [{ burst = 3 }, { name = "water", burst = 40, draw = "liquid" }])";
  const Owned<mote_effect> c_liquid = parsed(kScene);
  mote_effect_info info;
  mote_effect_describe(c_liquid.get(), &info, sizeof info);
  EXPECT_EQ(info.canvas_scale, 2.5);

  mote_world* const own = mote_world_create(nullptr, nullptr);
  mote_draw_list* const drawn = mote_draw_list_create(nullptr);
  mote_play(own, c_liquid.get(), nullptr, nullptr);
  ASSERT_EQ(mote_collect(drawn, own, nullptr, nullptr), MOTE_OK);
  ASSERT_EQ(mote_get_quads(drawn).batch_count, 2U);
  EXPECT_EQ(mote_get_material(drawn, 0), MOTE_MATERIAL_PLAIN);
  EXPECT_EQ(mote_get_material(drawn, 1), MOTE_MATERIAL_LIQUID);
  EXPECT_EQ(mote_get_material(drawn, 2), MOTE_MATERIAL_PLAIN);
  EXPECT_EQ(mote_get_material(nullptr, 1), MOTE_MATERIAL_PLAIN);
  mote_draw_list_destroy(drawn);
  mote_world_destroy(own);
}

}  // namespace
}  // namespace mote::test::twins
