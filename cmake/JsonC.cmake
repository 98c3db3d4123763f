# Adds the objects json_c, from the source in WICK_JSON_C_SOURCE, for the targets that no package serves: WebAssembly and
# MinGW. json-c's own build would spend a minute asking what their C libraries have.
function(wick_add_json_c)
    foreach(feature FCNTL_H INTTYPES_H LIMITS_H STDARG_H STDINT_H STDLIB_H STRINGS_H STRING_H SYS_TYPES_H UNISTD_H
                    DECL_INFINITY DECL_ISINF DECL_ISNAN DECL_NAN OPEN REALLOC SNPRINTF STRCASECMP STRDUP STRERROR
                    STRNCASECMP VASPRINTF VSNPRINTF STRTOLL STRTOULL)
        set(HAVE_${feature} 1)
    endforeach()
    set(JSON_C_HAVE_INTTYPES_H 1)
    set(JSON_C_HAVE_STDINT_H 1)
    set(STDC_HEADERS 1)
    set(SIZEOF_INT 4)
    set(SIZEOF_LONG 4)
    set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
    set(SIZEOF_SSIZE_T ${CMAKE_SIZEOF_VOID_P})
    set(SIZEOF_INT64_T 8)
    set(SIZEOF_LONG_LONG 8)
    set(OVERRIDE_GET_RANDOM_SEED "return (int)GetTickCount()") # Its own way is slow to start, and can print.
    set(configured ${CMAKE_CURRENT_BINARY_DIR}/json-c)
    configure_file(${WICK_JSON_C_SOURCE}/cmake/config.h.in ${configured}/config.h)
    configure_file(${WICK_JSON_C_SOURCE}/cmake/json_config.h.in ${configured}/json_config.h)
    configure_file(${WICK_JSON_C_SOURCE}/json.h.cmakein ${configured}/json.h)

    # On the web, host_files.c has the seed.
    set(sources arraylist debug json_object json_object_iterator json_tokener json_util linkhash printbuf
                strerror_override)
    if(WIN32)
        list(APPEND sources random_seed)
    endif()
    list(TRANSFORM sources REPLACE ".+" "${WICK_JSON_C_SOURCE}/\\0.c")
    add_library(json_c OBJECT ${sources})
    target_compile_definitions(json_c PRIVATE _GNU_SOURCE)
    target_include_directories(json_c SYSTEM PUBLIC ${configured} ${WICK_JSON_C_SOURCE})
    if(WIN32)
        target_compile_options(json_c PRIVATE -include ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/json_c_strtod.h)
    endif()
endfunction()
