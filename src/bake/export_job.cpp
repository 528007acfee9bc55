#include "bake/export_job.hpp"

#include <utility>

namespace mote::bake {

ExportJob::ExportJob(const Effect& effect, Request request)
    : request_(std::move(request)), thread_([this, effect] { run(effect); }) {}

ExportJob::~ExportJob() {
  cancel();
  thread_.join();
}

void ExportJob::run(const Effect& effect) try {
  run_bake(effect, request_, *this);
  state_ = State::done;
} catch (const std::exception& error) {
  messages_.emplace_back(error.what());
  state_ = cancelled_ ? State::cancelled : State::failed;
}

void ExportJob::update(double done) {
  if (cancelled_) throw std::runtime_error("cancelled");
  progress_ = total_ > 0 ? done / total_ : 1;
}

}  // namespace mote::bake
