// Package pqueue is a priority queue whose order is the same on every platform.
package pqueue

// Queue gives back its items by rising rank. The zero Queue is empty. Unlike container/heap, it boxes nothing.
type Queue[Rank ~int64 | ~uint64, T any] struct{ heap []entry[Rank, T] }

type entry[Rank, T any] struct {
	rank Rank
	item T
}

// Len returns the number of items in q.
func (q *Queue[Rank, T]) Len() int { return len(q.heap) }

// Clear empties q, and keeps its memory.
func (q *Queue[Rank, T]) Clear() { q.heap = q.heap[:0] }

// Peek returns the item that Pop would.
func (q *Queue[Rank, T]) Peek() T { return q.heap[0].item }

// Least returns the rank of that item.
func (q *Queue[Rank, T]) Least() Rank { return q.heap[0].rank }

// Push adds an item.
func (q *Queue[Rank, T]) Push(rank Rank, item T) {
	q.heap = append(q.heap, entry[Rank, T]{})
	at := len(q.heap) - 1
	for ; at > 0 && q.heap[(at-1)/2].rank > rank; at = (at - 1) / 2 {
		q.heap[at] = q.heap[(at-1)/2]
	}
	q.heap[at] = entry[Rank, T]{rank, item}
}

// Pop removes an item of the least rank, and returns it with that rank. q must not be empty.
func (q *Queue[Rank, T]) Pop() (rank Rank, item T) {
	first, last := q.heap[0], q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	at := 0
	for child := 1; child < len(q.heap); child = 2*at + 1 {
		if child+1 < len(q.heap) && q.heap[child+1].rank < q.heap[child].rank {
			child++
		}
		if last.rank <= q.heap[child].rank {
			break
		}
		q.heap[at], at = q.heap[child], child
	}
	if at < len(q.heap) {
		q.heap[at] = last
	}
	return first.rank, first.item
}
