# Writes scene files as C++ initialisers. CMake runs again when one is added, removed or changed.

function(mote_scene_names folder result)
  file(GLOB names RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.toml)
  list(TRANSFORM names REPLACE "\\.toml$" "")
  list(FILTER names EXCLUDE REGEX "^\\.")  # editors' lock files
  list(SORT names)
  set(${result} ${names} PARENT_SCOPE)
endfunction()

function(mote_string_literal file result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(${result} "\"${bytes}\"sv" PARENT_SCOPE)
endfunction()

# Writes scene("NAME", TEXT) for each FOLDER/NAME.toml, in order of name.
function(mote_embed_scenes folder output)
  mote_scene_names(${folder} names)
  set(rows "")
  foreach(name IN LISTS names)
    mote_string_literal(${folder}/${name}.toml text)
    string(APPEND rows "scene(\"${name}\", ${text}),\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@rows@" @ONLY)  # left alone if nothing changed
endfunction()

# Writes {CURRENT_TEXT, EARLIER_TEXT} for each scene in FOLDER/VERSION.
function(mote_embed_earlier_versions folder version output)
  mote_scene_names(${folder}/${version} names)
  set(rows "")
  foreach(name IN LISTS names)
    mote_string_literal(${folder}/${name}.toml current)
    mote_string_literal(${folder}/${version}/${name}.toml earlier)
    string(APPEND rows "{${current}, ${earlier}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@rows@" @ONLY)
endfunction()
