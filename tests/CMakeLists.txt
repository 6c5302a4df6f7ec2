# The tests themselves need no speed, and compile much faster without it.
add_compile_options(-O0)

set(slowdown 1)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(slowdown 4)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(pigscope_test_support STATIC ${support_sources})
pigscope_set_up(pigscope_test_support)
target_include_directories(pigscope_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pigscope_test_support PUBLIC pigscope_inspect Qt6::Test)
target_compile_definitions(pigscope_test_support PUBLIC PIGSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    PIGSCOPE_PROGRAM="$<TARGET_FILE:pigscope>" PIGSCOPE_SLOWDOWN=${slowdown})
target_precompile_headers(pigscope_test_support PRIVATE <QTest> <tl/expected.hpp>)

# For a target with no widgets, which can share the precompiled header.
function(pigscope_use_test_support target)
    pigscope_set_up(${target})
    target_link_libraries(${target} PUBLIC pigscope_test_support ${ARGN})
    target_precompile_headers(${target} REUSE_FROM pigscope_test_support)
endfunction()

# One program for each folder. CTest runs it in parts, so that no core waits for the longest program.
add_custom_target(test_programs DEPENDS pigscope)
function(pigscope_add_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 test WIDGETS PARTS LINKS)
    set(target test_${folder})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${target} ${sources})
    add_dependencies(test_programs ${target})
    pigscope_use_moc(${target})
    if(test_WIDGETS)
        pigscope_set_up(${target})
        target_link_libraries(${target} PRIVATE pigscope_test_support ${test_LINKS})
        target_precompile_headers(${target} PRIVATE <QTest> <tl/expected.hpp>)
    else()
        pigscope_use_test_support(${target} ${test_LINKS})
    endif()
    foreach(part RANGE 1 ${test_PARTS})
        add_test(NAME ${folder}-${part} COMMAND ${target} ${part}/${test_PARTS} -silent)
        set_tests_properties(${folder}-${part} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

add_subdirectory(fuzz)

file(GLOB_RECURSE agreement_sources CONFIGURE_DEPENDS agreement/*.cpp agreement/*.h)
add_library(pigscope_agreement STATIC ${agreement_sources})
pigscope_use_test_support(pigscope_agreement Pigscope::core)

file(GLOB driver_sources CONFIGURE_DEPENDS driver/*)
add_library(pigscope_window_driver STATIC ${driver_sources})
target_link_libraries(pigscope_window_driver PUBLIC pigscope_app pigscope_test_support)

# The longest come first, since CTest starts them in this order.
add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed_test.sh
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} "${CMAKE_PREFIX_PATH}")
pigscope_add_tests(cases PARTS 2 LINKS pigscope_agreement)
pigscope_add_tests(app PARTS 4 WIDGETS LINKS pigscope_window_driver)
pigscope_add_tests(core PARTS 4 LINKS pigscope_fuzz_targets)
pigscope_add_tests(views PARTS 2 WIDGETS LINKS pigscope_views)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp bench/*.h)
add_executable(bench_commands ${bench_sources})
pigscope_use_test_support(bench_commands)
add_dependencies(bench_commands pigscope)
# At this size it measures nothing, but shows that the benchmark still runs and that its programs agree.
add_test(NAME bench COMMAND bench_commands --scale 0.002 --repeat 1)

add_executable(bench_window EXCLUDE_FROM_ALL bench/window/main.cpp)
target_link_libraries(bench_window PRIVATE pigscope_window_driver)
add_executable(compare_with_pig ${CMAKE_CURRENT_SOURCE_DIR}/tools/compare_with_pig.cpp)
pigscope_use_test_support(compare_with_pig pigscope_agreement)

add_executable(screenshots EXCLUDE_FROM_ALL tools/screenshots.cpp)
target_link_libraries(screenshots PRIVATE pigscope_window_driver)

# The executor's tests alone, with only the layers that they include, so that ThreadSanitizer needs little built.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    file(GLOB_RECURSE exec_test_sources CONFIGURE_DEPENDS core/exec/*.cpp core/exec/*.h)
    foreach(source IN LISTS exec_test_sources)
        file(STRINGS ${source} includes REGEX "^#include \"core/")
        list(TRANSFORM includes REPLACE "^#include \"core/([a-z_]+)/.*" "pigscope_\\1")
        list(APPEND exec_test_layers ${includes})
    endforeach()
    list(REMOVE_DUPLICATES exec_test_layers)
    add_executable(test_exec ${CMAKE_CURRENT_SOURCE_DIR}/core/main.cpp ${exec_test_sources})
    pigscope_use_moc(test_exec)
    pigscope_use_test_support(test_exec ${exec_test_layers})
endif()
