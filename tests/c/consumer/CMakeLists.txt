# A project of someone else's, which gets Footwork in the way that VIA names. It is copied out of
# the checkout with stairs.c, owners.cpp and check.h beside it.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)

if(VIA STREQUAL "add_subdirectory")
  add_subdirectory("${CHECKOUT}" footwork EXCLUDE_FROM_ALL)
elseif(VIA STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(footwork SOURCE_DIR "${CHECKOUT}")
  FetchContent_MakeAvailable(footwork)
else()
  find_package(footwork 0.1 REQUIRED)
endif()

add_executable(stairs stairs.c)
add_executable(owners owners.cpp)
target_compile_features(owners PRIVATE cxx_std_17)
target_link_libraries(stairs PRIVATE footwork::footwork)
target_link_libraries(owners PRIVATE footwork::footwork)
