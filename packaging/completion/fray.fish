# Completion of fray for fish. The program itself lists the choices.

function __fray_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor | string unescape)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    set -l answer ($program internal complete -- $words[2..] "$typed" 2>/dev/null)

    set -l flag (string match --regex -- '^--[^=]+=' "$typed")
    set -l value (string replace --regex -- '^--[^=]+=' '' "$typed")
    set -l choices $answer[2..]
    switch "$answer[1]"
        case files
            set -a choices (__fish_complete_path "$value")
        case folders
            set -a choices (__fish_complete_directories "$value")
    end
    string join \n -- "$flag"$choices
end

complete --command fray --no-files --arguments '(__fray_complete)'
