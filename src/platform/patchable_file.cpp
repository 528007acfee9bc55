#include "platform/patchable_file.hpp"

#include <string>
#include <utility>

namespace mote::platform {

PatchableFile::PatchableFile(std::filesystem::path name, Inputs inputs)
    : file_(std::move(name), inputs) {
  if (!file_.temporary().empty()) return;
  spool_ = open_anonymous_file();
  if (!spool_) file_.fail(last_error());
}

void PatchableFile::write(std::string_view bytes) {
  if (!spool_) {
    file_.write(bytes);
  } else if (!spool_.write(bytes)) {
    file_.fail(last_error());
  }
}

void PatchableFile::patch_header(std::string_view header) {
  if (!spool_) {
    if (!file_.descriptor().seek(0)) file_.fail(last_error());
    file_.write(header);
    return;
  }
  if (!spool_.seek(header.size())) file_.fail(last_error());
  file_.write(header);
  std::string block(std::size_t{1} << 16, '\0');
  while (const std::ptrdiff_t count = spool_.read(block)) {
    if (count < 0) file_.fail(last_error());
    file_.write({block.data(), static_cast<std::size_t>(count)});
  }
}

}  // namespace mote::platform
