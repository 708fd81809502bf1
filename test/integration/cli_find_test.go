package integration

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"k8s.io/client-go/rest"
)

// held sends the user through a proxy that keeps requests for a path waiting until release is called. It closes arrived at the first.
func (u user) held(pathEnd string) (slow user, arrived <-chan struct{}, release func()) {
	GinkgoHelper()
	target, err := url.Parse(cluster.Config.Host)
	Expect(err).NotTo(HaveOccurred())
	transport, err := rest.TransportFor(cluster.Config)
	Expect(err).NotTo(HaveOccurred())
	first, released := make(chan struct{}), make(chan struct{})
	arrive, release := sync.OnceFunc(func() { close(first) }), sync.OnceFunc(func() { close(released) })
	server := httptest.NewServer(&httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) {
		if strings.HasSuffix(r.In.URL.Path, pathEnd) {
			arrive()
			<-released
		}
		r.SetURL(target)
	}})
	DeferCleanup(server.Close)
	DeferCleanup(release)
	u.flags = append(u.flags, "--server="+server.URL, "--cache-dir="+GinkgoT().TempDir())
	return u, first, release
}

var _ = Describe("kubectl batch, asked about a job that has no Gang yet,", func() {
	It("waits for the Gang where the user may not read the job", func() {
		w := newWorld(1)
		viewer := w.userWith("view")
		asking, mistaken := viewer.start("", "why", "late"), viewer.start("", "why", "absent")
		Consistently(asking, "2s").ShouldNot(gexec.Exit())
		w.mpiJob("late", 1, 8).submit()
		Expect(succeeded(asking)).To(hasLines("Job: mpijob/late"))
		refused(mistaken, "there is no job named absent in namespace "+w.name+", unless it has no Gang and is of a kind that you may not read")
	})

	It("finds the Gang of one that ends while it looks", func() {
		w := newWorld(1)
		slow, arrived, release := w.admin().held("/jobs/brief")
		asking := slow.start("", "why", "job/brief")
		Eventually(arrived).Should(BeClosed())
		j := w.job("brief", 1, 8).start()
		j.finish()
		j.awaitSuccess()
		release()
		Expect(succeeded(asking)).To(hasLines("State: Succeeded"))
	})
})
