# mote_embed_scenes(FOLDER OUTPUT) writes one C++ initialiser, scene("NAME", "BYTES"sv), for each
# FOLDER/NAME.toml, in order of name. CMake runs again when a scene is added, removed or changed.
function(mote_embed_scenes folder output)
  file(GLOB names RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.toml)
  list(TRANSFORM names REPLACE "\\.toml$" "")
  list(FILTER names EXCLUDE REGEX "^\\.")  # editors' lock files
  list(SORT names)

  set(rows "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name}.toml)
    file(READ ${folder}/${name}.toml bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "scene(\"${name}\", \"${bytes}\"sv),\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@rows@" @ONLY)  # left alone if nothing changed
endfunction()
