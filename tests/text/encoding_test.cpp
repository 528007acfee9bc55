// Short files, which are the hard case for detecting an encoding.
#include "text/encoding.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>

namespace mote::text {
namespace {

using namespace std::string_literals;

TEST(Encoding, Utf8AndAsciiAreUnchanged) {
  for (const std::string text : {"x", "x,y\n1,2", "label\nde la é", "label\n火", "\ufeffx\n1"}) {
    const files::DecodedText decoded = decode_text(text);
    EXPECT_EQ(decoded.text, text);
    EXPECT_FALSE(decoded.was_windows_1252);
  }
}

TEST(Encoding, OtherSingleByteTextIsWindows1252) {
  const std::pair<std::string, std::string> cases[] = {
      {"\xe9", "é"},
      {"label\ncaf\xe9", "label\ncafé"},
      {"x;y;label\n1;2;Se\xf1or M\xf8ller\n", "x;y;label\n1;2;Señor Møller\n"},
      {std::string(10'000, '1') + "\x80,", std::string(10'000, '1') + "€,"}};
  for (const auto& [bytes, text] : cases) {
    const files::DecodedText decoded = decode_text(bytes);
    EXPECT_EQ(decoded.text, text);
    EXPECT_TRUE(decoded.was_windows_1252);
  }
}

TEST(Encoding, Utf16AndUtf32) {
  EXPECT_EQ(decode_text("x\0,\0y\0\n\0\xe9\0"s).text, "x,y\né");
  EXPECT_EQ(decode_text("\0x\0,\0y"s).text, "x,y");
  EXPECT_EQ(decode_text("\xfe\xff\x70\x6b"s).text, "\ufeff火");
  EXPECT_EQ(decode_text("\xff\xfe\0\0x\0\0\0"s).text, "\ufeffx");
  EXPECT_EQ(decode_text("\0\0\xfe\xff\0\0\0x"s).text, "\ufeffx");
}

}  // namespace
}  // namespace mote::text
