# stb is a folder of headers, with no pkg-config file on most systems.

# Sets WICK_STB_FOLDER, unless the user has. A cross build may use this machine's, since they are only source.
function(wick_find_stb)
    find_path(WICK_STB_FOLDER stb_image.h PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include
              DOC "The folder that holds stb_image.h and stb_easy_font.h")
endfunction()

# Gives `target` a copy of one header alone. In a cross build, its own folder may hold this machine's C headers.
function(wick_include_stb target header)
    wick_find_stb()
    configure_file(${WICK_STB_FOLDER}/${header} ${CMAKE_CURRENT_BINARY_DIR}/stb/${header} COPYONLY)
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb)
endfunction()
