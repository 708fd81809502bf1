# Builds the programs and the plugin's archives for `make dist`. hack/dist.sh runs it, and sets the variables.
version: 2
project_name: batch-lifecycle
dist: bin/release/goreleaser
snapshot:
  version_template: "{{ .Env.SEMVER }}"
env: [CGO_ENABLED=0]
builds:
  - id: plugin
    main: ./cmd/kubectl-batch
    binary: kubectl-batch
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    ldflags: "-s -w -X main.version={{ .Env.VERSION }}"
  - id: manager
    main: ./cmd/batch-lifecycle
    binary: batch-lifecycle
    targets: [linux_amd64, linux_arm64]
    ldflags: "-s -w -X main.version={{ .Env.VERSION }}"
archives:
  - id: plugin
    ids: [plugin]
    name_template: "kubectl-batch_{{ .Os }}_{{ .Arch }}"
    format_overrides: [{goos: windows, formats: [zip]}]
    files: [LICENSE, {src: hack/kubectl_complete-batch, strip_parent: true}]
  - id: manager
    ids: [manager]
    name_template: "batch-lifecycle_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE]
krews:
  - name: batch
    ids: [plugin]
    url_template: "{{ .Env.DOWNLOAD_URL }}/{{ .ArtifactName }}"
    homepage: "{{ .Env.DOWNLOAD_URL }}"
    short_description: Submit, show and steer queued batch jobs
    description: Submits, shows and steers the jobs of a cluster that runs batch-lifecycle.
    repository: {owner: local, name: krew-index}
    skip_upload: true
checksum: {disable: true}
changelog: {disable: true}
