// The real window, on an X server of the test's own, with real mouse and key events.
#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <cstring>
#include <functional>
#include <optional>
#include <utility>

#include "support/sandbox.hpp"

namespace mote::test {

inline constexpr int kWidth = 1000;
inline constexpr int kHeight = 640;

inline constexpr std::uint32_t kBackground = 0x102040;
inline constexpr std::uint32_t kRed = 0xff0000;
inline constexpr std::uint32_t kBlue = 0x0000ff;
inline constexpr std::uint32_t kErrorText = 0xff7070;

struct Point {
  int x = 0;
  int y = 0;
};

/// The pixels of one colour.
struct Patch {
  Point low{kWidth, kHeight};
  Point high{-1, -1};

  [[nodiscard]] int width() const { return std::max(0, high.x - low.x + 1); }
  [[nodiscard]] int height() const { return std::max(0, high.y - low.y + 1); }
};

class EditorWindow : public testing::Test {
 protected:
  void SetUp() override {
    const std::string screen = std::to_string(kWidth) + 'x' + std::to_string(kHeight) + "x24";
    const int number = creat((server_files_ / "number").c_str(), 0600);
    server_.emplace(server_files_,
                    Strings{"Xvfb", "-displayfd", "1", "-screen", "0", screen, "-fbdir", ".",
                            "-nolisten", "tcp", "-noreset"},
                    Launch{.out = number});
    close(number);
    ASSERT_TRUE(server_->runs_until([&] { return server_files_.read("number").ends_with('\n'); }))
        << "Xvfb did not start";
    environment_ = {"DISPLAY=:" + std::to_string(std::stoi(server_files_.read("number"))),
                    "SDL_VIDEODRIVER=x11",
                    "MOTE_SCALE=1",
                    "ASAN_OPTIONS=detect_leaks=0",  // Mesa and Xlib keep memory to the end

                    "LIBGL_ALWAYS_SOFTWARE=1",
                    "MESA_SHADER_CACHE_DISABLE=true",
                    "XDG_STATE_HOME=" + state.path().string()};
  }

  void TearDown() override {
    editor.reset();
    server_->send(SIGTERM);  // so that it removes its socket
    server_->wait();
  }

  void start(Strings words, const Strings& settings = {}) {
    Strings environment = environment_;
    environment.insert(environment.end(), settings.begin(), settings.end());
    words.insert(words.begin(), {MOTE_BINARY, "edit"});
    editor.emplace(folder, words, Launch{environment});
  }

  std::string xdotool(Strings words) const {
    words.insert(words.begin(), "xdotool");
    return Subprocess(server_files_, words, {environment_}).wait().out;
  }

  void move(Point to) const { xdotool({"mousemove", std::to_string(to.x), std::to_string(to.y)}); }
  void press(const std::string& key) const { xdotool({"key", key}); }
  void type(const std::string& text) const { xdotool({"type", text}); }

  void click(Point at, const char* button = "1") const {
    move(at);
    xdotool({"click", button});
  }

  void drag(Point from, Point to) const {
    move(from);
    xdotool({"mousedown", "1"});
    move(to);
    xdotool({"mouseup", "1"});
  }

  /// Xvfb keeps the screen in a file, whose pixels come last. By default it leaves out the panels
  /// at the sides, which have swatches.
  Patch patch(std::uint32_t color, int left = 200, int right = kWidth - 384) const {
    const std::string screen = server_files_.read("Xvfb_screen0");
    const char* pixels = screen.data() + screen.size() - std::size_t{4} * kWidth * kHeight;
    Patch found;
    for (int i = 0; i < kWidth * kHeight; ++i, pixels += 4) {
      std::uint32_t pixel = 0;
      std::memcpy(&pixel, pixels, 4);
      if ((pixel & 0xffffff) != color || i % kWidth < left || i % kWidth > right) continue;
      found.low = {std::min(found.low.x, i % kWidth), std::min(found.low.y, i / kWidth)};
      found.high = {std::max(found.high.x, i % kWidth), i / kWidth};
    }
    return found;
  }

  std::uint32_t pixel(Point at) const {
    const std::string screen = server_files_.read("Xvfb_screen0");
    const int pixels_from_end = kWidth * (kHeight - at.y) - at.x;
    const auto from_end = 4 * static_cast<std::size_t>(pixels_from_end);
    std::uint32_t found = 0;
    std::memcpy(&found, screen.data() + screen.size() - from_end, 4);
    return found & 0xffffff;
  }

  void write_plain_image(const std::string& name, const std::string& color) const {
    server_files_.write("plain.toml", "[canvas]\nsize = [8, 8]\nbackground = '" + color + "'\n");
    ASSERT_EQ(Subprocess(server_files_, {MOTE_BINARY, "render", "plain.toml", "-o", folder / name})
                  .wait()
                  .status,
              0);
  }

  bool soon(const std::function<bool()>& condition) const {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    bool met = false;
    editor->runs_until([&] {
      met = condition();
      if (!met) usleep(50'000);
      return met || std::chrono::steady_clock::now() > end;
    });
    return met;
  }

  bool titled(const std::string& title) const {
    return soon([&] {
      return xdotool({"search", "--name", "mote$", "getwindowname"}) == title + '\n';
    });
  }

  /// Waits for the canvas to keep its size, and records its place for scaled() and at().
  bool find_canvas() {
    return soon([&] {
      const Patch before = std::exchange(canvas_, patch(kBackground));
      return canvas_.width() > 200 && canvas_.width() == before.width();
    });
  }
  int scaled(int length) const { return length * canvas_.width() / 200; }
  Point at(int x, int y) const {
    return {canvas_.low.x + scaled(100 + x), canvas_.low.y + scaled(100 + y)};
  }

  bool shows_square(std::uint32_t color, int size) const {
    return soon([&] { return std::abs(patch(color).width() - scaled(size)) <= 3; });
  }

  void set_size(int size) const {
    press("ctrl+f");
    type("size");
    click({kWidth - 150, 125});
    type(std::to_string(size));
    press("Return");
  }

  /// Opens the scene, paused at time 0.
  void open(const std::string& text) {
    folder.write("a.toml", text);
    start({"a.toml"});
    ASSERT_TRUE(titled("a.toml - mote"));
    move({5, 600});
    press("space");
    press("Home");
    ASSERT_TRUE(find_canvas());
  }

  /// Saves, and waits for the file to hold this text.
  testing::AssertionResult saves(const std::string& text) const {
    press("ctrl+s");
    if (soon([&] { return folder.read("a.toml") == text; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the file holds\n" << folder.read("a.toml");
  }

  void snapped_drag(Point from, Point to) const {
    xdotool({"keydown", "shift"});
    drag(from, to);
    xdotool({"keyup", "shift"});
  }

  void enter(Point field, const std::string& text) const {
    click(field);
    type(text);
    press("Return");
  }

  void find_setting(const std::string& name) const {
    press("ctrl+f");
    type(name);
    press("Return");
  }

  Sandbox folder;
  Sandbox state;
  std::optional<Subprocess> editor;

 private:
  Sandbox server_files_;
  std::optional<Subprocess> server_;
  Strings environment_;
  Patch canvas_;
};

}  // namespace mote::test
