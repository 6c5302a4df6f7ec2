# The tests themselves need no speed, and compile much faster without it.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(pigscope_test_support STATIC ${support_sources})
pigscope_set_up(pigscope_test_support)
target_link_libraries(pigscope_test_support PUBLIC Pigscope::core Qt6::Test)
target_compile_definitions(pigscope_test_support PRIVATE
    PIGSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PIGSCOPE_PROGRAM="$<TARGET_FILE:pigscope>")
target_precompile_headers(pigscope_test_support PRIVATE <QTest> <tl/expected.hpp>)

# One program for each folder. It runs every test class that the folder's files register, or those it is given.
function(pigscope_add_tests folder)
    string(MAKE_C_IDENTIFIER "test_${folder}" target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${target} ${sources})
    pigscope_set_up(${target})
    pigscope_use_moc(${target})
    target_link_libraries(${target} PRIVATE pigscope_test_support ${ARGN})
    target_precompile_headers(${target} PRIVATE <QTest> <tl/expected.hpp>)
    add_test(NAME ${folder} COMMAND ${target})
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endfunction()

add_subdirectory(fuzz)
pigscope_add_tests(core pigscope_fuzz_targets)
pigscope_add_tests(bench/growth)
pigscope_add_tests(views pigscope_views)
file(GLOB driver_sources CONFIGURE_DEPENDS driver/*)
add_library(pigscope_window_driver STATIC ${driver_sources})
target_link_libraries(pigscope_window_driver PUBLIC pigscope_app pigscope_test_support)
pigscope_add_tests(app pigscope_window_driver)
add_subdirectory(bench)

add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed_test.sh
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} "${CMAKE_PREFIX_PATH}")

add_executable(screenshots EXCLUDE_FROM_ALL tools/screenshots.cpp)
target_link_libraries(screenshots PRIVATE pigscope_window_driver)
add_executable(bench_window EXCLUDE_FROM_ALL bench/window/main.cpp)
target_link_libraries(bench_window PRIVATE pigscope_window_driver)

# The executor's tests alone, so that ThreadSanitizer needs no build of the window.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    file(GLOB exec_test_sources CONFIGURE_DEPENDS core/exec/*)
    add_executable(test_exec ${CMAKE_CURRENT_SOURCE_DIR}/core/main.cpp ${exec_test_sources})
    pigscope_set_up(test_exec)
    pigscope_use_moc(test_exec)
    target_link_libraries(test_exec PRIVATE pigscope_test_support)
endif()
