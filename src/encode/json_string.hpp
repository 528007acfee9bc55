#pragma once

#include <string>
#include <string_view>

namespace mote::encode {

/// Quotes and escapes text as a JSON string. Bytes above 127 are copied unchanged.
inline std::string json_string(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string json = "\"";
  for (const char letter : text) {
    if (const auto code = static_cast<unsigned char>(letter); code < ' ') {
      json.append("\\u00").append({kHex[code / 16], kHex[code % 16]});
      continue;
    }
    if (letter == '"' || letter == '\\') json += '\\';
    json += letter;
  }
  return json + '"';
}

}  // namespace mote::encode
