// Binds a parsed tree to EffectData, driven by the schema.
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
  EffectData data;  ///< Complete only if `errors` holds nothing but warnings.
  Errors errors;
};

/// Throws Error if the scene is in a newer format, whose keys cannot be validated.
void check_format(const Node& root);

/// Fills in the members marked "loaded". An error in a file is reported at the key that names it.
using LoadFiles = std::function<void(EffectData& effect, LoadContext& context)>;

/// Reads and validates a tree whose shorthand has been expanded, and loads the files that it names.
Binding bind_effect(const Node& root, const LoadFiles& load_files);

/// Creates the Effect unless there are errors. The other arguments are those of to_diagnostics().
LoadResult make_load_result(Binding binding, std::string_view file,
                            const std::vector<std::string>& settings);

}  // namespace mote::binding
