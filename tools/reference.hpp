// Descriptions of the scene format, made from its schema.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "effect/schema.hpp"

namespace mote::reference {

using Json = nlohmann::ordered_json;

/// The text, with {{tables}} and {{limits}} filled in.
std::string markdown(std::string text);

Json json_schema();

/// A whole number without a point, and an endless one as "inf".
Json number(double value);

/// The key's default as a scene would write it, or null if it has none that can be written.
Json default_of(const Key& key);

}  // namespace mote::reference
