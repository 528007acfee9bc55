#include "editor/model/edits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/model/values.hpp"
#include "effect/schema_tree.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr double kFlight = 4;  // seconds of a flung body that a run has room for

using Presets = std::initializer_list<std::pair<const char*, Value>>;

void fill(SceneText& text, const Path& table, Presets presets) {
  for (const auto& [key, value] : presets) text.set(table / key, value);
}

bool is_emitter(const Path& entry) {
  return entry.size() == 2 && entry[0] == Path::value_type("emitter");
}

/// A key that names emitters.
struct Mention {
  Path path;
  Names names;
  bool single;  ///< It is a spawn's, which must name one.
};

/// The last comes first, so that spawns can be added and removed along the way.
std::vector<Mention> mentions_of(const SceneText& text, const Effect& effect,
                                 const std::string& name) {
  std::vector<Mention> mentions;
  for_each_key(text, effect, [&](const Path& path, const Key& key) {
    Mention mention{path, {}, key.name == "emitter"};
    if (mention.single) mention.names = {*std::get<std::string*>(key.slot)};
    if (key.name == "emitters") {
      mention.names = std::get<std::optional<Names>*>(key.slot)->value_or(Names{});
    }
    if (std::count(mention.names.begin(), mention.names.end(), name) > 0) {
      mentions.push_back(std::move(mention));
    }
  });
  std::reverse(mentions.begin(), mentions.end());
  return mentions;
}

std::string emitter_name(const Effect& effect, const Path& entry) {
  return std::string(effect.emitter_name(index_of(entry)));
}

/// An emitter with no name is known by its place. Before places change, this writes those names
/// down, if anything goes by one.
void pin_names(SceneText& text, const Effect& effect) {
  std::vector<Path> unnamed;
  bool needed = false;
  for (std::size_t i = 0; i < effect.emitter_count(); ++i) {
    const Path entry{"emitter", i};
    const std::string name = emitter_name(effect, entry);
    const bool named = !text.string_at(entry / "name").empty();
    if (!named) unnamed.push_back(entry);
    needed =
        needed || (named ? name.starts_with("emitter") : !mentions_of(text, effect, name).empty());
  }
  if (!needed) return;
  for (const Path& entry : unnamed) text.set(entry / "name", emitter_name(effect, entry));
}

/// `stem`, or `stem-2`, `stem-3`...
std::string free_name(const SceneText& text, const Path& list, std::string stem) {
  std::set<std::string> taken;
  for (std::size_t i = 0; i < text.count(list); ++i)
    taken.insert(text.string_at(list / i / "name"));
  if (const std::size_t dash = stem.find_last_not_of("0123456789");
      dash != kNowhere && dash > 0 && stem[dash] == '-') {
    stem.resize(dash);
  }
  std::string name = stem;
  for (int number = 2; taken.contains(name); ++number) name = stem + '-' + std::to_string(number);
  return name;
}

Path append(SceneText& text, const Path& list, const std::string& stem) {
  const std::string name = free_name(text, list, stem);
  text.add(list);
  Path entry = list / (text.count(list) - 1);
  if (!stem.empty()) text.set(entry / "name", name);
  return entry;
}

/// Gives the muted entries of one list their new places. kNowhere drops one.
void renumber(Muted& muted, const Path& list,
              const std::function<std::size_t(std::size_t)>& place) {
  Muted after;
  for (const Path& entry : muted) {
    const std::size_t index = parent_of(entry) == list ? place(index_of(entry)) : index_of(entry);
    if (index != kNowhere) after.insert(parent_of(entry) / index);
  }
  muted = std::move(after);
}

void rename_emitter(SceneText& text, const Effect& effect, const Path& entry,
                    const std::string& name) {
  if (name.empty()) throw EditError("an emitter needs a name");
  const std::string old = emitter_name(effect, entry);
  for (Mention& mention : mentions_of(text, effect, old)) {
    std::replace(mention.names.begin(), mention.names.end(), old, name);
    text.set(mention.path, value_of(mention.names));
  }
}

/// What a choice cannot do without.
void follow_up(SceneText& text, const Effect& effect, const Path& path, const std::string& choice) {
  const Path table = parent_of(path);
  if (path.size() == 4 && is_emitter(parent_of(table)) && key_of(path) == "type") {
    const Shape& shape = data_of(effect).emitters[std::get<std::size_t>(path[1])].shape;
    if (choice == "text" && shape.text.empty()) text.set(table / "text", "mote");
    if (choice == "circle" && shape.radius.low != shape.radius.high) {
      text.set(table / "radius", shape.radius.high);
    }
  }
  // A sprite would overrule these.
  if (key_of(path) == "draw" && choice != "sprite" && choice != "streak") {
    text.erase(table / "sprite");
  }
}

void add_emitter_keys(SceneText& text, const Path& entry, bool child) {
  if (!child) text.set(entry / "rate", 60);
  fill(text, entry,
       {{"lifetime", child ? Value{0.4, 0.8} : Value{1, 1.5}},
        {"speed", {60, 140}},
        {"spread", 180},
        {"size", {6, 12}},
        {"color", child ? "#ffe9b0" : "#6cc8ff"},
        {"alpha_over_life", {1, 0}},
        {"draw", "glow"},
        {"blend", "add"}});
}

void add_field_keys(SceneText& text, const Path& entry, const std::string& type) {
  text.set(entry / "type", type);
  if (type == "point") fill(text, entry, {{"mass", 400}, {"softening", 30}});
  if (type == "wind") text.set(entry / "velocity", {120, 0});
  if (type != "point" && type != "wind") text.set(entry / "strength", 250);
}

void add_collider_keys(SceneText& text, const Path& entry, const std::string& type) {
  text.set(entry / "shape" / "type", type);
  if (type != "circle") text.set(entry / "shape" / "size", {240, type == "line" ? 0 : 40});
  fill(text, entry, {{"restitution", 0.5}, {"color", "#4a556b"}});
}

/// A quantity may have only one change, so it takes the first that has none.
void add_change(SceneText& text, const Path& entry) {
  const SchemaNode& outline = *schema_root().table("emitter")->table("change");
  const auto quantities = std::get<Choice>(outline.keys.front().slot).names;
  std::set<std::string, std::less<>> taken{"radius"};  // which needs a round shape
  for (std::size_t i = 0; i < index_of(entry); ++i) {
    const std::string of = text.string_at(parent_of(entry) / i / "of");
    taken.emplace(of.empty() ? quantities.front() : std::string_view(of));
  }
  for (const std::string_view quantity : quantities) {
    if (!taken.contains(quantity)) return text.set(entry / "of", quantity);
  }
}

void as_one_step(Document& document, const std::string& label, const Document::Change& change) {
  document.settle();
  document.edit(label, change);
  document.settle();
}

}  // namespace

void set_value(Document& document, const Path& path, const Value& value) {
  document.edit(key_of(path), [&](SceneText& text, Muted& /*muted*/) {
    const auto* word = std::get_if<std::string>(&value.held);
    if (word != nullptr && key_of(path) == kNameKey && is_emitter(parent_of(path))) {
      rename_emitter(text, *document.effect(), parent_of(path), *word);
    }
    text.set(path, value);
    if (word != nullptr) follow_up(text, *document.effect(), path, *word);
  });
}

void reset(Document& document, const Path& path) {
  as_one_step(document, "reset of " + key_of(path), [&](SceneText& text, Muted& /*muted*/) {
    text.erase(path);
    if (const Path draw = parent_of(path) / "draw";
        key_of(path) == "sprite" && text.string_at(draw) == "sprite") {
      text.erase(draw);
    }
  });
}

Path add_table(Document& document, const Path& path, const std::string& type) {
  const std::string& key = key_of(path);
  Path made = path;
  as_one_step(document, "new " + key, [&](SceneText& text, Muted& /*muted*/) {
    if (key == "emitter") {
      add_emitter_keys(text, made = append(text, path, "dots"), false);
    } else if (key == "field") {
      add_field_keys(text, made = append(text, path, type), type);
    } else if (key == "collider") {
      add_collider_keys(text, made = append(text, path, type), type);
    } else if (key == "spawn") {
      const Path child =
          append(text, {"emitter"}, emitter_name(*document.effect(), parent_of(path)) + "-burst");
      add_emitter_keys(text, child, true);
      made = append(text, path, "");
      fill(text, made,
           {{"on", "death"}, {"emitter", text.string_at(child / "name")}, {"count", 6}});
    } else if (key == "change") {
      add_change(text, made = append(text, path, ""));
    } else if (key == "particle") {
      text.set((made = append(text, path, "")) / "position", {0, 0});
    } else {
      text.add(path);
      if (key == "sprite") text.erase(parent_of(path) / "draw");
    }
  });
  return made;
}

Path duplicate_entry(Document& document, const Path& entry) {
  const Effect effect = *document.effect();
  const Path list = parent_of(entry);
  const std::size_t index = index_of(entry);
  Path copy = list / (index + 1);
  as_one_step(document, "duplicate", [&](SceneText& text, Muted& muted) {
    if (is_emitter(entry)) pin_names(text, effect);
    const std::string name = text.string_at(entry / "name");
    const std::string other = free_name(text, list, name);
    for (Mention& mention : mentions_of(text, effect, is_emitter(entry) ? name : "")) {
      if (mention.single) {
        const Path spawn = parent_of(mention.path);
        text.duplicate(spawn);
        text.set(parent_of(spawn) / (index_of(spawn) + 1) / "emitter", other);
      } else {
        mention.names.push_back(other);
        text.set(mention.path, value_of(mention.names));
      }
    }
    text.duplicate(entry);
    if (!name.empty()) text.set(copy / "name", other);
    renumber(muted, list, [&](std::size_t i) { return i > index ? i + 1 : i; });
  });
  return copy;
}

void move_entry(Document& document, const Path& entry, std::size_t to) {
  const Path list = parent_of(entry);
  const std::size_t from = index_of(entry);
  if (from == to) return;
  as_one_step(document, "reordering", [&](SceneText& text, Muted& muted) {
    if (is_emitter(entry)) pin_names(text, *document.effect());
    for (std::size_t i = from; i < to; ++i) text.move_down(list / i);
    for (std::size_t i = from; i > to; --i) text.move_down(list / (i - 1));
    renumber(muted, list, [&](std::size_t i) {
      return i == from ? to : i > from && i <= to ? i - 1 : i < from && i >= to ? i + 1 : i;
    });
  });
}

void remove_entry(Document& document, const Path& entry) {
  const Effect effect = *document.effect();
  as_one_step(document, "deletion", [&](SceneText& text, Muted& muted) {
    if (is_emitter(entry)) {
      pin_names(text, effect);
      const std::string name = emitter_name(effect, entry);
      for (Mention& mention : mentions_of(text, effect, name)) {
        std::erase(mention.names, name);
        mention.single ? text.erase(parent_of(mention.path))
                       : text.set(mention.path, value_of(mention.names));
      }
    }
    text.erase(entry);
    const std::size_t index = index_of(entry);
    renumber(muted, parent_of(entry), [&](std::size_t i) {
      return i == index ? kNowhere : i > index ? i - 1 : i;
    });
  });
}

void toggle_mute(Document& document, const Path& entry) {
  as_one_step(document, "mute", [&](SceneText& /*text*/, Muted& muted) {
    if (muted.erase(entry) == 0) muted.insert(entry);
  });
}

void set_file(Document& document, const Path& path, const std::filesystem::path& file) {
  const Source& source = document.source();
  const bool relative = file.is_absolute() && !source.file.empty();
  const std::string name = relative ? file.lexically_relative(source.folder) : file;
  const Path table = parent_of(path);
  as_one_step(document, "choice of file", [&](SceneText& text, Muted& /*muted*/) {
    text.set(path, name);
    if (key_of(path) != "file") return;
    if (key_of(table) == "shape") return text.set(table / "type", "image");
    for (const char* key : {"atlas", "frames", "grid"}) text.erase(table / key);
    if (const Path draw = parent_of(table) / "draw"; text.string_at(draw) != "streak") {
      text.erase(draw);
    }
  });
}

Document::Change fling(const Effect& effect, double time, Pair position, Pair velocity) {
  return [=](SceneText& text, Muted& /*muted*/) {
    const Path entry = append(text, {"emitter"}, "body");
    const double step = std::ceil(time * effect.step_rate()) + 0.5;
    fill(text, entry,
         {{"position", value_of(position)},
          {"burst", 1},
          {"delay", rounded(step / effect.step_rate(), 6)},
          {"velocity", value_of(velocity)},
          {"size", 10},
          {"color", "#8ff0c0"}});
    fill(text, entry / "trail", {{"length", 1.5}, {"width", 0.4}});
    if (effect.canvas().duration < time + kFlight) {
      text.set({"canvas", "duration"}, std::ceil(time + kFlight));
    }
    if (const auto& pull = data_of(effect).gravitation; pull && pull->emitters) {
      Names names = *pull->emitters;
      names.push_back(text.string_at(entry / "name"));
      text.set({"gravitation", "emitters"}, value_of(names));
    }
  };
}

std::string name_of_entry(const Document& document, const Path& entry) {
  if (is_emitter(entry)) return emitter_name(*document.effect(), entry);
  for (const Path& key :
       {entry / "name", entry / "label", entry / "emitter", entry / "type", entry / "of"}) {
    if (std::string name = document.scene().string_at(key); !name.empty()) return name;
  }
  return key_of(parent_of(entry)) + ' ' + std::to_string(index_of(entry));
}

}  // namespace mote::editor
