// Sprite sheets and atlases.
#include <gmock/gmock.h>

#include "encode/pictures.hpp"

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Color kRed{255, 0, 0};
constexpr Color kGreen{0, 255, 0};
constexpr FrameWriterOptions kStraight{.alpha = Alpha::straight, .sheet = true};

Bitmap patch(int left, int top, int width, int height, Color color) {
  Bitmap bitmap(40, 30, kNothing);
  for (int i = 0; i < width * height; ++i) bitmap.at(left + i % width, top + i / width) = color;
  return bitmap;
}

class SheetOutput : public testing::Test {
 protected:
  json description() const { return json::parse(folder.read("a.json")); }

  /// In the order of their names.
  std::vector<Bitmap> frames() const {
    const Bitmap sheet = decode_png(folder / "a.png");
    const json list = description()["frames"];
    std::vector<Bitmap> restored;
    for (const json& frame : list) restored.push_back(restore(sheet, frame, kNothing));
    return restored;
  }

  /// Expects whatever a bilinear filter reads for a frame of one colour to have that colour.
  void expect_surrounded(const json& frame, Color color) const {
    const Bitmap sheet = decode_png(folder / "a.png");
    const int left = frame["frame"]["x"];
    const int top = frame["frame"]["y"];
    const int right = left + frame["frame"]["w"].get<int>();
    const int bottom = top + frame["frame"]["h"].get<int>();
    for (int y = top - 1; y <= bottom; ++y) {
      for (int x = left - 1; x <= right; ++x) {
        color.a = x >= left && x < right && y >= top && y < bottom ? 255 : 0;
        ASSERT_EQ(sheet.at(x, y), color) << x << ", " << y;
      }
    }
  }

  fs::path image(const std::string& name, const Bitmap& bitmap) const {
    save(inputs / name, {bitmap}, {.alpha = Alpha::premultiplied});  // that is, as it is
    return inputs / name;
  }

  Sandbox folder;
  Sandbox inputs;
};

TEST_F(SheetOutput, IsAnEvenGridCroppedToTheContentOfAllFrames) {
  const std::vector originals{patch(5, 7, 3, 2, kRed), patch(0, 0, 0, 0, kRed),
                              patch(9, 4, 4, 4, kGreen), patch(6, 6, 1, 6, {9, 0, 0, 0}),
                              patch(7, 7, 2, 2, {1, 2, 3, 4})};
  save(folder / "a.png", originals, {.alpha = Alpha::premultiplied, .sheet = true});
  EXPECT_EQ(frames(), originals);

  const json facts = description();
  EXPECT_EQ(facts["frames"]["a_0004"], json::parse(R"({
      "frame": {"x": 11, "y": 11, "w": 8, "h": 8}, "rotated": false, "trimmed": true,
      "spriteSourceSize": {"x": 5, "y": 4, "w": 8, "h": 8}, "sourceSize": {"w": 40, "h": 30},
      "duration": 16})"));
  EXPECT_EQ(facts["meta"]["grid"],
            json::parse(R"({"columns": 3, "rows": 2, "frames": 5, "cell": {"w": 10, "h": 10}})"));
  EXPECT_EQ(facts["meta"]["size"], json::parse(R"({"w": 30, "h": 20})"));
  EXPECT_EQ(facts["meta"]["image"], "a.png");
  EXPECT_EQ(facts["meta"]["premultipliedAlpha"], true);
  EXPECT_EQ(decode_png(folder / "a.png").width, 30);
}

TEST_F(SheetOutput, StraightFramesBleedTheirOwnColour) {
  save(folder / "a.png", {patch(5, 7, 3, 2, kRed), patch(5, 7, 3, 2, kGreen)}, kStraight);
  expect_surrounded(description()["frames"]["a_0000"], kRed);
  expect_surrounded(description()["frames"]["a_0001"], kGreen);
}

TEST_F(SheetOutput, OpaqueAndBlankFramesComeBack) {
  const std::vector opaque{noise(9, 5, 99, 1), noise(9, 5, 99, 2)};
  save(folder / "a.png", opaque, {.sheet = true});
  EXPECT_EQ(frames(), opaque);
  EXPECT_EQ(description()["frames"]["a_0000"]["trimmed"], false);
  const std::vector blank(3, Bitmap(9, 5, kNothing));
  save(folder / "a.png", blank, kStraight);
  EXPECT_EQ(frames(), blank);
}

TEST_F(SheetOutput, NamesStayTextAndSortInOrder) {
  const std::string stem = "1 \"é\\\n";
  save(folder / (stem + ".PNG"), std::vector(2, Bitmap(1, 1)),
       {.sheet = true, .first_frame = 9999});
  const json facts = json::parse(folder.read(stem + ".json"));
  EXPECT_EQ(facts["meta"]["image"], stem + ".PNG");
  EXPECT_TRUE(facts["frames"].contains(stem + "_09999") &&
              facts["frames"].contains(stem + "_10000"));
  EXPECT_THAT([&] { FrameWriter::open(folder / "\xff.png", kStraight); },
              ThrowsMessage<std::runtime_error>(HasSubstr("not UTF-8")));
}

TEST_F(SheetOutput, TooLargeASheetIsRefusedAsSoonAsThatIsKnown) {
  const auto too_large = ThrowsMessage<std::runtime_error>(HasSubstr("too large"));
  const auto opaque = [&](int width, int height, std::size_t count) {
    return [=, this] {
      FrameWriter::open(folder / "a.png", {.sheet = true})->expect(width, height, count);
    };
  };
  EXPECT_NO_THROW(opaque(1022, 1022, 64)());
  EXPECT_THAT(opaque(1022, 1022, 65), too_large);
  EXPECT_THAT(opaque(16384, 1, 1), too_large);
  EXPECT_THAT(opaque(1, 1, 1'000'000'000), too_large);

  const auto writer = FrameWriter::open(folder / "a.png", kStraight);
  writer->expect(40, 30, 60'000);
  writer->add(patch(0, 0, 1, 1, kRed).picture());
  EXPECT_THAT([&] { writer->add(patch(39, 29, 1, 1, kRed).picture()); }, too_large);
}

TEST_F(SheetOutput, NeitherFileChangesIfOneCannotBePutInPlace) {
  for (const auto& pair : {std::pair("a.png", "a.json"), std::pair("a.json", "a.png")}) {
    for (const bool existed : {false, true}) {
      const Sandbox place;
      if (existed) place.write(pair.first, "old");
      auto writer = FrameWriter::open(place / "a.png", kStraight);
      writer->add(Bitmap(2, 2).picture());
      fs::create_directory(place / pair.second);
      EXPECT_THROW(writer->finish(), std::runtime_error);
      writer.reset();
      EXPECT_TRUE(fs::is_directory(place / pair.second));
      EXPECT_EQ(place.read(pair.first), existed ? "old" : "");
      EXPECT_EQ(place.names().size(), existed ? 2U : 1U);
    }
  }
}

using AtlasOutput = SheetOutput;

TEST_F(AtlasOutput, ImagesAreTrimmedKeptApartAndComeBackInPlace) {
  std::vector<Bitmap> originals{patch(0, 0, 0, 0, kRed), noise(7, 50, 99, 1)};
  for (int n = 1; n < 8; ++n) originals.push_back(patch(n, 9 - n, 3 * n, 20 - n, kRed));
  originals.push_back(patch(1, 1, 9, 9, kGreen));
  std::vector<fs::path> files;
  files.reserve(originals.size());
  for (const Bitmap& bitmap : originals) {
    files.push_back(image(std::to_string(files.size()) + ".png", bitmap));
  }
  write_atlas(files, folder / "a.png");

  EXPECT_EQ(frames(), originals);
  const json list = description()["frames"];
  for (int n = 2; n < 9; ++n) expect_surrounded(list[std::to_string(n) + ".png"], kRed);
  expect_surrounded(list["9.png"], kGreen);
  EXPECT_EQ(list["1.png"]["trimmed"], false);
  EXPECT_EQ(list["9.png"]["trimmed"], true);
}

TEST_F(AtlasOutput, HalfClearColoursLookTheSameOverAnyBackground) {
  Bitmap bitmap = noise(256, 16, 4096, 1);
  for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
    bitmap.pixels[i].a = static_cast<std::uint8_t>(i);
  }
  write_atlas({image("b.png", bitmap)}, folder / "a.png");
  const Bitmap packed = frames().at(0);
  for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
    ASSERT_EQ(packed.pixels[i].a, bitmap.pixels[i].a);
    ASSERT_EQ(over(packed.pixels[i], {}), over(bitmap.pixels[i], {}));
  }
}

TEST_F(AtlasOutput, GivingUpLeavesTheOldFiles) {
  folder.write("a.png", "old");
  const auto give_up = [](double share) {
    if (share == 1) throw std::runtime_error("enough");
  };
  EXPECT_THROW(write_atlas({image("b.png", Bitmap(2, 2))}, folder / "a.png", give_up),
               std::runtime_error);
  EXPECT_EQ(folder.read("a.png"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("a.png"));
}

}  // namespace
}  // namespace mote::test
