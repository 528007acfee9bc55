// Pixi's movePath: a particle goes x along its direction, and a formula of x to the side.
#pragma once

#include <optional>
#include <string_view>

#include "import/formats.hpp"

namespace mote::import {

/// Evaluates arithmetic with the functions of JavaScript's Math, identically on every machine.
/// Returns nothing if the formula is malformed or uses what is not supported, such as random().
std::optional<double> evaluate_formula(std::string_view formula, double x);

/// Steers the emitter's particles along the path. Its speed, direction and lifetime must be set.
void follow_pixi_path(const SourceValue& formula, Emitter& emitter);

}  // namespace mote::import
