fairroll_layer(stats USES result LIBRARIES Boost::headers Eigen3::Eigen)
