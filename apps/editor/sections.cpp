#include "editor/sections.hpp"

#include <algorithm>
#include <string>

namespace mote::editor {
namespace {

constexpr const char* kPages[] = {"Birth", "Motion", "Look", "Spawns"};

/// In the order of the schema, each of these keys starts a page.
constexpr std::string_view kFirstKeys[] = {"name", "speed", "size", "particle"};

struct SectionLayout {
  std::size_t page;
  std::string_view title;
  std::string_view keys;  ///< Each has a space on both sides.
};

/// The keys of a page that are not listed here follow under "More".
constexpr SectionLayout kSections[] = {
    {0, "When and how many",
     " lifetime rate burst delay duration repeat cycles prewarm timing rate_per_pixel "},
    {0, "Where", " position shape path space "},
    {1, "Launch",
     " speed angle spread aim angle_step speed_over_life velocity inherit_velocity orbit "},
    {1, "Forces",
     " gravity drag damping radial_acceleration tangential_acceleration linear_acceleration "
     "max_speed revolve goal "},
    {2, "Drawing",
     " draw stretch thickness thickness_over_life arc sides beam sprite blend additive "
     "distortion "},
    {2, "Size and rotation",
     " size aspect size_over_life aspect_over_life rotation spin align tumble pivot "},
    {2, "Colour and light",
     " color back_color color_spread end_color end_color_spread alpha intensity color_over_life "
     "alpha_over_life color_map "},
    {2, "Erosion and trail", " erode trail "}};

/// A name with a dot is that of a key within that table or list alone.
constexpr std::string_view kAdvancedKeys =
    " step_rate gravitational_constant space rate_per_pixel capacity emitter.inherit_velocity "
    "priority collision_size mask ignore_level pivot sort layer particles report center "
    "angle_step linear_acceleration damping max_speed color_spread end_color aspect_over_life "
    "change labels arrows size_over_speed color_over_speed emitter.mass orbit "
    "sprite.file sprite.atlas sprite.grid sprite.start_frame sprite.filter sprite.scroll "
    "sprite.tile sprite.blend_frames trail.tile trail.scroll beam.seed ";

/// A beam or a ribbon does not turn, and its texture runs along it.
constexpr std::string_view kSwappedForStrips =
    " emitter.aspect emitter.rotation emitter.spin emitter.align emitter.tumble sprite.scroll "
    "sprite.tile ";

std::size_t position_in(std::string_view names, std::string_view name) {
  return names.find(' ' + std::string(name) + ' ');
}

}  // namespace

std::span<const char* const> emitter_pages() { return kPages; }

std::vector<Section> sections_on_page(const std::vector<Key>& keys, std::size_t page) {
  const auto start = [&](std::size_t index) {
    return index < std::size(kPages) ? find_key(keys, kFirstKeys[index])
                                     : keys.data() + keys.size();
  };
  std::vector<Key> rest(start(page), start(page + 1));
  std::vector<Section> sections;
  for (const SectionLayout& layout : kSections) {
    if (layout.page != page) continue;
    const auto place = [&](const Key& key) { return position_in(layout.keys, key.name); };
    std::stable_sort(rest.begin(), rest.end(),
                     [&](const Key& a, const Key& b) { return place(a) < place(b); });
    const auto end = std::find_if(rest.begin(), rest.end(),
                                  [&](const Key& key) { return place(key) == edit::kNone; });
    sections.push_back({layout.title, {rest.begin(), end}});
    rest.erase(rest.begin(), end);
  }
  sections.push_back({sections.empty() ? "" : "More", std::move(rest)});
  return sections;
}

bool is_advanced(const Path& path, std::string_view draw) {
  const std::string& key = edit::last_key(path);
  std::string table;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    if (const auto* name = std::get_if<std::string>(&path[i])) table = *name;
  }
  if ((draw == "beam" || draw == "ribbon") &&
      position_in(kSwappedForStrips, table + '.' + key) != edit::kNone) {
    return table == "emitter";
  }
  return position_in(kAdvancedKeys, key) != edit::kNone ||
         position_in(kAdvancedKeys, table + '.' + key) != edit::kNone;
}

}  // namespace mote::editor
