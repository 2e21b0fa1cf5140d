// Package slice has the few things that package slices lacks.
package slice

// Map converts each item. The result is never nil, so it is never written as null.
func Map[T, V any](items []T, convert func(T) V) []V {
	out := make([]V, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

// Index maps each item's key to the item.
func Index[T any, K comparable](items []T, key func(T) K) map[K]T {
	index := make(map[K]T, len(items))
	for _, item := range items {
		index[key(item)] = item
	}
	return index
}

// Align returns, for each key, the item that has it or nil.
func Align[T any, K comparable](keys []K, items []T, key func(T) K) []*T {
	index := make(map[K]*T, len(items))
	for i := range items {
		index[key(items[i])] = &items[i]
	}
	return Map(keys, func(k K) *T { return index[k] })
}
