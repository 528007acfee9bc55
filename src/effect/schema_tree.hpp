// The schema's tables as one tree, for code that follows a path or describes the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "effect/schema.hpp"

namespace mote {

struct SchemaNode {
  std::string_view name{};  ///< Its key in the table above. Empty at the top.
  std::string path{};       ///< Such as "emitter.spawn".
  bool is_list = false;
  std::vector<Key> keys{};  ///< Their slots hold the defaults, and must not be written.
  std::vector<SchemaNode> tables{};

  /// The table under this key, or null if the key holds a plain value or is unknown.
  [[nodiscard]] const SchemaNode* table(std::string_view key) const;

  /// Whether the value of its first key may stand for the whole table, as in `shape = "ring"`
  /// and `sprite = "fire.png"`.
  [[nodiscard]] bool has_shorthand() const;

  /// "[canvas]", "[[emitter.spawn]]".
  [[nodiscard]] std::string header() const;
};

const SchemaNode& schema_root();

}  // namespace mote
