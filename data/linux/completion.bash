# shellcheck shell=bash
# Completion for qipan and qipan-cli. The programs themselves list their commands, flags and games.

_qipan_candidates() { # PROGRAM WORD PREVIOUS-WORD
  local command=()
  [[ $1 == *-cli && $COMP_CWORD -gt 1 ]] && command=("${COMP_WORDS[1]}")

  if [[ $3 == --game || $3 == bench ]]; then
    "${1%-cli}-cli" games | cut -f1
  elif [[ $3 == --encoding ]]; then
    echo UTF-8 GB18030 Big5 Shift_JIS EUC-KR UTF-16 Latin-1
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
