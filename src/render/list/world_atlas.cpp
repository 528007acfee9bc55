#include "render/list/world_atlas.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/buffer.hpp"
#include "base/error.hpp"
#include "effect/shared_effect.hpp"

namespace mote::render {
namespace {

struct WorldAtlas {
  std::shared_ptr<const AtlasBuilder> latest = std::make_shared<AtlasBuilder>();
  std::uint64_t effects_version = 0;
  std::size_t unloads = 0;
};

template <class Visit>
void for_each_loaded(sim::WorldData& world, Visit visit) {
  world.for_each_simulation([&](const sim::Simulation& simulation) {
    for (const auto& effect : simulation.state.effects.loaded()) visit(*effect);
  });
}

std::shared_ptr<const AtlasBuilder> with_images(const AtlasBuilder& base,
                                                std::span<const ImageList> lists, bool figures) {
  auto atlas = std::make_shared<AtlasBuilder>(base);
  return atlas->add(lists, figures) ? atlas : nullptr;
}

}  // namespace

std::shared_ptr<const AtlasBuilder> update_atlas(sim::WorldData& world, bool with_figures) {
  if (!world.atlas) world.atlas = std::make_shared<WorldAtlas>();
  WorldAtlas& atlas = *static_cast<WorldAtlas*>(world.atlas.get());
  std::uint64_t version = 0;
  std::size_t unloads = 0;
  world.for_each_simulation([&](const sim::Simulation& simulation) {
    version += simulation.state.effects.version();
    unloads += simulation.state.effects.removals();
  });
  const AtlasBuilder& present = *atlas.latest;
  const bool lacks_figures = with_figures && !present.has_figures();
  if (version == atlas.effects_version && !lacks_figures) return atlas.latest;

  Vector<ImageList> lists;
  for_each_loaded(world, [&](const sim::LoadedEffect& effect) {
    if (const ImageList images = data_of(effect.source).images; !images.empty()) {
      lists.push_back(images);
    }
  });
  const auto is_there = [&](ImageList list) { return present.first_frame(list).has_value(); };
  std::shared_ptr<const AtlasBuilder> next;
  if (unloads == atlas.unloads || !present.is_mostly_unused(lists)) {
    next = !lacks_figures && std::all_of(lists.begin(), lists.end(), is_there)
               ? atlas.latest
               : with_images(present, lists, with_figures);
  }
  // Packing everything anew drops what was unloaded, and wastes less room.
  if (!next) next = with_images({}, lists, with_figures || present.has_figures());
  if (!next)
    throw_or_abort(std::length_error("the images do not fit one atlas of 16384 x 16384 pixels"));

  for_each_loaded(world, [&](sim::LoadedEffect& effect) {
    // Another thread may be drawing, if this one only added the figures.
    const std::uint32_t first = *next->first_frame(data_of(effect.source).images);
    if (effect.first_frame != first) effect.first_frame = first;
  });
  atlas = {next, version, unloads};
  return next;
}

}  // namespace mote::render
