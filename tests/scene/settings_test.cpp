// --set PATH=VALUE.
#include "effect/schema_tree.hpp"
#include "support/scenes.hpp"

namespace mote::scene_test {
namespace {

constexpr std::string_view kOne = "[[emitter]]\nrate = 1";
constexpr std::string_view kThree = R"(
[[emitter]]
name = "fx"
rate = 1
spawn = { emitter = "fx.sparks" }
[[emitter]]
name = "fx.sparks"
[[emitter]]
burst = 1
)";

TEST(SceneSettings, FindEntriesByNameOrIndex) {
  const auto angles = [](const std::string& setting) {
    std::vector<double> found;
    for (const Emitter& emitter : data_from(kThree, {setting}).emitters) {
      found.push_back(emitter.angle);
    }
    return found;
  };
  EXPECT_EQ(angles("emitter.fx.angle=5"), (std::vector<double>{5, 0, 0}));
  EXPECT_EQ(angles("emitter.fx.sparks.angle=5"), (std::vector<double>{0, 5, 0}));
  EXPECT_EQ(angles("emitter.1.angle = 5"), (std::vector<double>{0, 5, 0}));
  EXPECT_EQ(angles("emitter.emitter2.angle=5"), (std::vector<double>{0, 0, 5}));
}

TEST(SceneSettings, ASingleEntryNeedsNoName) {
  EXPECT_EQ(data_from(kOne, {"emitter.rate=9"}).emitters[0].rate, 9);
  EXPECT_EQ(data_from(kThree, {"emitter.fx.spawn.chance=0.5"}).emitters[0].spawns[0].chance, 0.5);
  EXPECT_EQ(data_from("[[emitter]]\nname = 'rate'", {"emitter.rate=9"}).emitters[0].rate, 9);
}

TEST(SceneSettings, CreateMissingTables) {
  const EffectData data =
      data_from(kOne, {"bounds.edge=wrap", "canvas.fade=0.5", "emitter.shape=ring",
                       "emitter.shape.radius=[1, 2]", "field={type='wind'}", "field.strength=3"});
  EXPECT_EQ(data.bounds.value().edge, Edge::wrap);
  EXPECT_EQ(data.canvas.fade, 0.5);
  EXPECT_EQ(dump(data.emitters[0].shape), dump(Shape{.type = ShapeType::ring, .radius = {1, 2}}));
  EXPECT_EQ(dump(data.fields), dump(Field{.type = FieldType::wind, .strength = 3}));
}

TEST(SceneSettings, ReplaceTheAnimationsOfTheirKeys) {
  constexpr std::string_view kAnimated = R"([[emitter]]
rate = 1
shape = "circle"
animate = [{ of = "size", keys = [[0, 1], [1, 2]] }, { of = "shape.radius", keys = [[0, 1], [1, 2]] }]
)";
  const auto driven = [&](const std::string& setting) {
    const EffectData data = data_from(kAnimated, {setting});
    std::string keys;
    for (const Animation& animation : data.emitters[0].drivers.animations)
      keys += animation.of + ' ';
    return keys;
  };
  EXPECT_EQ(driven("emitter.size=5"), "shape.radius ");
  EXPECT_EQ(driven("emitter.0.shape.radius=5"), "size ");
  EXPECT_EQ(driven("emitter.shape={type='ring', radius=5}"), "size ");
  EXPECT_EQ(driven("emitter.rate=5"), "size shape.radius ");
}

TEST(SceneSettings, TakeBareText) {
  for (const std::string red : {"red", "#f00", "'red'", R"(["red"])"}) {
    EXPECT_EQ(dump(data_from(kOne, {"emitter.color=" + red}).emitters[0].color),
              dump(Color{255, 0, 0}));
  }
  EXPECT_EQ(data_from(kOne, {"emitter.name=12"}).emitters[0].name, "12");
  EXPECT_EQ(data_from(kOne, {"emitter.name=a=é"}).emitters[0].name, "a=é");
}

TEST(SceneSettings, ApplyInOrderAndCanFixTheFile) {
  EXPECT_EQ(data_from("seed = 'bad'", {"seed=-1", "seed=3"}).seed, 3);
}

TEST(SceneSettings, ErrorsNameTheSetting) {
  const std::pair<std::string, std::string> cases[] = {
      {"seed", "a setting is PATH=VALUE, as in emitter.sparks.rate=200"},
      {"canvas.=1", "a setting is PATH=VALUE, as in emitter.sparks.rate=200"},
      {"sede=1", R"(sede: unknown key; did you mean "seed"?)"},
      {"canvs.fade=1", R"(canvs: unknown key; did you mean "canvas"?)"},
      {"seed=0,2", R"(seed: must be a number, not the text "0,2")"},
      {"canvas.size.x=1", "canvas.size: has no keys of its own; set it as a whole"},
      {"emitter.fx.rate=-1", "emitter.fx.rate: must be at least 0, not -1"},
      {"emitter.fx.size=[1,true]", "emitter.fx.size: must be a number, not true"},
      {"emitter.rate=1", R"(emitter: there are 3; say which, as in "emitter.fx.rate")"},
      {"emitter.xf.rate=1", R"(emitter: there is no emitter named "xf"; did you mean "fx"?)"},
      {"emitter.3.rate=1", "emitter: there is no emitter 3; the last is 2"},
      {"emitter.fx=1", "emitter: the path must go on to a key"},
      {"field.mass=1", "field: there is no field to change"},
      {"emitter.1.name=other",
       R"(emitter.fx.spawn.0.emitter: there is no emitter named "fx.sparks")"},
  };
  for (const auto& [setting, message] : cases) {
    const std::string expected = std::string("--set ").append(setting).append(": ").append(message);
    EXPECT_EQ(errors_of(kThree, {"step_rate=30", setting, "step_rate=50"}), Lines{expected});
  }
}

TEST(SceneSettings, AValueCannotCarryASecondKey) {
  EXPECT_EQ(errors_of(kOne, {"seed=1\nx=2"}),
            Lines{R"(--set seed=1\nx=2: seed: must be a number, not the text "1\nx=2")"});
}

TEST(SceneSettings, TheFileKeepsItsOwnErrors) {
  EXPECT_EQ(errors_of("canvas = 1\nseed = -1", {"step_rate=0", "canvas.fade=1"}),
            (Lines{"s:1:10: canvas: must be a table, not the number 1",
                   "s:2:8: seed: must be at least 0, not -1",
                   "--set step_rate=0: step_rate: must be at least 1, not 0"}));
  EXPECT_EQ(warnings_of("seed = -1", {"seed=1"}),
            Lines{"s: warning: there is no [[emitter]], so nothing will be drawn"});
}

template <class... T>
bool holds(const Key& key) {
  return (std::holds_alternative<T*>(key.slot) || ...);
}

/// A value that the key takes and that is not its default.
std::string other_value(const Key& key) {
  if (const auto* choice = std::get_if<Choice>(&key.slot)) {
    return std::string(choice->names[*choice->value == 0 ? 1 : 0]);
  }
  if (const auto* flag = std::get_if<bool*>(&key.slot)) return **flag ? "false" : "true";
  if (key.name == "report") return "death";
  if (key.name == "texture") return "cells";
  if (holds<std::string, std::optional<Names>>(key))
    return key.name == kNameKey ? "new" : "emitter0";
  if (holds<Color, std::optional<Color>, Palette, Gradient>(key)) return "teal";
  if (holds<ColorTable>(key)) return "['teal']";
  if (holds<Points>(key)) return "[[0,0],[7,0],[0,7]]";
  if (holds<TileRows>(key)) return "['#.']";
  const std::string number = key.limits.high > 1 ? "7" : "0.025";
  const bool pair = holds<Pair, std::optional<Pair>, RangePair>(key);
  return pair ? '[' + number + ',' + number + ']' : number;
}

bool names_a_file(std::string_view path) {
  return path.ends_with(".particles") || path.ends_with("sprite.file") ||
         path.ends_with(".atlas") || path.ends_with(".font");
}

void expect_every_key_settable(const SchemaNode& schema, const std::string& prefix) {
  constexpr std::string_view kScene = R"(
    emitter = [{ spawn = { emitter = "b" }, particle = {}, change = {}, path = { points = [[0, 0], [1, 1]] } },
               { name = "b" }]
    field = {}
    collider = {}
    bounds = {})";
  for (const Key& key : schema.keys) {
    const std::string path = prefix + std::string(key.name);
    // Their keys are not valid one at a time. parameters_test.cpp sets them.
    if (key.name == "animate" || holds<Parameters, Variants>(key)) continue;
    if (key.name == kExportKey) continue;  // likewise; see cli/delivery_test.cpp
    if (const SchemaNode* inner = schema.table(key.name)) {
      expect_every_key_settable(*inner, path + (inner->is_list ? ".0." : "."));
    } else if (names_a_file(path)) {
      const Lines lines = errors_of(kScene, {path + "=no.such"});
      EXPECT_TRUE(lines.at(0).ends_with("no.such: there is no such file")) << lines[0];
    } else if (key.limits.low < key.limits.high) {
      const std::string setting = path + '=' + other_value(key);
      EXPECT_NE(dump(data_from(kScene, {setting})), dump(data_from(kScene))) << setting;
    }
  }
}

TEST(SceneSettings, ReachEveryKeyOfTheSchema) { expect_every_key_settable(schema_root(), ""); }

}  // namespace
}  // namespace mote::scene_test
