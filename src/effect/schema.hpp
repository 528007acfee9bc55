// The schema: every key of a scene file, with its type, unit, limits and help, bound to the member
// that holds it. Reading, --set, validation and the scene reference all work from these tables, so
// a new key is a member in effect_data.hpp and a row in schema.cpp, or in emitter_schema.cpp for
// an emitter and the tables within it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "effect/effect_data.hpp"
#include "effect/limits.hpp"

namespace mote {

/// An enumeration, with the names of its values in order.
struct Choice {
  std::uint8_t* value;
  std::span<const std::string_view> names;
};

using Slot =
    std::variant<bool*, double*, std::optional<double>*, Chance*, Range*, Pair*,
                 std::optional<Range>*, std::optional<Pair>*, RangePair*, std::string*,
                 std::optional<Names>*, Choice, Color*, std::optional<Color>*, Palette*, Curve*,
                 Gradient*, Points*, TileRows*, Parameters*, Variants*, Keyframes*, ColorTable*,
                 // Tables, which have keys of their own:
                 Shape*, ColliderShape*, CanvasData*, LabelStyle*, std::optional<Bounds>*,
                 std::optional<Sprite>*, std::optional<Trail>*, std::optional<Gravitation>*,
                 std::optional<Collisions>*, std::optional<Links>*, std::vector<Collider>*,
                 std::vector<PlacedParticle>*, std::vector<Spawn>*, std::vector<Change>*,
                 std::vector<Emitter>*, std::vector<Field>*, std::vector<Animation>*,
                 std::optional<MotionPath>*, std::optional<Goal>*, std::optional<Fluid>*,
                 std::optional<Flock>*, std::optional<Erode>*, Beam*, PostData*,
#ifndef __EMSCRIPTEN__
                 std::vector<Export>*,
#endif
                 std::optional<Bloom>*>;

/// Whether `animate` and `$parameters` can drive a key, and when its value is read.
enum class Drive : std::uint8_t {
  none,
  at_birth,  ///< Each particle keeps the value of the moment of its birth.
  live,      ///< It is read again in every step.
};

/// The values that each number of a key may take. For text and for a list of tables, `high` is the
/// greatest length.
struct Limits {
  double low = -limits::kMagnitude;
  double high = limits::kMagnitude;
  bool above_low = false;  ///< `low` itself is not allowed.
  bool whole = false;
  bool endless = false;  ///< inf is allowed too.
  Drive drive = Drive::none;
};

/// Text that only the reference and the editor show. WebAssembly has neither, and leaves it out to
/// stay small.
#ifdef __EMSCRIPTEN__
struct DocText {
  DocText() = default;
  constexpr DocText(const auto& /*text*/) {}
};
#else
using DocText = std::string_view;
#endif

struct Key {
  std::string_view name;
  Slot slot;
  DocText unit;
  Limits limits;
  DocText help;
  DocText unset{};           ///< What the default means, where the member's value cannot say.
  bool in_use = true;        ///< False if the table's other keys leave this one without effect.
  std::string_view needs{};  ///< The condition under which it has an effect.
};

std::vector<Key> keys_of(EffectData& effect);
std::vector<Key> keys_of(CanvasData& canvas);
std::vector<Key> keys_of(Bounds& bounds);
std::vector<Key> keys_of(Emitter& emitter);
std::vector<Key> keys_of(Shape& shape);
std::vector<Key> keys_of(MotionPath& path);
std::vector<Key> keys_of(Goal& goal);
std::vector<Key> keys_of(Animation& animation);
std::vector<Key> keys_of(PlacedParticle& particle);
std::vector<Key> keys_of(Spawn& spawn);
std::vector<Key> keys_of(Change& change);
std::vector<Key> keys_of(Sprite& sprite);
std::vector<Key> keys_of(Trail& trail);
std::vector<Key> keys_of(Erode& erode);
std::vector<Key> keys_of(Beam& beam);
std::vector<Key> keys_of(PostData& post);
std::vector<Key> keys_of(Bloom& bloom);
std::vector<Key> keys_of(Field& field);
std::vector<Key> keys_of(Collider& collider);
std::vector<Key> keys_of(ColliderShape& shape);
std::vector<Key> keys_of(Gravitation& gravitation);
std::vector<Key> keys_of(Collisions& collisions);
std::vector<Key> keys_of(Fluid& fluid);
std::vector<Key> keys_of(Flock& flock);
std::vector<Key> keys_of(Links& links);
std::vector<Key> keys_of(LabelStyle& labels);
std::vector<Key> keys_of(Export& entry);

inline constexpr std::string_view kFormatKey = "format";
inline constexpr std::string_view kParamsKey = "params";
inline constexpr std::string_view kVariantKey = "variant";
inline constexpr std::string_view kAnimateKey = "animate";
inline constexpr std::string_view kExportKey = "export";

/// The key by which an entry of a list of tables is known, if it has one.
inline constexpr std::string_view kNameKey = "name";

/// Null if there is no such key.
const Key* find_key(const std::vector<Key>& keys, std::string_view name);

template <class T>
concept Table = requires(T& table) {
  keys_of(table);
};

/// How many tables a key holds: none for a plain value, or for a table that is left out.
std::size_t table_count(const Key& key);

/// Empty if there is no such table.
std::vector<Key> table_keys(const Key& key, std::size_t table);

}  // namespace mote
