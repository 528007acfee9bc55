// Sets and reads the parameters of instances.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/state/world_state.hpp"

namespace mote::sim {

/// Whether the effect has the variant and the parameters that these options name.
bool accepts(const Effect& effect, const PlayOptions& options);

/// Gives a new instance its parameters and its live keys. The options must be accepted.
void start_parameters(WorldState& world, std::uint16_t instance, const PlayOptions& options);

// See the methods of World.
bool set_param(WorldState& world, std::uint16_t instance, std::string_view name,
               const ParamValue& value);
bool set_variant(WorldState& world, std::uint16_t instance, std::string_view name);
std::optional<ParamValue> get_param(const WorldState& world, std::uint16_t instance,
                                    std::string_view name);

/// For a hot reload. A parameter that the game has changed keeps its value if its name and type
/// remain, and the others take their new defaults.
void transfer_parameters(const EffectRuntime& from, EffectRuntime& to, std::uint16_t instance);

}  // namespace mote::sim
