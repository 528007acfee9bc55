#include "effect/shared_effect.hpp"

#include <type_traits>
#include <utility>

#include "base/access.hpp"
#include "effect/driven_tables.hpp"
#include "effect/looks.hpp"

namespace mote {

Effect make_effect(EffectData data) {
  const std::optional<EffectData> wide = widest_if_driven(data);
  const Capacities capacities = capacities_of(wide ? *wide : data);
  return make_effect(std::move(data), capacities);
}

Effect make_effect(EffectData data, const Capacities& capacities) {
  auto next_waiting = capacities.waiting.begin();
  for (std::size_t i = 0; i < data.emitters.size(); ++i) {
    data.emitters[i].name = name_of(data, i);
    data.emitters[i].resolved_capacity = capacities.emitters[i];
    std::vector<Spawn>& spawns = data.emitters[i].spawns;
    for (std::size_t k = 0; k < spawns.size(); ++k) {
      spawns[k].resolved_capacity = is_delayed(data.emitters[i], k) ? *next_waiting++ : 0;
    }
  }
  using Shared = std::remove_cvref_t<decltype(detail::Access::shared(std::declval<Effect>()))>;
  auto shared = std::make_shared<Shared>();
  shared->data = std::move(data);
  for (const Parameter& parameter : shared->data.parameters) {
    shared->params.push_back(
        {parameter.name, to_param_value(parameter.type, parameter.value.data())});
  }
  for (const Variant& variant : shared->data.variants) shared->variants.emplace_back(variant.name);
  return detail::Access::make<Effect>(std::move(shared));
}

const EffectData& data_of(const Effect& effect) { return detail::Access::shared(effect).data; }

Effect::Effect(std::shared_ptr<const Shared> shared) : shared_(std::move(shared)) {}

Canvas Effect::canvas() const {
  const CanvasData& canvas = shared_->data.canvas;
  return {.width = static_cast<int>(canvas.size.x),
          .height = static_cast<int>(canvas.size.y),
          .background = canvas.background,
          .duration = canvas.duration,
          .fade = canvas.fade,
          .markers = canvas.markers,
          .center = {static_cast<float>(canvas.center.x), static_cast<float>(canvas.center.y)},
          .scale = canvas.scale,
          .antialias = canvas.antialias,
          .high_range = needs_high_range(shared_->data),
          .post = to_post(shared_->data.post)};
}

std::uint64_t Effect::seed() const { return static_cast<std::uint64_t>(shared_->data.seed); }

double Effect::step_rate() const { return shared_->data.step_rate; }

std::size_t Effect::capacity() const {
  double total = 0;
  for (const Emitter& emitter : shared_->data.emitters) {
    total += emitter.resolved_capacity + trail_pieces_of(emitter);
    for (const Spawn& spawn : emitter.spawns) total += spawn.resolved_capacity;
  }
  return static_cast<std::size_t>(total);
}

std::size_t Effect::emitter_count() const { return shared_->data.emitters.size(); }

std::optional<std::size_t> Effect::find_emitter(std::string_view name) const {
  return mote::find_emitter(shared_->data, std::string(name));
}

std::optional<std::size_t> Effect::find_field(std::string_view name) const {
  const std::vector<Field>& fields = shared_->data.fields;
  for (std::size_t i = 0; i < fields.size() && !name.empty(); ++i) {
    if (fields[i].name == name) return i;
  }
  return std::nullopt;
}

std::span<const Param> Effect::params() const { return shared_->params; }
std::span<const std::string_view> Effect::variants() const { return shared_->variants; }

std::string_view Effect::emitter_name(std::size_t emitter) const {
  return shared_->data.emitters.at(emitter).name;
}

}  // namespace mote
