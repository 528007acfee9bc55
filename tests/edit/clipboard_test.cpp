// Copying and pasting, solo, and the tree of emitters.
#include "edit/clipboard.hpp"

#include <gtest/gtest.h>

#include "documents.hpp"
#include "edit/edits.hpp"
#include "edit/emitter_tree.hpp"
#include "edit/sources.hpp"
#include "edit/values.hpp"
#include "effect/shared_effect.hpp"
#include "support/sandbox.hpp"

namespace mote::edit {
namespace {

constexpr const char* kRocket = R"([params]
main = "red"
power = 2
unused = 1

[variant.ice]
main = "blue"

[[emitter]]
name = "spark"   # small
lifetime = 1
color = "$main"
animate = { of = "size", over = "power", keys = [[0, 1], [2, 4]] }

[[emitter]]
name = "other"
rate = 1

[[emitter]]
name = "rocket"
burst = 1
lifetime = 1

[[emitter.spawn]]
emitter = "spark"

[[field]]
name = "gust"
type = "wind"
emitters = ["other", "spark"]
)";

std::string refusal(Document& document, const std::string& clipboard) {
  const std::string before = document.text();
  try {
    paste_entries(document, clipboard);
  } catch (const Error& error) {
    EXPECT_EQ(document.text(), before);
    return error.cause;
  }
  return "it was pasted";
}

TEST(Clipboard, AnEmitterTakesItsChildrenParametersAndComments) {
  EXPECT_EQ(copy_entry(document_of(kRocket), at("emitter.2")), R"([params]
main = "#ff0000"
power = 2

[variant.ice]
main = "#0000ff"

[[emitter]]
name = "spark"   # small
lifetime = 1
color = "$main"
animate = { of = "size", over = "power", keys = [[0, 1], [2, 4]] }

[[emitter]]
name = "rocket"
burst = 1
lifetime = 1

[[emitter.spawn]]
emitter = "spark"
)");
}

TEST(Clipboard, APasteRenamesWhatClashesAndIsOneUndoStep) {
  Document document = document_of(kRocket);
  const Pasted pasted = paste_entries(document, copy_entry(document, at("emitter.2")));
  EXPECT_EQ(pasted.entry, at("emitter.4"));
  EXPECT_EQ(pasted.summary, "Pasted 2 emitters");
  const SceneText& text = document.scene();
  EXPECT_EQ(text.string_at(at("emitter.4.name")), "rocket-2");
  EXPECT_EQ(text.string_at(at("emitter.4.spawn.0.emitter")), "spark-2");
  EXPECT_EQ(text.string_at(at("emitter.2.spawn.0.emitter")), "spark");
  EXPECT_EQ(document.parameters().size(), 3U);
  document.undo();
  EXPECT_EQ(document.text(), kRocket);
}

TEST(Clipboard, AParameterWithAnotherValueIsRenamedOnce) {
  const std::string copied = copy_entry(document_of(kRocket), at("emitter.0"));
  Document document = document_of("[params]\nmain = 'lime'\npower = 5\n\n[variant.ice]\n");
  EXPECT_EQ(paste_entries(document, copied).summary,
            "Pasted 1 emitter; $main is now $main2; $power is now $power2");
  paste_entries(document, copied);
  const SceneText& text = document.scene();
  EXPECT_EQ(document.parameters().size(), 4U);
  EXPECT_EQ(text.string_at(at("params.main")), "lime");
  EXPECT_EQ(text.string_at(at("variant.ice.main2")), "#0000ff");
  EXPECT_EQ(text.string_at(at("emitter.1.color")), "$main2");
  EXPECT_EQ(text.string_at(at("emitter.1.animate.0.over")), "power2");
}

TEST(Clipboard, AFieldKeepsTheEmittersThatAreThere) {
  const std::string copied = copy_entry(document_of(kRocket), at("field.0"));
  Document some = document_of("[[emitter]]\nname = 'spark'\n");
  paste_entries(some, copied);
  EXPECT_EQ(data_of(*some.effect()).fields[0].emitters, Names{"spark"});
  Document none = document_of("[[emitter]]\nrate = 1\n");
  EXPECT_NE(paste_entries(none, copied).summary.find("acts on all"), kNone);
  EXPECT_FALSE(data_of(*none.effect()).fields[0].emitters);
}

TEST(Clipboard, ItCrossesFormatsAndKeepsLineEndings) {
  Document json = document_of(R"({"emitter": {"rate": 1}})");
  paste_entries(json, copy_entry(document_of(kRocket), at("emitter.2")));
  ASSERT_EQ(json.effect()->emitter_count(), 3U);

  Document windows = document_of("[emitter]\r\nrate = 1\r\n");
  paste_entries(windows, copy_entry(json, at("emitter.0")));
  EXPECT_EQ(windows.text(),
            "[[emitter]]\r\nrate = 1\r\n\r\n[[emitter]]\r\nname = \"emitter0-2\"\r\nrate = 1\r\n");
  paste_entries(windows, json.text());
  EXPECT_EQ(windows.scene().string_at(at("emitter.4.spawn.0.emitter")), "spark");
}

TEST(Clipboard, AFileIsFoundFromAnotherFolder) {
  const test::Sandbox folder;
  std::filesystem::create_directory(folder / "b");
  folder.write("stars.csv", "x,y\n1,2\n");
  folder.write("a.toml", "[[emitter]]\nparticles = 'stars.csv'\nsprite = 'star'\n");
  folder.write("b/b.toml", "seed = 1\n");
  Document target(file_source(folder / "b/b.toml"));
  paste_entries(target, copy_entry(Document(file_source(folder / "a.toml")), at("emitter.0")));
  EXPECT_EQ(target.scene().string_at(at("emitter.0.particles")), "../stars.csv");
  EXPECT_EQ(target.scene().string_at(at("emitter.0.sprite")), "star");
}

TEST(Clipboard, BadTextIsRefusedWithItsReason) {
  Document document = document_of(kRocket);
  const std::pair<const char*, const char*> cases[] = {
      {" \n", "the clipboard has no text"},
      {"Dear Ann,\nhello", "not scene text (line 1"},
      {"\xff\xfe", "not scene text"},
      {"seed = 3", "has no [[emitter]]"},
      {"emitter = [1]", "each emitter must be a table"},
      {"[[emitter]]\nrtae = 3", "did you mean \"rate\""},
      {"[[emitter]]\nsize = '$lost'", "lost"},
      {"[[emitter]]\nspawn = { emitter = 'lost' }", "lost"},
      {"[[emitter]]\nname = 3\nanimate = 4\nsprite = [[]]", "Cannot paste"},
      {R"({"field": {"mass": null}})", "null"}};
  for (const auto& [clipboard, cause] : cases) {
    const std::string message = refusal(document, clipboard);
    EXPECT_NE(message.find(cause), kNone) << message;
  }
  EXPECT_EQ(document.undo_label(), "");
}

TEST(Solo, SilencesTheRestOfItsListAndFollowsItsEntry) {
  Document document = document_of(kRocket);
  toggle_mute(document, at("emitter.0"));
  toggle_solo(document, at("emitter.0"));
  const Effect played = document.unmuted_effect();
  const EffectData& data = data_of(played);
  EXPECT_GT(data.emitters[0].resolved_capacity, 0U);
  EXPECT_EQ(data.emitters[1].resolved_capacity, 0U);
  EXPECT_EQ(data.emitters[2].alpha.high, 0);  // unseen, but it still spawns
  EXPECT_EQ(data.fields[0].emitters->size(), 2U);
  EXPECT_FALSE(document.modified());

  move_entry(document, at("emitter.0"), 1);
  EXPECT_TRUE(document.muted().silences(at("emitter.0")));
  toggle_solo(document, at("emitter.1"));
  EXPECT_FALSE(document.muted().silences(at("emitter.0")));
  EXPECT_TRUE(document.muted().silences(at("emitter.1")));
}

/// Each of `emitters` is a name and the names of its children. The one named `x` has births.
std::string tree_of(std::initializer_list<std::string> emitters) {
  std::string text;
  for (const std::string& letters : emitters) {
    text += "[[emitter]]\nlifetime = 1\nname = '" + letters.substr(0, 1) + "'\n";
    if (letters[0] == 'x') text += "burst = 1\n";
    for (const char child : letters.substr(1)) {
      text += std::string("[[emitter.spawn]]\nemitter = '") + child + "'\n";
    }
  }
  const Effect effect = document_of(text).effect().value();
  std::string tree;
  for (const EmitterRow& row : emitter_rows(effect)) {
    tree.append(row.depth, '-').append(effect.emitter_name(row.emitter));
    tree += row.kind == EmitterRow::Kind::cycle    ? "@ "
            : row.kind == EmitterRow::Kind::shared ? "^ "
                                                   : " ";
  }
  return tree;
}

TEST(EmitterTree, NestsChildrenCyclesAndSharedChildren) {
  EXPECT_EQ(tree_of({"b", "ab", "xaa", "c"}), "x -a --b c ");
  EXPECT_EQ(tree_of({"xb", "ab", "bc", "c"}), "x -b --c a -b^ ");
  EXPECT_EQ(tree_of({"xx"}), "x -x@ ");
  EXPECT_EQ(tree_of({"c", "axc", "xa"}), "x -a --c --x@ ");
  EXPECT_EQ(tree_of({"ab", "ba"}), "a -b --a@ ");
}

}  // namespace
}  // namespace mote::edit
