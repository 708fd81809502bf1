# Publishes what `make dist` builds. The repository needs the variables REGISTRY, IMAGE and REGISTRY_USER, and the secret REGISTRY_PASSWORD.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      VERSION: ${{ github.ref_name }}
      IMAGE: ${{ vars.REGISTRY }}/${{ vars.IMAGE }}:${{ github.ref_name }}
      DOWNLOAD_URL: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}
      GOFLAGS: -trimpath
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: make dist
      - name: Push the image
        env:
          REGISTRY: ${{ vars.REGISTRY }}
          REGISTRY_USER: ${{ vars.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          printenv REGISTRY_PASSWORD | bin/regctl registry login --user="$REGISTRY_USER" --pass-stdin "$REGISTRY"
          bin/regctl image import "$IMAGE" dist/image.tar
      - name: Publish the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$VERSION" --verify-tag --notes-file=CHANGELOG.md dist/*
