fairroll_layer(engine USES stats LIBRARIES Threads::Threads)
