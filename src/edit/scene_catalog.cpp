#include "edit/scene_catalog.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <string>

#include "base/strings.hpp"

namespace mote::edit {
namespace {

enum Relevance : int { kNoMatch, kInDescription, kInName, kWholeName };

std::string as_words(std::string_view text) {
  std::string words = lower_case(trim(text));
  std::replace(words.begin(), words.end(), '-', ' ');
  return words;
}

}  // namespace

int scene_relevance(const BuiltInScene& scene, std::string_view query) {
  const std::string name = as_words(scene.name);
  if (name == as_words(query)) return kWholeName;
  const std::string description = as_words(scene.summary) + ' ' + as_words(category_of(scene));
  Relevance relevance = kInName;
  std::istringstream words(as_words(query));
  for (std::string word; words >> word;) {
    if (name.find(word) != std::string::npos) continue;
    if (description.find(word) == std::string::npos) return kNoMatch;
    relevance = kInDescription;
  }
  return relevance;
}

std::vector<SceneCategory> find_scenes(std::span<const BuiltInScene> scenes,
                                       std::string_view query) {
  std::map<std::string_view, std::vector<std::size_t>> found;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    const std::string_view name = category_of(scenes[i]);
    std::vector<std::size_t>& category = found[name.empty() ? "Other" : name];
    if (scene_relevance(scenes[i], query) != kNoMatch) category.push_back(i);
  }
  std::vector<SceneCategory> categories;
  categories.reserve(found.size());
  for (auto& [name, indices] : found) categories.push_back({name, std::move(indices)});
  return categories;
}

}  // namespace mote::edit
