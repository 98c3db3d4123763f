# cpack runs this on what it is about to pack. Debian's tools look for these files under its own names, and compressed.
if(CPACK_GENERATOR STREQUAL "DEB")
    set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
    file(COPY_FILE ${share}/doc/wick/LICENSE ${share}/doc/wick/copyright)
    file(COPY_FILE ${share}/doc/wick/CHANGELOG.md ${share}/doc/wick/changelog)
    file(GLOB pages ${share}/man/man1/*.1)
    execute_process(COMMAND gzip -9n ${share}/doc/wick/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
endif()
