// Pieces of messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// A number as a person would write it, whatever the locale.
std::string spell(double number);

/// The user's text, cut short if it is long.
std::string shorten(std::string_view text);

/// The same in quotes.
std::string quote(std::string_view text);

/// The known word nearest to `word`, or null if none is near.
const std::string* nearest(std::string_view word, const std::vector<std::string>& known);

/// `; did you mean "rate"?` for that word, or nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

std::string lower_case(std::string_view text);

}  // namespace mote
