#include "interact/gravity/gravity_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "base/buffer.hpp"
#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/gravity/gravity_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {
namespace {

using namespace mote::HWY_NAMESPACE;

constexpr std::size_t kMaxLanes = 16;

/// mass * d / (|d|^2 + softening^2)^1.5, or zero for coincident bodies.
HWY_INLINE Floats2 acceleration_toward(Floats2 d, Floats mass, Floats softening_squared) {
  const Floats squared = d.x * d.x + (d.y * d.y + softening_squared);
  const Floats pull =
      hn::IfThenElseZero(squared > splat(kMinLengthSquared), mass / (squared * hn::Sqrt(squared)));
  return {d.x * pull, d.y * pull};
}

HWY_INLINE float horizontal_sum(float (&sums)[kMaxLanes]) {
  HWY_UNROLL(4)
  for (std::size_t half = kMaxLanes / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) sums[i] += sums[i + half];
  }
  return sums[0];
}

// Each pair is computed once, for both bodies. A body's own sum is kept in sixteen partial sums on
// every instruction set, so that its order does not depend on the vector width.
void pair_tiles(const AllPairs& bodies, Tile own, Tile other) {
  const AllPairs b = bodies;
  const Floats softening_squared = splat(b.softening_squared);
  const bool same = own.begin == other.begin;
  for (std::size_t i = own.begin; i < own.end; ++i) {
    const Floats2 at{splat(b.x[i]), splat(b.y[i])};
    const Floats mass = splat(b.mass[i]);
    const auto toward = [&](std::size_t j) HWY_ATTR {
      return acceleration_toward({load(b.x + j) - at.x, load(b.y + j) - at.y}, splat(1.F),
                                 softening_squared);
    };
    alignas(kCacheLine) float sum_x[kMaxLanes];
    alignas(kCacheLine) float sum_y[kMaxLanes];
    for (std::size_t lane = 0; lane < kMaxLanes; lane += kLanes) {
      Floats2 sum{zero(), zero()};
      std::size_t j = (same ? i / kMaxLanes * kMaxLanes : other.begin) + lane;
      if (same) {  // within its own sixteen, each body sums only for itself
        const Floats2 pull = toward(j);
        sum = {pull.x * load(b.mass + j), pull.y * load(b.mass + j)};
        j += kMaxLanes;
      }
      for (; j < other.end; j += kMaxLanes) {
        const Floats2 pull = toward(j);
        sum = {sum.x + pull.x * load(b.mass + j), sum.y + pull.y * load(b.mass + j)};
        store(b.other_x + j, load(b.other_x + j) - pull.x * mass);
        store(b.other_y + j, load(b.other_y + j) - pull.y * mass);
      }
      store(sum_x + lane, sum.x);
      store(sum_y + lane, sum.y);
    }
    b.own_x[i] += horizontal_sum(sum_x);
    b.own_y[i] += horizontal_sum(sum_y);
  }
}

HWY_INLINE Floats2 load_positions(const Body* bodies) {
  Floats2 position{zero(), zero()};
  Floats mass = zero();
  Floats row = zero();
  hn::LoadInterleaved4(kFloats, &bodies->x, position.x, position.y, mass, row);
  return position;
}

/// Calls visit(i, positions) for vectors that cover the bodies. The last vector overlaps the
/// previous one or repeats the last body, since what lies beyond may belong to another thread.
template <class Visit>
HWY_INLINE void for_each_position(const Body* bodies, std::size_t count, Visit visit) {
  if (count < kLanes) {
    Body few[kLanes];
    for (std::size_t i = 0; i < kLanes; ++i) few[i] = bodies[std::min(i, count - 1)];
    return visit(0, load_positions(few));
  }
  for (std::size_t i = 0; i < count; i += kLanes) {
    const std::size_t first = std::min(i, count - kLanes);
    visit(first, load_positions(bodies + first));
  }
}

Box bounding_box(const Body* bodies, std::size_t count) {
  Floats2 low{splat(bodies->x), splat(bodies->y)};
  Floats2 high = low;
  for_each_position(bodies, count, [&](std::size_t /*i*/, Floats2 position) HWY_ATTR {
    low = {hn::Min(low.x, position.x), hn::Min(low.y, position.y)};
    high = {hn::Max(high.x, position.x), hn::Max(high.y, position.y)};
  });
  const auto least = [](Floats v) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(kFloats, v)); };
  const auto most = [](Floats v) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(kFloats, v)); };
  return {{least(low.x), least(low.y)}, {most(high.x), most(high.y)}};
}

void morton(const Body* bodies, std::size_t count, Vec2 corner, float side, unsigned levels,
            std::uint8_t* cells) {
  const auto across = static_cast<float>(1U << levels);
  const auto spread = [&](Floats offset) HWY_ATTR {
    Words bits = to_words(hn::Min(offset * splat(across / side), splat(across - 1)));
    bits = (bits | hn::ShiftLeft<2>(bits)) & splat(0x33U);
    return (bits | hn::ShiftLeft<1>(bits)) & splat(0x55U);
  };
  const hn::Rebind<std::uint8_t, FloatTag> bytes;
  for_each_position(bodies, count, [&](std::size_t i, Floats2 position) HWY_ATTR {
    const Words cell = spread(position.x - splat(corner.x)) |
                       hn::ShiftLeft<1>(spread(position.y - splat(corner.y)));
    std::uint8_t lanes[kLanes];
    hn::StoreU(hn::DemoteTo(bytes, as_ints(cell)), bytes, lanes);
    if (count < kLanes) {
      std::memcpy(cells, lanes, count);
    } else {
      std::memcpy(cells + i, lanes, kLanes);
    }
  });
}

struct Acceleration {
  static HWY_INLINE Floats2 of(const Body& body, Floats2 d, Floats softening_squared) {
    return acceleration_toward(d, splat(body.mass), softening_squared);
  }

  // The softened law to second order. Each product is scaled so that none can overflow.
  static HWY_INLINE Floats2 of(const Node& node, Floats2 d, Floats softening_squared) {
    const Floats w = splat(1.F) / (d.x * d.x + (d.y * d.y + softening_squared));
    const Floats2 e{d.x * w, d.y * w};
    const Floats2 q{splat(node.xx) * e.x + splat(node.xy) * e.y,
                    splat(node.xy) * e.x + splat(node.yy) * e.y};
    const Floats along = (splat(1.F) - (splat(node.xx) + splat(node.yy)) * splat(0.5F) * w) +
                         splat(2.5F) * (e.x * q.x + e.y * q.y);
    const Floats pull = splat(node.mass) * w * hn::Sqrt(w);
    return {(d.x * along - q.x) * pull, (d.y * along - q.y) * pull};
  }
};

struct Potential {
  static HWY_INLINE Floats2 of(const Body& body, Floats2 d, Floats softening_squared) {
    const Floats squared = d.x * d.x + (d.y * d.y + softening_squared);
    return {hn::IfThenElseZero(squared > splat(kMinLengthSquared),
                               splat(body.mass) / hn::Sqrt(squared)),
            zero()};
  }

  static HWY_INLINE Floats2 of(const Node& node, Floats2 d, Floats softening_squared) {
    const Floats w = splat(1.F) / (d.x * d.x + (d.y * d.y + softening_squared));
    const Floats2 e{d.x * w, d.y * w};
    const Floats spread = (splat(node.xx) * e.x + splat(2 * node.xy) * e.y) * e.x +
                          splat(node.yy) * e.y * e.y - splat((node.xx + node.yy) / 3) * w;
    return {splat(node.mass) * hn::Sqrt(w) * (splat(1.F) + splat(0.5F) * spread), zero()};
  }
};

/// One walk of the tree serves a group of nearby bodies, after Barnes, "A modified tree code"
/// (1990). Each body has a lane, so its sum runs in the order of the walk on every instruction set.
template <class Kernel>
class GroupWalk {
 public:
  GroupWalk(const TreeWalk& walk, Tile group)
      : walk_(walk), own_(walk.bodies + group.begin), count_(group.end - group.begin) {
    for (std::size_t i = 0; i < (count_ + kLanes - 1) / kLanes * kLanes; ++i) {
      const Body& body = own_[std::min(i, count_ - 1)];
      x_[i] = body.x;
      y_[i] = body.y;
      sum_x_[i] = sum_y_[i] = 0;
    }
  }

  void run() {
    gather();
    flush();
    for (std::size_t i = 0; i < count_; ++i) {
      walk_.ax[own_[i].row] = sum_x_[i] * walk_.factor;
      walk_.ay[own_[i].row] = sum_y_[i] * walk_.factor;
    }
  }

 private:
  static constexpr std::size_t kBatch = 256;

  // The branches would be unpredictable, so each node is written to every list, and only one list's
  // count advances.
  void gather() {
    const Box box = bounding_box(own_, count_);
    const float softening_squared = walk_.softening_squared;
    const Node* to_open[3 * kMaxTreeDepth + 4];
    std::size_t waiting = 0;
    const Node* first = walk_.nodes;
    for (std::size_t count = 1;;) {
      std::size_t far = far_count_;
      std::size_t near = near_count_;
      for (const Node* node = first; node < first + count; ++node) {
        // Unlike a maximum with zero, g++ compiles this clamp without a branch.
        const float dx = node->x - std::min(std::max(node->x, box.low.x), box.high.x);
        const float dy = node->y - std::min(std::max(node->y, box.low.y), box.high.y);
        const std::size_t whole = dx * dx + dy * dy + softening_squared > node->far_squared ? 1 : 0;
        const std::size_t has_mass = node->mass > 0 ? 1 : 0;
        const std::size_t leaf = node->children == 0 ? 1 : 0;
        far_[far] = near_[near] = to_open[waiting] = node;
        far += has_mass & whole;
        near += has_mass & ~whole & leaf;
        waiting += has_mass & ~whole & ~leaf;
      }
      far_count_ = far;
      near_count_ = near;
      if (waiting == 0) return;
      if (far >= kBatch || near >= kBatch / 4) flush();
      first = walk_.nodes + to_open[--waiting]->first_child;
      count = to_open[waiting]->children;
    }
  }

  void flush() {
    Body bodies[(kBatch / 4 + 4) * kLeafBodies];
    std::size_t count = 0;
    for (std::size_t i = 0; i < near_count_; ++i) {
      const Node& leaf = *near_[i];
      if (leaf.count > kLeafBodies) {
        bodies[count++] = {leaf.x, leaf.y, leaf.mass, 0};
      } else {
        std::memcpy(bodies + count, walk_.bodies + leaf.begin, kLeafBodies * sizeof(Body));
        count += leaf.count;
      }
    }
    add(far_count_, [&](std::size_t i) -> const Node& { return *far_[i]; });
    add(count, [&](std::size_t i) -> const Body& { return bodies[i]; });
    far_count_ = near_count_ = 0;
  }

  template <class SourceAt>
  HWY_INLINE void add(std::size_t sources, SourceAt source_at) {
    const Floats softening_squared = splat(walk_.softening_squared);
    for (std::size_t i = 0; i < count_; i += kLanes) {
      const Floats2 at{load(x_ + i), load(y_ + i)};
      Floats2 sum{load(sum_x_ + i), load(sum_y_ + i)};
      for (std::size_t k = 0; k < sources; ++k) {
        const auto& source = source_at(k);
        const Floats2 part =
            Kernel::of(source, {splat(source.x) - at.x, splat(source.y) - at.y}, softening_squared);
        sum = {sum.x + part.x, sum.y + part.y};
      }
      store(sum_x_ + i, sum.x);
      store(sum_y_ + i, sum.y);
    }
  }

  alignas(kCacheLine) float x_[kGroupBodies];
  alignas(kCacheLine) float y_[kGroupBodies];
  alignas(kCacheLine) float sum_x_[kGroupBodies];
  alignas(kCacheLine) float sum_y_[kGroupBodies];
  const TreeWalk& walk_;
  const Body* own_;
  std::size_t count_;
  const Node* far_[kBatch + 4];
  const Node* near_[kBatch / 4 + 4];
  std::size_t far_count_ = 0;
  std::size_t near_count_ = 0;
};

template <class Kernel>
void walk_group(const TreeWalk& walk, Tile group) {
  GroupWalk<Kernel>(walk, group).run();
}

GravityKernels kernels() {
  return {pair_tiles, bounding_box, morton, walk_group<Acceleration>, walk_group<Potential>};
}

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

GravityKernels gravity_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
