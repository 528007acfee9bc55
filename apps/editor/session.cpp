#include "editor/session.hpp"

#include <algorithm>

#include "edit/clipboard.hpp"
#include "edit/edits.hpp"
#include "edit/emitter_tree.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

Path busiest_emitter(const Effect& effect) {
  const std::vector<Emitter>& emitters = data_of(effect).emitters;
  const auto fewer = [](const Emitter& a, const Emitter& b) {
    return a.rate + a.burst.high < b.rate + b.burst.high;
  };
  const auto busiest = std::max_element(emitters.begin(), emitters.end(), fewer);
  return {"emitter", static_cast<std::size_t>(busiest - emitters.begin())};
}

}  // namespace

void Session::set(Path path, Value value) {
  context.defer([this, path = std::move(path), value = std::move(value)] {
    edit::set_value(document, path, value);
  });
}

void Session::change_text(std::string label, std::function<void(edit::SceneText&)> change) {
  context.defer([this, label = std::move(label), change = std::move(change),
                 parameter = std::exchange(new_parameter, std::nullopt)] {
    document.edit(label, [&](edit::SceneText& text, edit::Muted& /*muted*/) {
      if (parameter) text.set({std::string(kParamsKey), parameter->first}, parameter->second);
      change(text);
    });
  });
}

void Session::drag(std::function<void(edit::HandleWriter&)> change) {
  change_text("drag", [this, change = std::move(change)](edit::SceneText& text) {
    edit::HandleWriter writer(document, text, timeline->target_time());
    change(writer);
    if (writer.wrote_keyframe()) timeline->playing = false;
    if (!writer.notice().empty()) context.notify(writer.notice());
  });
}

edit::Playhead Session::playhead() const {
  return {document, timeline ? timeline->target_time() : 0};
}

void Session::select_after(std::function<Path()> action) {
  context.defer([this, action = std::move(action)] { selection = action(); });
}

void Session::copy(const Path& entry) {
  ImGui::SetClipboardText(edit::copy_entry(document, entry).c_str());
  const std::size_t children =
      edit::is_emitter(entry)
          ? edit::with_descendants(*document.effect(), edit::last_index(entry)).size() - 1
          : 0;
  context.notify("Copied " + edit::entry_name(document, entry) +
                 (children > 0 ? ", with what it spawns" : ""));
}

void Session::paste() {
  const char* text = ImGui::GetClipboardText();
  const edit::Pasted pasted = edit::paste_entries(document, text != nullptr ? text : "");
  selection = pasted.entry;
  context.notify(pasted.summary);
}

void Session::sync_timeline() {
  if (!document.effect() || synced_version == document.version()) return;
  synced_version = document.version();
  if (!timeline) selection = busiest_emitter(*document.effect());
  if (!document.scene().has(selection)) {
    const std::size_t count = document.scene().count(edit::parent_path(selection));
    selection = count > 0 ? edit::parent_path(selection) / (count - 1) : Path{};
  }
  if (timeline) {
    const bool interacting = tool != Tool::move && timeline->diverged();
    timeline->set_effect(document.unmuted_effect(),
                         timeline->playing && (dragging_live || interacting));
  } else {
    timeline.emplace(document.unmuted_effect(), context.execution);
  }
}

void ask_for_backdrop(Session& session, std::function<void(const std::filesystem::path&)> chosen) {
  const std::filesystem::path& last = session.context.backdrop.file();
  session.context.file_request = {
      .title = "Choose a backdrop",
      .folder = last.empty() ? session.document.source().folder : last.parent_path(),
      .extensions = {".png", ".jpg", ".jpeg"},
      .chosen = std::move(chosen)};
}

void choose_view_backdrop(Session& session) {
  ask_for_backdrop(session,
                   [&context = session.context](const auto& file) { context.backdrop.load(file); });
}

}  // namespace mote::editor
