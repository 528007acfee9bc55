#include "cli/records.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <vector>

namespace mote::cli {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 16;

/// A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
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

void write_particles(const Stage& stage, TextOutput& output) {
  std::vector<std::string> starts;  // of each emitter's rows
  for (std::size_t emitter = 0; emitter < stage.effect.emitter_count(); ++emitter) {
    starts.push_back(
        fmt::format("{},{}", stage.time(), csv_text(stage.effect.emitter_name(emitter))));
  }

  fmt::memory_buffer rows;
  const auto flush = [&] {
    output.write({rows.data(), rows.size()});
    rows.clear();
  };
  stage.world.for_each_particle(stage.effect, [&](const Particle& p) {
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

void write_stats(const Stage& stage, TextOutput& output) {
  std::string emitters;
  for (std::size_t emitter = 0; emitter < stage.effect.emitter_count(); ++emitter) {
    emitters += fmt::format("{}{}: {{{}}}", emitter == 0 ? "" : ", ",
                            json_string(stage.effect.emitter_name(emitter)),
                            json_members(stage.world.counts(stage.effect, emitter)));
  }
  std::string bodies;
  if (const std::optional<Mechanics> sums = stage.world.mechanics(stage.effect)) {
    bodies =
        fmt::format(R"(, "energy": {}, "kinetic_energy": {}, "momentum": [{}, {}], "crowded": {})",
                    sums->kinetic_energy + sums->potential_energy, sums->kinetic_energy,
                    sums->momentum_x, sums->momentum_y, stage.world.crowded(stage.effect));
  }
  output.write(
      fmt::format(R"({{"time": {}, "steps": {}, {}, "hash": "{:016x}", "emitters": {{{}}}{}}}{})",
                  stage.time(), stage.world.steps(), json_members(stage.totals()),
                  stage.world.hash(), emitters, bodies, '\n'));
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (const auto code = static_cast<unsigned char>(letter); code < ' ') {
      quoted += fmt::format("\\u{:04x}", code);
      continue;
    }
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace mote::cli
