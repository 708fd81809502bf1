package integration

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// moment says when, relative to each of its writes, the manager dies.
type moment string

const (
	never           moment = "never"
	beforeEachWrite moment = "before each write"
	afterEachWrite  moment = "after each write"
)

// crasher lets each manager make one write in each world, and then kills it. A world is cut off from the manager
// at its write, so one kill serves them all. Events, and writes that are refused or were made before, don't count.
// Nor do usage records, which every new manager writes, and which have a crash spec of their own.
type crasher struct {
	mu     sync.Mutex
	worlds map[string]*crashes
	// cutOff gets a value when a world is.
	cutOff chan struct{}
}

// crashes is one world's part.
type crashes struct {
	// turn is held during a write, so that a manager's writes to the world have an order.
	turn sync.Mutex
	when moment
	// spent says that this manager has had its write; dead, that it is cut off.
	spent, dead bool
	made        sets.Set[string]
	// kinds holds each verb and resource that has been written, and count how many writes there were.
	kinds sets.Set[string]
	count int
	// reports counts the writes to the status of its Queue and RetentionPolicy, which every new manager may rewrite.
	reports int
}

const reportsThatCount = 4

func newCrasher(proxy *sandbox.Proxy) *crasher {
	c := &crasher{worlds: map[string]*crashes{}, cutOff: make(chan struct{}, 1)}
	proxy.Intercept(c.intercept)
	return c
}

func (c *crasher) arm(w *world, when moment) *crashes {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.worlds[w.name] = &crashes{when: when, made: sets.New[string](), kinds: sets.New[string]()}
	return c.worlds[w.name]
}

func (c *crasher) worldOf(write sandbox.Write) *crashes {
	name := write.Namespace
	if name == "" {
		name = write.Name[:min(len(write.Name), worldNameLength)]
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.worlds[name]
}

func (c *crasher) intercept(ctx context.Context, write sandbox.Write, deliver func() int) bool {
	w := c.worldOf(write)
	if w == nil || write.Resource == "events" || strings.HasSuffix(write.Resource, "usagerecords") {
		deliver()
		return true
	}
	if w.pass(ctx, write, deliver) {
		return true
	}
	select {
	case c.cutOff <- struct{}{}:
	default:
	}
	<-ctx.Done() // The manager hears nothing more.
	return false
}

// pass delivers a write if its time has come, and reports whether the manager lives to hear the reply.
func (w *crashes) pass(ctx context.Context, write sandbox.Write, deliver func() int) bool {
	w.turn.Lock()
	defer w.turn.Unlock()
	signature, isReport := fmt.Sprint(write.Verb, write.Path, string(write.Body)), write.Namespace == ""
	counts := !w.made.Has(signature) && (!isReport || w.reports < reportsThatCount)
	if w.dead = w.dead || (counts && w.spent && w.when == beforeEachWrite); w.dead || ctx.Err() != nil {
		return false
	}
	if deliver() >= http.StatusBadRequest || !counts {
		return true
	}
	if isReport {
		w.reports++
	} else {
		w.kinds.Insert(write.Verb + " " + path.Join(write.Resource, write.Subresource))
	}
	w.made.Insert(signature)
	w.count++
	w.spent, w.dead = true, w.when == afterEachWrite
	return !w.dead
}

// run starts and kills managers until done is closed, and leaves the last one running. It returns how many it killed.
func (c *crasher) run(ctx context.Context, manager *managerProcess, proxy *sandbox.Proxy, done <-chan struct{}) (kills int) {
	for {
		select {
		case <-done:
			return kills
		case <-ctx.Done():
			return kills
		case <-c.cutOff:
		}
		c.awaitLull()
		manager.Kill()
		kills++
		c.revive()
		manager.start(ctx, proxy.Flag)
	}
}

// awaitLull lets the other worlds that are about to write have their turn.
func (c *crasher) awaitLull() {
	for {
		select {
		case <-c.cutOff:
		case <-time.After(400 * time.Millisecond):
			return
		}
	}
}

func (c *crasher) revive() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, w := range c.worlds {
		w.turn.Lock()
		w.spent, w.dead = false, false
		w.turn.Unlock()
	}
	select {
	case <-c.cutOff:
	default:
	}
}
