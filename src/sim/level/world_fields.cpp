#include "sim/level/world_fields.hpp"

#include "effect/field_types.hpp"
#include "sim/level/checks.hpp"

namespace mote::sim {
namespace {

void shift_noise(double cells, std::uint32_t& cell, float& within_cell) {
  const double whole = std::floor(cells);
  cell = static_cast<std::uint32_t>(whole - std::floor(whole * 0x1p-32) * 0x1p32);
  within_cell += compile::narrow(cells - whole);
}

}  // namespace

const char* field_error(const WorldField& field) {
  using Type = WorldField::Type;
  if (static_cast<std::size_t>(field.type) >= field_types().size()) return "no such type of field";
  if (!are_bounded({field.position.x, field.position.y, field.size, field.velocity.x,
                    field.velocity.y, field.kill_radius})) {
    return kNotBounded;
  }
  if (!(std::abs(field.strength) <= (field.type == Type::point ? 1e18F : 1e9F))) {
    return "a field's strength is out of range";
  }
  if (field.size < (field.type == Type::point ? 0 : 1e-3F)) return "a field's size is too small";
  if (!(field.range >= 1e-3F)) return "a field's range is too small";
  if (field.kill_radius < 0) return "a field's kill_radius must not be negative";
  if (!(field.speed >= 0 && field.speed <= 100)) return "a field's speed must be from 0 to 100";
  if (field.type == Type::wind && field.strength < 0)
    return "a wind's strength must not be negative";
  return nullptr;
}

// The id picks the pattern of a noise field.
compile::FieldParams WorldFields::compile(const Entry& entry) const {
  const WorldField& field = entry.field;
  compile::FieldParams params =
      compile::compile_field({.type = field.type,
                              .position = {field.position.x, field.position.y},
                              .kill_radius = field.kill_radius,
                              .mass = field.strength,
                              .softening = field.size,
                              .strength = field.strength,
                              .radius = field.size,
                              .velocity = {field.velocity.x, field.velocity.y},
                              .scale = field.size,
                              .speed = field.speed,
                              .range = field.range > limits::kMagnitude ? kEndless : field.range,
                              .mask = static_cast<double>(field.mask)},
                             1, static_cast<std::uint32_t>(entry.id), step_rate_);
  compile::NoiseOrigin& noise = params.noise_origin;
  shift_noise(origin_.x * params.inverse_scale, noise.cell_x, noise.within_cell.x);
  shift_noise(origin_.y * params.inverse_scale, noise.cell_y, noise.within_cell.y);
  return params;
}

std::size_t WorldFields::index_of(std::uint64_t id) const {
  const auto found = std::find_if(entries_.begin(), entries_.end(),
                                  [id](const Entry& entry) { return entry.id == id; });
  return static_cast<std::size_t>(found - entries_.begin());
}

void WorldFields::add(std::uint64_t id, const WorldField& field) {
  // Allocate first, so that a failure changes neither.
  if (entries_.size() == entries_.capacity()) {
    params_.reserve(2 * entries_.size() + 8);
    entries_.reserve(2 * entries_.size() + 8);
  }
  entries_.push_back({id, field});
  params_.push_back(compile(entries_.back()));
}

void WorldFields::set(std::uint64_t id, const WorldField& field) {
  const std::size_t index = index_of(id);
  if (index == entries_.size()) return;
  entries_[index].field = field;
  params_[index] = compile(entries_[index]);
}

void WorldFields::remove(std::uint64_t id) {
  const std::size_t index = index_of(id);
  if (index == entries_.size()) return;
  entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
  params_.erase(params_.begin() + static_cast<std::ptrdiff_t>(index));
}

void WorldFields::shift_origin(Vec2 new_origin) {
  origin_ = {origin_.x + new_origin.x, origin_.y + new_origin.y};
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    entries_[i].field.position = shifted_position(entries_[i].field.position, new_origin);
    params_[i] = compile(entries_[i]);
  }
}

void WorldFields::reset(Pair origin) {
  origin_ = origin;
  entries_.clear();
  params_.clear();
}

}  // namespace mote::sim
