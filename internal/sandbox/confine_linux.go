//go:build amd64 || arm64

package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// Offsets in the kernel's struct seccomp_data. An argument's low half comes first.
const (
	numberOffset   = 0
	archOffset     = 4
	argumentOffset = 16
)

// computing lists what any program needs in order to compute with the descriptors that it already has.
var computing = []uint32{
	unix.SYS_READ, unix.SYS_WRITE, unix.SYS_WRITEV, unix.SYS_CLOSE, unix.SYS_EXIT, unix.SYS_EXIT_GROUP,
	unix.SYS_BRK, unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE,
	unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_SIGALTSTACK,
	unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_GETTIMEOFDAY, unix.SYS_GETRANDOM,
	unix.SYS_GETPID, unix.SYS_GETTID, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ, unix.SYS_SCHED_GETAFFINITY,
}

// pythonFilter adds what Python needs to start and to import. Nothing in it can make a process, a thread or a
// socket, send a signal, or wait, so a solution holds a worker for no longer than its CPU time.
func pythonFilter() ([]byte, error) {
	const futexWakePrivate = 129
	program, err := filter(
		allow(computing...),
		allow(legacyCalls...),
		allow(
			unix.SYS_EXECVE, unix.SYS_SET_TID_ADDRESS, unix.SYS_PRLIMIT64, unix.SYS_GETRLIMIT, unix.SYS_SETRLIMIT,
			unix.SYS_OPENAT, unix.SYS_NEWFSTATAT, unix.SYS_FSTAT, unix.SYS_STATX, unix.SYS_FACCESSAT,
			unix.SYS_READLINKAT, unix.SYS_GETDENTS64, unix.SYS_GETCWD, unix.SYS_LSEEK, unix.SYS_PREAD64,
			unix.SYS_READV, unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_CLOSE_RANGE,
			unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_GETGID, unix.SYS_GETEGID,
		),
		allowIf(unix.SYS_FUTEX, 1, bpf.JumpEqual, futexWakePrivate),
		allowIf(unix.SYS_FCNTL, 1, bpf.JumpEqual, unix.F_GETFD),
		allowIf(unix.SYS_FCNTL, 1, bpf.JumpEqual, unix.F_SETFD),
		allowIf(unix.SYS_FCNTL, 1, bpf.JumpEqual, unix.F_GETFL),
		// Python falls back from an ioctl on this error alone.
		answer(unix.SYS_IOCTL, unix.SECCOMP_RET_ERRNO|uint32(unix.ENOTTY)),
	)
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.NativeEndian, program)
}

// ownExecutable stays right when the file has been replaced by a newer release.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

// confineSelf limits the JavaScript worker and takes away all that the Go runtime does not need.
func confineSelf(cpuSeconds, memoryBytes int) error {
	// Go reserves much address space at start, so the limit counts from what is there now.
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var pages int
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return err
	}
	for kind, limit := range map[int]int{
		unix.RLIMIT_CPU: cpuSeconds, unix.RLIMIT_AS: pages*os.Getpagesize() + memoryBytes, unix.RLIMIT_CORE: 0,
	} {
		if err := unix.Setrlimit(kind, &unix.Rlimit{Cur: uint64(limit), Max: uint64(limit)}); err != nil {
			return fmt.Errorf("set limit %d: %w", kind, err)
		}
	}
	program, err := filter(
		allow(computing...),
		allow(
			unix.SYS_FUTEX, unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_SCHED_YIELD,
			unix.SYS_RESTART_SYSCALL, unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_EVENTFD2,
		),
		allowIf(unix.SYS_CLONE, 0, bpf.JumpBitsSet, unix.CLONE_THREAD),
		allowIf(unix.SYS_TGKILL, 0, bpf.JumpEqual, uint32(os.Getpid())),
	)
	if err != nil {
		return err
	}
	return install(program)
}

// install applies a filter to every thread of this process.
func install(program []bpf.RawInstruction) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("give up privileges: %w", err)
	}
	header := unix.SockFprog{Len: uint16(len(program)), Filter: (*unix.SockFilter)(unsafe.Pointer(&program[0]))}
	thread, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC,
		uintptr(unsafe.Pointer(&header)))
	if errno == unix.ENOSYS || errno == unix.EINVAL {
		return nil // an emulator without seccomp: as on macOS, it is enough that the interpreter has no I/O
	}
	if errno != 0 {
		return fmt.Errorf("install the seccomp filter: %w", errno)
	}
	if thread != 0 {
		return errors.New("a thread refused the seccomp filter")
	}
	return nil
}

// A rule is part of a filter. It returns a decision, or falls through to the next rule.
type rule = []bpf.Instruction

// filter refuses whatever no rule decides with ENOSYS, which a C library takes as a cue to try an older call.
func filter(rules ...rule) ([]bpf.RawInstruction, error) {
	nativeOnly := rule{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: auditArch, SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_KILL_PROCESS},
	}
	refuse := rule{bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}}
	return bpf.Assemble(slices.Concat(nativeOnly, slices.Concat(rules...), refuse))
}

func answer(call, decision uint32) rule {
	return rule{
		bpf.LoadAbsolute{Off: numberOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: call, SkipFalse: 1},
		bpf.RetConstant{Val: decision},
	}
}

func allow(calls ...uint32) rule {
	var all rule
	for _, call := range calls {
		all = append(all, answer(call, unix.SECCOMP_RET_ALLOW)...)
	}
	return all
}

func allowIf(call, argument uint32, test bpf.JumpTest, value uint32) rule {
	return rule{
		bpf.LoadAbsolute{Off: numberOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: call, SkipFalse: 3},
		bpf.LoadAbsolute{Off: argumentOffset + 8*argument, Size: 4},
		bpf.JumpIf{Cond: test, Val: value, SkipFalse: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW},
	}
}
