add_executable(determinism_convert convert.c)
wick_configure(determinism_convert)
target_link_libraries(determinism_convert PRIVATE wick_io wick)

file(GLOB effects CONFIGURE_DEPENDS effects/*.json)
list(PREPEND effects ${wick_SOURCE_DIR}/effects/campfire.json ${wick_SOURCE_DIR}/effects/classic.json)
set(converted converted/test_effects.c)
foreach(effect IN LISTS effects)
    get_filename_component(name ${effect} NAME_WE)
    add_custom_command(OUTPUT converted/${name}.c COMMAND determinism_convert ${effect} ${name} converted/${name}.c
                       DEPENDS determinism_convert ${effect} VERBATIM)
    list(APPEND converted converted/${name}.c)
    string(APPEND declarations "wick_effect *${name}_create(const wick_effect_def *def, wick_error *error);\n")
    string(APPEND rows "{\"${name}.json\", ${name}_create},\n")
endforeach()
file(CONFIGURE OUTPUT converted/test_effects.c
     CONTENT "#include \"effects.h\"\n${declarations}const test_effect test_effects[] = {\n${rows}{0}};\n")

add_executable(determinism_hashes hashes.c ${converted})
wick_configure(determinism_hashes)
target_include_directories(determinism_hashes PRIVATE .)
target_link_libraries(determinism_hashes PRIVATE wick m)

add_test(NAME determinism/hashes COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh $<TARGET_FILE:determinism_hashes>)
