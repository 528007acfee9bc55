// An immutable image that is stored once, however many effects use it or an equal one.
#pragma once

#include <cstdint>
#include <memory>

#include "effect/image/image.hpp"

namespace mote {

class SharedImage {
 public:
  /// Shares the pixels of an equal image, if there is one anywhere in the process.
  SharedImage(Image image);  // NOLINT(google-explicit-constructor): it stands in for an Image

  /// The same, for an image whose hash() is known. A wrong one only keeps it from being shared.
  SharedImage(Image image, std::uint64_t hash);

  const Image& operator*() const { return entry_->image; }
  const Image* operator->() const { return &entry_->image; }

  /// Of the size and the pixels. Snapshots depend on it, so it must not change.
  [[nodiscard]] std::uint64_t hash() const { return entry_->hash; }

  friend bool operator==(const SharedImage&, const SharedImage&) = default;

 private:
  struct Entry {
    Image image;
    std::uint64_t hash;
  };

  void share(Image&& image, std::uint64_t hash);

  std::shared_ptr<const Entry> entry_;
};

}  // namespace mote
