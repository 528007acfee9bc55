#include "platform/patchable_file.hpp"

#include <string>

namespace mote::platform {

PatchableFile::PatchableFile(std::filesystem::path name, Inputs inputs)
    : file_(std::move(name), inputs) {
  if (!file_.temporary().empty()) return;
  spool_.reset(std::tmpfile());
  if (!spool_) file_.fail(errno);
}

void PatchableFile::write(std::string_view bytes) {
  if (!spool_) {
    file_.write(bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), spool_.get()) != bytes.size()) {
    file_.fail(errno);
  }
}

void PatchableFile::patch_header(std::string_view header) {
  if (!spool_) {
    if (::lseek(file_.descriptor().number(), 0, SEEK_SET) != 0) file_.fail(errno);
    file_.write(header);
    return;
  }
  if (std::fseek(spool_.get(), static_cast<long>(header.size()), SEEK_SET) != 0) file_.fail(errno);
  file_.write(header);
  std::string block(std::size_t{1} << 16, '\0');
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), spool_.get())) {
    file_.write({block.data(), count});
  }
  if (std::ferror(spool_.get()) != 0) file_.fail(errno);
}

}  // namespace mote::platform
