cmake_minimum_required(VERSION 3.25)
project(Pigscope VERSION 0.2.0 DESCRIPTION "An inspector for Apache Pig plans" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# A layer needs only the headers of those below it, so all of them can compile at once.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Svg Test Widgets)
find_package(tl-expected REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_package(BZip2 REQUIRED)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these settings ccache refuses any file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local> -Wno-missing-field-initializers)
add_compile_definitions(QT_NO_FOREACH QT_DISABLE_DEPRECATED_BEFORE=0x060400)

# clang-tidy needs what moc writes, and nothing else of a build.
add_custom_target(moc_files)
option(PIGSCOPE_MERGE_FOLDERS "Compile each folder as one unit, which is several times quicker from scratch" OFF)

function(pigscope_use_moc target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    add_dependencies(moc_files ${target}_autogen)
endfunction()

function(pigscope_set_up target)
    if(PIGSCOPE_MERGE_FOLDERS)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        get_target_property(sources ${target} SOURCES)
        foreach(source IN LISTS sources)
            file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
            cmake_path(GET path PARENT_PATH folder)
            string(MAKE_C_IDENTIFIER ${folder} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endif()
endfunction()

include(GNUInstallDirs)
add_subdirectory(core)

option(PIGSCOPE_FUZZ "Build only the core and the fuzzer; it needs Clang" OFF)
if(PIGSCOPE_FUZZ)
    add_subdirectory(tests/fuzz)
    return()
endif()

add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(resources)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
