// Every reader that we wrote, as a function of some bytes. Each also plays and draws what it loads.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mote::test {

struct FuzzTarget {
  std::string_view name;
  /// Returns whether the bytes loaded. Aborts if a promise is broken.
  bool (*run)(std::string_view bytes);
  std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace mote::test
