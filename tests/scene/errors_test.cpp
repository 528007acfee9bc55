// Bad scenes, each of which must get an error with its location and cause.
#include <gmock/gmock.h>
#include <algorithm>
#include <random>

#include "support/assets.hpp"

namespace mote::scene_test {
namespace {

using namespace std::string_view_literals;

struct Case {
  std::string text;
  std::string message;
};

/// Puts each text on line 4, in an emitter named "e". Its message goes on from "s:4:".
void expect_in_emitter(const std::vector<Case>& cases) {
  for (const Case& bad : cases) {
    EXPECT_EQ(errors_of("[[emitter]]\nname = 'e'\ndelay = 0\n" + bad.text + '\n'),
              Lines{"s:4:" + bad.message});
  }
}

void expect_each(const std::vector<Case>& cases) {
  for (const Case& bad : cases) EXPECT_EQ(errors_of(bad.text), Lines{bad.message});
}

/// For a message whose middle is the parser's own wording.
void expect_syntax_error(std::string_view text, std::string_view start, std::string_view end = "") {
  const Lines lines = errors_of(text);
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_TRUE(lines[0].starts_with(start) && lines[0].ends_with(end)) << lines[0];
}

TEST(SceneErrors, WrongTypes) {
  expect_in_emitter({
      {"rate = 'fast'", R"(8: emitter.e.rate: must be a number, not the text "fast")"},
      {"rate = 'inf'", R"(8: emitter.e.rate: must be a number, not the text "inf")"},
      {"rate = [1, 2]", "8: emitter.e.rate: must be a number, not a list of 2"},
      {"rate = 2020-01-01", "8: emitter.e.rate: must be a number, not a date or time"},
      {"size = [1, 2, 3]", "8: emitter.e.size: must be a number or [low, high], not a list of 3"},
      {"size = [1, true]", "12: emitter.e.size: must be a number, not true"},
      {"gravity = 9.8", "11: emitter.e.gravity: must be [x, y], not the number 9.8"},
      {"gravity = {x = 1}", "11: emitter.e.gravity: must be [x, y], not a table"},
      {"timing = 1", "10: emitter.e.timing: must be even or random, not the number 1"},
      {"shape = []", "9: emitter.e.shape: must be a table, not an empty list"},
      {"spawn = 'e'", R"(9: emitter.e.spawn: must be a list of tables, not the text "e")"},
      {"spawn = [1]", "10: emitter.e.spawn.0: must be a table, not the number 1"},
      {"size_over_life = [[0, 1], 2]",
       "27: emitter.e.size_over_life: must be [t, value], not the number 2"},
  });
}

TEST(SceneErrors, ValuesBeyondTheirLimits) {
  expect_in_emitter({
      {"rate = -5", "8: emitter.e.rate: must be at least 0, not -5"},
      {"rate = nan", "8: emitter.e.rate: must be a finite number, not nan"},
      {"rate = inf", "8: emitter.e.rate: must be a finite number, not inf"},
      {"drag = 0", "8: emitter.e.drag: must be above 0, not 0"},
      {"spread = 181", "10: emitter.e.spread: must be at most 180, not 181"},
      {"burst = 1.5", "9: emitter.e.burst: must be a whole number, not 1.5"},
      {"speed = [9, 2]", "9: emitter.e.speed: the range is upside down; write [2, 9]"},
      {"lifetime = [1, inf]", "12: emitter.e.lifetime: a range cannot reach to inf"},
      {"lifetime = 1e9", "12: emitter.e.lifetime: must be at most 1000000, not 1000000000"},
      {"color = []", "9: emitter.e.color: needs at least one colour"},
      {"size_over_life = [[2, 1]]", "18: emitter.e.size_over_life: t must be from 0 to 1, not 2"},
      {"size_over_life = [[1, 1], [0, 1]]",
       "18: emitter.e.size_over_life: the points are out of order: t = 0 follows 1"},
  });
}

TEST(SceneErrors, UnknownWords) {
  expect_in_emitter({
      {"lifetme = 1", R"(1: emitter.e.lifetme: unknown key; did you mean "lifetime"?)"},
      {"Rate = 1", R"(1: emitter.e.Rate: unknown key; did you mean "rate"?)"},
      {"xyzzy = 1", "1: emitter.e.xyzzy: unknown key"},
      {"markers = true", "1: emitter.e.markers: unknown key here (it belongs in [canvas])"},
      {"'$schema' = ''", "1: emitter.e.$schema: unknown key"},
      {"timing = 'randon'",
       R"(10: emitter.e.timing: must be even or random, not "randon"; did you mean "random"?)"},
      {"color = 'oragne'",
       R"(9: emitter.e.color: "oragne" is not a colour; did you mean "orange"?)"},
      {"color = 'ff8800'",
       R"(9: emitter.e.color: "ff8800" is not a colour; did you mean "#ff8800"?)"},
      {"color = ['red', '#12345']", R"(17: emitter.e.color: "#12345" is not a colour; )"
                                    "write #rgb, #rgba, #rrggbb, #rrggbbaa or a CSS name"},
      {"report = 'deaht'",
       R"(10: emitter.e.report: must be death, apex or collision, not "deaht"; )"
       R"(did you mean "death"?)"},
  });
}

TEST(SceneErrors, Names) {
  expect_each({
      {"[[emitter]]\nname = 'sparks'\nspawn = [{emitter = 'spark'}]",
       R"(s:3:21: emitter.sparks.spawn.0.emitter: there is no emitter named "spark"; )"
       R"(did you mean "sparks"?)"},
      {"[[emitter]]\nspawn = [{}]",
       "s:2:10: emitter.0.spawn.0.emitter: a spawn must name the emitter of its children"},
      {"[[field]]\nemitters = 'x'", R"(s:2:12: field.0.emitters: there is no emitter named "x")"},
      {"emitter = [{name = 'é'}, {name = 'é'}]",
       R"(s:1:34: emitter.é.name: another emitter is already named "é")"},
  });
}

TEST(SceneErrors, NothingFollowsFromAValueThatWasRejected) {
  expect_each({
      {"[[emitter]]\nname = 5\nspawn = {emitter = '5'}",
       "s:2:8: emitter.0.name: must be a name in quotes, not the number 5"},
      {"[[emitter]]\nnmae = 'a'\nspawn = {emitter = 'a'}",
       R"(s:2:1: emitter.0.nmae: unknown key; did you mean "name"?)"},
      {"[[emitter]]\nspawn.emiter = 'emitter0'",
       R"(s:2:7: emitter.0.spawn.0.emiter: unknown key; did you mean "emitter"?)"},
      {"[[emitter]]\nshape = {type = 'lime', size = [1, 1]}",
       "s:2:17: emitter.0.shape.type: must be point, line, rect, circle, ring, image, text, "
       "polygon or path, "
       R"(not "lime"; did you mean "line"?)"},
      {"[[emitter]]\nsize = [5, 'x']",
       R"(s:2:12: emitter.0.size: must be a number, not the text "x")"},
  });
}

TEST(SceneErrors, AllComeAtOnceInFileOrder) {
  EXPECT_EQ(
      errors_of("step_rate = 0\nseed = true\n[[emitter]]\nstretch = 1\nrate = -1\n"
                "[canvas]\nzzz = 1\n[[emitter]]\nangle = []"),
      (Lines{"s:1:13: step_rate: must be at least 1, not 0",
             "s:2:8: seed: must be a number, not true",
             R"(s:4:1: warning: emitter.0.stretch: has no effect without draw = "streak")",
             "s:5:8: emitter.0.rate: must be at least 0, not -1", "s:7:1: canvas.zzz: unknown key",
             "s:9:9: emitter.1.angle: must be a number, not an empty list"}));
}

TEST(SceneErrors, StopAtAHundred) {
  for (const char* entry : {"[[emitter]]\nrate = true\n", "[[emitter]]\nrate = -1\n"}) {
    EXPECT_EQ(errors_of(repeated(entry, 100)).size(), 100U);
    const Lines lines = errors_of(repeated(entry, 200));
    ASSERT_EQ(lines.size(), 101U);
    EXPECT_TRUE(lines[99].starts_with("s:200:8: emitter.99.rate: ")) << lines[99];
    EXPECT_EQ(lines[100], "s: stopped after 100 errors");
  }
}

TEST(SceneErrors, WhatIsLeftUncheckedAfterAHundredIsNotUsed) {
  const std::string errors = repeated("[[emitter]]\nrate = -1\n", 101);
  // Cutting this grid would divide by zero.
  const Loaded grid = load_with(errors + "[[emitter]]\nsprite = { file = 'a.png', grid = [0, 0] }",
                                {{"a.png", png_of({"ab"})}});
  ASSERT_EQ(grid.lines.size(), 101U);
  EXPECT_EQ(grid.lines[100], "s: stopped after 100 errors");

  // Checking this outline would compare 10^10 pairs of edges.
  std::string polygon = "[[collider]]\nshape = { type = 'polygon', points = [[0, 9]";
  for (int x = 0; x < 100'000; ++x) polygon.append(", [").append(std::to_string(x)).append(", 0]");
  EXPECT_EQ(errors_of(errors + polygon + "] }").size(), 101U);
}

TEST(SceneErrors, WarningsLeaveTheEffect) {
  EXPECT_EQ(warnings_of("seed = 1"),
            Lines{"s: warning: there is no [[emitter]], so nothing will be drawn"});
  EXPECT_EQ(warnings_of("[[emitter]]\nrate = 1\n[[field]]\nradius = 3"),
            Lines{R"(s:4:1: warning: field.0.radius: has no effect without type = "vortex")"});
  EXPECT_EQ(warnings_of("[[emitter]]\nrate = 1\n[[field]]\nradius = 3\ntype = 'vortex'"), Lines{});
}

TEST(SceneErrors, ANewerFormatIsRejectedAlone) {
  EXPECT_EQ(errors_of("novelty = 1\nformat = 2\nseed = -1", {"bad"}),
            Lines{"s:2:10: format: the scene is in format 2, and this version of mote reads up to "
                  "format 1"});
}

TEST(SceneErrors, TomlSyntax) {
  const std::string head = "[[emitter]]\n[[emitter]]\nname = 'e'\n";
  expect_syntax_error(head + "rate = 0,2", "s:4:9: emitter.e.rate: invalid TOML: ",
                      "write decimals with a point, and lists in [brackets]");
  expect_syntax_error(head + "  rate = .5", "s:4:10: emitter.e.rate: ", "both sides of the point");
  expect_syntax_error(head + "color = #f00", "s:4:9: emitter.e.color: ", "text needs quotes");
  expect_syntax_error(head + "name = 'f'", "s:4:8: emitter.e.name: invalid TOML: ");
  expect_syntax_error(head + "[canvas\n", "s:4:8: invalid TOML: ");
  expect_syntax_error("// mine\n{}", "s:1:1: ", "comments start with # in TOML, and JSON has none");
  expect_syntax_error("```toml\n", "s:1:1: ", "remove the Markdown fence");
  expect_syntax_error("# mine\rseed = 1\r", "s:1:8: ", "with LF or CRLF line ends");
  expect_syntax_error("[\n", "s:1:2: invalid TOML: ");
  expect_in_emitter({
      {"draw = “glow”", "8: emitter.e.draw: this is a curly quote; text needs straight quotes"},
      {"é = 1", "1: characters beyond ASCII may stand only in quotes and comments"},
  });
}

TEST(SceneErrors, Json) {
  expect_each({
      {"{\"seed\": 1,\n \"seed\": 2}", "s:2:2: seed: is written twice"},
      {R"({"seed": null})", "s:1:10: seed: must be a number, not null"},
      {R"({"seed": 1e999})", "s:1:14: seed: the number is too large"},
      {R"({"emitter":[{"name":"éé","size":[1,2],"rate":-1}]})",
       "s:1:46: emitter.éé.rate: must be at least 0, not -1"},
      {"\n {\"canvas\" :\t{ \"size\" : [ 1 ,\n  {} ] } }",
       "s:3:3: canvas.size: must be a number, not a table"},
  });
  expect_syntax_error("{\"canvas\":\n{\"fade\": 0,2}}", "s:2:12: canvas.fade: invalid JSON: ");
  expect_syntax_error(R"({"seed": 1,})", "s:1:12: seed: ", "remove the last comma");
  expect_syntax_error("{ // mine\n}", "s:1:3: invalid JSON: ", "JSON has no comments");
  expect_syntax_error(R"({"seed": Infinity})", "s:1:10: seed: ", R"(is written "inf")");
  expect_syntax_error("{} x", "s:1:4: invalid JSON: ");
}

TEST(SceneErrors, ControlCharactersAreEscaped) {
  EXPECT_EQ(errors_of(R"("\u001b[2J\n\u009b" = 1)"), Lines{R"(s:1:1: \x1b[2J\n\x9b: unknown key)"});
}

TEST(SceneErrors, WhatIsNotText) {
  const char* const has_zeros =
      "s: is a binary file or UTF-16 text; a scene is TOML or JSON in UTF-8";
  expect_each({
      {"", "s: is empty"},
      {"\xef\xbb\xbf \r\n", "s: is empty"},
      {std::string("\x89PNG\r\n\x1a\n\0\0"sv), has_zeros},
      {std::string("\xff\xfe[\0"sv), has_zeros},
      {std::string("\0[\0["sv), has_zeros},
      {"\n# Gr\xf6\xdf", "s:2:5: this is not UTF-8; save the file as UTF-8"},
      {"# \xed\xa0\x80", "s:1:3: this is not UTF-8; save the file as UTF-8"},
  });
}

TEST(SceneErrors, WhatIsNotAFile) {
  EXPECT_EQ(lines_of(load_scene("no/such.toml")), Lines{"no/such.toml: there is no such file"});
  EXPECT_EQ(lines_of(load_scene(".")), Lines{".: is a directory, not a scene file"});
}

TEST(SceneLimits, FileSize) {
  const std::string cause = ": is larger than 16 MiB, the limit for a scene file";
  EXPECT_EQ(errors_of(std::string((std::size_t{16} << 20) + 1, '#')), Lines{"s" + cause});
  EXPECT_EQ(lines_of(load_scene("/dev/zero")), Lines{"/dev/zero" + cause});
}

TEST(SceneLimits, Nesting) {
  const std::string cause = "is nested too deeply; the limit is 32 levels";
  const auto deep = [](std::string head, std::string_view level) {
    return head.append(repeated(level, 200'000));
  };
  expect_each({
      {deep("a = ", "["), "s:1:37: a: " + cause},
      {deep("a = ", "{a="), "s:1:101: a: " + cause},
      {deep("", "a.") + "a", "s:1:64: " + cause},
      {deep("[", "'a' .") + "a]", "s:1:161: " + cause},
      {deep(R"({"a":)", "["), "s:1:37: a: " + cause},
  });
}

TEST(SceneLimits, Tables) {
  const std::string cause = "has too many headers and dotted keys; the limit is 20000";
  expect_each({
      {repeated("[[a]]\n[a.b.c]\n", 100'000), "s:20001:1: " + cause},
      {repeated("a.b=1\n", 100'000), "s:20001:4: a.b: " + cause},
  });
  const std::string placed = repeated("[[emitter.particle]]\nposition = [0.5, 1.5]\n", 25'000);
  EXPECT_TRUE(parse_scene("[[emitter]]\n" + placed, "s").effect);
}

TEST(SceneLimits, Sizes) {
  expect_each({
      {repeated("[[emitter]]\n", 300), "s:257:1: emitter: has 300 entries; the limit is 256"},
      {"canvas.size = [16385, 1]", "s:1:15: canvas.size: must be at most 16384, not 16385"},
      {"canvas.size = [10000, 10000]",
       "s:1:15: canvas.size: is 100000000 pixels; the limit is 67108864"},
      {"[[emitter]]\ncapacity = 6e7\n[[emitter]]\ncapacity = 7e7",
       "s:4:12: emitter.1.capacity: the scene could hold 130000000 particles at once, and the "
       "limit is 100000000; lower the births or the lifetime, or set a lower capacity"},
  });
}

/// Damaged text either loads or has an error, and every diagnostic has a cause and a real line.
void expect_effect_or_error(const std::string& text) {
  const LoadResult result = parse_scene(text, "s");
  bool has_error = false;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    has_error = has_error || diagnostic.severity == Diagnostic::Severity::error;
    EXPECT_NE(diagnostic.cause, "") << text;
    EXPECT_LE(diagnostic.line, std::count(text.begin(), text.end(), '\n') + 1) << text;
  }
  EXPECT_NE(result.effect.has_value(), has_error) << text;
}

TEST(SceneDamage, EveryPrefix) {
  for (const std::string_view text : {kToml, kJson}) {
    for (std::size_t size = 0; size < text.size(); ++size) {
      expect_effect_or_error(std::string(text.substr(0, size)));
    }
  }
}

TEST(SceneDamage, SeededMutations) {
  constexpr std::string_view kPieces[] = {"",   "[",  "]",   "{",   "}",    "\"",   "'", "'''",
                                          "\\", "\n", "\r",  "#",   ".",    ",",    "=", ":",
                                          "-",  "9",  "e99", "nan", "null", "\xc3", "é", "[["};
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    std::string text(round % 2 == 0 ? kToml : kJson);
    for (int edit = 0; edit <= round % 3; ++edit) {
      const std::size_t at = random() % text.size();
      const std::size_t length = random() % 3;
      text.replace(at, length, kPieces[random() % std::size(kPieces)]);
    }
    expect_effect_or_error(text);
  }
}

TEST(LookTextures, AMissingOneIsReportedAtItsKey) {
  EXPECT_THAT(
      errors_of(
          "[[emitter]]\nburst = 1\nlifetime = 1\nerode.texture = 'nois'\ntrail.texture = 'no.png'"),
      testing::UnorderedElementsAre(
          testing::AllOf(testing::StartsWith("s:4:17: emitter.0.erode.texture"),
                         testing::HasSubstr("\"noise\"?")),
          testing::StartsWith("s:5:17: emitter.0.trail.texture: no.png")));
}

}  // namespace
}  // namespace mote::scene_test
