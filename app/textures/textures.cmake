# Generates the built-in textures of warren_scene at build time.
add_executable(paint_textures ${CMAKE_CURRENT_LIST_DIR}/main.cpp ${CMAKE_CURRENT_LIST_DIR}/patterns.cpp)
target_link_libraries(paint_textures PRIVATE warren_io)
add_custom_command(OUTPUT built_in_surfaces.cpp COMMAND paint_textures built_in_surfaces.cpp DEPENDS paint_textures)
add_library(warren_surfaces STATIC built_in_surfaces.cpp)
target_include_directories(warren_surfaces PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(warren_surfaces PRIVATE -Wno-overlength-strings)
target_link_libraries(warren_scene PRIVATE warren_surfaces)
