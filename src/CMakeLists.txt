# The layers, from the bottom up. A layer may call only those that it USES, and theirs.
set(json nlohmann_json::nlohmann_json)
set(toml tomlplusplus::tomlplusplus)
set(sort hwy::hwy hwy::hwy_contrib)

fairroll_layer(platform LIBRARIES ${CMAKE_DL_LIBS} Threads::Threads $<$<PLATFORM_ID:Windows>:bcrypt>)
if(MINGW)  # for platform/windows/utf8_paths.cpp
    target_link_options(fairroll_platform INTERFACE
                        LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()
fairroll_layer(base USES platform LIBRARIES Boost::headers PkgConfig::xxhash hwy::hwy)
fairroll_layer(result USES base)
fairroll_layer(stats USES result LIBRARIES Boost::headers Eigen3::Eigen)
fairroll_layer(engine USES stats LIBRARIES Threads::Threads)
fairroll_layer(law USES stats LIBRARIES taocpp::pegtl UNITS real)
fairroll_layer(cause USES result)
fairroll_layer(report USES cause LIBRARIES ${json} pugixml::pugixml COLD)
fairroll_layer(input USES base LIBRARIES ${CSV_LIBRARY} ${json} simdjson::simdjson hwy::hwy
               Boost::headers PkgConfig::re2 ${toml} yaml-cpp::yaml-cpp ZLIB::ZLIB
               UNITS json samples tables)
fairroll_layer(adapter USES input LIBRARIES PkgConfig::lua)
fairroll_layer(recipes USES adapter)
fairroll_layer(generators FOLDER ${PROJECT_SOURCE_DIR}/generators USES recipes law
               LIBRARIES PkgConfig::xxhash hwy::hwy)
fairroll_layer(resolve USES generators COLD)

fairroll_layer(bits USES engine input report LIBRARIES ${sort} Eigen3::Eigen ${toml})
target_link_libraries(fairroll_bits PUBLIC Boost::headers)  # for bit_span.h
fairroll_layer(outcomes USES engine law recipes report LIBRARIES ${sort} Eigen3::Eigen
               UNITS discrete order reals rules)

fairroll_layer(blame USES outcomes resolve)
fairroll_layer(exact USES blame)
fairroll_layer(check USES exact)
fairroll_layer(compare USES outcomes resolve)
fairroll_layer(odds USES law report LIBRARIES Boost::headers ${json})
fairroll_layer(hunt USES engine adapter report LIBRARIES ${json})
fairroll_layer(streams USES engine adapter report)
fairroll_layer(seeds USES streams bits outcomes resolve LIBRARIES ${sort})
fairroll_layer(replay USES streams resolve)
fairroll_layer(hash USES streams resolve LIBRARIES ${sort})
fairroll_layer(emit USES engine resolve)
fairroll_layer(long_run USES bits resolve LIBRARIES ${json} COLD)
fairroll_layer(selftest USES bits generators)

fairroll_layer(suite USES compare LIBRARIES ${json} ${toml} PkgConfig::re2 Threads::Threads COLD)
fairroll_layer(cli USES check emit hash hunt long_run odds replay report seeds selftest suite
               LIBRARIES CLI11::CLI11 COLD)
if(NOT WIN32)  # a DLL of C++ classes would serve only those who use the same MinGW
    add_subdirectory(api)
endif()

add_executable(fairroll_program main.cpp)
target_link_libraries(fairroll_program PRIVATE fairroll_cli)
set_target_properties(fairroll_program PROPERTIES OUTPUT_NAME fairroll
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fairroll_configure(fairroll_program)
if(WIN32)
    target_sources(fairroll_program PRIVATE platform/windows/program.rc)
endif()
target_compile_definitions(fairroll_cli PRIVATE FAIRROLL_VERSION="${PROJECT_VERSION}")

# At -O2, GCC 12 leaves a loop of unknown length unvectorised.
foreach(target fairroll_generators fairroll_law)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
endforeach()

file(GLOB page_templates CONFIGURE_DEPENDS report/html/templates/*)
fairroll_embed(report ${PROJECT_SOURCE_DIR}/docs/reference/faults.md
               ${PROJECT_SOURCE_DIR}/docs/reference/laws.md ${page_templates})
foreach(suite quick standard deep classic)
    fairroll_embed(bits ${PROJECT_SOURCE_DIR}/suites/${suite}.toml)
endforeach()
file(GLOB first_edition ${PROJECT_SOURCE_DIR}/suites/edition-1/*.toml)
fairroll_embed(bits ${first_edition})

# The stock suites are found relative to the program, in a build folder as in an installation.
file(RELATIVE_PATH installed_suites ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/fairroll/suites)
file(CONFIGURE OUTPUT installed_suites.txt CONTENT ${installed_suites})
fairroll_embed(suite ${CMAKE_CURRENT_BINARY_DIR}/installed_suites.txt)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/suites ${PROJECT_BINARY_DIR}/stock-suites SYMBOLIC)
