package manager

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
)

// heldTransport counts the requests that have reached it, and answers each once it is released.
type heldTransport struct {
	reached atomic.Int32
	release chan struct{}
}

func (h *heldTransport) RoundTrip(*http.Request) (*http.Response, error) {
	h.reached.Add(1)
	<-h.release
	return nil, http.ErrAbortHandler
}

func TestWritesWaitTheirTurnAndReadsDont(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, held := NewWithT(t), &heldTransport{release: make(chan struct{})}
		defer close(held.release)
		paced := paceWrites(held)
		send := func(ctx context.Context, method string) error {
			_, err := paced.RoundTrip(httptest.NewRequestWithContext(ctx, method, "/", nil)) //nolint:bodyclose // There is no response.
			return err
		}
		reached := func() int32 {
			synctest.Wait()
			return held.reached.Load()
		}
		for range maxWritesInFlight + 2 {
			go func() { _ = send(t.Context(), http.MethodPost) }()
		}
		g.Expect(reached()).To(BeEquivalentTo(maxWritesInFlight))

		held.release <- struct{}{}
		g.Expect(reached()).To(BeEquivalentTo(maxWritesInFlight+1), "a finished write lets one more in")

		go func() { _ = send(t.Context(), http.MethodGet) }()
		g.Expect(reached()).To(BeEquivalentTo(maxWritesInFlight + 2))

		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		g.Expect(send(impatient, http.MethodPost)).To(MatchError(context.DeadlineExceeded))
	})
}
