package ir

// A Known is what is known of an integer operand.
type Known struct {
	N          int64 // sign-extended
	IsConstant bool
}

func (k Known) is(n int64, bits int) bool { return k.IsConstant && k.N == SignExtend(n, bits) }

// An Outcome says what an operation simplifies to.
type Outcome uint8

const (
	Unsimplified Outcome = iota
	IsConstant           // the number that comes with it
	IsLeft               // its first operand
	IsRight              // its second operand
)

// SimplifyBinary decides an integer operation from what is known of its operands: mul %x, 0 is 0, and add %x, 0 is %x.
func SimplifyBinary(op Op, bits int, left, right Known) (Outcome, int64) {
	if left.IsConstant && right.IsConstant {
		if n, ok := FoldBinary(op, bits, left.N, right.N); ok {
			return IsConstant, n
		}
	}
	other, constant := IsLeft, right
	if left.IsConstant && op.IsCommutative() {
		other, constant = IsRight, left
	}
	switch {
	case constant.is(0, bits) && (op == Mul || op == And):
		return IsConstant, 0
	case constant.is(0, bits) && op.HasRightIdentityZero(),
		constant.is(1, bits) && op.HasRightIdentityOne(),
		constant.is(-1, bits) && op == And:
		return other, 0
	}
	return Unsimplified, 0
}

// TakenLabel returns which of its labels a br or switch goes to on a constant, counted from 0.
// caseValue gives the constants of a switch's cases, also counted from 0.
func TakenLabel(op Op, condition int64, caseCount int, caseValue func(int) Known) int {
	if op == Br && condition == 0 {
		return 1
	}
	for i := 0; op == Switch && i < caseCount; i++ {
		if caseValue(i) == (Known{condition, true}) {
			return i + 1
		}
	}
	return 0
}

// FoldBinary computes an integer operation on sign-extended operands. It fails where LLVM's result is undefined.
func FoldBinary(op Op, bits int, a, b int64) (int64, bool) {
	ua, ub := ZeroExtend(a, bits), ZeroExtend(b, bits)
	dividesByZero := op.IsIntDivision() && b == 0
	shiftsTooFar := op.IsShift() && ub >= uint64(bits)
	if bits > 64 || dividesByZero || shiftsTooFar {
		return 0, false
	}
	var n int64
	switch op {
	case Add:
		n = a + b
	case Sub:
		n = a - b
	case Mul:
		n = a * b
	case UDiv:
		n = int64(ua / ub)
	case SDiv:
		n = a / b
	case URem:
		n = int64(ua % ub)
	case SRem:
		n = a % b
	case Shl:
		n = a << ub
	case LShr:
		n = int64(ua >> ub)
	case AShr:
		n = a >> ub
	case And:
		n = a & b
	case Or:
		n = a | b
	case Xor:
		n = a ^ b
	default:
		return 0, false
	}
	return SignExtend(n, bits), true
}

// FoldCompare evaluates an icmp on sign-extended operands.
func FoldCompare(predicate string, a, b int64) bool {
	if predicate == "eq" || predicate == "ne" {
		return (a == b) == (predicate == "eq")
	}
	less := a < b
	if predicate[0] == 'u' { // sign extension keeps the unsigned order too
		less = uint64(a) < uint64(b)
	}
	if a == b {
		return predicate[2] == 'e'
	}
	return less == (predicate[1] == 'l')
}

// FoldCast converts a sign-extended integer between widths.
func FoldCast(op Op, from, to *Type, n int64) (int64, bool) {
	if op == ZExt {
		n = int64(ZeroExtend(n, from.Bits))
	}
	return SignExtend(n, to.Bits), op.IsIntResize() && to.Kind == KindInt && to.Bits <= 64
}

// GCD returns the greatest common divisor of two offsets or strides. It is never negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
