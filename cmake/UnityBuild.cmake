# With CMAKE_UNITY_BUILD, the sources of a target are compiled together, so that the templates which
# they share are instantiated once. Private names need not be unique for that: a file that repeats
# one is compiled alone, and so is a kernel, which includes itself once for each instruction set.

# Sets `result` to the names that are declared in the unnamed namespaces of this text. It relies on
# clang-format, which starts each of them in the first column.
function(mote_private_names text result)
  string(REGEX REPLACE "[][;\\]" "=" text "${text}")  # these would break CMake's lists
  string(REPLACE "\n}  // namespace\n" "\n@" text "${text}")
  string(REGEX MATCHALL "\nnamespace {\n[^@]*" private "${text}")
  string(REGEX MATCHALL "\n[a-zA-Z=][^\n({]*" lines "${private}")
  # A word in capitals is a macro, such as TEST.
  list(FILTER lines EXCLUDE REGEX "^\n(namespace|template|using namespace|static_assert|[A-Z_]+$)")
  list(TRANSFORM lines REPLACE "^\n(==[a-z_]+==)?| final| : .*" "")
  list(TRANSFORM lines REPLACE " *=.*| +$" "")
  list(TRANSFORM lines REPLACE ".*[^a-zA-Z0-9_]" "")
  list(REMOVE_DUPLICATES lines)
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

function(mote_unity_build target)
  if(NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  get_target_property(sources ${target} SOURCES)
  set(taken "")
  foreach(source IN LISTS sources)
    file(READ ${source} text)
    mote_private_names("${text}" names)
    set(fresh ${names})
    list(REMOVE_ITEM fresh "" ${taken})
    if(text MATCHES "foreach_target" OR NOT "${fresh}" STREQUAL "${names}")
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    else()
      list(APPEND taken ${names})
    endif()
  endforeach()
endfunction()
