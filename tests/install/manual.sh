#!/bin/bash
# Usage: tests/install/manual.sh PREFIX
# The installed manual page and completion must have every command and option that --help lists.
set -euo pipefail
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=/dev/null
. "$1/share/bash-completion/completions/grapnel"
grapnel=$1/bin/grapnel
page=$1/share/man/man1/grapnel.1

# offered WORD...: what Tab offers after `grapnel WORD...`.
offered() {
    local COMP_WORDS=("$grapnel" "$@") COMP_CWORD=$# COMPREPLY
    _grapnel "$grapnel" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    printf '%s\n' "${COMPREPLY[@]}" | sort
}

options_of() {
    "$grapnel" "$@" --help | grep -oE -- '--[a-z][a-z-]*' | sort -u
}

# The names that head a paragraph, before the section on the environment.
entries_of() {
    sed -nE '/^\.SH ENVIRONMENT/q; /^\.T[PQ]/ { n; s/\\-/-/g; s/^\.BI? ([^ ]+).*/\1/p }' "$1" | sort
}

commands=$("$grapnel" --help | awk '/^$/ { within = 0 } within { print $1 } /^Commands:/ { within = 1 }')
grep -qx pagerank <<<"$commands" || fail "found no commands in --help"
first_words=$(options_of && echo "$commands")
diff <(sort <<<"$first_words") <(offered '') || fail "completion has other commands than --help"

echo "$first_words" >"$scratch/names"
for command in $commands; do
    options_of "$command" >>"$scratch/names"
    diff <("$grapnel" "$command" --help | awk '$1 ~ /^--/ { print $1 } END { print "--help" }' | sort) \
        <(offered "$command" --) ||
        fail "completion has other options for $command than --help"
done
[ "$(offered bfs --device g)" = gpu ] || fail "completion lacks the devices"
[ "$(offered convert --output-format = s)" = serialized ] || fail "completion lacks the formats of convert"
[ -z "$(offered bfs roads)" ] || fail "completion does not leave files to the shell"

sort -u "$scratch/names" | diff - <(entries_of "$page") || fail "the manual page has other names than --help"
warnings=$(groff -man -ww -z "$page" 2>&1)
[ -z "$warnings" ] || fail "$warnings"
