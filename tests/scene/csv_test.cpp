// CSV files of particles, clean and as people save them.
#include <sys/stat.h>

#include "import/importer.hpp"
#include "scene/csv/particles.hpp"
#include "support/assets.hpp"

namespace mote::scene_test {
namespace {

using namespace std::string_literals;

constexpr const char* kScene = "[[emitter]]\nparticles = 'b.csv'\n";

Loaded load_csv(const std::string& csv) { return load_with(kScene, {{"b.csv", csv}}); }

std::string rows_of(const std::string& csv) {
  return dump(data_with(kScene, {{"b.csv", csv}}).emitters[0].particles);
}

/// The same from particles written in TOML.
std::string placed(const std::string& tables) {
  return dump(data_from("[[emitter]]\nparticle = [" + tables + "]").emitters[0].particles);
}

/// The only diagnostic, after the file's name.
std::string cause_of(const std::string& csv) {
  std::string line = only_diagnostic(load_csv(csv));
  const std::size_t name = line.find("b.csv: ");
  if (name == std::string::npos) return line;
  return (line.starts_with("warning") ? "warning: " : "") + line.substr(name + 7);
}

std::string utf16_of(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8);
    const auto low = static_cast<char>(unit);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST(CsvFiles, RowsFollowThePlacedParticlesAndCountTowardCapacity) {
  const EffectData data = data_with(
      "[[emitter]]\nparticle = [{mass = 9}]\nparticles = 'in/b.csv'",
      {{"in/b.csv", "x,y,vx,vy,mass,size,color,label\n1,2,3,4,5,6,Red,Sun\n,-7,8,,,,,\n,,,,0,,,"}});
  EXPECT_EQ(dump(data.emitters[0].particles),
            placed("{mass = 9}, {position = [1, 2], velocity = [3, 4], mass = 5, size = 6, color = "
                   "'#f00', label = 'Sun'}, {position = [0, -7], velocity = [8, 0]}, {mass = 0}"));
  EXPECT_EQ(data.emitters[0].resolved_capacity, 4);
  EXPECT_EQ(data.emitters[0].particles[1].glyphs.size(), 3U);
}

TEST(CsvFiles, CommentRowsAreSkippedButColoursAndLabelsAreNot) {
  for (const std::string comment : {"# outer planets", "#outer", "#", "## a, b", " # 3,4"}) {
    EXPECT_EQ(rows_of(("# bodies\nx,y\n1,2\n" + comment).append("\n3,4\n").append(comment)),
              placed("{position = [1, 2]}, {position = [3, 4]}"))
        << comment;
  }
  EXPECT_EQ(rows_of("color,x\n# red\n#f00,1"), placed("{color = 'red', position = [1, 0]}"));
  EXPECT_EQ(rows_of("label,x\n# first\n#1,1"), placed("{label = '#1', position = [1, 0]}"));
  EXPECT_TRUE(cause_of("x,y\n#N/A,1").starts_with("row 2, column 1 (x)"));
}

TEST(CsvFiles, ReadTheSameHoweverTheyAreSaved) {
  const std::string expected = placed(
      "{position = [1.5, -2], mass = 1234, label = 'Vénus'}, {position = [0, 3], mass = 0.25}");
  constexpr std::u16string_view kWide =
      u"\ufeffx\ty\tmass\tlabel\r\n1,5\t-2\t1234\tVénus\r\n0\t3\t0,25\t";
  for (const std::string& csv :
       Lines{"x,y,mass,label\n1.5,-2,1234,Vénus\n0,3,0.25,\n",
             "\ufeffx;y;mass;label\r\n1,5;-2;1234;Vénus\r\n0;3;0,25;\r\n",
             "x\ty\tmass\tlabel\r1.5\t-2\t1234\tVénus\r0\t3\t.25\t",
             "sep=;\nx;y;mass;label\n1.5;-2;1.234E+3;Vénus\n0;+3;25e-2;",
             "sep=:\nx:y:mass:label\n1.5:-2:1234:Vénus\n0:3:0.25:",
             "\"Bodies, by mass\n\n,,,\nx,y,mass,label\n1.5,-2,1234,Vénus\n0,3,0.25,",
             "x,y,mass,label,,\n\n1.5,-2,1234,Vénus,,\n , ,,\n0,3,0.25,,,\n\n",
             "Size, mass;;\n Label ; MASS ;Y;\u00a0X\n Vénus ; 1 234 ;\u22122;1,5\n;0,25;3;0",
             "\"x\",y,mass,label\n\"1,5\", \"-2\" ,\"1.234\",\"Vénus\"\n0,3,\"0,25\",\"\"",
             "# x,y,mass,label\n1.5,-2,\"1,234\",Vénus\n0,3,0.25,\n\x1a", utf16_of(kWide, false),
             utf16_of(kWide, true), utf16_of(kWide.substr(1), false)}) {
    EXPECT_EQ(rows_of(csv), expected) << csv;
  }
}

TEST(CsvFiles, LabelsStayText) {
  EXPECT_EQ(rows_of("label\n\"a, \"\"b\"\"\nc\"\n007\n'=1+1\n'tis\n5\" nail"),
            placed(R"({label = "a, \"b\"\nc"}, {label = '007'}, {label = '=1+1'},)"
                   R"({label = "'tis"}, {label = '5" nail'})"));
  const Loaded legacy = load_csv("label\nV\xe9nus \x80");
  EXPECT_EQ(legacy.data.value().emitters[0].particles[0].label, "Vénus €");
  EXPECT_TRUE(
      only_diagnostic(legacy).ends_with("is not UTF-8, so its labels are read as Windows-1252"));
}

TEST(CsvFiles, ThousandsSeparatorsAreDecidedByTheOtherNumbers) {
  const auto first_x = [](const std::string& csv) {
    return data_with(kScene, {{"b.csv", csv}}).emitters[0].particles[0].position.value().x;
  };
  EXPECT_EQ(first_x("x,y\n1.234,5"), 1.234);
  EXPECT_EQ(first_x("x;y\n1,234;0,5"), 1.234);
  EXPECT_EQ(first_x("x;y\n-1,234;0.5"), -1234);
  EXPECT_EQ(first_x("x;y\n1.234;1.000.000"), 1234);
  EXPECT_EQ(first_x("x;y\n0,234;1"), 0.234);
  EXPECT_EQ(first_x("x;y\n1.234,5;1"), 1234.5);
  EXPECT_EQ(first_x("x;y\n1'234.5;1"), 1234.5);
  EXPECT_EQ(cause_of("x;y\n1;1,234"),
            R"(row 2, column 2 (y): "1,234" could be 1.234 or 1234; write 1,2340 or 1234)");
  for (const char* csv : {"x;y\n1.234;1", "x,y\n\"1,234\",1", "x;y\n1,234;0.5\n0,5;1"}) {
    EXPECT_NE(cause_of(csv).find("could be"), std::string::npos) << csv;
  }
}

TEST(CsvFiles, TheOutputOfSimulateLoads) {
  const std::string header =
      "time,emitter,id,x,y,vx,vy,age,lifetime,size,rotation,r,g,b,a,frame,mass\n";
  const std::string row = ",ball,0,0.1,0,30,1e-07,0,inf,8,0,1,0.2,0,0.6,0,2.5\n";
  EXPECT_EQ(rows_of(header + '1' + row),
            placed("{position = [0.1, 0], velocity = [30, 1e-7], size = "
                   "8, mass = 2.5, color = '#ff330099'}"));
  EXPECT_EQ(cause_of(header + '1' + row + '2' + row),
            "row 3, column 1 (time): is 2 after 1; keep the rows of just one time");
}

TEST(CsvFiles, ErrorsNameTheRowTheColumnAndTheCause) {
  const std::map<std::string, std::string> cases{
      {"Title\n\nx,Mass\n1,-5", "row 4, column 2 (Mass): must be at least 0, not -5"},
      {"x\nNaN", R"(row 2, column 1 (x): must be a finite number, not "NaN")"},
      {"x\n1e999", R"(row 2, column 1 (x): must be a finite number, not "1e999")"},
      {"x\n--1", R"(row 2, column 1 (x): must be a finite number, not "--1")"},
      {"x;y\n1,23,4;0", R"(row 2, column 1 (x): must be a finite number, not "1,23,4")"},
      {"x\n2e9", "row 2, column 1 (x): must be at most 1000000000, not 2000000000"},
      {"label,x\r\n\"a\r\nb\",1\r\nc,3 m",
       R"(row 4, column 2 (x): must be a finite number, not "3 m")"},
      {"colour\ngren",
       R"(row 2, column 1 (colour): "gren" is not a colour; did you mean "green"?)"},
      {"r,g,b,x\n255,0,0,1", "row 2, column 1 (r): must be at most 1, not 255"},
      {"r,g,b,x\n1,,0,1", "row 2: a colour needs all of r, g and b"},
      {"x,y\n1,5,2",
       "row 2, column 3: lies beyond the header's last column; put a cell that holds a comma in "
       "quotes"},
      {"x,label\n1,\"Sun\n2,Moon", "row 2, column 2 (label): its quote is never closed"},
      {"x,y,X\n1,2,3", "row 1, column 3 (X): repeats column 1 (x)"},
      {"1,2\nx,y\n3,4", "row 1: holds numbers, but comes before the header"},
      {"label\n" + repeated("a", 1025),
       "row 2, column 1 (label): has 1025 bytes; the limit is 1024"},
      {" \n", "is empty"},
      {"PK\x03\x04", "is a workbook or an archive; save it as CSV"},
      {"x,y\n1,\0"s, "is a binary file, not text"},
      {"\xff\xfex\0\n"s, "is cut off or damaged: it is not valid UTF-16LE"},
      {"x,mass (kg)\n1,2\n3,4",
       R"(warning: column 2 (mass (kg)): is not read; did you mean "mass"?)"},
      {",x\n0,1", "warning: column 1: has no name, and is not read"},
      {"x,y\n1,2\n3",
       "warning: row 3: has only 1 of the header's 2 cells; the rest count as empty"},
      {"label,x\na,1\nTotal,1",
       R"(warning: the last row, "Total", looks like a total or a note, but is read as a particle)"},
  };
  for (const auto& [csv, cause] : cases) EXPECT_EQ(cause_of(csv), cause);
  EXPECT_TRUE(cause_of("1,2\n3,4").starts_with("has no header"));
}

TEST(CsvFiles, OnlyRowsThatHoldSomethingCountTowardTheLimit) {
  EXPECT_EQ(scene::read_csv_particles("x\n1\n\n\n2\n", 2, import::kAllLoaders).particles.size(),
            2U);
  EXPECT_THROW(scene::read_csv_particles("x\n1\n2\n3", 2, import::kAllLoaders), std::runtime_error);
}

TEST(CsvFiles, WhatIsNotAFileIsRejectedAtItsKey) {
  const test::Sandbox folder;
  const auto lines = [&] { return load_in(folder, kScene).lines; };
  const std::string start = "s:2:13: emitter.0.particles: b.csv: ";
  EXPECT_EQ(lines(), Lines{start + "there is no such file"});
  ASSERT_EQ(mkfifo((folder / "b.csv").c_str(), 0600), 0);
  EXPECT_EQ(lines(), Lines{start + "is not a regular file"});
  std::filesystem::remove(folder / "b.csv");
  std::filesystem::create_directory(folder / "b.csv");
  EXPECT_EQ(lines(), Lines{start + "is a folder, not a file"});
  std::filesystem::remove(folder / "b.csv");
  folder.write("b.csv", "x\n");
  std::filesystem::resize_file(folder / "b.csv", limits::kTableBytes + 1);
  EXPECT_EQ(lines(), Lines{start + "is larger than 256 MiB, the limit for such a file"});
}

TEST(CsvFiles, ASettingOwnsTheErrorsOfItsFile) {
  EXPECT_EQ(errors_of("[[emitter]]", {"emitter.particles=no such.csv"}),
            Lines{"--set emitter.particles=no such.csv: emitter.0.particles: no such.csv: there is "
                  "no such file"});
}

TEST(CsvFiles, EveryPrefixLoadsItsWholeRowsOrIsRejected) {
  constexpr std::u16string_view kText = u"\ufeffsep=;\r\nT\r\nx;label\r\n1,5;\"é\"\"\"\r\n2;𝄞\r\n";
  for (const std::string& csv :
       {"\ufeffsep=;\r\nT\r\nx;label\r\n1,5;\"é\"\"\"\r\n2;𝄞\r\n"s, utf16_of(kText, false)}) {
    std::size_t rows = 0;
    for (std::size_t size = 0; size <= csv.size(); ++size) {
      try {
        const std::vector<PlacedParticle> read =
            scene::read_csv_particles(csv.substr(0, size), 9, import::kAllLoaders).particles;
        rows = read.size();
        if (rows > 1) EXPECT_EQ(dump(read[0]), placed("{position = [1.5, 0], label = 'é\"'}"));
      } catch (const std::runtime_error&) {
        rows = 0;
      }
    }
    EXPECT_EQ(rows, 2U);
  }
}

}  // namespace
}  // namespace mote::scene_test
