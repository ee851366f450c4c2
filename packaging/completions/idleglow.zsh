#compdef idleglow
# The program says what fits: see app/cli/completion.hpp.

local line program=${(Q)words[1]}
local -a answer whole unfinished
answer=("${(@f)$(command ${program/#\~\//$HOME/} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")

case $answer[1] in
files) compset -P '*='; _files ;;
folders) compset -P '*='; _files -/ ;;
*)
    for line in "${(@)answer[2,-1]}"; do
        line=${${line//\\/\\\\}//:/\\:}
        if [[ ${line%%$'\t'*} == *= ]]; then
            unfinished+=("${line/$'\t'/:}")
        else
            whole+=("${line/$'\t'/:}")
        fi
    done
    _describe -t values idleglow whole -- unfinished -S ''
    ;;
esac
