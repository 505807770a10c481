package testkit

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each returns the results of that many numbers from first on, worked out on all cores.
func Each[N ~int | ~int64 | ~uint64, T any](first, count N, try func(N) T) []T {
	results := make([]T, count)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := N(taken.Add(1) - 1); i < count; i = N(taken.Add(1) - 1) {
				results[i] = try(first + i)
			}
		})
	}
	workers.Wait()
	return results
}
