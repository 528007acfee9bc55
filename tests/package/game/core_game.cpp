// Builds an effect, plays it, and prints a hash that must be the same however mote was obtained.
#include <cstdio>
#include <mote/builder.hpp>
#include <mote/draw_list.hpp>
#include <mote/world.hpp>

int main() {
  mote::EffectBuilder builder;
  builder.set("emitter.sparks.rate", 2000)
      .set("emitter.sparks.lifetime", {1, 2})
      .set("emitter.sparks.speed", {50, 200})
      .set("emitter.sparks.spread", 180)
      .set("emitter.sparks.gravity", {0, 90})
      .set("emitter.sparks.sprite", "spark")
      .set("field.eddies.type", "turbulence");

  mote::ThreadPool pool(2);
  mote::World world({.execution = {.jobs = &pool}});
  world.play(builder.build().effect.value());
  world.advance_to(3);
  mote::DrawList list;
  list.collect(world);
  std::printf("%zu quads, state %llx, atlas %llx\n", list.quads().size(),
              static_cast<unsigned long long>(world.hash()),
              static_cast<unsigned long long>(list.atlas().version));

  const mote::LoadResult rejected = builder.set("emitter.sparks.sprite", "sparc").build();
  std::puts(to_string(rejected.diagnostics.at(0)).c_str());
}
