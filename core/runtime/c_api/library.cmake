# libwarren, shared and static, made of the game's layers; and the package by which other projects find it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

list(TRANSFORM game_layers PREPEND warren_ OUTPUT_VARIABLE layers)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
set(libraries warren_static)
add_library(warren_static STATIC ${objects})
# A project in C alone would not link the C++ library by itself.
set(runtime_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES runtime_libraries)
target_link_libraries(warren_static INTERFACE ${runtime_libraries})
add_library(Warren::static ALIAS warren_static)
set_target_properties(warren_static PROPERTIES EXPORT_NAME static)

if(NOT EMSCRIPTEN)
  list(APPEND libraries warren_shared)
  add_library(warren_shared SHARED ${objects})
  add_library(Warren::warren ALIAS warren_shared)
  set_target_properties(warren_shared PROPERTIES EXPORT_NAME warren VERSION ${PROJECT_VERSION} SOVERSION 1)
  warren_embed_standard_library(warren_shared)
  if(WIN32)
    set_target_properties(warren_shared PROPERTIES PREFIX "")
    target_link_options(warren_shared PRIVATE -static LINKER:--gc-sections)
  elseif(NOT APPLE)
    # Templates of the standard library would be exported too, and could clash with a game's own.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: warren_*; local: *; };")
    target_link_options(warren_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  endif()
endif()

foreach(library ${libraries})
  add_dependencies(${library} ${layers})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME warren LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

write_basic_package_version_file(WarrenConfigVersion.cmake COMPATIBILITY SameMinorVersion)
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN runtime_libraries " -l" runtime_flags)
file(CONFIGURE OUTPUT warren.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..

Name: Warren
Description: Warren's level generator and spawn director
Version: @PROJECT_VERSION@
Cflags: -I${libdir}/@to_headers@
Libs: -L${libdir} -lwarren
Libs.private: -l@runtime_flags@
]])

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/Warren)
install(TARGETS ${libraries} EXPORT Warren)
install(EXPORT Warren NAMESPACE Warren:: FILE WarrenConfig.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/WarrenConfigVersion.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warren.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/warren TYPE INCLUDE)
