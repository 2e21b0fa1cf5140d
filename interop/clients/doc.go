// Package clients has the official x402 clients, and the starter agents built on them, pay and play.
package clients
