# Every build uses the same flags, so that Go's cache serves them all.
export CGO_ENABLED := 0

KUBERNETES := $(shell awk '$$1 == "k8s.io/kubernetes" || $$2 == "k8s.io/kubernetes" { for (i = 2; i <= NF; i++) if ($$i ~ /^v1\./) print $$i }' tools/kubernetes/go.mod)
STAMP := k8s.io/component-base/version
KUBERNETES_LDFLAGS := -X $(STAMP).gitVersion=$(KUBERNETES) -X $(STAMP).gitMajor=1 -X $(STAMP).gitMinor=$(word 2,$(subst ., ,$(KUBERNETES)))

CONTROL_PLANE := $(addprefix bin/,kube-scheduler kube-apiserver kube-controller-manager kubectl)
TOOLS := $(CONTROL_PLANE) bin/etcd bin/kwok bin/mpi-operator bin/crds/mpijob-v2beta1.yaml

.PHONY: help build tools demo test test-unit test-integration lint generate check-generated clean
.DELETE_ON_ERROR:

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build the product into bin/.
	@hack/build.sh bin/batch-lifecycle . ./cmd/batch-lifecycle

tools: $(TOOLS) ## Build the sandbox's programs into bin/.

demo: build tools ## Play the demo on a local sandbox. With STAY=1, keep the sandbox up afterwards.
	@hack/build.sh bin/demo . ./test/demo
	@bin/demo $(if $(STAY),--stay)

test: test-unit test-integration ## Run the unit and integration tests.

# The property tests are seeded. To explore further: make test-unit RAPID_SEED=7 RAPID_CHECKS=10000
export RAPID_SEED ?= 1

test-unit:
	go test ./api/... ./cmd/... ./internal/...

test-integration: build tools
	@hack/build.sh bin/demo . ./test/demo
	go tool ginkgo --procs=4 --randomize-all --fail-on-empty $(if $(FOCUS),--focus='$(FOCUS)') ./test/integration

lint: bin/golangci-lint ## Run go vet and golangci-lint.
	go vet ./...
	go -C tools/mpi-operator vet ./...
	bin/golangci-lint run
	cd tools/mpi-operator && ../../bin/golangci-lint run

generate: bin/controller-gen ## Regenerate the CRDs and the deep-copy code.
	bin/controller-gen object crd paths=./api/... output:crd:dir=manifests/crds

check-generated: generate ## Fail if generated files or go.mod differ from what is committed.
	go mod tidy -diff
	git diff --exit-code -- 'api/*/zz_generated*' manifests/crds

clean: ## Remove bin/.
	rm -rf bin

$(CONTROL_PLANE): bin/%: tools/kubernetes/go.mod
	@hack/build.sh $@ tools/kubernetes k8s.io/kubernetes/cmd/$* '$(KUBERNETES_LDFLAGS)'

bin/etcd bin/kwok bin/controller-gen bin/golangci-lint: bin/%: tools/%/go.mod
	@hack/build.sh $@ tools/$* tool

bin/mpi-operator: tools/mpi-operator/go.mod tools/mpi-operator/main.go
	@hack/build.sh $@ tools/mpi-operator .

bin/crds/mpijob-v2beta1.yaml: bin/mpi-operator
	@mkdir -p $(@D)
	@cat "$$(go -C tools/mpi-operator list -m -f '{{.Dir}}' github.com/kubeflow/mpi-operator)/manifests/base/kubeflow.org_mpijobs.yaml" >$@
