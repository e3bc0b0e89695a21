fairroll_layer(experiment USES engine diagnose resolve LIBRARIES nlohmann_json::nlohmann_json
               tomlplusplus::tomlplusplus hwy::hwy hwy::hwy_contrib)
fairroll_unit(words bits emit long_run selftest)
fairroll_unit(outcomes check compare)
fairroll_unit(own_code hunt mapping)
fairroll_unit(streams hash replay seeds streams)
