#include <algorithm>
#include <variant>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "effect/binding/tree.hpp"
#include "effect/motefx/byte_stream.hpp"
#include "effect/motefx/format.hpp"
#include "effect/motefx/images.hpp"
#include "effect/motefx/trusted.hpp"
#include "effect/shared_effect.hpp"
#include "effect/validate.hpp"
#include "mote/compiled.hpp"

namespace mote {
namespace motefx {
namespace {

/// Checks each value as it reads it. Keys that are left out have their defaults, which are valid.
class EffectReader {
 public:
  EffectReader(std::string_view file, bool trusted)
      : in_(file.substr(kHeaderBytes, file.size() - kHeaderBytes - kChecksumBytes)),
        trusted_(trusted) {}

  Failure read(EffectData& effect) {
    read_images(in_, budget_, effect.images);
    read_slot(&effect, {});
    if (trusted_) return std::nullopt;
    if (!in_.at_end()) in_.fail("there are bytes after the effect");
    if (effect.loop != kEndless &&
        !number_error(effect.loop, {.low = limits::kMinLoopSeconds, .high = 1e6}).empty()) {
      in_.fail("its loop is too short or too long");
    }
    return in_.failure() ? in_.failure() : check_image_references(effect);
  }

 private:
  /// The keys may come in any order, but that of the schema is the quickest.
  void read_keys(const std::vector<Key>& keys) {
    auto next = keys.begin();
    for (std::string_view name = in_.text(); !name.empty(); name = in_.text()) {
      const auto is_named = [&](const Key& key) { return key.name == name; };
      next = std::find_if(next, keys.end(), is_named);
      if (next == keys.end()) next = std::find_if(keys.begin(), keys.end(), is_named);
      if (name == kExportKey) {
        const std::size_t size = in_.count(0, limits::kCompiledBytes);
        if (next == keys.end()) {
          in_.take(size);
          continue;
        }
      }
      if (next == keys.end()) return in_.fail("it has the unknown key " + quote(name));
      std::visit([&](auto slot) { read_slot(slot, *next); }, next->slot);
    }
  }

  template <Table T>
  void read_table(T& table, const std::vector<Key>& keys) {
    read_keys(keys);
    transfer_loaded(in_, table);
    if constexpr (std::is_same_v<T, Shape>) {
      if (has_stencil(table)) read_stencil(in_, budget_, table.stencil);
    }
  }

  template <Table T>
  void read_slot(T* table, const Key& /*key*/) {
    read_table(*table, keys_of(*table));
  }

  template <Table T>
  void read_slot(std::optional<T>* table, const Key& key) {
    if (in_.count(0, 1) == 1) read_slot(&table->emplace(), key);
  }

  template <Table T>
  void read_slot(std::vector<T>* tables, const Key& key) {
    const std::size_t count = in_.count(0, static_cast<std::size_t>(key.limits.high));
    tables_ += count;
    if (tables_ > limits::kCompiledTables) return in_.fail("it has too many tables");
    tables->clear();
    tables->reserve(std::min(count, kMaxItems));
    T table;
    const std::vector<Key> keys = keys_of(table);
    for (std::size_t i = 0; i < count && !in_.failure(); ++i) {
      if (i > 0) table = T();
      read_table(table, keys);
      tables->push_back(std::move(table));
    }
  }

  void read_slot(Choice choice, const Key& key) {
    const std::string_view name = in_.text();
    const auto found = std::find(choice.names.begin(), choice.names.end(), name);
    if (found == choice.names.end()) return fail(key, "cannot be " + quote(name));
    *choice.value = static_cast<std::uint8_t>(found - choice.names.begin());
  }

  template <class Plain>
  void read_slot(Plain* value, const Key& key) {
    transfer(in_, *value);
    if (trusted_) return;
    if (const Failure failure = check_value(key)) fail(key, *failure);
  }

  void fail(const Key& key, const std::string& cause) {
    in_.fail(std::string(key.name) + ' ' + cause);
  }

  ByteReader in_;
  bool trusted_;
  ImageBudget budget_;
  std::size_t tables_ = 0;
};

Failure check_header(std::span<const std::byte> bytes, std::string_view text) {
  if (!is_compiled(text)) return "is not a compiled effect; `mote compile` makes one from a scene";
  if (text.size() < kHeaderBytes + kChecksumBytes) return "is cut off within its header";
  if (!text.starts_with(kMagic)) return "is damaged: its line ends were converted, as for a text";
  const auto header = item_at<Header>(bytes.subspan(kMagic.size()), 0);
  if (header.format > kFormat) {
    return "is a compiled effect in format " + std::to_string(header.format) +
           ", and this version of mote reads up to format " + std::to_string(kFormat);
  }
  if (header.size != bytes.size()) {
    return std::string(header.size > bytes.size() ? "is cut off" : "is damaged") + ": it has " +
           std::to_string(bytes.size()) + " bytes, and should have " + std::to_string(header.size);
  }
  const std::uint64_t sum = checksum(bytes.first(bytes.size() - kChecksumBytes));
  if (header.format == 0 || sum != item_at<std::uint64_t>(bytes.last(kChecksumBytes), 0)) {
    return "is damaged: its checksum is wrong";
  }
  return std::nullopt;
}

}  // namespace

EffectData read_trusted(std::string_view bytes) {
  EffectData data;
  EffectReader(bytes, true).read(data);
  return data;
}

}  // namespace motefx

LoadResult load_compiled(std::span<const std::byte> bytes, std::string_view name) {
  using namespace motefx;
  const auto refuse = [&](std::string cause, std::string key = "") {
    return LoadResult{
        std::nullopt,
        {{.file = std::string(name), .key = std::move(key), .cause = std::move(cause)}}};
  };
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (Failure failure = check_header(bytes, text)) return refuse(std::move(*failure));

  EffectData data;
  if (const Failure failure = EffectReader(text, false).read(data)) {
    return refuse("is not a valid compiled effect: " + *failure);
  }
  Capacities capacities;
  if (std::optional<Problem> error = find_rule_error(data, capacities)) {
    return refuse(std::move(error->cause), binding::format_path({}, error->path));
  }
  return {make_effect(std::move(data), capacities), {}};
}

}  // namespace mote
