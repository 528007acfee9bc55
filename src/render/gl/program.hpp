#pragma once

#include "render/gl/api.hpp"

namespace mote::render::gl {

/// A vertex and a fragment shader, linked.
class Program {
 public:
  /// Each stage consists of the constants of shader_constants.hpp, then `shared`, then its own
  /// source, in the GLSL that 3.30 and ES 3.00 have in common. The macro VARYING is `out` in the
  /// vertex stage and `in` in the fragment stage. Throws std::runtime_error, with the GL's log, if
  /// they do not compile or link.
  Program(const Api& gl, const char* shared, const char* vertex, const char* fragment);
  ~Program() { gl_.DeleteProgram(name_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { gl_.UseProgram(name_); }
  [[nodiscard]] int uniform(const char* name) const { return gl_.GetUniformLocation(name_, name); }

 private:
  const Api& gl_;
  Name name_;
};

}  // namespace mote::render::gl
