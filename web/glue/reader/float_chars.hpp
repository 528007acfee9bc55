// The parts of <charconv> that toml++ uses and Emscripten's older libc++ lacks. Without them it
// would need iostreams, which are larger than the engine.
#pragma once

#include <charconv>

namespace std {

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
to_chars_result to_chars(char* first, char* last, double number);
// Declared only: it is for the TOML writer, which is not linked.
to_chars_result to_chars(char* first, char* last, double number, chars_format format, int = 0);
#endif

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
from_chars_result from_chars(const char* first, const char* last, double& number);
#endif

}  // namespace std
