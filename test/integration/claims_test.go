package integration

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
)

var _ = Describe("A wrapper's volume claim", func() {
	forEach([]*form{mcadForm, wrapperForm}, func(newJob kind) {
		It("is there for the plan, and lasts until the wrapper is deleted", func() {
			w := newWorld(2)
			w.apply(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: WORLD}, spec: {
  capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], storageClassName: WORLD, local: {path: /data},
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [WORLD-1]}]}]}}}}`)
			claim := fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {accessModes: [ReadWriteOnce], storageClassName: %s, resources: {requests: {storage: 1Gi}}}}`, w.name)
			j := newJob(w, "writer", 1, 0).wrap(claim, w.job("writer", 1, 8).pods(func(pod *corev1.PodSpec) {
				pod.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
					PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"},
				}}}
			})).start()
			Expect(j.workerNodes()).To(ConsistOf(w.nodes[1]))
			first := j.uids("persistentvolumeclaims")
			Expect(first).NotTo(BeEmpty())

			w.job("urgent", 2, 8).priority("high").succeedsAfter("100ms").submit().awaitSuccess()
			w.exit(j.awaitAttempt(2).workers()[0], 1)
			j.awaitAttempt(3).finish()
			j.awaitSuccess()
			Expect(w.kubectl("", "get", "pvc", "data", "--output=jsonpath={.metadata.uid}{.metadata.deletionTimestamp}")).To(Equal(first))
			w.remove(j.object)
			Eventually(j.uids).WithArguments("persistentvolumeclaims").Should(BeEmpty())
		})
	})

	It("lasts too if a StatefulSet has made it, and would take it along", func() {
		w := newWorld(1)
		set := strings.Replace(replicated("StatefulSet", "stateful", 1), "spec: {replicas", `spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete},
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], storageClassName: `+w.name+`, resources: {requests: {storage: 1Gi}}}}], replicas`, 1)
		w.apply(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: WORLD}, spec: {
  capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], storageClassName: WORLD, hostPath: {path: /data}}}`)
		j := wrapperForm.of(w, "stateful", 1, 0).wrap(set).start()
		claim := func() (string, error) {
			return w.kubectl("", "get", "pvc", "--output=jsonpath={.items[*].metadata.uid}{.items[*].metadata.deletionTimestamp}")
		}
		first, err := claim()
		Expect(first, err).NotTo(BeEmpty())
		j.requeue()
		j.awaitAttempt(2)
		Expect(claim()).To(Equal(first))
		w.remove(j.object)
		Eventually(claim).Should(BeEmpty())
	})
})
