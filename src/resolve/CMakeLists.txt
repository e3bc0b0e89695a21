fairroll_layer(resolve USES source law generators)
fairroll_compile_quickly(resolve)
