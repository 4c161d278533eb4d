package gpucc.frontend.outline;

/**
 * A name that a host function sees before any namespace's: its own, or one of its class.
 *
 * @param declaredAt the index of the declaring token; -1 for a class's members
 */
public record Local(String name, Kind kind, int declaredAt) {
  /** What the name stands for, as far as its declaration's tokens tell. */
  public enum Kind {
    VARIABLE,
    /** A variable whose value is an integer that constant expressions may use. */
    CONSTANT,
    /** A constant of an enumeration that has no name. */
    UNNAMED_ENUMERATOR,
    STATIC_VARIABLE,
    TYPE,
    /** A non-static data member or member function. */
    MEMBER,
    /** A static member function, or a static data member that is no integer constant. */
    STATIC_MEMBER,
    /** A parameter pack or a template template parameter. */
    PACK
  }

  public boolean isConstant() {
    return kind == Kind.CONSTANT || kind == Kind.UNNAMED_ENUMERATOR;
  }
}
