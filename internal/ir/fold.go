package ir

// FoldBinary computes an integer operation on sign-extended operands. It fails where LLVM's result is undefined.
func FoldBinary(op Op, bits int, a, b int64) (int64, bool) {
	ua, ub := ZeroExtend(a, bits), ZeroExtend(b, bits)
	if bits > 64 || b == 0 && UDiv <= op && op <= SRem || ub >= uint64(bits) && Shl <= op && op <= AShr {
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
	return SignExtend(n, to.Bits), Trunc <= op && op <= SExt && to.Kind == KindInt && to.Bits <= 64
}

// GCD returns the greatest common divisor of two offsets or strides. It is never negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
