package gpucc.sema.tree;

/** What an {@link Typed.Cast} does. */
public enum CastKind {
  /** Reads a glvalue. For a class or an array it is a bitwise copy. */
  LOAD,
  ARRAY_TO_POINTER,
  FUNCTION_TO_POINTER,
  /**
   * Converts among bool, integer, enumeration and floating types (to bool it compares with zero),
   * or element by element between vectors of one length.
   */
  ARITHMETIC,
  /** Compares a pointer, member pointer or nullptr_t with null. */
  POINTER_TO_BOOL,
  POINTER_TO_INTEGER,
  INTEGER_TO_POINTER,
  /** The same address or value with other qualifiers, or with another category. */
  QUALIFICATION,
  /** A pointer or glvalue seen as an unrelated type, as void, or in another address space. */
  REINTERPRET,
  /** The bits of a prvalue as another type of the same size. */
  BIT_CAST,
  /** A scalar of the element type, copied to each element of a vector. */
  SPLAT,
  /** Evaluates the operand and drops the result. A glvalue is not read. */
  TO_VOID
}
