// Faults as the reader finds them, and how they become the public diagnostics.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "mote/diagnostic.hpp"

namespace mote::scene {

/// Ordered as diagnostics are: the file from top to bottom, then the settings.
struct Place {
  int setting = 0;  ///< From 1; 0 in the file.
  int line = 0;
  int column = 0;

  friend bool operator==(const Place&, const Place&) = default;
  friend bool operator<(const Place& a, const Place& b) {
    return std::tie(a.setting, a.line, a.column) < std::tie(b.setting, b.line, b.column);
  }
};

struct Fault {
  Place place{};
  std::string key{};
  std::string cause{};
  bool warning = false;
};

using Faults = std::vector<Fault>;

/// Thrown for a fault after which there is nothing more to read.
struct Refusal {
  Fault fault;
};

[[noreturn]] void refuse(Place place, std::string key, std::string cause);

std::size_t count_errors(const Faults& faults);

/// In order of place, and cut off after limits::kErrors errors. A fault in a setting is laid on
/// that one of `settings`, if they are given.
std::vector<Diagnostic> to_diagnostics(Faults faults, std::string_view file,
                                       const std::vector<std::string>& settings);

}  // namespace mote::scene
