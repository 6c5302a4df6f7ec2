# Bash completion for pigscope. The words come from its own help, so they cannot fall behind.
_pigscope() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} commands words
    commands=$("$program" --help | sed -n 's/^  pigscope \([a-z][a-z-]*\).*/\1/p')
    grep -qxF -- "$command" <<<"$commands" || command=
    case $previous in
    --engine) words="mr tez" ;;
    --format) [[ $command == advise ]] && words="text json sarif" || words="text json" ;;
    --fail-on) words="error warning note" ;;
    --stream) words="first last auto" ;;
    --paper) words="a4 letter" ;;
    --mode) words="plain optimized both" ;;
    --break) words="partitioner sort grouping" ;;
    --passes | --skip | --step) words=$("$program" rules | sed -n 's/^## `\([a-z-]*\)`.*/\1/p') ;;
    --force) words=$("$program" rules | sed -n 's/^### `\([a-z-]*\)`.*/\1/p') ;;
    rules) words=$("$program" rules | sed -n 's/^###\? `\([a-z-]*\)`.*/\1/p') ;;
    *)
        if [[ $word == -* ]]; then
            words=$("$program" $command --help | grep -oE '^  (-[a-zA-Z], )?--[a-z_-]+' | grep -oE -- '--.*')
        elif ((COMP_CWORD == 1)); then
            words=$commands
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$word")
}
complete -o default -F _pigscope pigscope
