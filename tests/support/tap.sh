# shellcheck shell=bash
# What the tests in shell share. Source it with the name of the suite, and end with `finish`.

suite=$1 n_checks=0 n_failed=0
# shellcheck disable=SC2034 # for whoever sources this
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check() { # NAME COMMAND…
  n_checks=$((n_checks + 1))
  if "${@:2}" >"$scratch/check.log" 2>&1; then
    echo "ok $n_checks /$suite/$1"
  else
    n_failed=$((n_failed + 1))
    echo "not ok $n_checks /$suite/$1"
    tail -n 40 "$scratch/check.log" | sed 's/^/# /'
  fi
}

says() { # TEXT COMMAND…
  "${@:2}" >"$scratch/said.log" 2>&1 </dev/null
  grep -aqF -- "$1" "$scratch/said.log" || { cat "$scratch/said.log" && false; }
}

# Tries a command until it succeeds. The limit only turns a hang into a failure.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    [ $SECONDS -lt $deadline ] || { "$@" && return; } || return 1
    sleep 0.1
  done
}

finish() {
  echo "1..$n_checks"
  [ $n_failed = 0 ]
}
