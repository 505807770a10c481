package pqueue_test

import (
	"math/rand"
	"slices"
	"testing"

	"github.com/loikka/loikka/internal/core/pqueue"
)

func TestPopsLikeASortedList(t *testing.T) {
	r := rand.New(rand.NewSource(1))
	var q pqueue.Queue[int64, int64]
	var list []int64
	for range 5000 {
		if len(list) == 0 || r.Intn(5) < 3 {
			rank := r.Int63n(100)
			q.Push(rank, -rank)
			list = append(list, rank)
			continue
		}
		slices.Sort(list)
		if rank, item := q.Pop(); rank != list[0] || item != -rank || q.Len() != len(list)-1 {
			t.Fatalf("popped %d at rank %d, leaving %d; want rank %d, leaving %d", item, rank, q.Len(), list[0], len(list)-1)
		}
		list = list[1:]
	}
}
