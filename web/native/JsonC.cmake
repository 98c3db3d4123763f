# json-c, from JSON_C_SOURCE. Its own build would spend a minute asking what Emscripten's C library has.
function(add_json_c)
    foreach(feature FCNTL_H INTTYPES_H LIMITS_H STDARG_H STDINT_H STDLIB_H STRINGS_H STRING_H SYS_TYPES_H UNISTD_H
                    DECL_INFINITY DECL_ISINF DECL_ISNAN DECL_NAN OPEN REALLOC SNPRINTF STRCASECMP STRDUP STRERROR
                    STRNCASECMP VASPRINTF VSNPRINTF STRTOLL STRTOULL)
        set(HAVE_${feature} 1)
    endforeach()
    set(JSON_C_HAVE_INTTYPES_H 1)
    set(JSON_C_HAVE_STDINT_H 1)
    set(STDC_HEADERS 1)
    foreach(type INT LONG SIZE_T SSIZE_T)
        set(SIZEOF_${type} 4)
    endforeach()
    set(SIZEOF_INT64_T 8)
    set(SIZEOF_LONG_LONG 8)
    configure_file(${JSON_C_SOURCE}/cmake/config.h.in json-c/config.h)
    configure_file(${JSON_C_SOURCE}/cmake/json_config.h.in json-c/json_config.h)
    configure_file(${JSON_C_SOURCE}/json.h.cmakein json-c/json.h)

    # Without random_seed.c: host_files.c has the seed.
    set(sources arraylist debug json_object json_object_iterator json_tokener json_util linkhash printbuf)
    list(TRANSFORM sources REPLACE ".+" "${JSON_C_SOURCE}/\\0.c")
    add_library(json_c STATIC ${sources} ${JSON_C_SOURCE}/strerror_override.c)
    target_compile_definitions(json_c PRIVATE _GNU_SOURCE)
    target_include_directories(json_c SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/json-c ${JSON_C_SOURCE})
endfunction()
add_json_c()
