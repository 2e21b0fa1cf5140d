package web

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/agentarcade/arcade/matchmaking/rating"
)

// A ratingChart is a rating over its games. Places are percentages of the plot, from its top left, so the plot
// stretches to any screen while its labels keep their size.
type ratingChart struct {
	// Points is the line, as SVG takes it.
	Points      string
	Ticks       []ratingTick
	Games       int
	First, Last int
	From, To    time.Time
}

type ratingTick struct {
	Rating int
	Y      float64
}

// newRatingChart takes steps newest first, and returns nil if there are none.
func newRatingChart(steps []rating.Step) *ratingChart {
	if len(steps) == 0 {
		return nil
	}
	var values []int
	for _, step := range slices.Backward(steps) {
		// A new season begins from the starting rating, not from where the last game left it.
		if len(values) == 0 || values[len(values)-1] != step.Before {
			values = append(values, step.Before)
		}
		values = append(values, step.After)
	}
	low, high, tick := slices.Min(values), slices.Max(values), 25
	for (high-low)/tick > 3 {
		tick *= 2
	}
	low, high = low/tick*tick, (high/tick+1)*tick
	y := func(value int) float64 { return 100 * float64(high-value) / float64(high-low) }

	chart := &ratingChart{Games: len(steps), First: values[0], Last: steps[0].After, From: steps[len(steps)-1].At, To: steps[0].At}
	for value := low; value <= high; value += tick {
		chart.Ticks = append(chart.Ticks, ratingTick{value, y(value)})
	}
	points := make([]string, len(values))
	for i, value := range values {
		points[i] = fmt.Sprintf("%.2f,%.2f", 100*float64(i)/float64(len(values)-1), y(value))
	}
	chart.Points = strings.Join(points, " ")
	return chart
}
