package gpucc.ir;

import java.util.Locale;

/** The relation that a comparison tests. Floating-point ones start with F. */
public enum Predicate implements Detail {
  EQ("="),
  NE("<>"),
  UGT(">"),
  UGE(">="),
  ULT("<"),
  ULE("<="),
  SGT(">"),
  SGE(">="),
  SLT("<"),
  SLE("<="),
  FFALSE(""),
  FOEQ("="),
  FOGT(">"),
  FOGE(">="),
  FOLT("<"),
  FOLE("<="),
  FONE("<>"),
  FORD("<=>"),
  FUNO("?"),
  FUEQ("?="),
  FUGT("?>"),
  FUGE("?>="),
  FULT("?<"),
  FULE("?<="),
  FUNE("?<>"),
  FTRUE("?<=>");

  public static final int EQUAL = 1;
  public static final int GREATER = 2;
  public static final int LESS = 4;
  public static final int UNORDERED = 8;

  private static final Predicate[] ALL = values();

  private final int outcomes;

  Predicate(String relation) {
    outcomes =
        (relation.contains("=") ? EQUAL : 0)
            | (relation.contains(">") ? GREATER : 0)
            | (relation.contains("<") ? LESS : 0)
            | (relation.contains("?") ? UNORDERED : 0);
  }

  /** The set of outcomes for which the predicate holds. */
  public int outcomes() {
    return outcomes;
  }

  public String keyword() {
    return name().substring(isFloat() ? 1 : 0).toLowerCase(Locale.ROOT);
  }

  public boolean isFloat() {
    return compareTo(FFALSE) >= 0;
  }

  public boolean isSigned() {
    return compareTo(SGT) >= 0 && compareTo(SLE) <= 0;
  }

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  /** True exactly where this one is false. */
  public Predicate inverse() {
    return find(outcomes ^ (isFloat() ? 15 : 7), isFloat(), isSigned());
  }

  /** The same test with the operands exchanged. */
  public Predicate swapped() {
    int mirrored = (outcomes & GREATER) << 1 | (outcomes & LESS) >> 1;
    return find((outcomes & (EQUAL | UNORDERED)) | mirrored, isFloat(), isSigned());
  }

  /** The unsigned form of an integer predicate. */
  public Predicate unsigned() {
    return find(outcomes, false, false);
  }

  /** The predicate for a set of outcomes; for integers the set is neither empty nor full. */
  public static Predicate find(int outcomes, boolean isFloat, boolean signed) {
    for (Predicate candidate : ALL) {
      if (candidate.outcomes == outcomes
          && candidate.isFloat() == isFloat
          && (isFloat || candidate.isEquality() || candidate.isSigned() == signed)) {
        return candidate;
      }
    }
    throw new IllegalArgumentException("no predicate for outcomes " + outcomes);
  }

  /** Compares two sign-extended integers. */
  public boolean test(long left, long right) {
    int order = isSigned() ? Long.compare(left, right) : Long.compareUnsigned(left, right);
    return (outcomes & (order == 0 ? EQUAL : order > 0 ? GREATER : LESS)) != 0;
  }

  public boolean testFloats(double left, double right) {
    int outcome = left == right ? EQUAL : left > right ? GREATER : left < right ? LESS : UNORDERED;
    return (outcomes & outcome) != 0;
  }
}
