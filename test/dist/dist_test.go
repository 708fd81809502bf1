// Package dist installs a release on a kind cluster as a user would: outside the checkout, with nothing but the released files.
package dist

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

const clusterName = "batch-lifecycle-dist"

var (
	busybox = cmp.Or(os.Getenv("BUSYBOX_IMAGE"), "busybox:1.37")
	// root is the checkout, and home the folder in which every command runs.
	root, home string
)

func TestDist(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(3 * time.Minute)
	SetDefaultEventuallyPollingInterval(500 * time.Millisecond)
	RunSpecs(t, "Dist")
}

func shell(script string) *exec.Cmd {
	command := exec.Command("bash", "-euo", "pipefail", "-c", script)
	command.Dir = home
	command.Env = append(os.Environ(), "KUBECONFIG="+filepath.Join(home, "kubeconfig"), "KUBECACHEDIR="+filepath.Join(home, "cache"), "BUSYBOX="+busybox,
		"CHECKOUT="+root, "PLATFORM="+runtime.GOOS+"_"+runtime.GOARCH, "KIND_CLUSTER_NAME="+clusterName, "PATH="+filepath.Join(home, "bin")+":"+os.Getenv("PATH"))
	return command
}

func try(script string) (string, error) {
	output, err := shell(script).CombinedOutput()
	return string(output), err
}

func sh(script string) string {
	GinkgoHelper()
	output, err := try(script)
	Expect(err).NotTo(HaveOccurred(), "%s\n%s", script, output)
	return output
}

var _ = BeforeSuite(func() {
	var err error
	root, err = filepath.Abs("../..")
	Expect(err).NotTo(HaveOccurred())
	home = GinkgoT().TempDir()
	sh(`mkdir bin && cp "$CHECKOUT"/bin/{kubectl,helm,kind} bin && cp -R "$CHECKOUT"/dist .`)
	if os.Getenv("BUSYBOX_IMAGE") == "" {
		sh(`docker pull "$BUSYBOX"`)
	}
	DeferCleanup(func() { sh(`kind delete cluster`) })
	sh(`kind delete cluster
		kind create cluster --image="${KIND_NODE_IMAGE:-}"
		kind load docker-image "$BUSYBOX"
		kubectl wait --for=condition=Ready --timeout=5m nodes --all
		kubectl patch node "$KIND_CLUSTER_NAME-control-plane" --subresource=status --patch='{"status": {"capacity": {"nvidia.com/gpu": "8"}}}'
		kubectl wait '--for=jsonpath={.status.allocatable.nvidia\.com/gpu}=8' --timeout=5m nodes --all`)
})

// unpack checks a release, and puts its programs on the PATH and its image on the node.
func unpack(dist string) {
	GinkgoHelper()
	sh(`cd ` + dist + `
		shasum -a 256 --check checksums.txt
		tar -xzf "kubectl-batch_$PLATFORM.tar.gz" -C "$OLDPWD/bin"
		tar -xzf "batch-lifecycle_$PLATFORM.tar.gz" -C "$OLDPWD/bin"
		grep -q "$(shasum -a 256 "kubectl-batch_$PLATFORM.tar.gz" | cut -d' ' -f1)" krew.yaml
		"$OLDPWD/bin/kind" load image-archive image.tar`)
}

// runAJob sets up the README's two teams, and runs a sweep of one of them to its end.
func runAJob(managerNamespace string) {
	GinkgoHelper()
	sh(`kubectl rollout status --timeout=5m deployment/batch-lifecycle --namespace=` + managerNamespace)
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	Expect(err).NotTo(HaveOccurred())
	sh(regexp.MustCompile("(?s)<!-- example: two teams -->\n```sh\n(.*?)```").FindStringSubmatch(string(readme))[1])
	run := `kubectl batch run sweep -n vision --image="$BUSYBOX" --gpus=4 --pods=2 --completions=3 `
	Eventually(try).WithArguments(run + "--dry-run=server -o yaml").Should(ContainSubstring("suspend: true"))
	sh(run + `-- sh -c 'echo "$JOB_COMPLETION_INDEX" "$@"' sh '$(HOME)' '$$' 'two  words' --help`)
	Expect(sh(`kubectl batch wait sweep -n vision --timeout=3m && kubectl batch logs sweep -n vision`)).To(ContainSubstring("] 2 $(HOME) $$ two  words --help\n"))
	Expect(sh(`kubectl __complete batch why -n vision sw 2>/dev/null`)).To(HavePrefix("sweep\n"))
}

func uninstall(managerNamespace, removal string) {
	GinkgoHelper()
	sh(`kubectl delete jobs --all -n vision && batch-lifecycle release --manager-namespace=` + managerNamespace + " && " + removal)
}

// terminal is a command that runs on a pseudo-terminal.
type terminal struct {
	screen   *gbytes.Buffer
	keyboard *os.File
	exit     chan int
}

func onTerminal(script string) terminal {
	GinkgoHelper()
	command := shell("exec " + script)
	keyboard, err := pty.StartWithSize(command, &pty.Winsize{Rows: 31, Cols: 113})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(keyboard.Close)
	t := terminal{gbytes.BufferReader(io.TeeReader(keyboard, GinkgoWriter)), keyboard, make(chan int, 1)}
	go func() {
		_ = command.Wait() // The exit code tells.
		t.exit <- command.ProcessState.ExitCode()
	}()
	return t
}

func (t terminal) typeIn(keys string) {
	GinkgoHelper()
	Expect(t.keyboard.WriteString(keys)).To(Equal(len(keys)))
}

var _ = Describe("A release", Ordered, func() {
	nothingIsCharged := func() {
		GinkgoHelper()
		Eventually(sh).WithArguments(`kubectl get queue vision -o jsonpath='{.status.admitted} {.status.waiting} {.status.usage}'`).Should(Equal("0 0 "))
	}
	const session = `kubectl batch run -n vision --image="$BUSYBOX" --gpus=8 `

	It("installs by install.yaml, and runs a job", func() {
		unpack("dist")
		sh(`kubectl apply --server-side -f dist/install.yaml`)
		runAJob("batch-lifecycle")
	})

	It("gives a shell once there is room, returns its exit code, and leaves nothing charged", func() {
		sh(session + `blocker --time=1h -- sh -c 'trap exit TERM; sleep 3600 & wait'`)
		Eventually(sh).WithArguments(`kubectl batch list -n vision`).Should(MatchRegexp(`blocker .* Running`))
		t := onTerminal(session + `shell -it -- sh`)
		Eventually(t.screen).Should(gbytes.Say(`NoRoom.*starts in `))
		sh(`kubectl batch cancel blocker -n vision`)
		Eventually(t.screen).Should(gbytes.Say(`Attached to pod`))
		t.typeIn("until [ \"$(stty size)\" = '31 113' ]; do sleep 1; done; echo ready$((1+1)); sleep 3600\r")
		Eventually(t.screen).Should(gbytes.Say(`ready2`))
		Eventually(func() *gbytes.Buffer { t.typeIn("\x03"); t.typeIn("echo woken$((1+2))\r"); return t.screen }).Should(gbytes.Say(`woken3`))
		t.typeIn("exit 7\r")
		Eventually(t.exit).Should(Receive(Equal(7)))
		nothingIsCharged()
	})

	It("frees the GPUs when the terminal hangs up", func() {
		command := shell("exec " + session + `dropped -it -- sh`)
		keyboard, err := pty.Start(command)
		Expect(err).NotTo(HaveOccurred())
		Eventually(gbytes.BufferReader(keyboard)).Should(gbytes.Say(`Attached to pod`))
		Expect(command.Process.Signal(syscall.SIGHUP)).To(Succeed())
		Expect(command.Wait()).To(MatchError("exit status 130"))
		Expect(keyboard.Close()).To(Succeed())
		nothingIsCharged()
	})

	It("prints what a short command prints, and pipes its input", func() {
		Expect(sh(session + `brief -it -- echo hello 2>/dev/null </dev/null`)).To(MatchRegexp(`^hello\s*$`))
		Expect(sh(`echo hello | ` + session + `piped -i -- tr a-z A-Z 2>/dev/null`)).To(Equal("HELLO\n"))
		Expect(sh(session + `steady -i -- sh -c 'for i in $(seq 500); do echo $i; usleep 10000; done' </dev/null 2>/dev/null`)).To(Equal(sh(`seq 500`)))
		Expect(sh(`(` + session + `endless -i -- sh -c 'while usleep 10000; do echo y; done' </dev/null 2>/dev/null || true) | head -1`)).To(Equal("y\n"))
		brief := onTerminal(session + `early -it -- echo hello`)
		Eventually(brief.screen).Should(gbytes.Say(`hello`))
		Eventually(brief.exit).Should(Receive(BeZero()))
		nothingIsCharged()
		uninstall("batch-lifecycle", "kubectl delete --ignore-not-found -f dist/install.yaml")
	})

	It("installs by the chart in another namespace, and runs a job", func() {
		sh(`helm install queue dist/batch-lifecycle-*.tgz --namespace=ops --create-namespace`)
		runAJob("ops")
		uninstall("ops", "helm uninstall queue --namespace=ops && kubectl delete --ignore-not-found -f dist/install.yaml")
	})

	It("is built in a clone, and installs from there in both ways", func() {
		sh(`git clone --quiet "file://$CHECKOUT" clone && mkdir clone/bin && cp "$CHECKOUT"/bin/{goreleaser,regctl,helm,kubectl} clone/bin
			make -C clone dist QUICK=1 IMAGE=example.com/cloned`)
		unpack("clone/dist")
		Expect(strings.Count(sh(`cat clone/dist/install.yaml`), "image: \"example.com/cloned:")).To(Equal(1))
		sh(`kubectl apply --server-side -f clone/dist/install.yaml`)
		runAJob("batch-lifecycle")
		uninstall("batch-lifecycle", "kubectl delete --ignore-not-found -f clone/dist/install.yaml")
		sh(`helm install queue clone/dist/batch-lifecycle-*.tgz --namespace=cloned --create-namespace`)
		runAJob("cloned")
	})
})
