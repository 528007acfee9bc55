// A plain model of the engine for the tests to compare it with: one struct for each particle,
// doubles, seconds and the C library's functions. It shares with the engine the random function,
// and four helpers that read a scene: field_strength, acts_on, is_spawned and is_delayed.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "effect/effect_data.hpp"
#include "mote/world.hpp"
#include "support/model_animation.hpp"

namespace mote::test {

class ScalarModel {
 public:
  struct Pose {
    Pair position;
    double radians = 0;
  };

  struct Body {
    std::uint32_t id = 0;
    std::uint32_t seed = 0;
    Pair x, v, anchor;
    double age = 0, lifetime = 0, size = 0, mass = 0;
    Color color;
    std::shared_ptr<const Emitter> born;  ///< Its emitter, with the keys as they were at its birth.
    Pair goal;
    Pose carrier;  ///< Where its emitter last was, if that carries it.
    Pair path;     ///< Its mean velocity in the present step.

    double moved = 0;  ///< Seconds, in the present step.
    bool newborn = true, dead = false, apex = false;
  };

  ScalarModel(const EffectData& effect, std::uint64_t seed);

  void step();
  void set_number(std::size_t parameter, double value) { parameters_[parameter].value[0] = value; }

  const std::vector<Body>& bodies(std::size_t emitter) const { return sources_[emitter].bodies; }
  Counts counts(std::size_t emitter) const { return sources_[emitter].counts; }
  static double size_of(const Body& body);
  static std::array<double, 4> color_of(const Body& body);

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
    double area_left = 0;                     ///< Under a keyed rate, until the next birth.
    double counted = 0;                       ///< The time up to which that has been counted.
    std::shared_ptr<const Emitter> constant;  ///< Set if no key is driven.
  };

  /// Where a birth comes from.
  struct Origin {
    Pair place;
    double ago = 0;
    double heading = 0;
    bool is_child = false;
    SeedSequence seeds;
    std::uint32_t number = 0;
    int index = 0, burst = 0;  ///< Its place in a burst of that size, or 0 for a rate.
  };

  /// An event, with all that its children need.
  struct Event {
    std::size_t emitter;
    Origin origin;
    Pair velocity;
    std::optional<Color> color;
    double wait = 0;
    bool newborn = true;
  };

  bool exceeds(double a, double b, double margin);
  double clock(std::size_t emitter) const;
  const Emitter& live(std::size_t emitter) const;
  const Field& live_field(std::size_t field) const;
  Pose pose(std::size_t emitter, double seconds);
  Pair emitter_velocity(std::size_t emitter, double seconds);
  Body* spawn_body(std::size_t emitter, const Origin& origin);
  void spawn_children(const Event& event);
  double next_keyed_birth(std::size_t emitter, double until);
  void emit(std::size_t emitter);
  void steer(std::size_t emitter, Body& body, Pair from);

  Pair acceleration(std::size_t emitter, const Body& body);
  void apply_kill_radius(std::size_t emitter, Body& body, Pair from);
  void apply_bounds(Body& body);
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
  Parameters parameters_;
  long first_step_ = 0;
  std::vector<Animated<Emitter>> emitters_;
  std::vector<Animated<Field>> fields_;
  std::map<std::size_t, ReferencePath> paths_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Event>>
      waiting_;  ///< By emitter and spawn.
  bool close_call_ = false;
};

}  // namespace mote::test
