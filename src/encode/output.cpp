// The entry points of <mote/output.hpp>. write_atlas() is in atlas_writer.cpp.
#include "mote/output.hpp"

#include "encode/formats.hpp"
#include "encode/frame_pattern.hpp"
#include "encode/writer_base.hpp"
#include "platform/atomic_file.hpp"

namespace mote {

struct OutputFile::Impl : platform::AtomicFile {
  using AtomicFile::AtomicFile;
};

OutputFile::OutputFile(const std::filesystem::path& path) : OutputFile(path, {}) {}
OutputFile::OutputFile(const std::filesystem::path& path,
                       const std::vector<std::filesystem::path>& inputs)
    : impl_(std::make_unique<Impl>(path, inputs)) {}
OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) { impl_->write(bytes); }
void OutputFile::finish() { impl_->commit(); }

std::unique_ptr<FrameWriter> FrameWriter::open(const std::filesystem::path& path,
                                               const FrameWriterOptions& options) {
  return encode::open_writer(path, {options});
}

std::optional<std::filesystem::path> frame_file(const std::filesystem::path& pattern,
                                                std::size_t frame) {
  const auto parsed = encode::FramePattern::parse(pattern);
  return parsed ? std::optional(parsed->name(frame)) : std::nullopt;
}

}  // namespace mote
