package gang

import (
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// lane is the requests that wait in one line: those of one namespace, either for the gangs that hold room or for the rest.
type lane struct {
	namespace string
	holdsRoom bool
}

// fairQueue serves its lanes in turn, and each lane in order. So a flood of jobs delays no other namespace, and no deadline or stop.
// It implements workqueue.Queue, whose caller holds a lock.
type fairQueue struct {
	holdsRoom func(reconcile.Request) bool
	lanes     map[lane][]reconcile.Request
	turns     []lane
	length    int
}

func newFairQueue(holdsRoom func(reconcile.Request) bool) *fairQueue {
	return &fairQueue{holdsRoom: holdsRoom, lanes: map[lane][]reconcile.Request{}}
}

func (*fairQueue) Touch(reconcile.Request) {}

func (q *fairQueue) Len() int { return q.length }

func (q *fairQueue) Push(request reconcile.Request) {
	in := lane{request.Namespace, q.holdsRoom(request)}
	if len(q.lanes[in]) == 0 {
		q.turns = append(q.turns, in)
	}
	q.lanes[in] = append(q.lanes[in], request)
	q.length++
}

func (q *fairQueue) Pop() reconcile.Request {
	from := q.turns[0]
	request := q.lanes[from][0]
	if q.turns, q.lanes[from] = q.turns[1:], q.lanes[from][1:]; len(q.lanes[from]) > 0 {
		q.turns = append(q.turns, from)
	} else {
		delete(q.lanes, from)
	}
	q.length--
	return request
}
