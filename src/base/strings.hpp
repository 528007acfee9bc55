// String utilities, mostly for error messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// Formats a number with up to 12 significant digits, independent of the locale.
std::string format_number(double number);

/// Truncates long input for a message, and appends "...".
std::string shorten(std::string_view text);

/// Like shorten(), in double quotes.
std::string quote(std::string_view text);

/// Returns the known word most similar to `word`, or null if none is close.
const std::string* closest_match(std::string_view word, const std::vector<std::string>& known);

/// Returns `; did you mean "rate"?` for the closest match, or an empty string.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// Joins words as "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

/// Converts ASCII letters only.
std::string lower_case(std::string_view text);

/// Ignores the case of ASCII letters only.
bool equals_ignore_case(std::string_view a, std::string_view b);

inline constexpr std::string_view kWhitespace = " \t\r\n";

/// Removes these characters from both ends.
std::string_view trim(std::string_view text, std::string_view characters = kWhitespace);

}  // namespace mote
