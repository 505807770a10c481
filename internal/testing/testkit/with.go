package testkit

import "slices"

// With returns parameters after pairs of key and value have been set.
func With[T any, P interface {
	*T
	Set(key string, value any) error
}](params T, pairs ...any) T {
	for pair := range slices.Chunk(pairs, 2) {
		if err := P(&params).Set(pair[0].(string), pair[1]); err != nil {
			panic(err)
		}
	}
	return params
}
