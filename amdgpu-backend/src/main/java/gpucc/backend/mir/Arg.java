package gpucc.backend.mir;

import gpucc.isa.Operand;
import gpucc.isa.Register;

/** An operand of a machine instruction, a whole number of 32-bit words wide. */
public sealed interface Arg permits Slice, Arg.Imm, Arg.Fixed, Arg.Undef {
  /** The width in words. */
  int size();

  /** Some of the words. */
  Arg part(int start, int count);

  default Arg word(int index) {
    return part(index, 1);
  }

  default boolean isVector() {
    return this instanceof Slice slice && slice.bank() == Bank.VECTOR;
  }

  static Imm imm(int value) {
    return new Imm(value, 1);
  }

  /** A constant of one word, kept sign-extended, or of two. */
  record Imm(long bits, int size) implements Arg {
    public static final Imm ZERO = new Imm(0, 1);

    @Override
    public Arg part(int start, int count) {
      return count == size ? this : imm((int) (bits >> (32 * start)));
    }

    @Override
    public String toString() {
      return Math.abs(bits) < 4096 ? Long.toString(bits) : "0x" + Long.toHexString(bits);
    }
  }

  /** A register that the allocator does not manage, such as exec or the stack pointer. */
  record Fixed(Operand operand, int size) implements Arg {
    /** An absent part of an address. */
    public static final Fixed OFF = new Fixed(Operand.OFF, 1);

    public static Fixed of(Register register) {
      return new Fixed(register, register.count());
    }

    public boolean isNull() {
      return operand instanceof Register register && register.isNull();
    }

    /** Whether this is m0 or exec, the only unmanaged registers that change within a body. */
    public boolean isMutable() {
      return operand instanceof Register register
          && (register.overlaps(Register.M0) || register.overlaps(Register.EXEC));
    }

    @Override
    public Arg part(int start, int count) {
      if (count == size || !(operand instanceof Register register)) return this;
      return of(new Register(register.file(), register.index() + start, count));
    }

    @Override
    public String toString() {
      return operand instanceof Register register ? "$s" + register.index() : "off";
    }
  }

  /** Any value at all; only copies and phis take it. */
  record Undef(int size) implements Arg {
    @Override
    public Arg part(int start, int count) {
      return new Undef(count);
    }

    @Override
    public String toString() {
      return "undef";
    }
  }
}
