fairroll_layer(cli USES experiment report suite LIBRARIES CLI11::CLI11 EXCEPT main.cpp)
target_compile_definitions(fairroll_cli PRIVATE FAIRROLL_VERSION="${PROJECT_VERSION}")
fairroll_compile_quickly(cli)

add_executable(fairroll_program main.cpp)
target_link_libraries(fairroll_program PRIVATE fairroll_cli)
set_target_properties(fairroll_program PROPERTIES OUTPUT_NAME fairroll
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fairroll_configure(fairroll_program)
