# Gathers <wick/heat.h> and its sources into an Arduino and PlatformIO library: the folder Wick, and Wick.zip.
# Both put only the library's src on the include path, so include/ and src/ are merged there.

set(root ${PROJECT_SOURCE_DIR})
set(library ${CMAKE_CURRENT_BINARY_DIR}/Wick)
file(GLOB heat CONFIGURE_DEPENDS ${root}/src/heat/*.[ch])
file(GLOB sketches CONFIGURE_DEPENDS examples/*/*.ino)
set(base ${root}/src/base/compiler.h ${root}/src/base/lanes_bytes.h)
set(header ${root}/include/wick/heat.h)
configure_file(library.properties.in library.properties @ONLY)
configure_file(library.json.in library.json @ONLY)
set(top ${CMAKE_CURRENT_BINARY_DIR}/library.properties ${CMAKE_CURRENT_BINARY_DIR}/library.json ${root}/LICENSE)

add_custom_command(
    OUTPUT Wick.zip
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${library}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${library}/src/wick ${library}/src/heat ${library}/src/base
    COMMAND ${CMAKE_COMMAND} -E copy ${top} ${library}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/Wick.h ${library}/src
    COMMAND ${CMAKE_COMMAND} -E copy ${header} ${library}/src/wick
    COMMAND ${CMAKE_COMMAND} -E copy ${heat} ${library}/src/heat
    COMMAND ${CMAKE_COMMAND} -E copy ${base} ${library}/src/base
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/examples ${library}/examples
    COMMAND ${CMAKE_COMMAND} -E tar cf Wick.zip --format=zip Wick
    DEPENDS ${top} Wick.h ${header} ${heat} ${base} ${sketches}
    COMMENT "Packing the Arduino library"
    VERBATIM)
add_custom_target(wick_arduino ALL DEPENDS Wick.zip)
