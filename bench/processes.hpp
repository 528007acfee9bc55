// Measurements that need a process of their own.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "workload.hpp"

namespace mote::bench {

/// The bytes that become resident when the work is made and has run a frame.
double resident_growth(const std::function<Work()>& make);

/// REBOUND's nanoseconds for each body in a step, if `python3` on the PATH has it.
std::optional<double> rebound_time(const char* method, std::size_t bodies);

}  // namespace mote::bench
