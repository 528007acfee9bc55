// Making an effect in code, with the core alone. The keys are those of a scene file.
//
//   mote::EffectBuilder builder;
//   builder.set("emitter.sparks.rate", 200)
//       .set("emitter.sparks.lifetime", {1, 2})
//       .set("emitter.sparks.color", {"gold", "#ff4400"})
//       .set("emitter.sparks.alpha_over_life", {{0, 1}, {0.8, 1}, {1, 0}})
//       .set("emitter.sparks.draw", "glow");
//   const mote::LoadResult result = builder.build();
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "mote/api.h"
#include "mote/diagnostic.hpp"
#include "mote/types.hpp"

namespace mote {

/// What a scene file would have after the `=`: true or false, a number, a text or a list of values.
struct Value {
  Value(bool flag) : held(flag) {}
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Value(Number number) : held(static_cast<double>(number)) {}
  Value(const char* text) : held(std::string(text)) {}
  Value(std::string_view text) : held(std::string(text)) {}
  Value(std::string text) : held(std::move(text)) {}
  Value(std::initializer_list<Value> list) : held(std::vector<Value>(list)) {}
  Value(std::vector<Value> list) : held(std::move(list)) {}
  Value(Vec2 pair) : Value({pair.x, pair.y}) {}
  MOTE_API Value(Color color);  ///< As the text "#rrggbbaa".

  std::variant<bool, double, std::string, std::vector<Value>> held;
};

/// Gathers keys and images. Nothing is judged before build().
class MOTE_API EffectBuilder {
 public:
  EffectBuilder();
  ~EffectBuilder();
  /// A builder that was moved from may only be assigned to or destroyed.
  EffectBuilder(EffectBuilder&& other) noexcept;
  EffectBuilder& operator=(EffectBuilder&& other) noexcept;

  /// Sets a key, replacing any earlier value. The path is its tables and itself, joined by dots.
  /// An emitter, field or collider goes by its name, and is added when it is first named. The
  /// entries of any list also go by number from 0, and the number after the last adds one:
  /// "emitter.rocket.spawn.0.emitter".
  EffectBuilder& set(std::string_view path, const Value& value);

  /// Copies an image, for which `name` then stands as the `file` of a sprite or of an image shape.
  /// The pixels have straight alpha, in rows from the top with no gaps.
  EffectBuilder& add_image(std::string_view name, int width, int height,
                           std::span<const Color> pixels);

  /// The same effect as a scene file with these keys gives. The builder is left as it is, for
  /// making variants. It reads no file and has no font, so it refuses an `atlas`, a CSV file of
  /// `particles`, and text.
  [[nodiscard]] LoadResult build() const;

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
