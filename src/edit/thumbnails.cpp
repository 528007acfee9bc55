#include "edit/thumbnails.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "bake/best_moment.hpp"
#include "bake/frame_renderer.hpp"

namespace mote::edit {
namespace {

constexpr unsigned kMaxThreads = 4;

constexpr std::chrono::seconds kSearchTime(2);

struct Abandoned {};

/// A scene that is slow to simulate is shown as far as the search for its best moment has come.
double choose_moment(const Effect& effect, const bake::SimulationOptions& options,
                     bake::ProgressListener& listener) {
  struct OutOfTime {};
  struct Timer final : bake::SilentListener {
    explicit Timer(ProgressListener& watched) : outer(watched) {}
    void update(double done) override {
      outer.update(reached = done);
      if (std::chrono::steady_clock::now() > deadline) throw OutOfTime{};
    }
    ProgressListener& outer;
    std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::now() + kSearchTime;
    double reached = 0;
  } timer(listener);
  try {
    return find_best_moment(effect, options, timer);
  } catch (const OutOfTime&) {
    return timer.reached;
  }
}

}  // namespace

class ThumbnailMaker::Listener final : public bake::SilentListener {
 public:
  Listener(ThumbnailMaker& maker, std::size_t scene) : maker_(maker), scene_(scene) {}

  void update(double /*done*/) override {
    if (!maker_.is_wanted(scene_)) throw Abandoned{};
  }

 private:
  ThumbnailMaker& maker_;
  std::size_t scene_;
};

ThumbnailMaker::ThumbnailMaker(std::span<const BuiltInScene> scenes, int width, int height)
    : scenes_(scenes), width_(width), height_(height) {
  // With at least two, one slow scene does not hold up the rest.
  const unsigned count = std::clamp(std::thread::hardware_concurrency() / 2, 2U, kMaxThreads);
  threads_.reserve(count);
  for (unsigned i = 0; i < count; ++i) threads_.emplace_back([this] { work(); });
}

ThumbnailMaker::~ThumbnailMaker() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    wanted_.clear();
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThumbnailMaker::want(std::vector<std::size_t> scenes) {
  const std::lock_guard lock(mutex_);
  if (scenes == wanted_) return;
  wanted_ = std::move(scenes);
  changed_.notify_all();
}

std::vector<Thumbnail> ThumbnailMaker::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(finished_, {});
}

bool ThumbnailMaker::is_wanted(std::size_t scene) {
  const std::lock_guard lock(mutex_);
  return std::count(wanted_.begin(), wanted_.end(), scene) > 0;
}

Thumbnail ThumbnailMaker::make(std::size_t scene) try {
  const LoadResult loaded = parse_scene(scenes_[scene].text, scenes_[scene].name);
  if (!loaded.effect) return {scene};
  Listener listener(*this, scene);
  bake::Request request;
  request.simulation.threads = 1;
  request.width = width_;
  request.height = height_;
  request.output = "thumbnail.png";
  const double time = choose_moment(*loaded.effect, request.simulation, listener);
  request.time = time;
  const bake::Plan plan = bake::plan_bake(request, loaded.effect->canvas());
  const Image backdrop;
  const bake::RenderJob job(*loaded.effect, request, plan, backdrop);
  bake::FrameRenderer renderer(job, time);
  const Picture picture = renderer.render_frame(0, listener);
  return {scene, {width_, height_, {picture.pixels.begin(), picture.pixels.end()}}};
} catch (const std::exception&) {
  return {scene};
}

void ThumbnailMaker::work() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    const auto next = std::find_if(wanted_.begin(), wanted_.end(),
                                   [&](std::size_t scene) { return !started_.contains(scene); });
    if (next == wanted_.end()) {
      changed_.wait(lock);
      continue;
    }
    const std::size_t scene = *next;
    started_.insert(scene);
    lock.unlock();
    try {
      Thumbnail thumbnail = make(scene);
      lock.lock();
      finished_.push_back(std::move(thumbnail));
    } catch (const Abandoned&) {
      lock.lock();
      started_.erase(scene);
    }
  }
}

}  // namespace mote::edit
