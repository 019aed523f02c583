# shellcheck shell=bash
# Completion for qipan and qipan-cli. The programs themselves list their commands, flags and games.

# A game lists the values of an option when it is given a wrong one.
_qipan_choices() { # PROGRAM FLAG
  local game
  for game in $("$1" games | cut -f1); do
    [[ " ${COMP_WORDS[*]} " != *" --game "* || " ${COMP_WORDS[*]} " == *" $game "* ]] || continue
    LC_ALL=C "$1" info --game "$game" "$2" '?' 2>&1 | sed -n 's/.* one of \(.*\), not .*/\1/p' | tr -d ,
  done
}

_qipan_candidates() { # PROGRAM WORD PREVIOUS-WORD
  local command=()
  [[ $1 == *-cli && $COMP_CWORD -gt 1 ]] && command=("${COMP_WORDS[1]}")

  if [[ $3 == --game || $3 == bench || $3 == engine || $3 == match || $3 == puzzles ]]; then
    "${1%-cli}-cli" games | cut -f1
  elif [[ $3 == --encoding ]]; then
    echo UTF-8 GB18030 Big5 Shift_JIS EUC-KR UTF-16 Latin-1
  elif [[ $3 == --rules || $3 == --opening ]]; then
    _qipan_choices "${1%-cli}-cli" "$3"
  elif [[ $2 == -* ]]; then
    LC_ALL=C "$1" "${command[@]}" --help-all | grep -oE -- '--[a-z][a-z-]*'
    echo --help --version
  elif [[ $1 == *-cli && $COMP_CWORD == 1 ]]; then
    LC_ALL=C "$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'
  fi
}

_qipan() {
  mapfile -t COMPREPLY < <(compgen -W "$(_qipan_candidates "$@" 2>/dev/null)" -- "$2" | sort -u)
}

complete -o default -F _qipan qipan qipan-cli
