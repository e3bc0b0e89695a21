fairroll_layer(generators USES source law LIBRARIES PkgConfig::xxhash hwy::hwy EXCEPT plugins/)
