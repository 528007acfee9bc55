// Edits of keyframes, curves and driven keys: what they write, and what they must not lose.
#include <gtest/gtest.h>

#include "documents.hpp"
#include "edit/edits.hpp"
#include "edit/playhead.hpp"
#include "edit/values.hpp"
#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

const std::string kTop = "params = { p = 4, q = 6, at = [1, 2] }\n[[emitter]]\n";

std::string keyed(const std::string& of, const std::string& keys) {
  return "animate = [\n  { of = \"" + of + "\", keys = " + keys + " },\n]\n";
}

/// The lines of an emitter after a change.
std::string changed(const std::string& emitter,
                    const std::function<void(const Document&, SceneText&)>& change) {
  Document document = document_of(kTop + emitter);
  document.edit("change", [&](SceneText& text, Muted& /*muted*/) { change(document, text); });
  return document.text().substr(kTop.size());
}

std::string toggled(const std::string& emitter, const std::string& key, double time) {
  return changed(emitter, [&](const Document& document, SceneText& text) {
    Playhead(document, time).toggle_keyframe(text, at("emitter.0." + key));
  });
}

std::string dragged(const std::string& emitter, const std::function<void(HandleWriter&)>& drag) {
  return changed(emitter, [&](const Document& document, SceneText& text) {
    HandleWriter writer(document, text, 0.5);
    drag(writer);
  });
}

std::string curved(const std::string& key, const std::string& written,
                   const std::function<void(StopList&)>& change) {
  const Path path = at("emitter.0." + key);
  return changed(key + written,
                 [&](const Document& document, SceneText& text) {
                   StopList curve = read_curve(text, path, key_at(*document.effect(), path));
                   change(curve);
                   write_curve(text, path, curve);
                 })
      .substr(key.size());
}

TEST(EditorKeyframes, TheFirstTakesThePresentValueAndTheLastGivesItBack) {
  EXPECT_EQ(toggled("rate = 5 # five\n", "rate", 1.0 / 3),
            "rate = 5 # five\n" + keyed("rate", "[[0.33, 5]]"));
  EXPECT_EQ(toggled("size = [1, '$p']\n", "size", 0), keyed("size", "[[0, [1, \"$p\"]]]"));
  EXPECT_EQ(toggled(keyed("rate", "[[0.33, '$p']]"), "rate", 1.0 / 3), "rate = \"$p\"\n");
  EXPECT_THROW(toggled("", "duration", 0), Error);
}

TEST(EditorKeyframes, ANewOneLiesOnTheEasedWayBetweenItsNeighbours) {
  EXPECT_EQ(toggled(keyed("rate", "[[0, 0, 'in-quad'], [1, '$p']]"), "rate", 0.5),
            keyed("rate", "[[0, 0, 'in-quad'], [0.5, 1, \"in-quad\"], [1, '$p']]"));
  EXPECT_EQ(toggled(keyed("size", "[[0, [0, '$p']], [1, [2, '$p']]]"), "size", 0.5),
            keyed("size", "[[0, [0, '$p']], [0.5, [1, \"$p\"]], [1, [2, '$p']]]"));
  EXPECT_EQ(toggled(keyed("color", "[[0, 'black'], [1, '#0080ff']]"), "color", 0.25),
            keyed("color", "[[0, 'black'], [0.25, \"#002040\"], [1, '#0080ff']]"));
  // The ease undershoots, but a rate cannot be negative.
  EXPECT_EQ(toggled(keyed("rate", "[[0, 0], [1, 9]], ease = 'in-back'"), "rate", 0.25),
            keyed("rate", "[[0, 0], [0.25, 0], [1, 9]], ease = 'in-back'"));
}

TEST(EditorKeyframes, ThePlayheadFollowsRepeatsAndParameters) {
  EXPECT_EQ(toggled(keyed("rate", "[[0, 0], [1, 8]], repeat = 2"), "rate", 4.5),
            keyed("rate", "[[0, 0], [0.5, 4], [1, 8]], repeat = 2"));
  EXPECT_EQ(toggled(keyed("rate", "[[0, 0], [8, 2]], over = 'p'"), "rate", 0),
            keyed("rate", "[[0, 0], [4, 1], [8, 2]], over = 'p'"));

  const Document document = document_of(kTop + keyed("position", "[[0, '$at'], [1, [5, 10]]]"));
  const Pair position = Playhead(document, 0.25).evaluate().emitters[0].position;
  EXPECT_EQ(position.x, 2);
  EXPECT_EQ(position.y, 4);
}

TEST(EditorHandles, LeaveParametersInPlaceAndSaySo) {
  const auto move = [](HandleWriter& writer) {
    writer.set(at("emitter.0.position"), {7, 8});
    EXPECT_NE(writer.notice().find("drives position"), kNone);
  };
  EXPECT_EQ(dragged("position = ['$p', 0]\n", move), "position = ['$p', 8]\n");
  EXPECT_EQ(dragged("position = '$at'\n", move), "position = '$at'\n");
  EXPECT_EQ(dragged(keyed("position", "[[0.5, [0, '$q'], 'step']]"), move),
            keyed("position", "[[0.5, [7, '$q'], 'step']]"));
}

TEST(EditorHandles, APointIsAddedToAndRemovedFromEveryKeyframe) {
  const Path points = at("emitter.0.path.points");
  const std::string two =
      "path = {}\n" + keyed("path.points", "[[0, [[0, 0], '$at']], [1, [[0, 0], [9, 9]]]]");
  const std::string three =
      "path = {}\n" +
      keyed("path.points", "[[0, [[0, 0], [3, 4], '$at']], [1, [[0, 0], [3, 4], [9, 9]]]]");
  EXPECT_EQ(dragged(two, [&](HandleWriter& w) { w.insert_point(points, 1, {3, 4}); }), three);
  EXPECT_EQ(dragged(three, [&](HandleWriter& w) { w.remove_point(points, 1); }), two);
  EXPECT_EQ(dragged("path = {}\n",
                    [&](HandleWriter& w) {
                      w.insert_point(points, 1, {3, 4});
                    }),
            "path = { points = [[0, 0], [3, 4], [100, 0]] }\n");
}

TEST(EditorCurves, KeepTheirFormTheirEasesAndTheirParameters) {
  const auto raise = [](StopList& curve) { curve.stops[0].value = 2; };
  const auto smooth = [](StopList& curve) { curve.ease = Ease::smooth; };
  const std::string key = "size_over_life";
  EXPECT_EQ(curved(key, " = { points = [1, '$p'], ease = 'in-quad' }\n", raise),
            " = { points = [2, '$p'], ease = 'in-quad' }\n");
  EXPECT_EQ(curved(key, " = [[0, 1, 'step'], [1, '$p']]\n", raise),
            " = [[0, 2, 'step'], [1, '$p']]\n");
  EXPECT_EQ(curved(key, ".points = [1, 0]\n", raise), ".points = [2, 0]\n");
  EXPECT_EQ(curved(key, " = [1, 0] # out\n", smooth),
            " = { points = [1, 0], ease = \"smooth\" } # out\n");
  EXPECT_EQ(curved(key, " = [1, '$p']\n", [](StopList& c) { c.stops[0].ease = Ease::step; }),
            " = [[0, 1, \"step\"], [1, \"$p\"]]\n");
  EXPECT_EQ(curved("color_over_life", " = [[0, 'red', 'step'], [1, 'tan']]\n",
                   [](StopList& c) { c.stops[0].ease = Ease::smooth; }),
            " = [[0, 'red', 'smooth'], [1, 'tan']]\n");
}

class EditorAnimatedKeys : public testing::Test {
 protected:
  /// Each animation of the first emitter, with its first value.
  std::string animations() const {
    std::string all;
    for (const Animation& one : data_of(*document.effect()).emitters[0].drivers.animations) {
      all += one.of + '=' + format_value(one.keys[0].value[0].number) + ' ';
    }
    return all;
  }

  Document document = document_of(R"([[emitter]]
trail = {}
spawn = [{ emitter = "a" }, { emitter = "b" }]
animate = [
  { of = "spawn.0.count", keys = [[0, 1]] },
  { of = "spawn.1.count", keys = [[0, 2]] },
  { of = "trail.width", keys = [[0, 3]] },
]
[[emitter]]
name = "a"
[[emitter]]
name = "b"
)");
};

TEST_F(EditorAnimatedKeys, FollowTheirSpawn) {
  move_entry(document, at("emitter.0.spawn.0"), 1);
  EXPECT_EQ(animations(), "spawn.1.count=1 spawn.0.count=2 trail.width=3 ");
  duplicate_entry(document, at("emitter.0.spawn.0"));
  EXPECT_EQ(animations(), "spawn.2.count=1 spawn.0.count=2 spawn.1.count=2 trail.width=3 ");
  remove_entry(document, at("emitter.0.spawn.1"));
  EXPECT_EQ(animations(), "spawn.1.count=1 spawn.0.count=2 trail.width=3 ");
}

TEST_F(EditorAnimatedKeys, FollowTheEmitterThatIsSpawned) {
  duplicate_entry(document, at("emitter.1"));
  EXPECT_EQ(animations(), "spawn.0.count=1 spawn.1.count=1 spawn.2.count=2 trail.width=3 ");
  remove_entry(document, at("emitter.1"));
  remove_entry(document, at("emitter.1"));
  EXPECT_EQ(animations(), "spawn.0.count=2 trail.width=3 ");
}

TEST_F(EditorAnimatedKeys, GoWithTheKeyOrTableThatIsReset) {
  reset(document, at("emitter.0.trail"));
  reset(document, at("emitter.0.spawn.1.count"));
  EXPECT_EQ(animations(), "spawn.0.count=1 ");
}

TEST(EditorMuting, HidesAnEmitterWhoseAlphaIsAnimated) {
  Document document = document_of("[[emitter]]\nspawn = { emitter = 'a' }\n" +
                                  keyed("alpha", "[[0, 1]]") + "[[emitter]]\nname = 'a'\n");
  toggle_mute(document, at("emitter.0"));
  const Effect muted = document.unmuted_effect();
  EXPECT_EQ(data_of(muted).emitters[0].alpha.high, 0);
  EXPECT_TRUE(data_of(muted).emitters[0].drivers.empty());
}

}  // namespace
}  // namespace mote::edit
