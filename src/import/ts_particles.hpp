// The parts of the importer of tsParticles.
#pragma once

#include "import/web_page.hpp"

namespace mote::import {

/// Reads a number, or a table of `min` and `max`.
Range read_ts_range(const SourceValue& value, double absent = 0);

/// Converts the options of `particles`, apart from their number, their edges and their pairs.
Emitter convert_ts_particles(const SourceValue& particles, const SourceValue& direction,
                             Draft& draft);

}  // namespace mote::import
