package feature

import "testing"

func TestASemicolonInAStringStartsNoComment(t *testing.T) {
	items := Complete(typing(t, "", `call void @"a;b"(i32 %bef`)).Items
	if len(items) != 1 || items[0].Text != "%before" {
		t.Errorf("got %+v", items)
	}
}
