//go:build !race

package testkit

// Race is set under the race detector, where a sync.Pool drops things on purpose.
const Race = false
