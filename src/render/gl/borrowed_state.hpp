// Sets the caller's GL state aside, and puts it back.
#pragma once

#include <array>
#include <cstddef>

#include "render/gl/api.hpp"

namespace mote::gl {

/// A viewport, in pixels from the bottom left.
struct Area {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// The source and destination factors of the colours, then of the alpha.
using Factors = std::array<Enum, 4>;

/// While it lives, nothing that the caller set can upset a draw call or an upload. The program, the
/// vertex array, the array buffer and the textures of units 0 and 1 may be bound freely; all else
/// is changed through it. Of state that is kept for each draw buffer, it touches only the first's.
class BorrowedState {
 public:
  explicit BorrowedState(const Api& gl);
  ~BorrowedState();
  BorrowedState(const BorrowedState&) = delete;
  BorrowedState& operator=(const BorrowedState&) = delete;

  void blend(const Factors& factors) const;
  void replace() const { set_blending(false); }

  /// Sends drawing elsewhere, and back to the caller's framebuffer and viewport.
  void aim(Name framebuffer, Area area);
  void aim_back();

  [[nodiscard]] Area viewport() const { return viewport_; }
  [[nodiscard]] Area callers_viewport() const { return callers_viewport_; }

  /// Whether glClipControl has turned clip space upside down.
  [[nodiscard]] bool flipped() const { return flipped_; }

 private:
  static constexpr Name kUnits = 2;

  struct Setting {
    Enum name;
    int value;
  };

  /// The settings of one kind that had to be changed, with the values that they had.
  struct Changes {
    void add(Enum name, int value) { settings.at(count++) = {name, value}; }
    [[nodiscard]] const Setting* begin() const { return settings.data(); }
    [[nodiscard]] const Setting* end() const { return settings.data() + count; }

    std::array<Setting, 24> settings{};
    std::size_t count = 0;
  };

  [[nodiscard]] Name named(Enum name) const { return static_cast<Name>(gl_.integer(name)); }
  void switch_off_tests();
  void unpack_plainly();
  void set_blending(bool on) const;
  void set_factors(const Factors& factors) const;
  void set_equations(Enum color, Enum alpha) const;
  void set_mask(const std::array<Flag, 4>& mask) const;

  const Api& gl_;
  Name program_, vertex_array_, array_buffer_, unpack_buffer_, framebuffer_;
  Enum active_texture_;
  bool blending_;
  Factors factors_;
  std::array<Enum, 2> equations_;
  bool flipped_;
  std::array<Name, kUnits> textures_{}, samplers_{};
  std::array<Flag, 4> mask_{};
  std::array<int, 2> polygon_modes_{};  // a core profile may give only the first
  Changes switches_, unpacking_;
  Area callers_viewport_, viewport_;
  bool aimed_away_ = false;
};

}  // namespace mote::gl
