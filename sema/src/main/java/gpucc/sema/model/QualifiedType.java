package gpucc.sema.model;

/** A type with a non-empty set of {@link Qualifier}. Build it with {@link Type#qualified}. */
public record QualifiedType(Type type, int qualifiers) implements Type {
  @Override
  public boolean equals(Object other) {
    return other instanceof QualifiedType that
        && qualifiers == that.qualifiers
        && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return type.hashCode() * 31 + qualifiers;
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
