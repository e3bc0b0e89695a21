fairroll_layer(generators USES source law LIBRARIES PkgConfig::xxhash EXCEPT plugins/)
