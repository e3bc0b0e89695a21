# Gives a target the project's warnings and, in a unity build, one unit for all its files.
function(fairroll_configure target)
    # No fused multiply-add: results must not depend on the processor or the compiler.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -ffp-contract=off
                           -Wno-missing-field-initializers $<$<BOOL:${FAIRROLL_WERROR}>:-Werror>)
    # GCC 12 warns falsely inside std::string (GCC bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${FAIRROLL_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    # Highway compiles a *_simd.cpp file once for each instruction set, so it stands alone.
    list(FILTER sources EXCLUDE REGEX "_simd\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP all)
endfunction()

# Makes the library fairroll_<name> from every source file below the current folder.
# USES names the layers it may call; LIBRARIES the outside code that stays private to it.
function(fairroll_layer name)
    cmake_parse_arguments(layer "" "" "USES;LIBRARIES;EXCEPT" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    foreach(pattern IN LISTS layer_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/${pattern}")
    endforeach()
    list(TRANSFORM layer_USES PREPEND fairroll_)
    add_library(fairroll_${name} STATIC ${sources})
    target_include_directories(fairroll_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src
                               ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR})
    target_link_libraries(fairroll_${name} PUBLIC fmt::fmt ${layer_USES} PRIVATE ${layer_LIBRARIES})
    target_compile_options(fairroll_${name} PRIVATE ${FAIRROLL_INSTRUMENT})
    fairroll_configure(fairroll_${name})
endfunction()

# Compiles some folders of a large layer as a unit of their own, so that two cores share the work.
function(fairroll_unit unit)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources ${patterns})
    list(FILTER sources EXCLUDE REGEX "_simd\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
endfunction()

# For a layer that no sample passes through: -O2 would double its build time and gain nothing.
function(fairroll_compile_quickly name)
    target_compile_options(fairroll_${name} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

# Compiles a text file into a layer: `#include "embedded/<file name>.inc"` is its string literal.
function(fairroll_embed name)
    foreach(file IN LISTS ARGN)
        cmake_path(GET file FILENAME file_name)
        file(READ ${file} text)
        file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${file_name}.inc
             CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endforeach()
    target_include_directories(fairroll_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
