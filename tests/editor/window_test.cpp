// Opening, editing, saving and recovering a scene in the real window.
#include "editor_window.hpp"

namespace mote::test {
namespace {

std::string scene(const std::string& field, int size, const std::string& color) {
  return "# Kept.\n[canvas]\nsize = [200, 200]\nbackground = '#102040'\nduration = 0.2\n\n"
         "[[emitter]]\nposition = [-40, 40]\nburst = 1\nsize   = " +
         std::to_string(size) + "  # wide\ndraw = 'square'\ncolor = '" + color +
         "'\n\n[[field]]\nposition = " + field + "\nemitters = []\n";
}

TEST_F(EditorWindow, OpensDragsSetsUndoesSavesReloadsAndExports) {
  folder.write("a.toml", scene("[50, -50]", 40, "red"));
  start({});
  ASSERT_TRUE(titled("Gallery - mote"));
  move({5, 300});
  press("ctrl+f");
  type("campfire");
  press("Return");
  ASSERT_TRUE(titled("campfire - mote"));
  press("ctrl+o");
  type("a.toml");
  press("Return");
  ASSERT_TRUE(titled("a.toml - mote"));
  press("space");
  ASSERT_TRUE(find_canvas());
  ASSERT_TRUE(shows_square(kRed, 40));

  snapped_drag(at(50, -50), at(-30, -70));  // it snaps to tens
  ASSERT_TRUE(titled("*a.toml - mote"));
  press("Up");
  set_size(80);
  ASSERT_TRUE(shows_square(kRed, 80));

  press("ctrl+z");
  ASSERT_TRUE(shows_square(kRed, 40));
  press("ctrl+z");
  ASSERT_TRUE(titled("a.toml - mote"));
  press("ctrl+shift+z");
  press("ctrl+shift+z");
  ASSERT_TRUE(shows_square(kRed, 80));
  EXPECT_EQ(folder.read("a.toml"), scene("[50, -50]", 40, "red"));

  press("ctrl+s");
  ASSERT_TRUE(titled("a.toml - mote"));
  EXPECT_EQ(folder.read("a.toml"), scene("[-30, -70]", 80, "red"));

  EXPECT_EQ(patch(kErrorText).width(), 0);
  folder.write("a.toml", "[[emitter]]\nsize = big\n");
  ASSERT_TRUE(soon([&] { return patch(kErrorText).width() > 0; }));
  ASSERT_TRUE(shows_square(kRed, 80));
  folder.write("a.toml", scene("[0, 0]", 60, "blue"));
  ASSERT_TRUE(shows_square(kBlue, 60));
  ASSERT_TRUE(soon([&] { return patch(kRed).width() == 0; }));

  press("ctrl+e");
  press("Return");
  ASSERT_TRUE(soon([&] { return exists(folder / "a.gif"); }));
  Subprocess(folder, {MOTE_BINARY, "render", "a.toml", "--fps", "30", "-o", "b.gif"}).wait();
  EXPECT_EQ(folder.read("a.gif"), folder.read("b.gif"));
  EXPECT_EQ(folder.names(), (Strings{"a.gif", "a.toml", "b.gif"}));
}

TEST_F(EditorWindow, RecoversAfterACrashAndAsksBeforeItQuits) {
  folder.write("a.toml", scene("[50, -50]", 40, "red"));
  start({"a.toml", "--set", "emitter.size=70"});
  ASSERT_TRUE(titled("*a.toml - mote"));
  const auto drafts = [&] {
    std::error_code error;
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(state / "mote/recovery", error)) {
      count += exists(entry.path() / "draft") ? 1 : 0;
    }
    return count;
  };
  ASSERT_TRUE(soon([&] { return drafts() == 1; }));
  editor.reset();  // by SIGKILL

  start({});
  ASSERT_TRUE(titled("Gallery - mote"));
  move({5, 300});
  press("Return");
  ASSERT_TRUE(titled("*a.toml - mote"));
  ASSERT_TRUE(find_canvas());
  ASSERT_TRUE(shows_square(kRed, 70));

  press("ctrl+q");
  press("Return");
  const Outcome outcome = editor->wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(folder.read("a.toml"), scene("[50, -50]", 70, "red"));
  EXPECT_EQ(drafts(), 0);
}

TEST_F(EditorWindow, SaysWhatIsMissing) {
  const auto expect_refusal = [&](const Strings& words, const Strings& settings,
                                  const char* cause) {
    start(words, settings);
    const Outcome outcome = editor->wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
  };
  expect_refusal({}, {"DISPLAY="}, "needs a display");
  expect_refusal({}, {"SDL_VIDEODRIVER=offscreen"}, "needs a display");
  expect_refusal({}, {"MESA_GL_VERSION_OVERRIDE=2.1"}, "needs OpenGL 3.3");
  expect_refusal({"absent.toml"}, {}, "absent.toml: no such file");
}

}  // namespace
}  // namespace mote::test
