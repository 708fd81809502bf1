package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// scene applies an example, if it names one, and lasts until its cues have all come.
type scene struct {
	title   string
	example string
	cues    []cue
}

// cue is an Event on a job.
type cue struct {
	job    string
	reason v1.Reason
}

var story = []scene{
	{"An admin makes a queue.", "queue", nil},
	{"An MPIJob takes three of the four nodes.", "train", []cue{{"train", v1.ReasonRunning}}},
	{"Another needs two nodes. It gets no pods, and says why.", "finetune", []cue{{"finetune", v1.ReasonQueueFull}}},
	{"An urgent Job preempts the first, whose workers hang and must be force-deleted.", "hotfix", []cue{
		{"train", v1.ReasonPreempted}, {"train", v1.ReasonForceDeleted}, {"hotfix", v1.ReasonRunning},
	}},
	{"When it is done, the victim runs again: it kept its place in line.", "", []cue{{"hotfix", v1.ReasonCompleted}, {"train", v1.ReasonRunning}}},
	{"On the spare node, a crashing job spends its retries.", "crashing", []cue{{"crashing", v1.ReasonBackoffLimitExceeded}}},
	{"A job that never ends meets its deadline, and the others finish.", "endless", []cue{
		{"endless", v1.ReasonDeadlineExceeded}, {"train", v1.ReasonCompleted}, {"finetune", v1.ReasonCompleted},
	}},
}

// storyTimeout is far above the minute that the story takes.
const storyTimeout = 5 * time.Minute

func play(ctx context.Context, cluster *sandbox.Cluster) error {
	ctx, cancel := context.WithTimeout(ctx, storyTimeout)
	defer cancel()
	events, err := cluster.Watch(ctx, &eventsv1.EventList{}, client.InNamespace(metav1.NamespaceDefault),
		client.MatchingFields{"reportingController": v1.SchedulerName})
	if err != nil {
		return err
	}
	defer events.Stop()

	n := &narrator{events: events, start: time.Now(), heard: map[cue]int{}}
	for _, scene := range story {
		fmt.Printf("\n%s\n", scene.title)
		if scene.example != "" {
			path := "examples/" + scene.example + ".yaml"
			fmt.Printf("  $ kubectl apply -f %s\n", path)
			if _, err := cluster.Kubectl(ctx, "", "apply", "-f", path); err != nil {
				return err
			}
		}
		for _, cue := range scene.cues {
			if err := n.await(cue); err != nil {
				return err
			}
		}
	}
	if _, err := cluster.Kubectl(ctx, "", "wait", "--for=condition="+v1.ConditionFinished, "gangs", "--all"); err != nil {
		return err
	}
	table, err := cluster.Kubectl(ctx, "", "batch", "list")
	fmt.Printf("\n$ kubectl batch list\n%s", table)
	return err
}

// narrator prints the Events of gangs as they come.
type narrator struct {
	events watch.Interface
	start  time.Time
	// heard counts the cues that have come and that no scene has waited for yet.
	heard map[cue]int
}

func (n *narrator) await(wanted cue) error {
	for n.heard[wanted] == 0 {
		change, open := <-n.events.ResultChan()
		if !open {
			return fmt.Errorf("job %s never reported %s", wanted.job, wanted.reason)
		}
		event, ok := change.Object.(*eventsv1.Event)
		if !ok || change.Type != watch.Added || !slices.Contains([]string{"Job", "MPIJob"}, event.Regarding.Kind) {
			continue
		}
		if v1.Reason(event.Reason) == v1.ReasonGraceCapped && n.heard[cue{"train", v1.ReasonGraceCapped}] > 0 {
			continue // The queue's short cap applies to every attempt of every job. Once makes the point.
		}
		fmt.Printf("  %3.0fs  %-9s %-21s %s\n", time.Since(n.start).Seconds(), event.Regarding.Name, event.Reason, event.Note)
		n.heard[cue{event.Regarding.Name, v1.Reason(event.Reason)}]++
	}
	n.heard[wanted]--
	return nil
}
