#include "edit/document.hpp"

#include <algorithm>
#include <utility>

#include "edit/animated_keys.hpp"
#include "edit/values.hpp"
#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "files/files.hpp"
#include "mote/import.hpp"
#include "mote/scene.hpp"

namespace mote::edit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxHistoryBytes = std::size_t{256} << 20;

/// A muted emitter that has spawns is only made invisible, so that its children still spawn.
void apply_mute(SceneText& text, const Path& entry) {
  const std::string list = last_key(parent_path(entry));
  if (list == "emitter") {
    const Path key = entry / (text.has(entry / "spawn") ? "alpha" : "capacity");
    erase_key(text, key);
    return text.set(key, 0);
  }
  text.set(entry / "emitters", std::vector<Value>());
  if (list == "collider") erase_key(text, entry / "color");
}

/// Files that already exist must be identical, and are not rewritten.
void write_pending_files(const fs::path& folder, const Files& files, platform::Inputs inputs) {
  for (const auto& [name, bytes] : files) {
    const auto existing = read_if_exists(folder / name, limits::kTableBytes);
    if (existing && *existing != bytes) {
      throw std::runtime_error((folder / name).string() +
                               " would be replaced by another image; pick another folder");
    }
  }
  for (const auto& [name, bytes] : files) {
    if (!fs::exists(folder / name)) platform::write_file(folder / name, bytes, inputs);
  }
}

}  // namespace

bool Muted::silences(const Path& entry) const {
  const auto in_list = [&](const Path& other) { return other.front() == entry.front(); };
  return std::any_of(solo.begin(), solo.end(), in_list) ? !solo.contains(entry)
                                                        : entries.contains(entry);
}

Document::Document(Source source) : source_(std::move(source)) {
  if (source_.folder.empty()) source_.folder = fs::current_path();
  if (!source_.file.empty()) {
    watcher_.watch(source_.file.string());
    read_disk();
  }
  history_.push_back({source_.text});
  const std::string text = source_.text;
  if (reload(text) && text != source_.saved && !source_.saved.empty()) {
    history_.insert(history_.begin(), {source_.saved});
    history_[++current_].label = "recovery";
  }
}

std::string Document::title() const {
  return source_.file.empty() ? source_.title : source_.file.filename().string();
}

std::vector<fs::path> Document::asset_files() const {
  std::vector<fs::path> files = source_.imported_from;
  for (const auto& asset : assets_) files.emplace_back(asset.first);
  return files;
}

std::vector<fs::path> Document::inputs() const {
  std::vector<fs::path> files = asset_files();
  if (!source_.file.empty()) files.push_back(source_.file);
  return files;
}

LoadResult Document::load(const std::string& text, Files& cache,
                          std::vector<std::string> settings) {
  const auto read = [&](const std::string& path) -> std::optional<std::string> {
    for (const auto& [name, bytes] : source_.pending_files) {
      if (files::normalize_path(source_.folder / name) == path) return bytes;
    }
    if (const auto known = cache.find(path); known != cache.end()) return known->second;
    watcher_.watch(path);
    std::optional<std::string> bytes = read_if_exists(path, limits::kTableBytes);
    if (bytes) cache[path] = *bytes;
    return bytes;
  };
  return parse_scene(text, (source_.folder / title()).string(), {std::move(settings), read});
}

LoadResult Document::load_or_throw(const std::string& text, std::vector<std::string> settings) {
  LoadResult loaded = load(text, assets_, std::move(settings));
  for (const Diagnostic& diagnostic : loaded.diagnostics) {
    if (diagnostic.severity != Diagnostic::Severity::error) continue;
    throw Error(Error::Kind::edit,
                (diagnostic.key.empty() ? "" : diagnostic.key + ": ") + diagnostic.cause);
  }
  return loaded;
}

void Document::set_current(const LoadResult& loaded) {
  source_.text = history_[current_].text;
  scene_.emplace(source_.text);
  effect_ = loaded.effect;
  warnings_ = loaded.diagnostics;
  select_variant(variant_);
}

void Document::select_variant(const std::string& name) {
  variant_ = find_variant(data_of(*effect_).variants, name) != nullptr ? name : "";
  ++version_;
}

Parameters Document::parameters() const {
  const EffectData& data = data_of(*effect_);
  Parameters parameters = data.parameters;
  if (const Variant* chosen = find_variant(data.variants, variant_)) {
    for (Parameter& parameter : parameters) {
      if (const Parameter* own = find_parameter(chosen->values, parameter.name)) parameter = *own;
    }
  }
  return parameters;
}

Effect Document::unmuted_effect() {
  return muted().empty() && variant_.empty()
             ? *effect_
             : preview([](SceneText& /*text*/, Muted& /*muted*/) {});
}

Effect Document::preview(const Change& change) {
  return preview(change, variant_.empty() ? Names{} : Names{"variant=" + variant_});
}

Effect Document::preview(const Change& change, std::vector<std::string> settings) {
  SceneText text = *scene_;
  Muted new_muted = muted();
  change(text, new_muted);
  for (const char* list : kEntryLists) {
    for (std::size_t i = 0, count = text.count({list}); i < count; ++i) {
      if (new_muted.silences({list, i})) apply_mute(text, {list, i});
    }
  }
  return *load_or_throw(text.text(), std::move(settings)).effect;
}

Effect Document::with_settings(std::vector<std::string> settings) {
  return *load_or_throw(text(), std::move(settings)).effect;
}

void Document::push(Revision revision) {
  history_.resize(current_ + 1, {""});
  history_.push_back(std::move(revision));
  if (history_.size() > std::max<std::size_t>(2, kMaxHistoryBytes / (text().size() + 1))) {
    history_.erase(history_.begin());
  }
  current_ = history_.size() - 1;
}

void Document::edit(const std::string& label, const Change& change) {
  SceneText changed = *scene_;
  Muted new_muted = muted();
  change(changed, new_muted);
  const auto matches = [&](const Revision& other) {
    return changed.text() == other.text && new_muted == other.muted;
  };
  if (matches(history_[current_])) return;
  const LoadResult loaded = load_or_throw(changed.text());

  if (in_gesture_ && history_[current_].label == label) history_.resize(current_--, {""});
  in_gesture_ = !matches(history_[current_]);
  if (in_gesture_) push({changed.text(), new_muted, label});
  set_current(loaded);
}

void Document::edit_as_one_step(const std::string& label, const Change& change) {
  end_gesture();
  edit(label, change);
  end_gesture();
}

std::string Document::undo_label() const { return current_ > 0 ? history_[current_].label : ""; }

std::string Document::redo_label() const {
  return current_ + 1 < history_.size() ? history_[current_ + 1].label : "";
}

void Document::go_to(std::size_t revision) {
  const LoadResult loaded = load_or_throw(history_[revision].text);
  current_ = revision;
  end_gesture();
  set_current(loaded);
}

void Document::undo() {
  if (current_ > 0) go_to(current_ - 1);
}

void Document::redo() {
  if (current_ + 1 < history_.size()) go_to(current_ + 1);
}

bool Document::modified() const {
  return text() != source_.saved || (!source_.file.empty() && !disk_);
}

void Document::read_disk() try {
  disk_ = files::read_file(source_.file, limits::kFileBytes, {});
} catch (const std::runtime_error& error) {
  disk_.reset();
  load_errors_ = {{.file = source_.file.string(), .key = "", .cause = error.what()}};
}

/// Loads this text, and reads its assets from the disk again.
bool Document::reload(const std::string& text) {
  if (is_foreign(text)) {  // it would load, but it cannot be edited as text
    load_errors_ = {
        {.file = title(), .key = "", .cause = "is another tool's effect; open it to convert it"}};
    return false;
  }
  Files fresh;
  const LoadResult loaded = load(text, fresh);
  if (!loaded.effect) {
    load_errors_ = loaded.diagnostics;
    return false;
  }
  const bool same_files = std::includes(assets_.begin(), assets_.end(), fresh.begin(), fresh.end());
  assets_ = std::move(fresh);
  if (effect_ && text == source_.text && same_files) return true;
  if (!effect_) {
    history_ = {{text}};
  } else if (text != source_.text) {
    // An entry stays muted if its index still holds an entry of the same name.
    const SceneText after(text);
    Muted kept = muted();
    const auto is_gone = [&](const Path& entry) {
      return !after.has(entry) ||
             after.string_at(entry / "name") != scene_->string_at(entry / "name");
    };
    std::erase_if(kept.entries, is_gone);
    std::erase_if(kept.solo, is_gone);
    push({text, kept, "reload"});
    end_gesture();
  }
  set_current(loaded);
  return true;
}

void Document::poll() {
  if (!watcher_.changed()) return;
  load_errors_.clear();
  if (!source_.file.empty()) read_disk();
  const bool follow_disk = disk_ && (text() == source_.saved || text() == *disk_);
  const std::string wanted = follow_disk ? *disk_ : text();
  if (reload(wanted) && follow_disk) source_.saved = wanted;
}

bool Document::conflict() const {
  return disk_ && *disk_ != source_.saved && (modified() || load_errors_.empty());
}

void Document::keep_mine() {
  if (disk_) source_.saved = *disk_;
  load_errors_.clear();
}

void Document::take_theirs() {
  load_errors_.clear();
  if (disk_ && reload(*disk_)) source_.saved = *disk_;
}

bool Document::save() {
  read_disk();
  if (disk_ ? *disk_ != source_.saved && *disk_ != text() : fs::exists(source_.file)) return false;
  save_as(source_.file);
  return true;
}

/// Rewrites the asset paths in `text` to be valid from another folder. Relative paths stay
/// relative, and absolute paths inside that folder become relative.
std::string Document::rebase_paths(const fs::path& folder, const std::string& text) const {
  SceneText moved(text);
  for_each_file(SceneText(text), [&](const Path& path, const std::string& name) {
    if (source_.pending_files.contains(name)) return;
    const fs::path file = (source_.folder / name).lexically_normal();
    const fs::path relative = file.lexically_relative(folder);
    const bool absolute = fs::path(name).is_absolute();
    if (relative.empty()) {  // it is on another drive
      if (!absolute) moved.set(path, file.generic_string());
    } else if (absolute ? *relative.begin() != ".." : folder != source_.folder) {
      moved.set(path, relative.generic_string());
    }
  });
  return moved.text();
}

void Document::save_as(const fs::path& file) {
  const fs::path absolute_file = fs::absolute(file).lexically_normal();
  const fs::path folder = absolute_file.parent_path();
  if (const auto existing = read_if_exists(absolute_file, limits::kTableBytes);
      existing && is_foreign(*existing)) {
    throw std::runtime_error(absolute_file.string() +
                             " is another tool's effect; pick another name");
  }
  std::vector<Revision> history = history_;
  if (absolute_file != source_.file && effect_) {
    for (Revision& revision : history) revision.text = rebase_paths(folder, revision.text);
  }
  std::vector<fs::path> assets = asset_files();
  for (const auto& pending : source_.pending_files) assets.push_back(folder / pending.first);
  write_pending_files(folder, source_.pending_files, assets);
  platform::write_file(absolute_file, history[current_].text, assets);

  history_ = std::move(history);
  disk_ = source_.saved = source_.text = history_[current_].text;
  if (effect_) scene_.emplace(source_.text);
  source_.file = absolute_file;
  source_.folder = folder;
  end_gesture();
  load_errors_.clear();
  watcher_.watch(absolute_file.string());
  if (!std::exchange(source_.pending_files, {}).empty()) load(*disk_, assets_);  // to watch them
}

}  // namespace mote::edit
