// What the decoder of each format shares with decode.cpp.
#pragma once

#include <csetjmp>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "image/decode.hpp"

namespace mote::image {

Image decode_png(std::string_view bytes, const SizeCheck& check);
Image decode_jpeg(std::string_view bytes, const SizeCheck& check);

/// Checks the size against the limits and `check`, and allocates an image to decode into.
Image allocate_image(std::uint32_t width, std::uint32_t height, const SizeCheck& check);

/// Turns the errors of a C library, whose handler must not return, into exceptions.
class ErrorTrap {
 public:
  /// longjmp may leave `calls`, so it must hold no object with a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(jump_) != 0) throw Error(cause_);
    calls();
  }

  [[noreturn]] void cut_off() { raise("is cut off", ""); }

  [[noreturn]] void raise(const char* cause, const char* detail) {
    cause_.assign(cause).append(detail);
    std::longjmp(jump_, 1);
  }

 private:
  std::jmp_buf jump_{};
  std::string cause_;
};

}  // namespace mote::image
