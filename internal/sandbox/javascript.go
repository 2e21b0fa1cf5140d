package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

// workerFlag looks like a flag so that a program which forgot RunWorkerIfAsked refuses it and exits.
const workerFlag = "--sandbox-worker"

const maxCallDepth = 100_000

// prelude makes printing and a CommonJS export harmless. Its value calls solve on one line of JSON.
const prelude = `
globalThis.print = () => {};
globalThis.console = new Proxy({}, {get: () => () => {}});
globalThis.module = {exports: globalThis.exports = {}};
(({parse, stringify}) => {
	const plain = (_, v) => typeof v === "bigint" ? Number(v) : ArrayBuffer.isView(v) ? Array.from(v) : v;
	return (solve, line) => stringify(solve(parse(line)), plain) ?? "null";
})(JSON)`

func javaScriptCommand(limits Limits) (command, error) {
	self, err := ownExecutable()
	return command{
		path: self,
		args: []string{workerFlag, strconv.Itoa(limits.CPUSeconds), strconv.Itoa(limits.MemoryBytes)},
		// One malloc arena, because under cgo each further one would take 64 MiB of the memory limit.
		env: []string{"GOMAXPROCS=1", "GOTRACEBACK=none", "MALLOC_ARENA_MAX=1", "TZ=UTC"},
	}, err
}

// RunWorkerIfAsked turns this process into a JavaScript worker, and never returns, if a [Pool] started it as
// one. Call it first in main, and in the TestMain of any package whose tests run JavaScript.
func RunWorkerIfAsked() {
	if len(os.Args) != 4 || os.Args[1] != workerFlag {
		return
	}
	if err := work(os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func work(cpuArg, memoryArg string) error {
	cpuSeconds, cpuErr := strconv.Atoi(cpuArg)
	memoryBytes, memoryErr := strconv.Atoi(memoryArg)
	if err := errors.Join(cpuErr, memoryErr); err != nil {
		return err
	}
	// Collect rarely, as that is charged to the solution, but in good time before the hard limit.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(memoryBytes) * 2 / 3)

	vm := goja.New()
	vm.SetMaxCallStackSize(maxCallDepth)
	// Otherwise a sourceMappingURL comment makes the parser read the file that it names.
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	caller, err := vm.RunString(prelude)
	if err != nil {
		return err
	}
	call, _ := goja.AssertFunction(caller)

	answers := os.NewFile(answersFD, "answers")
	if err := confineSelf(cpuSeconds, memoryBytes); err != nil {
		return err
	}
	if _, err := answers.WriteString(readyLine); err != nil {
		return err
	}
	job, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	source, inputs, _ := bytes.Cut(job, []byte("\n"))
	solve, loadErr := load(vm, source)
	for input := range bytes.Lines(inputs) {
		value, err := goja.Undefined(), loadErr
		if err == nil {
			value, err = call(goja.Undefined(), solve, vm.ToValue(string(input)))
		}
		// Where the kernel does not enforce the limit, a quick call could slip between two looks of the watcher.
		if overMemory(memoryBytes) {
			return errors.New("out of memory")
		}
		if _, err := io.WriteString(answers, answerLine(value, err)); err != nil {
			return err
		}
	}
	return nil
}

func overMemory(limitBytes int) bool {
	mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(mapped)
	return mapped[0].Value.Uint64() > uint64(limitBytes)
}

func load(vm *goja.Runtime, quoted []byte) (goja.Value, error) {
	var source string
	if err := json.Unmarshal(quoted, &source); err != nil {
		return nil, err
	}
	if _, err := vm.RunScript("solution", source); err != nil {
		return nil, err
	}
	// A script finds a solve declared with const, which is no property of the global object.
	solve, err := vm.RunString(`typeof solve === "function" ? solve : module.exports.solve ?? module.exports`)
	if _, ok := goja.AssertFunction(solve); err != nil || !ok {
		return nil, errors.New("the solution defines no function named solve")
	}
	return solve, nil
}

func answerLine(value goja.Value, err error) string {
	if err == nil {
		return string(valueMark) + value.String() + "\n"
	}
	message := "RangeError: the call stack is too deep"
	if _, overflow := errors.AsType[*goja.StackOverflowError](err); !overflow {
		message = oneLine([]byte(err.Error()))
	}
	return string(errorMark) + message + "\n"
}
