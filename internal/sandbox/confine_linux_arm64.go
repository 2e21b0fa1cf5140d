package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_AARCH64

// legacyCalls is empty: this architecture has only the newer calls.
var legacyCalls []uint32
