package replay

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

//go:embed chart.svg.tmpl
var chartTemplate string

// The plot has one column for each unit of its width.
const plotWidth, plotHeight = 720, 240

// colours has one colour for each of the busiest queues, and then one for all the others.
var colours = []string{"#4a90e2", "#f2a33c", "#4caf7d", "#d9605a", "#9472c4", "#46b8c8", "#b58b5a", "#9aa3ad"}

// band is what one queue has had in use, stacked on the bands before it.
type band struct {
	Name, Colour, Points string
	// Y is its place in the legend.
	Y    int
	gpus [plotWidth]float64
}

type tick struct {
	At    int
	Label string
}

// Draw writes an SVG chart of the GPUs that each queue had in use, from the first submission to the last.
func (r *Result) Draw(out io.Writer, gpus int) error {
	bands, below := r.bands(), [plotWidth]float64{}
	for i, b := range bands {
		var points strings.Builder
		for x := range below {
			below[x] += b.gpus[x]
			_, _ = fmt.Fprintf(&points, "%d,%.1f ", x, plotHeight*(1-below[x]/float64(gpus)))
		}
		b.Points, b.Colour, b.Y = points.String(), colours[i], 20*(len(bands)-1-i)
	}
	slices.Reverse(bands) // Each band reaches down to the axis, so the highest is drawn first.
	var times, amounts []tick
	for quarter := range 5 {
		times = append(times, tick{plotWidth * quarter / 4, fmt.Sprintf("%.4g h", (r.Span[1]-r.Span[0]).Hours()*float64(quarter)/4)})
		amounts = append(amounts, tick{plotHeight * (4 - quarter) / 4, fmt.Sprintf("%.6g", float64(gpus*quarter)/4)})
	}
	return template.Must(template.New("chart").Parse(chartTemplate)).Execute(out, struct {
		Title          string
		Bands          []*band
		Times, Amounts []tick
	}{fmt.Sprintf("GPUs in use under %s: %.1f%% kept", r.Policy, 100*r.Utilisation), bands, times, amounts})
}

func (r *Result) bands() (bands []*band) {
	byQueue := map[string]*band{}
	for _, queue := range slices.SortedStableFunc(slices.Values(r.Queues), func(a, b QueueWaits) int { return cmp.Compare(b.GPUHours, a.GPUHours) }) {
		if len(bands) < len(colours) {
			bands = append(bands, &band{Name: fmt.Sprintf("%.24s", phrase.Line(queue.Queue))})
		} else {
			bands[len(bands)-1].Name = "other queues"
		}
		byQueue[queue.Queue] = bands[len(bands)-1]
	}
	column := func(at time.Duration) float64 {
		return plotWidth * min(1, float64(at-r.Span[0])/float64(max(1, r.Span[1]-r.Span[0])))
	}
	for _, attempt := range r.Attempts {
		from, to := column(attempt.Start), column(attempt.End)
		for x := int(from); float64(x) < to; x++ {
			byQueue[attempt.Job.Queue].gpus[x] += float64(attempt.Job.GPUs) * (min(to, float64(x+1)) - max(from, float64(x)))
		}
	}
	return bands
}
