#include <variant>

#include "effect/motefx/byte_stream.hpp"
#include "effect/motefx/format.hpp"
#include "effect/motefx/images.hpp"
#include "effect/shared_effect.hpp"
#include "mote/compiled.hpp"

namespace mote {
namespace motefx {
namespace {

std::string encode_key(const Key& key, const Key& default_key);

/// A table that is left out of a scene, against which others are written.
template <Table T>
class Defaults {
 public:
  explicit Defaults(T& table) : keys_(keys_of(table)) {
    for (const Key& key : keys_) values_.push_back(encode_key(key, key));
  }

  /// Writes the keys that differ, each after its name, and then an empty name.
  void write(ByteWriter& out, T& table) const {
    const std::vector<Key> keys = keys_of(table);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::string value = encode_key(keys[i], keys_[i]);
      if (value == values_[i]) continue;
      out.text(keys[i].name);
      // A reader that has no use for exports can skip them.
      if (keys[i].name == kExportKey) out.index(value.size());
      out.bytes += value;
    }
    out.text("");
    transfer_loaded(out, table);
    if constexpr (std::is_same_v<T, Shape>) {
      if (has_stencil(table)) write_stencil(out, table.stencil);
    }
  }

 private:
  std::vector<Key> keys_;
  std::vector<std::string> values_;
};

template <Table T>
void write_tables(ByteWriter& out, std::span<T> tables) {
  out.index(tables.size());
  if (tables.empty()) return;
  T untouched;
  const Defaults<T> defaults(untouched);
  for (T& table : tables) defaults.write(out, table);
}

template <Table T>
void write_slot(ByteWriter& out, T* table, const Key& default_key) {
  Defaults<T>(*std::get<T*>(default_key.slot)).write(out, *table);
}

template <Table T>
void write_slot(ByteWriter& out, std::optional<T>* table, const Key& /*default_key*/) {
  write_tables(out, *table ? std::span<T>(&**table, 1) : std::span<T>());
}

template <Table T>
void write_slot(ByteWriter& out, std::vector<T>* tables, const Key& /*default_key*/) {
  write_tables<T>(out, *tables);
}

void write_slot(ByteWriter& out, Choice choice, const Key& /*default_key*/) {
  out.text(choice.names[*choice.value]);
}

template <class Plain>
void write_slot(ByteWriter& out, Plain* value, const Key& /*default_key*/) {
  transfer(out, *value);
}

std::string encode_key(const Key& key, const Key& default_key) {
  ByteWriter out;
  std::visit([&](auto slot) { write_slot(out, slot, default_key); }, key.slot);
  return std::move(out.bytes);
}

}  // namespace

bool is_default(const Key& key, const Key& default_key) {
  return encode_key(key, default_key) == encode_key(default_key, default_key);
}

}  // namespace motefx

std::vector<std::byte> save_compiled(const Effect& effect) {
  using namespace motefx;
  // The schema binds mutable members; nothing is written through them here.
  auto& data = const_cast<EffectData&>(data_of(effect));
  ByteWriter out;
  out.bytes = kMagic;
  out.bytes.resize(kHeaderBytes);
  write_images(out, data);
  EffectData untouched;
  Defaults<EffectData>(untouched).write(out, data);

  if (out.bytes.size() + kChecksumBytes > limits::kCompiledBytes) {
    throw_or_abort(std::length_error("a compiled effect may take up to 1 GiB"));
  }
  const Header header{.size = static_cast<std::uint32_t>(out.bytes.size() + kChecksumBytes)};
  std::memcpy(&out.bytes[kMagic.size()], &header, sizeof header);
  out.plain(checksum(std::as_bytes(std::span(out.bytes.data(), out.bytes.size()))));
  const auto* const first = reinterpret_cast<const std::byte*>(out.bytes.data());
  return {first, first + out.bytes.size()};
}

}  // namespace mote
