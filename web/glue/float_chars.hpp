// The parts of <charconv> that Emscripten's older libc++ lacks. With them toml++ needs
// no streams, which would outweigh the engine.
#pragma once

#include <charconv>

namespace std {

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
to_chars_result to_chars(char* first, char* last, double number);
// Only named, by the writer of TOML, which is not linked.
to_chars_result to_chars(char* first, char* last, double number, chars_format format, int = 0);
#endif

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
from_chars_result from_chars(const char* first, const char* last, double& number);
#endif

}  // namespace std
