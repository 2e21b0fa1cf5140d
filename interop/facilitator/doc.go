// Package facilitator tests the gateway against the official x402 facilitator.
package facilitator
