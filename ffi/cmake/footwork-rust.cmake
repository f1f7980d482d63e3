# Makes Cargo follow CMake's toolchain: its target, its linker and its system libraries.

# Whether the C compiler meets a preprocessor condition. Unlike CMAKE_SYSTEM_PROCESSOR, that follows
# flags such as -m32, and a toolchain file cannot leave it out.
function(footwork_compiler_has result condition)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(folder "${PROJECT_BINARY_DIR}/condition")
  file(WRITE "${folder}/condition.c" "#if !(${condition})\n#error\n#endif\ntypedef int met;\n")
  try_compile(footwork_is_met "${folder}" "${folder}/condition.c")
  set(${result} ${footwork_is_met} PARENT_SCOPE)
  unset(footwork_is_met CACHE)
endfunction()

# The name before the first condition that the compiler meets, of pairs of a name and a condition.
function(footwork_first_met result)
  set(${result} "" PARENT_SCOPE)
  while(ARGN)
    list(POP_FRONT ARGN name condition)
    footwork_compiler_has(is_met "${condition}")
    if(is_met)
      set(${result} ${name} PARENT_SCOPE)
      return()
    endif()
  endwhile()
endfunction()

# The Rust target that the toolchain builds for, or nothing if it is not one of the usual ones.
function(footwork_toolchain_target result)
  set(${result} "" PARENT_SCOPE)
  footwork_first_met(processor
    x86_64 "__x86_64__ || _M_X64" aarch64 "__aarch64__ || _M_ARM64" i686 "__i386__ || _M_IX86"
    armv7 "__arm__ && __ARM_ARCH >= 7" wasm32 "__wasm32__")
  if(EMSCRIPTEN)
    set(system unknown-emscripten)
  elseif(ANDROID AND processor STREQUAL "armv7")
    set(system linux-androideabi)
  elseif(ANDROID)
    set(system linux-android)
  elseif(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    set(system pc-windows-msvc)
  elseif(MINGW)
    set(system pc-windows-gnu)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    set(system apple-darwin)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "iOS")
    footwork_first_met(system apple-ios-sim "__aarch64__ && __APPLE_EMBEDDED_SIMULATOR__" apple-ios 1)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    footwork_first_met(library gnu "__has_include(<gnu/stubs.h>)" musl 1)
    set(system unknown-linux-${library})
    if(processor STREQUAL "armv7")
      footwork_first_met(system ${system}eabihf __ARM_PCS_VFP ${system}eabi 1)
    endif()
  endif()
  if(processor AND system)
    set(${result} ${processor}-${system} PARENT_SCOPE)
  endif()
endfunction()

# What to give Cargo's --target: nothing, for the machine that it runs on.
function(footwork_rust_target result)
  set(${result} "${FOOTWORK_RUST_TARGET}" PARENT_SCOPE)
  if(FOOTWORK_RUST_TARGET)
    return()
  endif()
  list(LENGTH CMAKE_OSX_ARCHITECTURES architectures)
  if(APPLE AND architectures GREATER 1)
    message(FATAL_ERROR "Footwork builds for one of CMAKE_OSX_ARCHITECTURES at a time. "
                        "Build each, and join the libraries with lipo.")
  endif()

  footwork_toolchain_target(target)
  if(CMAKE_CROSSCOMPILING AND NOT target)
    message(FATAL_ERROR "Footwork does not know the Rust target of this ${CMAKE_SYSTEM_NAME} toolchain. "
                        "Set FOOTWORK_RUST_TARGET to one from `rustc --print target-list`.")
  endif()
  execute_process(COMMAND "${FOOTWORK_CARGO}" --version --verbose OUTPUT_VARIABLE about)
  # Some distributions put their own name in place of the vendor.
  string(REPLACE "-unknown-" "-[a-z]+-" pattern "${target}")
  if(NOT about MATCHES "host: ${pattern}\n")
    set(${result} "${target}" PARENT_SCOPE)
  endif()
endfunction()

# The variables and the flags for rustc that pass on the toolchain's choices.
function(footwork_toolchain_options environment_result flags_result target)
  set(environment "")
  if(CMAKE_OSX_DEPLOYMENT_TARGET AND CMAKE_SYSTEM_NAME STREQUAL "iOS")
    list(APPEND environment "IPHONEOS_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
  elseif(CMAKE_OSX_DEPLOYMENT_TARGET AND APPLE)
    list(APPEND environment "MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
  endif()
  if(APPLE AND IS_DIRECTORY "${CMAKE_OSX_SYSROOT}")
    list(APPEND environment "SDKROOT=${CMAKE_OSX_SYSROOT}")
  endif()

  set(flags "")
  # A target named with no toolchain of its own has its linker in Cargo's configuration.
  if(target AND (CMAKE_CROSSCOMPILING OR NOT FOOTWORK_RUST_TARGET))
    if(target MATCHES "-msvc$")
      list(APPEND flags "-Clinker=${CMAKE_LINKER}")
    else()
      list(APPEND flags "-Clinker=${CMAKE_C_COMPILER}")
      if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
        list(APPEND flags "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
      endif()
      if(CMAKE_SYSROOT)
        list(APPEND flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
      endif()
    endif()
  endif()
  set(${environment_result} "${environment}" PARENT_SCOPE)
  set(${flags_result} "${flags}" PARENT_SCOPE)
endfunction()

# What the static library needs beyond the C runtime. rustc says so only when it builds one, so this
# builds an empty one. Further arguments go to Cargo.
function(footwork_system_libraries result)
  execute_process(
    COMMAND "${FOOTWORK_CARGO}" rustc --locked -p footwork-probe --target-dir "${PROJECT_BINARY_DIR}/probe"
            --color never --crate-type staticlib ${ARGN} -- --print native-static-libs
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" RESULT_VARIABLE failed ERROR_VARIABLE notes)
  if(failed OR NOT notes MATCHES "native-static-libs:([^\r\n]*)")
    list(JOIN ARGN " " arguments)
    message(FATAL_ERROR "Cargo cannot build an empty library (${arguments}):\n${notes}")
  endif()
  string(REGEX MATCHALL "(-framework )?[^ ]+" libraries "${CMAKE_MATCH_1}")
  list(TRANSFORM libraries REPLACE "^-l([^:])" "\\1")
  # The C compiler chooses the runtime: static or shared, and debug or release.
  list(FILTER libraries EXCLUDE REGEX "^(c|gcc.*|System|mingw.*|msvcrt.*|/defaultlib:.*)$")
  list(REMOVE_DUPLICATES libraries)
  set(${result} "${libraries}" PARENT_SCOPE)
endfunction()
