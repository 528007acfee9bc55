// Builds an effect and plays it, through the C API.
#include <mote/mote.h>

int main(void) {
  mote_builder* builder = mote_builder_create(NULL);
  mote_builder_number(builder, "emitter.sparks.burst", 50);
  mote_effect* effect = mote_build(builder, NULL, NULL, NULL);
  mote_effect* fire = mote_load_built_in("fire", NULL, NULL);
  mote_world* world = mote_world_create(NULL, NULL);
  mote_play(world, effect, NULL, NULL);
  mote_step(world);
  const bool played = fire != NULL && mote_get_counts(world, effect, 0).alive == 50;

  mote_world_destroy(world);
  mote_effect_destroy(fire);
  mote_effect_destroy(effect);
  mote_builder_destroy(builder);
  return played ? 0 : 1;
}
