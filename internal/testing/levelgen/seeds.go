package levelgen

import (
	"runtime"
	"sync"
)

// EachSeed returns the results of that many seeds, worked out on all cores.
func EachSeed[T any](first, count int64, try func(seed int64) T) []T {
	results, next := make([]T, count), make(chan int64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range next {
				results[i] = try(first + i)
			}
		})
	}
	for i := range count {
		next <- i
	}
	close(next)
	workers.Wait()
	return results
}
