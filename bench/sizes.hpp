// The fountain's cost against its size, from a thousand particles to ten million.
#pragma once

#include <string>

#include "mote/execution.hpp"

namespace mote::bench {

/// Prints the table and writes the chart as SVG. If an entry fails or has the wrong number of
/// particles, it returns false and leaves the file alone.
bool chart_sizes(const std::string& file, Simd simd, bool peers);

}  // namespace mote::bench
