// Numbers are read and written by JavaScript, which rounds them as correctly as the C library does.
// The C library's strtod and printf would add a thirtieth to the module, and so would the tables of
// fast_float.

#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <cstring>

#include "base/strings.hpp"
#include "host.hpp"
#include "reader/float_chars.hpp"
#include "scene/parse_number.hpp"

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
std::to_chars_result std::to_chars(char* first, char* last, double number) {
  const string text = mote::format_number(number);
  if (text.size() > static_cast<size_t>(last - first)) return {last, errc::value_too_large};
  return {copy(text.begin(), text.end(), first), errc()};
}
#endif

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
std::from_chars_result std::from_chars(const char* first, const char* last, double& number) {
  double value = 0;
  const string_view text(first, static_cast<size_t>(last - first));
  const size_t length = mote::host::parse_number(text, value);
  // Not result_out_of_range, for which toml++ has a message that the native reader never gives.
  if (length == 0 || isinf(value)) return {first, errc::invalid_argument};
  number = value;
  return {first + length, errc()};
}
#endif

std::optional<double> mote::scene::parse_number(std::string_view text) {
  double number = 0;
  if (text.empty() || host::parse_number(text, number) != text.size()) return std::nullopt;
  return number;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for what it puts in their place

extern "C" double __wrap_strtod(const char* text, char** end) {
  double number = 0;
  const std::size_t length = mote::host::parse_number(text, number);
  if (end != nullptr) *end = const_cast<char*>(text) + length;
  return number;
}

/// The reader's formats are "%.12g", and text around four hexadecimal digits.
extern "C" int __wrap_snprintf(char* to, std::size_t capacity, const char* format, ...) {
  std::va_list values;
  va_start(values, format);
  const bool whole = std::strchr(format, 'X') != nullptr;
  const double number = whole ? va_arg(values, unsigned) : va_arg(values, double);
  va_end(values);
  return mote::host::format_number(format, number, to, capacity);
}

// NOLINTEND(bugprone-reserved-identifier)
