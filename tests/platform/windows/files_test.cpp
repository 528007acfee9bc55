#ifdef _WIN32

#include <chrono>
#include <fstream>
#include <system_error>
#include <thread>

#include "platform/patchable_file.hpp"
#include "platform/windows/fixture.hpp"

namespace mote::platform {
namespace {

using Files = InFolder;

TEST_F(Files, AreReplacedOnlyWhenCommittedAndByteForByte) {
  write_file(folder / "a", "old", {});
  AtomicFile(folder / "a", {}).write("abandoned");
  AtomicFile file(folder / "a", {});
  file.write("new\n\x1a");
  EXPECT_EQ(file.size(), 5U);
  EXPECT_EQ(read("a"), "old");
  file.commit();
  EXPECT_EQ(read("a"), "new\n\x1a");
  EXPECT_EQ(names(), Names{"a"});
}

TEST_F(Files, HaveNamesInUtf8) {
  write_file(folder / "é火🔥", "text", {});
  EXPECT_TRUE(exists(folder / L"\u00e9\u706b\U0001f525"));
  EXPECT_EQ(names(), Names{"é火🔥"});
}

TEST_F(Files, ThatCannotBeWrittenAreRefusedAtOnce) {
  write_file(folder / "locked", "old", {});
  permissions(folder / "locked", std::filesystem::perms{0444});
  create_folder(folder / "folder");
  for (const char* name : {"locked", "folder", "absent/a", "locked/a", "what?"}) {
    EXPECT_THROW(AtomicFile(folder / name, {}), std::system_error) << name;
  }
  permissions(folder / "locked", std::filesystem::perms{0666});
  EXPECT_EQ(names(), (Names{"folder", "locked"}));
}

TEST_F(Files, ThatAreInputsAreRefusedInAnyCase) {
  write_file(folder / "scene.toml", "old", {});
  write_file(folder / "other.toml", "old", {});
  const std::filesystem::path inputs[] = {folder / "scene.toml"};
  EXPECT_THROW(AtomicFile(folder / "SCENE.toml", inputs), std::invalid_argument);
  EXPECT_NO_THROW(AtomicFile(folder / "other.toml", inputs));
}

TEST_F(Files, AreReplacedOnceABriefReaderHasGone) {
  write_file(folder / "a", "old", {});
  std::ifstream reader(folder / "a");
  std::thread closer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    reader.close();
  });
  EXPECT_NO_THROW(write_file(folder / "a", "new", {}));
  closer.join();
  EXPECT_EQ(read("a"), "new");
}

TEST_F(Files, InAPairAreBothKeptIfEitherStaysOpen) {
  for (const char* held : {"a", "b"}) {
    write_file(folder / "a", "old a", {});
    write_file(folder / "b", "old b", {});
    {
      const std::ifstream reader(folder / held);
      AtomicFile a(folder / "a", {});
      AtomicFile b(folder / "b", {});
      EXPECT_THROW(a.commit_with(b), std::system_error) << held;
    }
    EXPECT_EQ(read("a") + read("b"), "old aold b") << held;
    EXPECT_EQ(names(), (Names{"a", "b"})) << held;
  }
}

TEST_F(Files, ThatAreDevicesAreWrittenDirectly) {
  EXPECT_TRUE(is_written_directly("NUL"));
  EXPECT_FALSE(is_written_directly(folder / "a"));
  PatchableFile file("NUL", {});
  file.write("header body");
  file.patch_header("HEADER");
  EXPECT_NO_THROW(file.commit());
}

TEST_F(Files, AreWatched) {
  FileWatcher watcher;
  watcher.watch((folder / "a").string());
  EXPECT_FALSE(watcher.changed());
  for (const char* text : {"one", "two"}) {
    write_file(folder / "a", text, {});
    EXPECT_TRUE(watcher.changed());
    EXPECT_FALSE(watcher.changed());
  }
}

TEST_F(Files, CanBeWrittenAndRemovedInALockedFolder) {
  const std::filesystem::path locked = create_unique_folder(folder);
  FolderLock first;
  FolderLock second;
  ASSERT_TRUE(first.try_lock(locked));
  EXPECT_FALSE(second.try_lock(locked / "."));
  EXPECT_FALSE(second.try_lock(folder / "absent"));
  EXPECT_TRUE(second.try_lock(folder));
  first.unlock();
  EXPECT_TRUE(second.try_lock(locked));
  write_file(locked / "draft", "text", {});
  remove_all(locked);
  EXPECT_EQ(names(), Names{});
}

}  // namespace
}  // namespace mote::platform

#endif
