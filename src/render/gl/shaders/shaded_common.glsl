// The program for Material::shaded is the quad program with other entry points. It follows
// render/cpu/shade_kernel.cpp. v_color and v_c are the colours at the start and at the end.
#define SHADED

//                                  Quad                      Ribbon segment
flat VARYING vec4 v_place;      // size, texture's shift     first and last u
flat VARYING vec4 v_texture;    // mipmap rectangle; empty for a figure
flat VARYING vec4 v_next;       // the next frame's
flat VARYING vec4 v_map;        // the erosion map's
flat VARYING vec4 v_erosion;    // first and last threshold, the map's shift
flat VARYING vec4 v_edge;       // the edge's colour
flat VARYING vec4 v_terms;      // first and last light of the edge, thickness, frame blend or figure

// The members of a mote::Shading.
uniform vec4 modes;    // output, shape, antialias, nearest
uniform vec4 flags;    // repeat, blend_frames, erode_self, sides
uniform vec4 maps;     // ribbon_frame, erosion_map, erosion_repeats, map_straight
uniform vec4 numbers;  // softness, edge_width, arc_middle, arc_length
