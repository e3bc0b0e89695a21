fairroll_layer(report USES result LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
