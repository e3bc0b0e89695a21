fairroll_layer(law USES stats)
