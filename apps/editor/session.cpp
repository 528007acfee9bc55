#include "editor/session.hpp"

#include <algorithm>

#include "edit/edits.hpp"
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

void Session::select_after(std::function<Path()> action) {
  context.defer([this, action = std::move(action)] { selection = action(); });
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

}  // namespace mote::editor
