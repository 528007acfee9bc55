#include "scene/charset.hpp"

#include <unicode/ucnv.h>

#include <cstdint>
#include <memory>

namespace mote::scene {

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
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
  if (status > U_ZERO_ERROR) return std::nullopt;
  return text;
}

}  // namespace mote::scene
