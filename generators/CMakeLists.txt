fairroll_layer(generators USES source law LIBRARIES PkgConfig::xxhash hwy::hwy EXCEPT plugins/)
# At -O2, GCC 12 leaves a loop of unknown length unvectorised.
target_compile_options(fairroll_generators PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
