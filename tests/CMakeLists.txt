find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

if(WARREN_TOOLS)
  add_subdirectory(bench)
endif()

# Test code is not timed, and compiles several times sooner unoptimised.
add_compile_options(-O0)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(warren_test_support STATIC ${sources})
target_link_libraries(warren_test_support PUBLIC warren_runtime GTest::gmock rapidcheck)
# Debian's RapidCheck uses std::aligned_storage, which C++23 deprecates.
target_compile_options(warren_test_support PUBLIC $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
file(CONFIGURE OUTPUT test_directories.h CONTENT [[
#define WARREN_SOURCE_DIR "${PROJECT_SOURCE_DIR}"
#define WARREN_BUILD_DIR "${PROJECT_BINARY_DIR}"
#define WARREN_SHARED_DIR "${WARREN_SHARED_DIR}"
]])
target_include_directories(warren_test_support PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Thousands of levels pass through the level oracle.
set_source_files_properties(support/level_oracle.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O2)
target_precompile_headers(warren_test_support PRIVATE <gmock/gmock.h> <format> <glm/glm.hpp> <filesystem> <span>)

add_custom_target(core_tests)

# One executable per directory, so that work on a layer builds only that layer.
function(warren_add_tests name directory)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  if(sources AND TARGET ${ARGV2})
    add_executable(${name}_tests)
    warren_add_sources(${name}_tests ${directory}/*.cpp)
    target_link_libraries(${name}_tests PRIVATE ${ARGN} warren_test_support GTest::gtest_main)
    warren_reuse_precompiled_header(${name}_tests warren_test_support)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 LABELS core)
    add_dependencies(core_tests ${name}_tests)
  endif()
endfunction()

foreach(layer base geometry graph model terrain generation runtime scene formats project editing playtest analysis)
  warren_add_tests(${layer} core/${layer} warren_${layer})
endforeach()
if(TARGET project_tests)
  target_link_libraries(project_tests PRIVATE Detour)
endif()
warren_add_tests(cli app warren_analysis)
if(TARGET cli_tests)
  add_dependencies(cli_tests warren)
endif()

if(WARREN_TOOLS)
  add_subdirectory(inputs)
endif()
if(WARREN_EDITOR)
  add_subdirectory(editor)
endif()
