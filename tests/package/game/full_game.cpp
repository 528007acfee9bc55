// Uses each of the other libraries that a game may link.
#include <algorithm>
#include <mote/film.hpp>
#include <mote/gl.hpp>
#include <mote/scene.hpp>
#include <mote/world.hpp>
#include <stdexcept>

int main() {
  const char* scene = "emitter = { burst = 500, shape = { type = 'text', text = 'mote' } }";
  const mote::Effect effect = mote::parse_scene(scene, "scene").effect.value();
  if (mote::parse_basic_scene(scene, "scene").effect) return 1;
  mote::World world;
  world.play(effect);
  mote::Film film(effect.canvas());
  const mote::Picture picture = film.shoot(world, 0.5);
  const auto is_lit = [](mote::Color pixel) { return pixel.r > 0; };
  if (std::none_of(picture.pixels.begin(), picture.pixels.end(), is_lit)) return 1;

  try {
    const mote::GlRenderer renderer([](const char* /*name*/) -> void* { return nullptr; });
    return 1;
  } catch (const std::runtime_error&) {
    return 0;  // there is no GL, and the exception has crossed from the library
  }
}
