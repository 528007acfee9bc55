// Palettes, as lists and as files.

#include <gmock/gmock.h>

#include "support/scenes.hpp"

namespace mote::scene_test {
namespace {

LoadResult with_palette_file(const std::string& bytes) {
  LoadOptions options;
  options.read_file = [&](const std::string& path) {
    return path == "p.txt" ? std::optional(bytes) : std::nullopt;
  };
  return parse_scene("post.palette = 'p.txt'\nemitter = { burst = 1 }", "s", options);
}

TEST(PaletteFiles, ReadAsTheListOfTheirColours) {
  const Palette expected =
      data_from("post.palette = ['#ff8800', '#0a141e']\nemitter = { burst = 1 }")
          .post.palette.colors;
  ASSERT_EQ(expected.size(), 2U);
  for (const char* bytes :
       {"ff8800\n0a141e", "\xef\xbb\xbf; two\r\n#FF8800 \r\n\r\n0A141E\r\n", "ff8800\r0a141e\r",
        "GIMP Palette\nName: Caf\xe9\nColumns: 2\n#Colors: 2\n255 136   0\tOrange peel\n "
        "10\t20\t30\n",
        "GIMP Palette\r\nChannels: RGBA\r\n#\r\n255 136 0 255 Untitled\r\n10 20 30 255 "
        "Untitled\r\n"}) {
    const LoadResult result = with_palette_file(bytes);
    ASSERT_THAT(lines_of(result), testing::IsEmpty()) << bytes;
    EXPECT_EQ(data_of(*result.effect).post.palette.colors, expected);
  }
}

TEST(PaletteFiles, ErrorsNameTheFileTheLineAndTheCause) {
  const auto error = [](const std::string& bytes) { return lines_of(with_palette_file(bytes)); };
  const std::string start = "s:1:16: post.palette: p.txt: ";
  EXPECT_EQ(error("ff8800\r\nff88"),
            Lines{start + R"(line 2: must be a colour such as ff8800, not "ff88")"});
  EXPECT_EQ(error("GIMP Palette\n1 2 256"),
            Lines{start + R"(line 2: must be three whole numbers from 0 to 255, not "1 2 256")"});
  EXPECT_EQ(error("GIMP Palette\n"), Lines{start + "has no colours"});
  EXPECT_EQ(error(repeated("000000\n", 257)), Lines{start + "has more than 256 colours"});
  EXPECT_THAT(
      errors_of("post.palette = [" + repeated("'red',", 257) + "]\nemitter = { burst = 1 }"),
      testing::ElementsAre(testing::HasSubstr("the limit is 256")));
}

}  // namespace
}  // namespace mote::scene_test
