#include "sim/state/effect_history.hpp"

#include <utility>

#include "effect/shared_effect.hpp"

namespace mote::sim {

std::size_t EffectHistory::find_unowned(const Effect& effect) const {
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (owners[i] == nullptr && records[i].signature == signature_of(effect) &&
        records[i].emitters == compiled_emitter_count(data_of(effect))) {
      return i;
    }
  }
  return LoadedEffect::kNotPlayed;
}

std::size_t EffectHistory::first_total(std::size_t record) const {
  std::uint64_t first = 0;
  for (std::size_t i = 0; i < record; ++i) first += records[i].emitters;
  return static_cast<std::size_t>(first);
}

void EffectHistory::enter(LoadedEffect& effect) {
  if (effect.record != LoadedEffect::kNotPlayed) return;
  std::size_t record = find_unowned(effect.source);
  if (record == LoadedEffect::kNotPlayed) {
    record = records.size();
    totals.resize(totals.size() + effect.compiled.emitters.size());
    owners.push_back(nullptr);
    records.push_back({.emitters = effect.compiled.emitters.size()});
  }
  owners[record] = &effect;
  effect.record = record;
  effect.first_total = first_total(record);
}

void EffectHistory::disown(LoadedEffect& effect) {
  if (effect.record == LoadedEffect::kNotPlayed) return;
  records[effect.record].signature = signature_of(effect.source);
  owners[std::exchange(effect.record, LoadedEffect::kNotPlayed)] = nullptr;
}

void EffectHistory::transfer(LoadedEffect& from, LoadedEffect& to) {
  Vector<EmitterTotals> kept(to.compiled.emitters.size());
  const auto matches = match_emitters(data_of(from.source), data_of(to.source));
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const std::optional<std::size_t> old = matches[i];
    if (old) kept[i] = totals[from.first_total + *old];
    kept[i].crowded =
        i == 0 && !from.compiled.emitters.empty() ? totals[from.first_total].crowded : 0;
  }
  const auto first = totals.begin() + static_cast<std::ptrdiff_t>(from.first_total);
  const auto count = static_cast<std::ptrdiff_t>(from.compiled.emitters.size());
  totals.insert(totals.erase(first, first + count), kept.begin(), kept.end());
  records[from.record] = {.emitters = kept.size()};
  owners[std::exchange(from.record, LoadedEffect::kNotPlayed)] = &to;
  number_owners();
}

void EffectHistory::sign() {
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (records[i].signature.keys == 0 && owners[i] != nullptr) {
      records[i].signature = signature_of(owners[i]->source);
    }
  }
}

void EffectHistory::assign(std::span<const EffectRecord> new_records,
                           std::span<const EmitterTotals> new_totals) {
  sign();
  for (std::size_t i = 0; i < records.size(); ++i) {
    const bool same = i < new_records.size() && records[i].signature == new_records[i].signature &&
                      records[i].emitters == new_records[i].emitters;
    if (!same && owners[i] != nullptr) disown(*owners[i]);
  }
  records.assign(new_records.begin(), new_records.end());
  totals.assign(new_totals.begin(), new_totals.end());
  owners.resize(records.size());
}

void EffectHistory::bind(std::size_t record, LoadedEffect& effect) {
  if (owners[record] == &effect) return;
  if (owners[record] != nullptr) disown(*owners[record]);
  disown(effect);
  owners[record] = &effect;
  effect.record = record;
}

void EffectHistory::number_owners() {
  std::size_t first = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (owners[i] != nullptr) {
      owners[i]->record = i;
      owners[i]->first_total = first;
    }
    first += static_cast<std::size_t>(records[i].emitters);
  }
}

}  // namespace mote::sim
