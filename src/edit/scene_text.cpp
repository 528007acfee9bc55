#include "edit/scene_text.hpp"

#include <algorithm>
#include <utility>

#include "edit/splicer.hpp"
#include "edit/values.hpp"
#include "effect/schema_tree.hpp"

namespace mote::edit {
namespace {

using Kind = SyntaxNode::Kind;
using SyntaxNodes = std::vector<const SyntaxNode*>;

/// The schema within a key that is no table of the schema: parameters, variants and curves.
const SchemaNode& no_schema() {
  static const SchemaNode empty;
  return empty;
}

/// The result of following a path as far as it exists in the text.
struct Lookup {
  const SyntaxNode* item;
  const SyntaxNode* parent = nullptr;
  const SchemaNode* schema = &schema_root();  ///< The schema of the last table reached.
  const Key* key = nullptr;                   ///< The last key reached, if the schema has it.
  std::size_t depth = 0;
  bool whole = false;      ///< The whole path exists, and `item` is its node.
  bool shorthand = false;  ///< `item` is a value that is shorthand for its table.
};

Lookup locate(const SyntaxNode& root, const Path& path) {
  Lookup found{&root};
  for (; found.depth < path.size(); ++found.depth) {
    const SyntaxNode& item = *found.item;
    const SyntaxNode* next = nullptr;
    if (const auto* key = std::get_if<std::string>(&path[found.depth])) {
      found.shorthand = item.kind == Kind::scalar && found.schema != &no_schema() &&
                        *key == found.schema->keys.front().name;
      if (found.shorthand) continue;
      next = item.find(*key);
      const SchemaNode* inner = found.schema->table(*key);
      if (next != nullptr) {
        found.key = find_key(found.schema->keys, *key);
        found.schema = inner != nullptr ? inner : &no_schema();
      }
    } else if (const auto index = std::get<std::size_t>(path[found.depth]); item.is_list()) {
      next = index < item.items.size() ? &item.items[index] : nullptr;
    } else if (index == 0) {
      continue;
    }
    if (next == nullptr) return found;
    found.parent = std::exchange(found.item, next);
  }
  found.whole = true;
  return found;
}

void gather(const SyntaxNode& item, bool sections, SyntaxNodes& parts) {
  if (sections ? item.kind == Kind::section : item.is_value()) parts.push_back(&item);
  if (item.is_value() || (!sections && item.kind != Kind::dotted)) return;
  for (const SyntaxNode& inner : item.items) gather(inner, sections, parts);
}

/// The sections that make up a node, or else its key-value pairs outside them, in text order.
SyntaxNodes fragments(const SyntaxNode& item, bool sections) {
  SyntaxNodes parts;
  gather(item, sections, parts);
  std::sort(parts.begin(), parts.end(), [](const SyntaxNode* a, const SyntaxNode* b) {
    return a->value.begin < b->value.begin;
  });
  return parts;
}

/// The last fragment of the nearest key that the schema lists before this one, or null.
const SyntaxNode* fragment_before(const Lookup& table, std::string_view key, bool section) {
  const SyntaxNode* last = nullptr;
  const auto pass = [&](const SyntaxNode* item) {
    const SyntaxNodes parts = item != nullptr ? fragments(*item, section) : SyntaxNodes{};
    if (!parts.empty()) last = parts.back();
  };
  if (table.schema == &no_schema()) {
    for (const SyntaxNode& item : table.item->items) pass(&item);
  }
  for (const Key& known : table.schema->keys) {
    if (known.name == key) break;
    pass(table.item->find(known.name));
  }
  return last;
}

std::string with_line_ends(std::string_view lines, const std::string& eol) {
  std::string converted;
  for (const char letter : lines) {
    if (letter != '\r') converted += letter == '\n' ? eol : std::string(1, letter);
  }
  return converted;
}

/// The header name for the first `depth` components, such as "emitter.spawn".
std::string header_name(const Path& path, std::size_t depth) {
  std::string name;
  for (std::size_t i = 0; i < depth; ++i) {
    if (const auto* key = std::get_if<std::string>(&path[i])) {
      name += (i == 0 ? "" : ".") + format_key(*key, false);
    }
  }
  return name;
}

}  // namespace

/// One splice, after which the text is parsed again. A call that returns false has only made a
/// preparatory change, and must be repeated.
class SceneText::Change {
 public:
  explicit Change(SceneText& scene)
      : scene_(scene),
        json_(is_json(scene.text_)),
        missing_final_eol_(!scene.text_.ends_with('\n')),
        splicer_(scene.text_, scene.text_.find("\r\n") != kNone ? "\r\n" : "\n") {
    if (!missing_final_eol_) return;
    scene.text_ += splicer_.eol();
    scene.root_ = scan(scene.text_);
  }
  ~Change() {
    std::string& text = scene_.text_;
    if (missing_final_eol_ && text.ends_with('\n')) text.resize(text.size() - 1);
    if (missing_final_eol_ && text.ends_with('\r')) text.resize(text.size() - 1);
    scene_.root_ = scan(text);
  }
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;

  bool set(const Path& path, const Value& value) {
    const Lookup found = locate(scene_.root_, path);
    if (!found.whole) return extend(found, path, format_value(value, json_));
    colors_ = found.key != nullptr && is_color_key(*found.key);
    return assign(*found.item, value);
  }

  bool add(const Path& path) {
    const Lookup found = locate(scene_.root_, path);
    if (!found.whole) return extend(found, path, "");
    if (!found.schema->is_list) return true;
    const SyntaxNode& list = *found.item;
    if (list.kind == Kind::sections) {
      splicer_.insert_section(fragments(list, true).back()->value.end, header(path, true));
    } else if (list.kind != Kind::array) {
      return convert_to_list(list, path);
    } else if (list.items.empty()) {
      splicer_.fill(list, "{}");
    } else {
      splicer_.insert_after(list.items.back(), "{}");
    }
    return true;
  }

  bool erase(const Path& path) {
    const Lookup found = locate(scene_.root_, path);
    if (!found.whole) return true;
    if (found.shorthand) {
      splicer_.replace(found.item->value, "{}");
      return true;
    }
    SyntaxNodes parts = fragments(*found.item, true);
    if (parts.empty()) parts = fragments(*found.item, false);
    splicer_.remove(*parts.back());
    return parts.back() == found.item;
  }

  void rename(const Path& path, const std::string& name) {
    const std::string& text = scene_.text_;
    const std::size_t begin = locate(scene_.root_, path).item->key_start;
    const bool quoted = text[begin] == '"' || text[begin] == '\'';
    const std::size_t end =
        quoted ? text.find(text[begin], begin + 1) + 1 : begin + last_key(path).size();
    splicer_.replace({begin, end}, format_key(name, json_));
  }

  bool duplicate(const Path& entry) {
    const Lookup found = locate(scene_.root_, entry);
    const SyntaxNode& item = *found.item;
    if (!found.parent->is_list()) return convert_to_list(item, parent_path(entry));
    if (item.is_value()) {
      splicer_.insert_after(item, splicer_.at(item.value));
    } else {
      splicer_.insert_section(fragments(item, true).back()->value.end, entry_text(item));
    }
    return true;
  }

  /// Fills an empty entry with one of another text.
  void fill(const Path& entry, const SceneText& from, const Path& source) {
    const SyntaxNode& empty = *locate(scene_.root_, entry).item;
    const Lookup found = locate(from.root_, source);
    std::string lines;
    if (empty.kind == Kind::section && found.parent->kind == Kind::sections) {
      for (const SyntaxNode* piece : fragments(*found.item, true)) {
        if (!lines.empty()) lines += '\n';
        lines.append(from.text_, piece->value.begin, piece->value.end - piece->value.begin);
        if (!lines.ends_with('\n')) lines += '\n';
      }
      return splicer_.replace(empty.value, with_line_ends(lines, splicer_.eol()));
    }
    const binding::Node root = parse_document(from.text_);
    const binding::Node* table = root.find(last_key(parent_path(source)));
    if (const auto* list = table->as<binding::List>()) table = &list->at(last_index(source));
    if (empty.is_value()) return splicer_.replace(empty.value, format_node(*table, json_));
    for (const binding::Member& member : *table->as<binding::Members>()) {
      lines += pair(member.key, format_node(member.node, false)) + splicer_.eol();
    }
    splicer_.insert(next_line(scene_.text_, empty.start), lines);
  }

  void move_down(const Path& entry) {
    const SyntaxNode& list = *locate(scene_.root_, entry).parent;
    const SyntaxNode& first = list.items.at(last_index(entry));
    const SyntaxNode& second = list.items.at(last_index(entry) + 1);
    if (list.kind == Kind::array) return splicer_.exchange(first, second);
    const std::string upper = entry_text(second);
    replace_entry(second, entry_text(first));
    replace_entry(first, upper);
  }

 private:
  [[nodiscard]] std::string pair(std::string_view key, const std::string& value) const {
    return format_key(key, json_) + (json_ ? ": " : " = ") + value;
  }

  [[nodiscard]] std::string header(const Path& path, bool listed) const {
    const std::string name = '[' + header_name(path, path.size()) + ']';
    return (listed ? '[' + name + ']' : name) + splicer_.eol();
  }

  [[nodiscard]] std::string entry_text(const SyntaxNode& entry) const {
    std::string lines;
    for (const SyntaxNode* piece : fragments(entry, true)) {
      lines += (lines.empty() ? "" : splicer_.eol()) + splicer_.at(piece->value);
    }
    return lines;
  }

  void replace_entry(const SyntaxNode& entry, const std::string& lines) {
    const SyntaxNodes parts = fragments(entry, true);
    for (std::size_t i = parts.size(); i-- > 1;) splicer_.remove(*parts[i]);
    splicer_.replace(entry.value, lines);
  }

  [[nodiscard]] bool already_equals(const SyntaxNode& item, const Value& value) const {
    return equals_value(parse_value(splicer_.at(item.value), json_), value, colors_);
  }

  bool assign(const SyntaxNode& item, const Value& value) {
    const auto* list = std::get_if<std::vector<Value>>(&value.held);
    const std::vector<SyntaxNode>& items = item.items;
    if (list == nullptr || items.empty() || item.kind != Kind::array) {
      const bool literal = scene_.text_[item.value.begin] == '\'';
      if (!already_equals(item, value))
        splicer_.replace(item.value, format_value(value, json_, literal));
      return true;
    }
    if (list->size() == items.size()) {
      bool done = true;
      for (std::size_t i = items.size(); i-- > 0;) done = assign(items[i], (*list)[i]) && done;
      return done;
    }
    std::size_t i = 0;
    while (i < std::min(items.size(), list->size()) && already_equals(items[i], (*list)[i])) ++i;
    if (list->size() < items.size()) {
      splicer_.remove(items[i]);
    } else if (i == 0) {
      splicer_.insert_before(items[0], format_value((*list)[0], json_));
    } else {
      splicer_.insert_after(items[i - 1], format_value((*list)[i], json_));
    }
    return false;
  }

  /// Converts a single table to a list of one.
  bool convert_to_list(const SyntaxNode& table, const Path& path) {
    if (table.kind == Kind::braces) {
      splicer_.replace(table.value, '[' + splicer_.at(table.value) + ']');
    } else if (table.kind == Kind::section) {
      splicer_.insert(scene_.text_.find(']', table.start), "]");
      splicer_.insert(table.start, "[");
    } else if (table.kind == Kind::implied) {
      splicer_.insert_section(fragments(table, true).front()->value.begin, header(path, true));
    } else {
      throw Error(Error::Kind::edit, "to have a second one, write the first under a [[" +
                                         header_name(path, path.size()) + "]] header");
    }
    return false;
  }

  /// Writes the first missing component of the path. `value` is empty if the path names a table.
  bool extend(const Lookup& found, const Path& path, const std::string& value) {
    const SyntaxNode& table = *found.item;
    const auto* key = std::get_if<std::string>(&path[found.depth]);
    if (key == nullptr) throw Error(Error::Kind::edit, "there is no such entry");
    const SchemaNode* inner = found.schema->table(*key);
    const bool listed = inner != nullptr && inner->is_list;
    const std::string& eol = splicer_.eol();

    if (table.kind == Kind::scalar || table.kind == Kind::array) {
      const std::string_view first =
          found.schema == &no_schema() ? "points" : found.schema->keys.front().name;
      splicer_.replace(table.value, "{ " + pair(first, splicer_.at(table.value)) + " }");
      return false;
    }
    if (path.size() > 1 && path[0] == Path::value_type(std::string(kVariantKey)) && !json_ &&
        (found.depth == 0 || (found.depth == 1 && table.kind == Kind::implied))) {
      add_section(found, *key, header({path[0], path[1]}, false));
      return path.size() == 2;
    }
    if (table.kind == Kind::implied) {
      splicer_.insert_section(fragments(table, true).front()->value.begin,
                              '[' + header_name(path, found.depth) + ']' + eol);
      return false;
    }
    if (found.depth + 1 == path.size() && !value.empty()) {
      add_pair(found, *key, value);
    } else if (found.depth == 0 && !json_) {
      add_section(found, *key, header({*key}, listed));
    } else if (listed && table.kind == Kind::section) {
      add_pair(found, *key, '[' + eol + "  {}," + eol + ']');
    } else {
      add_pair(found, *key, listed ? "[{}]" : "{}");
    }
    return found.depth + 1 == path.size();
  }

  void add_section(const Lookup& root, std::string_view key, const std::string& lines) {
    const SyntaxNode* before = fragment_before(root, key, true);
    const SyntaxNodes all = fragments(*root.item, true);  // the first is the root itself
    splicer_.insert_section(before != nullptr ? before->value.end
                            : all.size() > 1  ? all[1]->value.begin
                                              : scene_.text_.size(),
                            lines);
  }

  void add_pair(const Lookup& found, std::string_view key, const std::string& value) {
    const SyntaxNode& table = *found.item;
    const SyntaxNode* before = fragment_before(found, key, false);
    const SyntaxNode* first = nullptr;
    std::string written = pair(key, value);
    for (const SyntaxNode& item : table.items) {
      const SyntaxNodes parts = fragments(item, false);
      if (parts.empty()) continue;
      first = parts.front();
      break;
    }
    if (table.kind == Kind::dotted) written.insert(0, dotted_prefix(table));

    if (before != nullptr) {
      splicer_.insert_after(*before, written);
    } else if (table.kind == Kind::section && table.start != kNone) {
      splicer_.insert(next_line(scene_.text_, table.start), written + splicer_.eol());
    } else if (first != nullptr) {
      splicer_.insert_before(*first, written);
    } else if (table.kind == Kind::braces) {
      splicer_.fill(table, written);
    } else {
      splicer_.insert(table.value.end, written + splicer_.eol());
    }
  }

  /// The `shape.` of `shape.type = "ring"`.
  [[nodiscard]] std::string dotted_prefix(const SyntaxNode& dotted) const {
    for (const SyntaxNode& item : dotted.items) {
      if (item.is_value()) return splicer_.at({item.start, item.key_start});
    }
    return dotted.key + '.';  // it has only tables, so it is at the top level
  }

  SceneText& scene_;
  bool json_;
  bool missing_final_eol_;  ///< A final newline is added for the duration of the change.
  Splicer splicer_;
  bool colors_ = false;
};

Path operator/(Path path, Path::value_type step) {
  path.push_back(std::move(step));
  return path;
}

Path parent_path(Path path) {
  path.pop_back();
  return path;
}

const std::string& last_key(const Path& path) { return std::get<std::string>(path.back()); }
std::size_t last_index(const Path& path) { return std::get<std::size_t>(path.back()); }

SceneText::SceneText(std::string text) : text_(std::move(text)), root_(scan(text_)) {}

bool SceneText::has(const Path& path) const { return locate(root_, path).whole; }

std::size_t SceneText::count(const Path& list) const {
  const Lookup found = locate(root_, list);
  return !found.whole ? 0 : found.item->is_list() ? found.item->items.size() : 1;
}

std::optional<Value> SceneText::value_at(const Path& path) const {
  const Lookup found = locate(root_, path);
  if (!found.whole || found.item->kind > Kind::array) return std::nullopt;
  const TextRange span = found.item->value;
  return node_to_value(parse_value(text_.substr(span.begin, span.end - span.begin), is_json(text_)),
                       true);
}

std::string SceneText::string_at(const Path& path) const {
  const Lookup found = locate(root_, path);
  if (!found.whole || found.item->kind != Kind::scalar) return "";
  const TextRange span = found.item->value;
  const binding::Node node =
      parse_value(text_.substr(span.begin, span.end - span.begin), is_json(text_));
  return node.as<std::string>() != nullptr ? *node.as<std::string>() : "";
}

void SceneText::set(const Path& path, const Value& value) {
  for (bool done = false; !done;) done = Change(*this).set(path, value);
}

void SceneText::add(const Path& path) {
  for (bool done = false; !done;) done = Change(*this).add(path);
}

void SceneText::erase(const Path& path) {
  if (!has(path)) return;
  for (bool done = false; !done;) done = Change(*this).erase(path);
  if (const Path around = parent_path(path); std::holds_alternative<std::size_t>(path.back())) {
    if (count(around) == 0) erase(around);
  } else if (!has(around)) {  // it was the last of the dotted keys that made the table
    add(std::holds_alternative<std::size_t>(around.back()) ? parent_path(around) : around);
  }
}

void SceneText::rename(const Path& path, const std::string& name) {
  if (!value_at(path)) throw Error(Error::Kind::edit, "there is no such key");
  Change(*this).rename(path, name);
}

void SceneText::duplicate(const Path& entry) {
  if (!has(entry)) throw Error(Error::Kind::edit, "there is no such entry");
  for (bool done = false; !done;) done = Change(*this).duplicate(entry);
}

void SceneText::append(const SceneText& from, const Path& entry) {
  const Path list = parent_path(entry);
  add(list);
  const Path last = list / (count(list) - 1);
  Change(*this).fill(last, from, entry);
}

void SceneText::move_down(const Path& entry) {
  if (last_index(entry) + 1 >= count(parent_path(entry)))
    throw Error(Error::Kind::edit, "there is no such entry");
  Change(*this).move_down(entry);
}

}  // namespace mote::edit
