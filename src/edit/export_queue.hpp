// Runs exports one after another, on a background thread.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bake/export_job.hpp"
#include "edit/export_edits.hpp"
#include "platform/output_folders.hpp"

namespace mote::edit {

/// It makes missing folders. A task that fails does not stop the rest. The destructor cancels.
class ExportQueue {
 public:
  explicit ExportQueue(std::vector<ExportTask> tasks) : tasks_(std::move(tasks)) {}

  /// Starts the next task if the last has ended. Returns false once none is left.
  bool poll();

  /// From 0 to 1.
  [[nodiscard]] double progress() const;

  /// The files that are finished stay.
  void cancel();
  [[nodiscard]] bool cancelled() const { return cancelled_; }

  [[nodiscard]] const std::vector<std::string>& written() const { return written_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] const std::vector<std::string>& errors() const { return errors_; }

 private:
  void start(const ExportTask& task);
  void collect();

  std::vector<ExportTask> tasks_;
  std::size_t started_ = 0;
  platform::OutputFolders folders_;  ///< It outlives the job, whose unfinished file goes first.
  std::unique_ptr<bake::ExportJob> job_;
  bool cancelled_ = false;
  std::vector<std::string> written_;
  std::vector<std::string> warnings_;
  std::vector<std::string> errors_;
};

}  // namespace mote::edit
