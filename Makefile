# Every build uses the same flags, so that Go's cache serves them all.
export CGO_ENABLED := 0

KUBERNETES := $(shell awk '$$1 == "k8s.io/kubernetes" || $$2 == "k8s.io/kubernetes" { for (i = 2; i <= NF; i++) if ($$i ~ /^v1\./) print $$i }' tools/kubernetes/go.mod)
STAMP := k8s.io/component-base/version
KUBERNETES_LDFLAGS := -X $(STAMP).gitVersion=$(KUBERNETES) -X $(STAMP).gitMajor=1 -X $(STAMP).gitMinor=$(word 2,$(subst ., ,$(KUBERNETES)))

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
IMAGE ?= batch-lifecycle:dev

CONTROL_PLANE := $(addprefix bin/,kube-scheduler kube-apiserver kube-controller-manager kubectl)
TOOLS := $(CONTROL_PLANE) bin/etcd bin/kwok bin/mpi-operator bin/crds/mpijob-v2beta1.yaml
VOLCANO := $(addprefix bin/volcano-,scheduler controller-manager)
KAI := $(addprefix bin/kai-,scheduler binder)
PEERS := bin/kueue $(VOLCANO) $(KAI) bin/peer-manifests

# The last release, which the benchmark compares with, and from which a soak upgrades.
RELEASE := 5c73fb0

.PHONY: help build plugin dist test-dist test-monitoring image bin/image/batch-lifecycle tools demo test test-unit test-chart test-outside test-integration test-long verify test-race bin/batch-lifecycle-race soak fuzz samples test-browser bench bench-decisions bench-replay bench-tenants bench-scale bench-sweep e2e e2e-programs lint generate check-generated clean
.DELETE_ON_ERROR:

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: plugin ## Build the manager and the kubectl plugin into bin/.
	@hack/build.sh bin/batch-lifecycle . ./cmd/batch-lifecycle '-X main.version=$(VERSION)'

plugin: ## Build the kubectl plugin alone into bin/.
	@hack/build.sh bin/kubectl-batch . ./cmd/kubectl-batch '-X main.version=$(VERSION)'
	@ln -sf kubectl-batch bin/kubectl_complete-batch

image: bin/image/batch-lifecycle ## Build the image, named $IMAGE. It has no base to pull.
	cp Dockerfile bin/image/
	docker build --tag $(IMAGE) bin/image

DOWNLOAD_URL ?= https://example.com/batch-lifecycle/$(VERSION)

dist: bin/goreleaser bin/regctl bin/helm bin/kubectl ## Build a release into dist/, whose image is named $IMAGE. With QUICK=1, only for this machine's platform.
	@IMAGE='$(IMAGE)' VERSION='$(VERSION)' DOWNLOAD_URL='$(DOWNLOAD_URL)' QUICK='$(QUICK)' hack/dist.sh

tools: $(TOOLS) bin/operators bin/kuberay bin/upstream ## Build the sandbox's programs into bin/.

demo: build $(TOOLS) ## Play the demo on a local sandbox. With STAY=1, keep the sandbox up afterwards.
	@hack/build.sh bin/demo . ./test/demo
	@bin/demo $(if $(STAY),--stay)

test: test-unit test-chart test-outside test-integration ## Run the unit and integration tests.

# The property tests are seeded. To explore further: make test-unit RAPID_SEED=7 RAPID_CHECKS=10000
export RAPID_SEED ?= 1

test-unit:
	go test -count=1 ./api/... ./cmd/... ./internal/... ./pkg/...

test-chart: bin/helm bin/kubectl
	go test -count=1 ./test/chart

test-outside:
	go test -count=1 ./test/outside

test-integration: build tools
	go tool ginkgo --procs=4 --randomize-all --fail-on-empty --label-filter='!soak && !samples && !long' $(if $(FOCUS),--focus='$(FOCUS)') ./test/integration

verify: test-long test-browser test-monitoring demo e2e test-dist test-race ## Run every long suite. It needs Chromium, Prometheus, a C compiler and Docker.
	$(MAKE) soak JOBS=120 FOCUS='first sandbox|upgraded'

test-long: build tools ## Run the long integration tests: each failure with and without a queue, crashes, takeovers and the default timeouts.
	go tool ginkgo --timeout=2h --procs=6 --randomize-all --fail-on-empty --label-filter=long $(if $(FOCUS),--focus='$(FOCUS)') ./test/integration

# The race detector needs a C compiler, and builds everything a second time.
test-race: bin/batch-lifecycle-race ## Test the concurrent packages under the race detector.
	CGO_ENABLED=1 go test -race -timeout=30m $(addprefix ./internal/,planner/admission binding controller/... metrics retention)

bin/batch-lifecycle-race:
	@CGO_ENABLED=1 GOFLAGS="$$(go env GOFLAGS) -race" hack/build.sh $@ . ./cmd/batch-lifecycle

JOBS ?= 2000
SEED ?= 1

soak: build tools bin/last-release $(if $(RACE),bin/batch-lifecycle-race) ## Run $JOBS jobs through every fault, from $SEED. With RACE=1, under the race detector.
	go tool ginkgo --timeout=4h --fail-on-empty --label-filter=soak $(if $(FOCUS),--focus='$(FOCUS)') ./test/integration -- \
		--soak-jobs=$(JOBS) --soak-seed=$(SEED) $(if $(RACE),--soak-manager=batch-lifecycle-race)

FUZZ_TIME ?= 1m

fuzz: ## Fuzz each of our parsers for $FUZZ_TIME. The unit tests run their seeds.
	for package in pkg/lifecycle internal/jobkind/appwrapper internal/jobkind/podtemplate; do go test -run='^$$' -fuzz=. -fuzztime=$(FUZZ_TIME) ./$$package || exit; done

samples: build tools ## Record what this version stores, for every later one to carry on from.
	go tool ginkgo --fail-on-empty --label-filter=samples ./test/integration -- --record-samples=testdata/stored/$(VERSION).yaml

test-browser: build $(TOOLS) ## Test the dashboard. It needs Chromium or Chrome on the PATH.
	go tool ginkgo --fail-on-empty ./test/browser

test-monitoring: build $(TOOLS) ## Test the alerts and the Grafana dashboard. It needs prometheus and promtool on the PATH.
	go tool ginkgo --fail-on-empty ./test/monitoring

test-dist: bin/kind bin/goreleaser bin/regctl bin/helm bin/kubectl ## Install a release on a kind cluster, from dist/ and from a clone. It needs Docker.
	$(MAKE) dist QUICK=1
	go tool ginkgo -v --fail-on-empty ./test/dist

bench: build $(TOOLS) $(PEERS) bin/last-release ## Compare it with Kueue, Volcano, KAI, bare kube-scheduler and the last release. It needs Linux, and takes two hours.
	@hack/build.sh bin/peers . ./test/bench/peers
	bin/peers --chart=docs/performance.svg $(BENCH_FLAGS)

bench-decisions: ## Measure the planner's decisions at 500 and at 5,000 nodes.
	go test -run='^$$' -bench='Place|Decide(After|Victims|Booking)' -benchtime=200x -benchmem -p=1 ./internal/planner/placement ./internal/planner/admission
	go test -run='^$$' -bench='Decide(Unlike|Tenfold)' -benchtime=20x ./internal/planner/admission

bench-replay: ## Replay seeded weeks of jobs through the planner, beside simpler policies. With TRACE=FILE NODES=N, replay that file.
	go test ./internal/simulate/replay -run='^$$' -bench=$(if $(TRACE),Policies -trace=$(abspath $(TRACE)) -nodes=$(NODES),.) -benchtime=1x -timeout=1h

bench-tenants: build tools ## Measure a start with claims, the cost of unlike jobs that wait, and a start beside the worst that another tenant can submit.
	go test -run='^$$' -bench='Start|Waiting' -benchtime=1x -timeout=1h ./test/bench

bench-scale: build tools ## Measure the manager on 500 and 5,000 nodes, with twice as many jobs waiting. It needs Linux, and takes 15 minutes.
	go test -run='^$$' -bench=Scale -benchtime=1x -timeout=2h ./test/bench

bench-sweep: build tools ## Measure the sweep of 5,000 and of 50,000 jobs. It takes 20 minutes.
	go test -run='^$$' -bench=Sweep -benchtime=1x -timeout=1h ./test/bench

e2e: e2e-programs image ## Run the end-to-end suite on a kind cluster. It needs Docker.
	IMAGE=$(IMAGE) go tool ginkgo -v --fail-on-empty $(if $(FOCUS),--focus='$(FOCUS)') ./test/e2e

# Everything for `make e2e` that takes a download.
e2e-programs: build bin/kubectl bin/kind bin/e2e/mpi-operator bin/e2e/mpi-operator-manifests bin/e2e/driver
	go mod download

lint: bin/golangci-lint bin/actionlint ## Run go vet, golangci-lint and actionlint.
	bin/actionlint
	go vet ./...
	bin/golangci-lint run
	for module in tools/kuberay tools/mpi-operator tools/operators; do (cd $$module && go vet ./... && ../../bin/golangci-lint run) || exit; done

generate: bin/controller-gen bin/crd-ref-docs ## Regenerate the CRDs, the deep-copy code, the policies, the RBAC, the chart's templates and the API reference.
	bin/controller-gen object crd paths=./api/... output:crd:dir=manifests/crds
	hack/bound-quantities.sh manifests/crds/batchlifecycle.dev_queues.yaml
	hack/bound-quantities.sh manifests/crds/batchlifecycle.dev_jobkinds.yaml
	go run ./hack/manifests
	hack/sync-chart.sh
	bin/crd-ref-docs --log-level=error --source-path=api --config=hack/api-reference/config.yaml --renderer=markdown --templates-dir=hack/api-reference/templates --output-path=docs/api.md

check-generated: generate ## Fail if generated files or go.mod differ from what is committed.
	go mod tidy -diff
	! git status --porcelain -- 'api/*/zz_generated*' manifests charts docs/api.md | grep .

clean: ## Remove bin/ and dist/.
	rm -rf bin dist

$(CONTROL_PLANE): bin/%: tools/kubernetes/go.mod
	@hack/build.sh $@ tools/kubernetes k8s.io/kubernetes/cmd/$* '$(KUBERNETES_LDFLAGS)'

bin/etcd bin/kwok bin/kueue bin/kind bin/helm bin/controller-gen bin/crd-ref-docs bin/golangci-lint bin/actionlint bin/goreleaser bin/regctl: bin/%: tools/%/go.mod
	@hack/build.sh $@ tools/$* tool

bin/mpi-operator: tools/mpi-operator/go.mod tools/mpi-operator/main.go
	@hack/build.sh $@ tools/mpi-operator .

bin/operators bin/kuberay: bin/%: tools/%/go.mod tools/%/main.go
	@hack/build.sh $@ tools/$* .

bin/upstream: hack/fetch-upstream.sh tools/operators/go.mod tools/kuberay/go.mod go.mod
	@hack/fetch-upstream.sh $@

$(VOLCANO): bin/volcano-%: tools/volcano/go.mod
	@hack/build.sh $@ tools/volcano volcano.sh/volcano/cmd/$*

$(KAI): bin/kai-%: tools/kai/go.mod
	@hack/build.sh $@ tools/kai github.com/kai-scheduler/KAI-scheduler/cmd/$*

bin/peer-manifests: hack/fetch-peers.sh tools/kueue/go.mod tools/volcano/go.mod tools/kai/go.mod
	@hack/fetch-peers.sh $@

bin/last-release: Makefile
	@hack/build-release.sh $@ $(RELEASE)

bin/image/batch-lifecycle:
	@GOOS=linux hack/build.sh $@ . ./cmd/batch-lifecycle '-X main.version=$(VERSION)'

bin/e2e/mpi-operator: tools/mpi-operator/go.mod
	@GOOS=linux hack/build.sh $@ tools/mpi-operator tool

bin/e2e/driver: test/e2e/driver/main.go
	@GOOS=linux hack/build.sh $@ . ./test/e2e/driver

MPI_MANIFESTS = $$(go -C tools/mpi-operator list -m -f '{{.Dir}}' github.com/kubeflow/mpi-operator)/manifests/base

bin/crds/mpijob-v2beta1.yaml: bin/mpi-operator
	@mkdir -p $(@D)
	@cat "$(MPI_MANIFESTS)/kubeflow.org_mpijobs.yaml" >$@

bin/e2e/mpi-operator-manifests: bin/e2e/mpi-operator
	@rm -rf $@ && cp -R "$(MPI_MANIFESTS)" $@ && chmod -R u+w $@
