#pragma once

#include <cstddef>
#include <span>

#include "mote/draw_list.hpp"
#include "render/gl/program.hpp"
#include "render/gl/view_uniforms.hpp"

namespace mote::render::gl {

/// An attribute that each instance reads from an array of records.
struct Attribute {
  Size record;  ///< Relative to the instance: -1, 0 or 1.
  Size offset;
  int count;
  Enum type;  ///< Only bytes are normalised.
};

/// Points the attributes from `location` on at the bound buffer, in which the first instance has
/// the record `first`.
void point_attributes(const Api& gl, Name location, std::span<const Attribute> attributes,
                      Size stride, std::size_t first);

/// The program for plain quads, or the one for shaded quads that extends it.
class QuadProgram : public Program {
 public:
  QuadProgram(const Api& gl, Sources shared, Sources vertex, Sources fragment);

  /// Also makes it the current program.
  void set_view(Viewport viewport, const ViewUniforms& view, std::size_t frames) const;

  /// Draws the quads that the attributes point at.
  void draw(const StateGuard& state, Blend blend, std::size_t count) const;

 private:
  const Api& gl_;
  int view_, to_clip_, from_window_, blend_;
};

/// For `multiply`, the shader outputs the whole factor as its colour.
BlendFactors blend_factors(Blend blend);

}  // namespace mote::render::gl
