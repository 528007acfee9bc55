// Converts between a scene's [[export]] tables and requests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bake/request.hpp"
#include "mote/builder.hpp"

namespace mote::bake {

/// In file order. They are valid while any copy of the effect lives.
const std::vector<Export>& exports_of(const Effect& effect);

/// The variants that an export makes a file of. It is one empty name for an export with none.
std::vector<std::string> variants_of(const Export& entry, const Effect& effect);

/// The LoadOptions::settings with which the scene must be read for one of those.
std::vector<std::string> settings_of(const Export& entry, const std::string& variant);

/// Replaces each "{variant}" in a name, unless `variant` is empty.
std::string expand_variant(std::string name, std::string_view variant);

/// Two exports clash if their files have the same key. It ignores the case of ASCII letters, since
/// on Windows and macOS one of two such files would replace the other.
std::string output_key(const std::filesystem::path& file);

/// `folder` is the scene's. The caller fills in Request::scene, the inputs and the threads.
Request to_request(const Export& entry, const std::filesystem::path& folder,
                   std::string_view variant = {});

/// The reverse, with the paths made relative to `folder`. The caller fills in the variant.
Export to_export(const Request& request, const std::filesystem::path& folder);

/// The keys that differ from their defaults, as a scene writes them, for edit::SceneText::set().
std::vector<std::pair<std::string, Value>> written_keys(Export entry);

}  // namespace mote::bake
