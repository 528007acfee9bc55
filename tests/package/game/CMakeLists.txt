# A game's own project. It fetches mote from GAME_MOTE_URL, takes it from GAME_MOTE_FOLDER, or
# else finds the installed package.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(GAME_MOTE_URL)
  include(FetchContent)
  FetchContent_Declare(mote GIT_REPOSITORY ${GAME_MOTE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mote)
elseif(GAME_MOTE_FOLDER)
  add_subdirectory(${GAME_MOTE_FOLDER} mote)
else()
  find_package(mote 0.1 REQUIRED)
endif()

add_executable(core_game core_game.cpp)
target_link_libraries(core_game PRIVATE mote::core)

add_executable(compiled_game compiled_game.cpp)
target_link_libraries(compiled_game PRIVATE mote::core)

if(GAME_MOTE_FOLDER)
  add_executable(fatal_game EXCLUDE_FROM_ALL fatal_game.cpp)
  target_link_libraries(fatal_game PRIVATE mote::c)
endif()

if(TARGET mote::scene)
  add_executable(scene_game scene_game.cpp)
  target_link_libraries(scene_game PRIVATE mote::scene)
endif()

if(TARGET mote::io)
  add_executable(full_game full_game.cpp)
  target_link_libraries(full_game PRIVATE mote::io mote::raster mote::gl)

  add_executable(both_game full_game.cpp)
  target_link_libraries(both_game PRIVATE mote::scene mote::io mote::raster mote::gl)
endif()
