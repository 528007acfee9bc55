// Reading a world: its particles as numpy arrays, and their totals.

#include "binding.hpp"

namespace mote::python {
namespace {

/// Reads from the world only when a column is asked for.
class Particles {
 public:
  Particles(const World& world, Effect effect, std::optional<std::int32_t> emitter)
      : world_(world.state),
        effect_(std::move(effect)),
        emitter_(emitter),
        version_(world_->version()) {
    const mote_world* const read = world_->read();
    spans_.resize(mote_get_spans(read, effect_.get(), nullptr, 0));
    mote_get_spans(read, effect_.get(), spans_.data(), spans_.size());
    std::erase_if(spans_, [&](const mote_span& span) { return is_left_out(span.emitter); });
    for (const mote_span& span : spans_) count_ += span.count;
  }

  [[nodiscard]] std::size_t size() const {
    check_fresh();
    return count_;
  }

  /// One of the columns that the world stores.
  [[nodiscard]] Array<float> stored(const float* mote_span::*column) const {
    std::vector<float> values;
    values.reserve(size());
    for (const mote_span& span : spans_) {
      values.insert(values.end(), span.*column, span.*column + span.count);
    }
    return to_array(std::move(values), count_);
  }

  /// One of those that it works out.
  template <class T>
  Array<T> computed(T mote_particle::*member) {
    std::vector<T> values;
    values.reserve(size());
    for (const mote_particle& particle : records()) values.push_back(particle.*member);
    return to_array(std::move(values), records_.size());
  }

  Array<float, 2> color() {
    std::vector<float> values;
    values.reserve(4 * size());
    for (const mote_particle& p : records()) values.insert(values.end(), {p.r, p.g, p.b, p.a});
    return to_array(std::move(values), records_.size(), 4);
  }

 private:
  [[nodiscard]] bool is_left_out(std::int32_t emitter) const {
    return emitter_ && *emitter_ != emitter;
  }

  const mote_world* check_fresh() const {
    const mote_world* const world = world_->read();
    if (world_->version() == version_) return world;
    throw StaleViewError("the world has changed since particles() was called; call it again");
  }

  const std::vector<mote_particle>& records() {
    if (records_.size() == count_) return records_;
    const mote_world* const world = check_fresh();
    records_.resize(emitter_ ? mote_get_particles(world, effect_.get(), nullptr, 0) : count_);
    mote_get_particles(world, effect_.get(), records_.data(), records_.size());
    std::erase_if(records_, [&](const mote_particle& p) { return is_left_out(p.emitter); });
    return records_;
  }

  std::shared_ptr<WorldState> world_;
  Effect effect_;
  std::optional<std::int32_t> emitter_;
  std::uint64_t version_;
  std::vector<mote_span> spans_;  ///< They point into the world.
  std::size_t count_ = 0;
  std::vector<mote_particle> records_;
};

void check_emitter(const Effect& effect, std::optional<std::int32_t> emitter) {
  if (!emitter || mote_emitter_name(effect.get(), *emitter) != nullptr) return;
  throw nb::index_error("the effect has no emitter with that number");
}

mote_counts total_counts(const World& world, const Effect& effect,
                         std::optional<std::int32_t> emitter) {
  check_emitter(effect, emitter);
  const mote_world* const read = world.state->read();
  if (emitter) return mote_get_counts(read, effect.get(), *emitter);
  mote_counts total{};
  for (std::int32_t i = effect.info().emitter_count; i-- > 0;) {
    const mote_counts own = mote_get_counts(read, effect.get(), i);
    total = {total.alive + own.alive, total.emitted + own.emitted, total.dropped + own.dropped};
  }
  return total;
}

}  // namespace

void bind_particles(nb::module_& module, nb::class_<World>& world) {
  nb::class_<Particles> particles(
      module, "Particles",
      "A view of live particles, as of the last step. Each property is a new numpy array, which "
      "may "
      "be kept. The view itself raises StaleViewError once the world has changed.");
  const auto stored = [&](const char* name, const float* mote_span::*column) {
    particles.def_prop_ro(
        name, [column](const Particles& self) { return self.stored(column); },
        nb::rv_policy::automatic);
  };
  const auto computed = [&](const char* name, auto member, const char* help) {
    particles.def_prop_ro(
        name, [member](Particles& self) { return self.computed(member); }, nb::rv_policy::automatic,
        help);
  };
  particles.def("__len__", &Particles::size);
  stored("x", &mote_span::x);
  stored("y", &mote_span::y);
  stored("vx", &mote_span::vx);
  stored("vy", &mote_span::vy);
  computed("instance", &mote_particle::instance, "The `id` of its instance.");
  computed("emitter", &mote_particle::emitter, "The number of its emitter.");
  computed("id", &mote_particle::id, "Its birth number within its instance and emitter.");
  computed("age", &mote_particle::age, "In seconds.");
  computed("lifetime", &mote_particle::lifetime, "Infinity if it is endless.");
  computed("size", &mote_particle::size, "After its curves and its instance's scale.");
  computed("rotation", &mote_particle::rotation, "In degrees, clockwise.");
  computed("mass", &mote_particle::mass, "For gravitation, collisions and links.");
  computed("frame", &mote_particle::frame, "Of its sprite, from 0.");
  particles.def_prop_ro("color", &Particles::color, nb::rv_policy::automatic,
                        "Rows of r, g, b and a from 0 to 1, not premultiplied.");

  nb::class_<mote_counts>(module, "Counts")
      .def_ro("alive", &mote_counts::alive)
      .def_ro("emitted", &mote_counts::emitted, "Births so far, without the dropped.")
      .def_ro("dropped", &mote_counts::dropped, "Births that a capacity or the budget refused.");
  nb::class_<mote_mechanics>(module, "Mechanics")
      .def_ro("kinetic_energy", &mote_mechanics::kinetic_energy)
      .def_ro("potential_energy", &mote_mechanics::potential_energy)
      .def_prop_ro("momentum", [](const mote_mechanics& self) {
        return std::pair(self.momentum_x, self.momentum_y);
      });

  world
      .def(
          "particles",
          [](const World& self, const Effect& effect, std::optional<std::int32_t> emitter) {
            check_emitter(effect, emitter);
            return Particles(self, effect, emitter);
          },
          "effect"_a, "emitter"_a = nb::none(),
          "Those of all instances of an effect: by emitter, and within an instance in birth order.")
      .def("counts", total_counts, "effect"_a, "emitter"_a = nb::none(),
           "Totals over every instance of an effect, finished ones included.")
      .def(
          "mechanics",
          [](const World& self, const Effect& effect) {
            mote_mechanics sums;
            if (mote_get_mechanics(self.state->read(), effect.get(), &sums)) return sums;
            throw nb::value_error(
                "the effect was never played, or has no [gravitation], [collisions] or [links]");
          },
          "effect"_a, "Sums over the particles of an effect that act on each other.");
}

}  // namespace mote::python
