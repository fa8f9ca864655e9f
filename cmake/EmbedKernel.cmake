# Turns INPUT, an OpenCL file, into a C file that defines `const KernelFile NAME_cl`. Each #include "path"
# is replaced by that file under ROOT, so the library needs nothing on disk at run time.

function(read_with_includes path result)
    file(READ ${path} text)
    string(REGEX MATCHALL "#include \"[^\"]+\"" directives "${text}")
    foreach(directive IN LISTS directives)
        string(REGEX REPLACE "#include \"([^\"]+)\"" "\\1" included "${directive}")
        read_with_includes(${ROOT}/${included} contents)
        string(REPLACE "${directive}" "${contents}" text "${text}")
    endforeach()
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

get_filename_component(name ${INPUT} NAME_WE)
read_with_includes(${INPUT} text)
file(WRITE ${OUTPUT}.txt "${text}")
file(READ ${OUTPUT}.txt bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include \"opencl/recipe.h\"\n"
                     "static const char text[] = {${bytes}0};\n"
                     "const KernelFile ${name}_cl = {\"${name}\", text};\n")
