package e2e

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"text/template"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// sleeper runs until it gets SIGTERM. A shell that is PID 1 would ignore that without the trap.
const sleeper = `trap 'exit 143' TERM; sleep 9999 & wait`

// namespace is the running spec's own.
var namespace string

var _ = BeforeEach(func() {
	namespace = "e2e-" + rand.String(5)
	kubectl("create", "namespace", namespace)
	DeferCleanup(func() {
		kubectl("delete", "namespace", namespace, "--ignore-not-found", "--wait=false")
		Eventually(pods).Should(BeEmpty())
	})
})

// job fills in testdata/jobs.tmpl. It is an MPIJob if it has a Launcher.
type job struct {
	Name                   string
	Pods                   int
	Retries, Deadline      int
	Init, Script, Launcher string
	Image                  string
	Priority, Node         string
	CleanPods              string
	// Claims names a claim template. Its pods then take devices in place of a slot.
	Claims string
	// SeesNode shows its pods every process of their node.
	SeesNode bool
	// Untuned leaves an MPIJob, and its Queue, at their defaults.
	Untuned bool
	// Wrapper is the version of the AppWrapper to put it in, if any.
	Wrapper string
}

func (j job) kind() string {
	if j.Launcher != "" {
		return "MPIJob"
	}
	return "Job"
}

func (j job) manifest() string {
	GinkgoHelper()
	j.Image = cmp.Or(j.Image, busyboxImage)
	render := func(name string, data any) string {
		var text strings.Builder
		Expect(template.Must(template.ParseFiles("testdata/jobs.tmpl")).ExecuteTemplate(&text, name, data)).To(Succeed())
		return text.String()
	}
	manifest := render(j.kind(), j)
	if j.Wrapper != "" {
		inner, err := yaml.YAMLToJSON([]byte(manifest))
		Expect(err).NotTo(HaveOccurred())
		manifest = render(j.Wrapper, map[string]any{"Name": j.Name, "Pods": j.Pods, "Object": string(inner)})
	}
	return manifest
}

func (j job) submit() job {
	GinkgoHelper()
	_, err := cluster.Kubectl(context.Background(), j.manifest(), "apply", "--namespace="+namespace, "--filename=-")
	Expect(err).NotTo(HaveOccurred())
	return j
}

func (j job) gang() v1.Gang {
	GinkgoHelper()
	var gangs v1.GangList
	Expect(cluster.List(context.Background(), &gangs, client.InNamespace(namespace), client.MatchingFields{"spec.job.name": j.Name})).To(Succeed())
	return append(gangs.Items, v1.Gang{})[0]
}

func (j job) status() v1.GangStatus { return j.gang().Status }

func (j job) awaitAttempt(number int32) job {
	GinkgoHelper()
	Eventually(j.status).Should(And(HaveField("Reason", v1.ReasonRunning), HaveField("Attempts", number)))
	return j
}

// strict has a running MPIJob requeued for any lost member.
func (j job) strict() job {
	GinkgoHelper()
	kubectl("annotate", "--namespace="+namespace, "mpijob", j.Name, v1.OnPodFailureAnnotation+"="+string(v1.RequeueGang))
	Eventually(j.status).Should(HaveField("Limits.OnPodFailure", v1.RequeueGang))
	return j
}

// await waits for a condition in the job's own status, as a user would, and returns its reason.
func (j job) await(condition string) string {
	GinkgoHelper()
	name := strings.ToLower(j.kind()) + "/" + j.Name
	if j.Wrapper != "" {
		name = "appwrapper/" + j.Name
	}
	kubectl("wait", "--namespace="+namespace, "--timeout=4m", "--for=condition="+condition, name)
	return kubectl("get", "--namespace="+namespace, name, `--output=jsonpath={.status.conditions[?(@.type=="`+condition+`")].reason}`)
}

func pods() []corev1.Pod {
	GinkgoHelper()
	var list corev1.PodList
	Expect(cluster.List(context.Background(), &list, client.InNamespace(namespace))).To(Succeed())
	return list.Items
}

// pods returns the job's pods whose names go on with the infix.
func (j job) pods(infix string) []corev1.Pod {
	GinkgoHelper()
	return slices.DeleteFunc(pods(), func(pod corev1.Pod) bool { return !strings.HasPrefix(pod.Name, j.Name+"-"+infix) })
}

func logOf(pod corev1.Pod) func() string {
	return func() string { return kubectl("logs", "--namespace="+pod.Namespace, pod.Name) }
}

func nodesOf(pods []corev1.Pod) (nodes []string) {
	for _, pod := range pods {
		nodes = append(nodes, pod.Spec.NodeName)
	}
	return nodes
}

// incarnations identifies each pod's run: it changes if a pod is made anew or a container restarts.
func incarnations(pods []corev1.Pod) map[types.UID]string {
	runs := map[types.UID]string{}
	for _, pod := range pods {
		runs[pod.UID] = string(pod.Status.Phase) + pod.Status.ContainerStatuses[0].ContainerID
	}
	return runs
}

func ofSecondAttempt() OmegaMatcher {
	return HaveEach(HaveField("Annotations", HaveKeyWithValue(v1.AttemptAnnotation, "2")))
}
