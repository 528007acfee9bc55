#include "editor/model/recovery.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "cli/write_file.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDraftName = "draft";
constexpr std::size_t kDraftBytes = std::size_t{1} << 30;
constexpr std::size_t kFixedParts = 5;

/// Each part is its length on a line, then its bytes and a line end.
std::string pack(const Source& source) {
  std::string bytes;
  const auto put = [&](const std::string& part) {
    bytes += std::to_string(part.size()) + '\n' + part + '\n';
  };
  for (const std::string& part :
       {source.title, source.file.string(), source.folder.string(), source.text, source.saved}) {
    put(part);
  }
  for (const auto& [name, contents] : source.carried) {
    put(name);
    put(contents);
  }
  return bytes;
}

std::optional<Source> unpack(std::string_view bytes) {
  std::vector<std::string> parts;
  while (!bytes.empty()) {
    std::size_t size = 0;
    const auto [end, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), size);
    const auto start = static_cast<std::size_t>(end - bytes.data()) + 1;
    if (error != std::errc{} || start > bytes.size() || size >= bytes.size() - start) return {};
    parts.emplace_back(bytes.substr(start, size));
    bytes.remove_prefix(start + size + 1);
  }
  if (parts.size() < kFixedParts || (parts.size() - kFixedParts) % 2 != 0) return {};
  Source source{parts[0], parts[1], parts[2], parts[3], parts[4]};
  for (std::size_t i = kFixedParts; i < parts.size(); i += 2)
    source.carried[parts[i]] = parts[i + 1];
  return source;
}

}  // namespace

fs::path recovery_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  const fs::path state = variable("XDG_STATE_HOME");
  return (state.is_absolute() ? state : variable("HOME") / ".local/state") / "mote/recovery";
}

bool Draft::lock() {
  lock_ = Descriptor(open(home_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  return lock_ && flock(lock_.number(), LOCK_EX | LOCK_NB) == 0;
}

std::optional<Draft> Draft::find_orphan(const fs::path& folder) {
  std::optional<Draft> newest;
  auto newest_time = fs::file_time_type::min();
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    Draft draft(folder);
    draft.home_ = entry.path();
    const auto time = fs::last_write_time(draft.home_ / kDraftName, error);
    if (error || time < newest_time || !draft.lock()) continue;
    try {
      auto source = unpack(read_if_there(draft.home_ / kDraftName, kDraftBytes).value_or(""));
      if (!source) continue;
      draft.source_ = std::move(*source);
    } catch (const std::runtime_error&) {
      continue;  // one that cannot be read is left where it is
    }
    newest = std::move(draft);
    newest_time = time;
  }
  return newest;
}

void Draft::keep(const Document& document) {
  if (!document.modified()) return discard();
  const Source& source = document.source();
  if (source.text == source_.text && source.saved == source_.saved && source.file == source_.file) {
    return;
  }
  source_ = source;
  if (home_.empty()) {
    fs::create_directories(folder_);
    std::string name = folder_ / "XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), folder_.string());
    }
    home_ = name;
    lock();
  }
  cli::write_file(home_ / kDraftName, pack(source));
}

void Draft::discard() {
  std::error_code error;
  if (!home_.empty()) fs::remove_all(std::exchange(home_, {}), error);
  lock_.close();
  source_ = {};
}

}  // namespace mote::editor
