// The module's imports from JavaScript. src/engine/engine.ts implements them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#ifdef __wasm__
#define MOTE_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#else  // for clang-tidy
#define MOTE_IMPORT(module, name)
#endif

namespace mote::host {

/// Bytes passed to JavaScript, in a layout that it knows.
struct Text {
  Text(std::string_view text) : data(text.data()), size(text.size()) {}
  Text(const std::string& text) : Text(std::string_view(text)) {}
  Text(const char* text) : Text(std::string_view(text)) {}

  const char* data;
  std::size_t size;
};

/// Throws a JavaScript error, which leaves the module without running its destructors.
[[noreturn]] MOTE_IMPORT("host", "fail") void fail(const Text& cause);

/// Parses the decimal number that `text` starts with, and returns its length.
MOTE_IMPORT("host", "parseNumber") std::size_t parse_number(const Text& text, double& number);

/// Like snprintf, for a format that has "%.12g", "%04X" or "%.4X".
MOTE_IMPORT("host", "formatNumber")
int format_number(const Text& format, double number, char* to, std::size_t capacity);

}  // namespace mote::host
