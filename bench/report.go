package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"
)

type report struct {
	System string   `json:"system"`
	Cores  int      `json:"cores"`
	Go     string   `json:"go"`
	Cases  []result `json:"cases"`
}

func newReport() report {
	return report{System: runtime.GOOS + "/" + runtime.GOARCH, Cores: runtime.NumCPU(), Go: runtime.Version()}
}

type result struct {
	Name    string   `json:"name"`
	What    string   `json:"what,omitempty"`
	Figures []figure `json:"figures,omitempty"`
	Error   string   `json:"error,omitempty"`
}

// figure is one reading. Its target bounds the ratio where there is a baseline, and otherwise the value.
type figure struct {
	Name     string   `json:"name"`
	Value    float64  `json:"value"`
	Unit     string   `json:"unit,omitempty"`
	Baseline float64  `json:"baseline,omitempty"`
	Ratio    float64  `json:"ratio,omitempty"`
	AtMost   *float64 `json:"at_most,omitempty"`
	Met      *bool    `json:"met,omitempty"`
}

func milliseconds(name string, took time.Duration) figure {
	return figure{Name: name, Value: took.Seconds() * 1000, Unit: "ms"}
}

func amount(name string, value float64, unit string) figure {
	return figure{Name: name, Value: value, Unit: unit}
}

func (f figure) beside(baseline float64) figure {
	f.Baseline, f.Ratio = baseline, f.Value/baseline
	return f
}

func (f figure) besideTime(baseline time.Duration) figure { return f.beside(baseline.Seconds() * 1000) }

func (f figure) atMost(target float64) figure {
	f.AtMost = &target
	return f
}

func (r *result) judge(name string, quick bool) {
	r.Name = name
	for i := range r.Figures {
		switch f := &r.Figures[i]; {
		case f.AtMost == nil || quick:
		case f.Baseline != 0:
			f.Met = new(f.Ratio <= *f.AtMost)
		default:
			f.Met = new(f.Value <= *f.AtMost)
		}
	}
}

func (r result) print() {
	fmt.Printf("%s: %s%s\n", r.Name, r.What, r.Error)
	for _, f := range r.Figures {
		line, unit := fmt.Sprintf("  %-44s %9.5g %-2s", f.Name, f.Value, f.Unit), " "+f.Unit
		if f.Baseline != 0 {
			line, unit = line+fmt.Sprintf("  against %.5g %s: %.2fx", f.Baseline, f.Unit, f.Ratio), "x"
		}
		if f.Met != nil {
			verdict := "MISSED"
			if *f.Met {
				verdict = "met"
			}
			line += fmt.Sprintf("  [%s: at most %g%s]", verdict, *f.AtMost, unit)
		}
		fmt.Println(line)
	}
}

func (r report) finish(asJSON bool) error {
	if asJSON {
		out := json.NewEncoder(os.Stdout)
		out.SetIndent("", "  ")
		check(out.Encode(r))
	} else {
		fmt.Printf("On %s with %d cores, %s.\n", r.System, r.Cores, r.Go)
	}
	if at := slices.IndexFunc(r.Cases, func(one result) bool { return one.Error != "" }); at >= 0 {
		return fmt.Errorf("%s could not be measured: %s", r.Cases[at].Name, r.Cases[at].Error)
	}
	return nil
}
