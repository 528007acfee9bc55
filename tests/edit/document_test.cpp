// A document and the disk: history, saving, reloading and recovery.
#include <gmock/gmock.h>

#include "edit/edits.hpp"
#include "edit/recovery.hpp"
#include "edit/sources.hpp"
#include "effect/shared_effect.hpp"
#include "mote/digest.hpp"
#include "mote/output.hpp"
#include "mote/scene.hpp"
#include "support/sandbox.hpp"

namespace mote::edit {
namespace {

namespace fs = std::filesystem;

const Path kEmitter{"emitter", std::size_t{0}};

std::string scene(int rate) { return "[[emitter]]\nrate = " + std::to_string(rate) + '\n'; }
double rate_of(const Document& document) { return data_of(*document.effect()).emitters[0].rate; }
int sprite_width(const Document& document) {
  return data_of(*document.effect()).images.at(0)->width;
}

class EditorDocument : public testing::Test {
 protected:
  Document open(const std::string& text) {
    folder.write("a.toml", text);
    return Document(file_source(folder / "a.toml"));
  }

  /// As a text editor would, and with a time of its own however coarse the clock is.
  void rewrite(Document& document, const std::string& name, const std::string& bytes) {
    folder.write(name, bytes);
    fs::last_write_time(folder / name, fs::file_time_type(std::chrono::seconds(++writes_)));
    document.poll();
  }

  static std::string png(int width) {
    const test::Sandbox scratch;
    const std::vector<Color> pixels(static_cast<std::size_t>(width));
    const auto writer = FrameWriter::open(scratch / "a.png");
    writer->add({width, 1, pixels});
    writer->finish();
    return scratch.read("a.png");
  }

  test::Sandbox folder;

 private:
  int writes_ = 0;
};

TEST_F(EditorDocument, ADragIsOneStepAndARejectedEditIsNone) {
  Document document = open(scene(1));
  for (const int rate : {2, 3, 4}) set_value(document, kEmitter / "rate", rate);
  document.end_gesture();
  set_value(document, kEmitter / "rate", 5);
  EXPECT_THAT([&] { set_value(document, kEmitter / "rate", -1); },
              testing::Throws<Error>(testing::Field(&Error::kind, Error::Kind::edit)));
  EXPECT_EQ(document.text(), scene(5));
  document.undo();
  EXPECT_EQ(rate_of(document), 4);
  document.undo();
  EXPECT_EQ(document.text(), scene(1));
  EXPECT_EQ(document.undo_label(), "");
}

TEST_F(EditorDocument, MutingFollowsItsEntryAndLeavesTheTextAlone) {
  Document document = open(scene(1) + scene(2) + "[[field]]\n");
  toggle_mute(document, kEmitter);
  toggle_mute(document, {"field", std::size_t{0}});
  EXPECT_FALSE(document.modified());
  move_entry(document, kEmitter, 1);
  const EffectData played = data_of(document.unmuted_effect());
  EXPECT_GT(played.emitters[0].resolved_capacity, 0);
  EXPECT_EQ(played.emitters[1].resolved_capacity, 0);
  EXPECT_FALSE(acts_on(played.fields[0].emitters, played, 0));
}

TEST_F(EditorDocument, ReloadsAndOutlivesABrokenFile) {
  Document document = open(scene(1));
  rewrite(document, "a.toml", scene(2));
  EXPECT_EQ(rate_of(document), 2);
  EXPECT_FALSE(document.modified());

  rewrite(document, "a.toml", "[[emitter]]\nrate = fast\n");
  EXPECT_EQ(rate_of(document), 2);
  ASSERT_EQ(document.load_errors().size(), 1U);
  EXPECT_EQ(document.load_errors()[0].line, 2);
  EXPECT_FALSE(document.save());

  rewrite(document, "a.toml", scene(3));
  EXPECT_EQ(rate_of(document), 3);
  EXPECT_TRUE(document.load_errors().empty());
  document.undo();
  EXPECT_EQ(rate_of(document), 2);
}

TEST_F(EditorDocument, ItsOwnSaveIsNoReload) {
  folder.write("a.png", png(3));
  Document document = open(scene(1) + "sprite = 'a.png'\n");
  set_value(document, kEmitter / "rate", 2);
  const std::uint64_t version = document.version();
  ASSERT_TRUE(document.save());
  document.poll();
  EXPECT_EQ(document.version(), version);
}

TEST_F(EditorDocument, AFileThatIsBrokenAtFirstLoadsOnceItIsFixed) {
  Document document = open(scene(1) + "sprite = 'a.png'\n");
  EXPECT_FALSE(document.effect());
  EXPECT_FALSE(document.load_errors().empty());
  rewrite(document, "a.png", png(3));
  ASSERT_TRUE(document.effect());
  EXPECT_EQ(sprite_width(document), 3);
}

TEST_F(EditorDocument, ReloadsATextureAndOutlivesABrokenOne) {
  folder.write("a.png", png(3));
  Document document = open(scene(1) + "sprite = 'a.png'\n");
  set_value(document, kEmitter / "rate", 2);
  rewrite(document, "a.png", png(5));
  EXPECT_EQ(sprite_width(document), 5);
  EXPECT_EQ(rate_of(document), 2);

  rewrite(document, "a.png", "half written");
  EXPECT_FALSE(document.load_errors().empty());
  set_value(document, kEmitter / "rate", 3);
  EXPECT_EQ(sprite_width(document), 5);
}

TEST_F(EditorDocument, NeitherSideOfAConflictIsLostUnasked) {
  Document document = open(scene(1));
  set_value(document, kEmitter / "rate", 2);
  folder.write("a.toml", scene(3));
  EXPECT_FALSE(document.save());  // even before it has been polled
  EXPECT_EQ(folder.read("a.toml"), scene(3));
  document.poll();
  EXPECT_TRUE(document.conflict());
  EXPECT_EQ(rate_of(document), 2);

  document.take_theirs();
  EXPECT_EQ(rate_of(document), 3);
  document.undo();
  EXPECT_EQ(rate_of(document), 2);

  rewrite(document, "a.toml", scene(4));
  document.keep_mine();
  EXPECT_FALSE(document.conflict());
  EXPECT_TRUE(document.save());
  EXPECT_EQ(folder.read("a.toml"), scene(2));
}

TEST_F(EditorDocument, AFailedSaveChangesNothingAndALostFileIsUnsavedWork) {
  Document document = open(scene(1));
  set_value(document, kEmitter / "rate", 2);
  fs::permissions(folder / "a.toml", fs::perms::owner_read);
  EXPECT_THROW(static_cast<void>(document.save()), std::runtime_error);
  EXPECT_THROW(document.save_as(folder / "absent/b.toml"), std::runtime_error);
  EXPECT_EQ(folder.names(), test::Strings{"a.toml"});
  EXPECT_EQ(folder.read("a.toml"), scene(1));
  EXPECT_EQ(document.title(), "a.toml");

  document.undo();
  fs::remove(folder / "a.toml");
  document.poll();
  EXPECT_TRUE(document.modified());
  EXPECT_TRUE(document.save());
  EXPECT_EQ(folder.read("a.toml"), scene(1));
}

TEST_F(EditorDocument, NeitherASaveNorAnExportReplacesAFileThatItUses) {
  folder.write("a.png", png(3));
  fs::create_symlink("a.png", folder / "link.toml");
  Document document = open(scene(1) + "sprite = 'a.png'\n");
  for (const char* name : {"a.png", "link.toml"}) {
    EXPECT_THROW(document.save_as(folder / name), std::invalid_argument) << name;
  }
  EXPECT_THROW(FrameWriter::open(folder / "./a.png", {.inputs = document.inputs()}),
               std::invalid_argument);
  EXPECT_THROW(OutputFile(folder / "a.toml", document.inputs()), std::invalid_argument);
  EXPECT_EQ(folder.read("a.png"), png(3));
}

TEST_F(EditorDocument, SavedElsewhereItStillFindsItsFiles) {
  folder.write("a.png", png(3));
  fs::create_directory(folder / "deep");
  Document document = open(scene(1) + "sprite = 'a.png'\n" + scene(1) + "sprite = 'star'\n");
  set_value(document, kEmitter / "rate", 2);
  document.save_as(folder / "deep/b.toml");
  EXPECT_EQ(folder.read("deep/b.toml"),
            scene(2) + "sprite = '../a.png'\n" + scene(1) + "sprite = 'star'\n");
  document.undo();
  EXPECT_EQ(sprite_width(document), 3);
}

TEST_F(EditorDocument, PendingFilesAreWrittenBesideItButOverNothing) {
  const std::string text = scene(1) + "sprite = 'a.png'\n";
  Document document(
      {.title = "a", .folder = folder.path(), .text = text, .pending_files = {{"a.png", png(3)}}});
  EXPECT_EQ(sprite_width(document), 3);
  EXPECT_TRUE(document.modified());
  folder.write("a.png", png(4));
  EXPECT_THROW(document.save_as(folder / "a.toml"), std::runtime_error);
  EXPECT_EQ(folder.names(), test::Strings{"a.png"});

  fs::create_directory(folder / "deep");
  document.save_as(folder / "deep/a.toml");
  EXPECT_EQ(folder.read("deep/a.toml"), text);
  EXPECT_EQ(folder.read("deep/a.png"), png(3));
}

TEST_F(EditorDocument, AnotherToolsFileOpensUnsavedAndIsNeverWritten) {
  const std::string foreign = test::contents(MOTE_SOURCE_DIR "/tests/import/files/jet.plist");
  folder.write("jet.plist", foreign);
  Document document(file_source(folder / "jet.plist"));
  ASSERT_TRUE(document.effect());
  EXPECT_TRUE(document.modified());
  EXPECT_FALSE(document.source().pending_files.empty());
  EXPECT_THROW(document.save_as(folder / "jet.plist"), std::runtime_error);
  EXPECT_EQ(folder.names(), test::Strings{"jet.plist"});

  document.save_as(folder / document.title());
  EXPECT_EQ(folder.read("jet.plist"), foreign);
  const std::uint64_t digest = digest_of(load_scene(folder / "jet.plist").effect.value());
  EXPECT_EQ(digest_of(load_scene(folder / "jet.toml").effect.value()), digest);

  rewrite(document, "jet.toml", foreign);
  EXPECT_FALSE(document.load_errors().empty());
  EXPECT_EQ(digest_of(*document.effect()), digest);

  folder.write("cut.plist", foreign.substr(0, foreign.size() / 2));
  EXPECT_THROW(file_source(folder / "cut.plist"), std::runtime_error);
}

TEST_F(EditorDocument, ADraftIsOfferedOnlyOnceItsEditorIsGone) {
  const fs::path drafts = folder / "drafts";
  {
    Document document = open(scene(1));
    set_value(document, kEmitter / "rate", 2);
    RecoveryDraft draft(drafts);
    draft.update(document);
    EXPECT_FALSE(RecoveryDraft::find_orphan(drafts));
  }
  folder.write("a.toml", scene(3));
  std::optional<RecoveryDraft> orphan = RecoveryDraft::find_orphan(drafts);
  ASSERT_TRUE(orphan);
  Document recovered(orphan->source());
  EXPECT_EQ(recovered.text(), scene(2));
  EXPECT_TRUE(recovered.conflict());

  recovered.keep_mine();
  ASSERT_TRUE(recovered.save());
  orphan->update(recovered);
  EXPECT_TRUE(fs::is_empty(drafts));
}

TEST_F(EditorDocument, ADraftThatIsCutOffIsSkipped) {
  Document document = open(scene(1));
  set_value(document, kEmitter / "rate", 2);
  RecoveryDraft(folder / "drafts").update(document);
  const fs::path file = fs::directory_iterator(folder / "drafts")->path() / "draft";
  ASSERT_TRUE(RecoveryDraft::find_orphan(folder / "drafts"));
  for (std::uintmax_t size = fs::file_size(file); size-- > 0;) {
    fs::resize_file(file, size);
    EXPECT_FALSE(RecoveryDraft::find_orphan(folder / "drafts")) << size;
  }
}

}  // namespace
}  // namespace mote::edit
