// Prints the microseconds of a frame, which is an update and its quads, and the number of quads.
// frame.py and csharp/ do the same. The figure is the best of 300 runs of 60 frames.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "mote/draw_list.hpp"
#include "mote/scene.hpp"
#include "mote/world.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  mote::World world;
  world.play(mote::load_basic_scene(argv[1]).effect.value());
  world.advance_to(4);
  mote::DrawList list;
  double best = 1e9;
  std::size_t quads = 0;
  for (int run = 0; run < 300; ++run) {
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < 60; ++frame) {
      world.update(1.0 / 60);
      list.collect(world);
      quads = list.quads().size();
    }
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    best = std::min(best, time.count() / 60);
  }
  std::printf("%.2f %zu\n", best, quads);
}
