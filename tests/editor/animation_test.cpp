// Tracks, keyframes, paths, parameters and curves in the real window.
#include "editor_window.hpp"

namespace mote::test {
namespace {

class EditorAnimation : public EditorWindow {
 protected:
  static std::string scene(const std::string& emitter) {
    return "[canvas]\nsize = [200, 200]\nbackground = '#102040'\nduration = 2\n\n[[emitter]]\n" +
           emitter;
  }

  /// A time in the timeline's bottom row.
  static Point track(double time) { return {341 + static_cast<int>(124 * time), kHeight - 80}; }
};

TEST_F(EditorAnimation, ABarMovesAndResizesInOneUndoStepEach) {
  const std::string before = scene("rate = 9\ndelay = 0.2 # late\nduration = 0.6\nrepeat = 1\n");
  ASSERT_NO_FATAL_FAILURE(open(before));
  snapped_drag(track(0.5), track(0.7));
  snapped_drag(track(1), track(1.2));
  snapped_drag(track(0.4), track(0.5));
  snapped_drag(track(1.7), track(1.9));
  ASSERT_TRUE(saves(scene("rate = 9\ndelay = 0.5 # late\nduration = 0.7\nrepeat = 1.2\n")));
  for (int i = 0; i < 3; ++i) press("ctrl+z");
  EXPECT_TRUE(saves(scene("rate = 9\ndelay = 0.4 # late\nduration = 0.6\nrepeat = 1\n")));
}

TEST_F(EditorAnimation, KeysAreAddedMovedTypedAndDeleted) {
  const auto keyed = [](const std::string& keys) {
    return scene("rate = 9\nanimate = [\n  { of = \"rate\", keys = " + keys + " },\n]\n");
  };
  ASSERT_NO_FATAL_FAILURE(open(scene("rate = 9\n")));
  find_setting("rate");
  click({kWidth - 37, 125});
  ASSERT_TRUE(saves(keyed("[[0, 9]]")));

  const Point key = track(1);
  click(key);
  enter({key.x, key.y - 90}, "40");
  enter({key.x, key.y - 119}, "1.25");
  press("Escape");
  ASSERT_TRUE(saves(keyed("[[0, 9], [1.25, 40]]")));

  snapped_drag(track(1.25), track(1.6));
  click(track(0), "3");
  EXPECT_TRUE(saves(keyed("[[1.6, 40]]")));
}

TEST_F(EditorAnimation, PathPointsAreDraggedAddedAndRemovedAroundAParameter) {
  const auto along = [](const std::string& points) {
    return "params.end = [80, 60]\n" + scene("path = { points = " + points + " }\n");
  };
  ASSERT_NO_FATAL_FAILURE(open(along("[[-80, 60], [-80, -60], '$end']")));
  snapped_drag(at(-80, -60), at(-60, -80));
  snapped_drag(at(80, 60), at(80, 0));
  ASSERT_TRUE(saves(along("[[-80, 60], [-60, -80], '$end']")));
  snapped_drag(at(-70, -10), at(-30, 20));
  ASSERT_TRUE(saves(along("[[-80, 60], [-30, 20], [-60, -80], '$end']")));
  click(at(-60, -80), "3");
  EXPECT_TRUE(saves(along("[[-80, 60], [-30, 20], '$end']")));
}

TEST_F(EditorAnimation, AVariantIsPreviewedAndItsSliderLeavesTheDefaultAlone) {
  const auto with_ice = [](const std::string& more) {
    return "[params]\nside = 40\nmain = 'red'\n\n[variant.ice]\nmain = 'blue'\n" + more + '\n' +
           scene("burst = 1\nsize = '$side'\ncolor = '$main'\ndraw = 'square'\n");
  };
  ASSERT_NO_FATAL_FAILURE(open(with_ice("")));
  press("space");
  click({100, 267});
  click({100, 326});
  drag({60, 324}, {190, 324});
  ASSERT_TRUE(saves(with_ice("side = 100\n")));
  EXPECT_TRUE(shows_square(kBlue, 100));
}

TEST_F(EditorAnimation, ACurvesPointIsTypedAndBoundAndKeepsItsEase) {
  const auto curved = [](const std::string& params, const std::string& last) {
    return params + scene("size_over_life = { points = [1, " + last + "], ease = 'in-quad' }\n");
  };
  ASSERT_NO_FATAL_FAILURE(open(curved("", "0")));
  find_setting("size over life");
  click({kWidth - 56, 270});
  const Point value{kWidth - 240, 294};
  enter(value, "0.25");
  ASSERT_TRUE(saves(curved("", "0.25")));
  click(value, "3");
  click({value.x + 30, value.y + 20});
  ASSERT_TRUE(saves(curved("[params]\nsize_over_life = 0.25\n\n", "\"$size_over_life\"")));
  press("ctrl+z");
  EXPECT_TRUE(saves(curved("", "0.25")));
}

}  // namespace
}  // namespace mote::test
