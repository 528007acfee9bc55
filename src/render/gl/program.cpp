#include "render/gl/program.hpp"

#include <array>
#include <stdexcept>
#include <string>

#include "render/gl/shader_constants.hpp"

namespace mote::render::gl {
namespace {

constexpr const char* kDesktopHeader = "#version 330 core\n";
constexpr const char* kEsHeader = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
)";

// Makes the line numbers in the GL's log match the .glsl file that follows.
constexpr const char* kFirstLine = "\n#line 1\n";

}  // namespace

Program::Program(const Api& gl, const char* shared, const char* vertex, const char* fragment)
    : gl_(gl), name_(gl.CreateProgram()) {
  std::string log;
  const auto add_log = [&](auto read, Name name) {
    std::array<char, 2048> text{};
    read(name, static_cast<int>(text.size()), nullptr, text.data());
    log += text.data();
  };
  const auto attach = [&](Enum stage, const char* varying, const char* source) {
    const Name shader = gl.CreateShader(stage);
    const char* const header = gl.es ? kEsHeader : kDesktopHeader;
    const std::array parts{header,     varying, kShaderConstants.c_str(), kFirstLine, shared,
                           kFirstLine, source};
    gl.ShaderSource(shader, static_cast<int>(parts.size()), parts.data(), nullptr);
    gl.CompileShader(shader);
    add_log(gl.GetShaderInfoLog, shader);
    gl.AttachShader(name_, shader);
    gl.DeleteShader(shader);
  };
  attach(kVertexShader, "#define VARYING out\n", vertex);
  attach(kFragmentShader, "#define VARYING in\n", fragment);
  gl.LinkProgram(name_);
  int linked = 0;
  gl.GetProgramiv(name_, kLinkStatus, &linked);
  if (linked != 0) return;
  add_log(gl.GetProgramInfoLog, name_);
  gl.DeleteProgram(name_);
  throw std::runtime_error("the GL refused mote's shaders: " + log);
}

}  // namespace mote::render::gl
