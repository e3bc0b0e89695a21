fairroll_layer(cli USES experiment report LIBRARIES CLI11::CLI11 EXCEPT main.cpp)
target_compile_definitions(fairroll_cli PRIVATE FAIRROLL_VERSION="${PROJECT_VERSION}")
target_link_libraries(fairroll_cli PUBLIC $<TARGET_NAME_IF_EXISTS:fairroll_suite>)

file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.cpp)
list(TRANSFORM commands REPLACE "\\.cpp$" "_command()")
list(TRANSFORM commands REPLACE "(.+)" "Command \\1" OUTPUT_VARIABLE declarations)
list(JOIN commands ", " calls)
file(CONFIGURE OUTPUT all_commands.cpp @ONLY CONTENT "#include \"cli/command.h\"
namespace fairroll { @declarations@; std::vector<Command> all_commands() { return {@calls@}; } }")
target_sources(fairroll_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp PROPERTIES COMPILE_OPTIONS -Wno-pedantic)

add_executable(fairroll_program main.cpp)
target_link_libraries(fairroll_program PRIVATE fairroll_cli)
set_target_properties(fairroll_program PROPERTIES OUTPUT_NAME fairroll
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fairroll_configure(fairroll_program)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)
