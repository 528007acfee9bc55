#include "fuzz/targets.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "effect/shared_effect.hpp"
#include "effect/validate.hpp"
#include "import/codecs.hpp"
#include "import/importer.hpp"
#include "mote/draw_list.hpp"
#include "mote/world.hpp"
#include "support/compiled.hpp"
#include "support/game.hpp"
#include "support/random_effect.hpp"
#include "support/sandbox.hpp"
#include "support/scene_with_files.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

constexpr std::size_t kParticles = 600;
constexpr double kLongestPrewarm = 200;  // steps; longer ones are legal, but slow the search

void require(bool holds, const std::string& promise) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", promise.c_str());
  std::abort();
}

void step_and_draw(World& world) {
  DrawList list;
  for (int i = 0; i < 3; ++i) world.step();
  list.collect(world);
  world.update(1e-6);
  list.collect(world, {.markers = true, .view = Rect{-100, -100, 100, 100}});
}

bool play(const LoadResult& loaded) {
  require(loaded.effect || !loaded.diagnostics.empty(), "a refusal says why");
  if (!loaded.effect) return false;
  const Effect& effect = *loaded.effect;
  for (const Emitter& emitter : data_of(effect).emitters) {
    if (emitter.prewarm * effect.step_rate() > kLongestPrewarm) return true;
  }
  World world({.step_rate = effect.step_rate(), .max_particles = kParticles, .max_instances = 1});
  world.play(effect);
  step_and_draw(world);
  world.for_each_particle(effect, [](const Particle& p) {
    require(std::isfinite(p.position.x + p.position.y + p.velocity.x + p.velocity.y + p.size + p.a),
            "particles are finite");
  });
  return true;
}

/// Any PNG is there, and `bytes` under the name "data".
LoadOptions beside(std::string_view bytes) {
  return {.read_file = [bytes](const std::string& path) -> std::optional<std::string> {
    static const std::string png = import::encode_png({16, 16, std::vector<Color>(256, kWhite)});
    if (path == "data") return std::string(bytes);
    return path.ends_with(".png") ? std::optional(png) : std::nullopt;
  }};
}

bool scene(std::string_view bytes) {
  return !is_foreign(bytes) && play(parse_scene(bytes, "scene", beside("")));
}

bool csv(std::string_view bytes) {
  return play(parse_scene("[[emitter]]\nparticles = 'data'", "scene", beside(bytes)));
}

bool atlas(std::string_view bytes) {
  return play(
      parse_scene("[[emitter]]\nburst = 9\nsprite = {atlas = 'data'}", "scene", beside(bytes)));
}

bool palette(std::string_view bytes) {
  return play(
      parse_scene("post.palette = './data'\n[[emitter]]\nburst = 9", "scene", beside(bytes)));
}

bool foreign_effect(std::string_view bytes) {
  const ImportResult result = import::import_bytes(bytes, "data", {beside(bytes).read_file});
  require(result.scene || !result.diagnostics.empty(), "a refusal says why");
  if (!result.scene) return false;
  const auto read_file = [&](const std::string& path) -> std::optional<std::string> {
    for (const ImportedScene::File& file : result.scene->files) {
      require(file.name.find_first_of("/\\") == std::string::npos && file.name[0] != '.',
              "textures stay in the folder");
      if (file.name == path) return file.bytes;
    }
    return std::nullopt;
  };
  require(play(parse_scene(result.scene->text, "scene", {.read_file = read_file})),
          "an imported scene loads");
  return true;
}

const std::vector<Effect>& saved_effects() {
  static const std::vector<Effect> effects = [] {
    std::vector<Effect> made;
    for (std::uint64_t seed = 1; seed <= 8; ++seed)
      made.push_back(random_effect(seed, {.crowd = 0.3, .wild = true}));
    return made;
  }();
  return effects;
}

World small_world() {
  return World({.max_particles = kParticles, .max_instances = 8, .max_events = 64});
}

/// The checksum is corrected, or no input would get past it.
bool snapshot(std::string_view bytes) {
  const std::span<const std::byte> given = std::as_bytes(std::span(bytes));
  std::vector<std::byte> sealed(bytes.size() / 4 * 4 + 8);
  std::copy_n(given.begin(), sealed.size() - 8, sealed.begin());
  seal(sealed);

  World world = small_world();
  const std::uint64_t before = world.hash();
  if (world.restore(sealed, saved_effects()) != Restored::ok) {
    require(world.hash() == before, "a refused snapshot changes nothing");
    return false;
  }
  step_and_draw(world);
  return true;
}

Strings snapshots() {
  Strings seeds;
  for (const Effect& effect : saved_effects()) {
    World world = small_world();
    Game game{{effect}, seeds.size()};
    game.instances[0] = world.play(effect);
    if (seeds.size() % 2 == 0) game.add_world_objects(world);
    game.run(world, 12);
    std::string bytes(world.save({}), '\0');
    world.save(std::as_writable_bytes(std::span(bytes)));
    seeds.push_back(bytes.substr(0, bytes.size() - 8));
  }
  return seeds;
}

/// The bytes are a file's body, or no input would get past the checksum.
bool compiled(std::string_view bytes) {
  const std::string file = file_with_body(bytes);
  const LoadResult loaded = load_compiled_bytes(file);
  if (!play(loaded)) return false;
  EffectData data = data_of(*loaded.effect);
  for (const Problem& problem : validate(data)) require(problem.warning, "it is a valid scene too");
  const std::string again = compiled_bytes(*loaded.effect);
  require(load_compiled_bytes(again).effect.has_value(), "what is saved loads");
  play(parse_scene(file, "a.motefx", {{"seed=2"}, beside("").read_file}));
  return true;
}

Strings compiled_effects() {
  Strings seeds{body_of(compiled_bytes(effect_with_files({"labels.size=4"})))};
  for (const Effect& effect : saved_effects()) seeds.push_back(body_of(compiled_bytes(effect)));
  for (const BuiltInScene& built_in : built_in_scenes()) {
    std::string body = body_of(compiled_bytes(parse_scene(built_in.text, "").effect.value()));
    if (body.size() < 4096) seeds.push_back(std::move(body));
  }
  return seeds;
}

Strings samples(std::initializer_list<const char*> names) {
  Strings seeds;
  for (const char* name : names)
    seeds.push_back(contents(std::string(MOTE_SOURCE_DIR "/tests/import/files/") + name));
  return seeds;
}

/// A continuous emitter with values that it draws in each cycle.
std::string libgdx_cycles() {
  std::string text = samples({"spray.p"})[0];
  text.replace(text.find("continuous: false"), 17, "continuous: true");
  text.replace(text.find("highMin: 40"), 11, "highMin: 10");
  return text;
}

/// It contains itself, under the name that beside() gives it.
constexpr const char* kNestedGodotScene = R"([gd_scene format=3]
[ext_resource path="data" id=1]
[ext_resource path="a.png" id=2]
[sub_resource type="AnimatedTexture" id=1]
frames = 2
frame_0/texture = ExtResource(2)
[sub_resource type="Gradient" id=2]
[node name="A" type="CPUParticles2D"]
texture = SubResource(1)
color_ramp = SubResource(2)
hue_variation_max = 0.1
[node name="B" parent="." instance=ExtResource(1)]
amount = 3
[node name="C" parent="B" instance=ExtResource(1)]
)";

Strings scenes() {
  Strings seeds{
      "canvas.antialias = false\n[[emitter]]\nburst = 2\nsize = 30\ndraw = 'polygon'\narc = "
      "200\nblend = 'erase'",
      R"({"emitter": [{"burst": 5, "sprite": {"file": "a.png", "grid": [2, 2]}, "lifetime": "inf"}], "links": {}})",
      "[[emitter]]\nrate = 90\nlifetime = 1\nshape = {type = 'ring', arc = [0, 90]}\nrevolve = "
      "9\ndamping = 2\n"
      "change = [{of = 'radius', to = 0}, {of = 'angle', by = [1, 2], period = 1}]\nend_color = "
      "'red'"};
  for (const BuiltInScene& built_in : built_in_scenes()) seeds.emplace_back(built_in.text);
  return seeds;
}

Strings tables() {
  return {
      "x,y,vx,vy,mass,size,color,label\n1,2,3,4,5,6,red,Sun\n-1e3,.5,,,0,1,#123,\"a, \"\"b\"\"\"\n",
      "\xef\xbb\xbfTitle\r\n\r\nX (px);Y;Mass\r\n1.234,5;2,5;3\r\n", "x\ty\n1\t2\n"};
}

Strings palettes() {
  return {"ff8800\r\n#0a141e\r\n", "GIMP Palette\nName: Two\n#\n255 136   0\tOrange\n1 2 3\n"};
}

Strings atlases() {
  return {
      R"({"frames": {"a": {"frame": {"x": 1, "y": 1, "w": 4, "h": 6}, "rotated": true, "spriteSourceSize": {"x": 1, "y": 0, "w": 4, "h": 6}, "sourceSize": {"w": 8, "h": 8}}}, "meta": {"image": "a.png", "size": {"w": 16, "h": 16}}})",
      R"({"frames": [{"filename": "a 0", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}], "meta": {"frameTags": [{"name": "t", "from": 0, "to": 0, "direction": "pingpong"}]}})",
      R"(<TextureAtlas imagePath="a.png"><SubTexture name="a" x="0" y="0" width="8" height="4" frameX="-1" frameY="0" frameWidth="9" frameHeight="9" rotated="true"/></TextureAtlas>)",
      R"({"textures": [{"image": "a.png", "frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]}, {"image": "b.png", "scale": 2, "frames": {"b": {"frame": {"x": 1, "y": 1, "w": 2, "h": 3}}}}]})",
      "a.png\nsize: 16,16\na\n  rotate: true\n  xy: 1, 2\n  size: 3, 4\n  orig: 6, 6\n  offset: 1, "
      "1\n  index: 2\n\nb.png\nb\nbounds:0,0,4,4\noffsets:1,0,5,5\n"};
}

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
  static constexpr FuzzTarget kTargets[] = {
      {"scene", scene, scenes},
      {"csv", csv, tables},
      {"atlas", atlas, atlases},
      {"palette", palette, palettes},
      {"snapshot", snapshot, snapshots},
      {"motefx", compiled, compiled_effects},
      {"plist", foreign_effect,
       [] {
         return samples({"jet.plist", "jet-binary.plist"});
       }},
      {"pex", foreign_effect, [] { return samples({"jet.pex"}); }},
      {"libgdx", foreign_effect,
       [] {
         return Strings{samples({"spray.p"})[0], libgdx_cycles()};
       }},
      {"pixi", foreign_effect,
       [] {
         return samples({"fan.json", "fountain.json", "shockwave.json", "wave.json"});
       }},
      {"particles_js", foreign_effect, [] { return samples({"dots.json"}); }},
      {"ts_particles", foreign_effect,
       [] {
         return samples({"confetti.json", "drift.json"});
       }},
      {"godot", foreign_effect,
       [] {
         Strings seeds = samples({"embers.tscn", "puff.tscn", "rockets.tscn", "whirl.tscn",
                                  "beacon.tscn", "comets.tscn"});
         seeds.emplace_back(kNestedGodotScene);
         return seeds;
       }},
  };
  return kTargets;
}

}  // namespace mote::test
