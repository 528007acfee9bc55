#include "edit/export_preview.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "bake/destination.hpp"
#include "bake/forecast.hpp"
#include "bake/frame_sequence.hpp"
#include "bake/scratch_folder.hpp"
#include "encode/pixels.hpp"

namespace mote::edit {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxSide = 2048;

int reduction_to_fit(int width, int height) { return (std::max(width, height) - 1) / kMaxSide + 1; }

/// Each pixel is the mean of a square of that side.
Image reduced(Image image, int side) {
  if (side == 1) return image;
  Image small = make_blank_image((image.width - 1) / side + 1, (image.height - 1) / side + 1);
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) {
      std::uint64_t sum[4] = {};
      std::uint64_t count = 0;
      for (int v = y * side; v < std::min((y + 1) * side, image.height); ++v) {
        for (int u = x * side; u < std::min((x + 1) * side, image.width); ++u, ++count) {
          const Color pixel = image.pixels[pixel_index(image, u, v)];
          sum[0] += pixel.r;
          sum[1] += pixel.g;
          sum[2] += pixel.b;
          sum[3] += pixel.a;
        }
      }
      const auto mean = [&](int i) {
        return static_cast<std::uint8_t>(sum[i] / std::max<std::uint64_t>(count, 1));
      };
      small.pixels[pixel_index(small, x, y)] = {mean(0), mean(1), mean(2), mean(3)};
    }
  }
  return small;
}

/// The result is premultiplied again, for display.
Image as_stored(const Picture& picture, Alpha alpha) {
  Image image = cropped(picture, encode::full_box(picture));
  encode::convert_alpha(image, alpha);
  if (alpha == Alpha::straight) {
    for (Color& pixel : image.pixels) pixel = premultiplied(pixel);
  }
  return image;
}

/// These are encoded in full, which gives their exact size.
bool is_one_picture(const bake::Plan& plan) {
  return plan.format->layout == encode::Layout::still ||
         plan.format->layout == encode::Layout::sheet;
}

/// Puts the kept frames in their cells, at the frames' own reduction.
Image compose_sheet(const ExportPreview::Result& result, const encode::SheetLayout& layout,
                    Alpha alpha) {
  const int k = result.reduction;
  Image sheet = make_blank_image((layout.width() - 1) / k + 1, (layout.height() - 1) / k + 1);
  const PixelBox box{layout.stored.x / k, layout.stored.y / k, std::max(layout.stored.width / k, 1),
                     std::max(layout.stored.height / k, 1)};
  for (int n = 0; const auto& frame : result.frames) {
    paste(cropped(*frame, box), (n % layout.columns * layout.cell.width + layout.left) / k,
          (n / layout.columns * layout.cell.height + layout.top) / k, sheet);
    ++n;
  }
  if (alpha == Alpha::none) encode::convert_alpha(sheet, alpha);
  const int further = reduction_to_fit(sheet.width, sheet.height);
  return reduced(std::move(sheet), further);
}

}  // namespace

struct ExportPreview::Shared {
  explicit Shared(Result first) : result(std::move(first)) {}

  template <class Change>
  void update(Change change) {
    const std::lock_guard lock(mutex);
    change(result);
  }

  Result copy() {
    const std::lock_guard lock(mutex);
    return result;
  }

  /// Records the error if the work fails.
  template <class Work>
  void attempt(Work work) try {
    work();
  } catch (const std::exception& error) {
    update([&](Result& now) {
      if (now.error.empty()) now.error = error.what();
    });
  }

  std::mutex mutex;
  Result result;
};

void ExportPreview::render(const ExportTask& task, Shared& shared,
                           bake::ProgressListener& listener) {
  const bake::Request& request = task.request;
  const Result first = shared.copy();
  const bake::Plan& plan = first.plan;
  const Image backdrop = bake::load_backdrop(request);
  const std::string name = fs::path(request.output).filename().string();
  const auto lay_out = [&](PixelBox content) {
    return encode::lay_out_sheet(name, plan.sheet, request.alpha != Alpha::none,
                                 plan.frames.count(), plan.size, content);
  };

  std::optional<bake::ScratchFolder> folder;
  std::unique_ptr<encode::WriterBase> writer;
  if (is_one_picture(plan)) {
    writer = encode::open_writer(folder.emplace().path() / name, writer_options(request, plan));
  }
  PixelBox content;
  std::size_t count = 0;
  bake::FrameSequence({task.effect, request, plan, backdrop})
      .render(listener, [&](const Picture& picture) {
        if (++count <= kMaxFrames || request.sheet) {
          auto frame = std::make_shared<const Image>(
              reduced(as_stored(picture, request.alpha), first.reduction));
          shared.update([&](Result& now) { now.frames.push_back(std::move(frame)); });
        }
        if (request.sheet) lay_out(content = box_union(content, encode::content_box(picture)));
        if (writer) writer->add(picture);
        return writer || count < kMaxFrames;
      });
  if (request.sheet) {
    const encode::SheetLayout layout = lay_out(content);
    auto sheet = std::make_shared<const Image>(compose_sheet(shared.copy(), layout, request.alpha));
    shared.update([&](Result& now) {
      now.layout = layout;
      now.sheet = std::move(sheet);
    });
  }
  if (!writer) return;
  listener.update(0);
  writer->finish();
  const std::uint64_t bytes = file_size(folder->path() / name);
  shared.update([&](Result& now) { now.bytes = bytes; });
}

void ExportPreview::start(const ExportTask& task, std::size_t memory_bytes) {
  stop();
  const bake::Plan plan = plan_bake(task.request, task.effect.canvas());
  const std::size_t kept =
      task.request.sheet ? plan.frames.count() : std::min(plan.frames.count(), kMaxFrames);
  const double bytes =
      static_cast<double>(kept * sizeof(Color)) * plan.size.width * plan.size.height;
  const int reduction =
      std::max(static_cast<int>(std::ceil(std::sqrt(bytes / static_cast<double>(memory_bytes)))),
               reduction_to_fit(plan.size.width, plan.size.height));
  shared_ = std::make_shared<Shared>(Result{
      .plan = plan, .reduction = reduction, .layout = plan.layout, .exact = is_one_picture(plan)});

  renderer_.start([task, shared = shared_](bake::ProgressListener& listener) {
    shared->attempt([&] { render(task, *shared, listener); });
    shared->update([](Result& now) { now.finished = true; });
  });
  if (is_one_picture(plan)) return;
  estimator_.start([task, shared = shared_](bake::ProgressListener& listener) {
    shared->attempt([&] {
      const std::uint64_t estimate = forecast_bake(task.effect, task.request, listener).bytes;
      shared->update([&](Result& now) { now.bytes = estimate; });
    });
  });
}

void ExportPreview::stop() {
  renderer_.start({});
  estimator_.start({});
  shared_.reset();
}

std::optional<ExportPreview::Result> ExportPreview::result() const {
  return shared_ ? std::optional(shared_->copy()) : std::nullopt;
}

}  // namespace mote::edit
