package gpucc.ir.analysis;

import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes pointers as a base plus a {@link Polynomial}, so that two addresses can be subtracted. It
 * looks through an extension only where the arithmetic inside cannot wrap.
 */
public final class Addresses {
  private static final int DEPTH_LIMIT = 32;
  private static final int MOST_TERMS = 12;
  private static final int HIGHEST_DEGREE = 6;

  /** A pointer that is not the result of an addition, and the bytes from there. */
  public record Address(Value base, Polynomial offset) {
    /** The same for all addresses that lie a constant apart. */
    public Address family() {
      return new Address(base, offset.withoutConstant());
    }

    /** The constant part, at the pointer's width. */
    public long constant() {
      return base.type().bits() == 32 ? (int) offset.constant() : offset.constant();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Address that && base.equals(that.base) && offset.equals(that.offset);
    }

    @Override
    public int hashCode() {
      return base.hashCode() * 31 + offset.hashCode();
    }
  }

  private enum Extension {
    NONE,
    SIGN,
    ZERO
  }

  private final ValueFacts facts;
  private @Nullable Address[] addresses;
  private @Nullable Polynomial[] polynomials;
  private int depth;

  public Addresses(Function function, ValueFacts facts) {
    this.facts = facts;
    addresses = new Address[function.valueCount() + 1];
    polynomials = new Polynomial[3 * addresses.length];
  }

  public Address of(Value pointer) {
    if (!(pointer instanceof Instruction i && i.is(Op.PTRADD)) || depth > 64 * DEPTH_LIMIT) {
      return new Address(pointer, Polynomial.of(0));
    }
    reserve(i);
    Address address = addresses[i.id()];
    if (address == null) {
      depth += DEPTH_LIMIT;
      Address inner = of(i.operand(0));
      depth -= DEPTH_LIMIT;
      Polynomial offset = polynomial(i.operand(1), Extension.NONE, 0);
      Polynomial total = inner.offset().plus(offset);
      address =
          total.terms().size() > MOST_TERMS
              ? new Address(i.operand(0), offset)
              : new Address(inner.base(), total);
      addresses[i.id()] = address;
    }
    return address;
  }

  /** An integer at its own width. */
  public Polynomial polynomial(Value value) {
    return polynomial(value, Extension.NONE, 0);
  }

  /** An integer after it has been extended to a greater width. */
  public Polynomial extended(Value value, boolean signed) {
    return polynomial(value, signed ? Extension.SIGN : Extension.ZERO, 0);
  }

  private void reserve(Local value) {
    if (value.id() < addresses.length) return;
    addresses = Arrays.copyOf(addresses, 2 * value.id());
    polynomials = Arrays.copyOf(polynomials, 3 * addresses.length);
  }

  private Polynomial polynomial(Value value, Extension requested, int level) {
    if (value instanceof Constant.Int c) {
      return Polynomial.of(requested == Extension.ZERO ? c.unsigned() : c.value());
    }
    if (!(value instanceof Local local)) return Polynomial.of(0);
    Extension extension =
        requested == Extension.ZERO && facts.of(value).isNonNegative() ? Extension.SIGN : requested;
    reserve(local);
    int slot = 3 * local.id() + extension.ordinal();
    Polynomial result = polynomials[slot];
    if (result == null) {
      if (local instanceof Instruction i && level < DEPTH_LIMIT) {
        result = expand(i, extension, level + 1);
      }
      if (result == null
          || result.terms().size() > MOST_TERMS
          || result.degree() > HIGHEST_DEGREE) {
        result = Polynomial.of(local, extension != Extension.ZERO);
      }
      polynomials[slot] = result;
    }
    return result;
  }

  /** A lower bound for a counter that only goes up, which lets {@code a[i - 1]} follow it. */
  private static long leastUnsigned(Value value, int depth) {
    if (value instanceof Constant.Int constant) return Math.max(0, constant.value());
    if (!(value instanceof Instruction i) || depth > 4) return 0;
    if (i.is(Op.ADD) && i.has(Flags.NUW)) {
      return Math.max(
          leastUnsigned(i.operand(0), depth + 1), leastUnsigned(i.operand(1), depth + 1));
    }
    if (!i.is(Op.PHI) || i.operandCount() != 2) return 0;
    return Math.min(leastUnsigned(i.operand(0), depth + 1), leastUnsigned(i.operand(1), depth + 1));
  }

  /**
   * The polynomial of an instruction as seen through an extension. That distributes over a sum or a
   * product only if it cannot wrap: {@code sext(a + b)} needs {@code nsw}, and {@code zext} needs
   * {@code nuw}.
   */
  private @Nullable Polynomial expand(Instruction i, Extension extension, int level) {
    if (i.is(Op.ZEXT)) {
      return polynomial(i.operand(0), i.has(Flags.NNEG) ? Extension.SIGN : Extension.ZERO, level);
    }
    if (i.is(Op.SEXT)) {
      return extension == Extension.ZERO ? null : polynomial(i.operand(0), Extension.SIGN, level);
    }
    if (extension == Extension.ZERO
        && i.is(Op.ADD)
        && i.operand(1) instanceof Constant.Int c
        && c.value() < 0
        && leastUnsigned(i.operand(0), 0) + c.value() >= 0) {
      return polynomial(i.operand(0), extension, level).plus(Polynomial.of(c.value()));
    }
    boolean sum = i.is(Op.OR) && i.has(Flags.DISJOINT);
    if (!sum && !i.is(Op.ADD) && !i.is(Op.SUB) && !i.is(Op.MUL) && !i.is(Op.SHL)) return null;
    if (!sum
        && extension != Extension.NONE
        && !i.has(extension == Extension.SIGN ? Flags.NSW : Flags.NUW)) {
      return null;
    }
    Polynomial left = polynomial(i.operand(0), extension, level);
    if (i.is(Op.SHL)) {
      return i.operand(1) instanceof Constant.Int n && n.value() >= 0 && n.value() < i.type().bits()
          ? left.times(1L << n.value())
          : null;
    }
    Polynomial right = polynomial(i.operand(1), extension, level);
    if (i.is(Op.MUL)) {
      return left.terms().size() * right.terms().size() > MOST_TERMS ? null : left.times(right);
    }
    return i.is(Op.SUB) ? left.minus(right) : left.plus(right);
  }
}
