fairroll_layer(battery USES stats law source LIBRARIES hwy::hwy hwy::hwy_contrib Eigen3::Eigen
               tomlplusplus::tomlplusplus)
