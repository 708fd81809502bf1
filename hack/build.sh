#!/usr/bin/env bash
# build.sh OUTPUT MODULE PACKAGE [LDFLAGS]: go build, with a line of progress
# every few seconds. Kubernetes takes minutes to compile, and Go says nothing meanwhile.
set -euo pipefail

output=$1 module=$2 package=$3 ldflags=${4:-}
echo "building $output"

progress() {
  local compiled=0 reported=$SECONDS line
  while IFS= read -r line; do
    case $line in
    "go: downloading "*) ;;
    *[[:space:]:]*) echo "$line" >&2 ;;
    *) compiled=$((compiled + 1)) ;;
    esac
    if ((SECONDS - reported >= 10)); then
      echo "  ${SECONDS}s: $compiled packages compiled, at ${line#go: }"
      reported=$SECONDS
    fi
  done
}

go -C "$module" build -v -ldflags "-s -w $ldflags" -o "$PWD/$output" "$package" 2>&1 | progress
touch "$output" # Go leaves a program that is up to date as it is, and make would try again.
