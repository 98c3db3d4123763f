# Writes OUTPUT, the C file that defines builtin.h's table, from the list of files in EFFECTS.

set(arrays "")
set(rows "")
set(index 0)
foreach(effect IN LISTS EFFECTS)
    get_filename_component(name "${effect}" NAME_WLE)
    file(READ "${effect}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char text_${index}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)text_${index}},\n")
    math(EXPR index "${index} + 1")
endforeach()

file(WRITE "${OUTPUT}"
     "#include \"cli/builtin.h\"\n\n${arrays}\nconst wick_builtin wick_builtins[] = {\n${rows}    {0, 0},\n};\n")
