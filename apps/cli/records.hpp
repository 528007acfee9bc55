// The output of `mote simulate`: particles as CSV, or statistics as JSON.
#pragma once

#include <string>
#include <string_view>

#include "bake/playback.hpp"
#include "cli/console.hpp"

namespace mote::cli {

inline constexpr std::string_view kCsvHeader =
    "time,emitter,id,x,y,vx,vy,age,lifetime,size,rotation,r,g,b,a,frame,mass\n";

/// Writes a row for each live particle.
void write_particles(const bake::Playback& playback, TextOutput& output);

/// Writes one JSON object on one line.
void write_stats(const bake::Playback& playback, TextOutput& output);

}  // namespace mote::cli
