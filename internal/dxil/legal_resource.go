package dxil

// The limits of resources, in bytes.
const (
	maxCBufferSize = 4096 * RowSize
	maxStride      = 2048
)

// The modes that a sampler and a feedback texture can have are those below these.
const (
	samplerModes  = 3
	feedbackModes = 2
)

// A Profile is what a module states about itself, as far as its resources depend on it.
type Profile struct {
	Model Model
	Stage Stage
	// Words is set if data comes in 32-bit words only, because a DXIL module does not enable 16-bit types.
	Words bool
}

func cannotExist(format string, args ...any) *Violation {
	return violation(InvalidResource, "", format, args...)
}

// Check reports why no such resource can exist in a module. The message lacks its subject.
func (p Properties) Check(profile Profile) *Violation {
	switch p.Class {
	case CBV:
		if p.Bytes > maxCBufferSize {
			return cannotExist("has %d bytes, and a cbuffer holds at most %d; use a structured buffer",
				p.Bytes, maxCBufferSize)
		}
		return nil
	case Sampler:
		if p.Mode >= samplerModes {
			return cannotExist("has an unknown sampler type; use 0 (default), 1 (comparison) or 2 (mono)")
		}
		return nil
	}
	if v := p.checkShape(profile); v != nil {
		return v
	}
	return p.checkFlags(profile)
}

func (p Properties) checkShape(profile Profile) *Violation {
	const views = textures | buffers | feedbackTextures | 1<<TBuffer | 1<<AccelerationStructure
	isUntyped := untypedBuffers.has(p.Kind) || p.Kind.IsFeedback()
	switch {
	case !views.has(p.Kind):
		return cannotExist("has kind %d, which is no %s; use the kind of a texture or a buffer", uint8(p.Kind), p.Class)
	case p.Kind.IsCube() && p.Class == UAV:
		return cannotExist("is a writeable cube texture, which does not exist; use an RWTexture2DArray")
	case p.Samples != 0 && !p.Kind.IsMultisampled():
		return cannotExist("has a sample count, and is not multisampled; set the count to 0")
	case p.Kind.IsFeedback() && p.Mode >= feedbackModes:
		return cannotExist("has an unknown feedback type; use 0 (least mip) or 1 (mip region used)")
	case p.Kind == StructuredBuffer && p.Bytes > maxStride:
		return cannotExist("has elements of %d bytes, and the most is %d; use a byte-address buffer",
			p.Bytes, maxStride)
	case p.Kind == StructuredBuffer && p.Bytes%4 != 0 && profile.Words:
		return cannotExist("has elements of %d bytes; without 16-bit types, make them a multiple of 4", p.Bytes)
	case p.Kind.IsTyped() || p.Element != InvalidElement && !isUntyped:
		return p.checkTypedElement()
	}
	return nil
}

func (p Properties) checkTypedElement() *Violation {
	switch p.Element {
	case I16, U16, I32, U32, I64, U64, F16, F32, F64, SNormF32, UNormF32:
	default:
		return cannotExist("has no valid element type; use integers or floats of 16, 32 or 64 bits")
	}
	if p.Lanes > maxTypedWords || p.Element.is64Bit() && p.Lanes > maxTypedWords/2 {
		return cannotExist("has elements of more than four words; use a structured buffer")
	}
	return nil
}

// CheckDeclaredElement judges the bytes of the element in the type of a record's symbol.
// The message lacks its subject.
func (p Properties) CheckDeclaredElement(size int64) *Violation {
	const word = 4
	if !p.Kind.IsTyped() || size <= maxTypedWords*word {
		return nil
	}
	return cannotExist("is declared with elements of more than four words; use a structured buffer")
}

func (p Properties) checkFlags(profile Profile) *Violation {
	mayOrder := profile.Stage == Pixel || profile.Stage == Library || profile.Stage == NoStage
	switch {
	case p.ROV && !mayOrder:
		return cannotExist("is rasterizer-ordered, which %s does not allow; use a plain RW resource",
			profile.Stage.shader())
	case p.Counter && p.Kind != StructuredBuffer:
		return cannotExist("has a counter, which only an RWStructuredBuffer can; clear the flag")
	case p.Counter && (p.GloballyCoherent || p.ReorderCoherent):
		return cannotExist("has a counter and is coherent, which exclude each other; clear one flag")
	case p.ReorderCoherent && profile.Model.Lacks(SM69):
		return lacksUntil(SM69, profile.Model, "can be reorder-coherent")
	case p.Class == UAV && p.Kind.IsMultisampled() && profile.Model.Lacks(SM67):
		return lacksUntil(SM67, profile.Model, "is multisampled, and can be writeable")
	}
	return nil
}
