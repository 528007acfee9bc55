# mote_export_only(TARGET HEADER...) hides all that the headers do not declare from the users of a
# shared library. It reads the classes and functions that start a line, and writes the patterns of
# their mangled names as a version script.
function(mote_export_only target)
  set(patterns "")
  foreach(header IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    if(header MATCHES "\\.h$")
      file(READ ${header} text)
      string(REGEX MATCHALL "mote_[a-z0-9_]+\\(" calls "${text}")
      list(TRANSFORM calls REPLACE "\\($" "*")  # as patterns, since a build may lack some
      list(APPEND patterns ${calls})
      continue()
    endif()

    file(STRINGS ${header} lines REGEX "^[[A-Za-z]" ENCODING UTF-8)
    foreach(line IN LISTS lines)
      if(line MATCHES "^(class|struct) ([A-Za-z0-9]+).* {$")
        string(LENGTH ${CMAKE_MATCH_2} length)
        set(name 4mote${length}${CMAKE_MATCH_2})
        # Methods, operators, constructors and destructors, but no nested class: those start with
        # a capital.
        foreach(member "[0-9][a-z]" "[0-9][0-9][a-z]" "[a-z]" "[CD][0-2]")
          list(APPEND patterns "_ZN${name}${member}*" "_ZNK${name}${member}*")
        endforeach()
        list(APPEND patterns "_ZT[VIS]N${name}E")
      elseif(line MATCHES "^[^(]* ([a-z][a-z0-9_]*)\\(")
        string(LENGTH ${CMAKE_MATCH_1} length)
        list(APPEND patterns "_ZN4mote${length}${CMAKE_MATCH_1}[BE]*")
      endif()
    endforeach()
  endforeach()

  list(REMOVE_DUPLICATES patterns)
  list(JOIN patterns ";\n    " patterns)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{\n  global:\n    @patterns@;\n  local: *;\n};\n" @ONLY)
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()
