package manager

import (
	"net/http"

	"golang.org/x/sync/semaphore"
)

// maxWritesInFlight keeps a wave's bindings, which are all released at once, on one connection. A thousand concurrent requests would
// each open a connection, and the API server would refuse half of them.
const maxWritesInFlight = 48

// pacedWrites is a transport that allows at most maxWritesInFlight writes at a time.
type pacedWrites struct {
	http.RoundTripper
	turns *semaphore.Weighted
}

func paceWrites(next http.RoundTripper) http.RoundTripper {
	return pacedWrites{next, semaphore.NewWeighted(maxWritesInFlight)}
}

func (p pacedWrites) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		if err := p.turns.Acquire(request.Context(), 1); err != nil {
			return nil, err
		}
		defer p.turns.Release(1)
	}
	return p.RoundTripper.RoundTrip(request)
}
