# Defines Footwork's targets, in the same way for a source tree and for an installed package.
cmake_policy(VERSION 3.16)

# The files that Cargo builds. Only Windows has an import library, and keeps its DLL in `bin`.
function(footwork_library_files lib bin static shared import)
  set(${static} "${lib}/libfootwork_ffi.a" PARENT_SCOPE)
  set(${import} "" PARENT_SCOPE)
  if(MSVC)
    set(${static} "${lib}/footwork_ffi.lib" PARENT_SCOPE)
    set(${import} "${lib}/footwork_ffi.dll.lib" PARENT_SCOPE)
  elseif(WIN32)
    set(${import} "${lib}/libfootwork_ffi.dll.a" PARENT_SCOPE)
  endif()
  if(WIN32)
    set(${shared} "${bin}/footwork_ffi.dll" PARENT_SCOPE)
  else()
    set(${shared} "${lib}/libfootwork_ffi${CMAKE_SHARED_LIBRARY_SUFFIX}" PARENT_SCOPE)
  endif()
endfunction()

# `kinds` lists `static`, `shared` or both. Further arguments go to add_library.
function(footwork_add_targets kinds include lib bin system_libraries)
  footwork_library_files("${lib}" "${bin}" static shared import)

  if("static" IN_LIST kinds)
    add_library(footwork::static STATIC IMPORTED ${ARGN})
    set_target_properties(footwork::static PROPERTIES
      IMPORTED_LOCATION "${static}"
      INTERFACE_INCLUDE_DIRECTORIES "${include}"
      INTERFACE_LINK_LIBRARIES "${system_libraries}")
    # A program then carries only the parts of the library that it calls.
    if(APPLE)
      set_property(TARGET footwork::static PROPERTY INTERFACE_LINK_OPTIONS LINKER:-dead_strip)
    elseif(NOT MSVC)
      set_property(TARGET footwork::static PROPERTY INTERFACE_LINK_OPTIONS LINKER:--gc-sections)
    endif()
  endif()

  if("shared" IN_LIST kinds)
    add_library(footwork::shared SHARED IMPORTED ${ARGN})
    set_target_properties(footwork::shared PROPERTIES
      IMPORTED_LOCATION "${shared}"
      IMPORTED_IMPLIB "${import}"
      INTERFACE_INCLUDE_DIRECTORIES "${include}")
  endif()

  add_library(footwork::footwork INTERFACE IMPORTED ${ARGN})
  if(TARGET footwork::shared AND (BUILD_SHARED_LIBS OR NOT TARGET footwork::static))
    target_link_libraries(footwork::footwork INTERFACE footwork::shared)
  else()
    target_link_libraries(footwork::footwork INTERFACE footwork::static)
  endif()
endfunction()
