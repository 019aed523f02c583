# shellcheck shell=bash
# What the `run` of xiangqi and of gomoku share. Each defines make_generation, which is given its
# number N, and makes wN in the current folder, where the trainer is ./train; and make_data, which
# is given NAME WEIGHTS COUNT SEED, and makes files whose names begin with NAME.

# Runs a command into FILE, unless an earlier run has made that. A file is whole or not there.
make_file() {
  local file=$1
  shift
  [ -f "$file" ] || { "$@" >"part-$file" && mv "part-$file" "$file"; }
}

# Takes N COUNT. Each core that the run may use makes a share of that many positions.
share_out() {
  local cores core jobs=() job
  cores=$(nproc)
  for ((core = 0; core < cores; core++)); do
    make_data "d$1-$core" "w$(($1 - 1))" $(($2 / cores)) $((1000 * $1 + core)) &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job"; done
}

# Takes N COUNT. The data of the COUNT generations up to N, oldest first.
list_data() {
  local n
  for ((n = $1 > $2 ? $1 - $2 + 1 : 1; n <= $1; n++)); do
    printf '%s\n' "d$n"-*
  done
}

# The hours are of processor time. A generation that has begun is finished, even if they run out.
make_generations() {
  local n=1 TIMEFORMAT='%0U %0S' user system
  set -euo pipefail
  [ -f seconds ] || echo 0 >seconds
  while [ -f "w$n" ]; do n=$((n + 1)); done
  while awk -v hours="$1" '{ exit $1 >= hours * 3600 }' seconds; do
    { time make_generation "$n" 2>&1; } 2>spent
    read -r user system <spent
    echo $(($(cat seconds) + user + system + 1)) >part && mv part seconds
    echo "w$n is made, after $(cat seconds) seconds in all"
    n=$((n + 1))
  done
}

# Takes GAME FOLDER HOURS. The programs are copied, so that a build does not disturb them.
start_run() {
  local game=$1 folder=$2 hours=$3 top build
  top=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
  build=$top/build

  mkdir -p "$folder"
  cd "$folder" || return
  exec 9>lock
  flock -n 9 || { echo "It is running already, as process $(cat pid)." && return; }

  ninja -C "$build" --quiet "plugins/$game/train/$game-train"
  cp "$build/plugins/$game/train/$game-train" train
  cp "$build/app/api/libqipan.so.1" .
  [ -f w0 ] || cp "$top/plugins/$game/ai/weights.bin" w0

  LD_LIBRARY_PATH=$PWD setsid nice bash -c "$(declare -f); make_generations \"\$1\"" run "$hours" >>log 2>&1 </dev/null &
  echo $! >pid
  echo "Running as process $!. Its log is $PWD/log."
}
