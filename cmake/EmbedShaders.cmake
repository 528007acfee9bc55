# mote_embed_shaders(FOLDER OUTPUT) writes a header with one string for each FOLDER/NAME.glsl:
# quad_vertex.glsl becomes mote::render::gl::kQuadVertexShader. CMake runs again when a shader is
# added, removed or changed.
#
# Comments and needless spaces are removed, since a web page would have to download them. Lines keep
# their numbers, so the GL's error messages still point into the files.
function(mote_embed_shaders folder output)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/[a-z]*.glsl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

  set(strings "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    string(REPLACE _ ";" words ${stem})
    set(name k)
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND name ${initial}${rest})
    endforeach()

    file(READ ${file} glsl)
    string(REGEX REPLACE "//[^\n]*" "" glsl "${glsl}")
    string(REGEX REPLACE " *([\n,;=*/<>?:{}&|]) *" "\\1" glsl "${glsl}")
    string(APPEND strings
           "inline constexpr const char* ${name}Shader = R\"glsl(${glsl})glsl\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT  # left alone if nothing changed
       "#pragma once\nnamespace mote::render::gl {\n@strings@}\n")
endfunction()
