set(WARREN_HEADERS "" CACHE PATH "A directory with the headers of Boost, glm, nlohmann/json and xxHash, for cross builds")
if(WARREN_HEADERS)
  foreach(library Boost::headers glm::glm nlohmann_json::nlohmann_json)
    add_library(${library} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${library} INTERFACE ${WARREN_HEADERS})
  endforeach()
else()
  find_package(Boost 1.74 CONFIG REQUIRED)
  find_package(glm REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
endif()

# These hold the loops over samples that runVectorised() compiles for each vector level, which takes -O3.
set_source_files_properties(terrain/noise.cpp terrain/diamond_square.cpp terrain/forces.cpp generation/tile_dungeon/cave_carver.cpp
  PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3>;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

# One library per directory. Each may use only the layers that are declared before it.
function(warren_add_layer name)
  add_library(warren_${name} STATIC)
  warren_add_sources(warren_${name} ${name}/*.cpp)
  target_link_libraries(warren_${name} PUBLIC ${ARGN})
  target_include_directories(warren_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  # libwarren is linked from the same objects. The layers share these flags, as they share a precompiled header.
  set_target_properties(warren_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_options(warren_${name} PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-ffunction-sections;-fdata-sections>")
  # Boost before 1.81 uses std::unary_function, which C++17 removed.
  target_compile_definitions(warren_${name} PRIVATE WARREN_EXPORTING PUBLIC BOOST_NO_CXX98_FUNCTION_BASE=)
  if(name STREQUAL base)
    target_precompile_headers(warren_base PRIVATE
      <algorithm> <array> <functional> <map> <memory> <optional> <span> <stdexcept> <string> <unordered_map>
      <vector> <format> <glm/glm.hpp>)
  else()
    warren_reuse_precompiled_header(warren_${name} warren_base)
  endif()
endfunction()

# The game library: it reads no files and needs headers only.
warren_add_layer(base glm::glm nlohmann_json::nlohmann_json Boost::headers)
warren_add_layer(geometry warren_base)
warren_add_layer(graph warren_geometry)
warren_add_layer(reflection warren_graph)
warren_add_layer(model warren_reflection)
warren_add_layer(terrain warren_model)
warren_add_layer(generation warren_terrain)
warren_add_layer(runtime warren_generation)
set(game_layers base geometry graph reflection model terrain generation runtime)
include(runtime/c_api/library.cmake)
if(NOT WARREN_TOOLS)
  return()
endif()

find_package(PNG REQUIRED)
find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_package(TBB REQUIRED)

warren_add_layer(io warren_runtime PNG::PNG stb)
warren_add_layer(tilemap warren_io)
warren_add_layer(scene warren_tilemap Recast TBB::tbb)
target_include_directories(warren_scene SYSTEM PRIVATE ${RECAST_HEADERS})
include(${PROJECT_SOURCE_DIR}/app/textures/textures.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(formats REQUIRED assimp cairo-svg pangocairo glib-2.0 pugixml zlib libzstd)
warren_add_layer(formats warren_scene PRIVATE ${formats_LIBRARIES} draco meshoptimizer)
target_include_directories(warren_formats SYSTEM PRIVATE ${formats_INCLUDE_DIRS})
warren_add_layer(project warren_formats)
warren_add_layer(editing warren_project)
warren_add_layer(playtest warren_editing)
warren_add_layer(analysis warren_playtest)
