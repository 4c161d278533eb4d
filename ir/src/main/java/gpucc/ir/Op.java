package gpucc.ir;

import java.util.Locale;

/**
 * What an instruction does. The comments list operands where they are not just one or two values.
 */
public enum Op {
  ADD,
  SUB,
  MUL,
  UDIV,
  SDIV,
  UREM,
  SREM,
  /** Both operands of a shift have the same type; an amount of the width or more is undefined. */
  SHL,
  LSHR,
  ASHR,
  AND,
  OR,
  XOR,
  FADD,
  FSUB,
  FMUL,
  FDIV,
  FREM,
  FNEG,
  TRUNC,
  ZEXT,
  SEXT,
  FPTRUNC,
  FPEXT,
  FPTOUI,
  FPTOSI,
  UITOFP,
  SITOFP,
  PTRTOINT,
  INTTOPTR,
  BITCAST,
  ADDRSPACECAST,
  /** Has a {@link Predicate}; compares integers or pointers. */
  ICMP,
  FCMP,
  /** Condition, value if true, value if false. */
  SELECT,
  FREEZE,
  /** Pointer, byte offset of the pointer's width. Prints as {@code getelementptr i8}. */
  PTRADD,
  /** Vector, index. */
  EXTRACTELEMENT,
  /** Vector, element, index. */
  INSERTELEMENT,
  /** Two vectors; {@link Instruction#indices} is the mask, with -1 for undef. */
  SHUFFLEVECTOR,
  /** Aggregate; {@link Instruction#indices} is the path. */
  EXTRACTVALUE,
  /** Aggregate, member; {@link Instruction#indices} is the path. */
  INSERTVALUE,
  /** One operand for each predecessor. */
  PHI,
  /** No operand, and an {@link Allocation} of fixed size. It stands in the entry block. */
  ALLOCA,
  /** Pointer; has a {@link MemoryAccess}, as do the next four. */
  LOAD,
  /** Pointer, value: not LLVM's order, so that every access has its pointer first. */
  STORE,
  /** Pointer, value. */
  ATOMICRMW,
  /** Pointer, expected, new. The result is a struct of the old value and an i1. */
  CMPXCHG,
  FENCE,
  /** The arguments, then the callee; has a {@link CallSite}. */
  CALL,
  /** The arguments; has an {@link Intrinsic}. Intrinsics need no declaration. */
  INTRINSIC,
  /** One successor. */
  BR,
  /** Condition; the successors are for true, then for false. */
  CONDBR,
  /** Value, then one constant for each case; successor 0 is the default, successor i is case i. */
  SWITCH,
  /** The result, unless the function is void. */
  RET,
  UNREACHABLE;

  private final String keyword = name().toLowerCase(Locale.ROOT);
  private final int position = ordinal();

  /** The name in lower case, which is LLVM's for unary and binary operations and casts. */
  public String keyword() {
    return keyword;
  }

  public boolean isBinary() {
    return position <= FREM.position;
  }

  public boolean isIntegerDivision() {
    return position >= UDIV.position && position <= SREM.position;
  }

  public boolean isShift() {
    return position >= SHL.position && position <= ASHR.position;
  }

  public boolean isCast() {
    return position >= TRUNC.position && position <= ADDRSPACECAST.position;
  }

  public boolean isTerminator() {
    return position >= BR.position;
  }

  /** Whether the result depends on the operands alone. Intrinsics answer for themselves. */
  public boolean isPure() {
    return position <= INSERTVALUE.position;
  }

  /** A load, a store or an atomic: operand 0 is the pointer. */
  public boolean isMemoryAccess() {
    return position >= LOAD.position && position <= CMPXCHG.position;
  }

  public boolean isCommutative() {
    return this == ADD
        || this == MUL
        || (position >= AND.position && position <= FADD.position)
        || this == FMUL;
  }
}
