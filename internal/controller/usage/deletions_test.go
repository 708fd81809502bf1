package usage

import (
	"fmt"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestAReplayGoesOnWhereItsWatchWasClosed(t *testing.T) {
	const oldest, eventsPerWatch = 10, 2
	var seen []string
	r := &replay{from: "1", present: "15", see: func(pod client.Object) { seen = append(seen, pod.GetResourceVersion()) }}
	err := r.run(func(from string) (watch.Interface, error) {
		version, err := strconv.Atoi(from)
		if version < oldest {
			return nil, apierrors.NewResourceExpired(fmt.Sprintf("too old resource version: %d (%d)", version, oldest))
		}
		watcher := watch.NewRaceFreeFake()
		defer watcher.Stop()
		for i := range eventsPerWatch {
			watcher.Delete(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{ResourceVersion: strconv.Itoa(version + i + 1)}})
		}
		return watcher, err
	})
	g := NewWithT(t)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(seen).To(Equal([]string{"11", "12", "13", "14", "15"}))
}
