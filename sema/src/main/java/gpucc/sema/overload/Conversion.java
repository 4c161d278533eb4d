package gpucc.sema.overload;

import gpucc.sema.model.Entity;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Typed;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An implicit conversion sequence: how good it is, and how to apply it. */
public final class Conversion {
  /** From best to worst. */
  public enum Rank {
    EXACT,
    PROMOTION,
    CONVERSION,
    SPLAT,
    USER,
    ELLIPSIS
  }

  /** The distance of a pointer from {@code void *}: more than from any base. */
  static final int TO_VOID = 1 << 20;

  final Rank rank;
  final Type target;
  private final Supplier<Typed> builder;

  /**
   * Orders conversions of one rank, such as those to a base and to {@code void *}; 0 if unordered.
   */
  public int distance;

  @Nullable Derivation derivation;

  boolean isPointerToBool;

  /** A qualification conversion of a pointer, which is worse than none at all. */
  boolean addsQualifiers;

  boolean isToInitializerList;

  /** The object of a member function without a ref-qualifier. */
  boolean ignoresCategory;

  /** The constructor, conversion function or aggregate of a user-defined conversion. */
  @Nullable Entity through;

  /** What follows a user-defined conversion. */
  @Nullable Conversion second;

  public Conversion(Rank rank, Type target, Supplier<Typed> builder) {
    this.rank = rank;
    this.target = target;
    this.builder = builder;
  }

  public Typed apply() {
    return builder.get();
  }

  /** A conversion as good as this one that ends in {@code newTarget}. */
  Conversion as(Type newTarget, Supplier<Typed> newBuilder) {
    Conversion result = new Conversion(rank, newTarget, newBuilder);
    result.distance = distance;
    result.derivation = derivation;
    result.isPointerToBool = isPointerToBool;
    result.addsQualifiers = addsQualifiers;
    result.isToInitializerList = isToInitializerList;
    result.through = through;
    result.second = second == null ? null : second.as(newTarget, newBuilder);
    return result;
  }

  /** Negative if this is the better one, positive if the other is, else zero. */
  int compareTo(Conversion other) {
    if (isToInitializerList != other.isToInitializerList) return isToInitializerList ? -1 : 1;
    if (rank != other.rank) return rank.compareTo(other.rank);
    if (rank == Rank.USER) {
      return through != null && through == other.through && second != null && other.second != null
          ? second.compareTo(other.second)
          : 0;
    }
    if (addsQualifiers != other.addsQualifiers) return addsQualifiers ? 1 : -1;
    if (isPointerToBool != other.isPointerToBool) return isPointerToBool ? 1 : -1;
    if (derivation != null && other.derivation != null) {
      int order = derivation.compareTo(other.derivation);
      if (order != 0) return order;
    } else if (distance > 0 && other.distance > 0 && distance != other.distance) {
      return distance - other.distance;
    }
    Type mine = target.nonReference();
    Type theirs = other.target.nonReference();
    boolean sameType = mine.withoutQualifiers().equals(theirs.withoutQualifiers());
    if (!sameType && mine.isPointer() && theirs.isPointer()) {
      if (Conversions.addsQualifiers(mine, theirs)) return -1;
      if (Conversions.addsQualifiers(theirs, mine)) return 1;
    }
    if (!(target instanceof ReferenceType one) || !(other.target instanceof ReferenceType two)) {
      return 0;
    }
    if (one.isRvalue() != two.isRvalue() && !ignoresCategory && !other.ignoresCategory) {
      return one.isRvalue() != (mine instanceof FunctionType) ? -1 : 1;
    }
    if (!sameType || mine.qualifiers() == theirs.qualifiers()) return 0;
    if (Qualifier.includes(theirs.qualifiers(), mine.qualifiers())) return -1;
    return Qualifier.includes(mine.qualifiers(), theirs.qualifiers()) ? 1 : 0;
  }
}
