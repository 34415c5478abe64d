package parallel

import (
	"slices"
	"testing"
)

func TestCollectKeepsTheOrder(t *testing.T) {
	items := []int{1, 2, 3, 4, 5, 6, 7}
	for shares := 1; shares < 10; shares++ {
		if got := Collect(items, shares, slices.Clone); !slices.Equal(got, items) {
			t.Errorf("%d shares give %v", shares, got)
		}
	}
	if got := Collect([]int(nil), 4, slices.Clone); len(got) > 0 {
		t.Errorf("no items give %v", got)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if fault := recover(); fault != "share 5" {
			t.Errorf("recovered %v", fault)
		}
	}()
	Do(9, func(share int) {
		if share == 5 {
			panic("share 5")
		}
	})
}
