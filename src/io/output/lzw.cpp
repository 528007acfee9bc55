#include "lzw.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace mote {
namespace {

constexpr int kMostCodeBits = 12;
constexpr std::uint32_t kCodes = 1U << kMostCodeBits;
constexpr int kSlotBits = 14;
constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;
constexpr std::size_t kBlock = 255;

// The squared error that is allowed: 3 levels in each channel, and more beside an edge, which hides
// it: a quarter of the step from the pixel before, up to 8 levels.
constexpr int kUnseenError = 3 * 3 * 3;
constexpr int kMasking = 4 * 4;
constexpr int kMostMasked = 3 * 8 * 8 - kUnseenError;

int squared_distance(Color a, Color b) {
  const auto square = [](int step) { return step * step; };
  return square(a.r - b.r) + square(a.g - b.g) + square(a.b - b.b) + square(a.a - b.a);
}

std::uint32_t key_of(std::uint32_t code, std::uint8_t index) { return code << 8 | index; }

/// How many indices at the start are the same, up to `most`.
std::size_t run_length(std::span<const std::uint8_t> indices, std::size_t most) {
  most = std::min(most, indices.size());
  const std::uint64_t eight = indices[0] * 0x0101'0101'0101'0101ULL;
  std::size_t length = 1;
  while (length + 8 <= most && std::memcmp(&indices[length], &eight, 8) == 0) length += 8;
  while (length < most && indices[length] == indices[0]) ++length;
  return length;
}

}  // namespace

void Lzw::compress(const IndexedPicture& picture, int bits, std::string& out) {
  std::span<const std::uint8_t> indices = picture.indices;
  const std::uint32_t clear = 1U << bits;
  packed_.clear();
  pending_ = 0;
  pending_bits_ = 0;
  reset(bits);
  put(clear);
  while (!indices.empty()) {
    const Match match = longest_match(indices, picture);
    const std::uint8_t first = indices[0];
    indices = indices.subspan(match.length);
    put(match.code);
    if (next_code_ == kCodes) {
      put(clear);
      reset(bits);
      continue;
    }
    if (next_code_ == 1U << code_bits_) ++code_bits_;
    if (indices.empty()) break;
    slots_[place_of(match.code, indices[0])] =
        key_of(match.code, indices[0]) << kMostCodeBits | next_code_;
    const auto code = static_cast<std::uint16_t>(next_code_++);
    const std::uint16_t sibling = std::exchange(nodes_[match.code].first_child, code);
    nodes_[code] = {0, sibling, picture.palette[indices[0]]};
    if (match.run && indices[0] == first) runs_[first].push_back(code);
  }
  put(clear + 1);  // the end
  if (pending_bits_ > 0) packed_ += static_cast<char>(pending_);

  out += static_cast<char>(bits);
  for (std::size_t at = 0; at < packed_.size(); at += kBlock) {
    out += static_cast<char>(std::min(kBlock, packed_.size() - at));
    out.append(packed_, at, kBlock);
  }
  out += '\0';
}

void Lzw::reset(int bits) {
  slots_.assign(kSlots, 0);
  nodes_.assign(kCodes, {});
  std::uint16_t index = 0;
  for (std::vector<std::uint16_t>& codes : runs_) codes.assign(1, index++);
  next_code_ = (1U << bits) + 2;
  code_bits_ = bits + 1;
}

Lzw::Match Lzw::longest_match(std::span<const std::uint8_t> indices,
                              const IndexedPicture& picture) const {
  const std::vector<std::uint16_t>& runs = runs_[indices[0]];
  const std::size_t length = run_length(indices, runs.size());
  Match match{runs[length - 1], length, true};
  while (match.length < indices.size()) {
    const std::uint8_t index = indices[match.length];
    std::uint32_t code = slots_[place_of(match.code, index)] % kCodes;
    if (code == 0 && index >= picture.exact) {
      code = near_child(match.code, picture.palette[index],
                        picture.palette[indices[match.length - 1]]);
    }
    if (code == 0) break;
    match = {code, match.length + 1, false};
  }
  return match;
}

/// The code that continues a string with the colour nearest to the wanted one, or 0 if none is
/// near.
std::uint32_t Lzw::near_child(std::uint32_t code, Color wanted, Color before) const {
  int least = 1 + kUnseenError + std::min(squared_distance(wanted, before) / kMasking, kMostMasked);
  std::uint32_t nearest = 0;
  for (std::uint32_t child = nodes_[code].first_child; child != 0; child = nodes_[child].sibling) {
    const int error = squared_distance(wanted, nodes_[child].last);
    if (error >= least) continue;
    least = error;
    nearest = child;
  }
  return nearest;
}

/// The slot that holds that string, or the free one where it belongs.
std::size_t Lzw::place_of(std::uint32_t code, std::uint8_t index) const {
  const std::uint32_t key = key_of(code, index);
  std::size_t place = key * 0x9e3779b1U >> (32 - kSlotBits);
  while (slots_[place] != 0 && slots_[place] >> kMostCodeBits != key) place = (place + 1) % kSlots;
  return place;
}

void Lzw::put(std::uint32_t code) {
  pending_ |= code << pending_bits_;
  for (pending_bits_ += code_bits_; pending_bits_ >= 8; pending_bits_ -= 8) {
    packed_ += static_cast<char>(pending_ & 0xff);
    pending_ >>= 8;
  }
}

}  // namespace mote
