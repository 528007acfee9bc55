# mote_extract_snippets(PAGE LANGUAGE OUTPUT) joins the code blocks of one language in a Markdown
# page into one source file, in the build folder. The compiler's messages name the page's lines.
function(mote_extract_snippets page language output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} rest)
  set(line 1)
  set(code "")
  while(rest MATCHES "\n```${language}\n")
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" fence)
    math(EXPR start "${start} + ${fence}")
    string(SUBSTRING "${rest}" 0 ${start} passed)
    string(SUBSTRING "${rest}" ${start} -1 rest)

    string(REGEX REPLACE "[^\n]" "" breaks "${passed}")
    string(LENGTH "${breaks}" count)
    math(EXPR line "${line} + ${count}")

    string(FIND "${rest}" "\n```" end)
    string(SUBSTRING "${rest}" 0 ${end} block)
    string(APPEND code "#line ${line} \"${page}\"\n${block}\n")
  endwhile()
  if(code STREQUAL "")
    message(FATAL_ERROR "${page} has no ${language} block")
  endif()
  file(CONFIGURE OUTPUT ${output} CONTENT "@code@" @ONLY)  # left alone if nothing changed
endfunction()
