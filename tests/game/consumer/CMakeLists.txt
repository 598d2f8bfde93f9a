# A game's own project, in C alone. check_bindings copies it out of the checkout, together with the example.
cmake_minimum_required(VERSION 4.4)
project(Game LANGUAGES C)

if(WARREN_CHECKOUT)
  include(FetchContent)
  FetchContent_Declare(Warren SOURCE_DIR ${WARREN_CHECKOUT})
  FetchContent_MakeAvailable(Warren)
else()
  find_package(Warren 0.1 REQUIRED)
endif()

add_executable(with_shared example.c)
target_link_libraries(with_shared PRIVATE Warren::warren)
add_executable(with_static example.c)
target_link_libraries(with_static PRIVATE Warren::static)
