#include "render/gl/program.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace mote::gl {
namespace {

constexpr const char* kDesktopHead = "#version 330 core\n";
constexpr const char* kEsHead = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
)";

}  // namespace

Program::Program(const Api& gl, const char* shared, const char* vertex, const char* fragment)
    : gl_(gl), name_(gl.CreateProgram()) {
  std::string log;
  const auto add_log = [&](auto read, Name name) {
    std::array<char, 2048> text{};
    read(name, static_cast<int>(text.size()), nullptr, text.data());
    log += text.data();
  };
  const auto attach = [&](Enum stage, const char* link, const char* own) {
    const Name shader = gl.CreateShader(stage);
    const std::array parts{gl.es ? kEsHead : kDesktopHead, link, shared, own};
    gl.ShaderSource(shader, static_cast<int>(parts.size()), parts.data(), nullptr);
    gl.CompileShader(shader);
    add_log(gl.GetShaderInfoLog, shader);
    gl.AttachShader(name_, shader);
    gl.DeleteShader(shader);
  };
  attach(kVertexShader, "#define LINK out\n", vertex);
  attach(kFragmentShader, "#define LINK in\n", fragment);
  gl.LinkProgram(name_);
  int linked = 0;
  gl.GetProgramiv(name_, kLinkStatus, &linked);
  if (linked != 0) return;
  add_log(gl.GetProgramInfoLog, name_);
  gl.DeleteProgram(name_);
  throw std::runtime_error("the GL refused mote's shaders: " + log);
}

}  // namespace mote::gl
