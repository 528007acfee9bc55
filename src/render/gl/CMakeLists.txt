mote_module(USES base render/common LIBRARIES mote_render_list)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
mote_embed_shaders(${CMAKE_CURRENT_SOURCE_DIR}/shaders ${generated}/render/gl/shader_sources.hpp)
target_include_directories(mote_render_gl PRIVATE ${generated})
