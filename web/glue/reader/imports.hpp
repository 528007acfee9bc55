// What the scene reader imports from JavaScript. src/reader/read.ts implements it.
#pragma once

#include <cstddef>
#include <string>

#include "../host.hpp"
#include "base/error.hpp"
#include "effect/image/pixels.hpp"

#define MOTE_READER(name) MOTE_IMPORT("reader", name)

namespace mote::host {

/// Calls `call(work)`. Returns false if that was left by unwind().
MOTE_READER("attempt") bool attempt(void (*call)(const void* work), const void* work);
[[noreturn]] MOTE_READER("unwind") void unwind();

MOTE_READER("report")
void report(bool warning, int line, int column, const Text& key, const Text& cause,
            const Text& message);

// An import that has bytes to give keeps them as its result.

MOTE_READER("resultSize") std::size_t result_size();
MOTE_READER("takeResult") void take_result(void* to);

inline std::string take() {
  std::string bytes(result_size(), '\0');
  take_result(bytes.data());
  return bytes;
}

/// An error's result is its message. Asking for something that has not been fetched or decoded yet
/// is an error too, and JavaScript parses the scene again once it arrives.
enum class Answer : int { no, yes, error };

inline bool is_yes(Answer answer) {
  if (answer == Answer::error) throw Error(take());
  return answer == Answer::yes;
}

/// Gives the bytes, if there is such a file.
MOTE_READER("readFile") Answer read_file(const Text& name);

/// Decodes the file that was read last, and gives its pixels with straight alpha.
MOTE_READER("decodeImage") Answer decode_image(PixelBox& size);

/// Detects the encoding, and gives the text as UTF-8.
MOTE_READER("decodeText") Answer decode_text(const Text& bytes, int& is_windows_1252);

/// Gives what scene::read_xml_rows() does, as JSON.
MOTE_READER("readXml") Answer read_xml(const Text& text, const Text& root, const Text& row);

/// Chooses the file that was read last as the font, or else the default.
MOTE_READER("openFont") Answer open_font(bool from_file);

/// Measures a line's bounding box, from the left end of its baseline.
MOTE_READER("measureText") void measure_text(const Text& line, double size, PixelBox& box);

/// Gives a byte of coverage for each pixel of that box.
MOTE_READER("drawText") void draw_text(const Text& line, double size);

}  // namespace mote::host
