package cli

import (
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/kubernetes/third_party/forked/golang/expansion"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// offline runs a command that needs no cluster.
func offline(t *testing.T, args ...string) (code int, out, complaints string) {
	t.Helper()
	streams, _, stdout, stderr := genericiooptions.NewTestIOStreams()
	code = Run(t.Context(), "test", args, streams)
	return code, stdout.String(), stderr.String()
}

func dryRun(t *testing.T, args ...string) *batchv1.Job {
	t.Helper()
	code, out, complaints := offline(t, append([]string{"run", "train", "--image=trainer", "--dry-run", "-o", "yaml"}, args...)...)
	job := &batchv1.Job{}
	NewWithT(t).Expect(code).To(BeZero(), complaints)
	NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(out), job)).To(Succeed())
	return job
}

func TestEveryCommandsHelpHasAnExampleOfIt(t *testing.T) {
	g := NewWithT(t)
	_, help, _ := offline(t, "--help")
	listed := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(help, -1)
	g.Expect(len(listed)).To(BeNumerically(">", 15))
	for _, command := range listed {
		if _, help, _ := offline(t, command[1], "--help"); command[1] != "help" {
			g.Expect(help).To(ContainSubstring("Examples:\n  kubectl batch " + command[1]))
		}
	}
}

func TestRunBuildsTheJobThatItsFlagsDescribe(t *testing.T) {
	g := NewWithT(t)
	job := dryRun(t, "-q", "research", "--pods=4", "--completions=100", "--gpus=8", "--cpu=2", "--memory=1Gi", "--time=1h30m", "--env=A=b=c,d", "-l", "project=x", "-n", "team")
	g.Expect(job.ObjectMeta).To(And(HaveField("Namespace", "team"), HaveField("Labels", Equal(map[string]string{v1.QueueLabel: "research", "project": "x"}))))
	g.Expect([]int64{int64(*job.Spec.Parallelism), int64(*job.Spec.Completions), *job.Spec.ActiveDeadlineSeconds}).To(Equal([]int64{4, 100, 5400}))
	g.Expect(yaml.Marshal(job.Spec.Template.Spec.Containers)).To(MatchYAML(
		`[{name: main, image: trainer, env: [{name: A, value: "b=c,d"}], resources: {requests: {cpu: "2", memory: 1Gi}, limits: {nvidia.com/gpu: "8"}}}]`))
	g.Expect(dryRun(t, "-it").Spec).To(And(HaveField("BackoffLimit", HaveValue(BeZero())),
		HaveField("Template.Spec.Containers", ConsistOf(And(HaveField("TTY", true), HaveField("StdinOnce", true))))))
}

func TestRunsCommandSurvivesAKubeletsExpansion(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"$", "$$", "$(HOME)", "(", ")", " ", "'", `"`, "\n", "--help", "-it", "--", "no", "007", "é", `\`, ","})
	rapid.Check(t, func(r *rapid.T) {
		var typed, received []string
		for _, word := range rapid.SliceOfN(rapid.SliceOf(pieces), 1, 4).Draw(r, "words") {
			typed = append(typed, strings.Join(word, ""))
		}
		for _, word := range dryRun(t, append([]string{"--"}, typed...)...).Spec.Template.Spec.Containers[0].Command {
			received = append(received, expansion.Expand(word, expansion.MappingFuncFor(map[string]string{"HOME": "/root"})))
		}
		NewGomega(func(message string, _ ...int) { r.Fatal(message) }).Expect(received).To(Equal(typed))
	})
}

func TestAMistypedCommandLineNamesItsFault(t *testing.T) {
	for line, cause := range map[string]string{
		"run train":                                "--image",
		"run train --image=x python train.py":      "write it as: kubectl batch run NAME",
		"run --image=x -- train":                   "write it as",
		"run train --image=x --time=90":            "as in 90m or 2h",
		"run train --image=x --pods=0":             "--pods must be",
		"run train --image=x --pods=2 -it":         "one pod",
		"run train --image=x --gpus=-1":            "--gpus",
		"run train --image=x --env=A":              "NAME=VALUE",
		"run train --image=x --dry-run=yes":        "client or server",
		"run train --image=x --dry-run -- caf\xe9": "not UTF-8",
		"cancel":              "write it as",
		"cancel train -l a=b": "write it as",
		"priority train":      "CLASS",
	} {
		code, out, complaints := offline(t, strings.Fields(line)...)
		NewWithT(t).Expect([]any{code, out, complaints}).To(HaveExactElements(exitTrouble, "", ContainSubstring(cause)), line)
	}
}
