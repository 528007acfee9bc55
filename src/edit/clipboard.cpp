#include "edit/clipboard.hpp"

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "edit/edits.hpp"
#include "edit/emitter_tree.hpp"
#include "edit/parameter_edits.hpp"
#include "edit/values.hpp"
#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

namespace fs = std::filesystem;

using Renames = std::map<std::string, std::string>;
using StringVisitor =
    std::function<void(const Path& path, const std::string& key, const std::string& text)>;

/// `key` is the innermost key around the string. The node may have any structure.
void for_each_string(const binding::Node& node, const Path& path, const std::string& key,
                     const StringVisitor& visit) {
  if (const auto* text = node.as<std::string>()) visit(path, key, *text);
  if (const auto* members = node.as<binding::Members>()) {
    for (const binding::Member& member : *members) {
      for_each_string(member.node, path / member.key, member.key, visit);
    }
  }
  if (const auto* list = node.as<binding::List>()) {
    for (std::size_t i = 0; i < list->size(); ++i) {
      for_each_string((*list)[i], path / i, key, visit);
    }
  }
}

void for_each_string(const SceneText& text, const StringVisitor& visit) {
  for_each_string(parse_document(text.text()), {}, "", visit);
}

/// The parameter that a string refers to, or an empty string.
std::string used_parameter(const std::string& key, const std::string& text) {
  if (key == "over") return text;
  return text.starts_with('$') && key != "text" && key != "label" ? text.substr(1) : "";
}

std::set<std::string> used_parameters(const SceneText& text) {
  std::set<std::string> used;
  for_each_string(text, [&](const Path& /*path*/, const std::string& key, const std::string& word) {
    used.insert(used_parameter(key, word));
  });
  return used;
}

void copy_parameters(const Document& document, SceneText& copy) {
  const std::set<std::string> used = used_parameters(copy);
  for (const Parameter& parameter : data_of(*document.effect()).parameters) {
    if (used.contains(parameter.name)) copy.set(default_path(parameter.name), to_value(parameter));
  }
  for (const Variant& variant : data_of(*document.effect()).variants) {
    for (const Parameter& value : variant.values) {
      if (used.contains(value.name)) {
        copy.set(variant_path(variant.name) / value.name, to_value(value));
      }
    }
  }
}

bool is_table(const binding::Node& node) { return node.as<binding::Members>() != nullptr; }

/// Checks as much of the structure as pasting relies on. Loading the result checks the rest.
binding::Node read_clipboard(const std::string& clipboard) {
  if (trim(clipboard).empty()) throw Error(Error::Kind::edit, "the clipboard has no text");
  binding::Node root;
  try {
    root = parse_document(clipboard);
  } catch (const Error& error) {
    const int line = error.location.line;
    throw Error(Error::Kind::edit, "the clipboard is not scene text (" +
                                       (line > 0 ? "line " + std::to_string(line) + ": " : "") +
                                       error.cause + ')');
  }
  std::size_t entries = 0;
  for (const char* name : kEntryLists) {
    const binding::Node* node = root.find(name);
    if (node == nullptr) continue;
    const auto* list = node->as<binding::List>();
    if (list != nullptr ? !std::all_of(list->begin(), list->end(), is_table) : !is_table(*node)) {
      throw Error(Error::Kind::edit, std::string("each ") + name + " must be a table");
    }
    entries += list != nullptr ? list->size() : 1;
  }
  if (entries == 0) {
    throw Error(Error::Kind::edit, "the clipboard has no [[emitter]], [[field]] or [[collider]]");
  }
  return root;
}

/// Adapts the clipboard's text to the document, and then adds it.
class Paster {
 public:
  Paster(const Document& document, const std::string& clipboard)
      : document_(document), root_(read_clipboard(clipboard)), copy_(clipboard) {}

  Pasted run(SceneText& text) {
    add_parameters(text);
    for (const char* list : kEntryLists) choose_names(list);
    rename_references();
    drop_unknown_emitters();
    shorten_paths();
    note_other_tables();

    Pasted pasted;
    std::string counts;
    for (const std::string list : kEntryLists) {
      const std::size_t count = copy_.count({list});
      if (count == 0) continue;
      if (pasted.entry.empty()) pasted.entry = {list, text.count({list}) + main_entry(list)};
      for (std::size_t i = 0; i < count; ++i) text.append(copy_, {list, i});
      counts += (counts.empty() ? "" : ", ") + std::to_string(count) + ' ' + list +
                (count > 1 ? "s" : "");
    }
    pasted.summary = "Pasted " + counts + notes_;
    return pasted;
  }

 private:
  /// A parameter that the document has with the same value is shared.
  void add_parameters(SceneText& text) {
    const binding::Node* table = root_.find(kParamsKey);
    if (table == nullptr || !is_table(*table)) return;
    const EffectData& effect = data_of(*document_.effect());
    const std::set<std::string> used = used_parameters(copy_);
    for (const binding::Member& member : *table->as<binding::Members>()) {
      if (!used.contains(member.key)) continue;
      const auto fits = [&](const std::string& name) {
        if (name != member.key && used.contains(name)) return false;
        const Parameter* own = find_parameter(effect.parameters, name);
        return own != nullptr ? equals_value(member.node, to_value(*own), true)
                              : !text.has(default_path(name));
      };
      std::string name = member.key;
      for (int number = 2; !fits(name); ++number) name = member.key + std::to_string(number);
      if (name != member.key) {
        parameters_[member.key] = name;
        notes_ += "; $" + member.key + " is now $" + name;
      }
      if (text.has(default_path(name))) continue;
      text.set(default_path(name), node_to_value(member.node, false));
      for (const Variant& variant : effect.variants) {
        if (const auto value = copy_.value_at(variant_path(variant.name) / member.key)) {
          text.set(variant_path(variant.name) / name, *value);
        }
      }
    }
  }

  /// Every emitter gets a name, since an implicit one would change with its index.
  void choose_names(const std::string& list) {
    const bool emitters = list == "emitter";
    std::set<std::string> own;
    for (std::size_t i = 0; i < document_.scene().count({list}); ++i) {
      own.insert(emitters ? entry_name(document_, {list, i})
                          : document_.scene().string_at({list, i, "name"}));
    }
    std::vector<std::string> names;
    for (std::size_t i = 0; i < copy_.count({list}); ++i) {
      const bool implicit = emitters && !copy_.has({list, i, "name"});
      names.push_back(implicit ? list + std::to_string(i) : copy_.string_at({list, i, "name"}));
    }
    std::set<std::string> taken = own;
    taken.insert(names.begin(), names.end());
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (names[i].empty()) continue;
      const std::string name = own.contains(names[i]) ? unused_name(taken, names[i]) : names[i];
      taken.insert(name);
      copy_.set({list, i, "name"}, name);
      if (emitters) emitters_[names[i]] = name;
    }
    if (emitters) known_emitters_ = taken;
  }

  void rename_references() {
    for_each_string(copy_, [&](const Path& path, const std::string& key, const std::string& word) {
      if (const auto found = parameters_.find(used_parameter(key, word));
          found != parameters_.end()) {
        copy_.set(path, (key == "over" ? "" : "$") + found->second);
      }
      if ((key != "emitter" && key != "emitters") || !emitters_.contains(word)) return;
      copy_.set(path, emitters_[word]);
      if (key == "emitter") spawned_.insert(emitters_[word]);
    });
  }

  /// A field or a collider may name emitters of the scene that it was copied from.
  void drop_unknown_emitters() {
    std::map<Path, Names> kept;
    std::set<Path> changed;
    for_each_string(copy_, [&](Path path, const std::string& key, const std::string& name) {
      const auto& list = std::get<std::string>(path.front());
      if (key != "emitters" || (list != "field" && list != "collider")) return;
      while (std::holds_alternative<std::size_t>(path.back())) path.pop_back();
      known_emitters_.contains(name) ? kept[path].push_back(name) : void(changed.insert(path));
    });
    bool widened = false;
    for (const Path& path : changed) {
      widened = widened || kept[path].empty();
      kept[path].empty() ? copy_.erase(path) : copy_.set(path, to_value(kept[path]));
    }
    if (widened) notes_ += "; what acted only on emitters that are not here acts on all";
  }

  void shorten_paths() {
    const Source& source = document_.source();
    for_each_file(SceneText(copy_), [&](const Path& path, const std::string& name) {
      if (!fs::path(name).is_absolute()) return;
      const fs::path relative = fs::path(name).lexically_relative(source.folder);
      if (!relative.empty() && (!source.file.empty() || *relative.begin() != "..")) {
        copy_.set(path, relative.generic_string());
      }
    });
  }

  void note_other_tables() {
    std::string others;
    for (const binding::Member& member : *root_.as<binding::Members>()) {
      const std::string& key = member.key;
      if (key == kFormatKey || key == kParamsKey || key == kVariantKey ||
          std::count(std::begin(kEntryLists), std::end(kEntryLists), key) > 0) {
        continue;
      }
      others += (others.empty() ? "" : ", ") + shorten(key);
    }
    if (!others.empty()) notes_ += "; left out: " + others;
  }

  /// The first entry that is not a child of another.
  [[nodiscard]] std::size_t main_entry(const std::string& list) const {
    for (std::size_t i = 0; i < copy_.count({list}); ++i) {
      if (!spawned_.contains(copy_.string_at({list, i, "name"}))) return i;
    }
    return 0;
  }

  const Document& document_;
  binding::Node root_;
  SceneText copy_;
  Renames parameters_;
  Renames emitters_;
  std::set<std::string> known_emitters_;  ///< Those of the document after the paste.
  std::set<std::string> spawned_;
  std::string notes_;
};

}  // namespace

std::string copy_entry(const Document& document, const Path& entry) {
  const Path list = parent_path(entry);
  const Path format{std::string(kFormatKey)};
  SceneText copy("format = 1\n");
  const std::vector<std::size_t> indices =
      is_emitter(entry) ? with_descendants(*document.effect(), last_index(entry))
                        : std::vector{last_index(entry)};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    copy.append(document.scene(), list / indices[i]);
    if (is_emitter(entry)) copy.set(list / i / "name", entry_name(document, list / indices[i]));
  }
  copy_parameters(document, copy);
  const Source& source = document.source();
  for_each_file(SceneText(copy), [&](const Path& path, const std::string& name) {
    if (source.pending_files.contains(name)) return;
    copy.set(path, (source.folder / name).lexically_normal().generic_string());
  });
  copy.erase(format);  // so that the text can follow a table in a text editor
  return std::string(trim(copy.text())) + '\n';
}

Pasted paste_entries(Document& document, const std::string& clipboard) try {
  Pasted pasted;
  document.edit_as_one_step("paste", [&](SceneText& text, Muted& /*muted*/) {
    pasted = Paster(document, clipboard).run(text);
  });
  return pasted;
} catch (const Error& error) {
  throw Error(Error::Kind::edit, "Cannot paste: " + error.cause);
}

}  // namespace mote::edit
