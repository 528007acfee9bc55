// The editor's exports: their options, their entries in the scene, their queue and their preview.
#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "documents.hpp"
#include "edit/export_preview.hpp"
#include "edit/export_queue.hpp"
#include "edit/parameter_edits.hpp"
#include "edit/sources.hpp"
#include "image/decode.hpp"
#include "support/sandbox.hpp"

namespace mote::edit {
namespace {

constexpr Color kRed{255, 0, 0};
constexpr Color kBlue{0, 0, 255};
constexpr Color kClear{0, 0, 0, 0};

/// A square of 4 px, whose left edge is at x = 4 in the first frame, and 4 px further in each next.
const std::string kScene = R"([params]
main = "red"
[variant.ice]
main = "blue"
[variant.moss]
main = "lime"
[canvas]
size = [32, 16]
background = "black"
duration = 0.4
[[emitter]]
position = [-10, 0]
burst = 1
velocity = [40, 0]
size = 4
draw = "square"
color = "$main"
)";

class Exports : public testing::Test {
 protected:
  Document open(const std::string& text) {
    folder.write("a.toml", text);
    return Document(file_source(folder / "a.toml"));
  }

  static std::vector<ExportTask> tasks(Document& document, const std::vector<Export>& entries) {
    return export_tasks(document, entries, {.threads = 1});
  }

  static std::string refusal(Document& document, const std::vector<Export>& entries) try {
    tasks(document, entries);
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }

  static void run(ExportQueue& queue) {
    while (queue.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  ExportPreview::Result finished() const {
    while (true) {
      ExportPreview::Result now = preview.result().value();
      if (!now.error.empty() || (now.finished && now.bytes)) return now;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  test::Sandbox folder;
  ExportPreview preview;
};

Color pixel(const Image& image, int x, int y) { return image.pixels.at(pixel_index(image, x, y)); }

TEST(ExportOptions, TheNameAndTheFormatFollowEachOther) {
  Export entry{.file = "out/v1.2.GIF", .premultiplied = true, .grid = Pair{2, 2}};
  for (const encode::Format& format : encode::formats()) {
    set_format(entry, format);
    EXPECT_EQ(entry.file, "out/v1.2" + format.name_suffix());
    EXPECT_EQ(format_of(entry), &format);
    EXPECT_EQ(without_unused_options(entry).grid.has_value(), entry.sheet);
  }
  set_file_name(entry, "b.gif");
  EXPECT_EQ(fingerprint(without_unused_options(entry)), "file = \"b.gif\"\ntransparent = true\n");
  set_file_name(entry, "c");
  EXPECT_EQ(entry.file, "c.gif");
  set_file_name(entry, "c_%02d.png");
  set_variant(entry, "all");
  EXPECT_EQ(entry.file, "c-{variant}_%02d.png");
  set_variant(entry, "");
  EXPECT_EQ(entry.file, "c_%02d.png");
}

TEST_F(Exports, SavingOneWritesOnlyWhatChanged) {
  const std::string first = "\n[[export]]  # store\nfile = 'a.png'\nsheet = true\ngrid = '2x2'\n";
  Document document = open(kScene + first + "loop = true\n");
  Export entry = bake::exports_of(*document.effect()).at(0);
  entry.loop = false;
  entry.speed = 2;
  EXPECT_EQ(save_export(document, 0, entry), 0U);
  EXPECT_EQ(document.text(), kScene + first + "speed = 2\n");
  EXPECT_EQ(save_export(document, std::nullopt, {.file = "b.gif", .params = Names{"main=red"}}),
            1U);
  EXPECT_EQ(bake::exports_of(*document.effect()).at(1).file, "b.gif");

  rename_parameter(document, "main", "tint");
  EXPECT_EQ(bake::exports_of(*document.effect()).at(1).params, Names{"tint=red"});
  remove_parameter(document, "tint");
  EXPECT_FALSE(bake::exports_of(*document.effect()).at(1).params);
  for (int i = 0; i < 4; ++i) document.undo();
  EXPECT_FALSE(document.modified());
}

TEST_F(Exports, ACopyElsewhereKeepsItsBackdropAndWritesBesideItself) {
  Document document = open(kScene + "[[export]]\nfile = 'a.gif'\nbackdrop = 'level.png'\n");
  create_directory(folder / "copy");
  document.save_as(folder / "copy/a.toml");
  EXPECT_EQ(document.scene().string_at(at("export.0.file")), "a.gif");
  EXPECT_EQ(document.scene().string_at(at("export.0.backdrop")), "../level.png");
}

TEST_F(Exports, BadOnesAreRefusedBeforeAnyWork) {
  Document document = open(kScene + "[[export]]\nfile = 'a.gif'\nbackdrop = 'level.png'\n");
  folder.write("level.png", "");
  const auto refuses = [&](const std::vector<Export>& entries, const char* cause) {
    const std::string message = refusal(document, entries);
    EXPECT_NE(message.find(cause), kNone) << message;
  };
  EXPECT_TRUE(refusal(document, {{.file = "b.gif", .max_size = "big"}}).starts_with("max_size: "));
  refuses({{.file = "b.gif", .params = Names{"nothing=1"}}}, "nothing");
  refuses({{.file = "b.png", .sheet = true, .cell = Pair{2, 2}}}, "cell 2x2 has no room");
  refuses({{.file = "b.gif"}, {.file = "./b.gif"}}, "two exports");
  refuses({{.file = "level.png"}}, "level.png");
}

TEST_F(Exports, AQueueMakesEachVariantAndGoesOnAfterAFailure) {
  Document document = open(kScene);
  document.select_variant("moss");
  {
    ExportQueue queue(tasks(document, {{.file = "none/a.gif", .max_size = "10"},
                                       {.file = "out/{variant}.png", .variant = "all", .time = 0},
                                       {.file = "plain.png", .time = 0}}));
    run(queue);
    EXPECT_EQ(queue.written().size(), 3U);
    ASSERT_EQ(queue.errors().size(), 1U);
    EXPECT_NE(queue.errors()[0].find("does not fit"), kNone);
  }
  EXPECT_FALSE(exists(folder / "none"));
  EXPECT_EQ(pixel(image::read_image(folder / "out/ice.png"), 6, 8), kBlue);
  EXPECT_EQ(pixel(image::read_image(folder / "plain.png"), 6, 8), kRed);

  ExportQueue queue(tasks(document, {{.file = "long.gif", .duration = 1e4}, {.file = "b.png"}}));
  queue.poll();
  queue.cancel();
  run(queue);
  EXPECT_TRUE(queue.errors().empty());
  EXPECT_FALSE(exists(folder / "long.gif") || exists(folder / "b.png"));
}

TEST_F(Exports, ThePreviewOfASheetIsTheFile) {
  Document document = open(kScene);
  const auto sheet = tasks(
      document,
      {{.file = "a.png", .reverse = true, .transparent = true, .sheet = true, .grid = Pair{2, 2}}});
  preview.start(tasks(document, {{.file = "long.gif", .duration = 1e4}}).front());
  preview.start(sheet.front());
  const ExportPreview::Result result = finished();
  ASSERT_EQ(result.error, "");
  EXPECT_EQ(folder.names(), Names{"a.toml"});
  ASSERT_EQ(result.frames.size(), 4U);
  EXPECT_EQ(pixel(*result.frames[0], 18, 8), kRed);
  EXPECT_EQ(pixel(*result.frames[0], 6, 8), kClear);
  EXPECT_EQ(pixel(*result.frames[3], 6, 8), kRed);

  ExportQueue queue(sheet);
  run(queue);
  const Image file = image::read_image(folder / "a.png");
  EXPECT_EQ(result.sheet->width, file.width);
  EXPECT_EQ(result.sheet->pixels, file.pixels);
  EXPECT_TRUE(result.exact);
  EXPECT_EQ(result.bytes, file_size(folder / "a.png"));

  preview.start(sheet.front(), sizeof(Color) * 4 * 16 * 8);
  const ExportPreview::Result small = finished();
  EXPECT_EQ(small.frames.at(0)->width, 16);
  EXPECT_EQ(pixel(*small.frames[3], 3, 4), kRed);
  EXPECT_EQ(small.bytes, result.bytes);
}

TEST_F(Exports, ThePreviewHasTheAlphaOfTheFileAndItsErrors) {
  Document document = open(kScene + "blend = 'add'\n");
  Export entry{.file = "a.apng", .fps = 10, .premultiplied = true};
  preview.start(tasks(document, {entry}).front());
  EXPECT_EQ(pixel(*finished().frames.at(0), 6, 8), (Color{255, 0, 0, 0}));
  entry.transparent = std::exchange(entry.premultiplied, false);
  preview.start(tasks(document, {entry}).front());
  EXPECT_EQ(pixel(*finished().frames.at(0), 6, 8), kRed);

  entry = {.file = "a.png", .size = Pair{32, 16}, .transparent = true, .sheet = true};
  entry.cell = Pair{10, 10};
  preview.start(tasks(document, {entry}).front());
  EXPECT_NE(finished().error.find("do not fit a cell"), kNone);
}

}  // namespace
}  // namespace mote::edit
