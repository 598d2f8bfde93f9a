cmake_minimum_required(VERSION 4.4)
project(Warren VERSION 0.1.0 LANGUAGES C CXX)

option(WARREN_TOOLS "Build the command line and all of the core, and not only the game library" ${PROJECT_IS_TOP_LEVEL})
option(WARREN_EDITOR "Build the editor, which needs Qt 6" ${WARREN_TOOLS})
option(WARREN_TESTS "Build the tests and benchmarks" ${WARREN_TOOLS})
option(WARREN_UNITS "Unity build with one unit per directory: a faster full build, a slower incremental one" ON)
option(WARREN_SANITIZED "The flags enable Clang's sanitizers, so the fuzzer can be built" OFF)
set(WARREN_SHARED_DIR "" CACHE PATH "A directory of third-party files; tests that need it skip without it")

# Cross compilers lag one release behind, and build only the game library.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(minimum_gcc_version 16)
  if(CMAKE_CROSSCOMPILING)
    set(minimum_gcc_version 15)
  endif()
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS minimum_gcc_version)
    message(FATAL_ERROR "Warren requires GCC ${minimum_gcc_version}, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
foreach(language C CXX)
  set(CMAKE_${language}_STANDARD 23)
  set(CMAKE_${language}_STANDARD_REQUIRED ON)
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT MSVC)
  # A fused multiply-add rounds differently, and one seed must give one level on every processor.
  add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
endif()
if(WARREN_UNITS)
  # GCC treats the sources of a unity file as headers.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# Adds the files that match the patterns, recursively, to `target`, with one unity group per directory.
function(warren_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(GET directory FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # Relative paths let ccache share objects between checkouts.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARREN_UNITS} UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
endfunction()

# CMake warns about reuse while precompiled headers are disabled, as they are for lint.
function(warren_reuse_precompiled_header target source_target)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${source_target})
  endif()
endfunction()

# Debian 12's libstdc++ is older than GCC 16's, so each shipped binary contains a private copy.
function(warren_embed_standard_library target)
  if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--exclude-libs,libstdc++.a LINKER:--gc-sections)
    # Its libgcc_s lacks the bfloat16 helpers that std::format references. -static-libgcc would also add a second
    # unwinder, which breaks exceptions that pass through shared libraries.
    target_link_libraries(${target} PRIVATE gcc)
  endif()
endfunction()

add_subdirectory(core)
if(WARREN_EDITOR)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg Charts Test 3DCore 3DRender)
  add_subdirectory(editor)
endif()
if(WARREN_TOOLS)
  add_subdirectory(app)
endif()
if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(resources/bindings)
  add_subdirectory(tests/game)
endif()
if(WARREN_TESTS)
  add_subdirectory(tests)
endif()
