#include "editor/ui/session.hpp"

#include <algorithm>

#include "editor/model/edits.hpp"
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
  desk.later([this, path = std::move(path), value = std::move(value)] {
    set_value(document, path, value);
  });
}

void Session::select_after(std::function<Path()> action) {
  desk.later([this, action = std::move(action)] { selection = action(); });
}

void Session::follow_document() {
  if (!document.effect() || played_version == document.version()) return;
  played_version = document.version();
  if (!player) selection = busiest_emitter(*document.effect());
  if (!document.scene().has(selection)) {
    const std::size_t count = document.scene().count(parent_of(selection));
    selection = count > 0 ? parent_of(selection) / (count - 1) : Path{};
  }
  if (player) {
    const bool toying = tool != Tool::move && player->improvised();
    player->replace(document.played(), player->playing && (steering || toying));
  } else {
    player.emplace(document.played(), desk.execution);
  }
}

}  // namespace mote::editor
