include(${CMAKE_CURRENT_LIST_DIR}/without-sdk.cmake)
set(CMAKE_SYSTEM_NAME Android)
set(CMAKE_SYSTEM_VERSION 1)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-android24)
