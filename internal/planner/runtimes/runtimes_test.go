package runtimes

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

type traits struct {
	queue, user, kind, name string
	gpus                    int
	deadline                int32
}

func (t traits) gang() *v1.Gang {
	gang := &v1.Gang{Spec: v1.GangSpec{Queue: t.queue, Submitter: t.user, Job: v1.JobReference{Kind: t.kind, Name: t.name}, PodSets: []v1.PodSet{fixture.PodSet("main", 1, t.gpus)}}}
	if t.deadline > 0 {
		gang.Status.Limits.ActiveDeadlineSeconds = &v1.Limit{Value: t.deadline}
	}
	return gang
}

func (l *Learner) teach(of traits, seconds ...int64) {
	for _, ran := range seconds {
		gang := of.gang()
		gang.Status.Phase, gang.Status.Attempts, gang.Status.ActiveSeconds, gang.Status.FinishedAt = v1.GangSucceeded, 1, ran, &metav1.MicroTime{}
		l.Learn(gang, LikenessOf(gang))
	}
}

func TestWhichGangsTeach(t *testing.T) {
	l := &Learner{}
	l.teach(traits{user: "first", name: "train-1"}, 1000, 1000)
	l.teach(traits{user: "first", name: "eval-1"}, 60, 60)
	l.teach(traits{user: "second", gpus: 8}, 5, 5, 5, 5, 5, 5, 5)
	l.teach(traits{queue: "capped", deadline: 1000}, 250, 250)
	l.teach(traits{kind: "Pod", name: "probe-1"}, 9, 9)
	for name, c := range map[string]struct {
		traits
		likely time.Duration
	}{
		"the user's gangs of a like name":           {traits{user: "first", name: "train-27"}, 1000},
		"other users' gangs of the same size":       {traits{user: "third", gpus: 8}, 5},
		"the queue's, if the closer ones disagree":  {traits{user: "first", name: "new"}, 5},
		"the part of their deadlines that they use": {traits{queue: "capped", deadline: 4000}, 1000},
		"none of another queue":                     {traits{queue: "other", user: "first", name: "train-1"}, 0},
		"for a pod, only those of a like name":      {traits{kind: "Pod", name: "server-1"}, 0},
	} {
		guess, known := l.Guess(c.gang(), LikenessOf(c.gang()), 0)
		NewWithT(t).Expect([]any{guess.Likely, known}).To(Equal([]any{c.likely * time.Second, c.likely > 0}), name)
	}
}

func TestAGuessOnlyGrowsAndIsNeverOutlived(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, l, gang := NewWithT(t), &Learner{}, traits{}.gang()
		l.teach(traits{}, rapid.SliceOfN(rapid.Int64Range(0, 5000), enough, 2*window).Draw(t, "seconds")...)
		var last Guess
		for ran := time.Duration(0); ran < 3*time.Hour; ran += time.Minute {
			guess, _ := l.Guess(gang, LikenessOf(gang), ran)
			g.Expect(guess.Likely).To(And(BeNumerically(">", ran), BeNumerically(">=", last.Likely), BeNumerically("<=", guess.Long)))
			last = guess
		}
	})
}

func TestMemoryIsBounded(t *testing.T) {
	l := &Learner{}
	for gpus := range maxSeries {
		l.teach(traits{gpus: gpus}, 1)
	}
	NewWithT(t).Expect(len(l.series)).To(BeNumerically("<=", maxSeries))
}
