package gpucc.backend.exec;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.MaskOps;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The variables that the wave carries to blocks it has yet to reach. An absent mask is empty. */
final class Pending {
  /**
   * The value of a variable: {@code first}, or its lanes that meet a condition. The latter stays
   * symbolic until it is needed, so that it can usually be computed straight into exec.
   *
   * @param accumulates whether this is a mask that edges add to, rather than a value they replace
   */
  record Lanes(Arg first, @Nullable Arg condition, boolean negated, boolean accumulates) {
    Lanes(Arg value, boolean accumulates) {
      this(value, null, false, accumulates);
    }

    Lanes within(Arg active) {
      return new Lanes(active, condition, negated, accumulates);
    }

    boolean isSameAs(@Nullable Lanes other) {
      return other != null
          && first.equals(other.first)
          && Objects.equals(condition, other.condition)
          && negated == other.negated;
    }

    Inst into(Arg result, MaskOps masks) {
      if (condition == null) return Inst.copy(result, first);
      return Inst.of(negated ? masks.andNot() : masks.and(), result, first, condition);
    }
  }

  private final TreeMap<Integer, Lanes> values = new TreeMap<>();

  Pending copy() {
    Pending copy = new Pending();
    copy.putAll(this);
    return copy;
  }

  Set<Integer> variables() {
    return values.keySet();
  }

  @Nullable Lanes get(int variable) {
    return values.get(variable);
  }

  /** Gives a variable's value and ends its life. */
  @Nullable Lanes take(int variable) {
    return values.remove(variable);
  }

  void put(int variable, Lanes value) {
    values.put(variable, value);
  }

  void putAll(Pending other) {
    values.putAll(other.values);
  }
}
