// The window, its GL context and Dear ImGui. The rest of the editor works in points, not pixels.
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
enum class SpecialKey {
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

enum Modifiers : unsigned { kNoModifiers = 0, kCtrl = 1, kShift = 2 };

/// For an error that has no terminal to go to. It needs no Window.
void show_error_box(const char* message);

class Window {
 public:
  /// Throws std::runtime_error, saying what is missing.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Processes events. Unless `busy`, it first waits briefly for one.
  void begin_frame(bool busy);
  void end_frame();

  /// Whether this key went down in this frame, with just these modifiers.
  [[nodiscard]] bool pressed(int key, unsigned modifiers = kNoModifiers) const;
  [[nodiscard]] bool pressed(SpecialKey key) const { return pressed(static_cast<int>(key)); }

  bool take_close_request() { return std::exchange(closing_, false); }
  std::vector<std::string> take_dropped_files() { return std::exchange(dropped_, {}); }

  void set_title(const std::string& title);

  /// Pixels per point.
  [[nodiscard]] float density() const { return density_; }

  /// The scale of the interface. 1 is the default size.
  float zoom = 1;

 private:
  void poll_events();
  void handle_event(const SDL_Event& event);
  void make_fonts();

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  float density_ = 0;
  std::string title_;
  std::uint64_t frame_began_ = 0;

  ImVec2 pointer_{-FLT_MAX, -FLT_MAX};  ///< In SDL's window coordinates.
  bool buttons_[3] = {};
  int key_ = 0;
  unsigned modifiers_ = kNoModifiers;
  int input_delay_ = 0;    ///< Frames until the next key or button event is processed.
  int active_frames_ = 0;  ///< Frames until it may block on events again.
  bool closing_ = false;
  std::vector<std::string> dropped_;
};

}  // namespace mote::editor
