package gpucc.sema.model;

/** A pointer to a data member or, if {@code member} is a function type, to a member function. */
public record MemberPointerType(Type owner, Type member) implements Type {
  @Override
  public boolean equals(Object other) {
    return other instanceof MemberPointerType that
        && owner.equals(that.owner)
        && member.equals(that.member);
  }

  @Override
  public int hashCode() {
    return owner.hashCode() * 43 + member.hashCode();
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
