package sandbox

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/rest"
)

// Proxy stands between a manager and the API server, and fails as a network does.
type Proxy struct {
	// Flag has a manager connect through it.
	Flag string

	forward *httputil.ReverseProxy
	mu      sync.Mutex
	onWrite Interceptor
	lags    map[string]time.Duration
	// deafenings counts the calls of Deafen.
	deafenings atomic.Int32
}

// Write is a request that changes something: no dry run, and no review of a right.
type Write struct {
	*request.RequestInfo
	Body []byte
}

// Interceptor decides a write's fate. deliver hands the write to the API server, and returns the status of the reply.
// The client gets an error in place of that reply unless answer is true. The context ends when the client goes away.
type Interceptor func(ctx context.Context, write Write, deliver func() int) (answer bool)

// StartProxy starts a proxy that passes everything on. It stops with the sandbox.
func (s *Sandbox) StartProxy(ctx context.Context) (*Proxy, error) {
	token, tokenErr := s.managerToken(ctx)
	target, urlErr := url.Parse(s.Config.Host)
	transport, transportErr := rest.TransportFor(rest.AnonymousClientConfig(s.Config))
	certificate, certificateErr := tls.LoadX509KeyPair(s.path("server.crt"), s.path("server.key"))
	if err := errors.Join(tokenErr, urlErr, transportErr, certificateErr); err != nil {
		return nil, err
	}
	silent := log.New(io.Discard, "", 0)
	p := &Proxy{lags: map[string]time.Duration{}}
	p.forward = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: transport, ErrorLog: silent}
	server := httptest.NewUnstartedServer(p)
	server.EnableHTTP2, server.TLS, server.Config.ErrorLog = true, &tls.Config{Certificates: []tls.Certificate{certificate}}, silent
	server.StartTLS()
	s.proxies = append(s.proxies, server)
	kubeconfig, err := s.writeKubeconfig("proxied-"+server.URL[len("https://"+loopback+":"):], server.URL, token)
	p.Flag = "--kubeconfig=" + kubeconfig
	return p, err
}

// Intercept sends each write through a function from now on, or through none if that is nil.
func (p *Proxy) Intercept(onWrite Interceptor) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.onWrite = onWrite
}

// Lag holds back what the watches of a resource, such as "pods", bring from now on.
func (p *Proxy) Lag(resource string, lag time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lags[resource] = lag
}

// Deafen has the watches that are open now bring nothing more, and stay open.
func (p *Proxy) Deafen() { p.deafenings.Add(1) }

func (p *Proxy) settings(resource string) (Interceptor, time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.onWrite, p.lags[resource]
}

var requestInfos = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	info, err := requestInfos.NewRequestInfo(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	onWrite, _ := p.settings(info.Resource)
	review := info.APIGroup == "authorization.k8s.io" || info.APIGroup == "authentication.k8s.io"
	switch {
	case info.Verb == "watch":
		p.serveWatch(w, r, info.Resource)
	case onWrite == nil || r.Method == http.MethodGet || r.URL.Query().Has("dryRun") || review:
		p.forward.ServeHTTP(w, r)
	default:
		p.serveWrite(w, r, info, onWrite)
	}
}

func (p *Proxy) serveWrite(w http.ResponseWriter, r *http.Request, info *request.RequestInfo, onWrite Interceptor) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The client has gone.
	}
	var reply *httptest.ResponseRecorder
	answer := onWrite(r.Context(), Write{info, body}, func() int {
		onward := r.Clone(context.Background()) // It arrives even if its sender dies meanwhile.
		onward.Body, reply = io.NopCloser(bytes.NewReader(body)), httptest.NewRecorder()
		p.forward.ServeHTTP(reply, onward)
		return reply.Code
	})
	if !answer || reply == nil {
		http.Error(w, "the proxy lost it", http.StatusGatewayTimeout)
		return
	}
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w) // The client may have gone.
}

// serveWatch passes each piece of a watch on, in order, once its lag has passed.
func (p *Proxy) serveWatch(w http.ResponseWriter, r *http.Request, resource string) {
	type piece struct {
		due  time.Time
		data []byte
	}
	forward, deafenings := *p.forward, p.deafenings.Load()
	forward.FlushInterval = -1
	forward.ModifyResponse = func(response *http.Response) error {
		source, pieces := response.Body, make(chan piece, 1<<14)
		lagged, sink := io.Pipe()
		response.Body = lagged
		go func() {
			defer close(pieces)
			_, _ = io.Copy(writerFunc(func(data []byte) { // However a watch ends, its client starts another.
				if _, lag := p.settings(resource); p.deafenings.Load() == deafenings {
					pieces <- piece{time.Now().Add(lag), bytes.Clone(data)}
				}
			}), source)
			_ = source.Close()
		}()
		go func() {
			for next := range pieces {
				time.Sleep(time.Until(next.due))
				_, _ = sink.Write(next.data)
			}
			_ = sink.Close()
		}()
		return nil
	}
	forward.ServeHTTP(w, r)
}

type writerFunc func([]byte)

func (f writerFunc) Write(data []byte) (int, error) {
	f(data)
	return len(data), nil
}
