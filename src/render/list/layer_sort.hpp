// Draws an emitter whose instances are hidden or have layers of their own.
//
// Its particles share blocks. Those that are not drawn are masked out in copies of the blocks'
// headers. If the rest are in several layers, their quads are written to scratch memory, and a
// counting sort then takes each to its layer's part of the list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "render/list/drawn_effect.hpp"

namespace mote::render {

class LayerSorter {
 public:
  /// One layer of one emitter.
  struct Bin {
    float offset = 0;       ///< The layer of its instances.
    std::size_t quads = 0;  ///< Counted by count_bins().
    std::size_t next = 0;   ///< Where in the list its next quad goes.
  };

  /// Forgets the last frame. `blocks` bounds the headers that will be copied.
  void reset(std::size_t blocks);

  /// Begins an emitter, and appends a bin for each layer in which it is drawn, in order.
  void select(const DrawnEffect& drawn, const EmitterRuntime& emitter);

  /// The selected particles of one of its lists, or null if there are none.
  const Block* filter(const BlockList& list, bool paused);

  /// Notes the bin of each particle of a block.
  void add(const Block& block, bool with_died);

  /// The particles that have been added so far.
  [[nodiscard]] std::size_t added() const { return bin_of_particle_.size(); }

  /// The quads of each particle from this one on. They are 1 until the caller changes them.
  std::uint32_t* quad_counts(std::size_t particle) { return quad_counts_.data() + particle; }

  void count_bins();

  /// Where the quads must be written, in the order in which their particles were added.
  Quad* reserve_unsorted();

  /// Moves them to the list.
  void scatter(Quad* list);

  Vector<Bin> bins;

 private:
  static constexpr std::uint32_t kNotDrawn = 0xffffffff;

  Vector<std::uint32_t> bin_of_instance_;
  Vector<std::uint16_t> selected_;  ///< The instances that have a bin.
  bool selects_all_ = false;
  bool selects_paused_ = false;  ///< Whether any of them may have particles in the paused lists.
  Vector<Block> headers_;
  Vector<std::uint32_t> bin_of_particle_;
  Vector<std::uint32_t> quad_counts_;
  std::size_t counted_ = 0;
  Buffer<Quad> unsorted_;
};

}  // namespace mote::render
