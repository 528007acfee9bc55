#include "editor/model/document.hpp"

#include <algorithm>
#include <utility>

#include "cli/write_file.hpp"
#include "editor/model/values.hpp"
#include "effect/image/textures.hpp"
#include "effect/limits.hpp"
#include "files/files.hpp"
#include "mote/import.hpp"
#include "mote/scene.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHistoryBytes = std::size_t{256} << 20;

/// A muted emitter with children only goes unseen, so that they are still born.
void silence(SceneText& text, const Path& entry) {
  const std::string list = key_of(parent_of(entry));
  if (list == "emitter")
    return text.set(entry / (text.has(entry / "spawn") ? "alpha" : "capacity"), 0);
  text.set(entry / "emitters", std::vector<Value>());
  if (list == "collider") text.erase(entry / "color");
}

/// Files that are there already must be the same, and are left alone.
void write_beside(const fs::path& folder, const Files& files) {
  for (const auto& [name, bytes] : files) {
    const auto there = read_if_there(folder / name, limits::kTableBytes);
    if (there && *there != bytes) {
      throw std::runtime_error((folder / name).string() +
                               " would be replaced by another image; pick another folder");
    }
  }
  for (const auto& [name, bytes] : files) {
    if (!fs::exists(folder / name)) cli::write_file(folder / name, bytes);
  }
}

}  // namespace

Document::Document(Source source) : source_(std::move(source)) {
  if (source_.folder.empty()) source_.folder = fs::current_path();
  if (!source_.file.empty()) {
    watcher_.watch(source_.file);
    read_disk();
  }
  history_.push_back({source_.text});
  const std::string text = source_.text;
  if (reload(text) && text != source_.saved && !source_.saved.empty()) {
    history_.insert(history_.begin(), {source_.saved});
    history_[++now_].label = "recovery";
  }
}

std::string Document::title() const {
  return source_.file.empty() ? source_.title : source_.file.filename().string();
}

LoadResult Document::load(const std::string& text, Files& cache,
                          std::vector<std::string> settings) {
  const auto read = [&](const std::string& path) -> std::optional<std::string> {
    for (const auto& [name, bytes] : source_.carried) {
      if (files::normalize_path(source_.folder / name) == path) return bytes;
    }
    if (const auto known = cache.find(path); known != cache.end()) return known->second;
    watcher_.watch(path);
    std::optional<std::string> bytes = read_if_there(path, limits::kTableBytes);
    if (bytes) cache[path] = *bytes;
    return bytes;
  };
  return parse_scene(text, (source_.folder / title()).string(), {std::move(settings), read});
}

LoadResult Document::load_sound(const std::string& text, std::vector<std::string> settings) {
  LoadResult loaded = load(text, assets_, std::move(settings));
  for (const Diagnostic& fault : loaded.diagnostics) {
    if (fault.severity != Diagnostic::Severity::error) continue;
    throw EditError((fault.key.empty() ? "" : fault.key + ": ") + fault.cause);
  }
  return loaded;
}

void Document::show(const LoadResult& loaded) {
  source_.text = history_[now_].text;
  scene_.emplace(source_.text);
  effect_ = loaded.effect;
  warnings_ = loaded.diagnostics;
  ++version_;
}

Effect Document::played() {
  return muted().empty() ? *effect_ : preview([](SceneText& /*text*/, Muted& /*muted*/) {});
}

Effect Document::preview(const Change& change) {
  SceneText text = *scene_;
  Muted silent = muted();
  change(text, silent);
  for (const Path& entry : silent) silence(text, entry);
  return *load_sound(text.text()).effect;
}

Effect Document::with_settings(std::vector<std::string> settings) {
  return *load_sound(text(), std::move(settings)).effect;
}

void Document::push(Revision revision) {
  history_.resize(now_ + 1, {""});
  history_.push_back(std::move(revision));
  if (history_.size() > std::max<std::size_t>(2, kHistoryBytes / (text().size() + 1))) {
    history_.erase(history_.begin());
  }
  now_ = history_.size() - 1;
}

void Document::edit(const std::string& label, const Change& change) {
  SceneText changed = *scene_;
  Muted silent = muted();
  change(changed, silent);
  const auto is_like = [&](const Revision& other) {
    return changed.text() == other.text && silent == other.muted;
  };
  if (is_like(history_[now_])) return;
  const LoadResult loaded = load_sound(changed.text());

  if (gesture_ && history_[now_].label == label) history_.resize(now_--, {""});
  gesture_ = !is_like(history_[now_]);
  if (gesture_) push({changed.text(), silent, label});
  show(loaded);
}

std::string Document::undo_label() const { return now_ > 0 ? history_[now_].label : ""; }

std::string Document::redo_label() const {
  return now_ + 1 < history_.size() ? history_[now_ + 1].label : "";
}

void Document::go_to(std::size_t revision) {
  const LoadResult loaded = load_sound(history_[revision].text);
  now_ = revision;
  settle();
  show(loaded);
}

void Document::undo() {
  if (now_ > 0) go_to(now_ - 1);
}

void Document::redo() {
  if (now_ + 1 < history_.size()) go_to(now_ + 1);
}

bool Document::modified() const {
  return text() != source_.saved || (!source_.file.empty() && !disk_);
}

void Document::read_disk() try {
  disk_ = files::read_file(source_.file, limits::kFileBytes, {});
} catch (const std::runtime_error& error) {
  disk_.reset();
  faults_ = {{.file = source_.file, .key = "", .cause = error.what()}};
}

/// Goes to this text, with its files as they are on the disk now.
bool Document::reload(const std::string& text) {
  if (is_foreign(text)) {  // the reader would take it, but it is no text to edit
    faults_ = {
        {.file = title(), .key = "", .cause = "is another tool's effect; open it to convert it"}};
    return false;
  }
  Files fresh;
  const LoadResult loaded = load(text, fresh);
  if (!loaded.effect) {
    faults_ = loaded.diagnostics;
    return false;
  }
  const bool same_files = std::includes(assets_.begin(), assets_.end(), fresh.begin(), fresh.end());
  assets_ = std::move(fresh);
  if (effect_ && text == source_.text && same_files) return true;
  if (!effect_) {
    history_ = {{text}};
  } else if (text != source_.text) {
    // What is muted stays so where its place still holds an entry of that name.
    const SceneText after(text);
    Muted kept = muted();
    std::erase_if(kept, [&](const Path& entry) {
      return !after.has(entry) ||
             after.string_at(entry / "name") != scene_->string_at(entry / "name");
    });
    push({text, kept, "reload"});
    settle();
  }
  show(loaded);
  return true;
}

void Document::poll() {
  if (!watcher_.changed()) return;
  faults_.clear();
  if (!source_.file.empty()) read_disk();
  const bool theirs = disk_ && (text() == source_.saved || text() == *disk_);
  const std::string wanted = theirs ? *disk_ : text();
  if (reload(wanted) && theirs) source_.saved = wanted;
}

bool Document::conflict() const {
  return disk_ && *disk_ != source_.saved && (modified() || faults_.empty());
}

void Document::keep_mine() {
  if (disk_) source_.saved = *disk_;
  faults_.clear();
}

void Document::take_theirs() {
  faults_.clear();
  if (disk_ && reload(*disk_)) source_.saved = *disk_;
}

bool Document::save() {
  read_disk();
  if (disk_ ? *disk_ != source_.saved && *disk_ != text() : fs::exists(source_.file)) return false;
  save_as(source_.file);
  return true;
}

/// The text with the names of its files changed to hold from another folder. Those within the
/// folder get relative names, and so do those that had one.
std::string Document::moved_to(const fs::path& folder, const std::string& text) const {
  SceneText moved(text);
  for_each_key(SceneText(text), [&](const Path& path, const Key& key) {
    const std::string name = names_file(key) ? moved.string_at(path) : "";
    if (name.empty() || source_.carried.contains(name)) return;
    if (find_texture(name) != nullptr && path[path.size() - 2] == Path::value_type("sprite"))
      return;
    const fs::path file = (source_.folder / name).lexically_normal();
    const fs::path relative = file.lexically_relative(folder);
    const bool absolute = fs::path(name).is_absolute();
    if (absolute ? *relative.begin() != ".." : folder != source_.folder) {
      moved.set(path, relative.generic_string());
    }
  });
  return moved.text();
}

void Document::save_as(const fs::path& file) {
  const fs::path whole = fs::absolute(file).lexically_normal();
  const fs::path folder = whole.parent_path();
  if (const auto there = read_if_there(whole, limits::kTableBytes); there && is_foreign(*there)) {
    throw std::runtime_error(whole.string() + " is another tool's effect; pick another name");
  }
  std::vector<Revision> history = history_;
  if (whole != source_.file && effect_) {
    for (Revision& revision : history) revision.text = moved_to(folder, revision.text);
  }
  write_beside(folder, source_.carried);
  cli::write_file(whole, history[now_].text);

  history_ = std::move(history);
  disk_ = source_.saved = source_.text = history_[now_].text;
  if (effect_) scene_.emplace(source_.text);
  source_.file = whole;
  source_.folder = folder;
  settle();
  faults_.clear();
  watcher_.watch(whole);
  if (!std::exchange(source_.carried, {}).empty()) load(*disk_, assets_);  // to watch them
}

}  // namespace mote::editor
