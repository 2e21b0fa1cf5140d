// Package chaos is the seeded fault run, which docs/fault-testing.md describes.
package chaos
