// Builds an effect in code, with only the core library. The keys are those of a scene file.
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

/// A value as a scene file has it after the `=`: a boolean, a number, a string or a list of values.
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

/// Collects keys and images. Nothing is validated until build().
class MOTE_API EffectBuilder {
 public:
  EffectBuilder();
  ~EffectBuilder();
  /// A builder that was moved from may only be assigned to or destroyed.
  EffectBuilder(EffectBuilder&& other) noexcept;
  EffectBuilder& operator=(EffectBuilder&& other) noexcept;

  /// Sets a key, replacing any earlier value. The path is the key's tables and its name, joined by
  /// dots. An emitter, field or collider is addressed by name, and is created on first use. The
  /// entries of any list can also be addressed by index from 0, and the index after the last one
  /// appends an entry: "emitter.rocket.spawn.0.emitter".
  EffectBuilder& set(std::string_view path, const Value& value);

  /// Copies an image. A sprite or an image shape can then use `name` as its `file`. The pixels have
  /// straight alpha, in rows from the top with no padding.
  EffectBuilder& add_image(std::string_view name, int width, int height,
                           std::span<const Color> pixels);

  /// Returns the same effect as a scene file with these keys. The builder is unchanged, so it can
  /// go on to make variants. It reads no files and has no font, so an `atlas`, a CSV file of
  /// `particles`, and text are errors.
  [[nodiscard]] LoadResult build() const;

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
