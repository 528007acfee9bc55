# mote_embed_font(SOURCE) finds DejaVu Sans, and gives its path to SOURCE as MOTE_DEFAULT_FONT. For a
# compiler without GNU's assembler, it gives a file of its bytes as MOTE_DEFAULT_FONT_BYTES instead.
function(mote_embed_font source)
  find_file(MOTE_DEFAULT_FONT DejaVuSans.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          $ENV{WINDIR}/Fonts $ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
    DOC "The font that is built in, for labels" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(definition MOTE_DEFAULT_FONT="${MOTE_DEFAULT_FONT}")
  if(MSVC)
    file(READ ${MOTE_DEFAULT_FONT} bytes HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f].)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT default_font.inc CONTENT "@bytes@" @ONLY)
    set(definition MOTE_DEFAULT_FONT_BYTES="${CMAKE_CURRENT_BINARY_DIR}/default_font.inc")
  endif()
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS ${definition}
                                                   OBJECT_DEPENDS ${MOTE_DEFAULT_FONT})
endfunction()
