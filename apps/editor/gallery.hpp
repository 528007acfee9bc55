// The built-in scenes as cards, by category. The one under the pointer plays.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "edit/scene_catalog.hpp"
#include "edit/thumbnails.hpp"
#include "editor/session.hpp"

namespace mote::editor {

class Gallery {
 public:
  explicit Gallery(Context& context);

  /// Returns the name of the scene that was chosen, or an empty string.
  std::string show(PanelRect area);

  /// Call it when the gallery is not shown. It stops all work, and keeps the thumbnails.
  void rest();

  /// Whether a card is playing.
  [[nodiscard]] bool busy() const { return timeline_.has_value(); }

  bool wants_search = false;

 private:
  struct Card {
    RenderTexture picture;
    bool finished = false;
  };

  /// Returns true if Enter was pressed in the search field.
  bool show_sidebar(PanelRect area);
  void list_scenes();
  std::optional<std::size_t> show_cards(PanelRect area);
  bool show_card(std::size_t index, ImVec2 size);
  void update_thumbnails(std::vector<std::size_t> missing);
  void play(std::size_t index, ImVec2 size);

  Context& context_;
  std::deque<Card> cards_;
  std::optional<edit::ThumbnailMaker> thumbnails_;

  std::string query_;
  std::vector<edit::SceneCategory> categories_;
  std::string_view category_;  ///< Empty for all.
  std::vector<std::size_t> listed_;
  bool wants_top_ = false;

  std::optional<std::size_t> hovered_;
  double hovered_since_ = 0;
  std::optional<edit::Timeline> timeline_;  ///< Of the hovered card.
  RenderTexture live_;
};

}  // namespace mote::editor
