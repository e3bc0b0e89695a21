fairroll_layer(result USES base)
