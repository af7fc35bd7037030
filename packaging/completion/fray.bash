# Completion of fray for bash. The program itself lists the choices.
# shellcheck shell=bash

_fray() {
    # Bash breaks words at = and : too. These are joined again.
    local line=$COMP_LINE words=() word
    for word in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        if [[ $line == [[:space:]]* || ${#words[@]} == 0 ]]; then
            words+=("$word")
        else
            words[-1]+=$word
        fi
        line=${line#*"$word"}
    done

    local answer
    mapfile -t answer < <("${1/#\~/$HOME}" internal complete -- "${words[@]:1}" 2>/dev/null)
    COMPREPLY=("${answer[@]:1}")
    COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")

    local action
    case ${answer[0]-} in
    files) action="file" ;;
    folders) action="directory" ;;
    *) return 0 ;;
    esac
    compopt -o filenames
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -A "$action" -- "$2")
}

complete -F _fray fray
