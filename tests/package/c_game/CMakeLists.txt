# A project that knows no C++.
cmake_minimum_required(VERSION 3.22)
project(c_game LANGUAGES C)

find_package(mote 0.1 REQUIRED COMPONENTS c)
add_executable(c_game c_game.c)
target_link_libraries(c_game PRIVATE mote::c)
