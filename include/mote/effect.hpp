// An effect: what a scene file describes. <mote/scene.hpp> loads one, and a World plays it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "mote/api.h"
#include "mote/param.hpp"
#include "mote/post.hpp"
#include "mote/types.hpp"

namespace mote {

/// How an effect wants to be framed when it is shown by itself.
struct Canvas {
  int width = 800;
  int height = 600;
  Color background;
  double duration = 5;  ///< Seconds of a bake.
  /// The fraction of the old picture that is cleared every 1/60 s. 1 leaves no afterimage.
  double fade = 1;
  bool markers = false;  ///< Whether to mark the emitters and fields.
  Vec2 center{};         ///< The world position that is shown at its centre.
  double scale = 1;      ///< Its pixels for each unit of the world, from 1e-6 to 1e5.
  /// If false, it is drawn at no more than its own size, and enlarged in whole pixels.
  bool antialias = true;
  /// Whether light may exceed 1 until the picture is finished, as it does with any `post`.
  /// Otherwise each blend clips it.
  bool high_range = false;
  Post post{};
};

/// Immutable and valid. Copies are cheap, count as the same effect and may be shared by threads.
class MOTE_API Effect {
 public:
  // Declared so that a move copies, and no Effect is ever empty.
  Effect(const Effect&) = default;
  Effect& operator=(const Effect&) = default;
  ~Effect() = default;

  [[nodiscard]] Canvas canvas() const;
  [[nodiscard]] std::uint64_t seed() const;

  /// The steps per second that the file asks for. The World's own rate is the one that applies.
  [[nodiscard]] double step_rate() const;

  /// The most particles that one instance holds at once, over all its emitters.
  [[nodiscard]] std::size_t capacity() const;

  /// Emitters are numbered from 0 in file order.
  [[nodiscard]] std::size_t emitter_count() const;

  /// Valid while any copy of the effect lives, and followed by a zero byte. Throws
  /// std::out_of_range for a bad index.
  [[nodiscard]] std::string_view emitter_name(std::size_t emitter) const;

  /// The number of the emitter or field with this name, counted from 0 in file order.
  [[nodiscard]] std::optional<std::size_t> find_emitter(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> find_field(std::string_view name) const;

  /// Its parameters with their defaults, and the names of its variants, in file order. They are
  /// valid while any copy of the effect lives, and each name is followed by a zero byte.
  [[nodiscard]] std::span<const Param> params() const;
  [[nodiscard]] std::span<const std::string_view> variants() const;

 private:
  friend struct detail::Access;
  struct MOTE_HIDDEN Shared;
  explicit Effect(std::shared_ptr<const Shared> shared);
  std::shared_ptr<const Shared> shared_;
};

}  // namespace mote
