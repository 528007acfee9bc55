// From the tree to an effect's data, by way of the schema alone.
#pragma once

#include <filesystem>

#include "effect_data.hpp"
#include "tree.hpp"

namespace mote::scene {

struct Binding {
  EffectData data;  ///< Fit to be sealed if no fault is an error.
  Faults faults;
};

/// Throws Refusal if the scene is in a newer format, whose keys there is no point in judging.
void check_format(const Node& root);

/// Reads and validates a tree whose shorthand has been expanded, and loads the files that it
/// names, relative to `folder`.
Binding bind_effect(const Node& root, const std::filesystem::path& folder);

}  // namespace mote::scene
