#include "effect/image/shared_image.hpp"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "base/portable_math.hpp"
#include "base/random.hpp"

namespace mote {
namespace {

std::uint64_t hash_pixels(const Image& image) {
  std::uint64_t hash = combine(image.pixels.size(), static_cast<std::uint64_t>(image.width));
  for (const Color pixel : image.pixels) {
    hash = (hash ^ bit_cast<std::uint32_t>(pixel)) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 32;
  }
  return hash;
}

}  // namespace

SharedImage::SharedImage(Image image) {
  struct Known {
    std::uint64_t hash;
    std::weak_ptr<const Entry> entry;
  };
  static std::mutex mutex;
  static std::vector<Known> table;

  const std::uint64_t hash = hash_pixels(image);
  const std::lock_guard lock(mutex);
  for (const Known& known : table) {
    if (known.hash != hash) continue;
    entry_ = known.entry.lock();
    if (entry_ && entry_->image.width == image.width && entry_->image.pixels == image.pixels)
      return;
  }
  entry_ = std::make_shared<const Entry>(Entry{std::move(image), hash});
  if (table.size() == table.capacity()) {
    std::erase_if(table, [](const Known& known) { return known.entry.expired(); });
    table.reserve(2 * table.size());
  }
  table.push_back({hash, entry_});
}

}  // namespace mote
