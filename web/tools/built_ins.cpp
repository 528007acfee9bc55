// Prints, as JSON, what the npm package takes from the native reader: the built-in scenes, and the
// stencils of their `text` shapes. No browser would draw those with FreeType's very pixels.

#include <iostream>
#include <nlohmann/json.hpp>

#include "effect/shared_effect.hpp"
#include "mote/scene.hpp"

namespace {

using Json = nlohmann::ordered_json;

void add_stencil(const mote::Shape& shape, Json& stencils) {
  if (shape.type != mote::ShapeType::text) return;
  Json coverage = Json::array();
  for (const mote::Color pixel : shape.stencil.pixels) coverage.push_back(pixel.a);
  stencils.push_back({{"text", shape.text},
                      {"size", shape.font_size},
                      {"width", shape.stencil.width},
                      {"coverage", coverage}});
}

}  // namespace

int main() {
  Json scenes = Json::object();
  Json stencils = Json::array();
  for (const mote::BuiltInScene& scene : mote::built_in_scenes()) {
    scenes[std::string(scene.name)] = {
        {"summary", scene.summary}, {"category", mote::category_of(scene)}, {"text", scene.text}};
    const mote::Effect effect = mote::parse_scene(scene.text, scene.name).effect.value();
    for (const mote::Emitter& emitter : mote::data_of(effect).emitters) {
      add_stencil(emitter.shape, stencils);
      if (emitter.goal) add_stencil(emitter.goal->shape, stencils);
    }
  }
  std::cout << Json{{"version", mote::version()}, {"scenes", scenes}, {"stencils", stencils}}
            << '\n';
}
