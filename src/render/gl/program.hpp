#pragma once

#include <initializer_list>

#include "mote/types.hpp"
#include "render/gl/api.hpp"

namespace mote::render::gl {

/// A vertex and a fragment shader, linked.
class Program {
 public:
  using Sources = std::initializer_list<const char*>;

  /// Each stage consists of the constants of shader_constants.hpp, then `shared`, then its own
  /// sources, in the GLSL that 3.30 and ES 3.00 have in common. The macro VARYING is `out` in the
  /// vertex stage and `in` in the fragment stage. Throws std::runtime_error, with the GL's log, if
  /// they do not compile or link.
  Program(const Api& gl, Sources shared, Sources vertex, Sources fragment);
  ~Program() { gl_.DeleteProgram(name_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { gl_.UseProgram(name_); }
  [[nodiscard]] int uniform(const char* name) const { return gl_.GetUniformLocation(name_, name); }

 private:
  const Api& gl_;
  Name name_;
};

/// Sets a vec4 of the current program, with channels from 0 to 1.
void set_color(const Api& gl, int location, Color color);

}  // namespace mote::render::gl
