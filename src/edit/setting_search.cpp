#include "edit/setting_search.hpp"

#include <algorithm>
#include <sstream>

#include "base/strings.hpp"
#include "edit/edits.hpp"
#include "edit/synonyms.hpp"
#include "edit/values.hpp"
#include "effect/field_types.hpp"
#include "effect/schema_tree.hpp"

namespace mote::edit {
namespace {

enum Rank : int { kName, kSynonym, kPartOfName, kPartOfSynonym, kWithinTable };

constexpr std::size_t kMinPrefix = 3;  // shorter queries would match most synonyms
constexpr std::size_t kMaxSuggestions = 8;

std::string simplified(std::string_view text) {
  std::string plain = lower_case(text);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
  if (const std::size_t at = plain.find("colou"); at != kNone) plain.erase(at + 4, 1);
  return plain;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, separator);) parts.emplace_back(trim(part));
  return parts;
}

/// A phrase matches from the start of any of its words.
std::optional<int> rank_of_phrase(std::string_view phrase, const std::string& query) {
  if (simplified(phrase) == query) return kSynonym;
  for (std::size_t at = 0; at < phrase.size() && query.size() >= kMinPrefix; ++at) {
    if ((at == 0 || phrase[at - 1] == ' ') && simplified(phrase.substr(at)).starts_with(query)) {
      return kPartOfSynonym;
    }
  }
  return std::nullopt;
}

/// These have panels of their own.
bool is_searched(const SchemaNode& table, std::string_view key) {
  const SchemaNode* inner = table.table(key);
  if (table.path.empty() && inner != nullptr && inner->is_list) {
    return std::count(std::begin(kEntryLists), std::end(kEntryLists), key) > 0;
  }
  return key != kAnimateKey && key != kParamsKey && key != kVariantKey && key != kNameKey;
}

void match_schema(const SchemaNode& table, const std::string& query,
                  std::vector<SettingMatch>& matches) {
  for (const Key& key : table.keys) {
    if (key.name == kExportKey) continue;  // the export dialog has these
    if (!is_searched(table, key.name)) continue;
    const std::string setting =
        (table.path.empty() ? "" : table.path + '.') + std::string(key.name);
    const std::string name = simplified(key.name);
    if (name.find(query) != kNone) {
      matches.push_back({setting, "", "", name == query ? kName : kPartOfName});
    } else if (!table.name.empty() && simplified(table.name) + name == query) {
      matches.push_back({setting, "", "", kName});
    }
    // The choices of `of` are the names of other keys, and every curve has an `ease`.
    if (const auto* choice = std::get_if<Choice>(&key.slot);
        choice != nullptr && key.name != "of" && key.name != "ease") {
      for (const std::string_view word : choice->names) {
        if (const std::optional<int> rank = rank_of_phrase(word, query)) {
          matches.push_back({setting, std::string(word), "", *rank});
        }
      }
    }
    if (const SchemaNode* inner = table.table(key.name)) match_schema(*inner, query, matches);
  }
}

void match_synonyms(const std::string& query, std::vector<SettingMatch>& matches) {
  for (const Synonyms& known : synonyms()) {
    const std::vector<std::string> parts = split(known.setting, '=');
    for (const std::string& word : split(known.words, ',')) {
      if (const std::optional<int> rank = rank_of_phrase(word, query)) {
        matches.push_back({parts[0], parts.size() > 1 ? parts[1] : "", word, *rank});
      }
    }
  }
}

/// "emitter.spawn.count", for a path in a scene.
std::string schema_path(const Path& path) {
  std::string setting;
  for (const auto& step : path) {
    if (const auto* key = std::get_if<std::string>(&step)) {
      setting += (setting.empty() ? "" : ".") + *key;
    }
  }
  return setting;
}

bool is_within(const std::string& inner, const std::string& outer) {
  return inner.size() > outer.size() && inner.starts_with(outer) && inner[outer.size()] == '.';
}

std::string in_words(std::string setting) {
  std::replace_if(
      setting.begin(), setting.end(), [](char c) { return c == '_' || c == '.'; }, ' ');
  return setting;
}

/// Turns matches into suggestions.
class Advisor {
 public:
  Advisor(const Document& document, const Path& selection)
      : document_(document), effect_(*document.effect()), selection_(selection) {}

  void consider(const SettingMatch& match) {
    const std::vector<std::string> keys = split(match.setting, '.');
    const SchemaNode* table = &schema_root();
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) table = table->table(keys[i]);
    help_ = find_key(table->keys, keys.back())->help;

    const SchemaNode* top = schema_root().table(keys[0]);
    if (top == nullptr || !top->is_list) return in_scene(keys, match);
    if (match.setting == "field.type" && !match.choice.empty()) return field(match.choice);
    if (match.setting == "collider.shape.type" && !match.choice.empty()) {
      return add_entry("collider", match.choice);
    }
    const Path list{keys[0]};
    const bool selected = !selection_.empty() && parent_path(selection_) == list;
    if (keys.size() == 1 || (keys[0] == "collider" && document_.scene().count(list) == 0)) {
      return add_entry(keys[0], keys[0] == "field" ? "point" : keys[0] == "collider" ? "line" : "");
    }
    if (selected) return in_entry(keys, match);
    for (std::size_t i = 0; i < document_.scene().count(list); ++i) {
      if (!key_at(effect_, list / i / keys[1]).in_use && keys[0] != "emitter") continue;
      return add({in_words(match.setting.substr(keys[0].size() + 1)) + ", in " + keys[0] + ' ' +
                      entry_name(document_, list / i),
                  help_, list / i});
    }
  }

  std::vector<Suggestion> found;

 private:
  void add(Suggestion suggestion) {
    const auto same = [&](const Suggestion& other) { return other.title == suggestion.title; };
    std::erase(suggestion.help, '`');
    if (found.size() < kMaxSuggestions && std::none_of(found.begin(), found.end(), same)) {
      found.push_back(std::move(suggestion));
    }
  }

  void add_entry(const std::string& list, const std::string& type) {
    add({(type.empty() ? "add an " : "add a " + type + ' ') + list,
         help_,
         {},
         {list},
         type,
         true,
         false});
  }

  void field(const std::string& type) {
    for (const FieldTypeInfo& info : field_types()) {
      if (info.name == type) help_ = "It " + std::string(info.summary) + '.';
    }
    for (std::size_t i = 0; i < document_.scene().count({"field"}); ++i) {
      const Path entry{"field", i};
      if (document_.scene().string_at(entry / "type") != type) continue;
      const std::string name = entry_name(document_, entry);
      add({.title = "go to the " + type + " field" + (name == type ? "" : ' ' + name),
           .help = help_,
           .selection = entry,
           .keeps_search = false});
      break;
    }
    add_entry("field", type);
  }

  /// A table on the way may have to be added first.
  void in_scene(const std::vector<std::string>& keys, const SettingMatch& match) {
    if (selection_.empty()) return;
    Path path;
    const SchemaNode* table = &schema_root();
    for (const std::string& name : keys) {
      const Key key = key_at(effect_, path = path / name);
      table = table->table(name);
      if (table != nullptr && table_count(key) == 0) {
        return add({"add " + name + " to the scene", std::string(key.help), {}, path, "", true});
      }
    }
    add({in_words(match.setting) + ", in the scene", help_, {}});
  }

  /// Offers the choice that matched, or the one that the key needs in order to have an effect.
  void in_entry(const std::vector<std::string>& keys, const SettingMatch& match) {
    Path table = selection_;
    for (std::size_t i = 1; i < keys.size(); table = table / keys[i++]) {
      const std::vector<Key> siblings = keys_at(effect_, table);
      const Key* key = find_key(siblings, keys[i]);
      if (key == nullptr || std::holds_alternative<std::vector<Spawn>*>(key->slot) ||
          std::holds_alternative<std::vector<Change>*>(key->slot) ||
          std::holds_alternative<std::vector<PlacedParticle>*>(key->slot)) {
        return;
      }
      if (!key->in_use) {
        const std::vector<std::string> parts = split(key->needs, '"');  // as in `draw = "ring"`
        if (parts.size() < 2 || !parts[0].ends_with(" =")) return;
        return choose(table / parts[0].substr(0, parts[0].size() - 2), parts[1],
                      in_words(keys[i]) + " needs it. " + std::string(key->help));
      }
    }
    if (!match.choice.empty()) choose(table, match.choice, help_);
  }

  void choose(const Path& key, const std::string& choice, const std::string& help) {
    const Choice current = std::get<Choice>(key_at(effect_, key).slot);
    // An image must be picked first, which its own control does.
    if (current.names[*current.value] == choice || choice == "image") return;
    add({"set " + in_words(schema_path({key.begin() + 2, key.end()})) + " to " + choice, help,
         selection_, key, choice});
  }

  const Document& document_;
  const Effect& effect_;
  const Path& selection_;
  std::string help_;  ///< Of the match that is being considered.
};

}  // namespace

SettingSearch::SettingSearch(std::string_view query) : query_(simplified(query)) {
  if (query_.empty()) return;
  match_schema(schema_root(), query_, matches_);
  match_synonyms(query_, matches_);
  std::stable_sort(matches_.begin(), matches_.end(),
                   [](const SettingMatch& a, const SettingMatch& b) { return a.rank < b.rank; });
}

const SettingMatch* SettingSearch::find(const Path& path) const {
  const std::string setting = schema_path(path);
  for (const SettingMatch& match : matches_) {
    if (match.setting == setting) return &match;
  }
  return nullptr;
}

std::optional<int> SettingSearch::rank(const Path& path) const {
  if (const SettingMatch* own = find(path)) return own->rank;
  const std::string setting = schema_path(path);
  for (const SettingMatch& match : matches_) {
    if (is_within(match.setting, setting)) return kWithinTable + match.rank;
  }
  return std::nullopt;
}

bool SettingSearch::shows(const Path& path) const {
  const std::string setting = schema_path(path);
  return rank(path) || std::any_of(matches_.begin(), matches_.end(), [&](const SettingMatch& m) {
           // The keys of a shape depend on its type, so they come with it.
           const bool type = m.setting.ends_with("shape.type");
           return is_within(setting, type ? m.setting.substr(0, m.setting.rfind('.')) : m.setting);
         });
}

std::vector<Suggestion> SettingSearch::suggestions(const Document& document,
                                                   const Path& selection) const {
  Advisor advisor(document, selection);
  for (const SettingMatch& match : matches_) advisor.consider(match);
  return std::move(advisor.found);
}

Path follow(Document& document, const Suggestion& suggestion) {
  if (suggestion.adds) {
    const Path made = add_table(document, suggestion.path, suggestion.word);
    return std::holds_alternative<std::size_t>(made.back()) ? made : suggestion.selection;
  }
  if (!suggestion.path.empty()) set_value(document, suggestion.path, suggestion.word);
  return suggestion.selection;
}

}  // namespace mote::edit
