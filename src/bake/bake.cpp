#include "bake/bake.hpp"

#include "bake/destination.hpp"
#include "bake/frame_sequence.hpp"
#include "bake/size_limit.hpp"
#include "encode/json_string.hpp"
#include "sim/world/dropped_births.hpp"

namespace mote::bake {

void run_bake(const Effect& effect, const Request& request, ProgressListener& listener) {
  if (request.max_size) return bake_within_size(effect, request, listener);

  // The output is opened first, so that a bad request fails before the prewarm and the loop search.
  const Plan plan = plan_bake(request, effect.canvas());
  const Image backdrop = load_backdrop(request);
  Destination destination = open_destination(request, plan, listener);
  for (const std::string& warning : destination.warnings) listener.warn(warning);
  if (listener.wants_output_closed()) {
    destination.writer.reset();
    listener.closed();
  }
  const RenderJob job(effect, request, plan, backdrop);
  FrameSequence frames(job);
  if (!destination.writer) destination = open_destination(request, plan, listener);

  frames.render(listener, [&](const Picture& picture) {
    destination.writer->add(picture);
    return true;
  });
  listener.end();
  destination.writer->finish();
  for (const std::string& warning : frames.warnings()) listener.warn(warning);
}

std::vector<std::string> limit_warnings(const Playback& playback) {
  const Effect& effect = playback.effect();
  std::string beyond_capacity;
  std::string in_chains;
  for (std::size_t emitter = 0; emitter < effect.emitter_count(); ++emitter) {
    const auto list = [&](std::uint64_t count, std::string& text) {
      if (count == 0) return;
      if (!text.empty()) text += ", ";
      text += std::to_string(count) + " in " + encode::json_string(effect.emitter_name(emitter));
    };
    const std::uint64_t chained = sim::dropped_in_chains(playback.world(), effect, emitter);
    list(chained, in_chains);
    list(playback.world().counts(effect, emitter).dropped - chained, beyond_capacity);
  }
  std::vector<std::string> warnings;
  if (playback.world().crowded(effect) > 0) {
    warnings.emplace_back(
        "particles piled up beyond the cap on neighbours, so some pairs were left out");
  }
  if (!in_chains.empty()) {
    warnings.push_back("births were dropped (" + in_chains +
                       ") to end a chain of spawns: the children spawn again at the moment of "
                       "their birth, as when they are born outside the bounds and die there");
  }
  if (!beyond_capacity.empty()) {
    warnings.push_back("births were dropped (" + beyond_capacity +
                       "); a higher capacity would keep them");
  }
  return warnings;
}

}  // namespace mote::bake
