package browser

import (
	"context"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// tunnel forwards a port on loopback to the API server. While it is locked, it passes nothing on.
type tunnel struct {
	sync.RWMutex
	net.Listener
}

type gated struct {
	io.Writer
	gate *sync.RWMutex
}

func (g gated) Write(data []byte) (int, error) {
	g.gate.RLock()
	defer g.gate.RUnlock()
	return g.Writer.Write(data)
}

func openTunnel() *tunnel {
	GinkgoHelper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	t := &tunnel{Listener: listener}
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(gated{to, &t.RWMutex}, from) // Either side may hang up.
		_ = to.Close()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", strings.TrimPrefix(box.Config.Host, "https://")); err == nil {
				go relay(near, far)
				go relay(far, near)
			}
		}
	}()
	return t
}

func freezes() {
	// expectWarning takes the data's age from the first warning, which shows how soon that came.
	expectWarning := func(page page, cause string, freeze, thaw func()) {
		GinkgoHelper()
		Eventually(page.count).WithArguments("#admitted tbody tr").ShouldNot(BeZero())
		Eventually(page.truth).WithArguments(`$('#trouble').hidden`).Should(BeTrue())
		Expect(page.truth(`(scrollTo(0, 1e5), new MutationObserver(() => { window.first ||= $('#trouble').textContent }).observe($('#trouble'), {childList: true}), true)`)).To(BeTrue())
		thaw = sync.OnceFunc(thaw)
		defer thaw()
		freeze()
		Eventually(func() (string, error) { return evaluate[string](page, `window.first ?? ''`) }).Should(MatchRegexp(`^Out of date: %s.* This data is (\d|10)s old\.$`, cause))
		Expect(page.truth(`scrollY > 0 && $('#trouble').getBoundingClientRect().top === 0`)).To(BeTrue())
		thaw()
		Eventually(page.truth).WithArguments(`$('#trouble').hidden`).Should(BeTrue())
	}
	signal := func(pid int, signal syscall.Signal) func() {
		return func() { Expect(syscall.Kill(pid, signal)).To(Succeed()) }
	}
	// A manager that is held up for long enough loses its lease, and exits.
	restartManager := func() {
		var err error
		manager.Kill()
		manager, err = box.StartManager(context.Background(), "--leader-elect=true")
		Expect(err).NotTo(HaveOccurred())
	}

	It("warns of a frozen tunnel, and recovers", func() {
		t := openTunnel()
		expectWarning(open(serve("--server=https://"+t.Addr().String())), "the API server does not answer", t.Lock, t.Unlock)
	})

	It("warns of a frozen dashboard, and recovers", func() {
		address, session := start()
		pid := session.Command.Process.Pid
		expectWarning(open(address), "the dashboard does not answer", signal(pid, syscall.SIGSTOP), signal(pid, syscall.SIGCONT))
	})

	It("warns of a frozen manager, and recovers", func() {
		expectWarning(open(serve()), "no manager is acting", signal(manager.PID(), syscall.SIGSTOP), restartManager)
	})

	It("warns of a frozen API server, and recovers", func() {
		pid := box.APIServer.PID()
		expectWarning(open(serve()), "the API server does not answer", signal(pid, syscall.SIGSTOP), func() { signal(pid, syscall.SIGCONT)(); restartManager() })
	})

	It("warns until it has caught up with an API server that has restarted", func(ctx SpecContext) {
		t := openTunnel()
		page := open(serve("--server=https://" + t.Addr().String()))
		expectWarning(page, "the API server does not answer", t.Lock, func() {
			defer t.Unlock()
			manager.Kill()
			Expect(box.RestartAPIServer(ctx)).To(Succeed())
			Expect(box.Create(ctx, &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "missed"}})).To(Succeed())
			restartManager()
		})
		Expect(page.text("#queues")).To(ContainSubstring("missed"))
		kubectl("delete", "queue", "missed")
	})

	It("keeps its links across a restart on the same port, in a file that only its user can read", func() {
		free, unchosen := start()
		Eventually(unchosen.Interrupt()).Should(gexec.Exit(130))
		parsed, err := url.Parse(free)
		Expect(err).NotTo(HaveOccurred())
		address, session := start("--port=" + parsed.Port())
		page := open(address, chromedp.EmulateViewport(1360, 600))
		expectWarning(page, "the dashboard does not answer", func() { Eventually(session.Interrupt()).Should(gexec.Exit(130)) },
			func() { Expect(serve("--port=" + parsed.Port())).To(Equal(address)) })
		page.click("#ended tbody a")
		Eventually(page.text).WithArguments("#story").Should(ContainSubstring("Attempt 1"))

		cache, err := os.UserCacheDir()
		Expect(err).NotTo(HaveOccurred())
		Expect(os.Stat(filepath.Join(cache, "kubectl-batch", "dashboard-"+parsed.Port()))).To(HaveField("Mode()", os.FileMode(0o600)))
	})
}
