// A game written against mote 0.2. It plays the scene and the compiled effect of that release, and
// expects to arrive where the snapshot of that release is, and to go on alike from all three.
//
//   client SCENE SNAPSHOT COMPILED [--write]

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <mote/compiled.hpp>
#include <mote/draw_list.hpp>
#include <mote/film.hpp>
#include <mote/scene.hpp>
#include <mote/shading.hpp>
#include <mote/world.hpp>
#include <vector>

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "expected: %s\n", what);
  ++failures;
}

std::vector<char> read_file(const char* name) {
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

struct Handles {
  mote::Instance first, slow;
  mote::ColliderId map, platform;
};

Handles play(mote::World& world, const mote::Effect& effect) {
  using Shape = mote::WorldCollider::Shape;
  const std::uint8_t tiles[] = {0, 1, 1, 1};
  const mote::Vec2 corners[] = {{-20, 0}, {0, -10}, {20, 0}};
  const mote::Param strong[] = {{"power", 1.5}};

  Handles handles;
  handles.map = world.add({.shape = Shape::tiles,
                           .position = {0, 900},
                           .size = {16, 16},
                           .tiles = tiles,
                           .columns = 2});
  handles.platform = world.add({.shape = Shape::polygon, .position = {0, 700}, .points = corners});
  world.preload(effect);
  handles.first = world.play(effect, {.seed = 7});
  handles.slow =
      world.play(effect, {.position = {500, 0}, .layer = 1, .variant = "ice", .params = strong});
  world.set_time_scale(handles.slow, 0.5F);
  for (int step = 1; step <= 40; ++step) {
    world.move_collider(handles.platform, {static_cast<float>(step), 700}, 2);
    if (step == 10) world.set_tile(handles.map, 0, 0, true);
    if (step == 20) world.set_param(handles.first, "power", 0.5);
    if (step == 30) world.kill_particle(handles.first, effect.find_emitter("swarm").value(), 3);
    world.step();
  }
  return handles;
}

std::vector<mote::Particle> particles_of(const mote::World& world, const mote::Effect& effect) {
  std::vector<mote::Particle> all;
  world.for_each_particle(effect, [&](const mote::Particle& p) { all.push_back(p); });
  std::stable_sort(all.begin(), all.end(),
                   [](const auto& a, const auto& b) { return a.instance.id < b.instance.id; });
  return all;
}

bool are_alike(const std::vector<mote::Particle>& ours, const std::vector<mote::Particle>& theirs) {
  const auto near = [](float x, float y) { return std::abs(x - y) <= 0.05F; };
  return ours.size() > 50 &&
         std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                    [&](const mote::Particle& a, const mote::Particle& b) {
                      return a.instance == b.instance && a.emitter == b.emitter && a.id == b.id &&
                             near(a.position.x, b.position.x) && near(a.position.y, b.position.y) &&
                             near(a.age, b.age) && near(a.size, b.size) && near(a.b, b.b);
                    });
}

// These follow from the scene alone, so they hold even if the three worlds are wrong alike.
void check_meaning(const mote::World& world, const mote::Effect& effect, mote::Instance first) {
  int comets = 0;
  for (const mote::Particle& p : particles_of(world, effect)) {
    const auto is = [&](const char* name) { return effect.find_emitter(name) == p.emitter; };
    if (is("comet")) {
      expect(p.instance == first ? p.r == 1 : p.b == 1, "each instance has its variant's colour");
      ++comets;
    }
    if (p.instance != first) continue;
    if (is("swarm")) {
      expect(std::abs(std::hypot(p.position.x + 60, p.position.y - 50) - 40) < 0.01F && p.id != 3,
             "the swarm rests on its ring");
    }
    if (is("grains")) expect(std::abs(p.position.y - 97) < 0.5F, "the grains lie on the tiles");
    if (is("drops")) expect(std::abs(p.position.y - 28) < 0.1F, "the drops fly freely");
    if (is("bird")) expect(std::abs(p.position.x - 40) < 0.1F, "the bird cruises");
  }
  expect(comets > 0, "comets");
  // The area under the rate is 30 t^2, at 0.8 s and at 0.4 s.
  expect(world.counts(effect, 0).emitted == 19 + 4, "the births of a keyed rate");
}

void check_drawing(mote::World& world, const mote::Effect& effect, const Handles& handles) {
  mote::DrawList list;
  list.collect(world, {.min_layer = 1});
  expect(!list.quads().empty() && list.details().size() == list.quads().size(), "shaded quads");
  const auto has = [&](mote::Material material) {
    return std::count(list.materials().begin(), list.materials().end(), material) > 0;
  };
  expect(has(mote::Material::shaded) && has(mote::Material::liquid), "both materials");
  expect(world.bounds(handles.slow).value().left > 300, "the bounds of an instance");
  world.set_visible(handles.slow, false);
  list.collect(world, {.min_layer = 1});
  expect(list.quads().empty(), "a hidden instance");

  mote::Film film(effect.canvas());
  const mote::Picture picture = film.shoot(world, 1.2);
  expect(picture.width == 160 && picture.pixels[0] == mote::Color{16, 32, 48, 255}, "the canvas");
  expect(picture.pixels[60 * 160 + 80] != picture.pixels[0], "the start of the bolt");
}

void check_rollback(mote::World& world, const mote::Effect& effect) {
  mote::Checkpoint checkpoint;
  world.checkpoint(checkpoint);
  const std::uint64_t hash = world.hash();
  const mote::Instance cosmetic = world.play(effect, {.cosmetic = true});
  expect(world.hash() == hash, "a cosmetic instance is not in the hash");
  world.set_density(0.5F);
  world.step();
  expect(world.rollback(checkpoint) == mote::Restored::ok && world.hash() == hash, "a rollback");
  expect(world.playing(cosmetic) && !world.unload(effect), "the cosmetic instance plays on");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const mote::LoadResult loaded = mote::load_scene(argv[1]);
  for (const mote::Diagnostic& fault : loaded.diagnostics) expect(false, to_string(fault).c_str());
  const mote::Effect scene = loaded.effect.value();
  const std::vector<char> file = read_file(argv[3]);
  const mote::Effect compiled = mote::load_compiled(std::as_bytes(std::span(file))).effect.value();

  const mote::WorldOptions options{.step_rate = scene.step_rate()};
  mote::World played(options);
  mote::World shipped(options);
  const Handles handles = play(played, scene);
  play(shipped, compiled);
  if (argc > 4) {
    std::vector<char> bytes(played.save({}));
    played.save(std::as_writable_bytes(std::span(bytes)));
    std::ofstream(argv[2], std::ios::binary).write(bytes.data(), std::ssize(bytes));
  }
  expect(shipped.hash() == played.hash(), "the compiled effect plays as its scene does");

  const std::vector<char> snapshot = read_file(argv[2]);
  mote::World restored(options);
  expect(restored.restore(std::as_bytes(std::span(snapshot)), {&compiled, 1}) == mote::Restored::ok,
         "the snapshot is restored");
  expect(restored.steps() == 40 && restored.param(handles.slow, "power").value().number == 1.5,
         "its clock, its handles and its parameters");
  expect(are_alike(particles_of(played, scene), particles_of(restored, compiled)),
         "the scene plays as it did");
  check_meaning(restored, compiled, handles.first);

  for (mote::World* world : {&played, &restored}) {
    world->set_variant(handles.first, "ice");
    world->stop_emitter(handles.slow, 0);
    world->advance_to(1.2);
  }
  expect(are_alike(particles_of(played, scene), particles_of(restored, compiled)),
         "the snapshot plays on as the scene does");

  check_drawing(restored, compiled, handles);
  check_rollback(restored, compiled);
  return failures == 0 ? 0 : 1;
}
