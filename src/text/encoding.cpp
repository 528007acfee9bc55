#include "text/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "base/error.hpp"

namespace mote::text {
namespace {

constexpr std::string_view kWindows1252 = "windows-1252";

/// Below this, ICU has seen no byte order mark, no valid multi-byte text and no UTF-16 zeros.
constexpr std::int32_t kMinConfidence = 30;

/// ICU tells single-byte encodings apart by letter frequencies, and takes many short tables in
/// Windows-1252 for ISO-8859-2. So only its Unicode matches count. web/src/decode-text.ts agrees.
std::string detect_encoding(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, void (*)(UCharsetDetector*)> detector(
      ucsdet_open(&status), ucsdet_close);
  ucsdet_setText(detector.get(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.get(), &count, &status);
  for (std::int32_t i = 0; i < count; ++i) {
    std::string name = ucsdet_getName(matches[i], &status);
    if (name.starts_with("UTF") && ucsdet_getConfidence(matches[i], &status) >= kMinConfidence)
      return name;
  }
  return std::string(kWindows1252);
}

}  // namespace

files::DecodedText decode_text(std::string bytes) {
  const std::string encoding = detect_encoding(bytes);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, void (*)(UConverter*)> from(
      ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(from.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::string text(bytes.size(), '\0');
  const auto convert = [&] {
    text.resize(static_cast<std::size_t>(ucnv_toAlgorithmic(
        UCNV_UTF8, from.get(), text.data(), static_cast<std::int32_t>(text.size()), bytes.data(),
        static_cast<std::int32_t>(bytes.size()), &status)));
  };
  convert();
  if (status == U_BUFFER_OVERFLOW_ERROR) {  // `text` now has the size that it needs
    status = U_ZERO_ERROR;
    convert();
  }
  if (status > U_ZERO_ERROR) throw Error("is cut off or damaged: it is not valid " + encoding);
  if (text == bytes) return {std::move(bytes)};  // UTF-8 or ASCII
  return {std::move(text), encoding == kWindows1252};
}

}  // namespace mote::text
