# What `cmake --install` and the Debian package hold beside the library.
install(TARGETS fairroll_program RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
install(DIRECTORY suites DESTINATION ${CMAKE_INSTALL_DATADIR}/fairroll)
install(DIRECTORY docs results DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The program writes its own completions, from the declarations of its options.
function(fairroll_install_completion shell folder name)
    set(script ${PROJECT_BINARY_DIR}/completion.${shell})
    install(CODE "execute_process(COMMAND [[$<TARGET_FILE:fairroll_program>]] completion ${shell}
                                  OUTPUT_FILE [[${script}]] COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()
fairroll_install_completion(bash bash-completion/completions fairroll)
fairroll_install_completion(zsh zsh/vendor-completions _fairroll)
fairroll_install_completion(fish fish/vendor_completions.d fairroll.fish)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fairroll authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks generators, dice, loot tables, shuffles, seeds, replays and hashes
under one stated false-alarm rate, and guards them with baselines in CI.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
