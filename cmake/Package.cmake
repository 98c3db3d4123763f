# What cpack makes of the install rules: a tarball and a Debian package, or for Windows a zip.

set(CPACK_PACKAGE_VENDOR "The Wick authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
string(CONCAT CPACK_PACKAGE_DESCRIPTION
       "A C library for fire, smoke and anything else that particles can make, and a\n"
       "command that plays effect files or bakes them to sprite sheets and video.")
string(TOLOWER wick-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

find_program(WICK_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(WICK_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    set(CPACK_GENERATOR TGZ DEB)
else()
    set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ${BUILD_SHARED_LIBS}) # This also runs ldconfig on installing.
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# These are opened or started only when needed, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libsdl2-2.0-0, libgl1, ffmpeg, fonts-dejavu-core")
if(NOT BUILD_SHARED_LIBS) # Those who link wick_io then link these too.
    list(JOIN io_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianFiles.cmake)

include(CPack)
