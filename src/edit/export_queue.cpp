#include "edit/export_queue.hpp"

#include "platform/files.hpp"

namespace mote::edit {

namespace fs = std::filesystem;
using State = bake::ExportJob::State;

ExportQueue::~ExportQueue() {
  job_.reset();
  for (; !new_folders_.empty(); new_folders_.pop_back()) {
    std::error_code not_empty;
    remove(new_folders_.back(), not_empty);
  }
}

void ExportQueue::start(const ExportTask& task) try {
  fs::path folder;
  for (const fs::path& part : fs::path(task.request.output).parent_path()) {
    if (std::error_code error; exists(symlink_status(folder /= part, error))) continue;
    platform::create_folder(folder);
    new_folders_.push_back(folder);
  }
  job_ = std::make_unique<bake::ExportJob>(task.effect, task.request);
} catch (const std::runtime_error& error) {
  errors_.emplace_back(error.what());
}

void ExportQueue::collect() {
  const std::unique_ptr<bake::ExportJob> job = std::move(job_);
  if (job->state() == State::failed) errors_.push_back(without_flags(job->messages().back()));
  if (job->state() != State::done) return;
  written_.push_back(job->output());
  for (const std::string& warning : job->messages()) warnings_.push_back(without_flags(warning));
}

bool ExportQueue::poll() {
  if (job_ && job_->state() != State::running) collect();
  while (!job_ && !cancelled_ && started_ < tasks_.size()) start(tasks_[started_++]);
  return job_ != nullptr;
}

double ExportQueue::progress() const {
  const double done = static_cast<double>(started_) + (job_ ? job_->progress() - 1 : 0);
  return tasks_.empty() ? 1 : done / static_cast<double>(tasks_.size());
}

void ExportQueue::cancel() {
  cancelled_ = true;
  if (job_) job_->cancel();
}

}  // namespace mote::edit
