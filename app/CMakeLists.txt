find_package(CLI11 REQUIRED)

add_executable(warren)
warren_add_sources(warren cli/*.cpp)
warren_embed_standard_library(warren)
target_link_libraries(warren PRIVATE warren_analysis CLI11::CLI11)
target_compile_definitions(warren PRIVATE WARREN_VERSION="${PROJECT_VERSION}")

if(WARREN_EDITOR)
  add_executable(warren-editor editor/main.cpp)
  warren_embed_standard_library(warren-editor)
  target_link_libraries(warren-editor PRIVATE warren_editor)
  target_compile_definitions(warren-editor PRIVATE WARREN_VERSION="${PROJECT_VERSION}")
endif()

include(package.cmake)
