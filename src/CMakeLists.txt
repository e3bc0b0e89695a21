foreach(layer base result stats law source resolve battery engine diagnose experiment report suite
              api cli)
    add_subdirectory(${layer})
endforeach()
