package gpucc.frontend.ast;

/**
 * What the parser's scopes know of a name. Two uses of one name give equal values.
 *
 * @param owner for a member, the name of its class; in a namespace, that namespace as {@code
 *     ::a::b::}
 * @param position the index of a token of the declaration
 * @param isStatic for a function, whether all its overloads are
 * @param isConst whether it is a {@code const} or {@code constexpr} variable with a plain
 *     declarator, which may be a constant
 * @param isReadOnly whether its specifiers have either word, whatever its declarator
 */
public record Declared(
    Kind kind,
    Home home,
    String owner,
    int position,
    boolean isPack,
    boolean isStatic,
    boolean isConst,
    boolean isReadOnly) {

  /** The same, as a using-declaration in a derived class names it. */
  public Declared asMemberOf(String derived) {
    return new Declared(kind, Home.CLASS, derived, position, isPack, isStatic, isConst, isReadOnly);
  }

  /** What a name stands for. */
  public enum Kind {
    NAMESPACE,
    TYPE,
    TYPE_TEMPLATE,
    VARIABLE,
    VARIABLE_TEMPLATE,
    CONCEPT,
    FUNCTION,
    ENUMERATOR,
    /** A constant of an enumeration that has no name. */
    UNNAMED_ENUMERATOR;

    public boolean isType() {
      return this == TYPE || this == TYPE_TEMPLATE;
    }
  }

  /** The kind of scope that a name belongs to. Function parameters belong to a block. */
  public enum Home {
    NAMESPACE,
    CLASS,
    TEMPLATE,
    BLOCK
  }
}
