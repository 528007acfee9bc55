# Each numbered folder holds files as they were at that release. They are never edited: every later
# release must build those programs, and pass them with that release's files.
enable_language(C)

foreach(release 0.1 0.2)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  file(GLOB compiled ${folder}/*.motefx)  # 0.1 had none
  add_executable(mote_client_c_${release} ${release}/client.c)
  set_target_properties(mote_client_c_${release} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(mote_client_c_${release} PRIVATE mote::c)
  add_executable(mote_client_cpp_${release} ${release}/client.cpp)
  target_link_libraries(mote_client_cpp_${release} PRIVATE mote::core mote::io mote::raster)
  foreach(language c cpp)
    set(client mote_client_${language}_${release})
    add_dependencies(mote_tests ${client})
    add_test(NAME Compat.${release}.${language}
             COMMAND ${client} ${folder}/scene.toml ${folder}/snapshot.bin ${compiled})
  endforeach()
endforeach()

add_dependencies(mote_tests mote_fingerprint)
add_test(NAME Compat.Hashes
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_hashes.sh $<TARGET_FILE:mote_fingerprint>)
