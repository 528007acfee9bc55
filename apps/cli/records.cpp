#include "cli/records.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <vector>

#include "encode/json_string.hpp"

namespace mote::cli {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 16;

/// Text that starts like a formula gets a leading apostrophe, so that spreadsheets do not evaluate
/// it.
std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of("\",;\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string json_members(const Counts& counts) {
  return fmt::format(R"("alive": {}, "emitted": {}, "dropped": {})", counts.alive, counts.emitted,
                     counts.dropped);
}

}  // namespace

void write_particles(const bake::Playback& playback, TextOutput& output) {
  std::vector<std::string> starts;  // of each emitter's rows
  starts.reserve(playback.effect().emitter_count());
  for (std::size_t emitter = 0; emitter < playback.effect().emitter_count(); ++emitter) {
    starts.push_back(
        fmt::format("{},{}", playback.time(), csv_text(playback.effect().emitter_name(emitter))));
  }

  fmt::memory_buffer rows;
  const auto flush = [&] {
    output.write({rows.data(), rows.size()});
    rows.clear();
  };
  playback.world().for_each_particle(playback.effect(), [&](const Particle& p) {
    const auto frame = static_cast<float>(p.frame);
    fmt::format_to(fmt::appender(rows), FMT_COMPILE("{},{}"), starts[p.emitter], p.id);
    for (const float value : {p.position.x, p.position.y, p.velocity.x, p.velocity.y, p.age,
                              p.lifetime, p.size, p.rotation, p.r, p.g, p.b, p.a, frame, p.mass}) {
      fmt::format_to(fmt::appender(rows), FMT_COMPILE(",{}"), value + 0.0F);  // -0 + 0 is 0
    }
    rows.push_back('\n');
    if (rows.size() >= kBlockBytes) flush();
  });
  flush();
}

void write_stats(const bake::Playback& playback, TextOutput& output) {
  std::string emitters;
  for (std::size_t emitter = 0; emitter < playback.effect().emitter_count(); ++emitter) {
    emitters += fmt::format("{}{}: {{{}}}", emitter == 0 ? "" : ", ",
                            encode::json_string(playback.effect().emitter_name(emitter)),
                            json_members(playback.world().counts(playback.effect(), emitter)));
  }
  std::string bodies;
  if (const std::optional<Mechanics> sums = playback.world().mechanics(playback.effect())) {
    bodies = fmt::format(
        R"(, "energy": {}, "kinetic_energy": {}, "momentum": [{}, {}], "crowded": {})",
        sums->kinetic_energy + sums->potential_energy, sums->kinetic_energy, sums->momentum_x,
        sums->momentum_y, playback.world().crowded(playback.effect()));
  }
  output.write(
      fmt::format(R"({{"time": {}, "steps": {}, {}, "hash": "{:016x}", "emitters": {{{}}}{}}}{})",
                  playback.time(), playback.world().steps(), json_members(playback.counts()),
                  playback.world().hash(), emitters, bodies, '\n'));
}

}  // namespace mote::cli
