#include "edit/edits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "edit/animated_keys.hpp"
#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "effect/export_schema.hpp"
#include "effect/field_types.hpp"
#include "effect/schema_tree.hpp"
#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

constexpr double kFlightSeconds = 4;  // the canvas's duration is extended to show this much flight

using Presets = std::initializer_list<std::pair<const char*, Value>>;

void fill(SceneText& text, const Path& table, Presets presets) {
  for (const auto& [key, value] : presets) text.set(table / key, value);
}

/// A key that refers to emitters by name.
struct EmitterReference {
  Path path;
  Names names;
  bool single;  ///< A spawn's `emitter`, which must name exactly one.
};

/// The references are in reverse order, so that spawns can be added and removed while iterating.
std::vector<EmitterReference> find_references(const SceneText& text, const Effect& effect,
                                              const std::string& name) {
  std::vector<EmitterReference> references;
  for_each_key(text, effect, [&](const Path& path, const Key& key) {
    EmitterReference reference{path, {}, key.name == "emitter"};
    if (reference.single) reference.names = {*std::get<std::string*>(key.slot)};
    if (key.name == "emitters") {
      reference.names = std::get<std::optional<Names>*>(key.slot)->value_or(Names{});
    }
    if (std::count(reference.names.begin(), reference.names.end(), name) > 0) {
      references.push_back(std::move(reference));
    }
  });
  std::reverse(references.begin(), references.end());
  return references;
}

std::string emitter_name(const Effect& effect, const Path& entry) {
  return std::string(effect.emitter_name(last_index(entry)));
}

/// An unnamed emitter's name is derived from its index. Before indices change, this writes those
/// names into the text, if anything depends on one.
void write_implicit_names(SceneText& text, const Effect& effect) {
  std::vector<Path> unnamed;
  bool needed = false;
  for (std::size_t i = 0; i < effect.emitter_count(); ++i) {
    const Path entry{"emitter", i};
    const std::string name = emitter_name(effect, entry);
    const bool named = !text.string_at(entry / "name").empty();
    if (!named) unnamed.push_back(entry);
    needed = needed ||
             (named ? name.starts_with("emitter") : !find_references(text, effect, name).empty());
  }
  if (!needed) return;
  for (const Path& entry : unnamed) text.set(entry / "name", emitter_name(effect, entry));
}

std::string unique_name(const SceneText& text, const Path& list, const std::string& stem) {
  std::set<std::string> taken;
  for (std::size_t i = 0; i < text.count(list); ++i)
    taken.insert(text.string_at(list / i / "name"));
  return unused_name(taken, stem);
}

Path append(SceneText& text, const Path& list, const std::string& stem) {
  const std::string name = unique_name(text, list, stem);
  text.add(list);
  Path entry = list / (text.count(list) - 1);
  if (!stem.empty()) text.set(entry / "name", name);
  return entry;
}

/// Remaps the indices of one list's muted entries. kNone drops an entry.
void renumber(Muted& muted, const Path& list,
              const std::function<std::size_t(std::size_t)>& new_index) {
  for (std::set<Path>* entries : {&muted.entries, &muted.solo}) {
    std::set<Path> after;
    for (const Path& entry : *entries) {
      const std::size_t index =
          parent_path(entry) == list ? new_index(last_index(entry)) : last_index(entry);
      if (index != kNone) after.insert(parent_path(entry) / index);
    }
    *entries = std::move(after);
  }
}

/// Rewrites the paths in each export's `set` that go through this entry of a top-level list.
void rename_in_settings(SceneText& text, const Effect& effect, const Path& entry,
                        const std::string& name) {
  const Path list = parent_path(entry);
  const auto prefix = [&](const std::string& own) { return last_key(list) + '.' + own + '.'; };
  const auto prefix_of = [&](std::size_t i) {
    const std::string own = text.string_at(list / i / "name");
    return prefix(own.empty() ? last_key(list) + std::to_string(i) : own);
  };
  const std::string old = prefix_of(last_index(entry));
  // Names may contain dots, and a path means the longest that matches.
  const auto means_entry = [&](const std::string& setting) {
    bool found = setting.starts_with(old);
    for (std::size_t i = 0; found && i < text.count(list); ++i)
      found = prefix_of(i).size() <= old.size() || !setting.starts_with(prefix_of(i));
    return found;
  };
  for (std::size_t i = 0; const Export& each : data_of(effect).exports) {
    const Path path{std::string(kExportKey), i++, "set"};
    Names settings = each.settings.value_or(Names{});
    for (std::string& setting : settings) {
      if (means_entry(setting)) setting.replace(0, old.size(), prefix(name));
    }
    if (settings != each.settings.value_or(Names{})) text.set(path, to_value(settings));
  }
}

void rename_emitter(SceneText& text, const Effect& effect, const Path& entry,
                    const std::string& name) {
  if (name.empty()) throw Error(Error::Kind::edit, "an emitter needs a name");
  const std::string old = emitter_name(effect, entry);
  for (EmitterReference& reference : find_references(text, effect, old)) {
    std::replace(reference.names.begin(), reference.names.end(), old, name);
    text.set(reference.path, to_value(reference.names));
  }
}

/// Whether this value of `draw` shows the emitter's sprite.
bool takes_sprite(std::string_view draw) {
  return draw == "sprite" || draw == "streak" || draw == "beam" || draw == "ribbon";
}

/// Updates the other keys that a new choice requires.
void update_dependent_keys(SceneText& text, const Path& path, const std::string& choice) {
  const Path table = parent_path(path);
  if (path.size() >= 4 && path[0] == Path::value_type("emitter") && last_key(path) == "type") {
    if (choice == "text" && !text.has(table / "text")) text.set(table / "text", "mote");
    if (choice == "circle") {
      change_values(text, table / "radius", [](Value& radius) {
        if (const auto* ends = items_of(radius)) radius = Value(ends->back());
      });
    }
  }
  // A sprite would override any other way of drawing.
  if (last_key(path) == "draw" && !takes_sprite(choice)) {
    erase_key(text, table / "sprite");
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

/// Sets the keys that this type of field uses to values with a visible effect.
void add_field_keys(SceneText& text, const Path& entry, const std::string& type) {
  text.set(entry / "type", type);
  for (const FieldTypeInfo& info : field_types()) {
    if (info.name != type) continue;
    if (info.uses(field_key::kMass)) text.set(entry / "mass", 400);
    if (info.uses(field_key::kSoftening)) text.set(entry / "softening", 30);
    // With a velocity, `strength` is a rate and not an acceleration, and its default is visible.
    if (info.uses(field_key::kVelocity)) {
      text.set(entry / "velocity", {120, 0});
    } else if (info.uses(field_key::kStrength)) {
      text.set(entry / "strength", 250);
    }
  }
}

void add_collider_keys(SceneText& text, const Path& entry, const std::string& type) {
  text.set(entry / "shape" / "type", type);
  if (type != "circle") text.set(entry / "shape" / "size", {240, type == "line" ? 0 : 40});
  fill(text, entry, {{"restitution", 0.5}, {"color", "#4a556b"}});
}

/// Each quantity can have only one change, so this picks the first that has none.
void add_change(SceneText& text, const Path& entry) {
  const SchemaNode& schema = *schema_root().table("emitter")->table("change");
  const auto quantities = std::get<Choice>(schema.keys.front().slot).names;
  std::set<std::string, std::less<>> taken{"radius"};  // which needs a round shape
  for (std::size_t i = 0; i < last_index(entry); ++i) {
    const std::string of = text.string_at(parent_path(entry) / i / "of");
    taken.emplace(of.empty() ? quantities.front() : std::string_view(of));
  }
  for (const std::string_view quantity : quantities) {
    if (!taken.contains(quantity)) return text.set(entry / "of", quantity);
  }
}

}  // namespace

bool is_emitter(const Path& entry) {
  return entry.size() == 2 && entry[0] == Path::value_type("emitter");
}

std::string unused_name(const std::set<std::string>& taken, std::string stem) {
  if (const std::size_t dash = stem.find_last_not_of("0123456789");
      dash != kNone && dash > 0 && stem[dash] == '-') {
    stem.resize(dash);
  }
  std::string name = stem;
  for (int number = 2; taken.contains(name); ++number) name = stem + '-' + std::to_string(number);
  return name;
}

void set_value(Document& document, const Path& path, const Value& value) {
  document.edit(last_key(path), [&](SceneText& text, Muted& /*muted*/) {
    const auto* word = std::get_if<std::string>(&value.held);
    if (word != nullptr && last_key(path) == kNameKey && is_emitter(parent_path(path))) {
      rename_emitter(text, *document.effect(), parent_path(path), *word);
    }
    if (word != nullptr && !word->empty() && last_key(path) == kNameKey && path.size() == 3 &&
        std::holds_alternative<std::size_t>(path[1])) {
      rename_in_settings(text, *document.effect(), parent_path(path), *word);
    }
    text.set(path, value);
    if (word != nullptr) update_dependent_keys(text, path, *word);
  });
}

void reset(Document& document, const Path& path) {
  document.edit_as_one_step("reset of " + last_key(path), [&](SceneText& text, Muted& /*muted*/) {
    erase_key(text, path);
    if (const Path draw = parent_path(path) / "draw";
        last_key(path) == "sprite" && text.string_at(draw) == "sprite") {
      text.erase(draw);
    }
  });
}

Path add_table(Document& document, const Path& path, const std::string& type) {
  const std::string& key = last_key(path);
  Path made = path;
  document.edit_as_one_step("new " + key, [&](SceneText& text, Muted& /*muted*/) {
    if (key == "emitter") {
      add_emitter_keys(text, made = append(text, path, "dots"), false);
    } else if (key == "field") {
      add_field_keys(text, made = append(text, path, type), type);
    } else if (key == "collider") {
      add_collider_keys(text, made = append(text, path, type), type);
    } else if (key == "spawn") {
      const Path child =
          append(text, {"emitter"}, emitter_name(*document.effect(), parent_path(path)) + "-burst");
      add_emitter_keys(text, child, true);
      made = append(text, path, "");
      fill(text, made,
           {{"on", "death"}, {"emitter", text.string_at(child / "name")}, {"count", 6}});
    } else if (key == "change") {
      add_change(text, made = append(text, path, ""));
    } else if (key == "particle") {
      text.set((made = append(text, path, "")) / "position", {0, 0});
    } else if (key == "path") {
      fill(text, path, {{"points", {{0, 0}, {100, -80}, {200, 0}}}, {"smooth", true}});
    } else if (key == "goal") {
      fill(text, path / "shape", {{"type", "ring"}, {"radius", 120}});
    } else {
      text.add(path);
      if (key == "sprite") text.erase(parent_path(path) / "draw");
    }
  });
  return made;
}

Path duplicate_entry(Document& document, const Path& entry) {
  const Effect effect = *document.effect();
  const Path list = parent_path(entry);
  const std::size_t index = last_index(entry);
  Path copy = list / (index + 1);
  document.edit_as_one_step("duplicate", [&](SceneText& text, Muted& muted) {
    if (is_emitter(entry)) write_implicit_names(text, effect);
    const std::string name = text.string_at(entry / "name");
    const std::string other = unique_name(text, list, name);
    for (EmitterReference& reference :
         find_references(text, effect, is_emitter(entry) ? name : "")) {
      if (reference.single) {
        const Path spawn = parent_path(reference.path);
        duplicate_with_animations(text, spawn);
        text.set(parent_path(spawn) / (last_index(spawn) + 1) / "emitter", other);
      } else {
        reference.names.push_back(other);
        text.set(reference.path, to_value(reference.names));
      }
    }
    duplicate_with_animations(text, entry);
    if (!name.empty()) text.set(copy / "name", other);
    renumber(muted, list, [&](std::size_t i) { return i > index ? i + 1 : i; });
  });
  return copy;
}

void move_entry(Document& document, const Path& entry, std::size_t to) {
  const Path list = parent_path(entry);
  const std::size_t from = last_index(entry);
  if (from == to) return;
  document.edit_as_one_step("reordering", [&](SceneText& text, Muted& muted) {
    if (is_emitter(entry)) write_implicit_names(text, *document.effect());
    for (std::size_t i = from; i < to; ++i) text.move_down(list / i);
    for (std::size_t i = from; i > to; --i) text.move_down(list / (i - 1));
    const auto new_index = [&](std::size_t i) {
      return i == from ? to : i > from && i <= to ? i - 1 : i < from && i >= to ? i + 1 : i;
    };
    renumber(muted, list, new_index);
    renumber_animations(text, list, new_index);
  });
}

void remove_entry(Document& document, const Path& entry) {
  const Effect effect = *document.effect();
  document.edit_as_one_step("deletion", [&](SceneText& text, Muted& muted) {
    if (is_emitter(entry)) {
      write_implicit_names(text, effect);
      const std::string name = emitter_name(effect, entry);
      for (EmitterReference& reference : find_references(text, effect, name)) {
        std::erase(reference.names, name);
        reference.single ? erase_with_animations(text, parent_path(reference.path))
                         : text.set(reference.path, to_value(reference.names));
      }
    }
    erase_with_animations(text, entry);
    const std::size_t index = last_index(entry);
    renumber(muted, parent_path(entry), [&](std::size_t i) {
      return i == index ? kNone : i > index ? i - 1 : i;
    });
  });
}

void toggle_mute(Document& document, const Path& entry) {
  document.edit_as_one_step("mute", [&](SceneText& /*text*/, Muted& muted) {
    if (muted.entries.erase(entry) == 0) muted.entries.insert(entry);
  });
}

void toggle_solo(Document& document, const Path& entry) {
  document.edit_as_one_step("solo", [&](SceneText& /*text*/, Muted& muted) {
    if (muted.solo.erase(entry) == 0) muted.solo.insert(entry);
  });
}

void set_file(Document& document, const Path& path, const std::filesystem::path& file) {
  const Source& source = document.source();
  const bool relative = file.is_absolute() && !source.file.empty();
  const std::string name =
      (relative ? file.lexically_proximate(source.folder) : file).generic_string();
  const Path table = parent_path(path);
  document.edit_as_one_step("choice of file", [&](SceneText& text, Muted& /*muted*/) {
    text.set(path, name);
    if (last_key(path) != "file") return;
    if (last_key(table) == "shape") return text.set(table / "type", "image");
    for (const char* key : {"atlas", "frames", "grid"}) text.erase(table / key);
    if (const Path draw = parent_path(table) / "draw"; !takes_sprite(text.string_at(draw))) {
      text.erase(draw);
    }
  });
}

Document::Change fling(const Effect& effect, double time, Pair position, Pair velocity) {
  return [=](SceneText& text, Muted& /*muted*/) {
    const Path entry = append(text, {"emitter"}, "body");
    const double step = std::ceil(time * effect.step_rate()) + 0.5;
    fill(text, entry,
         {{"position", to_value(position)},
          {"burst", 1},
          {"delay", rounded(step / effect.step_rate(), 6)},
          {"velocity", to_value(velocity)},
          {"size", 10},
          {"color", "#8ff0c0"}});
    fill(text, entry / "trail", {{"length", 1.5}, {"width", 0.4}});
    if (effect.canvas().duration < time + kFlightSeconds) {
      text.set({"canvas", "duration"}, std::ceil(time + kFlightSeconds));
    }
    if (const auto& gravitation = data_of(effect).gravitation;
        gravitation && gravitation->emitters) {
      Names names = *gravitation->emitters;
      names.push_back(text.string_at(entry / "name"));
      text.set({"gravitation", "emitters"}, to_value(names));
    }
  };
}

std::string entry_name(const Document& document, const Path& entry) {
  if (is_emitter(entry)) return emitter_name(*document.effect(), entry);
  for (const Path& key :
       {entry / "name", entry / "label", entry / "emitter", entry / "type", entry / "of"}) {
    if (std::string name = document.scene().string_at(key); !name.empty()) return name;
  }
  return last_key(parent_path(entry)) + ' ' + std::to_string(last_index(entry));
}

}  // namespace mote::edit
