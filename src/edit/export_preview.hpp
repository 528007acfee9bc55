// What an export will hold, made on other threads by the bake's own renderer.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bake/plan.hpp"
#include "edit/background_worker.hpp"
#include "edit/export_edits.hpp"

namespace mote::edit {

/// It shows the request as it is before Request::max_size gives anything up, and has no losses of
/// a GIF's palette or of a video codec.
class ExportPreview {
 public:
  /// Of a longer animation, only the start is kept. A sheet keeps all its frames.
  static constexpr std::size_t kMaxFrames = 900;

  /// It fills in as the work goes on. The pictures look as the file will when it is blended with
  /// its own kind of alpha.
  struct Result {
    bake::Plan plan;
    int reduction = 1;  ///< The frames are this many times smaller than the plan's, to fit memory.
    std::vector<std::shared_ptr<const Image>> frames{};  ///< In the order in which they play.
    std::shared_ptr<const Image> sheet{};                ///< It may be reduced too.
    std::optional<encode::SheetLayout> layout{};
    std::optional<std::uint64_t> bytes{};  ///< Of the picture, or of all the frames.
    bool exact = false;                    ///< Otherwise `bytes` is an estimate.
    bool finished = false;                 ///< No more pictures will come.
    std::string error{};                   ///< Why the export would fail.
  };

  /// Abandons the last preview. Throws as plan_bake() does.
  void start(const ExportTask& task, std::size_t memory_bytes = std::size_t{256} << 20);

  /// Abandons it, and frees its pictures.
  void stop();

  [[nodiscard]] std::optional<Result> result() const;

 private:
  struct Shared;

  static void render(const ExportTask& task, Shared& shared, bake::ProgressListener& listener);

  std::shared_ptr<Shared> shared_;
  BackgroundWorker renderer_;
  BackgroundWorker estimator_;
};

}  // namespace mote::edit
