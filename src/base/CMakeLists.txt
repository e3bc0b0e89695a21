fairroll_layer(base LIBRARIES PkgConfig::xxhash)
