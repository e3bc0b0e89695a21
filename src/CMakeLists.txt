foreach(layer base result stats law source resolve battery engine diagnose experiment report cli)
    add_subdirectory(${layer})
endforeach()
