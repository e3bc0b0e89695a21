fairroll_layer(battery USES stats law source LIBRARIES hwy::hwy hwy::hwy_contrib Eigen3::Eigen
               tomlplusplus::tomlplusplus)

# Vector population count and carry-less multiply are in a target that Highway leaves off.
file(GLOB_RECURSE kernels *_simd.cpp simd_target.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS HWY_WANT_AVX3_DL
                            SKIP_UNITY_BUILD_INCLUSION ON)

foreach(suite quick standard deep classic)
    fairroll_embed(battery ${PROJECT_SOURCE_DIR}/suites/${suite}.toml)
endforeach()
