package bitcode

// linkages has the keyword of each code that is not external linkage.
var linkages = map[uint64]string{
	2: "appending", 3: "internal", 7: "extern_weak", 8: "common", 9: "private", 12: "available_externally",
	13: "private", 14: "private", 1: "weak", 16: "weak", 10: "weak_odr", 17: "weak_odr",
	4: "linkonce", 18: "linkonce", 11: "linkonce_odr", 19: "linkonce_odr",
}

var (
	visibilities     = []string{"", "hidden", "protected"}
	dllStorages      = []string{"", "dllimport", "dllexport"}
	comdatSelections = []string{"any", "any", "exactmatch", "largest", "noduplicates", "samesize"}
	threadLocalModes = []string{
		"", "thread_local", "thread_local(localdynamic)", "thread_local(initialexec)", "thread_local(localexec)",
	}
)

// readComdat reads [selection, name length, name...].
func (d *decoder) readComdat(r *record) {
	selection := lookup(d.stream, "comdat selection", comdatSelections, r.next())
	r.next()
	d.comdats = append(d.comdats, &Comdat{Name: r.text(), Selection: selection})
}

// readVariable reads [type, flags, initializer, linkage, alignment, section, visibility, thread-local mode,
// unnamed_addr, externally initialized, DLL storage, comdat].
func (d *decoder) readVariable(r *record) {
	const constantFlag, explicitTypeFlag, addressSpaceShift = 1, 2, 2
	t, flags := d.nextType(r), r.next()
	if flags&explicitTypeFlag != 0 {
		t = pointerTo(t, flags>>addressSpaceShift)
	} else if t.Kind != PointerType {
		d.failf("a variable's address is not a pointer")
	}
	v := &Variable{IsConstant: flags&constantFlag != 0}
	v.Value = d.values.define(Value{Kind: GlobalValue, Type: t})
	initializer := r.next()
	if initializer != 0 {
		v.Initializer = d.values.at(initializer - 1)
	}
	v.Linkage = linkages[r.next()]
	d.readPlacement(r, &v.Global)
	v.ThreadLocal = lookup(d.stream, "thread-local mode", threadLocalModes, r.optional())
	v.UnnamedAddr = r.optional() != 0
	v.ExternallyInitialized = r.optional() != 0
	d.readLinking(r, &v.Global)
	d.module.Variables = append(d.module.Variables, v)
}

// readFunction reads [type, convention, is a declaration, linkage, attributes, alignment, section, visibility,
// collector, unnamed_addr, prologue, DLL storage, comdat].
func (d *decoder) readFunction(r *record) {
	t := d.nextType(r)
	if t.Kind == PointerType {
		t = t.Elem
	}
	if t.Kind != FunctionType {
		d.failf("a function's type is not a function type")
	}
	f := &Function{Convention: r.next()}
	f.Value = d.values.define(Value{Kind: GlobalValue, Type: pointerTo(t, 0)})
	isDeclaration := r.next() != 0
	if !isDeclaration {
		d.awaitingBody = append(d.awaitingBody, f)
	}
	f.Linkage = linkages[r.next()]
	f.Attributes = d.nextAttributes(r)
	d.readPlacement(r, &f.Global)
	collector := r.optional()
	f.UnnamedAddr = r.optional() != 0
	prologue := r.optional()
	if collector != 0 || prologue != 0 {
		d.failf("a function has a garbage collector or a prologue, which DXIL cannot")
	}
	d.readLinking(r, &f.Global)
	d.module.Functions = append(d.module.Functions, f)
}

func (d *decoder) readPlacement(r *record, g *Global) {
	g.Align = d.alignment(r.next())
	g.Section = lookupOptional(d.stream, "section", d.sections, r.next())
	g.Visibility = lookup(d.stream, "visibility", visibilities, r.optional())
}

func (d *decoder) readLinking(r *record, g *Global) {
	g.DLLStorage = lookup(d.stream, "DLL storage class", dllStorages, r.optional())
	g.Comdat = lookupOptional(d.stream, "comdat", d.comdats, r.optional())
}

func (d *decoder) numberGlobals() {
	var slots numbering
	for _, v := range d.module.Variables {
		slots.add(v.Value)
	}
	for _, f := range d.module.Functions {
		slots.add(f.Value)
	}
}
