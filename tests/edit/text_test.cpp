// Edits to the text of a scene: what they write, and all that they leave alone.
#include <gtest/gtest.h>

#include <random>

#include "documents.hpp"
#include "edit/animated_keys.hpp"
#include "edit/edits.hpp"
#include "edit/sources.hpp"
#include "edit/values.hpp"
#include "effect/field_types.hpp"
#include "effect/schema_tree.hpp"
#include "effect/shared_effect.hpp"
#include "mote/scene.hpp"
#include "support/sandbox.hpp"

namespace mote::edit {
namespace {

std::string with(const std::string& text, const std::string& path, const Value& value) {
  SceneText scene(text);
  scene.set(at(path), value);
  return scene.text();
}

std::string after(void (SceneText::*change)(const Path&), const std::string& text,
                  const std::string& path) {
  SceneText scene(text);
  (scene.*change)(at(path));
  return scene.text();
}

TEST(EditorText, AValueChangesAndNothingAroundIt) {
  EXPECT_EQ(with("\xef\xbb\xbf# é\r\n[[emitter]]\r\n  'rate'=1_0  # ten\r\nspread = 1e1",
                 "emitter.0.rate", 2.5),
            "\xef\xbb\xbf# é\r\n[[emitter]]\r\n  'rate'=2.5  # ten\r\nspread = 1e1");
  EXPECT_EQ(with("[emitter]\nspeed = [ 1e2,\n  0x20, # fast\n]\n", "emitter.0.speed", {100, 300}),
            "[emitter]\nspeed = [ 1e2,\n  300, # fast\n]\n");
  EXPECT_EQ(with("[emitter]\ncolor = ['Gold', 'red']\n", "emitter.0.color", {"#ffd700", "#0000ff"}),
            "[emitter]\ncolor = ['Gold', '#0000ff']\n");
  EXPECT_EQ(with("[emitter]\nname = '''a\n[b] # c'''\nrate = 1\n", "emitter.0.rate", 2),
            "[emitter]\nname = '''a\n[b] # c'''\nrate = 2\n");
  EXPECT_EQ(with("[emitter]\nname = 'a'\n", "emitter.0.name", "it's \"\\\n"),
            "[emitter]\nname = \"it's \\\"\\\\\\u000a\"\n");
}

TEST(EditorText, AListGrowsAndShrinksInItsOwnLayout) {
  const std::string two = "[emitter]\ncolor = [\n  'red', # warm\n  'blue' # cold\n]\n";
  EXPECT_EQ(with(two, "emitter.0.color", {"red", "tan", "blue"}),
            "[emitter]\ncolor = [\n  'red', # warm\n  \"tan\",\n  'blue' # cold\n]\n");
  EXPECT_EQ(with(two, "emitter.0.color", {"red", "blue", "tan"}),
            "[emitter]\ncolor = [\n  'red', # warm\n  'blue', # cold\n  \"tan\"\n]\n");
  EXPECT_EQ(with("[emitter]\nsize_over_life = [1.0, 2.0, 3.0]", "emitter.0.size_over_life", {1, 3}),
            "[emitter]\nsize_over_life = [1.0, 3.0]");
}

TEST(EditorText, ANewKeyTakesTheFormOfItsTable) {
  EXPECT_EQ(with("[[emitter]]\r\n  rate = 1\r\n  size = 2", "emitter.0.speed", 3),
            "[[emitter]]\r\n  rate = 1\r\n  speed = 3\r\n  size = 2");
  EXPECT_EQ(with("[[emitter]]\nshape = 'ring' # o\n", "emitter.0.shape.type", "rect"),
            "[[emitter]]\nshape = 'rect' # o\n");
  EXPECT_EQ(with("[[emitter]]\nshape = 'ring' # o\n", "emitter.0.shape.radius", 5),
            "[[emitter]]\nshape = { type = 'ring', radius = 5 } # o\n");
  EXPECT_EQ(with("[[emitter]]\nshape . type = 'ring'\n", "emitter.0.shape.radius", 5),
            "[[emitter]]\nshape . type = 'ring'\nshape . radius = 5\n");
  EXPECT_EQ(with("emitter = [{ shape.type = 'ring' }]\n", "emitter.0.shape.radius", 5),
            "emitter = [{ shape.type = 'ring', shape.radius = 5 }]\n");
  EXPECT_EQ(with("[emitter.trail]\n", "emitter.0.rate", 5),
            "[emitter]\nrate = 5\n\n[emitter.trail]\n");
  EXPECT_EQ(with("# Mine.\n\n# One.\n[[emitter]]\n", "canvas.fade", 0.5),
            "# Mine.\n\n[canvas]\nfade = 0.5\n\n# One.\n[[emitter]]\n");
  EXPECT_EQ(with("{\n\t\"emitter\": [{\"rate\": 1}]\n}", "emitter.0.lifetime", kEndless),
            "{\n\t\"emitter\": [{\"rate\": 1, \"lifetime\": \"inf\"}]\n}");
  EXPECT_EQ(with("{\n\t\"seed\": 1\n}", "canvas.fade", 0.5),
            "{\n\t\"seed\": 1,\n\t\"canvas\": { \"fade\": 0.5 }\n}");
}

TEST(EditorText, EntriesTakeTheirCommentsAndTablesAlong) {
  const std::string a = "# A.\n[[emitter]]\nname = 'a'\n# rate = 1\n\n[emitter.trail]\n";
  const std::string b = "# B.\n[[emitter]]\nname = 'b'\n";
  const std::string top = "# All.\n\n";
  const std::string text = top + a + "\n" + b;
  EXPECT_EQ(after(&SceneText::move_down, text, "emitter.0"), top + b + "\n" + a);
  EXPECT_EQ(after(&SceneText::duplicate, text, "emitter.0"), top + a + "\n" + a + "\n" + b);
  EXPECT_EQ(after(&SceneText::erase, text, "emitter.0"), top + b);
  EXPECT_EQ(after(&SceneText::erase, text, "emitter.1"), top + a);
  EXPECT_EQ(after(&SceneText::add, "[field] # f\n", "field"), "[[field]] # f\n\n[[field]]\n");
  EXPECT_EQ(after(&SceneText::move_down, "field = [\n {mass=1}, # 1\n {mass=2} # 2\n]", "field.0"),
            "field = [\n {mass=2}, # 2\n {mass=1} # 1\n]");
  EXPECT_EQ(after(&SceneText::erase, "[emitter]\ntrail.width = 2\n", "emitter.0.trail.width"),
            "[emitter]\ntrail = {}\n");
}

TEST(EditorEdits, ReferencesFollowTheirEmitter) {
  Document document = document_of(
      "[[emitter]]\nrate = 1\nspawn = { emitter = 'emitter1' }\n\n[[emitter]]\n\n"
      "[[field]]\nemitters = 'emitter1'\n");
  const auto data = [&] { return data_of(*document.effect()); };
  move_entry(document, at("emitter.1"), 0);
  EXPECT_EQ(data().emitters[0].name, "emitter1");
  set_value(document, at("emitter.0.name"), "50% ##");
  EXPECT_EQ(data().emitters[1].spawns[0].emitter, "50% ##");
  duplicate_entry(document, at("emitter.0"));
  EXPECT_EQ(data().fields[0].emitters, (Names{"50% ##", "50% ##-2"}));
  remove_entry(document, at("emitter.0"));
  EXPECT_EQ(data().fields[0].emitters, Names{"50% ##-2"});
  ASSERT_EQ(data().emitters[1].spawns.size(), 1U);
  EXPECT_EQ(data().emitters[1].spawns[0].emitter, "50% ##-2");
}

TEST(EditorEdits, AChoiceUpdatesDependentKeys) {
  Document document =
      document_of("[[emitter]]\nshape = { type = 'ring', radius = [1, 2] }\ndraw = 'glow'\n");
  set_value(document, at("emitter.0.shape.type"), "circle");
  set_file(document, at("emitter.0.sprite.file"), "star");
  EXPECT_EQ(document.text(),
            "[[emitter]]\nshape = { type = 'circle', radius = 2 }\nsprite = { file = \"star\" }\n");
  set_value(document, at("emitter.0.shape.type"), "text");
  set_value(document, at("emitter.0.draw"), "square");
  add_table(document, at("emitter.0.spawn"));
  for (int i = 0; i < 9; ++i) add_table(document, at("emitter.0.change"));
  const EffectData& data = data_of(*document.effect());
  EXPECT_EQ(data.emitters[0].changes.size(), 9U);
  EXPECT_EQ(data.emitters[0].draw, DrawMode::square);
  EXPECT_EQ(data.emitters[0].spawns.at(0).emitter, data.emitters.at(1).name);
}

TEST(EditorEdits, EveryFieldTypeIsAddedWithOnlyKeysThatItUses) {
  for (const FieldTypeInfo& type : field_types()) {
    Document document = document_of("[[emitter]]\nrate = 1\n");
    const Path entry = add_table(document, at("field"), std::string(type.name));
    EXPECT_EQ(document.scene().string_at(entry / "type"), type.name);
    for (const Key& key : keys_at(*document.effect(), entry)) {
      EXPECT_TRUE(key.in_use || !document.scene().has(entry / std::string(key.name))) << key.name;
    }
    EXPECT_TRUE(document.warnings().empty()) << type.name;
  }
}

TEST(EditorEdits, SettingsBecomeEdits) {
  Document document = document_of("[[emitter]]\nrate = 1 # slow\nshape = 'ring'\n");
  apply_settings(document, {"emitter.rate=2", "emitter.shape.radius=3", "field=[{mass=4}]"});
  EXPECT_EQ(document.text(),
            "[[emitter]]\nrate = 2 # slow\nshape = { type = 'ring', radius = 3 "
            "}\n\n[[field]]\nmass = 4\n");
  EXPECT_THROW(apply_settings(document, {"emitter.rat=2"}), Error);
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

TEST(EditorEdits, OpeningAndSavingChangesNoByteAndOneValueOneLine) {
  constexpr int kEvery = 7;  // each edit parses its whole scene
  int numbers = 0;
  const test::Sandbox folder;
  for (const BuiltInScene& scene : built_in_scenes()) {
    SCOPED_TRACE(scene.name);
    Document built_in(built_in_source(std::string(scene.name)));
    ASSERT_TRUE(built_in.effect());
    built_in.save_as(folder / "a.toml");
    Document document(file_source(folder / "a.toml"));
    ASSERT_TRUE(document.save());
    EXPECT_EQ(folder.read("a.toml"), scene.text);

    const std::vector<std::string> before = lines_of(document.text());
    for_each_key(document.scene(), [&](const Path& path, const Key& key) {
      const bool numeric =
          std::holds_alternative<double*>(key.slot) || std::holds_alternative<Range*>(key.slot);
      if (!numeric || !document.scene().has(path) || ++numbers % kEvery != 0) return;
      SceneText text = document.scene();
      text.set(path, 0.4321);
      const std::vector<std::string> lines = lines_of(text.text());
      ASSERT_EQ(lines.size(), before.size());
      int changed = 0;
      for (std::size_t i = 0; i < lines.size(); ++i) changed += lines[i] != before[i] ? 1 : 0;
      EXPECT_EQ(changed, 1) << key.name;
    });
  }
}

/// Makes edits that should be valid, so a rejected edit fails the test.
class RandomEditor {
 public:
  RandomEditor(Document& document, unsigned seed) : document_(document), random_(seed) {}

  void edit() {
    const Path list{std::vector<std::string>{"emitter", "field", "collider"}[below(3)]};
    const std::size_t count = document_.scene().count(list);
    const Path entry = list / below(count);
    const std::size_t kind = count == 0 ? 0 : below(12);
    const std::size_t expected = kind < 2 ? count + 1 : kind == 2 ? count - 1 : count;
    if (kind == 0) add_table(document_, list, last_key(list) == "field" ? "vortex" : "rect");
    if (kind == 1) duplicate_entry(document_, entry);
    if (kind == 2) remove_entry(document_, entry);
    if (kind == 3) move_entry(document_, entry, below(count));
    if (kind == 4) toggle_mute(document_, entry);
    if (kind == 5) set_value(document_, entry / "name", "n'\"é" + std::to_string(++names_));
    if (kind == 6 && last_key(list) == "emitter")
      add_table(document_, entry / (below(2) == 0 ? "trail" : "particle"));
    if (kind > 6) change_key(kind == 7);
    document_.end_gesture();
    EXPECT_EQ(document_.scene().count(list), expected);
  }

 private:
  std::size_t below(std::size_t end) { return end == 0 ? 0 : random_() % end; }

  void change_key(bool erase) {
    std::vector<Path> paths;
    for_each_key(document_.scene(), [&](const Path& path, const Key& key) {
      const bool plain =
          std::holds_alternative<double*>(key.slot) || std::holds_alternative<Range*>(key.slot) ||
          std::holds_alternative<Pair*>(key.slot) || std::holds_alternative<Curve*>(key.slot);
      // A value under an animation has no effect to check.
      const bool wanted =
          erase ? document_.scene().has(path) : !find_animation(document_.scene(), path);
      if (plain && wanted && !key.limits.whole && key.limits.low < 0.1 && key.limits.high >= 1)
        paths.push_back(path);
    });
    if (paths.empty()) return;
    const Path path = paths[below(paths.size())];
    if (erase) {
      reset(document_, path);
      EXPECT_FALSE(document_.scene().has(path));
      return;
    }
    const auto slot = [&] {
      return find_key(keys_at(*document_.effect(), parent_path(path)), last_key(path))->slot;
    };
    const double value = static_cast<double>(1 + below(9)) / 10;
    if (std::holds_alternative<Curve*>(slot())) {
      const Curve curve(1 + below(5), {1, value});
      set_value(document_, path, to_value(curve));
      EXPECT_EQ(std::get<Curve*>(slot())->size(), curve.size());
    } else if (std::holds_alternative<Pair*>(slot())) {
      set_value(document_, path, {1, value});
      EXPECT_EQ(std::get<Pair*>(slot())->y, value);
    } else {
      set_value(document_, path, value);
      const bool range = std::holds_alternative<Range*>(slot());
      EXPECT_EQ(range ? std::get<Range*>(slot())->high : *std::get<double*>(slot()), value);
    }
  }

  Document& document_;
  std::mt19937 random_;
  int names_ = 0;
};

void expect_undone_exactly(const std::string& text, unsigned seed, int edits) {
  Document document = document_of(text);
  ASSERT_TRUE(document.effect()) << to_string(document.load_errors().front());
  RandomEditor editor(document, seed);
  // A few edits may cancel each other.
  for (int i = 0; i < edits || (document.text() == text && i < 4 * edits); ++i) {
    ASSERT_NO_THROW(editor.edit()) << i << '\n' << document.text();
  }
  const std::string edited = document.text();
  ASSERT_NE(edited, text);
  while (!document.undo_label().empty()) document.undo();
  EXPECT_EQ(document.text(), text);
  EXPECT_TRUE(document.muted().empty());
  EXPECT_FALSE(document.modified());
  while (!document.redo_label().empty()) document.redo();
  EXPECT_EQ(document.text(), edited);
}

TEST(EditorEdits, RandomOnesAllUndoneChangeNoByteOfABuiltInScene) {
  unsigned seed = 0;

  for (const BuiltInScene& scene : built_in_scenes()) {
    SCOPED_TRACE(scene.name);
    expect_undone_exactly(std::string(scene.text), ++seed, 4);
  }
}

TEST(EditorEdits, RandomOnesSuitEveryWayOfWritingAScene) {
  const std::string texts[] = {
      "\xef\xbb\xbf# top\r\ncanvas.size = [9, 9]\r\n[emitter]\r\n\t\"rate\"=1\r\nshape='ring'\r\n"
      "trail.width=2\r\n[field]\r\n[[emitter.particle]] # "
      "p\r\nmass=1\r\n[collider.shape]\r\nradius=1",
      "emitter = [ # all\n  { rate = 1, shape.type = 'rect', spawn = {emitter='emitter1'} }\n"
      "  , { size_over_life = [\n [0, 1], # a\n [1, 0], ] },\n]\nfield = {}\ncollider = [\n]\n",
      "[[emitter]]\n[[field]]\n[emitter.shape]\ntype='line'\n[[emitter]]\n[[collider]]\n[emitter."
      "trail]",
      "{\r\n  \"$schema\": \"a#b\",\r\n  \"emitter\": [\r\n    {\r\n      \"r\\u0061te\": 1,\r\n"
      "      \"shape\": \"ring\"\r\n    }\r\n  ],\r\n  \"field\": {\"mass\":2}\r\n}\r\n",
      "{}"};
  for (const std::string& text : texts) {
    for (unsigned seed = 0; seed < 8; ++seed) {
      SCOPED_TRACE(text + ", seed " + std::to_string(seed));
      expect_undone_exactly(text, seed, 40);
    }
  }
}

}  // namespace
}  // namespace mote::edit
