# The tests replay through the same targets what the fuzzer once found.
file(GLOB target_sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER target_sources EXCLUDE REGEX "/fuzzer.cpp$")
add_library(pigscope_fuzz_targets STATIC ${target_sources})
pigscope_set_up(pigscope_fuzz_targets)
target_link_libraries(pigscope_fuzz_targets PUBLIC Pigscope::core)
target_compile_definitions(pigscope_fuzz_targets PRIVATE PIGSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(PIGSCOPE_FUZZ)
    add_executable(fuzzer fuzzer.cpp)
    target_link_libraries(fuzzer PRIVATE pigscope_fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Not linked, but compiled and linted with the rest.
    add_library(pigscope_fuzzer_main OBJECT fuzzer.cpp)
    target_link_libraries(pigscope_fuzzer_main PRIVATE pigscope_fuzz_targets)
endif()
