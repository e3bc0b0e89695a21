fairroll_layer(source USES base LIBRARIES ${CSV_LIBRARY} nlohmann_json::nlohmann_json hwy::hwy
               PkgConfig::lua ${CMAKE_DL_LIBS})
