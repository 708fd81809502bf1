version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - intrange
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      rules:
        checker:
          files: ["**/test/checker/*.go"]
          deny:
            - pkg: batchlifecycle.dev/batch-lifecycle
              desc: the checker shares no code with what it checks
        public:
          files: ["**/pkg/**/*.go", "**/api/**/*.go"]
          deny:
            - pkg: k8s.io/kubernetes
              desc: another module could not import the package without replacing Kubernetes' staging modules
    errcheck:
      exclude-functions: [(net.Listener).Close]
    gocyclo:
      min-complexity: 20
    revive:
      rules:
        - name: error-strings
        - name: exported
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming
    staticcheck:
      dot-import-whitelist: [github.com/onsi/ginkgo/v2, github.com/onsi/gomega]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [batchlifecycle.dev]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
