#!/usr/bin/env bash
# Fills dist/ with a release. `make dist` builds the tools, and sets IMAGE, VERSION, DOWNLOAD_URL and QUICK.
set -euo pipefail

[[ ${IMAGE##*/} == *:* ]] || IMAGE+=:$VERSION
[[ $IMAGE =~ ^[a-z0-9][a-z0-9._:/-]*:[A-Za-z0-9_][A-Za-z0-9._-]*$ ]] || { echo "IMAGE must be a name in lower case, with or without a tag: $IMAGE" >&2 && exit 1; }
# Helm and krew take only semantic versions.
SEMVER=0.0.0-g$VERSION
[[ ! $VERSION =~ ^v?[0-9]+\.[0-9]+\.[0-9]+ ]] || SEMVER=${VERSION#v}
export SEMVER VERSION DOWNLOAD_URL

work=bin/release
rm -rf dist $work
mkdir -p dist $work

programs() {
  local arch narrow=''
  arch=$(go env GOARCH)
  [[ -z $QUICK ]] || narrow="s/targets: .*darwin.*/targets: [$(go env GOOS)_$arch]/; t; s/targets: .*/targets: [linux_$arch]/"
  sed -e "${narrow//; /$'\n'}" .goreleaser.yaml >$work/goreleaser.yaml
  bin/goreleaser release --snapshot --clean --timeout=2h --parallelism=1 --config=$work/goreleaser.yaml
  find $work/goreleaser -maxdepth 1 \( -name '*.tar.gz' -o -name '*.zip' \) -exec cp {} dist \;
  cp $work/goreleaser/krew/batch.yaml dist/krew.yaml
}

# The image has no base, so it is put together in a folder, with no registry and no Docker.
image() {
  local layout=ocidir://$work/image built arch refs=()
  for built in "$work"/goreleaser/manager_linux_*; do
    arch=${built#*manager_linux_} && arch=${arch%%_*}
    bin/regctl image create --platform="linux/$arch" "$layout:$arch" >/dev/null
    bin/regctl image mod --replace --layer-add="dir=$built" --config-entrypoint='["/batch-lifecycle"]' --user=65532:65532 "$layout:$arch" >/dev/null
    refs+=("--ref=$layout:$arch")
  done
  bin/regctl index create "${refs[@]}" "$layout:all" >/dev/null
  bin/regctl image export --name="$IMAGE" "$layout:all" dist/image.tar
}

manifests() {
  cp -R charts/batch-lifecycle $work/chart
  sed -e "s|^  repository: .*|  repository: ${IMAGE%:*}|" -e "s|^  tag: .*|  tag: \"${IMAGE##*:}\"|" charts/batch-lifecycle/values.yaml >$work/chart/values.yaml
  bin/helm package --version="$SEMVER" --app-version="$VERSION" --destination=dist $work/chart
  bin/helm template --kube-version=1.36.0 --namespace=default batch-lifecycle dist/*.tgz >dist/install.yaml
  for part in appwrapper monitoring podgroup; do
    bin/kubectl kustomize manifests/$part >dist/$part.yaml
  done
}

programs
image
manifests
(cd dist && shasum -a 256 -- * >../$work/checksums.txt)
mv $work/checksums.txt dist
ls dist
