// Makes the cross-sections of beams and ribbons, and lays textures along them and along trails.
// Every strip runs from the right side of its texture to the left.
#pragma once

#include <cstddef>
#include <span>

#include "base/buffer.hpp"
#include "render/list/quad_kernel.hpp"

namespace mote::render {

/// Quads with their details. It keeps its memory, and never initialises it twice.
class DetailedQuads {
 public:
  void clear() { size_ = 0; }

  /// Appends `count` unspecified records, and returns the index of the first.
  std::size_t append(std::size_t count) {
    if (size_ + count > quads_.size()) {
      quads_.resize((size_ + count) * 3 / 2);
      details_.resize(quads_.size());
    }
    size_ += count;
    return size_ - count;
  }

  void push_back(const Quad& quad, const QuadDetail& detail) {
    const std::size_t index = append(1);
    quads_[index] = quad;
    details_[index] = detail;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Quad* quads() { return quads_.data(); }
  [[nodiscard]] QuadDetail* details() { return details_.data(); }

 private:
  Vector<Quad> quads_;
  Vector<QuadDetail> details_;
  std::size_t size_ = 0;
};

/// Turns the points of one strip, at least two, into cross-sections that bisect its corners.
using OrientKernel = void (*)(Quad* sections, std::size_t count);

OrientKernel orient_kernel(Simd cap);

/// The instance that a strip belongs to.
struct StripOwner {
  const InstanceParams& instance;
  double age;  ///< In steps.
};

class StripBuilder {
 public:
  StripBuilder(const StyleParams& style, OrientKernel orient, float zoom, DetailedQuads& out)
      : style_(style), orient_(orient), zoom_(zoom), out_(out) {}

  /// A beam from a particle's quad to `end`.
  void add_beam(const Quad& quad, const QuadDetail& detail, const QuadSource& source, Vec2 end,
                const InstanceParams& instance) const;

  /// A ribbon through the quads with these indices, which are in the order of birth.
  void add_ribbon(const Quad* quads, const QuadDetail* details,
                  std::span<const std::uint32_t> indices, const StripOwner& owner) const;

 private:
  struct Bolt;

  void add_bolt(const Bolt& bolt, const Quad& quad, const QuadDetail& detail) const;

  /// Completes the strip that begins at `first`. `scrolled` is the u of its head.
  void finish(std::size_t first, float scrolled, float scale) const;

  const StyleParams& style_;
  OrientKernel orient_;
  float zoom_;
  DetailedQuads& out_;
};

/// Completes the details of whole trails, which have their heads' colours and their places in `u`.
void finish_trail_details(const QuadJob& job, const QuadTarget& target);

}  // namespace mote::render
