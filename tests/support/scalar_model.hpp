// A plain model of the engine for the tests to compare it with: one struct for each particle,
// doubles, seconds and the C library's functions. It shares only the random function with it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "effect/effect_data.hpp"
#include "mote/world.hpp"

namespace mote::test {

class ScalarModel {
 public:
  struct Body {
    std::uint32_t id = 0;
    std::uint32_t seed = 0;
    Pair x, v, anchor;
    double age = 0, lifetime = 0, size = 0, mass = 0;
    Color color;

    double moved = 0;  ///< Seconds, in the present step.
    bool newborn = true, dead = false, apex = false;
  };

  ScalarModel(const EffectData& effect, std::uint64_t seed);

  void step();

  const std::vector<Body>& bodies(std::size_t emitter) const { return sources_[emitter].bodies; }
  Counts counts(std::size_t emitter) const { return sources_[emitter].counts; }
  double size_of(std::size_t emitter, const Body& body) const;
  std::array<double, 4> color_of(std::size_t emitter, const Body& body) const;

  /// Whether some yes-or-no question was so close that floats may rightly answer it otherwise.
  bool had_close_call() const { return close_call_; }

 private:
  struct Source {
    std::vector<Body> bodies;
    Counts counts;
    SeedSequence seeds;
    std::uint32_t number = 0, id = 0, starts = 0;
    double rate_start = kEndless, next_birth = kEndless;
    int rate_births = 0;
  };

  bool exceeds(double a, double b, double margin);
  Body* spawn_body(std::size_t emitter, std::uint32_t seed, Pair place, double ago,
                   double heading = 0);
  void emit(std::size_t emitter);
  Pair acceleration(std::size_t emitter, const Body& body);
  void apply_kill_radius(std::size_t emitter, Body& body, Pair from);
  void apply_bounds(std::size_t emitter, Body& body);
  void move(std::size_t emitter, Body& body, double dt);
  bool fire(std::size_t emitter, const Body& parent, std::size_t index, double at_age,
            int occurrence);
  void run_events(std::size_t emitter, std::size_t index);
  void run_generation(bool newborns);
  void integrate_newborns();

  const EffectData& effect_;
  double h_;
  long steps_ = 0;
  std::vector<Source> sources_;
  bool close_call_ = false;
};

}  // namespace mote::test
