fairroll_layer(resolve USES source law generators)
