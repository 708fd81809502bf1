package dashboard

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

type boxKind string

const (
	running boxKind = "running"
	// taken is for pods of no gang, and for the jobs that the filter or the namespace leaves out.
	taken    boxKind = "taken"
	booked   boxKind = "booked"
	reserved boxKind = "reserved"
)

// box is a share of one node over some time.
type box struct {
	link
	Kind  boxKind `json:"kind"`
	Queue string  `json:"queue,omitempty"`
	Note  string  `json:"note"`
	Share float64 `json:"share"`
	// Start and End are in seconds from now. Each is nil if it is not known.
	Start *float64 `json:"start"`
	End   *float64 `json:"end"`

	requests corev1.ResourceList
}

// occupy puts the gangs, the other pods and the reservations on their nodes.
func (b *Board) occupy(nodes map[string]*node, all []v1.Gang, windows []nodereservation.Window, v view, now time.Time) {
	drawn, unlisted := map[types.NamespacedName]bool{}, "Gone"
	if b.Nodes == nil {
		unlisted = "Unknown"
	}
	for i := range all {
		gang, own := &all[i], b.Namespace == "" || all[i].Namespace == b.Namespace
		template, placement := boxOf(gang, now)
		if shown := own && v.shows(gang); placement == nil || (!shown && template.Kind == booked) {
			continue
		} else if !own {
			template.link, template.Kind = link{Name: "a job of another namespace"}, taken
		} else if !shown {
			template.Kind = taken
		}
		drawn[gangs.Key(gang)] = template.Kind != booked
		for name, requests := range requestsByNode(gang, placement) {
			if nodes[name] == nil {
				nodes[name] = &node{Name: name, State: []string{unlisted}}
			}
			template.requests = requests
			nodes[name].Boxes = append(nodes[name].Boxes, template)
		}
	}
	others := b.otherPods(drawn)
	for name, n := range nodes {
		if requests := resources.RemoveZeros(others[name]); len(requests) > 0 {
			n.Boxes = append(n.Boxes, box{link: link{Name: "other pods"}, Kind: taken, Start: new(0.0), requests: requests})
		}
		n.measure()
		for _, w := range windows {
			if n.labels != nil && w.Selector.Matches(n.labels) {
				note := (&overview.Reservation{Name: w.Name, Queue: w.Queue, Start: w.Start, End: w.End}).String()
				n.Boxes = append(n.Boxes, box{link: link{Name: "reserved: " + w.Name}, Kind: reserved, Note: note, Share: 1, Start: from(now, w.Start), End: from(now, w.End)})
			}
		}
	}
}

// otherPods sums, for each node, the pods of the gangs that are not drawn, and those of no gang.
func (b *Board) otherPods(drawn map[types.NamespacedName]bool) map[string]corev1.ResourceList {
	claimed := map[types.UID]int{}
	for _, claim := range items[resourcev1.ResourceClaim](b.Claims) {
		if status := claim.Status; status.Allocation != nil && len(status.ReservedFor) > 0 {
			claimed[status.ReservedFor[0].UID] += len(status.Allocation.Devices.Results)
		}
	}
	byNode := map[string]corev1.ResourceList{}
	for _, item := range listOf(b.Pods) {
		pod := item.(*corev1.Pod)
		devices := claimed[pod.UID]
		// Without Claims, one device is the usual size. A claim that the pod doesn't name stands for an extended resource that it requests.
		if b.Claims == nil || len(pod.Spec.ResourceClaims) == 0 {
			devices = len(pod.Spec.ResourceClaims)
		}
		if key, _ := gangs.KeyOfPod(pod); !drawn[key] {
			claims := corev1.ResourceList{corev1.ResourceName(resourcev1.ResourceDeviceClassPrefix + "claimed"): *resource.NewQuantity(int64(devices), resource.DecimalSI)}
			byNode[pod.Spec.NodeName] = resources.Add(byNode[pod.Spec.NodeName], resources.Add(pod.Spec.Containers[0].Resources.Requests, claims))
		}
	}
	return byNode
}

func from(now, instant time.Time) *float64 { return new(instant.Sub(now).Round(time.Second).Seconds()) }

// boxOf returns a gang's box with no size, and the room that the gang has or is to get.
func boxOf(gang *v1.Gang, now time.Time) (box, *v1.Placement) {
	status := &gang.Status
	if status.Placement != nil && gangs.LastAttempt(gang) != nil {
		b := box{link: linkTo(gang), Kind: running, Queue: phrase.Line(gang.Spec.Queue), Start: from(now, gangs.LastAttempt(gang).AdmittedAt.Time)}
		if status.Phase == v1.GangStopping {
			b.End = new(0.0)
		} else if stop := gangs.StopsAt(gang); !stop.Equal(gangs.Never) {
			b.End, b.Note = from(now, stop), ", ends "+overview.Until(&metav1.Time{Time: stop}, now)
		}
		return b, status.Placement
	}
	placement, start := cmp.Or(status.Reservation, status.Outlook.Booking), cmp.Or(status.Outlook.EstimatedStart, status.Outlook.LikelyStart)
	if status.KeptRoom != nil {
		placement = &status.KeptRoom.Placement
	}
	if placement == nil {
		return box{}, nil
	} else if placement != status.Outlook.Booking {
		start = &metav1.Time{Time: now}
	}
	b := box{link: linkTo(gang), Kind: booked, Queue: phrase.Line(gang.Spec.Queue), Note: ", booked with no known start"}
	if start != nil {
		b.Start, b.Note = from(now, start.Time), ", booked to start "+overview.Until(start, now)
		if left, limited := gangs.RunTimeLeft(gang); limited {
			b.End = from(now, start.Add(left))
		}
	}
	return b, placement
}

func requestsByNode(gang *v1.Gang, placement *v1.Placement) map[string]corev1.ResourceList {
	ofMember, byNode := map[string]corev1.ResourceList{}, map[string]corev1.ResourceList{}
	for _, set := range gang.Spec.PodSets {
		ofMember[set.Name] = quota.OfOneMember(set)
	}
	for _, assignment := range gangs.Assignments(placement) {
		byNode[assignment.Node] = resources.Add(byNode[assignment.Node], ofMember[assignment.PodSet])
	}
	return byNode
}
