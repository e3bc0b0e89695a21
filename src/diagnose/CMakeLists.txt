fairroll_layer(diagnose USES battery)
