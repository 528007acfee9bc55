// Parameters, variants and keyframes through the C API.

#include "capi/fixture.hpp"

namespace mote::test::twins {
namespace {

constexpr std::string_view kDriven = R"(
  params = { main = "#ff0000", power = 1, wind = [0, 0] }
  variant.ice = { main = "#0000ff" }
  emitter = { rate = 50, lifetime = 1, color = "$main", speed = "$power", gravity = "$wind" }
)";

TEST_F(CApi, SetsTheSameParameters) {
  const Owned<mote_effect> c_driven = parsed(kDriven);
  mote_param param{};
  ASSERT_TRUE(mote_effect_param(c_driven.get(), 1, &param));
  EXPECT_STREQ(param.name, "power");
  EXPECT_EQ(param.number, 1);
  EXPECT_FALSE(mote_effect_param(c_driven.get(), 3, &param));
  EXPECT_STREQ(mote_variant_name(c_driven.get(), 0), "ice");
  EXPECT_EQ(mote_variant_name(c_driven.get(), 1), nullptr);

  const mote_param strong{.name = "power", .number = 80, .type = MOTE_PARAM_NUMBER};
  auto options = defaults(mote_play_defaults);
  options.variant = "ice";
  options.params = &strong;
  options.param_count = 1;
  const mote_instance c_flame = mote_play(c, c_driven.get(), &options, nullptr);
  const Param params[] = {{"power", 80}};
  const Instance flame = world.play(effect_of(kDriven), {.variant = "ice", .params = params});
  run(5);
  EXPECT_TRUE(mote_set_variant(c, c_flame, nullptr) && world.set_variant(flame, ""));
  run(5);
  EXPECT_TRUE(mote_set_number(c, c_flame, "power", 9) && world.set_param(flame, "power", 9));
  EXPECT_TRUE(mote_set_pair(c, c_flame, "wind", 3, 4) &&
              world.set_param(flame, "wind", Vec2{3, 4}));
  EXPECT_TRUE(mote_set_color(c, c_flame, "main", {1, 2, 3, 255}) &&
              world.set_param(flame, "main", Color{1, 2, 3}));
  run(5);
  expect_same_drawing();
  ASSERT_TRUE(mote_get_param(c, c_flame, "wind", &param));
  EXPECT_EQ(param.type, MOTE_PARAM_PAIR);
  EXPECT_AT(param.pair, 3, 4, 0);

  EXPECT_FALSE(mote_set_number(c, c_flame, "main", 1) || mote_set_number(c, c_flame, nullptr, 1) ||
               mote_set_variant(c, c_flame, "fire") || mote_get_param(c, handle, "wind", &param));
  options.variant = "fire";
  EXPECT_EQ(mote_play(c, c_driven.get(), &options, &error), 0U);
  EXPECT_NE(std::string_view(error.message).find("fire"), std::string_view::npos);
}

TEST_F(CApi, BuildsKeyframes) {
  const auto builder = own(mote_builder_create(nullptr));
  const double keys[] = {0, 10, 20, 1, 100, 200};
  mote_builder_number(builder.get(), "params.power", 40);
  mote_builder_text(builder.get(), "emitter.0.rate", "$power");
  mote_builder_text(builder.get(), "emitter.0.animate.0.of", "speed");
  mote_builder_pair_keys(builder.get(), "emitter.0.animate.0.keys", keys, 2);
  const auto built = own(mote_build(builder.get(), nullptr, nullptr, &error));
  ASSERT_TRUE(built) << error.message;
  mote_play(c, built.get(), nullptr, nullptr);
  world.play(
      effect_of("params.power = 40\n[[emitter]]\nrate = '$power'\n"
                "animate = { of = 'speed', keys = [[0, [10, 20]], [1, [100, 200]]] }"));
  run(20);
  expect_same_drawing();
}

}  // namespace
}  // namespace mote::test::twins
