package replay

import (
	"maps"
	"slices"
	"time"
)

// plain is first-fit or strict order. Like the planner, it fills the fullest nodes first.
type plain struct {
	*replay
	// free holds each node's free GPUs.
	free []int
	down []bool
	// line is in the order of submission. running holds the GPUs that each job has on each of its nodes.
	line    []*run
	running map[*run]map[int]int
}

func newPlain(r *replay) *plain {
	return &plain{replay: r, free: slices.Repeat([]int{r.GPUsPerNode}, r.Nodes), down: make([]bool, r.Nodes), running: map[*run]map[int]int{}}
}

func (p *plain) advance() {}

func (p *plain) submit(j *run) {
	if j.GPUs <= p.Nodes*p.GPUsPerNode {
		at, _ := slices.BinarySearchFunc(p.line, j, byID)
		p.line = slices.Insert(p.line, at, j)
	}
}

func byID(a, b *run) int { return a.id - b.id }

func (p *plain) complete(j *run) {
	for node, gpus := range p.running[j] {
		p.free[node] += gpus
	}
	delete(p.running, j)
}

func (p *plain) setNode(node int, up bool) {
	p.down[node] = !up
	for _, j := range slices.SortedFunc(maps.Keys(p.running), byID) {
		if p.running[j][node] > 0 {
			p.stop(j, interrupted)
			p.complete(j)
			p.submit(j)
		}
	}
}

func (p *plain) settle() time.Duration {
	tooMany := p.Nodes*p.GPUsPerNode + 1
	p.line = slices.DeleteFunc(p.line, func(j *run) bool {
		if j.GPUs >= tooMany {
			return false
		}
		room := p.place(j)
		if room == nil {
			if tooMany = j.GPUs; p.Policy == Strict {
				tooMany = 0
			}
			return false
		}
		for node, gpus := range room {
			p.free[node] -= gpus
		}
		p.running[j] = room
		p.start(j)
		return true
	})
	return never
}

func (p *plain) place(j *run) map[int]int {
	whole, rest := p.pods(j)
	room, fullest := map[int]int{}, -1
	for node, free := range p.free {
		switch {
		case p.down[node]:
		case free == p.GPUsPerNode && len(room) < whole:
			room[node] = free
		case rest > 0 && free >= rest && (fullest < 0 || free < p.free[fullest]):
			fullest = node
		}
	}
	if len(room) < whole || (rest > 0 && fullest < 0) {
		return nil
	}
	if rest > 0 {
		room[fullest] = rest
	}
	return room
}
