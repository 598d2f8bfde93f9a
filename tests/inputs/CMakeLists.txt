add_library(warren_test_readers STATIC)
warren_add_sources(warren_test_readers readers/*.cpp)
target_link_libraries(warren_test_readers PUBLIC warren_analysis warren_test_support)

warren_add_tests(inputs cases warren_test_readers)
add_test(NAME over_limit COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/over_limit.py $<TARGET_FILE:warren>)

file(GLOB sources CONFIGURE_DEPENDS fuzzer/*.cpp)
add_library(warren_fuzzer_code OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(warren_fuzzer_code PUBLIC warren_test_readers)
# The fuzzer should spend its time in the readers, and be steered by them alone.
target_compile_options(warren_fuzzer_code PRIVATE -O2 -fno-sanitize=all)
if(WARREN_SANITIZED)
  # ASan reserves terabytes of addresses, so it cannot run under a cap on them.
  target_compile_definitions(warren_test_readers INTERFACE WARREN_SANITIZED)
  add_executable(fuzzer EXCLUDE_FROM_ALL)
  target_link_libraries(fuzzer PRIVATE warren_fuzzer_code)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
