// The constants and the line numbers that shaders are compiled with.

#include <gmock/gmock.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "render/gl/context.hpp"
#include "render/gl/program.hpp"
#include "render/gl/shader_constants.hpp"

namespace mote::test {
namespace {

using GlShader = GlTest;
MOTE_ON_EACH_GL(GlShader);

TEST(GlslConstants, PrintFloatsExactlyInFewDigits) {
  render::gl::GlslConstants glsl;
  glsl.add("a", 2.7F);
  glsl.add("b", 1024);
  EXPECT_STREQ(glsl.c_str(), "const float a=27e-1;const int b=1024;");
  for (const float value : {0.F, 1e-15F, 0x1p-12F, 1.F / 12, 1 + 1.F / 256, 1e15F}) {
    render::gl::GlslConstants one;
    one.add("x", value);
    EXPECT_EQ(std::strtof(std::strchr(one.c_str(), '=') + 1, nullptr), value) << one.c_str();
  }
}

TEST_P(GlShader, ErrorsNameTheLineOfTheirOwnSource) {
  const render::gl::Api api(gl_function);
  const auto link = [&] {
    const render::gl::Program program(api, {"\n\n\n\n"}, {"void main() {\n\n  oops;\n}"},
                                      {"void main() {}"});
  };
  EXPECT_THAT(link, testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("0:3(")));
}

}  // namespace
}  // namespace mote::test
