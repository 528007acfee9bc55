#include "edit/emitter_tree.hpp"

#include <algorithm>
#include <set>

#include "effect/shared_effect.hpp"

namespace mote::edit {
namespace {

using Indices = std::set<std::size_t>;

/// The children of each emitter.
std::vector<Indices> find_children(const Effect& effect) {
  const std::vector<Emitter>& emitters = data_of(effect).emitters;
  std::vector<Indices> children(emitters.size());
  for (std::size_t parent = 0; parent < emitters.size(); ++parent) {
    for (const Spawn& spawn : emitters[parent].spawns) {
      for (std::size_t child = 0; child < emitters.size(); ++child) {
        if (effect.emitter_name(child) == spawn.emitter) children[parent].insert(child);
      }
    }
  }
  return children;
}

void collect(const std::vector<Indices>& children, std::size_t emitter, Indices& found) {
  if (!found.insert(emitter).second) return;
  for (const std::size_t child : children[emitter]) collect(children, child, found);
}

struct RowBuilder {
  void add(std::size_t emitter) {
    const bool first = listed.insert(emitter).second;
    rows.push_back({emitter, ancestors.size(),
                    first                         ? EmitterRow::Kind::first
                    : ancestors.contains(emitter) ? EmitterRow::Kind::cycle
                                                  : EmitterRow::Kind::shared});
    if (!first) return;
    ancestors.insert(emitter);
    for (const std::size_t child : children[emitter]) add(child);
    ancestors.erase(emitter);
  }

  const std::vector<Indices>& children;
  std::vector<EmitterRow> rows{};
  Indices listed{};
  Indices ancestors{};
};

bool has_own_births(const Emitter& emitter) {
  return emitter.rate > 0 || emitter.burst.high > 0 || !emitter.particles.empty();
}

}  // namespace

std::vector<EmitterRow> emitter_rows(const Effect& effect) {
  const std::vector<Emitter>& emitters = data_of(effect).emitters;
  const std::vector<Indices> children = find_children(effect);
  std::vector<Indices> families(emitters.size());
  for (std::size_t i = 0; i < emitters.size(); ++i) collect(children, i, families[i]);

  // A root descends from nothing outside its own cycle. Of a cycle, the one that starts it is best.
  const auto is_root = [&](std::size_t emitter) {
    for (std::size_t other = 0; other < emitters.size(); ++other) {
      if (!families[other].contains(emitter)) continue;
      if (!families[emitter].contains(other)) return false;
      if (has_own_births(emitters[other]) && !has_own_births(emitters[emitter])) return false;
    }
    return true;
  };
  RowBuilder builder{children};
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (!builder.listed.contains(i) && is_root(i)) builder.add(i);
  }
  return builder.rows;
}

std::vector<std::size_t> with_descendants(const Effect& effect, std::size_t emitter) {
  Indices found;
  collect(find_children(effect), emitter, found);
  return {found.begin(), found.end()};
}

}  // namespace mote::edit
