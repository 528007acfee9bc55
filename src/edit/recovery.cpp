#include "edit/recovery.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace mote::edit {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDraftName = "draft";
constexpr std::size_t kMaxDraftBytes = std::size_t{1} << 30;
constexpr std::size_t kFixedParts = 5;

/// Each part is stored as its length on one line, then its bytes and a newline.
std::string serialize(const Source& source) {
  std::string bytes;
  const auto put = [&](const std::string& part) {
    bytes += std::to_string(part.size()) + '\n' + part + '\n';
  };
  for (const std::string& part :
       {source.title, source.file.string(), source.folder.string(), source.text, source.saved}) {
    put(part);
  }
  for (const auto& [name, contents] : source.pending_files) {
    put(name);
    put(contents);
  }
  for (const fs::path& file : source.imported_from) {
    put("");  // no pending file has this name
    put(file.string());
  }
  return bytes;
}

std::optional<Source> deserialize(std::string_view bytes) {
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
  for (std::size_t i = kFixedParts; i < parts.size(); i += 2) {
    if (parts[i].empty()) {
      source.imported_from.emplace_back(parts[i + 1]);
    } else {
      source.pending_files[parts[i]] = parts[i + 1];
    }
  }
  return source;
}

}  // namespace

fs::path recovery_folder() { return platform::state_folder() / "mote/recovery"; }

std::optional<RecoveryDraft> RecoveryDraft::find_orphan(const fs::path& folder) {
  std::optional<RecoveryDraft> newest;
  auto newest_time = fs::file_time_type::min();
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    RecoveryDraft draft(folder);
    draft.own_folder_ = entry.path();
    const auto time = fs::last_write_time(draft.own_folder_ / kDraftName, error);
    if (error || time < newest_time || !draft.lock_.try_lock(draft.own_folder_)) continue;
    try {
      auto source =
          deserialize(read_if_exists(draft.own_folder_ / kDraftName, kMaxDraftBytes).value_or(""));
      if (!source) continue;
      draft.source_ = std::move(*source);
    } catch (const std::runtime_error&) {
      continue;  // an unreadable draft is left on the disk
    }
    newest = std::move(draft);
    newest_time = time;
  }
  return newest;
}

void RecoveryDraft::update(const Document& document) {
  if (!document.modified()) return discard();
  const Source& source = document.source();
  if (source.text == source_.text && source.saved == source_.saved && source.file == source_.file) {
    return;
  }
  source_ = source;
  if (own_folder_.empty()) {
    own_folder_ = platform::create_unique_folder(folder_);
    lock_.try_lock(own_folder_);
  }
  platform::write_file(own_folder_ / kDraftName, serialize(source), {});
}

void RecoveryDraft::discard() {
  std::error_code error;
  if (!own_folder_.empty()) fs::remove_all(std::exchange(own_folder_, {}), error);
  lock_.unlock();
  source_ = {};
}

}  // namespace mote::edit
