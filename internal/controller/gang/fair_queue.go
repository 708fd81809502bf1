package gang

import (
	"slices"
	"sync"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// intakeWorkers is how many workers one namespace's waiting jobs may occupy. With all the workers, a flood would crowd the other
// namespaces' writes, and those of Kubernetes' own controllers, out of the API server.
const intakeWorkers = 4

// lane is the requests that wait in one line: those of one namespace, either for the gangs that hold room or have just been
// given it, or for the rest.
type lane struct {
	namespace string
	holdsRoom bool
}

// fairQueue is a work queue that serves its lanes in turn, and each lane in order. So a flood of jobs delays no other namespace, and no
// deadline or stop.
type fairQueue struct {
	workqueue.TypedInterface[reconcile.Request]
	lanes *lanes
}

func newFairQueue(name string, holdsRoom func(reconcile.Request) bool) fairQueue {
	l := &lanes{holdsRoom: holdsRoom, waiting: map[lane][]reconcile.Request{}, working: map[reconcile.Request]lane{}, workers: map[lane]int{}}
	return fairQueue{workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[reconcile.Request]{Name: name, Queue: l}), l}
}

// Done may open a lane again. No idle worker is woken for that, because the caller is about to ask for more work.
func (q fairQueue) Done(request reconcile.Request) {
	q.lanes.release(request)
	q.TypedInterface.Done(request)
}

// lanes implements workqueue.Queue.
type lanes struct {
	holdsRoom func(reconcile.Request) bool

	mu      sync.Mutex
	waiting map[lane][]reconcile.Request
	// turns has the lanes that have a request, and may have another worker.
	turns   []lane
	working map[reconcile.Request]lane
	workers map[lane]int
}

// Touch moves a request that waits already, if its gang has been given room since. The room would stand idle behind a flood.
func (l *lanes) Touch(request reconcile.Request) {
	if !l.holdsRoom(request) {
		return
	}
	from, to := lane{request.Namespace, false}, lane{request.Namespace, true}
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.Index(l.waiting[from], request)
	if at < 0 {
		return
	}
	if l.waiting[from] = slices.Delete(l.waiting[from], at, at+1); len(l.waiting[from]) == 0 {
		delete(l.waiting, from)
		l.turns = slices.DeleteFunc(l.turns, func(turn lane) bool { return turn == from })
	}
	l.change(to, func() { l.waiting[to] = append(l.waiting[to], request) })
}

// Len counts the lanes that can be served. The work queue only asks whether there is one.
func (l *lanes) Len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.turns)
}

func (l *lanes) Push(request reconcile.Request) {
	in := lane{request.Namespace, l.holdsRoom(request)}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.change(in, func() { l.waiting[in] = append(l.waiting[in], request) })
}

func (l *lanes) Pop() reconcile.Request {
	l.mu.Lock()
	defer l.mu.Unlock()
	from := l.turns[0]
	request := l.waiting[from][0]
	l.turns, l.waiting[from], l.working[request] = l.turns[1:], l.waiting[from][1:], from
	l.workers[from]++
	if l.open(from) {
		l.turns = append(l.turns, from)
	} else if len(l.waiting[from]) == 0 {
		delete(l.waiting, from)
	}
	return request
}

func (l *lanes) release(request reconcile.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	from := l.working[request]
	delete(l.working, request)
	l.change(from, func() {
		if l.workers[from]--; l.workers[from] == 0 {
			delete(l.workers, from)
		}
	})
}

// change gives a lane a turn if the edit opens it.
func (l *lanes) change(of lane, edit func()) {
	wasOpen := l.open(of)
	if edit(); !wasOpen && l.open(of) {
		l.turns = append(l.turns, of)
	}
}

func (l *lanes) open(of lane) bool {
	return len(l.waiting[of]) > 0 && (of.holdsRoom || l.workers[of] < intakeWorkers)
}
