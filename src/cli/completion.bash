# Bash completion for grapnel. Commands and options come from its --help, and anything else is a file.
# shellcheck shell=bash

_grapnel() {
    local program=${1/#\~/$HOME} word=$2 option=$3 choices=
    # Bash splits --name=value into three words.
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    case $option in
    --device) choices='auto cpu gpu opencl' ;;
    --input-format) choices='mtx edges csv tsv dimacs metis serialized' ;;
    --header | --comments) choices='yes no auto' ;;
    --measure) choices='jaccard overlap cosine adamic-adar' ;;
    --neighbours) choices='all out in' ;;
    --only) choices='info bfs sssp pagerank betweenness closeness eigenvector katz hits components strong-components spanning-forest degrees communities triangles clustering kcore ktruss similarity walks subgraph operations' ;;
    --method) choices='leiden louvain labels' ;;
    --precision) choices='single double' ;;
    --repeats) choices='min max sum first last' ;;
    --separator) choices='tab space' ;;
    --output-format)
        choices='csv jsonl'
        [[ ${COMP_WORDS[1]} == convert || ${COMP_WORDS[1]} == subgraph ]] && choices='mtx edges csv tsv serialized'
        ;;
    *)
        if ((COMP_CWORD == 1)); then
            choices="--help --version $("$program" --help | sed -n 's/^  \([a-z][a-z-]*\)  .*/\1/p')"
        elif [[ $word == -* ]]; then
            choices="--help $("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')"
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _grapnel grapnel
