// The gallery, the lists, the search, the colour picker and the backdrop in the real window.
#include <map>

#include "editor_window.hpp"
#include "mote/scene.hpp"

namespace mote::test {
namespace {

const std::string kCanvas = "[canvas]\nsize = [200, 200]\nbackground = '#102040'\nduration = 1\n";

TEST_F(EditorWindow, TheGalleryShowsACategoryWithItsPictures) {
  std::map<std::string_view, std::string> first_of;
  for (const BuiltInScene& scene : built_in_scenes()) {
    first_of.emplace(category_of(scene), scene.name);
  }
  start({});
  ASSERT_TRUE(titled("Gallery - mote"));
  click({100, 241});  // the second category
  constexpr std::uint32_t kEmptyCard = 0x1c1e25;
  ASSERT_TRUE(soon([&] {
    return pixel({270, 145}) != kEmptyCard && pixel({256, 340}) == kEmptyCard;
  }));
  click({300, 200});
  EXPECT_TRUE(titled(std::next(first_of.begin())->second + " - mote"));
}

TEST_F(EditorWindow, AChildIsListedUnderItsParentAndIsSoloedAndCopied) {
  const std::string child =
      "\n[[emitter]]\nname = 'child'\nposition = [60, 60]\nburst = 1\nsize = 20\n"
      "draw = 'square'\ncolor = 'blue'\n";
  const std::string before = kCanvas + child +
                             "\n[[emitter]]\nburst = 2\nsize = 40\ndraw = 'square'\ncolor = 'red'\n"
                             "spawn = { on = 'death', emitter = 'child' }\n";
  ASSERT_NO_FATAL_FAILURE(write_plain_image("level.png", "lime"));
  ASSERT_NO_FATAL_FAILURE(open(before));
  press("Right");
  ASSERT_TRUE(shows_square(kRed, 40));
  press("Down");
  press("s");
  ASSERT_TRUE(soon([&] { return patch(kRed).width() == 0; }));
  press("shift+b");
  type("level.png");
  press("Return");
  EXPECT_TRUE(shows_square(0x00ff00, 200));
  press("ctrl+c");
  press("ctrl+v");
  std::string copy = child;
  ASSERT_TRUE(saves(before + copy.replace(copy.find("child"), 5, "child-2")));
}

TEST_F(EditorWindow, OtherToolsWordsFindSettingsAndAimingKeepsTheSpeed) {
  const auto scene = [](const std::string& keys) {
    return kCanvas + "\n[[emitter]]\nspeed = [10, 20]\nspread = 40\n" + keys;
  };
  ASSERT_NO_FATAL_FAILURE(open(scene("angle = 0\ncolor = 'red'\n")));
  snapped_drag({at(0, 0).x + 103, at(0, 0).y}, at(0, -95));
  find_setting("tint");
  click({kWidth - 150, 125});
  enter({740, 439}, "#0000ff");
  press("Escape");
  find_setting("friction");
  enter({kWidth - 150, 125}, "0.9");
  const std::string edited = scene("drag = 0.9\nangle = -90\ncolor = '#0000ff'\n");
  ASSERT_TRUE(saves(edited));

  find_setting("noise");
  click({kWidth - 150, 133});
  press("ctrl+s");
  EXPECT_TRUE(soon([&] {
    return folder.read("a.toml").starts_with(edited + "\n[[field]]\ntype = \"turbulence\"\n");
  }));
}

}  // namespace
}  // namespace mote::test
