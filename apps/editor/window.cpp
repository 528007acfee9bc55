#include "editor/window.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui_freetype.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>

#include "editor/render_texture.hpp"
#include "editor/widgets.hpp"
#include "text/default_font.hpp"

namespace mote::editor {
namespace {

constexpr int kIdleMs = 200;
constexpr std::uint64_t kMinFrameMs = 8;  // where the display does not pace the frames

// ImGui takes this long to open a popup, or to give a field the keyboard.
constexpr int kInputDelayFrames = 3;

[[noreturn]] void fail(const std::string& what) {
  const std::string cause = SDL_GetError();
  SDL_Quit();
  throw std::runtime_error(what + " (" + cause + ")");
}

void open_display() {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // coordinates in points, as on Wayland; SDL 2.24
  const bool opened = SDL_Init(SDL_INIT_VIDEO) == 0;
  // With no display, SDL falls back on drivers that show nothing.
  const std::string_view driver = opened ? SDL_GetCurrentVideoDriver() : "";
  if (opened && driver != "offscreen" && driver != "dummy" && driver != "evdev") return;
  SDL_Quit();
  throw std::runtime_error(
      "the editor needs a display, and none answers at DISPLAY or WAYLAND_DISPLAY; `mote render` "
      "needs none");
}

/// The DPI that the desktop sets for X11 programs (Xft.dpi), or 0. SDL does not expose it.
float desktop_dpi() {
  void* const xlib = SDL_LoadObject("libX11.so.6");  // SDL holds it too
  if (xlib == nullptr) return 0;
  const auto open =
      reinterpret_cast<void* (*)(const char*)>(SDL_LoadFunction(xlib, "XOpenDisplay"));
  const auto close = reinterpret_cast<int (*)(void*)>(SDL_LoadFunction(xlib, "XCloseDisplay"));
  const auto find = reinterpret_cast<char* (*)(void*, const char*, const char*)>(
      SDL_LoadFunction(xlib, "XGetDefault"));
  float dpi = 0;
  if (void* const display = open(nullptr)) {
    if (const char* text = find(display, "Xft", "dpi")) dpi = static_cast<float>(SDL_atof(text));
    close(display);
  }
  SDL_UnloadObject(xlib);
  return dpi;
}

/// X11 coordinates are pixels, so a high-density screen can be detected only from its DPI.
float default_zoom() {
  if (const char* given = SDL_getenv("MOTE_SCALE"); given != nullptr && SDL_atof(given) > 0) {
    return std::clamp(static_cast<float>(SDL_atof(given)), 0.5F, 4.0F);
  }
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  float dpi = desktop_dpi();
  if (dpi > 0) return std::clamp(dpi / 96, 1.0F, 4.0F);
  SDL_GetDisplayDPI(0, nullptr, &dpi, nullptr);
  return std::clamp(std::floor(dpi / 48 + 0.2F) / 2, 1.0F, 3.0F);
}

int to_key_code(SDL_Keycode code) {
  constexpr std::pair<SDL_Keycode, SpecialKey> kSpecials[] = {
      {SDLK_KP_ENTER, SpecialKey::enter}, {SDLK_LEFT, SpecialKey::left},
      {SDLK_RIGHT, SpecialKey::right},    {SDLK_UP, SpecialKey::up},
      {SDLK_DOWN, SpecialKey::down},      {SDLK_HOME, SpecialKey::home},
      {SDLK_F1, SpecialKey::f1},          {SDLK_F2, SpecialKey::f2},
      {SDLK_F11, SpecialKey::f11}};
  for (const auto& [known, special] : kSpecials) {
    if (code == known) return static_cast<int>(special);
  }
  return code < 128 ? code : 0;
}

bool is_button(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

}  // namespace

void show_error_box(const char* message) {
  SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "mote", message, nullptr);
}

Window::Window() {
  open_display();
  zoom = default_zoom();
  SDL_Rect available{0, 0, 1440, 900};
  SDL_GetDisplayUsableBounds(0, &available);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_ = SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             std::min(available.w, static_cast<int>(1440 * zoom)),
                             std::min(available.h, static_cast<int>(900 * zoom)),
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) fail("the editor needs OpenGL 3.3, which this display does not give");
  SDL_SetWindowMinimumSize(window_, std::min(available.w, 960), std::min(available.h, 600));
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  apply_theme();
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) fail("the editor cannot load libGL");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

/// In the order of Font.
void Window::make_fonts() {
  // Latin, Greek, Cyrillic, punctuation, arrows, signs and shapes.
  static constexpr ImWchar kGlyphRanges[] = {0x20,   0x24f,  0x370,  0x4ff,  0x2010, 0x203a, 0x2190,
                                             0x21c6, 0x2212, 0x221e, 0x25a0, 0x25d7, 0x26a0, 0x26a0,
                                             0x2713, 0x275a, 0xfffd, 0xfffd, 0};
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  const std::string_view font = text::default_font();
  for (const float size : {15.0F, 13.0F, 19.0F}) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                   std::round(size * density_), &config, kGlyphRanges);
  }
  io.FontGlobalScale = 1 / density_;
  ImGui::GetStyle().AntiAliasedLinesUseTex = density_ == 1;
  ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again
}

void Window::handle_event(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_QUIT) {
    closing_ = true;
  } else if (event.type == SDL_DROPFILE) {
    dropped_.emplace_back(event.drop.file);
    SDL_free(event.drop.file);
  } else if (event.type == SDL_MOUSEMOTION) {
    pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
  } else if (is_button(event)) {
    const Uint8 button = event.button.button;
    if (button > SDL_BUTTON_RIGHT) return;
    const bool down = event.type == SDL_MOUSEBUTTONDOWN;
    buttons_[button == SDL_BUTTON_LEFT ? 0 : button == SDL_BUTTON_RIGHT ? 1 : 2] = down;
    pointer_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
    if (down) io.MouseDoubleClickTime = event.button.clicks == 2 ? 10 : 0;
    if (!down) input_delay_ = kInputDelayFrames;
  } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) {
    if (!buttons_[0] && !buttons_[1] && !buttons_[2]) pointer_ = {-FLT_MAX, -FLT_MAX};
  } else {
    ImGui_ImplSDL2_ProcessEvent(&event);
  }
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;

  const SDL_Keysym key = event.key.keysym;
  io.KeyCtrl = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
  io.KeyShift = (key.mod & KMOD_SHIFT) != 0;
  if (event.type == SDL_KEYUP) return;
  key_ = to_key_code(key.sym);
  if (event.key.repeat != 0 && key_ == static_cast<int>(SpecialKey::enter)) key_ = 0;
  modifiers_ = (io.KeyCtrl ? kCtrl : kNoModifiers) | (io.KeyShift ? kShift : kNoModifiers);
  if (key_ != 0 && event.key.repeat == 0 && (key_ < ' ' || !io.WantTextInput)) {
    input_delay_ = kInputDelayFrames;
  }
}

/// ImGui sees only the input state at the start of a frame. Each frame therefore processes one
/// press or release and leaves the rest queued, so that slow frames lose no click or key.
void Window::poll_events() {
  key_ = 0;
  input_delay_ = std::max(0, input_delay_ - 1);
  bool changed = false;
  SDL_PumpEvents();
  SDL_Event event;
  while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
    const bool is_press = is_button(event) || event.type == SDL_KEYDOWN;
    active_frames_ = kInputDelayFrames + 1;
    if (is_press && (changed || input_delay_ > 0)) return;
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    handle_event(event);
    if (is_press) return;
    changed = changed || event.type == SDL_MOUSEMOTION ||
              (event.type == SDL_KEYUP && to_key_code(event.key.keysym.sym) < ' ');
  }
}

void Window::begin_frame(bool busy) {
  active_frames_ = std::max(0, active_frames_ - 1);
  const bool hidden = (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
  if (hidden || (!busy && active_frames_ == 0)) SDL_WaitEventTimeout(nullptr, kIdleMs);
  frame_began_ = SDL_GetTicks64();
  poll_events();

  int units = 0;
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_, &units, nullptr);
  SDL_GL_GetDrawableSize(window_, &width, &height);
  const float density = zoom * static_cast<float>(width) / static_cast<float>(std::max(units, 1));
  if (density > 0 && std::abs(density - density_) > 0.01F) {
    density_ = density;
    make_fonts();
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(width) / density_, static_cast<float>(height) / density_};
  io.DisplayFramebufferScale = {density_, density_};
  io.MousePos = pointer_.x == -FLT_MAX ? pointer_ : pointer_ * (1 / zoom);
  std::copy(std::begin(buttons_), std::end(buttons_), io.MouseDown);
  ImGui::NewFrame();
}

void Window::end_frame() {
  ImGui::Render();
  clear_screen();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_);
  const std::uint64_t spent = SDL_GetTicks64() - frame_began_;
  if (spent < kMinFrameMs) SDL_Delay(static_cast<Uint32>(kMinFrameMs - spent));
}

bool Window::pressed(int key, unsigned modifiers) const {
  return key_ == key && modifiers_ == modifiers;
}

void Window::set_title(const std::string& title) {
  if (title != std::exchange(title_, title)) SDL_SetWindowTitle(window_, title.c_str());
}

}  // namespace mote::editor
