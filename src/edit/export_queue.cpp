#include "edit/export_queue.hpp"

namespace mote::edit {

using State = bake::ExportJob::State;

void ExportQueue::start(const ExportTask& task) try {
  folders_.create_for(task.request.output);
  job_ = std::make_unique<bake::ExportJob>(task.effect, task.request);
} catch (const std::runtime_error& error) {
  errors_.emplace_back(error.what());
}

void ExportQueue::collect() {
  const std::unique_ptr<bake::ExportJob> job = std::move(job_);
  if (job->state() == State::failed) errors_.push_back(job->messages().back());
  if (job->state() != State::done) return;
  written_.push_back(job->output());
  const auto& messages = job->messages();
  warnings_.insert(warnings_.end(), messages.begin(), messages.end());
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
