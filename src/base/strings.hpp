// Pieces of messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// A number as a person would write it, whatever the locale.
std::string format_number(double number);

/// The user's text, cut short if it is long.
std::string shorten(std::string_view text);

/// The same in quotes.
std::string quote(std::string_view text);

/// The known word nearest to `word`, or null if none is near.
const std::string* closest_match(std::string_view word, const std::vector<std::string>& known);

/// `; did you mean "rate"?` for that word, or nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

/// Converts ASCII letters only.
std::string lower_case(std::string_view text);

/// Ignores the case of ASCII letters only.
bool equals_ignore_case(std::string_view a, std::string_view b);

inline constexpr std::string_view kWhitespace = " \t\r\n";

/// Removes these characters from both ends.
std::string_view trim(std::string_view text, std::string_view characters = kWhitespace);

}  // namespace mote
