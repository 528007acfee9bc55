#include "render/gl/program.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "base/buffer.hpp"
#include "base/error.hpp"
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

Program::Program(const Api& gl, Sources shared, Sources vertex, Sources fragment)
    : gl_(gl), name_(gl.CreateProgram()) {
  std::string log;
  const auto add_log = [&](auto read, Name name) {
    std::array<char, 2048> text{};
    read(name, static_cast<int>(text.size()), nullptr, text.data());
    log += text.data();
  };
  const auto attach = [&](Enum stage, const char* varying, Sources own) {
    const Name shader = gl.CreateShader(stage);
    const char* const header = gl.es ? kEsHeader : kDesktopHeader;
    Vector<const char*> parts{header, varying, kShaderConstants.c_str()};
    for (const Sources sources : {shared, own}) {
      for (const char* const source : sources) {
        parts.push_back(kFirstLine);
        parts.push_back(source);
      }
    }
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
  throw_or_abort(std::runtime_error("the GL refused mote's shaders: " + log));
}

void set_color(const Api& gl, int location, Color color) {
  const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
  gl.Uniform4f(location, unit(color.r), unit(color.g), unit(color.b), unit(color.a));
}

}  // namespace mote::render::gl
