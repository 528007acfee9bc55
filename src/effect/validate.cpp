#include "effect/validate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/strings.hpp"
#include "effect/capacity.hpp"
#include "effect/driven_tables.hpp"
#include "effect/export_schema.hpp"
#include "effect/field_types.hpp"
#include "effect/outline.hpp"
#include "effect/schema.hpp"
#include "effect/step_cost.hpp"
#include "effect/validate_drivers.hpp"
#include "effect/validate_values.hpp"
#include "effect/warnings.hpp"

namespace mote {
namespace {

constexpr const char* kTooFewPoints = "a path needs at least 2 points";

/// Checks the rules that involve several keys. It skips the values that are already known to be
/// bad.
class RuleChecker {
 public:
  RuleChecker(const EffectData& effect, const std::vector<Path>& bad,
              std::vector<Problem>& problems)
      : effect_(effect),
        bad_(bad),
        problems_(problems),
        names_known_(!is_within({"emitter"}, bad)) {
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
      names_.push_back(name_of(effect, i));
      if (is_within({"emitter", i, "name"}, bad)) names_known_ = false;
    }
  }

  /// Returns whether the effect is valid so far, which check_capacity() needs.
  bool check() {
    const Pair size = effect_.canvas.size;
    if (size.x * size.y > limits::kCanvasPixels) {
      fail({"canvas", "size"}, "is " + format_number(size.x * size.y) + " pixels; the limit is " +
                                   format_number(limits::kCanvasPixels));
    }
    if (effect_.bounds) check_names({"bounds", "emitters"}, effect_.bounds->emitters);
    if (effect_.links) check_names({"links", "emitters"}, effect_.links->emitters);
    if (effect_.collisions) check_names({"collisions", "emitters"}, effect_.collisions->emitters);
    if (effect_.fluid) check_fluid();
    if (effect_.flock) check_names({"flock", "emitters"}, effect_.flock->emitters);
    if (effect_.gravitation) {
      check_names({"gravitation", "emitters"}, effect_.gravitation->emitters);
    }
    for (std::size_t i = 0; i < effect_.colliders.size(); ++i) check_collider(i);
    for (std::size_t i = 0; i < effect_.emitters.size(); ++i) check_emitter(i);
    for (std::size_t i = 0; i < effect_.fields.size(); ++i) check_field(i);
    return bad_.empty() && problems_.empty();
  }

  /// For an effect with its driven keys at their widest. Returns whether there is no error.
  bool check_capacity(const Capacities& capacities) {
    check_totals(capacities.emitters, capacities.waiting);
    return problems_.empty() || problems_[0].warning;
  }

 private:
  void fail(Path path, std::string cause) {
    if (!is_within(path, bad_)) problems_.push_back({std::move(path), std::move(cause), false});
  }
  void warn(Path path, std::string cause) {
    problems_.push_back({std::move(path), std::move(cause), true});
  }

  void check_name(const Path& path, const std::string& name) {
    if (!names_known_ || problems_.size() > limits::kErrors) return;
    if (std::count(names_.begin(), names_.end(), name) > 0) return;
    fail(path, "there is no emitter named " + quote(name) + suggestion(name, names_));
  }

  void check_names(const Path& path, const std::optional<Names>& names) {
    if (!names || names->size() > limits::kEmitters) return;
    for (const std::string& name : *names) check_name(path, name);
  }

  void check_steps(Path path, double seconds, double limit) {
    const double steps = seconds * effect_.step_rate;
    if (std::isfinite(steps) && steps > limit && !is_within({"step_rate"}, bad_)) {
      fail(std::move(path), "takes " + format_number(steps) +
                                " steps at this step_rate; the limit is " + format_number(limit));
    }
  }

  void check_emitter(std::size_t index) {
    const Emitter& emitter = effect_.emitters[index];
    if (find_emitter(effect_, names_[index]) != index) {
      fail({"emitter", index, "name"}, "another emitter is already named " + quote(names_[index]));
    }
    for_each_shape(emitter, [&](const Shape& shape, bool of_goal) {
      check_shape(shape, shape_path(index, of_goal));
    });
    if (emitter.path && emitter.path->points.size() < 2) {
      fail({"emitter", index, "path", "points"}, kTooFewPoints);
    }
    for (const std::string& event : emitter.report.value_or(Names{})) {
      const Names known{"death", "apex", "collision"};
      if (std::count(known.begin(), known.end(), event) > 0) continue;
      fail({"emitter", index, "report"},
           "must be " + alternatives(known) + ", not " + quote(event) + suggestion(event, known));
    }
    for (std::size_t i = 0; i < std::min(emitter.changes.size(), kQuantities); ++i) {
      check_change(emitter, i, {"emitter", index, "change", i, "of"});
    }
    check_steps({"emitter", index, "lifetime"}, emitter.lifetime.high, limits::kLifetimeSteps);
    check_steps({"emitter", index, "prewarm"}, emitter.prewarm, limits::kPrewarmSteps);
    for (std::size_t i = 0; i < std::min(emitter.spawns.size(), limits::kSpawns); ++i) {
      if (is_delayed(emitter, i) && ++delayed_spawns_ == limits::kDelayedSpawns + 1) {
        fail({"emitter", index, "spawn", i, "delay"}, "the scene has more than " +
                                                          std::to_string(limits::kDelayedSpawns) +
                                                          " delayed spawns");
      }
      const Path path{"emitter", index, "spawn", i, "emitter"};
      if (emitter.spawns[i].emitter.empty()) {
        fail(path, "a spawn must name the emitter of its children");
      } else {
        check_name(path, emitter.spawns[i].emitter);
      }
      if (emitter.spawns[i].orient == Orient::normal &&
          emitter.spawns[i].on != Trigger::collision &&
          !is_within({"emitter", index, "spawn", i, "on"}, bad_)) {
        fail({"emitter", index, "spawn", i, "orient"}, R"(only on = "collision" has a normal)");
      }
    }
  }

  void check_shape(const Shape& shape, Path path) {
    path.emplace_back(shape.is_round() ? "radius" : "points");
    if (is_within(path, bad_)) return;
    if (shape.type == ShapeType::circle && shape.radius.low < shape.radius.high) {
      fail(path, R"(a circle has one radius; for a range, use type = "ring")");
    }
    if (shape.type == ShapeType::path && shape.points.size() < 2) fail(path, kTooFewPoints);
    if (shape.type != ShapeType::polygon) return;
    if (const char* error = outline_error(to_floats(shape.points), true)) fail(path, error);
  }

  void check_change(const Emitter& emitter, std::size_t index, const Path& path) {
    const Quantity quantity = emitter.changes[index].of;
    if (quantity == Quantity::radius && !emitter.shape.is_round()) {
      fail(path, R"(only a shape of type "circle" or "ring" has a radius)");
    }
    for (std::size_t i = 0; i < index; ++i) {
      if (emitter.changes[i].of == quantity) return fail(path, "already has a change");
    }
  }

  /// A field's or a collider's own name, and those of its emitters.
  template <class Entry>
  void check_entry(const std::string& key, const std::vector<Entry>& entries, std::size_t index) {
    const Entry& entry = entries[index];
    check_names({key, index, "emitters"}, entry.emitters);
    for (std::size_t i = 0; i < index && !entry.name.empty(); ++i) {
      if (entries[i].name != entry.name) continue;
      return fail({key, index, "name"},
                  "another " + key + " is already named " + quote(entry.name));
    }
  }

  void check_collider(std::size_t index) {
    check_entry("collider", effect_.colliders, index);
    const std::size_t pairs = effect_.emitters.size() * effect_.colliders.size();
    if (!effect_.colliders[index].drivers.empty() && pairs > limits::kDrivenColliderPairs) {
      fail({"collider", index},
           "cannot be driven while the scene's emitters times its colliders are " +
               std::to_string(pairs) + "; the limit is " +
               std::to_string(limits::kDrivenColliderPairs));
    }
    const ColliderShape& shape = effect_.colliders[index].shape;
    if (shape.type == ColliderType::tiles) {
      const bool fitted = tiles_ <= limits::kTiles;
      tiles_ += column_count(shape.rows) * shape.rows.size();
      if (!fitted || tiles_ <= limits::kTiles) return;
      return fail({"collider", index, "shape", "rows"},
                  "the scene has more than " + std::to_string(limits::kTiles) + " tiles in all");
    }
    const bool closed = shape.type == ColliderType::polygon;
    const Path path{"collider", index, "shape", "points"};
    if ((!closed && shape.type != ColliderType::chain) || is_within(path, bad_)) return;
    if (const char* error = outline_error(to_floats(shape.points), closed)) fail(path, error);
  }

  void check_field(std::size_t index) {
    const Field& field = effect_.fields[index];
    check_entry("field", effect_.fields, index);
    if (field.type == FieldType::wind && field_strength(field) < 0) {
      fail({"field", index, "strength"},
           "must be at least 0 for wind, not " + format_number(field_strength(field)));
    }
  }

  void check_fluid() {
    check_names({"fluid", "emitters"}, effect_.fluid->emitters);
    for (std::size_t i = 0; i < effect_.emitters.size(); ++i) {
      if (!applies_to(effect_.fluid, effect_, i) || !applies_to(effect_.collisions, effect_, i)) {
        continue;
      }
      return fail({"fluid", "emitters"},
                  quote(names_[i]) +
                      " cannot be in both [fluid] and [collisions]; give each table "
                      "`emitters` of its own");
    }
  }

  /// Returns how many particles the table could apply to.
  template <class T>
  double check_body_count(const char* key, const std::optional<T>& table,
                          const std::vector<double>& capacities) {
    double total = 0;
    for (std::size_t i = 0; i < capacities.size(); ++i) {
      if (applies_to(table, effect_, i)) total += capacities[i];
    }
    if (total > limits::kBodies) {
      fail({key}, "could take in " + format_number(total) +
                      " particles at once, and the limit is " + format_number(limits::kBodies));
    }
    return total;
  }

  /// Returns whether a step is within the limit.
  bool check_step_cost(const std::vector<double>& capacities) {
    const std::vector<double> costs = step_costs(effect_, capacities);
    const double total = std::accumulate(costs.begin(), costs.end(), 0.0);
    if (total > kMaxStepCost) {
      const auto largest = std::max_element(costs.begin(), costs.end()) - costs.begin();
      fail({"emitter", static_cast<std::size_t>(largest), "capacity"},
           "one step could take " + format_number(std::ceil(total)) +
               " units of work, and the limit is " + format_number(kMaxStepCost) +
               R"(; lower the capacity, the rate of "alive" spawns or the number of fields and )"
               R"(colliders, or leave "direct" gravitation)");
      return false;
    }
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (effect_.emitters[i].prewarm * effect_.step_rate * costs[i] > kMaxStepCost) {
        warn({"emitter", i, "prewarm"}, "could take minutes or more, at this capacity");
      }
    }
    return true;
  }

  void check_totals(const std::vector<double>& capacities, const std::vector<double>& waiting) {
    const double total = std::accumulate(capacities.begin(), capacities.end(), 0.0) +
                         std::accumulate(waiting.begin(), waiting.end(), 0.0);
    if (total <= limits::kParticles) {
      check_body_count("collisions", effect_.collisions, capacities);
      check_body_count("fluid", effect_.fluid, capacities);
      check_body_count("flock", effect_.flock, capacities);
      check_body_count("links", effect_.links, capacities);
      const double bodies = check_body_count("gravitation", effect_.gravitation, capacities);
      if (bodies <= limits::kBodies && check_step_cost(capacities) && bodies > 100'000 &&
          effect_.gravitation->method == Method::direct) {
        warn({"gravitation", "method"}, R"(takes seconds a step for so many bodies; try "auto")");
      }
      return;
    }
    const auto largest = static_cast<std::size_t>(
        std::max_element(capacities.begin(), capacities.end()) - capacities.begin());
    fail({"emitter", largest, "capacity"},
         "the scene could hold " + format_number(total) + " particles at once, and the limit is " +
             format_number(limits::kParticles) +
             "; lower the births or the lifetime, or set a lower capacity");
  }

  const EffectData& effect_;
  const std::vector<Path>& bad_;
  std::vector<Problem>& problems_;
  Names names_;
  bool names_known_;
  std::size_t tiles_ = 0;           ///< Of the colliders so far.
  std::size_t delayed_spawns_ = 0;  ///< Of the emitters so far.
};

/// Returns whether the effect is valid so far.
bool check_rules(const EffectData& effect, const std::vector<Path>& bad,
                 std::vector<Problem>& problems) {
  // The rules compare entries with each other, which is fast only within the limits. After too many
  // errors, the remaining values have not been held to theirs.
  return problems.size() <= limits::kErrors && effect.emitters.size() <= limits::kEmitters &&
         effect.fields.size() <= limits::kFields && effect.colliders.size() <= limits::kColliders &&
         RuleChecker(effect, bad, problems).check();
}

/// The checks that need an effect which is valid so far, and the warnings.
void check_whole(const EffectData& effect, std::vector<Problem>& problems) {
  const std::optional<EffectData> copy = widest_if_driven(effect);
  const EffectData& wide = copy ? *copy : effect;
  const std::vector<Path> none;
  if (!RuleChecker(wide, none, problems).check_capacity(capacities_of(wide))) return;
  add_warnings(wide, problems);
  if (!wide.parameters.empty() || copy) warn_of_unused_drivers(wide, problems);
}

}  // namespace

bool is_within(const Path& path, const std::vector<Path>& values) {
  return std::any_of(values.begin(), values.end(), [&](const Path& value) {
    return value.size() <= path.size() && std::equal(value.begin(), value.end(), path.begin());
  });
}

Path shape_path(std::size_t emitter, bool of_goal) {
  return of_goal ? Path{"emitter", emitter, "goal", "shape"} : Path{"emitter", emitter, "shape"};
}

std::vector<Problem> validate(EffectData& effect, std::vector<Path> rejected) {
  std::vector<Problem> problems;
  check_drivers(effect, driven_tables(effect), rejected, problems);
  check_values(effect, rejected, problems);
  for (const Problem& problem : problems) rejected.push_back(problem.path);
  if (check_rules(effect, rejected, problems)) check_whole(effect, problems);
#ifndef __EMSCRIPTEN__
  check_exports(effect, rejected, problems);
#endif
  return problems;
}

bool passes_validation(EffectData& effect) {
  const std::vector<Problem> problems = validate(effect);
  return std::all_of(problems.begin(), problems.end(),
                     [](const Problem& problem) { return problem.warning; });
}

std::optional<Problem> find_rule_error(EffectData& effect, Capacities& capacities) {
  std::vector<Problem> problems;
  std::vector<Path> rejected;
  const std::vector<DrivenTable> tables = driven_tables(effect);
  check_drivers(effect, tables, rejected, problems);
  if (problems.empty() && check_rules(effect, rejected, problems)) {
    const ScopedWidening widening(effect, tables);
    capacities = capacities_of(effect);
    RuleChecker(effect, rejected, problems).check_capacity(capacities);
  }
#ifndef __EMSCRIPTEN__
  check_exports(effect, rejected, problems);
#endif
  for (Problem& problem : problems) {
    if (!problem.warning) return std::move(problem);
  }
  return std::nullopt;
}

}  // namespace mote
