// Saves the caller's GL state, resets it for drawing, and restores it afterwards.
#pragma once

#include <array>
#include <cstddef>

#include "render/gl/api.hpp"

namespace mote::render::gl {

/// A viewport, in pixels from the bottom left.
struct Viewport {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] bool empty() const { return width < 1 || height < 1; }
};

/// The source and destination factors of the colours, then of the alpha.
using BlendFactors = std::array<Enum, 4>;

inline constexpr BlendFactors kOverFactors{kOne, kOneMinusSrcAlpha, kOne, kOneMinusSrcAlpha};

/// While a guard exists, no state that the caller set can affect a draw call or an upload. The
/// program, the vertex array, the array buffer and the textures of units 0 and 1 may be bound
/// freely. All other state must be changed through the guard. Of the state that is kept per draw
/// buffer, it touches only that of the first.
class StateGuard {
 public:
  explicit StateGuard(const Api& gl);
  ~StateGuard();
  StateGuard(const StateGuard&) = delete;
  StateGuard& operator=(const StateGuard&) = delete;

  void blend(const BlendFactors& factors) const;
  void disable_blending() const { set_blending(false); }

  /// Redirects drawing to another framebuffer and viewport, and back to the caller's.
  void bind_target(Name framebuffer, Viewport viewport);
  void restore_target();

  [[nodiscard]] Name framebuffer() const { return target_changed_ ? target_ : framebuffer_; }
  [[nodiscard]] Name saved_framebuffer() const { return framebuffer_; }
  [[nodiscard]] Viewport viewport() const { return viewport_; }

  /// Whether glClipControl has turned clip space upside down.
  [[nodiscard]] bool flipped() const { return flipped_; }

 private:
  static constexpr Name kUnits = 2;

  struct Setting {
    Enum name;
    int value;
  };

  /// Settings that had to be changed, with their previous values.
  struct SavedSettings {
    void add(Enum name, int value) { settings.at(count++) = {name, value}; }
    [[nodiscard]] const Setting* begin() const { return settings.data(); }
    [[nodiscard]] const Setting* end() const { return settings.data() + count; }

    std::array<Setting, 24> settings{};
    std::size_t count = 0;
  };

  [[nodiscard]] Name get_name(Enum name) const { return static_cast<Name>(gl_.integer(name)); }
  void disable_capabilities();
  void reset_unpack_state();
  void set_blending(bool on) const;
  void set_factors(const BlendFactors& factors) const;
  void set_equations(Enum color, Enum alpha) const;
  void set_mask(const std::array<Boolean, 4>& mask) const;

  const Api& gl_;
  Name program_, vertex_array_, array_buffer_, unpack_buffer_, framebuffer_;
  Enum active_texture_;
  bool blending_;
  BlendFactors factors_;
  std::array<Enum, 2> equations_;
  bool flipped_;
  std::array<Name, kUnits> textures_{}, samplers_{};
  std::array<Boolean, 4> mask_{};
  std::array<int, 2> polygon_modes_{};  // a core profile may give only the first
  SavedSettings disabled_, unpack_state_;
  Viewport saved_viewport_, viewport_;
  Name target_ = 0;
  bool target_changed_ = false;
};

}  // namespace mote::render::gl
