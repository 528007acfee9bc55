#include "scene/text_file.hpp"

#include <string>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace mote::scene {

files::DecodedText clean_text_file(files::DecodedText file) {
  std::string& text = file.text;
  if (text.find('\0') != std::string::npos) throw Error("is a binary file, not text");
  text.erase(0, text.size() - files::skip_bom(text).size());
  if (text.ends_with('\x1a')) text.pop_back();
  if (trim(text).empty()) throw Error("is empty");
  return file;
}

}  // namespace mote::scene
