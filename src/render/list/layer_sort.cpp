#include "render/list/layer_sort.hpp"

#include <algorithm>
#include <bit>

#include "base/heap_sort.hpp"

namespace mote::render {

void LayerSorter::reset(std::size_t blocks) {
  bins.clear();
  bin_of_particle_.clear();
  quad_counts_.clear();
  counted_ = 0;
  headers_.clear();
  if (blocks > headers_.capacity())
    headers_.reserve(blocks + blocks / 4);  // they link to each other
}

void LayerSorter::select(const DrawnEffect& drawn, const EmitterRuntime& emitter) {
  const EffectRuntime& effect = drawn.effect;
  for (const std::uint16_t instance : selected_) bin_of_instance_[instance] = kNotDrawn;
  bin_of_instance_.resize(std::max(bin_of_instance_.size(), effect.max_instances), kNotDrawn);
  selected_.clear();
  selects_paused_ = effect.usage.needs_regroup;
  for (const std::uint16_t instance : effect.playing) {
    if (!drawn.shows(instance, emitter.params.looks.layer)) continue;
    selected_.push_back(instance);
    selects_paused_ = selects_paused_ || drawn.context.instances[instance].paused_steps_back >= 0;
  }
  selects_all_ = selected_.size() == effect.playing.size() && !effect.usage.recently_finished;

  const auto offset = [&](std::uint16_t instance) {
    return drawn.context.instances[instance].layer;
  };
  const auto lower = [&](std::uint16_t a, std::uint16_t b) { return offset(a) < offset(b); };
  if (!std::is_sorted(selected_.begin(), selected_.end(), lower)) heap_sort(selected_, lower);
  const std::size_t first = bins.size();
  for (const std::uint16_t instance : selected_) {
    if (bins.size() == first || bins.back().offset != offset(instance))
      bins.push_back({offset(instance)});
    bin_of_instance_[instance] = static_cast<std::uint32_t>(bins.size() - 1);
  }
}

const Block* LayerSorter::filter(const BlockList& list, bool paused) {
  if (selects_all_) return list.first;
  if (paused && !selects_paused_) return nullptr;
  const std::size_t first = headers_.size();
  for (const Block* block = list.first; block != nullptr; block = block->next) {
    Block copy = *block;
    copy.next = nullptr;
    copy.live = copy.died_count = 0;
    for (std::size_t group = 0; group * kGroupSize < copy.used; ++group) {
      std::uint32_t drawn = 0;
      for (std::size_t lane = 0; lane < kGroupSize; ++lane) {
        const std::uint16_t instance = copy.instance(group * kGroupSize + lane);
        drawn |= (bin_of_instance_[instance] != kNotDrawn ? 1U : 0U) << lane;
      }
      const auto mask = [&](SlotMask& bits, std::uint16_t& count) {
        bits[group] &= static_cast<std::uint16_t>(drawn);
        count = static_cast<std::uint16_t>(count + std::popcount(bits[group]));
      };
      mask(copy.alive, copy.live);
      mask(copy.died, copy.died_count);
    }
    if (copy.live + copy.died_count == 0) continue;
    headers_.push_back(copy);
    if (headers_.size() > first + 1) headers_[headers_.size() - 2].next = &headers_.back();
  }
  return headers_.size() > first ? &headers_[first] : nullptr;
}

void LayerSorter::add(const Block& block, bool with_died) {
  const auto note = [&](std::size_t slot) {
    bin_of_particle_.push_back(bin_of_instance_[block.instance(slot)]);
  };
  block.for_each(note, with_died);
  quad_counts_.resize(added(), 1);
}

void LayerSorter::count_bins() {
  for (std::size_t i = 0; i < added(); ++i) {
    bins[bin_of_particle_[i]].quads += quad_counts_[i];
    counted_ += quad_counts_[i];
  }
}

Quad* LayerSorter::reserve_unsorted() {
  unsorted_.reserve_discard(counted_);
  return unsorted_.data();
}

void LayerSorter::scatter(Quad* list) {
  const Quad* from = unsorted_.data();
  for (std::size_t i = 0; i < added(); ++i) {
    std::size_t& next = bins[bin_of_particle_[i]].next;
    for (std::uint32_t left = quad_counts_[i]; left > 0; --left) list[next++] = *from++;
  }
}

}  // namespace mote::render
