// A compiled emitter: flat parameter blocks and one feature mask. This is all that kernels see of
// an effect. It holds no pointer to the effect's source.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/random.hpp"
#include "compile/driver_params.hpp"
#include "compile/emission_params.hpp"
#include "compile/features.hpp"
#include "compile/layout.hpp"
#include "compile/look_params.hpp"
#include "compile/motion_params.hpp"
#include "compile/style_params.hpp"

namespace mote::compile {

/// An [[emitter.change]]: takes a value from what a particle drew at birth to another random value.
struct ChangeParams {
  /// Its four random numbers.
  enum Draw : std::uint32_t { kTo, kBy, kPeriod, kPhase, kDraws };

  Quantity quantity{};
  std::optional<RandomRange> to{};
  RandomRange by{};
  RampCurve<1> curve{};
  RandomRange period{};    ///< In steps; 0 if the curve runs once over the lifetime.
  bool has_phase = false;  ///< Whether each particle starts at a random point of the period.

  [[nodiscard]] constexpr RandomStream stream(Draw draw) const {
    return static_cast<RandomStream>(static_cast<std::uint32_t>(RandomStream::changes) +
                                     kDraws * static_cast<std::uint32_t>(quantity) + draw);
  }
};

/// What a change's values are multiplied by: angles become turns.
constexpr double change_unit(Quantity of) {
  const bool is_angle =
      of == Quantity::rotation || of == Quantity::angle || of == Quantity::revolve;
  return is_angle ? kTurnsPerDegree : 1;
}

struct EmitterParams {
  FeatureMask features = 0;
  std::size_t index = 0;   ///< Among the effect's emitters.
  float dt = 0;            ///< Seconds per step.
  RandomRange lifetime{};  ///< In steps. It is set only with kMortal.
  ParticleLayout layout{};
  ParticleLayout other_layout{};  ///< See CompiledEffect::switch_layouts().
  EmissionParams emission{};
  MotionParams motion{};
  LookParams looks{};
  StyleParams style{};  ///< It is set only with kStyled.
  std::array<std::optional<ChangeParams>, kQuantities> changes{};
  DriverParams drivers{};

  /// Whether it has any of these features.
  [[nodiscard]] bool has(FeatureMask any) const { return (features & any) != 0; }

  [[nodiscard]] bool has_bounds(Edge edge) const {
    return has(feature::kBounds) && motion.bounds.edge == edge;
  }

  [[nodiscard]] const std::optional<ChangeParams>& change(Quantity quantity) const {
    return changes[static_cast<std::size_t>(quantity)];
  }
};

}  // namespace mote::compile
