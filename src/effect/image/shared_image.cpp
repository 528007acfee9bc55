#include "effect/image/shared_image.hpp"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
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

bool are_equal(const Image& a, const Image& b) {
  const auto bytes_of = [](const Image& image) {
    return std::as_bytes(std::span(image.pixels.data(), image.pixels.size()));
  };
  return a.width == b.width && are_same(bytes_of(a), bytes_of(b));
}

}  // namespace

SharedImage::SharedImage(Image image) {
  const std::uint64_t hash = hash_pixels(image);
  share(std::move(image), hash);
}

SharedImage::SharedImage(Image image, std::uint64_t hash) { share(std::move(image), hash); }

void SharedImage::share(Image&& image, std::uint64_t hash) {
  struct Known {
    std::uint64_t hash;
    std::weak_ptr<const Entry> entry;
  };
  static std::mutex mutex;
  static std::vector<Known> table;

  const std::lock_guard lock(mutex);
  for (const Known& known : table) {
    if (known.hash != hash) continue;
    entry_ = known.entry.lock();
    if (entry_ && are_equal(entry_->image, image)) return;
  }
  entry_ = std::make_shared<const Entry>(Entry{std::move(image), hash});
  if (table.size() == table.capacity()) {
    std::erase_if(table, [](const Known& known) { return known.entry.expired(); });
    table.reserve(2 * table.size());
  }
  table.push_back({hash, entry_});
}

}  // namespace mote
