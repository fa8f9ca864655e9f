# A folder of src/ includes only from itself and from the layers below it. output, io and cli are clients
# of the library, and include only from themselves, from output and the public headers; and base/splitmix.h
# and base/cache_line.h, which stand alone.
BEGIN {
    count = split("base opencl formats core algo api graph output io cli", names)
    for (i = 1; i <= count; i++)
        rank[names[i]] = i
}

function complain(problem) {
    printf "%s:%d: %s\n", FILENAME, FNR, problem
    failed = 1
}

function is_public(header,    line, found) {
    found = (getline line < ("include/" header)) >= 0
    close("include/" header)
    return found
}

function stands_alone(header) {
    return header == "base/splitmix.h" || header == "base/cache_line.h"
}

FNR == 1 {
    layer = FILENAME
    sub(/^(.*\/)?src\//, "", layer)
    sub(/\/.*/, "", layer)
    is_client = layer == "output" || layer == "io" || layer == "cli"
    if (!(layer in rank))
        complain(layer " is not a layer")
}

/^[ \t]*#[ \t]*include/ && layer in rank {
    split($0, pieces, /["<>]/)
    header = pieces[2]
    target = header
    sub(/\/.*/, "", target)
    if (header == "grapnel_io.h")
        target = "io"

    if (header ~ /\.\./)
        complain("write \"layer/file.h\", not " header)
    else if (!(target in rank)) {
        if ($0 ~ /include[ \t]*"/ && !is_public(header))
            complain("write \"layer/file.h\", not " header)
    } else if (rank[target] > rank[layer])
        complain(layer " may not include from " target ", which is not below it")
    else if (is_client && target != layer && target != "output" && !stands_alone(header) && !is_public(header))
        complain(layer " may use only the public headers, not " header)
}

END { exit failed }
