package forecast

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

const hour = time.Hour

func TestStarts(t *testing.T) {
	all := []bool{true, true}
	class := func(pods int, gpus float64) *Class { return &Class{Pods: pods, Needs: []float64{gpus}, Suits: all} }
	wide, node := class(2, 8), class(1, 8)
	limited, picky := &Class{1, []float64{1}, all, []Charge{{0, 1}}}, &Class{1, []float64{8}, []bool{false, true}, nil}
	for name, c := range map[string]struct {
		line   []Gang
		starts []time.Duration
	}{
		"one after another":            {[]Gang{{wide, Length{hour, 9 * hour}, true}, {wide, Length{hour, hour}, true}}, []time.Duration{3 * hour, 4 * hour}},
		"backfilled by the deadlines":  {[]Gang{{wide, Length{hour, hour}, true}, {node, Length{3 * hour, 4 * hour}, true}}, []time.Duration{4 * hour, hour}},
		"not if it might end too late": {[]Gang{{wide, Length{hour, hour}, true}, {node, Length{hour, 6 * hour}, true}}, []time.Duration{3 * hour, 4 * hour}},
		"on the nodes that suit it":    {[]Gang{{picky, Length{hour, hour}, true}, {node, Length{Never, Never}, true}}, []time.Duration{3 * hour, hour}},
		"within a limit":               {[]Gang{{limited, Length{hour, hour}, true}, {limited, Length{hour, hour}, true}}, []time.Duration{hour, 2 * hour}},
		"unknown behind an unknown":    {[]Gang{{wide, Length{Never, Never}, true}, {wide, Length{hour, hour}, true}}, []time.Duration{3 * hour, Never}},
	} {
		cluster := Cluster{Free: [][]float64{{0}, {0}}, Left: []float64{1}, Running: []Run{
			{Ends: Length{3 * hour, 6 * hour}, Pods: []Pod{{1, []float64{8}}}}, {Ends: Length{hour, 2 * hour}, Pods: []Pod{{0, []float64{8}}}},
		}}
		NewWithT(t).Expect(cluster.Starts(c.line)).To(Equal(c.starts), name)
	}
}
