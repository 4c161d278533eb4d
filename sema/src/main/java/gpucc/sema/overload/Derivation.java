package gpucc.sema.overload;

import gpucc.sema.model.ClassType;
import gpucc.sema.model.Type;
import org.jspecify.annotations.Nullable;

/** The two classes that a conversion leads between. */
record Derivation(ClassType derived, ClassType base) {
  static @Nullable Derivation of(Type derived, Type base) {
    return derived.unqualified() instanceof ClassType one
            && base.unqualified() instanceof ClassType other
            && one != other
        ? new Derivation(one, other)
        : null;
  }

  /**
   * Negative if this is a part of the other, positive for the reverse. Two branches have no order.
   */
  int compareTo(Derivation other) {
    if (derived == other.derived) return order(base, other.base);
    return base == other.base ? order(other.derived, derived) : 0;
  }

  private static int order(ClassType one, ClassType other) {
    if (derives(one, other)) return -1;
    return derives(other, one) ? 1 : 0;
  }

  private static boolean derives(ClassType type, ClassType base) {
    for (ClassType.Base direct : type.bases) {
      if (direct.type() == base || derives(direct.type(), base)) return true;
    }
    return false;
  }
}
