#!/usr/bin/env bash
# fetch-upstream.sh DIRECTORY: copies the CRDs and webhook configurations that the tests need from their Go modules.
set -euo pipefail

out=$1
# module_dir MODULE-WITH-THE-PIN PATH[@VERSION]
module_dir() { go -C "$1" mod download -json "$2" | sed -n 's/^\t"Dir": "\(.*\)",$/\1/p'; }

training=$(module_dir tools/operators github.com/kubeflow/training-operator)/manifests/base
jobset=$(module_dir tools/operators sigs.k8s.io/jobset)/config/components
trainer=$(module_dir tools/operators github.com/kubeflow/trainer/v2)/manifests/base
kuberay=$(module_dir tools/kuberay github.com/ray-project/kuberay/ray-operator)/config/crd/bases
wrappers=config/crd/bases/workload.codeflare.dev_appwrappers.yaml

rm -rf "$out"
mkdir -p "$out/webhooks"
copy() { install -m 644 "$1" "$out/$2"; }
for crd in "$training"/crds/kubeflow.org_*.yaml; do
  copy "$crd" "$(sed -n 's/^    kind: //p' "$crd").yaml"
done
copy "$training/webhook/manifests.yaml" webhooks/training.yaml
copy "$jobset/crd/bases/jobset.x-k8s.io_jobsets.yaml" JobSet.yaml
copy "$jobset/webhook/manifests.yaml" webhooks/jobset.yaml
cat "$trainer"/crds/trainer.kubeflow.org_*.yaml >"$out/TrainJob.yaml"
copy "$trainer/webhook/manifests.yaml" webhooks/trainer.yaml
cat "$kuberay"/ray.io_ray{clusters,jobs}.yaml >"$out/Ray.yaml"
copy "$(module_dir . sigs.k8s.io/scheduler-plugins)/config/crd/bases/scheduling.x-k8s.io_podgroups.yaml" PodGroup.yaml
copy "$(module_dir / github.com/project-codeflare/multi-cluster-app-dispatcher@v1.40.0)/$wrappers" AppWrapper-v1beta1.yaml
copy "$(module_dir / github.com/project-codeflare/appwrapper@v1.2.1)/$wrappers" AppWrapper-v1beta2.yaml
