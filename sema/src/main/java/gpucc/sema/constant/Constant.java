package gpucc.sema.constant;

import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The value of a constant expression. A glvalue's is its {@link Address}. */
public sealed interface Constant {
  /** A bool, integer or enumeration of up to 64 bits, extended as its type's sign says. */
  record Int(long value) implements Constant {}

  /** A 128-bit integer. */
  record Wide(BigInteger value) implements Constant {}

  /** A floating value, rounded to its type. Only a {@code long double} has an {@code excess}. */
  record Real(double value, double excess) implements Constant {
    public Real(double value) {
      this(value, 0);
    }
  }

  /** A pointer. Without a target it is the integer {@code offset}, so null is offset 0. */
  record Address(@Nullable Allocation target, long offset) implements Constant {
    public static final Address NULL = new Address(null, 0);

    public boolean isNull() {
      return target == null && offset == 0;
    }

    /** The function or variable that this points to the start of, or null. */
    public @Nullable Entity entity() {
      return target != null && offset == 0 && target.origin() instanceof Entity entity
          ? entity
          : null;
    }

    boolean hasSameTarget(Address other) {
      if (target == null || other.target == null) return target == null && other.target == null;
      // Each mention of a function makes an allocation of its own.
      return target.equals(other.target)
          || (target.origin() instanceof Function function
              && function.equals(other.target.origin()));
    }

    Address plus(long bytes) {
      return bytes == 0 ? this : new Address(target, offset + bytes);
    }
  }

  /** A pointer to a field or member function of the base at {@code adjustment}, or null. */
  record Member(@Nullable Entity member, long adjustment) implements Constant {
    public static final Member NULL = new Member(null, 0);
  }

  /** An object of class, array or vector type. */
  record Bytes(Allocation contents) implements Constant {}
}
