# shellcheck shell=bash
# Completion for bash, with bash-completion. The program says what fits: see app/cli/completion.hpp.

_idleglow() {
    # shellcheck disable=SC2034 # _init_completion sets all four
    local cur prev words cword
    _init_completion -n =: || return

    local word typed=()
    for word in "${words[@]:0:cword}" "$cur"; do
        case $word in
        \"* | \'*) word=${word:1} && word=${word%[\"\']} ;;
        \~/*) word=$HOME${word:1} ;;
        *) word=${word//\\/} ;;
        esac
        typed+=("$word")
    done

    local answer
    mapfile -t answer < <(command "${typed[0]}" --complete "${typed[@]:1}" 2>/dev/null)
    case ${answer[0]-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    esac

    # Readline replaces only what follows the last = or :, which is $2, and quotes nothing itself.
    local kept=${cur%"$2"}
    for word in "${answer[@]:1}"; do
        word=${word%%$'\t'*}
        [[ $word != *= ]] || compopt -o nospace
        case $cur in
        \'*) word=${word//\'/\'\\\'\'} ;;
        \"*) word=${word//\\/\\\\} && word=${word//\"/\\\"} && word=${word//\$/\\\$} && word=${word//\`/\\\`} ;;
        *) printf -v word %q "$word" && word=${word#"$kept"} ;;
        esac
        # Readline would take a final quotation mark for the closing one.
        [[ $cur != [\"\']* || ${word: -1} != "${cur:0:1}" ]] || word+=${cur:0:1}
        COMPREPLY+=("$word")
    done
}

complete -F _idleglow idleglow
