// Loads scenes with mote::scene, which has no fonts and no importers.
#include <mote/scene.hpp>
#include <string>

int main(int argc, char** argv) {
  const mote::LoadOptions options{{"emitter.sprite=" + std::string(argv[argc - 1])}};
  if (!mote::parse_basic_scene("[[emitter]]\nburst = 1", "scene", options).effect) return 1;
  if (mote::built_in_scenes().empty()) return 1;

  const char* text = "emitter = { shape = { type = 'text', text = 'mote' } }";
  const mote::LoadResult result = mote::parse_basic_scene(text, "scene");
  return result.diagnostics.at(0).cause.ends_with("mote::io") ? 0 : 1;
}
