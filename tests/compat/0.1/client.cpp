// A game written against mote 0.1. It plays the scene of that release, and expects to arrive where
// the snapshot of that release is, and to go on alike from both.
//
//   client SCENE SNAPSHOT [--write]

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <mote/builder.hpp>
#include <mote/draw_list.hpp>
#include <mote/film.hpp>
#include <mote/loop.hpp>
#include <mote/scene.hpp>
#include <mote/world.hpp>
#include <vector>

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "expected: %s\n", what);
  ++failures;
}

struct Handles {
  mote::Instance moving, paused;
  mote::FieldId wind;
};

Handles play(mote::World& world, const mote::Effect& effect) {
  Handles handles;
  handles.wind = world.add(
      mote::WorldField{.type = mote::WorldField::Type::wind, .strength = 0.2F, .velocity = {9, 0}});
  world.add(mote::WorldCollider{.position = {0, 400}, .size = {900, 0}});
  handles.moving = world.play(effect, {.seed = 7});
  handles.paused = world.play(effect, {.position = {40, 10},
                                       .rotation = 30,
                                       .scale = 0.5F,
                                       .mirror = true,
                                       .tint = {255, 128, 64, 255},
                                       .keep = true});
  world.move_field(handles.moving, effect.find_field("lure").value(), {50, -50});
  for (int frame = 1; frame <= 60; ++frame) {
    world.move(handles.moving, {.position = {0.55F * static_cast<float>(frame), 0}});
    if (frame == 10) world.set_rate(handles.paused, 0, 11);
    if (frame == 20) world.burst(handles.moving, effect.find_emitter("smoke").value(), 3);
    if (frame == 45) world.set_paused(handles.paused, true);
    world.update(0.02);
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

bool are_alike(const mote::Particle& a, const mote::Particle& b) {
  const auto near = [](float x, float y) { return std::abs(x - y) <= 0.01F; };
  return a.instance == b.instance && a.emitter == b.emitter && a.id == b.id &&
         near(a.position.x, b.position.x) && near(a.position.y, b.position.y) &&
         near(a.velocity.x, b.velocity.x) && near(a.velocity.y, b.velocity.y) &&
         near(a.age, b.age) && near(a.size, b.size) && near(a.r, b.r) && near(a.a, b.a);
}

bool are_alike(const mote::World& a, const mote::World& b, const mote::Effect& effect) {
  const auto ours = particles_of(a, effect);
  const auto theirs = particles_of(b, effect);
  return ours.size() > 50 &&
         std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                    [](const auto& p, const auto& q) { return are_alike(p, q); });
}

// What follows from a particle's key is not in a snapshot, so both worlds could be wrong alike.
void check_looks(const mote::World& world, const mote::Effect& effect) {
  double sums[5] = {};
  for (const mote::Particle& p : particles_of(world, effect)) {
    sums[0] += p.size;
    sums[1] += std::cos(p.rotation / 57.29578);
    sums[2] += p.r + 2 * p.g + 3 * p.b;
    sums[3] += p.a;
    sums[4] += p.frame;
  }
  constexpr double kSums[] = {666.42, 69.22, 541.03, 150.67, 213};
  for (int i = 0; i < 5; ++i) {
    if (std::abs(sums[i] - kSums[i]) > 0.05) std::fprintf(stderr, "sum %d is %.2f\n", i, sums[i]);
    expect(std::abs(sums[i] - kSums[i]) <= 0.05, "the sizes, turns, colours and frames of 0.1");
  }
}

void build_and_draw() {
  const mote::Effect effect = mote::EffectBuilder()
                                  .set("canvas.size", {16, 16})
                                  .set("emitter.dot.rate", 10)
                                  .set("emitter.dot.lifetime", 0.95)
                                  .set("emitter.dot.size", 8)
                                  .set("emitter.dot.color", "red")
                                  .build()
                                  .effect.value();
  const mote::Loop loop = mote::make_loop(effect, 1, effect.seed());
  mote::World world;
  world.play(loop.effect);
  mote::Film film(effect.canvas());
  const mote::Picture picture = film.shoot(world, loop.start + 1);
  expect(picture.pixels[8 * 16 + 8] == mote::Color{255, 0, 0, 255}, "a red dot");
  mote::DrawList list;
  list.collect(world, {.mesh = true});
  expect(list.quads().size() == 10 && list.mesh().indices.size() == 60, "ten quads");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const mote::LoadResult loaded = mote::load_scene(argv[1]);
  for (const mote::Diagnostic& fault : loaded.diagnostics) expect(false, to_string(fault).c_str());
  const mote::Effect effect = loaded.effect.value();

  mote::ThreadPool pool(2);
  const mote::WorldOptions options{.step_rate = effect.step_rate(), .execution = {&pool}};
  mote::World played(options);
  const Handles handles = play(played, effect);
  if (argc > 3) {
    std::vector<char> bytes(played.save({}));
    played.save(std::as_writable_bytes(std::span(bytes)));
    std::ofstream(argv[2], std::ios::binary).write(bytes.data(), std::ssize(bytes));
  }

  std::ifstream file(argv[2], std::ios::binary);
  const std::vector<char> snapshot(std::istreambuf_iterator<char>(file), {});
  mote::World restored(options);
  expect(restored.restore(std::as_bytes(std::span(snapshot)), {&effect, 1}) == mote::Restored::ok,
         "the snapshot is restored");
  expect(restored.steps() == 60 && restored.playing(handles.paused), "its clock and its handles");
  expect(are_alike(played, restored, effect), "the scene plays as it did");
  check_looks(restored, effect);

  for (mote::World* world : {&played, &restored}) {
    world->set_paused(handles.paused, false);
    world->remove(handles.wind);
    world->stop(handles.moving);
    world->advance_to(1.8);
  }
  expect(are_alike(played, restored, effect), "the snapshot plays on as the scene does");
  expect(!restored.events().empty() && restored.events().size() == played.events().size(),
         "the same events");

  build_and_draw();
  return failures == 0 ? 0 : 1;
}
