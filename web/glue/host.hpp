// The module's imports from JavaScript. src/engine.ts implements them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "effect/image/pixels.hpp"

#ifdef __wasm__
#define MOTE_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#define MOTE_EXPORT(name) __attribute__((export_name(name)))
#else  // for clang-tidy
#define MOTE_IMPORT(module, name)
#define MOTE_EXPORT(name)
#endif
#define MOTE_HOST(name) MOTE_IMPORT("host", name)

namespace mote::host {

/// Bytes passed to JavaScript, in a layout that it knows.
struct Text {
  Text(std::string_view text) : data(text.data()), size(text.size()) {}
  Text(const std::string& text) : Text(std::string_view(text)) {}
  Text(const char* text) : Text(std::string_view(text)) {}

  const char* data;
  std::size_t size;
};

// Bytes from JavaScript wait in a queue: the arguments of exports, and the results of imports.

MOTE_HOST("nextSize") std::size_t next_size();
MOTE_HOST("takeNext") void take_next(void* to);

std::string take();

/// Calls `call(work)`, and hands any exception to fail().
void call_guarded(void (*call)(const void* work), const void* work);

/// An error queues its message. Asking for something that has not been fetched or decoded yet is an
/// error too, and JavaScript parses the scene again once it arrives.
enum class Answer : int { no, yes, error };

/// Throws Error for Answer::error.
bool is_yes(Answer answer);

/// Throws a JavaScript error.
MOTE_HOST("fail") void fail(const Text& cause);

MOTE_HOST("report")
void report(bool warning, int line, int column, const Text& key, const Text& cause,
            const Text& message);

/// Queues the bytes, if there is such a file.
MOTE_HOST("readFile") Answer read_file(const Text& name);

/// Decodes the file that was read last, and queues its pixels with straight alpha.
MOTE_HOST("decodeImage") Answer decode_image(PixelBox& size);

/// Detects the encoding, and queues the text as UTF-8.
MOTE_HOST("decodeText") Answer decode_text(const Text& bytes, int& is_windows_1252);

/// Queues what scene::read_xml_rows() gives, as JSON.
MOTE_HOST("readXml") Answer read_xml(const Text& text, const Text& root, const Text& row);

/// Chooses the file that was read last as the font, or else the default.
MOTE_HOST("openFont") Answer open_font(bool from_file);

/// Measures a line's bounding box, from the left end of its baseline.
MOTE_HOST("measureText") void measure_text(const Text& line, double size, PixelBox& box);

/// Queues a byte of coverage for each pixel of that box.
MOTE_HOST("drawText") void draw_text(const Text& line, double size);

/// Parses the decimal number that `text` starts with, and returns its length.
MOTE_HOST("parseNumber") std::size_t parse_number(const Text& text, double& number);

/// Like snprintf, for a format that has "%.12g", "%04X" or "%.4X".
MOTE_HOST("formatNumber")
int format_number(const Text& format, double number, char* to, std::size_t capacity);

}  // namespace mote::host
