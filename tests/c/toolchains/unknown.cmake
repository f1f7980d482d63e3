include(${CMAKE_CURRENT_LIST_DIR}/without-sdk.cmake)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER_TARGET riscv32-none-elf)
