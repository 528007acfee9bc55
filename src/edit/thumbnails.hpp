// Pictures of scenes at their best moments, made on other threads.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <set>
#include <span>
#include <thread>
#include <vector>

#include "effect/image/image.hpp"
#include "mote/scene.hpp"

namespace mote::edit {

struct Thumbnail {
  std::size_t scene = 0;
  Image image{};  ///< Empty if the scene could not be drawn.
};

/// The destructor abandons the work in progress.
class ThumbnailMaker {
 public:
  ThumbnailMaker(std::span<const BuiltInScene> scenes, int width, int height);
  ~ThumbnailMaker();
  ThumbnailMaker(const ThumbnailMaker&) = delete;
  ThumbnailMaker& operator=(const ThumbnailMaker&) = delete;

  /// Replaces the scenes that are wanted, in order. Work on any other is abandoned, and none is
  /// made twice.
  void want(std::vector<std::size_t> scenes);

  /// Those that were finished since the last call.
  std::vector<Thumbnail> take();

 private:
  class Listener;

  void work();
  [[nodiscard]] bool is_wanted(std::size_t scene);
  [[nodiscard]] Thumbnail make(std::size_t scene);

  std::span<const BuiltInScene> scenes_;
  int width_;
  int height_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::size_t> wanted_;
  std::set<std::size_t> started_;
  std::vector<Thumbnail> finished_;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace mote::edit
