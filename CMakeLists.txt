cmake_minimum_required(VERSION 3.18...3.31)
project(railbird LANGUAGES CXX)

option(RAILBIRD_SANITIZE "Check the kernel with AddressSanitizer and UBSan" OFF)
set(RAILBIRD_COMPILE_PYTHON AUTO CACHE STRING
  "Compile the hot Python modules with mypyc: ON, OFF, or AUTO for where it works")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(
  COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_STRIP_TRAILING_WHITESPACE OUTPUT_VARIABLE nanobind_ROOT)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_kernel NOMINSIZE
  kernel/bindings.cpp
  kernel/census.cpp
  kernel/dense.cpp
  kernel/draws.cpp
  kernel/evaluate.cpp
  kernel/omaha_order.cpp
  kernel/potential.cpp
  kernel/ranking.cpp
  kernel/sampling.cpp
  kernel/showdown.cpp
  kernel/simd.cpp
  kernel/solver/avx2.cpp
  kernel/solver/avx512.cpp
  kernel/solver/bindings.cpp
  kernel/solver/portable.cpp
  kernel/solver/sketch.cpp
  kernel/solver/tree.cpp
  kernel/sweep.cpp
  kernel/traits.cpp
  kernel/weights.cpp)

find_package(Threads REQUIRED)
target_link_libraries(_kernel PRIVATE Threads::Threads)

if(NOT MSVC)
  # A fused multiply-add rounds differently, and every instruction set must give the same bits.
  target_compile_options(_kernel PRIVATE -Wall -Wextra -ffp-contract=off -fno-trapping-math)
endif()

if(RAILBIRD_SANITIZE)
  target_compile_options(_kernel PRIVATE
    -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_link_options(_kernel PRIVATE -fsanitize=address,undefined)
endif()

install(TARGETS _kernel LIBRARY DESTINATION railbird/equity)

# `railbird export` puts the card code into a game's runtime.
install(DIRECTORY kernel/ DESTINATION railbird/runtime/kernel PATTERN solver EXCLUDE)

# Only a wheel is compiled. In an editable install the compiled modules would hide every edit.
if(RAILBIRD_COMPILE_PYTHON AND SKBUILD_STATE STREQUAL "wheel")
  set(compiled "${CMAKE_BINARY_DIR}/compiled")
  if(RAILBIRD_COMPILE_PYTHON STREQUAL "AUTO")
    set(leniency --optional)
  endif()
  add_custom_target(compiled_python ALL
    COMMAND "${Python_EXECUTABLE}" "${CMAKE_SOURCE_DIR}/packaging/compile_python.py"
      "${CMAKE_SOURCE_DIR}/src" "${compiled}" ${leniency}
    VERBATIM)
  install(DIRECTORY "${compiled}/" DESTINATION .)
endif()
