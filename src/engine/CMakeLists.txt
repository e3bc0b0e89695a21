fairroll_layer(engine USES battery LIBRARIES Threads::Threads)
