# Defines Footwork's targets, in the same way for a source tree and for an installed package.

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

# What Rust's standard library needs, beyond the C runtime.
function(footwork_system_libraries result)
  if(WIN32)
    set(${result} kernel32 ntdll userenv ws2_32 dbghelp PARENT_SCOPE)
  elseif(APPLE OR ANDROID)
    set(${result} m ${CMAKE_DL_LIBS} PARENT_SCOPE)
  else()
    set(${result} pthread m ${CMAKE_DL_LIBS} PARENT_SCOPE)
  endif()
endfunction()

# Further arguments go to add_library.
function(footwork_add_targets include lib bin)
  footwork_library_files("${lib}" "${bin}" static shared import)
  footwork_system_libraries(system_libraries)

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

  add_library(footwork::shared SHARED IMPORTED ${ARGN})
  set_target_properties(footwork::shared PROPERTIES
    IMPORTED_LOCATION "${shared}"
    IMPORTED_IMPLIB "${import}"
    INTERFACE_INCLUDE_DIRECTORIES "${include}")

  add_library(footwork::footwork INTERFACE IMPORTED ${ARGN})
  if(BUILD_SHARED_LIBS)
    target_link_libraries(footwork::footwork INTERFACE footwork::shared)
  else()
    target_link_libraries(footwork::footwork INTERFACE footwork::static)
  endif()
endfunction()
