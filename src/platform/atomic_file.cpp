#include "platform/atomic_file.hpp"

#include <atomic>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include "platform/native.hpp"

namespace mote::platform {
namespace {

namespace fs = std::filesystem;

/// The name does not contain the target's name, which may already have the maximum length.
fs::path temporary_name_beside(const fs::path& target) {
  static std::atomic<unsigned> serial;
  return target.parent_path() / (temporary_file_prefix() + std::to_string(serial++) + ".tmp");
}

}  // namespace

std::string temporary_file_prefix() {
  return ".mote-" + std::to_string(native::process_id()) + "-";
}

void check_not_input(const fs::path& output, Inputs inputs) {
  std::error_code error;
  if (!is_regular_file(output, error)) return;
  for (const fs::path& input : inputs) {
    if (!equivalent(output, input, error)) continue;
    const std::string alias = output == input ? "" : " (" + input.string() + ")";
    throw std::invalid_argument(output.string() + ": is an input" + alias +
                                ", and an output would replace it; pick another name or folder");
  }
}

bool is_written_directly(const fs::path& output) {
  const native::Target target = native::inspect_target(output);
  return !target.error && target.file.empty();
}

AtomicFile::AtomicFile(fs::path name, Inputs inputs) : name_(std::move(name)) {
  check_not_input(name_, inputs);
  native::Target target = native::inspect_target(name_);
  if (target.error) fail(target.error);
  target_ = std::move(target.file);
  mode_ = target.mode;
  if (target_.empty()) {
    descriptor_ = native::open_device(name_);
  } else {
    do {
      temporary_ = temporary_name_beside(target_);
      descriptor_ = native::create_new_file(temporary_, mode_.has_value());
    } while (!descriptor_ && last_error() == std::errc::file_exists);
  }
  if (!descriptor_) fail(last_error());
}

AtomicFile::~AtomicFile() {
  descriptor_.close();
  if (std::error_code error; !temporary_.empty()) fs::remove(temporary_, error);
}

void AtomicFile::write(std::string_view bytes) {
  if (descriptor_.write(bytes)) return;
  const std::error_code error = last_error();
  descriptor_.close();  // so that a file with a gap cannot be committed
  fail(error);
}

std::uint64_t AtomicFile::size() const {
  const std::int64_t size = temporary_.empty() ? 0 : descriptor_.size();
  if (size < 0) fail(last_error());
  return static_cast<std::uint64_t>(size);
}

void AtomicFile::commit() {
  close();
  rename();
}

// The old file is kept under a second name, so that it can be restored if the other rename fails.
void AtomicFile::commit_with(AtomicFile& other) {
  close();
  other.close();
  const bool staged = !temporary_.empty();
  const fs::path old = temporary_name_beside(target_);
  std::error_code error;
  const bool kept = staged && is_regular_file(target_, error);
  if (kept && !native::keep_as(target_, old)) fail(last_error());
  try {
    rename();
    other.rename();
  } catch (...) {
    if (kept && native::replace_file(old, target_)) fs::remove(old, error);
    if (!kept && staged && temporary_.empty()) fs::remove(target_, error);
    throw;
  }
  if (kept) fs::remove(old, error);
}

void AtomicFile::close() {
  if (!descriptor_) fail(std::make_error_code(std::errc::bad_file_descriptor));
  if (mode_) native::set_mode(descriptor_, *mode_);
  if (!descriptor_.close()) fail(last_error());
}

void AtomicFile::rename() {
  if (!temporary_.empty() && !native::replace_file(temporary_, target_)) fail(last_error());
  temporary_.clear();
}

void AtomicFile::fail(std::error_code error) const {
  throw std::system_error(error, name_.string() + ": cannot write");
}

}  // namespace mote::platform
