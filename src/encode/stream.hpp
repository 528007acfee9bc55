// A format whose frames are encoded apart from each other, several at once, and stored in order.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "encode/formats.hpp"
#include "encode/pixels.hpp"

namespace mote {

/// Serves one thread at a time, for frame after frame. The bytes depend on the image alone.
class Encoder {
 public:
  virtual ~Encoder() = default;

  /// The image has the file's kind of alpha, and may be changed. The result is valid while the
  /// image is, and until the next call.
  virtual std::string_view encode(Image& image) = 0;
};

class Stream : public Format {
 public:
  explicit Stream(const FrameWriterOptions& options);
  ~Stream() override;

 protected:
  /// The part of a picture that an animation needs to store. The first frame is whole. A later one
  /// is its content if it is transparent, to be wiped after it is shown, or else what has changed.
  Area least_area(const Picture& picture, std::size_t frame);

 private:
  struct Lane;

  /// Is asked of each picture in turn. By default, all of it.
  virtual Area area_to_encode(const Picture& picture, std::size_t frame);
  /// The encoder must not refer to this object, whose derived parts it outlives.
  [[nodiscard]] virtual std::unique_ptr<Encoder> make_encoder() const = 0;
  /// In order, and on the caller's thread.
  virtual void store(std::size_t frame, Area area, std::string_view bytes) = 0;
  /// After the last frame has been stored.
  virtual void store_end() = 0;

  void encode(const Picture& picture, std::size_t frame) final;
  void make_effect() final;
  void store_oldest();
  Lane& lane_of(std::size_t frame);

  std::vector<Lane> lanes_;
  std::size_t stored_ = 0;
  Image previous_;
};

}  // namespace mote
