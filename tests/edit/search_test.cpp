// Finding settings, scenes and colours.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "documents.hpp"
#include "edit/colors.hpp"
#include "edit/edits.hpp"
#include "edit/scene_catalog.hpp"
#include "edit/setting_search.hpp"
#include "edit/synonyms.hpp"
#include "edit/thumbnails.hpp"
#include "effect/schema_tree.hpp"
#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

constexpr const char* kScene = "[[emitter]]\nname = 'dots'\nrate = 5\nlifetime = 1\n";

/// Follows the first suggestion, and returns its title.
std::string follow_first(Document& document, Path& selection, const char* query) {
  const std::vector<Suggestion> found = SettingSearch(query).suggestions(document, selection);
  if (found.empty()) return "";
  selection = follow(document, found.front());
  return found.front().title;
}

TEST(SettingSearch, EverySynonymNamesASettingOfTheSchema) {
  for (const Synonyms& known : synonyms()) {
    const std::size_t equals = known.setting.find('=');
    const SchemaNode* table = &schema_root();
    const Key* key = nullptr;
    for (const auto& step : at(std::string(known.setting.substr(0, equals)))) {
      ASSERT_NE(table, nullptr) << known.setting;
      key = find_key(table->keys, std::get<std::string>(step));
      ASSERT_NE(key, nullptr) << known.setting;
      table = table->table(key->name);
    }
    if (equals == kNone) continue;
    const auto names = std::get<Choice>(key->slot).names;
    EXPECT_EQ(std::count(names.begin(), names.end(), known.setting.substr(equals + 1)), 1)
        << known.setting;
  }
}

TEST(SettingSearch, KnowsTheWordsOfOtherTools) {
  const std::pair<const char*, const char*> cases[] = {{"friction", "drag"},
                                                       {"damping", "drag"},
                                                       {"Opacity", "alpha"},
                                                       {"startLifetime", "lifetime"},
                                                       {"angular_velocity", "spin"},
                                                       {"dissol", "erode"},
                                                       {"colour ramp", "color_over_life"},
                                                       {"sub-emitters", "spawn"},
                                                       {"flipbook", "sprite"}};
  for (const auto& [query, key] : cases) {
    EXPECT_TRUE(SettingSearch(query).shows(at("emitter.0") / key)) << query;
    EXPECT_FALSE(SettingSearch(query).shows(at("emitter.0.burst"))) << query;
  }
  const SettingSearch size("size");
  EXPECT_LT(size.rank(at("emitter.0.size")), size.rank(at("emitter.0.size_over_life")));
  EXPECT_LT(size.rank(at("emitter.0.size_over_life")), size.rank(at("emitter.0.shape")));
  EXPECT_TRUE(SettingSearch("qqq").matches().empty());
}

TEST(SettingSearch, OffersWhatMustBeAddedOrChosenFirst) {
  Document document = document_of(kScene);
  Path selection = at("emitter.0");
  EXPECT_EQ(follow_first(document, selection, "thickness"), "set draw to ring");
  EXPECT_EQ(follow_first(document, selection, "thickness"), "");
  EXPECT_EQ(follow_first(document, selection, "heat haze"), "set blend to distort");
  EXPECT_EQ(follow_first(document, selection, "noise"), "add a turbulence field");
  EXPECT_EQ(selection, at("field.0"));
  EXPECT_EQ(follow_first(document, selection, "opacity"), "alpha, in emitter dots");
  EXPECT_EQ(follow_first(document, selection, "noise"), "go to the turbulence field");
  EXPECT_EQ(follow_first(document, selection, "bloom"), "add bloom to the scene");
  EXPECT_EQ(selection, Path{});
  EXPECT_TRUE(data_of(*document.effect()).post.bloom);
  EXPECT_EQ(follow_first(document, selection, "floor"), "add a line collider");
}

TEST(SettingSearch, EverySuggestionCanBeFollowed) {
  std::set<std::string> followed;
  const Document start = document_of(kScene);
  for (const char* query : {"a", "e", "sha", "rad", "col", "pix", "swi", "wat", "bou", "tex", "tar",
                            "beam", "tiles", "poly", "arrow", "field", "emitter", "sphere"}) {
    for (const Suggestion& suggestion : SettingSearch(query).suggestions(start, at("emitter.0"))) {
      if (!followed.insert(suggestion.title).second) continue;
      Document document = document_of(kScene);
      EXPECT_NO_THROW(follow(document, suggestion)) << suggestion.title;
    }
  }
  EXPECT_GT(followed.size(), 20U);
}

constexpr BuiltInScene kScenes[] = {
    {"ash", "What a fire leaves.", "#\n# Category: Weather\n[[emitter]]\nsize = nonsense"},
    {"fire-ring", "A hot hoop.", "#\n# Category: Magic\n"},
    {"wild-fire", "A short flash.",
     "#\n# Category: Weather\n[canvas]\nsize = [16, 16]\nbackground = 'black'\nduration = 2\n"
     "[[emitter]]\nburst = 1\ndelay = 0.2\nlifetime = 0.2\nsize = 12\ncolor = 'red'"}};

TEST(SceneCatalog, GroupsAndFindsScenes) {
  const auto listing = [](const char* query) {
    std::string text;
    for (const SceneCategory& category : find_scenes(kScenes, query)) {
      text.append(category.name) += ':';
      for (const std::size_t scene : category.scenes) text += std::to_string(scene);
    }
    return text;
  };
  EXPECT_EQ(listing(""), "Magic:1Weather:02");
  EXPECT_EQ(listing("FIRE"), "Magic:1Weather:02");
  EXPECT_EQ(listing("weather flash"), "Magic:Weather:2");
  EXPECT_GT(scene_relevance(kScenes[2], "fire"), scene_relevance(kScenes[0], "fire"));
  EXPECT_GT(scene_relevance(kScenes[1], "fire ring"), scene_relevance(kScenes[1], "fire"));
}

TEST(Thumbnails, OnlyThoseWantedAreMadeAndTheyCatchTheEffect) {
  ThumbnailMaker maker(kScenes, 8, 8);
  maker.want({2, 0});
  std::map<std::size_t, Thumbnail> made;
  for (int tries = 0; made.size() < 2 && tries < 6000; ++tries) {
    for (Thumbnail& thumbnail : maker.take()) made[thumbnail.scene] = std::move(thumbnail);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  ASSERT_TRUE(made.contains(0) && made.contains(2));
  EXPECT_EQ(made.size(), 2U);
  EXPECT_TRUE(made[0].image.pixels.empty());
  EXPECT_EQ(made[2].image.pixels.at(4 * 8 + 4), (Color{255, 0, 0}));
}

TEST(Colors, AreGatheredTypedAndRemembered) {
  constexpr Color kRed{255, 0, 0};
  constexpr Color kGreen{0, 255, 0};
  constexpr Color kBlue{0, 0, 255};
  const Document document = document_of(
      "params.main = 'red'\n[[emitter]]\nname = 'gold'\ncolor = ['$main', '#f00']\nlifetime = 1\n"
      "color_over_life = { points = [[0, 'lime', 'step'], [1, 'blue']], ease = 'smooth' }\n");
  ASSERT_TRUE(document.effect()) << to_string(document.load_errors().front());
  EXPECT_EQ(scene_colors(document), (std::vector{kRed, kGreen, kBlue}));

  EXPECT_EQ(parse_typed_color(" ff8000", 7), (Color{255, 128, 0, 7}));
  EXPECT_EQ(parse_typed_color("#ff8000ff", 7), (Color{255, 128, 0, 255}));
  EXPECT_EQ(parse_typed_color("Red", 7), (Color{255, 0, 0, 7}));
  EXPECT_FALSE(parse_typed_color("ff800", 7));

  std::vector<Color> recent;
  for (const Color color : {kRed, kGreen, kRed, kBlue}) remember_color(recent, color, 2);
  EXPECT_EQ(recent, (std::vector{kBlue, kRed}));
}

}  // namespace
}  // namespace mote::edit
