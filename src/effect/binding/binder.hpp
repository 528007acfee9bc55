// From the tree to an effect's data, by way of the schema alone.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "effect/binding/load_context.hpp"
#include "effect/binding/tree.hpp"
#include "effect/effect_data.hpp"

namespace mote::binding {

struct Binding {
  EffectData data;  ///< Fit to be sealed if no fault is an error.
  Errors errors;
};

/// Throws Error if the scene is in a newer format, whose keys there is no point in judging.
void check_format(const Node& root);

/// Fills in the members marked "loaded". A problem in a file lies on the key that names it.
using LoadFiles = std::function<void(EffectData& effect, LoadContext& context)>;

/// Reads and validates a tree whose shorthand has been expanded, and loads the files that it names.
Binding bind_effect(const Node& root, const LoadFiles& load_files);

/// Seals the data if it is fit. The other arguments are those of to_diagnostics().
LoadResult make_load_result(Binding binding, std::string_view file,
                            const std::vector<std::string>& settings);

}  // namespace mote::binding
