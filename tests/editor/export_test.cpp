// The export dialog, and the view of an effect as it will be exported, in the real window.
#include "editor_window.hpp"

namespace mote::test {
namespace {

class EditorExport : public EditorWindow {
 protected:
  static std::string scene(const std::string& more = "") {
    return "[canvas]\nsize = [200, 200]\nbackground = '#102040'\nduration = 0.4\n\n[[emitter]]\n"
           "burst = 1\nsize = 100\ndraw = 'square'\ncolor = 'red'\n" +
           more;
  }

  /// The field in a row of the dialog, below so many headings.
  static Point field(int row, int headings = 0) { return {152, 77 + 29 * row + 23 * headings}; }

  void pick(Point menu, int item) const {
    click(menu);
    click({menu.x, menu.y + 35 + 25 * item});
  }

  bool previews(std::uint32_t color, int width) const {
    return soon([&] {
      const Patch found = patch(color, 380, kWidth - 30);
      return found.width() == width && found.height() == width;
    });
  }

  bool appears(const std::string& name) const {
    return soon([&] { return exists(folder / name); });
  }

  static constexpr Point kSaveButton{370, 42};
};

TEST_F(EditorExport, ASheetIsShownSavedMadeAndFollowsEdits) {
  ASSERT_NO_FATAL_FAILURE(open(scene()));
  press("ctrl+e");
  pick(field(0), 1);
  enter(field(2, 1), "2\t2\t32\t32\t0");
  // The squares fill the middle half of each cell, and the sheet is shown at four times its size.
  ASSERT_TRUE(previews(kRed, 4 * 48));
  click(kSaveButton);
  press("Return");
  ASSERT_TRUE(appears("a.png"));
  ASSERT_TRUE(
      saves(scene("\n[[export]]\nfile = \"a.png\"\ntransparent = true\nsheet = true\n"
                  "grid = [2, 2]\ncell = [32, 32]\npadding = 0\n")));
  Subprocess(folder, {MOTE_BINARY, "render", "a.toml", "--sheet", "--transparent", "--grid", "2x2",
                      "--cell", "32x32", "--padding", "0", "-o", "b.png"})
      .wait();
  EXPECT_EQ(folder.read("a.png"), folder.read("b.png"));

  remove(folder / "a.png");
  press("ctrl+shift+e");
  ASSERT_TRUE(appears("a.png"));

  press("e");
  ASSERT_TRUE(soon([&] { return patch(kRed).width() == 4 * 16; }));
  set_size(50);
  EXPECT_TRUE(soon([&] { return patch(kRed).width() == 4 * 8; }));
}

TEST_F(EditorExport, ASavedOneIsLoadedCorrectedAndUpdated) {
  ASSERT_NO_FATAL_FAILURE(write_plain_image("level.png", "blue"));
  const std::string entry = "\n[[export]] # store\nfile = 'out/a.gif'\nsize = '40x40'\n";
  ASSERT_NO_FATAL_FAILURE(open(scene(entry + "fps = 10\n")));
  press("ctrl+e");
  ASSERT_TRUE(previews(kRed, 4 * 20));

  enter(field(5, 1), "big");
  ASSERT_TRUE(soon([&] { return patch(kErrorText, 380, kWidth).width() > 0; }));
  press("Return");  // it is refused, and the dialog stays
  enter(field(5, 1), "2MB");
  enter(field(4, 1), "2");
  enter(field(8, 2), "0.5");
  click({field(9, 2).x + 112, field(9, 2).y});
  pick(field(3, 1), 2);
  type("level.png");
  press("Return");
  ASSERT_TRUE(previews(kBlue, 4 * 40));
  EXPECT_FALSE(exists(folder / "out"));
  click(kSaveButton);
  press("Return");
  ASSERT_TRUE(appears("out/a.gif"));
  EXPECT_TRUE(saves(scene(entry + "backdrop = \"level.png\"\nmax_size = \"2MB\"\nfps = 10\n"
                                  "speed = 0.5\nreverse = true\nmotion_blur = 2\n")));
}

}  // namespace
}  // namespace mote::test
