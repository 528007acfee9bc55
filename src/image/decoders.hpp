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

/// An image to decode into, if its size passes the limits and `check`.
Image admit_image(std::uint32_t width, std::uint32_t height, const SizeCheck& check);

/// Turns the errors of a C library, whose handler must not return, into exceptions.
class ErrorTrap {
 public:
  /// The calls may be left by a jump, so they must hold nothing that has a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(landing_) != 0) throw Error(cause_);
    calls();
  }

  [[noreturn]] void cut_off() { spring("is cut off", ""); }

  [[noreturn]] void spring(const char* cause, const char* detail) {
    cause_.assign(cause).append(detail);
    std::longjmp(landing_, 1);
  }

 private:
  std::jmp_buf landing_{};
  std::string cause_;
};

}  // namespace mote::image
