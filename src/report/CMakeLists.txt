fairroll_layer(report USES result LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
file(GLOB page_templates CONFIGURE_DEPENDS html/templates/*)
fairroll_embed(report ${PROJECT_SOURCE_DIR}/docs/faults.md ${page_templates})
fairroll_compile_quickly(report)
