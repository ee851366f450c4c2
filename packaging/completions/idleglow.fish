# The program says what fits: see app/cli/completion.hpp.

function __idleglow_complete
    set -l typed (commandline -opc)
    set -l token (commandline -ct)
    set -l current (string unescape -- "$token")
    set -l program (string replace -r '^~/' "$HOME/" -- $typed[1])
    command -q -- $program; or return
    set -l answer (command $program --complete $typed[2..-1] "$current" 2>/dev/null)
    switch "$answer[1]"
        case files folders
            # What fish would offer to a command that it does not know, which also handles ID=FILE.
            set -l paths (complete -C "__idleglow_no_command $token")
            test $answer[1] = files; or set paths (string match -- '*/' $paths)
            string join \n -- $paths
        case words
            string join \n -- $answer[2..-1]
    end
end

complete -c idleglow -f -a '(__idleglow_complete)'
