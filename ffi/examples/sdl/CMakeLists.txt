cmake_minimum_required(VERSION 3.16)
project(footwork_sdl C CXX)

find_package(footwork 0.1 REQUIRED)
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(footwork_sdl main.cpp)
target_compile_features(footwork_sdl PRIVATE cxx_std_17)
target_link_libraries(footwork_sdl PRIVATE footwork::footwork SDL2::SDL2 OpenGL::GL)
