// Reading parameters, variants, keyframes and eases, and what is said of wrong ones.

#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace mote::scene_test {
namespace {

constexpr std::string_view kHead = "[params]\npower = 1\nmain = 'red'\n[[emitter]]\nrate = 9\n";

TEST(SceneParameters, MistakesHaveTheirPlaceAndCause) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"speed = '$powre'",
       R"(s:6:9: emitter.0.speed: there is no parameter named "powre"; did you mean "power"?)"},
      {"speed = '$main'",
       R"(s:6:9: emitter.0.speed: must be a number or [low, high], and $main is a colour)"},
      {"color = ['blue', '$power']",
       R"(s:6:18: emitter.0.color: must be a colour, and $power is a number)"},
      {"capacity = '$power'", R"(s:6:12: emitter.0.capacity: cannot be driven by a parameter)"},
      {"drag = '$power'\n[variant.ice]\npower = 2",
       R"(s:6:8: emitter.0.drag: $power of the variant "ice" must be at most 1, not 2)"},
      {"[variant.ice]\nmian = 'blue'",
       R"(s:7:8: variant.ice.mian: there is no parameter named "mian"; did you mean "main"?)"},
      {"[variant.ice]\nmain = 3",
       R"(s:7:8: variant.ice.main: must be a colour as in [params], not a number)"},
      {"animate = { of = 'size', keys = [[1, 2], [0.5, 3]] }",
       R"(s:6:42: emitter.0.animate.0.keys.1: the keys are out of order: 0.5 follows 1)"},
      {"animate = { of = 'size', keys = [[0, 2], [1, 'red']] }",
       R"(s:6:46: emitter.0.animate.0.keys: must be a number or [low, high], not the text "red")"},
      {"animate = { of = 'sise', keys = [[0, 2]] }",
       R"(s:6:18: emitter.0.animate.0.of: this emitter has no key "sise"; did you mean "size"?)"},
      {"animate = { of = 'trail.width', keys = [[0, 2]] }",
       R"(s:6:18: emitter.0.animate.0.of: this emitter has no key "trail.width"; it needs a `trail`)"},
      {"animate = { of = 'blend', keys = [[0, 'add']] }",
       R"(s:6:18: emitter.0.animate.0.of: "blend" cannot be driven by keys or parameters)"},
      {"animate = { of = 'size', over = 'main', keys = [[0, 2]] }",
       R"(s:6:33: emitter.0.animate.0.over: must name a number, and "main" is a colour)"},
      {"animate = { of = 'size', keys = [[0, 2]], ease = 'in-qaud' }",
       R"(s:6:50: emitter.0.animate.0.ease: must be linear, step, smooth, in-quad)"},
      {"size_over_life = { points = [0, 1], ease = 'soft' }",
       R"(s:6:44: emitter.0.size_over_life: must be linear, step, smooth, in-quad)"},
      {"path = { points = [[0, 0]] }",
       R"(s:6:19: emitter.0.path.points: a path needs at least 2 points)"},
      {"shape = { type = 'polygon', points = [[0, 0], [1, 1]] }",
       R"(s:6:38: emitter.0.shape.points: a polygon needs at least 3 different points)"},
  };
  for (const auto& [keys, message] : mistakes) {
    EXPECT_THAT(errors_of(std::string(kHead) + keys),
                testing::ElementsAre(testing::StartsWith(message)))
        << keys;
  }
}

/// Lines of "p0 = VALUE", "p1 = VALUE" and so on.
std::string numbered_keys(int count, std::string_view value) {
  std::string lines;
  for (int i = 0; i < count; ++i) {
    lines.append("p").append(std::to_string(i)).append(" = ").append(value).append("\n");
  }
  return lines;
}

TEST(SceneParameters, TooManyAreRefusedBeforeAnyIsLookedUp) {
  const std::string unknown_name = "[[emitter]]\nrate = '$none'\n";
  EXPECT_EQ(errors_of("[params]\n" + numbered_keys(65, "1") + unknown_name),
            Lines{"s:1:1: params: has 65 parameters; the limit is 64"});
  EXPECT_EQ(errors_of("[variant]\n" + numbered_keys(65, "{}") +
                      "[[export]]\nfile = 'a.png'\nvariant = 'p0'"),
            Lines{"s:1:1: variant: has 65 variants; the limit is 64"});
  EXPECT_EQ(errors_of("[variant.a]\n" + numbered_keys(65, "1"), {"variant=a"}),
            Lines{"s:1:1: variant.a: has 65 parameters; the limit is 64"});
  EXPECT_TRUE(
      parse_scene("[params]\n" + numbered_keys(64, "1") + "[variant]\n" + numbered_keys(64, "{}"),
                  "s")
          .effect);
}

TEST(SceneParameters, OneThatNothingUsesGetsAWarning) {
  EXPECT_THAT(
      warnings_of(std::string(kHead) + "size = '$power'"),
      testing::ElementsAre(testing::StartsWith("s:3:8: warning: params.main: has no effect")));
}

TEST(SceneParameters, AnAnimationOfAKeyWithNoEffectGetsAWarning) {
  EXPECT_THAT(
      warnings_of("[[emitter]]\nburst = 1\nanimate = { of = 'shape.radius', keys = [[0, 1]] }"),
      testing::ElementsAre(
          testing::StartsWith("s:3:18: warning: emitter.0.animate.0.of: has no effect")));
}

TEST(SceneParameters, SettingsChooseAVariantAndThenChangeValues) {
  const std::string scene =
      std::string(kHead) +
      "size = '$power'\ncolor = '$main'\n"
      "animate = { of = 'speed', keys = [[0, 1]] }\n[variant.ice]\nmain = 'blue'\npower = 2";
  const Emitter emitter =
      data_from(scene, {"variant=ice", "params.power=5", "emitter.0.animate.0.keys=[[0,7]]"})
          .emitters[0];
  EXPECT_EQ(emitter.color.at(0), (Color{0, 0, 255}));
  EXPECT_EQ(emitter.size.high, 5);
  EXPECT_EQ(emitter.speed.high, 7);
  EXPECT_THAT(errors_of(scene, {"variant=ise"}),
              testing::ElementsAre(testing::HasSubstr(R"(did you mean "ice"?)")));
  EXPECT_THAT(errors_of(scene, {"params.powre=1"}),
              testing::ElementsAre(testing::HasSubstr(R"(did you mean "power"?)")));
}

TEST(SceneEases, ACurvesOwnIsTheDefaultOfItsPoints) {
  const Curve curve = data_from(
                          "[[emitter]]\nsize_over_life = { points = [[0, 1], [0.5, 2, 'step'], [1, "
                          "0]], ease = 'smooth' }")
                          .emitters[0]
                          .size_over_life;
  EXPECT_EQ(curve.at(0).ease, Ease::smooth);
  EXPECT_EQ(curve.at(1).ease, Ease::step);
}

}  // namespace
}  // namespace mote::scene_test
