fairroll_layer(experiment USES engine diagnose resolve LIBRARIES nlohmann_json::nlohmann_json
               tomlplusplus::tomlplusplus hwy::hwy hwy::hwy_contrib)
