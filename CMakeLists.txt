# Builds the C library with Cargo, and provides footwork::footwork.
cmake_minimum_required(VERSION 3.16)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(footwork VERSION ${version} LANGUAGES C
        DESCRIPTION "The motion layer for games: characters, cameras, IK and path animation")

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(ffi/cmake/footwork-targets.cmake)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(FOOTWORK_INSTALL "Install Footwork's libraries, headers and package files" ${is_top_level})
set(FOOTWORK_RUST_TARGET "" CACHE STRING "The Rust target to cross-compile for")
set(FOOTWORK_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

find_program(FOOTWORK_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT FOOTWORK_CARGO)
  message(FATAL_ERROR "Footwork is built with Cargo: install Rust, or set FOOTWORK_CARGO")
endif()

# Always optimised, also in a game's debug build. Cargo optimises at link time only without the rlib.
set(cargo_arguments --profile c-library --locked -p footwork-ffi --crate-type staticlib,cdylib
                    --target-dir "${FOOTWORK_CARGO_TARGET_DIR}")
set(built "${FOOTWORK_CARGO_TARGET_DIR}/c-library")
if(FOOTWORK_RUST_TARGET)
  list(APPEND cargo_arguments --target ${FOOTWORK_RUST_TARGET})
  set(built "${FOOTWORK_CARGO_TARGET_DIR}/${FOOTWORK_RUST_TARGET}/c-library")
endif()

footwork_library_files("${built}" "${built}" static shared import)

# Leaves out Rust's backtrace printer. ffi/src/boundary/no_backtrace.rs says how.
set(localize "")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_OBJCOPY AND NOT FOOTWORK_RUST_TARGET)
  list(APPEND cargo_arguments -- --cfg footwork_no_backtrace)
  set(localize COMMAND "${CMAKE_OBJCOPY}" --preserve-dates --localize-symbol=_Unwind_Backtrace "${static}")
endif()

add_custom_target(footwork_cargo ALL
  COMMAND "${FOOTWORK_CARGO}" rustc ${cargo_arguments}
  ${localize}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS ${static} ${shared} ${import}
  USES_TERMINAL VERBATIM)
footwork_add_targets("${PROJECT_SOURCE_DIR}/include" "${built}" "${built}" GLOBAL)
add_dependencies(footwork::static footwork_cargo)
add_dependencies(footwork::shared footwork_cargo)

if(NOT FOOTWORK_INSTALL)
  return()
endif()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/footwork")
configure_package_config_file(ffi/cmake/footwork-config.cmake.in footwork-config.cmake
  INSTALL_DESTINATION "${package_folder}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(footwork-config-version.cmake COMPATIBILITY SameMajorVersion)

# Paths are relative to the .pc file, so that `cmake --install --prefix` works.
set(pc_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH pc_includedir "${pc_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
footwork_system_libraries(pc_libraries)
list(TRANSFORM pc_libraries PREPEND -l)
list(JOIN pc_libraries " " pc_libraries)
configure_file(ffi/cmake/footwork.pc.in footwork.pc @ONLY)

install(FILES include/footwork.h include/footwork.hpp TYPE INCLUDE)
install(FILES ${static} ${import} TYPE LIB)
if(WIN32)
  install(PROGRAMS ${shared} TYPE BIN)
else()
  install(PROGRAMS ${shared} TYPE LIB)
endif()
install(FILES ffi/cmake/footwork-targets.cmake "${PROJECT_BINARY_DIR}/footwork-config.cmake"
              "${PROJECT_BINARY_DIR}/footwork-config-version.cmake"
        DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/footwork.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES ffi/csharp/Footwork.cs LICENSE-APACHE LICENSE-MIT
        DESTINATION "${CMAKE_INSTALL_DATADIR}/footwork")
