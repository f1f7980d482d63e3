# Builds the C library with Cargo, and provides footwork::footwork.
cmake_minimum_required(VERSION 3.16)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(footwork VERSION ${version} LANGUAGES C
        DESCRIPTION "The motion layer for games: characters, cameras, IK and path animation")

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(ffi/cmake/footwork-rust.cmake)
include(ffi/cmake/footwork-targets.cmake)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(FOOTWORK_INSTALL "Install Footwork's libraries, headers and package files" ${is_top_level})
set(FOOTWORK_RUST_TARGET "" CACHE STRING "The Rust target, if not the one that the toolchain builds for")
set(FOOTWORK_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

find_program(FOOTWORK_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT FOOTWORK_CARGO)
  message(FATAL_ERROR "Footwork is built with Cargo: install Rust, or set FOOTWORK_CARGO")
endif()

footwork_rust_target(rust_target)
footwork_toolchain_options(environment rustc_flags "${rust_target}")
set(target_arguments "")
set(built "${FOOTWORK_CARGO_TARGET_DIR}/c-library")
if(rust_target)
  message(STATUS "Footwork: building for ${rust_target}")
  set(target_arguments --target ${rust_target})
  set(built "${FOOTWORK_CARGO_TARGET_DIR}/${rust_target}/c-library")
endif()
footwork_system_libraries(system_libraries ${target_arguments})
footwork_library_files("${built}" "${built}" static shared import)
footwork_add_targets("static;shared" "${PROJECT_SOURCE_DIR}/include" "${built}" "${built}"
                     "${system_libraries}" GLOBAL)

# Leaves out Rust's backtrace printer. ffi/src/boundary/no_backtrace.rs says how.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_OBJCOPY AND NOT rust_target)
  list(APPEND rustc_flags --cfg footwork_no_backtrace)
  set(after_static COMMAND "${CMAKE_OBJCOPY}" --preserve-dates --localize-symbol=_Unwind_Backtrace "${static}")
endif()

# One run of Cargo, which builds these kinds of library. Further arguments go to add_custom_target.
function(footwork_add_build name kinds)
  set(files "")
  set(afterwards "")
  if("static" IN_LIST kinds)
    list(APPEND files ${static})
    set(afterwards ${after_static})
  endif()
  if("shared" IN_LIST kinds)
    list(APPEND files ${shared} ${import})
  endif()
  list(JOIN kinds "," crate_types)
  string(REPLACE static staticlib crate_types "${crate_types}")
  string(REPLACE shared cdylib crate_types "${crate_types}")
  # Always optimised, also in a game's debug build. Cargo optimises at link time only without the rlib.
  add_custom_target(${name} ${ARGN}
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
            "${FOOTWORK_CARGO}" rustc --profile c-library --locked -p footwork-ffi --crate-type ${crate_types}
            --target-dir "${FOOTWORK_CARGO_TARGET_DIR}" ${target_arguments} -- ${rustc_flags}
    ${afterwards}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS ${files}
    USES_TERMINAL VERBATIM)
  foreach(kind IN LISTS kinds)
    add_dependencies(footwork::${kind} ${name})
  endforeach()
endfunction()

# The kinds to install are always built, and any other only when something links it.
if(NOT FOOTWORK_INSTALL AND NOT is_top_level)
  set(kinds "")
elseif(NOT DEFINED BUILD_SHARED_LIBS)
  set(kinds static shared)
elseif(BUILD_SHARED_LIBS)
  set(kinds shared)
else()
  set(kinds static)
endif()
if(kinds)
  footwork_add_build(footwork_cargo "${kinds}" ALL)
else()
  add_custom_target(footwork_cargo)
  add_dependencies(footwork_cargo footwork_cargo_static footwork_cargo_shared)
endif()
foreach(kind static shared)
  if(NOT kind IN_LIST kinds)
    footwork_add_build(footwork_cargo_${kind} ${kind})
  endif()
endforeach()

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
list(TRANSFORM system_libraries REPLACE "^([^-].*)" "-l\\1" OUTPUT_VARIABLE pc_libraries)
list(TRANSFORM pc_libraries REPLACE "\\.lib$" "")
list(JOIN pc_libraries " " pc_libraries)
configure_file(ffi/cmake/footwork.pc.in footwork.pc @ONLY)

install(FILES include/footwork.h include/footwork.hpp TYPE INCLUDE)
if("static" IN_LIST kinds)
  install(FILES ${static} TYPE LIB)
endif()
if("shared" IN_LIST kinds AND WIN32)
  install(FILES ${import} TYPE LIB)
  install(PROGRAMS ${shared} TYPE BIN)
elseif("shared" IN_LIST kinds)
  install(PROGRAMS ${shared} TYPE LIB)
endif()
install(FILES ffi/cmake/footwork-targets.cmake "${PROJECT_BINARY_DIR}/footwork-config.cmake"
              "${PROJECT_BINARY_DIR}/footwork-config-version.cmake"
        DESTINATION "${package_folder}")
install(FILES "${PROJECT_BINARY_DIR}/footwork.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES ffi/csharp/Footwork.cs LICENSE-APACHE LICENSE-MIT
        DESTINATION "${CMAKE_INSTALL_DATADIR}/footwork")
