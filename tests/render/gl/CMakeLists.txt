pkg_check_modules(gl REQUIRED IMPORTED_TARGET egl gl)
mote_test_program(render/gl mote_render_gl PkgConfig::gl)
add_dependencies(mote_tests mote_render_gl_tests)

# Mesa takes the GL version that it reports from the environment.
function(mote_gl_test name filter)
  add_test(NAME Gl.${name} COMMAND mote_render_gl_tests --gtest_filter=${filter})
  set(mesa LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true ${ARGN})
  set_tests_properties(Gl.${name} PROPERTIES ENVIRONMENT "${mesa}")
endfunction()

set(core33 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
set(es30 MESA_GLES_VERSION_OVERRIDE=3.0)
mote_gl_test(Core33 "*/Core:GlFailure.*:GlslConstants.*" ${core33})
mote_gl_test(Es30 "*/Es" ${es30})
mote_gl_test(Es30WithHalfFloats "GlAfterimage.*/Es" ${es30}
             MESA_EXTENSION_OVERRIDE=-GL_EXT_texture_norm16)
mote_gl_test(Newest "GlState.IsIgnoredAndRestored/*")
