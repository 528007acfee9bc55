// The least that a game ships: the core and one compiled effect. It prints the state's hash.
#include <cinttypes>
#include <cstdio>
#include <mote/compiled.hpp>
#include <mote/draw_list.hpp>
#include <mote/world.hpp>
#include <vector>

int main(int argc, char** argv) {
  std::FILE* const file = argc == 2 ? std::fopen(argv[1], "rb") : nullptr;
  if (file == nullptr) return 2;
  std::vector<std::byte> bytes(1 << 20);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  std::fclose(file);

  const mote::LoadResult loaded = mote::load_compiled(bytes, argv[1]);
  if (!loaded.effect) {
    std::puts(to_string(loaded.diagnostics.at(0)).c_str());
    return 1;
  }
  const mote::Effect& effect = *loaded.effect;
  mote::World world({.step_rate = effect.step_rate()});
  world.play(effect, {.seed = effect.seed()});
  world.advance_to(2);
  mote::DrawList list;
  list.collect(world);
  std::printf("%016" PRIx64 "\n", world.hash());
  return list.quads().empty() ? 1 : 0;
}
