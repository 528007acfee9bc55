#include "encode/staged_file.hpp"
#include "mote/output.hpp"

namespace mote {

struct OutputFile::Impl : StagedFile {
  using StagedFile::StagedFile;
};

OutputFile::OutputFile(const std::filesystem::path& path) : impl_(std::make_unique<Impl>(path)) {}
OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) { impl_->write(bytes); }
void OutputFile::finish() { impl_->commit(); }

}  // namespace mote
