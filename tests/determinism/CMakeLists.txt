add_executable(determinism_effects_to_c effects_to_c.c)
wick_configure(determinism_effects_to_c)
target_link_libraries(determinism_effects_to_c PRIVATE wick_io wick)

file(GLOB effects CONFIGURE_DEPENDS effects/*.json)
list(PREPEND effects ${PROJECT_SOURCE_DIR}/effects/campfire.json ${PROJECT_SOURCE_DIR}/effects/classic.json)
add_custom_command(OUTPUT effects.c COMMAND determinism_effects_to_c effects.c ${effects}
                   DEPENDS determinism_effects_to_c ${effects} VERBATIM)

add_executable(determinism_hashes hashes.c effects.c)
wick_configure(determinism_hashes)
target_include_directories(determinism_hashes PRIVATE .)
target_link_libraries(determinism_hashes PRIVATE wick)

add_test(NAME determinism/hashes COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh $<TARGET_FILE:determinism_hashes>)
