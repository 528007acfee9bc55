// A world as text: its particles in CSV, or its counts in JSON.
#pragma once

#include <string>
#include <string_view>

#include "cli/console.hpp"
#include "cli/stage.hpp"

namespace mote::cli {

inline constexpr std::string_view kCsvHeader =
    "time,emitter,id,x,y,vx,vy,age,lifetime,size,rotation,r,g,b,a,frame,mass\n";

/// A row for each live particle.
void write_particles(const Stage& stage, TextOutput& output);

/// One object, on one line.
void write_stats(const Stage& stage, TextOutput& output);

/// In quotes, with escapes.
std::string json_string(std::string_view text);

}  // namespace mote::cli
