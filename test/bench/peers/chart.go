package main

import (
	"bytes"
	_ "embed"
	"os"
	"slices"
	"text/template"
)

//go:embed chart.svg.tmpl
var chartTemplate string

const panelWidth, panelHeight, barPitch, longestBar = 430, 212, 24, 250

type panel struct {
	X, Y          int
	Title, Better string
	Bars          []bar
}

// bar is as long as a median, with a whisker from the least to the most.
type bar struct {
	Y                   int
	System, Figure      string
	Median, Least, Most int
	Ours                bool
}

// draw writes a panel of bars for each measure that is not about zero for all.
func (r results) draw(path string) error {
	var panels []panel
	for _, m := range []*measure{throughput, writesPerGang, latency, urgentLatency, largeGang, claimThroughput} {
		p := panel{X: len(panels) % 2 * panelWidth, Y: len(panels) / 2 * panelHeight, Title: m.title, Better: "less", Bars: r.bars(m)}
		if m.moreIsBetter {
			p.Better = "more"
		}
		if len(p.Bars) > 0 {
			panels = append(panels, p)
		}
	}
	var svg bytes.Buffer
	err := template.Must(template.New("chart").Parse(chartTemplate)).Execute(&svg, struct {
		Width, Height int
		Panels        []panel
	}{2 * panelWidth, (len(panels) + 1) / 2 * panelHeight, panels})
	if err != nil {
		return err
	}
	return os.WriteFile(path, svg.Bytes(), 0o644)
}

func (r results) bars(m *measure) (bars []bar) {
	var most float64
	for _, system := range systems {
		most = slices.Max(append(samples{most}, r[series{m, system.name}]...))
	}
	scale := func(value float64) int { return int(longestBar * value / most) }
	for _, system := range systems {
		if values := r[series{m, system.name}]; len(values) > 0 {
			bars = append(bars, bar{
				Y: len(bars) * barPitch, System: system.name, Figure: figure(values.median()), Ours: system.name == ours,
				Median: scale(values.median()), Least: scale(slices.Min(values)), Most: scale(slices.Max(values)),
			})
		}
	}
	return bars
}
