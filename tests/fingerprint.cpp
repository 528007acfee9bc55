// Prints the hashes of the state and the pixels of many random effects. `./dev test` compares the
// output of builds by different compilers, for different machines.

#include "support/fingerprint.hpp"

#include <cinttypes>
#include <cstdio>

int main() {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    const auto print = mote::test::fingerprint(seed, seed % 25 == 0 ? 30 : 2, {});
    std::printf("%3" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", seed, print.state, print.pixels);
  }
}
