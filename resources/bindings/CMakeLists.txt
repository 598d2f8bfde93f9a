if(EMSCRIPTEN)
  # The module exports every function of the header.
  file(READ ${PROJECT_SOURCE_DIR}/core/runtime/c_api/warren/warren.h header)
  string(REGEX MATCHALL "warren_[a-z_]+\\(" functions "${header}")
  list(TRANSFORM functions REPLACE "(.+)\\(" "_\\1")
  list(JOIN functions "," functions)
  file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
  add_executable(warren_module ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
  target_link_libraries(warren_module PRIVATE Warren::static)
  target_link_options(warren_module PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=createWarrenModule -sFILESYSTEM=0
    -sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=_malloc,_free,${functions}
    -sEXPORTED_RUNTIME_METHODS=addFunction,removeFunction,UTF8ToString,HEAPU8,HEAP32,HEAPF32)
  foreach(script warren.js example.js)
    configure_file(javascript/${script} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${script} COPYONLY)
  endforeach()
else()
  add_executable(warren_example c/example.c)
  # The public header must stay valid C99.
  set_target_properties(warren_example PROPERTIES C_STANDARD 99)
  target_link_libraries(warren_example PRIVATE Warren::warren)
endif()
