// Finds settings by their names, their choices, and the words that other tools use for them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/document.hpp"

namespace mote::edit {

struct SettingMatch {
  std::string setting;  ///< Its path in the schema, such as "emitter.trail.width".
  std::string choice;   ///< The value that matched, if one did.
  std::string synonym;  ///< The other word that matched, if one did.
  int rank = 0;         ///< Lower is better.
};

/// Something to do, for a match that the selection cannot show as it is.
struct Suggestion {
  std::string title;  ///< Such as "Add a turbulence field".
  std::string help;
  Path selection;      ///< What to select, unless an entry is added.
  Path path{};         ///< The table or the list to add to, or else the key to set.
  std::string word{};  ///< The type of the new entry, or the choice to set.
  bool adds = false;
  bool keeps_search = true;  ///< Whether the search goes on to show the result.
};

class SettingSearch {
 public:
  /// Case, spaces, underscores and the spelling of "colour" make no difference.
  explicit SettingSearch(std::string_view query = {});

  [[nodiscard]] bool empty() const { return query_.empty(); }

  /// The best first.
  [[nodiscard]] const std::vector<SettingMatch>& matches() const { return matches_; }

  /// The match of the key at this path in a scene, or null.
  [[nodiscard]] const SettingMatch* find(const Path& path) const;

  /// The rank of the best match at or within this path. Those within rank after all others.
  [[nodiscard]] std::optional<int> rank(const Path& path) const;

  /// Whether the key matches, holds a match, or lies within a table that matches.
  [[nodiscard]] bool shows(const Path& path) const;

  [[nodiscard]] std::vector<Suggestion> suggestions(const Document& document,
                                                    const Path& selection) const;

 private:
  std::string query_;
  std::vector<SettingMatch> matches_;
};

/// Makes its change, if it has one, and returns what to select.
Path follow(Document& document, const Suggestion& suggestion);

}  // namespace mote::edit
