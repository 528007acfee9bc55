#include "editor/model/scene_text.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/splicer.hpp"
#include "editor/model/values.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {
namespace {

using Form = Item::Form;
using Items = std::vector<const Item*>;

/// How far a path leads into the text.
struct Found {
  const Item* item;
  const Item* parent = nullptr;
  const SchemaNode* outline = &schema_root();  ///< Of the last table that was reached.
  std::size_t depth = 0;
  bool whole = false;      ///< `item` is what the path names.
  bool shorthand = false;  ///< It does so by standing for its table.
};

Found locate(const Item& root, const Path& path) {
  Found found{&root};
  for (; found.depth < path.size(); ++found.depth) {
    const Item& item = *found.item;
    const Item* next = nullptr;
    if (const auto* key = std::get_if<std::string>(&path[found.depth])) {
      found.shorthand = item.form == Form::scalar && *key == found.outline->keys.front().name;
      if (found.shorthand) continue;
      next = item.find(*key);
      const SchemaNode* inner = found.outline->table(*key);
      if (next != nullptr && inner != nullptr) found.outline = inner;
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

void gather(const Item& item, bool sections, Items& pieces) {
  if (sections ? item.form == Form::section : item.is_value()) pieces.push_back(&item);
  if (item.is_value() || (!sections && item.form != Form::dotted)) return;
  for (const Item& inner : item.items) gather(inner, sections, pieces);
}

/// In the order of the text: the sections that make an item up, or else its pairs outside those.
Items pieces_of(const Item& item, bool sections) {
  Items pieces;
  gather(item, sections, pieces);
  std::sort(pieces.begin(), pieces.end(),
            [](const Item* a, const Item* b) { return a->value.begin < b->value.begin; });
  return pieces;
}

/// The last piece of the nearest key that the schema lists before this one, or null.
const Item* piece_before(const Found& table, std::string_view key, bool section) {
  const Item* last = nullptr;
  for (const Key& known : table.outline->keys) {
    if (known.name == key) break;
    const Item* item = table.item->find(known.name);
    const Items pieces = item != nullptr ? pieces_of(*item, section) : Items{};
    if (!pieces.empty()) last = pieces.back();
  }
  return last;
}

/// "emitter.spawn", for the first `depth` steps.
std::string header_name(const Path& path, std::size_t depth) {
  std::string name;
  for (std::size_t i = 0; i < depth; ++i) {
    if (const auto* key = std::get_if<std::string>(&path[i])) name += (i == 0 ? "" : ".") + *key;
  }
  return name;
}

}  // namespace

/// One cut or insertion, after which the text is scanned again. The calls that return a flag may
/// only have prepared the way, and say whether the work is done.
class SceneText::Change {
 public:
  explicit Change(SceneText& scene)
      : scene_(scene),
        json_(is_json(scene.text_)),
        open_ended_(!scene.text_.ends_with('\n')),
        splicer_(scene.text_, scene.text_.find("\r\n") != kNowhere ? "\r\n" : "\n") {
    if (!open_ended_) return;
    scene.text_ += splicer_.eol();
    scene.root_ = scan(scene.text_);
  }
  ~Change() {
    std::string& text = scene_.text_;
    if (open_ended_ && text.ends_with('\n')) text.resize(text.size() - 1);
    if (open_ended_ && text.ends_with('\r')) text.resize(text.size() - 1);
    scene_.root_ = scan(text);
  }
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;

  bool set(const Path& path, const Value& value) {
    const Found found = locate(scene_.root_, path);
    if (!found.whole) return extend(found, path, spelling_of(value, json_));
    const Key* key = find_key(found.outline->keys, key_of(path));
    colors_ = key != nullptr && holds_colors(*key);
    return assign(*found.item, value);
  }

  bool add(const Path& path) {
    const Found found = locate(scene_.root_, path);
    if (!found.whole) return extend(found, path, "");
    if (!found.outline->is_list) return true;
    const Item& list = *found.item;
    if (list.form == Form::sections) {
      splicer_.insert_section(pieces_of(list, true).back()->value.end, header(path, true));
    } else if (list.form != Form::array) {
      return enlist(list, path);
    } else if (list.items.empty()) {
      splicer_.fill(list, "{}");
    } else {
      splicer_.insert_after(list.items.back(), "{}");
    }
    return true;
  }

  bool erase(const Path& path) {
    const Found found = locate(scene_.root_, path);
    if (!found.whole) return true;
    if (found.shorthand) {
      splicer_.replace(found.item->value, "{}");
      return true;
    }
    Items pieces = pieces_of(*found.item, true);
    if (pieces.empty()) pieces = pieces_of(*found.item, false);
    splicer_.remove(*pieces.back());
    return pieces.back() == found.item;
  }

  bool duplicate(const Path& entry) {
    const Found found = locate(scene_.root_, entry);
    const Item& item = *found.item;
    if (!found.parent->is_list()) return enlist(item, parent_of(entry));
    if (item.is_value()) {
      splicer_.insert_after(item, splicer_.at(item.value));
    } else {
      splicer_.insert_section(pieces_of(item, true).back()->value.end, lines_of(item));
    }
    return true;
  }

  void move_down(const Path& entry) {
    const Item& list = *locate(scene_.root_, entry).parent;
    const Item& first = list.items.at(index_of(entry));
    const Item& second = list.items.at(index_of(entry) + 1);
    if (list.form == Form::array) return splicer_.exchange(first, second);
    const std::string upper = lines_of(second);
    put_in_place_of(second, lines_of(first));
    put_in_place_of(first, upper);
  }

 private:
  [[nodiscard]] std::string pair(std::string_view key, const std::string& value) const {
    return json_ ? '"' + std::string(key) + "\": " + value : std::string(key) + " = " + value;
  }

  [[nodiscard]] std::string header(const Path& path, bool listed) const {
    const std::string name = '[' + header_name(path, path.size()) + ']';
    return (listed ? '[' + name + ']' : name) + splicer_.eol();
  }

  [[nodiscard]] std::string lines_of(const Item& entry) const {
    std::string lines;
    for (const Item* piece : pieces_of(entry, true)) {
      lines += (lines.empty() ? "" : splicer_.eol()) + splicer_.at(piece->value);
    }
    return lines;
  }

  void put_in_place_of(const Item& entry, const std::string& lines) {
    const Items pieces = pieces_of(entry, true);
    for (std::size_t i = pieces.size(); i-- > 1;) splicer_.remove(*pieces[i]);
    splicer_.replace(entry.value, lines);
  }

  [[nodiscard]] bool means(const Item& item, const Value& value) const {
    return is_same(decode(splicer_.at(item.value), json_), value, colors_);
  }

  bool assign(const Item& item, const Value& value) {
    const auto* list = std::get_if<std::vector<Value>>(&value.held);
    const std::vector<Item>& items = item.items;
    if (list == nullptr || items.empty()) {
      const bool literal = scene_.text_[item.value.begin] == '\'';
      if (!means(item, value)) splicer_.replace(item.value, spelling_of(value, json_, literal));
      return true;
    }
    if (list->size() == items.size()) {
      bool done = true;
      for (std::size_t i = items.size(); i-- > 0;) done = assign(items[i], (*list)[i]) && done;
      return done;
    }
    std::size_t i = 0;
    while (i < std::min(items.size(), list->size()) && means(items[i], (*list)[i])) ++i;
    if (list->size() < items.size()) {
      splicer_.remove(items[i]);
    } else if (i == 0) {
      splicer_.insert_before(items[0], spelling_of((*list)[0], json_));
    } else {
      splicer_.insert_after(items[i - 1], spelling_of((*list)[i], json_));
    }
    return false;
  }

  /// Turns a lone table into a list of one.
  bool enlist(const Item& table, const Path& path) {
    if (table.form == Form::braces) {
      splicer_.replace(table.value, '[' + splicer_.at(table.value) + ']');
    } else if (table.form == Form::section) {
      splicer_.insert(scene_.text_.find(']', table.start), "]");
      splicer_.insert(table.start, "[");
    } else if (table.form == Form::implied) {
      splicer_.insert_section(pieces_of(table, true).front()->value.begin, header(path, true));
    } else {
      throw EditError("to have a second one, write the first under a [[" +
                      header_name(path, path.size()) + "]] header");
    }
    return false;
  }

  /// Writes the first step that is missing. `value` is empty if the path names a table.
  bool extend(const Found& found, const Path& path, const std::string& value) {
    const Item& table = *found.item;
    const auto* key = std::get_if<std::string>(&path[found.depth]);
    if (key == nullptr) throw EditError("there is no such entry");
    const SchemaNode* inner = found.outline->table(*key);
    const bool listed = inner != nullptr && inner->is_list;
    const std::string& eol = splicer_.eol();

    if (table.form == Form::scalar) {
      splicer_.replace(
          table.value,
          "{ " + pair(found.outline->keys.front().name, splicer_.at(table.value)) + " }");
      return false;
    }
    if (table.form == Form::implied) {
      splicer_.insert_section(pieces_of(table, true).front()->value.begin,
                              '[' + header_name(path, found.depth) + ']' + eol);
      return false;
    }
    if (inner == nullptr) {
      add_pair(found, *key, value);
    } else if (found.depth == 0 && !json_) {
      add_section(found, *key, header({*key}, listed));
    } else if (listed && table.form == Form::section) {
      add_pair(found, *key, '[' + eol + "  {}," + eol + ']');
    } else {
      add_pair(found, *key, listed ? "[{}]" : "{}");
    }
    return found.depth + 1 == path.size();
  }

  void add_section(const Found& root, std::string_view key, const std::string& lines) {
    const Item* before = piece_before(root, key, true);
    const Items all = pieces_of(*root.item, true);  // the first is the root itself
    splicer_.insert_section(before != nullptr ? before->value.end
                            : all.size() > 1  ? all[1]->value.begin
                                              : scene_.text_.size(),
                            lines);
  }

  void add_pair(const Found& found, std::string_view key, const std::string& value) {
    const Item& table = *found.item;
    const Item* before = piece_before(found, key, false);
    const Item* first = nullptr;
    std::string written = pair(key, value);
    for (const Item& item : table.items) {
      const Items pieces = pieces_of(item, false);
      if (pieces.empty()) continue;
      first = pieces.front();
      break;
    }
    if (table.form == Form::dotted) written.insert(0, prefix_of(table));

    if (before != nullptr) {
      splicer_.insert_after(*before, written);
    } else if (table.form == Form::section && table.start != kNowhere) {
      splicer_.insert(next_line(scene_.text_, table.start), written + splicer_.eol());
    } else if (first != nullptr) {
      splicer_.insert_before(*first, written);
    } else if (table.form == Form::braces) {
      splicer_.fill(table, written);
    } else {
      splicer_.insert(table.value.end, written + splicer_.eol());
    }
  }

  /// The `shape.` of `shape.type = "ring"`.
  [[nodiscard]] std::string prefix_of(const Item& dotted) const {
    for (const Item& item : dotted.items) {
      if (item.is_value()) return splicer_.at({item.start, item.key_start});
    }
    return dotted.key + '.';  // it has only tables, so it stands at the top
  }

  SceneText& scene_;
  bool json_;
  bool open_ended_;  ///< The text has no last line end, and is lent one.
  Splicer splicer_;
  bool colors_ = false;
};

Path operator/(Path path, Path::value_type step) {
  path.push_back(std::move(step));
  return path;
}

Path parent_of(Path path) {
  path.pop_back();
  return path;
}

const std::string& key_of(const Path& path) { return std::get<std::string>(path.back()); }
std::size_t index_of(const Path& path) { return std::get<std::size_t>(path.back()); }

SceneText::SceneText(std::string text) : text_(std::move(text)), root_(scan(text_)) {}

bool SceneText::has(const Path& path) const { return locate(root_, path).whole; }

std::size_t SceneText::count(const Path& list) const {
  const Found found = locate(root_, list);
  return !found.whole ? 0 : found.item->is_list() ? found.item->items.size() : 1;
}

bool SceneText::has_pairs(const Path& path) const {
  const Found found = locate(root_, path);
  return found.whole && !found.item->items.empty() && found.item->items[0].form == Form::array;
}

std::string SceneText::string_at(const Path& path) const {
  const Found found = locate(root_, path);
  if (!found.whole || found.item->form != Form::scalar) return "";
  const Span span = found.item->value;
  const binding::Node node =
      decode(text_.substr(span.begin, span.end - span.begin), is_json(text_));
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
  if (const Path around = parent_of(path); std::holds_alternative<std::size_t>(path.back())) {
    if (count(around) == 0) erase(around);
  } else if (!has(around)) {  // it was the last of the dotted keys that made the table
    add(std::holds_alternative<std::size_t>(around.back()) ? parent_of(around) : around);
  }
}

void SceneText::duplicate(const Path& entry) {
  if (!has(entry)) throw EditError("there is no such entry");
  for (bool done = false; !done;) done = Change(*this).duplicate(entry);
}

void SceneText::move_down(const Path& entry) {
  if (index_of(entry) + 1 >= count(parent_of(entry))) throw EditError("there is no such entry");
  Change(*this).move_down(entry);
}

}  // namespace mote::editor
