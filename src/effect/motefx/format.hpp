// What the writer and the reader of compiled effects share. docs/compiled.md describes the format.
// Each transfer function lists a type's parts once, in the order of the file, and takes either a
// ByteWriter or a ByteReader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "effect/schema.hpp"

namespace mote::motefx {

inline constexpr std::string_view kMagic = "\x89motefx\n";
inline constexpr std::uint32_t kFormat = 1;

/// It follows the magic.
struct Header {
  std::uint32_t format = kFormat;
  std::uint32_t size = 0;  ///< Of the whole file.
};

inline constexpr std::size_t kHeaderBytes = kMagic.size() + sizeof(Header);
inline constexpr std::size_t kChecksumBytes = 8;

/// The longest list that any valid value holds: the components of a palette, or rows of tiles.
inline constexpr std::size_t kMaxItems = 16'384;

/// Whether a file begins as a compiled effect does. Line ends that were converted do not hide it.
inline bool is_compiled(std::string_view bytes) {
  return bytes.starts_with(kMagic.substr(0, kMagic.size() - 1));
}

/// Any change within one aligned 8 bytes changes it.
std::uint64_t checksum(std::span<const std::byte> bytes);

/// Whether a key has the same value as this one of a table of defaults.
bool is_default(const Key& key, const Key& default_key);

void transfer(auto& io, bool& flag) { io.enumerator(flag, 2); }
void transfer(auto& io, std::uint32_t& index) { io.index(index); }
void transfer(auto& io, double& number) { io.plain(number); }
void transfer(auto& io, Color& color) { io.plain(color); }
void transfer(auto& io, Chance& chance) { io.plain(chance); }
void transfer(auto& io, Pair& pair) { io.plain(pair); }
void transfer(auto& io, Range& range) { io.plain(range); }
void transfer(auto& io, RangePair& pair) { io.plain(pair); }
void transfer(auto& io, std::string& text) { io.text(text); }
void transfer(auto& io, TileRow& row) { io.text(row.cells); }
void transfer(auto& io, Ease& ease) { io.enumerator(ease, ease_names().size()); }

template <class T>
void transfer(auto& io, std::optional<T>& value) {
  bool present = value.has_value();
  transfer(io, present);
  if (present) transfer(io, value ? *value : value.emplace());
}

template <class T>
void transfer(auto& io, std::vector<T>& items) {
  items.resize(io.count(items.size(), kMaxItems));
  for (T& item : items) transfer(io, item);
}

void transfer_all(auto& io, auto&... values) { (transfer(io, values), ...); }

template <class Value>
void transfer(auto& io, Stop<Value>& stop) {
  transfer_all(io, stop.t, stop.value, stop.ease);
}

void transfer(auto& io, ColorTable& table) { transfer_all(io, table.colors, table.file); }
void transfer(auto& io, Variant& variant) { transfer_all(io, variant.name, variant.values); }
void transfer(auto& io, Keyframe& key) { transfer_all(io, key.at, key.value, key.ease); }

void transfer(auto& io, Parameter& parameter) {
  io.text(parameter.name);
  io.enumerator(parameter.type, 3);
  io.plain(parameter.value);
}

void transfer(auto& io, Operand& operand) {
  auto from_one = static_cast<std::uint32_t>(operand.parameter + 1);
  io.index(from_one);
  if (from_one == 0) return io.plain(operand.number);
  if constexpr (std::remove_reference_t<decltype(io)>::kReads) {
    operand.parameter = static_cast<int>(from_one - 1);
  }
}

void transfer(auto& io, Glyph& glyph) {
  io.index(glyph.image);
  io.plain(glyph.centre);
  io.plain(glyph.size);
}

/// The members of a table that have no key. They follow its keys.
template <Table T>
void transfer_loaded(auto& io, T& table) {
  if constexpr (std::is_same_v<T, Emitter>) {
    transfer_all(io, table.shape_image, table.color_map_image);
  } else if constexpr (std::is_same_v<T, Sprite>) {
    transfer_all(io, table.first_image, table.image_count);
  } else if constexpr (std::is_same_v<T, Trail>) {
    transfer(io, table.image);
  } else if constexpr (std::is_same_v<T, Erode>) {
    transfer_all(io, table.image, table.tileable);
  } else if constexpr (std::is_same_v<T, PlacedParticle>) {
    transfer(io, table.glyphs);
  } else if constexpr (std::is_same_v<T, EffectData>) {
    transfer(io, table.loop);
  }
  if constexpr (requires { table.drivers; }) {
    std::vector<Animation>& bindings = table.drivers.bindings;
    bindings.resize(io.count(bindings.size(), kMaxItems));
    for (Animation& binding : bindings) {
      binding.keys.resize(1);
      transfer_all(io, binding.of, binding.keys[0].value);
    }
  }
}

inline bool has_stencil(const Shape& shape) {
  return shape.type == ShapeType::image || shape.type == ShapeType::text;
}

}  // namespace mote::motefx
