package dashboard

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// firstPage is how many rows a table of jobs has until more are asked for.
const firstPage = 25

// view is what the user has chosen to see.
type view struct {
	// jobWords and nodeWords filter the jobs and the nodes. group is what the nodes are grouped by.
	jobWords, nodeWords words
	group               string
	// job is the key of the Gang that is open, and node the name of the node.
	job, node string
	// rows maps each table to the number of its rows that are shown.
	rows map[string]int
}

func viewOf(query url.Values) view {
	v := view{jobWords: wordsOf(query.Get("q")), nodeWords: wordsOf(query.Get("nodes")), group: query.Get("group"), job: query.Get("job"), node: query.Get("node"), rows: map[string]int{}}
	for _, table := range tables {
		rows, _ := strconv.Atoi(query.Get(table)) // Anything else gives the first page.
		v.rows[table] = max(firstPage, rows)
	}
	return v
}

// words is a filter. It matches if each word is in some field, in any case.
type words []string

func wordsOf(typed string) words { return strings.Fields(strings.ToLower(typed)) }

func (w words) match(fields ...string) bool {
	if len(w) == 0 {
		return true
	}
	text := strings.ToLower(strings.Join(fields, " "))
	return !slices.ContainsFunc(w, func(word string) bool { return !strings.Contains(text, word) })
}

// state is all that the page shows, but for the usage.
type state struct {
	freshness
	Namespace string           `json:"namespace"`
	Queues    []overview.Queue `json:"queues"`
	// QueuesInferred says that the queues show only what the visible gangs use.
	QueuesInferred bool                `json:"queuesInferred"`
	Tables         map[string]jobTable `json:"tables"`
	Cluster        cluster             `json:"cluster"`
	// Panel describes the job or the node that is open.
	Panel *panel `json:"panel,omitempty"`
}

type panel struct {
	overview.Story
	Title string `json:"title"`
	// Jobs are those on a node.
	Jobs []link `json:"jobs,omitempty"`
}

func (b *Board) state(v view) state {
	now := b.Now()
	s := state{freshness: b.pulse.freshness(now), Namespace: b.Namespace, QueuesInferred: b.Queues == nil}
	all := items[v1.Gang](b.Gangs)
	var own []*v1.Gang
	for i := range all {
		if b.Namespace == "" || all[i].Namespace == b.Namespace {
			own = append(own, &all[i])
		}
	}
	slices.SortFunc(own, overview.Compare)
	queues := items[v1.Queue](b.Queues)
	if s.QueuesInferred {
		queues = inferQueues(own)
	}
	s.Queues, s.Tables = overview.Tree(overview.Summarize(queues)), tabulate(own, v, now)
	nodes := b.survey(all, v, now)
	if s.Cluster = b.arrange(nodes, v); v.job != "" {
		s.Panel = jobPanel(own, v.job, now)
	} else if v.node != "" {
		s.Panel = nodePanel(nodes, v.node, now)
	}
	return s
}

func jobPanel(own []*v1.Gang, key string, now time.Time) *panel {
	at := slices.IndexFunc(own, func(gang *v1.Gang) bool { return gangs.Key(gang).String() == key })
	if at < 0 {
		return &panel{Title: "This job is gone."}
	}
	return &panel{Title: linkTo(own[at]).Name, Story: overview.Tell(own[at], now)}
}

// inferQueues builds Queues from the gangs that name them, for a user who may not read Queues.
func inferQueues(all []*v1.Gang) []v1.Queue {
	queues := map[string]v1.Queue{}
	for _, gang := range all {
		queue := queues[gang.Spec.Queue]
		queue.Name, queue.Status.Usage = gang.Spec.Queue, resources.Add(queue.Status.Usage, quota.Recorded(gang).Of(quota.AnyFlavor))
		if gangs.HoldsRoom(gang) {
			queue.Status.Admitted++
		} else if gangs.Waiting(gang) {
			queue.Status.Waiting++
		}
		queues[queue.Name] = queue
	}
	return slices.Collect(maps.Values(queues))
}
