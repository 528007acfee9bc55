#ifdef _WIN32

#include "platform/files.hpp"

#include <random>
#include <system_error>

#include "platform/native.hpp"
#include "platform/windows/win32.hpp"

namespace mote::platform {
namespace {

/// Opens a file or a folder for its metadata alone, which gets in no other program's way.
FileDescriptor open_metadata(const std::filesystem::path& name) {
  return own(::CreateFileW(name.c_str(), FILE_READ_ATTRIBUTES, kShareAll, nullptr, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<BY_HANDLE_FILE_INFORMATION> read_metadata(const std::filesystem::path& name) {
  BY_HANDLE_FILE_INFORMATION metadata{};
  const FileDescriptor file = open_metadata(name);
  if (!file || !::GetFileInformationByHandle(handle_of(file), &metadata)) return std::nullopt;
  return metadata;
}

std::int64_t join_words(DWORD high, DWORD low) {
  return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
}

/// The file that a symbolic link leads to, or the link itself if that is missing.
std::filesystem::path final_path(const std::filesystem::path& link) {
  const FileDescriptor file = open_metadata(link);
  if (!file) return link;
  const std::wstring path = read_string([&](wchar_t* text, DWORD size) {
    return ::GetFinalPathNameByHandleW(handle_of(file), text, size, 0);
  });
  return path.empty() ? link : std::filesystem::path(path);
}

}  // namespace

native::Target native::inspect_target(const std::filesystem::path& name) {
  Target target;
  if (is_device(name)) return target;
  target.file = name;
  const DWORD attributes = ::GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) {
    if (::GetLastError() != ERROR_FILE_NOT_FOUND) target.error = last_error();
  } else if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    target.error = std::make_error_code(std::errc::is_a_directory);
  } else if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) {
    target.error = std::make_error_code(std::errc::permission_denied);
  } else if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    target.file = final_path(name);
  }
  return target;
}

// NUL, CON and named pipes all resolve to the device namespace, where \\.\C:\ leads back to files.
bool native::is_device(const std::filesystem::path& name) {
  const std::wstring path = read_string([&](wchar_t* text, DWORD size) {
    return ::GetFullPathNameW(name.c_str(), size, text, nullptr);
  });
  return path.starts_with(LR"(\\.\)") && path.find(L':') == std::wstring::npos;
}

FileDescriptor native::open_device(const std::filesystem::path& name) {
  return own(::CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                           OPEN_EXISTING, 0, nullptr));
}

// A file has no mode here. It takes its access control list from its folder.
FileDescriptor native::create_new_file(const std::filesystem::path& name, bool /*owner_only*/) {
  return own(::CreateFileW(name.c_str(), GENERIC_WRITE, kShareAll, nullptr, CREATE_NEW,
                           FILE_ATTRIBUTE_NORMAL, nullptr));
}

void native::set_mode(const FileDescriptor& /*file*/, unsigned /*mode*/) {}

// An open file cannot be replaced, and virus scanners and indexers open new files for a moment.
bool native::replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  constexpr DWORD kLongestWaitMs = 1024;
  for (DWORD wait = 1; !::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
       wait *= 2) {
    const DWORD error = ::GetLastError();
    const bool in_use = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
    if (!in_use || wait > kLongestWaitMs) return false;
    ::Sleep(wait);
  }
  return true;
}

// A hard link to a file that another program has open could be made, but not removed again.
bool native::keep_as(const std::filesystem::path& file, const std::filesystem::path& name) {
  return replace_file(file, name);
}

std::filesystem::path create_unique_folder(const std::filesystem::path& parent) {
  create_folder(parent);
  for (std::random_device random;;) {
    std::filesystem::path folder = parent / std::to_string(random());
    if (::CreateDirectoryW(folder.c_str(), nullptr)) return folder;
    if (const std::error_code error = last_error(); error != std::errc::file_exists) {
      throw std::system_error(error, parent.string());
    }
  }
}

std::optional<std::filesystem::path> home_folder() {
  const std::wstring home = environment_variable(L"USERPROFILE");
  return home.empty() ? std::nullopt : std::optional<std::filesystem::path>(home);
}

std::filesystem::path state_folder() {
  const std::wstring state = environment_variable(L"LOCALAPPDATA");
  return state.empty() ? home_folder().value_or("") / "AppData" / "Local"
                       : std::filesystem::path(state);
}

// Holding the folder open would block renames into it and its removal. So the lock is a kernel
// object that is named after the folder's identity, and exists for as long as its one handle.
bool FolderLock::try_lock(const std::filesystem::path& folder) {
  unlock();
  const auto metadata = read_metadata(folder);
  if (!metadata) return false;
  const std::wstring name =
      LR"(Global\mote-folder-)" + std::to_wstring(metadata->dwVolumeSerialNumber) + L'-' +
      std::to_wstring(join_words(metadata->nFileIndexHigh, metadata->nFileIndexLow));
  FileDescriptor lock = own(::CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
  if (!lock || ::GetLastError() == ERROR_ALREADY_EXISTS) return false;
  descriptor_ = std::move(lock);
  return true;
}

FileWatcher::Stamp FileWatcher::read_stamp(const std::string& file) {
  const auto metadata = read_metadata(widen(file));
  if (!metadata) return {};
  const FILETIME written = metadata->ftLastWriteTime;
  return {join_words(metadata->nFileIndexHigh, metadata->nFileIndexLow),
          join_words(metadata->nFileSizeHigh, metadata->nFileSizeLow), metadata->dwFileAttributes,
          join_words(written.dwHighDateTime, written.dwLowDateTime)};
}

}  // namespace mote::platform

#endif
