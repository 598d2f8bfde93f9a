# The game library as games use it. .ci/cross runs the same programs on the other platforms.
add_executable(check_hashes check_hashes.c)
target_link_libraries(check_hashes PRIVATE Warren::static)
if(EMSCRIPTEN)
  target_link_options(check_hashes PRIVATE -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME)
endif()
add_test(NAME stored_hashes COMMAND check_hashes tests/game/stored_hashes.txt WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(WARREN_TOOLS)
  add_test(NAME bindings COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_bindings ${PROJECT_BINARY_DIR} c csharp installed)
endif()
