#include <array>

#include "base/bytes.hpp"
#include "base/random.hpp"
#include "effect/motefx/format.hpp"

namespace mote::motefx {

std::uint64_t checksum(std::span<const std::byte> bytes) {
  // Four independent sums keep the multiplier busy.
  std::array<std::uint64_t, 4> sums{1, 2, 3, 4};
  const auto add_block = [&](std::span<const std::byte> block) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const std::uint64_t sum = (sums[i] ^ item_at<std::uint64_t>(block, i)) * 0x9e3779b97f4a7c15U;
      sums[i] = sum << 31 | sum >> 33;
    }
  };
  std::uint64_t total = bytes.size();
  for (; bytes.size() >= sizeof sums; bytes = bytes.subspan(sizeof sums)) add_block(bytes);
  std::array<std::byte, sizeof sums> last{};
  std::copy(bytes.begin(), bytes.end(), last.begin());
  add_block(last);
  for (const std::uint64_t sum : sums) total = combine(total, sum);
  return total;
}

}  // namespace mote::motefx
