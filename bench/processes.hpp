// Measurements that need a process of their own.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "workload.hpp"

namespace mote::bench {

/// The bytes that become resident when the work is made and has run a frame.
double resident_growth(const std::function<Work()>& make);

struct Timing {
  double nanoseconds = 0;  ///< For each item.
  double items = 0;        ///< In a frame, as counted and not as asked for.
};

/// Runs a peer of peers/run.sh on so many items. Gives nothing if it is not installed, and throws
/// std::runtime_error if it fails.
std::optional<Timing> time_peer(const char* peer, std::size_t items);

}  // namespace mote::bench
