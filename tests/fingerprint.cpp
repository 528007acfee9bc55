// Prints the hashes of the state and the pixels of random effects: the lines of compat/hashes.txt,
// to which the builds of every compiler, for every machine, are held.
//
//   mote_fingerprint [FIRST LAST]

#include "support/fingerprint.hpp"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  const std::uint64_t first = argc == 3 ? std::strtoull(argv[1], nullptr, 10) : 1;
  const std::uint64_t last = argc == 3 ? std::strtoull(argv[2], nullptr, 10) : 150;
  if ((argc != 1 && argc != 3) || first < 1 || first > last) {
    std::fputs("usage: mote_fingerprint [FIRST LAST]\n", stderr);
    return 2;
  }
  for (std::uint64_t seed = first; seed <= last; ++seed) {
    const auto print = mote::test::fingerprint(seed, seed % 25 == 0 ? 30 : 2, {});
    std::printf("%" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", seed, print.state, print.pixels);
    std::fflush(stdout);
  }
}
