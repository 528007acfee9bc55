#include "encoding.hpp"

#include <unicode/ucnv.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "source_text.hpp"

namespace mote::scene {
namespace {

using namespace std::string_view_literals;

/// Null for an encoding that is based on bytes.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (!is_utf16(bytes)) return nullptr;
  return bytes[0] == '\xfe' || bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
}

std::string converted(std::string_view bytes, const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, void (*)(UConverter*)> from(ucnv_open(encoding, &status),
                                                                ucnv_close);
  ucnv_setToUCallBack(from.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::string text;
  const auto convert = [&] {
    return ucnv_toAlgorithmic(UCNV_UTF8, from.get(), text.data(),
                              static_cast<std::int32_t>(text.size()), bytes.data(),
                              static_cast<std::int32_t>(bytes.size()), &status);
  };
  const std::int32_t length = convert();  // only measures
  if (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    text.resize(static_cast<std::size_t>(length));
    convert();
  }
  if (status > U_ZERO_ERROR) {
    throw std::runtime_error("is cut off or damaged: it is not valid " + std::string(encoding));
  }
  return text;
}

}  // namespace

DecodedText decode_text(std::string bytes) {
  const char* wide = wide_encoding(bytes);
  std::string text = wide != nullptr ? converted(bytes, wide) : std::move(bytes);
  if (text.find('\0') != std::string::npos) throw std::runtime_error("is a binary file, not text");

  const bool guessed = find_malformed(text) != std::string_view::npos;
  if (guessed && text.starts_with(kByteOrderMark)) {
    throw std::runtime_error("is cut off or damaged: it is not valid UTF-8");
  }
  if (guessed) text = converted(text, "windows-1252");
  std::string_view rest = text;
  while (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  text.erase(0, text.size() - rest.size());
  if (text.ends_with('\x1a')) text.pop_back();  // the end-of-file mark of DOS
  if (text.find_first_not_of(kWhitespace) == std::string::npos) {
    throw std::runtime_error("is empty");
  }
  return {std::move(text), guessed};
}

}  // namespace mote::scene
