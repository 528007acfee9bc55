// A writer whose frames are encoded independently on several threads and stored in order.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "encode/pixels.hpp"
#include "encode/writer_base.hpp"

namespace mote::encode {

/// Encodes a series of frames, on one thread at a time. The bytes depend only on the image.
class FrameEncoder {
 public:
  virtual ~FrameEncoder() = default;

  /// The image is already in the file's alpha mode and may be modified. The result is valid until
  /// the image changes or the next call.
  virtual std::string_view encode(Image& image) = 0;
};

class PipelinedWriter : public WriterBase {
 public:
  explicit PipelinedWriter(const WriterOptions& options);
  ~PipelinedWriter() override;

 protected:
  /// The part of a picture that an animation must store. The first frame is stored whole. For later
  /// frames it is the non-clear content if the output is transparent (the frame is then disposed
  /// after it is shown), and otherwise the pixels that changed.
  PixelBox changed_box(const Picture& picture, std::size_t frame);

 private:
  struct Worker;

  /// Called for each picture in order. The default is the whole picture.
  virtual PixelBox box_to_encode(const Picture& picture, std::size_t frame);
  /// The encoder must not refer to this writer, because it outlives the derived class's members.
  [[nodiscard]] virtual std::unique_ptr<FrameEncoder> make_encoder() const = 0;
  /// Called in frame order, on the caller's thread.
  virtual void store(std::size_t frame, PixelBox box, std::string_view bytes) = 0;
  /// Called after the last frame has been stored.
  virtual void store_end() = 0;

  void encode(const Picture& picture, std::size_t frame) final;
  void finalize() final;
  void store_oldest();
  Worker& worker_for(std::size_t frame);

  std::vector<Worker> workers_;
  std::size_t stored_ = 0;
  Image previous_;
};

}  // namespace mote::encode
