#pragma once

#include "render/gl/api.hpp"

namespace mote::gl {

/// A vertex and a fragment shader, linked.
class Program {
 public:
  /// Each stage is `shared` and then its own text, in the GLSL that 3.30 and ES 3.00 have in
  /// common. LINK stands for `out` in the first and `in` in the second. Throws std::runtime_error,
  /// with the GL's log, if they are refused.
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

}  // namespace mote::gl
