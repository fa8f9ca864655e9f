# Usage: awk -v page=PAGE -f tests/excerpts.awk SOURCE... PAGE
# Each ```c block of the page must be consecutive whole lines of one source, their indentation aside.
function unindented(line) {
    sub(/^ +/, "", line)
    return line
}

function complain(line_number, problem) {
    printf "%s:%d: %s\n", page, line_number, problem
    failed = 1
}

function is_excerpt(    name) {
    for (name in sources)
        if (index(sources[name] "\n", block "\n"))
            return 1
    return 0
}

FILENAME != page {
    sources[FILENAME] = sources[FILENAME] "\n" unindented($0)
    next
}

/^ *```/ {
    if (start && is_c && !is_excerpt())
        complain(start, "this block is in no source")
    start = start ? 0 : FNR
    is_c = start && unindented($0) == "```c"
    block = ""
    next
}

is_c { block = block "\n" unindented($0) }

!is_c && (start || /^    /) && /\);( *\/\/.*)?$/ { complain(FNR, "this C is outside a fence of ```c, where nothing checks it") }

END {
    if (start)
        complain(start, "this block has no end")
    exit failed
}
