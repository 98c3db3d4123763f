# Compiles with the Clang and the flags that emcc would use. Starting emcc takes longer than most files do to compile.
get_filename_component(emscripten_folder ${CMAKE_C_COMPILER} DIRECTORY)
foreach(key LLVM_ROOT CLANG_ADD_VERSION)
    execute_process(COMMAND ${emscripten_folder}/em-config ${key} OUTPUT_VARIABLE ${key}
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endforeach()
find_program(EMSCRIPTEN_CLANG NAMES clang-${CLANG_ADD_VERSION} clang PATHS ${LLVM_ROOT} NO_DEFAULT_PATH
             NO_CMAKE_FIND_ROOT_PATH REQUIRED)
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE emscripten_flags OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
find_program(CCACHE ccache NO_CMAKE_FIND_ROOT_PATH)
if(NOT CCACHE)
    set(CCACHE "")
endif()
string(REPLACE "<CMAKE_C_COMPILER>" "${CCACHE} ${EMSCRIPTEN_CLANG} ${emscripten_flags}" CMAKE_C_COMPILE_OBJECT
               "${CMAKE_C_COMPILE_OBJECT}")
