// The built-in scenes as cards. The one under the pointer plays.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "editor/session.hpp"

namespace mote::editor {

class Gallery {
 public:
  explicit Gallery(Context& context) : context_(context) {}

  /// Returns the name of the scene that was clicked, or an empty string.
  std::string show(PanelRect area);

  /// Whether a thumbnail is animating or still being rendered.
  [[nodiscard]] bool busy() const { return timeline_.has_value(); }

 private:
  struct Card {
    RenderTexture picture;
    bool finished = false;
  };

  bool show_card(std::size_t index, ImVec2 size);
  void animate(std::size_t index, bool hovered, ImVec2 size);

  Context& context_;
  std::deque<Card> cards_;
  std::optional<edit::Timeline> timeline_;
  std::size_t playing_ = 0;  ///< The card that the timeline belongs to.
  double started_at_ = 0;    ///< When that card started.
};

}  // namespace mote::editor
