// The world as a whole: its life, its time, its events and its snapshots.

#include <functional>

#include "binding.hpp"

namespace mote::python {
namespace {

mote_world* create_world(mote_world_options options, mote_pool* pool) {
  options.run_jobs = pool != nullptr ? mote_pool_run : nullptr;
  options.jobs_user = pool;
  return call(mote_world_create, &options);
}

struct Event {
  std::shared_ptr<WorldState> world;
  mote_event event;
  mote_event_detail detail;
};

struct Checkpoint {
  Owned<mote_checkpoint> handle{call(mote_checkpoint_create), mote_checkpoint_destroy};
};

std::vector<Event> events_of(const World& world) {
  const mote_world* const read = world.state->read();
  std::vector<Event> events;
  Event next{world.state, {}, {}};
  while (mote_get_event(read, events.size(), &next.event)) {
    mote_get_event_detail(read, events.size(), &next.detail, sizeof next.detail);
    events.push_back(next);
  }
  return events;
}

void bind_event(nb::module_& module) {
  static constexpr const char* kKinds[] = {"death", "apex", "collision", "finished"};
  nb::class_<Event>(module, "Event",
                    "Particles raise the events that their emitter's `report` lists, and every "
                    "instance raises \"finished\".")
      .def_prop_ro(
          "kind", [](const Event& self) { return kKinds[self.event.kind]; },
          nb::sig("def kind(self) -> typing.Literal['death', 'apex', 'collision', 'finished']"))
      .def_prop_ro("instance",
                   [](const Event& self) {
                     return Instance{self.world, self.event.instance};
                   })
      .def_prop_ro("emitter", [](const Event& self) { return self.event.emitter; })
      .def_prop_ro(
          "id", [](const Event& self) { return self.event.id; }, "The particle's.")
      .def_prop_ro("position", [](const Event& self) { return to_tuple(self.event.position); })
      .def_prop_ro(
          "velocity", [](const Event& self) { return to_tuple(self.event.velocity); },
          "After any bounce.")
      .def_prop_ro(
          "normal", [](const Event& self) { return to_tuple(self.event.normal); },
          "Of the surface that was hit.")
      .def_prop_ro(
          "step", [](const Event& self) { return self.detail.step; },
          "The same when a rollback runs that step again.")
      .def_prop_ro(
          "collider",
          [](const Event& self) -> std::optional<Collider> {
            if (self.detail.collider == 0) return std::nullopt;
            return Collider{self.world, self.detail.collider};
          },
          "The world's collider that was hit.")
      .def_prop_ro(
          "tile", [](const Event& self) { return self.detail.tile; },
          "In a tile map, the one that was hit: row * columns + column.");
}

void bind_snapshots(nb::module_& module, nb::class_<World>& world) {
  nb::class_<Checkpoint>(module, "Checkpoint", "A saved state that stays in memory, for rollback.")
      .def(nb::init<>());
  world
      .def(
          "hash", [](const World& self) { return mote_hash(self.state->read()); },
          "Of the whole state. It is the same on every machine and in every language.")
      .def(
          "save",
          [](const World& self) {
            return saved_bytes([&](void* to, std::size_t size) {
              return mote_save(self.state->read(), to, size);
            });
          },
          "A snapshot, which any machine and any later version can restore.")
      .def(
          "restore",
          [](World& self, const nb::bytes& snapshot, const std::vector<Effect>& effects) {
            std::vector<mote_effect*> handles(effects.size());
            std::transform(effects.begin(), effects.end(), handles.begin(),
                           std::mem_fn(&Effect::get));
            call(mote_restore, self.state->change(), snapshot.data(), snapshot.size(),
                 handles.data(), handles.size());
          },
          "snapshot"_a, "effects"_a = nb::tuple(),
          "`effects` must hold those that are playing in it, unless this world has played them.")
      .def(
          "checkpoint",
          [](const World& self, Checkpoint& to) {
            call(mote_save_checkpoint, self.state->read(), to.handle.get());
          },
          "to"_a)
      .def(
          "rollback",
          [](World& self, const Checkpoint& to) {
            call(mote_rollback, self.state->change(), to.handle.get());
          },
          "to"_a);
}

}  // namespace

WorldState::WorldState(mote_world_options options, int threads)
    : pool_(make_pool(threads)), world_(create_world(options, pool_.get()), mote_world_destroy) {}

void bind_world(nb::module_& module, nb::class_<World>& world) {
  bind_event(module);
  const auto usual = defaults(mote_world_defaults);
  world
      .def(
          "__init__",
          [usual](World* self, double step_rate, std::size_t max_particles,
                  std::size_t max_instances, std::size_t max_events, int threads) {
            mote_world_options options = usual;
            options.step_rate = step_rate;
            options.max_particles = max_particles;
            options.max_instances = max_instances;
            options.max_events = max_events;
            new (self) World{std::make_shared<WorldState>(options, threads)};
          },
          nb::kw_only(), "step_rate"_a = usual.step_rate, "max_particles"_a = usual.max_particles,
          "max_instances"_a = usual.max_instances, "max_events"_a = usual.max_events,
          "threads"_a = 1, "0 threads means one for each core. Their number changes no result.")
      .def(
          "close", [](World& self) { self.state->close(); },
          "Frees it now. After that, it and its instances raise ClosedError.")
      .def_prop_ro("closed", [](const World& self) { return self.state->is_closed(); })
      .def(
          "__enter__", [](World& self) -> World& { return self; }, nb::rv_policy::none)
      .def(
          "__exit__", [](World& self, const nb::args& /*exception*/) { self.state->close(); },
          nb::sig("def __exit__(self, *exception: object) -> None"))
      .def(
          "step", [](World& self) { mote_step(self.state->change()); },
          "Runs one step of 1 / step_rate seconds.")
      .def(
          "update",
          [](World& self, double seconds) { mote_update(self.state->change(), finite(seconds)); },
          "seconds"_a, "Advances by a frame's time, of up to a quarter of a second.")
      .def(
          "advance_to",
          [](World& self, double time) { mote_advance_to(self.state->change(), finite(time)); },
          "time"_a, "Advances to so many seconds since the world began. Time never runs backward.")
      .def_prop_ro("steps", [](const World& self) { return mote_steps(self.state->read()); })
      .def_prop_ro("events", events_of, "Those of the last step, update or advance, in order.")
      .def_prop_ro(
          "lost_events", [](const World& self) { return mote_lost_events(self.state->read()); },
          "How many did not fit `max_events`.")
      .def(
          "preload",
          [](World& self, const Effect& effect, bool cosmetic) {
            call(mote_preload, self.state->change(), effect.get(), cosmetic);
          },
          "effect"_a, "cosmetic"_a = false, "Does now the work of an effect's first play.")
      .def(
          "unload",
          [](World& self, const Effect& effect) {
            return mote_unload(self.state->change(), effect.get());
          },
          "effect"_a, "Lets go of an effect. Returns False, and does nothing, while it is playing.")
      .def(
          "reload",
          [](World& self, const Effect& before, const Effect& after) {
            call(mote_reload, self.state->change(), before.get(), after.get());
          },
          "before"_a, "after"_a, "The instances of one effect go on as those of its new version.")
      .def(
          "set_density",
          [](World& self, float density, bool cosmetic_only) {
            mote_set_density(self.state->change(), finite(density), cosmetic_only);
          },
          "density"_a, "cosmetic_only"_a = false, "Keeps this share of all births, from 0 to 1.")
      .def(
          "sleep_outside",
          [](World& self, std::optional<Box> view) {
            const mote_rect rect = to_rect(view.value_or(Box{}));
            mote_sleep_outside(self.state->change(), view ? &rect : nullptr);
          },
          "view"_a.none(),
          "Lets cosmetic instances sleep that cannot reach (left, top, right, bottom).");
  bind_snapshots(module, world);
}

}  // namespace mote::python
