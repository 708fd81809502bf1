#!/usr/bin/env bash
# fetch-peers.sh DIRECTORY: copies the manifests that the benchmark installs from the peers' Go modules.
set -euo pipefail

out=$1
# copy TOOL MODULE PATH
copy() {
  cp -R "$(go -C "tools/$1" mod download -json "$2" | sed -n 's/^\t"Dir": "\(.*\)",$/\1/p')/$3" "$out/$1"
  chmod -R u+w "$out/$1"
}

rm -rf "$out"
mkdir -p "$out"
copy kueue sigs.k8s.io/kueue config/components
copy volcano volcano.sh/volcano config/crd/volcano/bases
copy kai github.com/kai-scheduler/KAI-scheduler deployments/kai-scheduler/crds
# Go would take any such file for a part of this module.
find "$out" -name '*.go' -delete
