# One program a file. They are left out of the default build: "./dev bench" makes and runs them.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE warren_analysis warren_test_support benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()
