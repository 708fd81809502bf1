package replay_test

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
)

const clean = "submit_s,gpus,duration_s,user\n0,8,1200,é\n60,1,0.5,\n"

func TestATraceAsASpreadsheetSavesIt(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	for _, text := range []string{
		clean, "\ufeff" + clean, utf16, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", ",,\n,,,,,\n"),
		"\nUser, \"GPUs\",Duration_s ,submit_s,queue\n,1,.5,60,Default\ne\u0301,8.0,1.2E+03,0",
	} {
		jobs, notes, err := replay.ReadJobs(strings.NewReader(text))
		g := NewWithT(t)
		g.Expect(err).NotTo(HaveOccurred(), text)
		g.Expect(notes).To(BeEmpty())
		g.Expect(jobs).To(Equal([]replay.Job{{Queue: "default", User: "é", GPUs: 8, Duration: 20 * time.Minute}, {Queue: "default", GPUs: 1, Submit: time.Minute, Duration: time.Second / 2}}))
	}
}

func TestABadTraceIsRefusedWithTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                    "it is empty",
		strings.ReplaceAll(clean, ",", ";"):   "line 1: the header \"submit_s;gpus;duration_s;user\" has no column submit_s",
		strings.ReplaceAll(clean, "\n", "\r"): "carriage returns alone",
		"My trace\n" + clean:                  "the first line must name the columns",
		"gpus," + clean:                       "the column gpus is there twice",
		clean + "1,1,\"1,200\"":               `line 4: duration_s is "1,200"`,
		clean + "1,1,1,200,x":                 "line 4: it has 5 cells",
		clean + "1,1.5,1":                     `gpus is "1.5", and must be a whole number`,
		clean + "1,1":                         `duration_s is ""`,
		clean + "-1,1,NaN":                    `submit_s is "-1"`,
		clean + "1,1,1,\xe9":                  "line 4: it is not UTF-8",
		"submit_s,gpus,duration_s\n1,0,1\n":   "no job with a GPU",
	} {
		_, _, err := replay.ReadJobs(strings.NewReader(text))
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(cause)))
	}
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	g := NewWithT(t)
	_, notes, _ := replay.ReadJobs(strings.NewReader("submit_s,gpus,duration_s,deadline\n0,1,1,5\n0,0,1\n"))
	g.Expect(notes).To(ConsistOf(`ignored the columns ["deadline"]`, "left out 1 job with no GPU"))
	faults, notes, _ := replay.ReadFaults(strings.NewReader("node,start_s,end_s\n1,0,1\n2,0,1\n"), 2)
	g.Expect(faults).To(Equal([]replay.Fault{{Node: 1, End: time.Second}}))
	g.Expect(notes).To(ConsistOf("left out 1 fault, as the last node is number 1"))
}
