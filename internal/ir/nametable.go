package ir

import "hash/maphash"

// A nameTable is an immutable hash table of statements by name. In a huge function a Go map costs several
// cache misses for each name, and its pointers slow every collection; this costs one, and its slots hold none.
type nameTable struct {
	stmts []*Stmt
	slots []nameSlot // at most half full
}

type nameSlot struct {
	hash   uint32
	number uint32 // of the statement in stmts, counted from 1; 0 if the slot is free
}

var nameSeed = maphash.MakeSeed()

func hashName(name string) uint32 { return uint32(maphash.String(nameSeed, name)) }

// newNameTable takes over a list of statements, and indexes the first definition of each name.
func newNameTable(stmts []*Stmt) (t nameTable, duplicates []*Stmt) {
	t.stmts = stmts[:0]
	hashes := make([]uint32, 0, len(stmts))
	for _, s := range stmts {
		if s.Name != "" {
			t.stmts = append(t.stmts, s)
			hashes = append(hashes, hashName(s.Name))
		}
	}
	clear(stmts[len(t.stmts):])
	t.slots = make([]nameSlot, 2*len(hashes)+1)
	for i, hash := range hashes { // a loop of its own, so that the processor overlaps its cache misses
		if slot := t.slotFor(&t.stmts[i].Name, hash); slot.number == 0 {
			*slot = nameSlot{hash, uint32(i + 1)}
		} else {
			duplicates = append(duplicates, t.stmts[i])
		}
	}
	return t, duplicates
}

// slotFor returns the slot that holds a name, or the free one that would. It reads the name only if a hash matches.
func (t *nameTable) slotFor(name *string, hash uint32) *nameSlot {
	home := int(uint64(hash) * uint64(len(t.slots)) >> 32) // in range without a division
	for i := home; ; i++ {
		if i == len(t.slots) {
			i = 0
		}
		if slot := &t.slots[i]; slot.number == 0 || slot.hash == hash && t.stmts[slot.number-1].Name == *name {
			return slot
		}
	}
}

func (t *nameTable) lookup(name string) *Stmt {
	if len(t.stmts) > 0 {
		if slot := t.slotFor(&name, hashName(name)); slot.number != 0 {
			return t.stmts[slot.number-1]
		}
	}
	return nil
}
