// GIF's kind of LZW compression, which loses a little: where the dictionary has no string that goes
// on with the right colour, one that goes on with nearly that colour will do.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "quantiser.hpp"

namespace mote {

/// Keep one from frame to frame, for its tables.
class Lzw {
 public:
  /// Appends a GIF's image data: the code size, the blocks and their terminator. Each index has at
  /// most `bits` bits, 2 to 8. Those of the picture's exact entries are kept.
  void compress(const IndexedPicture& picture, int bits, std::string& out);

 private:
  struct Match {
    std::uint32_t code;
    std::size_t length;
    bool run;  // whether all its indices are the same
  };

  /// A string of the dictionary, as a node of a tree. Code 0 is nobody's child, and means none.
  struct Node {
    std::uint16_t first_child;
    std::uint16_t sibling;
    Color last;
  };

  void reset(int bits);
  [[nodiscard]] Match longest_match(std::span<const std::uint8_t> indices,
                                    const IndexedPicture& picture) const;
  [[nodiscard]] std::uint32_t near_child(std::uint32_t code, Color wanted, Color before) const;
  [[nodiscard]] std::size_t place_of(std::uint32_t code, std::uint8_t index) const;
  void put(std::uint32_t code);

  /// The dictionary. Each slot is 0, or a code, the index that follows it, and the code of both.
  std::vector<std::uint32_t> slots_;
  std::vector<Node> nodes_;
  /// For each index, the codes of its runs of 1, 2, 3... Most of a picture is such runs.
  std::array<std::vector<std::uint16_t>, 256> runs_;
  std::uint32_t next_code_ = 0;
  int code_bits_ = 0;
  std::string packed_;
  std::uint32_t pending_ = 0;
  int pending_bits_ = 0;
};

}  // namespace mote
