package referee

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/agentarcade/arcade/games/code"
	"github.com/agentarcade/arcade/games/code/problems"
	"github.com/agentarcade/arcade/internal/sandbox"
)

// A suite is a problem's hidden tests. Only the inputs go to the sandbox.
type suite struct {
	inputs, answers []json.RawMessage
}

// newSuite generates a problem's first count tests.
func newSuite(problem problems.Problem, count int) (suite, error) {
	var s suite
	for i := range count {
		test := problem.Test(i)
		input, err := json.Marshal(test.Input)
		if err != nil {
			return suite{}, err
		}
		answer, err := json.Marshal(test.Output)
		if err != nil {
			return suite{}, err
		}
		s.inputs, s.answers = append(s.inputs, input), append(s.answers, answer)
	}
	return s, nil
}

func (s suite) grade(results []sandbox.Result) code.Report {
	var report code.Report
	for i, result := range results {
		switch {
		case result.Status == sandbox.TimedOut:
			report.Tests += code.OutOfTime
		case result.Status == sandbox.Failed:
			report.Tests += code.Errored
		case sameJSON(result.Value, s.answers[i]):
			report.Tests += code.Passed
		default:
			report.Tests += code.WrongAnswer
		}
		if report.Error == "" && result.Message != "" {
			report.Error = fmt.Sprintf("test %d: %s", i+1, result.Message)
		}
	}
	return report
}

// sameJSON compares numbers by value, so 3.0 is 3. That is exact, as every expected number is below 2^53.
func sameJSON(got, want []byte) bool {
	var a, b any
	return string(got) == string(want) ||
		json.Unmarshal(got, &a) == nil && json.Unmarshal(want, &b) == nil && reflect.DeepEqual(a, b)
}
