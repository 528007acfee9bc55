// The built-in scenes as cards. The one under the pointer plays.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "editor/ui/session.hpp"

namespace mote::editor {

class Gallery {
 public:
  explicit Gallery(Desk& desk) : desk_(desk) {}

  /// Gives the name of the scene that was clicked, or an empty one.
  std::string show(Area area);

  /// Whether a picture is still moving or being made.
  [[nodiscard]] bool busy() const { return player_.has_value(); }

 private:
  struct Card {
    Surface picture;
    bool finished = false;
  };

  bool show_card(std::size_t index, ImVec2 size);
  void animate(std::size_t index, bool hovered, ImVec2 size);

  Desk& desk_;
  std::deque<Card> cards_;
  std::optional<Player> player_;
  std::size_t playing_ = 0;  ///< The card that has the player.
  double began_ = 0;         ///< When it got it.
};

}  // namespace mote::editor
