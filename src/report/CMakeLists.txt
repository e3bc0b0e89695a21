fairroll_layer(report USES result LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
fairroll_embed(report ${PROJECT_SOURCE_DIR}/docs/faults.md)
add_subdirectory(../suite ../suite)
