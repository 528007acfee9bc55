// Pieces of messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// A number as a person would write it, whatever the locale.
std::string spell(double number);

/// The user's text in quotes, cut short if it is long.
std::string quote(std::string_view text);

/// `; did you mean "rate"?` for the known word nearest to `word`, or nothing if none is near.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// "a, b or c".
std::string alternatives(const std::vector<std::string>& words);

std::string lower_case(std::string_view text);

}  // namespace mote
