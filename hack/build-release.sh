#!/usr/bin/env bash
# build-release.sh DIRECTORY COMMIT: puts the manager and the manifests of an earlier commit into a directory.
set -euo pipefail

out=$1 commit=$2
source=$(mktemp -d)
trap 'rm -rf "$source"' EXIT

git archive "$commit" | tar -x -C "$source"
rm -rf "$out"
hack/build.sh "$out/batch-lifecycle" "$source" ./cmd/batch-lifecycle "-X main.version=$commit"
cp -R "$source/manifests" "$out/"
