// For a build without exceptions: invalid data gives an error, and a wrong call is fatal.
#include <mote/mote.h>

#include <cstdio>
#include <cstdlib>

int main() {
  mote_set_fatal_error_handler([](const char* message) {
    std::printf("fatal: %s\n", message);
    std::exit(3);
  });
  mote_error error;
  if (mote_load_compiled("\x89motefx\n", 8, &error) == nullptr) std::puts(error.message);

  mote_builder* const builder = mote_builder_create(nullptr);
  mote_builder_number(builder, "emitter.7.rate", 1);
  if (mote_build(builder, nullptr, nullptr, &error) == nullptr) std::puts(error.message);
  mote_builder_destroy(builder);

  mote_world_options options;
  mote_world_defaults(&options, sizeof options);
  options.step_rate = -1;
  mote_world_destroy(mote_world_create(&options, nullptr));
}
