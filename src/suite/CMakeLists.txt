fairroll_layer(suite USES experiment
               LIBRARIES nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus Threads::Threads)

# The stock suites are found relative to the program, in a build folder as in an installation.
file(RELATIVE_PATH installed_suites ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/fairroll/suites)
file(CONFIGURE OUTPUT installed_suites.txt CONTENT ${installed_suites})
fairroll_embed(suite ${CMAKE_CURRENT_BINARY_DIR}/installed_suites.txt)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/suites ${PROJECT_BINARY_DIR}/stock-suites SYMBOLIC)
fairroll_compile_quickly(suite)
