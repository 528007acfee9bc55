// Edits of parameters and variants.
#include <gtest/gtest.h>

#include "documents.hpp"
#include "edit/edits.hpp"
#include "edit/parameter_edits.hpp"
#include "edit/sources.hpp"
#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

std::string scene(const std::string& name) {
  std::string text = R"([params]
@ = 2   # strength
main = "red"

[variant.weak]
@ = 1

[[emitter]]
name = "$power"
size = [1, "$@"]
color = ["$main", "tan"]
path = { points = [[0, 0], ["$@", 9]] }
size_over_life = { points = [0, "$@"], ease = "smooth" }
animate = [
  { of = "spin", keys = [[0, "$@", "step"], [1, 0]] },
  { of = "rate", over = "@", keys = [[0, 0], [4, 100]] },
]
)";
  for (std::size_t i = 0; (i = text.find('@', i)) != kNone;) text.replace(i, 1, name);
  return text;
}

double largest_size(const Effect& effect) { return data_of(effect).emitters[0].size.high; }

TEST(EditorParameters, RenamingReachesEveryUseAndNothingElse) {
  Document document = document_of(scene("power"));
  rename_parameter(document, "power", "force");
  EXPECT_EQ(document.text(), scene("force"));
  EXPECT_THROW(rename_parameter(document, "force", "main"), Error);
  EXPECT_THROW(rename_parameter(document, "force", "a = b"), Error);
  document.undo();
  EXPECT_EQ(document.text(), scene("power"));
}

TEST(EditorParameters, RenamingAnEntryReachesTheSettingsOfExports) {
  Document document = document_of(
      "[[emitter]]\nname = 'a'\n[[emitter]]\nname = 'a.b'\n[[field]]\ntype = 'wind'\n"
      "[[export]]\nfile = 'a.gif'\n"
      "set = ['emitter.a.rate=1', 'emitter.a.b.rate=2', 'field.field0.strength=3']\n");
  set_value(document, at("emitter.0.name"), "sparks");
  set_value(document, at("field.0.name"), "gust");
  EXPECT_EQ(data_of(*document.effect()).exports[0].settings,
            (Names{"emitter.sparks.rate=1", "emitter.a.b.rate=2", "field.gust.strength=3"}));
}

TEST(EditorParameters, RemovingOneLeavesItsValueInEveryUse) {
  Document document = document_of(scene("power"));
  remove_parameter(document, "power");
  remove_variant(document, "weak");
  remove_parameter(document, "main");
  EXPECT_EQ(document.text(), R"([[emitter]]
name = "$power"
size = [1, 2]
color = ["#ff0000", "tan"]
path = { points = [[0, 0], [2, 9]] }
rate = 50
size_over_life = { points = [0, 2], ease = "smooth" }
animate = [
  { of = "spin", keys = [[0, 2, "step"], [1, 0]] },
]
)");
}

TEST(EditorParameters, AreAddedInOrderWhateverTheyAreNamed) {
  const auto built = [](const std::string& text) {
    Document document = document_of(text);
    for (const char* name : {"emitter", "größe"}) {
      set_value(document, parameter_path(document, name), 1);
    }
    add_variant(document, "b");
    add_variant(document, "a");
    set_value(document, parameter_path(document, "emitter"), 2);
    return document.text();
  };
  EXPECT_EQ(built("[canvas]\n"),
            "[params]\nemitter = 1\n\"größe\" = 1\n\n[variant.b]\n\n[variant.a]\nemitter = 2\n\n"
            "[canvas]\n");
  EXPECT_EQ(built("{}"), R"({ "params": { "emitter": 1, "größe": 1 }, )"
                         R"("variant": { "b": {}, "a": { "emitter": 2 } } })");
}

TEST(EditorParameters, OneColourParameterReplacesAnother) {
  Document document = document_of("params = { a = 'red', b = 'tan' }\n[emitter]\ncolor = '$a'\n");
  set_value(document, at("emitter.0.color"), "$b");
  EXPECT_EQ(document.scene().string_at(at("emitter.0.color")), "$b");
}

TEST(EditorVariants, APreviewChangesTheEffectButNotTheText) {
  Document document = document_of(scene("power"));
  const std::uint64_t version = document.version();
  document.select_variant("weak");
  EXPECT_GT(document.version(), version);
  EXPECT_EQ(largest_size(document.unmuted_effect()), 1);
  EXPECT_EQ(document.parameters()[0].value[0], 1);
  EXPECT_FALSE(document.modified());

  remove_variant(document, "weak");
  EXPECT_EQ(document.variant(), "");
  EXPECT_EQ(largest_size(document.unmuted_effect()), 2);
}

TEST(EditorParameters, ASettingReplacesTheAnimationOfItsKey) {
  Document document =
      document_of("[[emitter]]\nburst = 1\nanimate = { of = 'size', keys = [[0, 1], [1, 2]] }\n");
  apply_settings(document, {"emitter.size=7"});
  EXPECT_EQ(largest_size(*document.effect()), 7);
}

TEST(EditorParameters, SettingsReachParametersAndEasedCurves) {
  Document document = document_of(scene("power"));
  apply_settings(document,
                 {"params.power=3", "emitter.alpha_over_life={points=[1,0],ease='step'}"});
  EXPECT_EQ(largest_size(*document.effect()), 3);
  EXPECT_EQ(data_of(*document.effect()).emitters[0].alpha_over_life.at(0).ease, Ease::step);
  apply_settings(document, {"variant=weak"});
  EXPECT_EQ(largest_size(*document.effect()), 1);
}

}  // namespace
}  // namespace mote::edit
