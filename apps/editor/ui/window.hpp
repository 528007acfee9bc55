// The window, its GL context and Dear ImGui. All else works in points, whatever the display.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

struct SDL_Window;
union SDL_Event;

namespace mote::editor {

/// A key is its lower-case character, or one of these.
enum class Special {
  enter = '\r',
  escape = 27,
  erase = 127,
  left = 256,
  right,
  up,
  down,
  home,
  f1,
  f2,
  f11
};

enum Modifiers : unsigned { kPlain = 0, kCtrl = 1, kShift = 2 };

class Window {
 public:
  /// Throws std::runtime_error, saying what is missing.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Takes in events. Unless `busy`, it first waits a moment for one.
  void begin_frame(bool busy);
  void end_frame();

  /// Whether this key went down in this frame, with just these modifiers.
  [[nodiscard]] bool pressed(int key, unsigned modifiers = kPlain) const;
  [[nodiscard]] bool pressed(Special key) const { return pressed(static_cast<int>(key)); }

  bool take_close_request() { return std::exchange(closing_, false); }
  std::vector<std::string> take_dropped_files() { return std::exchange(dropped_, {}); }

  void set_title(const std::string& title);

  /// Pixels to a point.
  [[nodiscard]] float density() const { return density_; }

  /// The size of the interface, where 1 is the usual.
  float zoom = 1;

 private:
  void take_events();
  void take(const SDL_Event& event);
  void make_fonts();

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  float density_ = 0;
  std::string title_;
  std::uint64_t frame_began_ = 0;

  ImVec2 pointer_{-FLT_MAX, -FLT_MAX};  ///< In the units of the system.
  bool buttons_[3] = {};
  int key_ = 0;
  unsigned modifiers_ = kPlain;
  int settling_ = 0;  ///< Frames to go before the next key or button is taken.
  int wakeful_ = 0;   ///< Frames to go before it may wait for events.
  bool closing_ = false;
  std::vector<std::string> dropped_;
};

}  // namespace mote::editor
