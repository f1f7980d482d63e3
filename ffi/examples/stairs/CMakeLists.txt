cmake_minimum_required(VERSION 3.16)
project(stairs C)

find_package(footwork 0.1 REQUIRED)
add_executable(stairs stairs.c)
target_link_libraries(stairs PRIVATE footwork::footwork)
