#!/usr/bin/env bash
# Copies the manifests into the chart, which can read no file outside itself.
set -euo pipefail

files=charts/batch-lifecycle/files
rm -rf $files
mkdir -p $files/crds $files/common
cp manifests/manager/{namespace,deployment}.yaml $files
cp manifests/manager/availability.yaml $files/common
find manifests/crds -name '*.yaml' ! -name kustomization.yaml -exec cp {} $files/crds ';'
find manifests/policies manifests/rbac -name '*.yaml' ! -name kustomization.yaml -exec cp {} $files/common ';'
