# mote_embed_font(SOURCE) finds DejaVu Sans, and gives its path to SOURCE as MOTE_DEFAULT_FONT.
function(mote_embed_font source)
  find_file(MOTE_DEFAULT_FONT DejaVuSans.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
    DOC "The font that is built in, for labels" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set_source_files_properties(${source} PROPERTIES
    COMPILE_DEFINITIONS MOTE_DEFAULT_FONT="${MOTE_DEFAULT_FONT}"
    OBJECT_DEPENDS ${MOTE_DEFAULT_FONT})
endfunction()
