package gpucc.sema.tree;

import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression. Its type is never a reference. A glvalue computes an address. A prvalue of
 * class or array type initialises the object that its context supplies, as in C++17. Operands have
 * been converted: both sides of an operator have one type, and an argument is a prvalue of its
 * parameter's type or the glvalue that a reference parameter binds to. An inherited constructor
 * passes its own parameter of class type on as a glvalue, which is not copied.
 */
public sealed interface Typed extends Operand {

  Type type();

  default Category category() {
    return Category.PRVALUE;
  }

  default boolean isGlvalue() {
    return category() != Category.PRVALUE;
  }

  /** An expression that is always an lvalue. */
  sealed interface Lvalue extends Typed {
    @Override
    default Category category() {
      return Category.LVALUE;
    }
  }

  /** A bool, integer or enumeration value, extended to 64 bits as its type's sign says. */
  record IntegerConstant(Span span, Type type, long value) implements Typed {}

  /** A floating value, already rounded to its type. */
  record FloatConstant(Span span, Type type, double value) implements Typed {}

  /**
   * A string literal: an array, one char of {@code bytes} per byte, little-endian. Bytes past the
   * end are zero. A {@link CastKind#LOAD} of it initialises an array.
   */
  record StringConstant(Span span, Type type, String bytes) implements Lvalue {}

  /** A zero-initialised value of any type: null pointers and null member pointers too. */
  record Zero(Span span, Type type) implements Typed {}

  /** Default initialisation that does nothing. */
  record Uninitialized(Span span, Type type) implements Typed {}

  /** A variable, or what it refers to if it is a reference. */
  record VariableRef(Span span, Type type, Variable variable) implements Lvalue {}

  /** A function that is not called directly. */
  record FunctionRef(Span span, Type type, Function function) implements Lvalue {}

  /** The {@code this} pointer. In a lambda it points to the closure: captures are its fields. */
  record This(Span span, Type type) implements Typed {}

  /** A field of a glvalue of the field's own class, or what it refers to if it is a reference. */
  record Member(Span span, Type type, Category category, Typed object, Field field)
      implements Typed {}

  /** {@code *pointer}. A subscript is this around a {@link PointerOffset}. */
  record Dereference(Span span, Type type, Typed pointer) implements Lvalue {}

  /** The address of a glvalue. */
  record AddressOf(Span span, Type type, Typed operand) implements Typed {}

  /** A pointer plus or minus a count of elements, which has a 64-bit integer type. */
  record PointerOffset(Span span, Type type, Typed pointer, Typed index, boolean subtract)
      implements Typed {}

  /** The number of elements between two pointers. */
  record PointerDifference(Span span, Type type, Typed left, Typed right) implements Typed {}

  /** {@code -operand}. */
  record Negate(Span span, Type type, Typed operand) implements Typed {}

  /** {@code ~operand}, or {@code !operand} if the type is bool. */
  record Not(Span span, Type type, Typed operand) implements Typed {}

  /** Arithmetic on scalars or vectors. The count of a shift also has the result's type. */
  record Binary(Span span, Type type, BinaryOp op, Typed left, Typed right) implements Typed {}

  /** Gives a bool, or for vectors a vector of signed integers with -1 for true. */
  record Compare(Span span, Type type, CompareOp op, Typed left, Typed right) implements Typed {}

  /** Short-circuit {@code &&} or {@code ||} of two bools. */
  record Logical(Span span, Type type, boolean isAnd, Typed left, Typed right) implements Typed {}

  /**
   * Both branches have this type and category. A vector condition evaluates both and selects each
   * element by the top bit of its own.
   */
  record Conditional(
      Span span, Type type, Category category, Typed condition, Typed whenTrue, Typed whenFalse)
      implements Typed {}

  /** Evaluates {@code left}, which is void, and then {@code right}. */
  record Comma(Span span, Type type, Category category, Typed left, Typed right) implements Typed {}

  /**
   * Evaluates the prvalue, then the target, and stores. For a class or array it is a trivial
   * assignment, which must leave reused tail padding alone.
   */
  record Assign(Span span, Type type, Typed target, Typed value) implements Lvalue {}

  /**
   * {@code target op= value}: the old value is converted to the type of {@code value}, and the
   * result back. If the target is a pointer, {@code value} is a 64-bit count of elements.
   */
  record CompoundAssign(Span span, Type type, BinaryOp op, Typed target, Typed value)
      implements Lvalue {}

  /** Adds {@code step}, 1 or -1. The postfix form is a prvalue and the prefix form an lvalue. */
  record Increment(Span span, Type type, Category category, Typed target, int step)
      implements Typed {}

  /** A conversion. */
  record Cast(Span span, Type type, Category category, CastKind kind, Typed operand)
      implements Typed {}

  /**
   * Converts a glvalue, a pointer (null stays null) or a member pointer along {@code path}, which
   * lists classes from the derived one to the base, each a direct base of the one before.
   */
  record BaseCast(
      Span span, Type type, Category category, Typed operand, List<ClassType> path, boolean toBase)
      implements Typed {}

  /**
   * A call of a known function. {@code object} is a glvalue of a member function's own class. The
   * caller destroys class-typed arguments at the end of the full expression. Arguments past the
   * parameters of a variadic function have been promoted.
   */
  record Call(
      Span span,
      Type type,
      Category category,
      Function function,
      @Nullable Typed object,
      List<Typed> arguments,
      boolean isVirtual)
      implements Typed {
    public Call withoutDispatch() {
      return new Call(span, type, category, function, object, arguments, false);
    }
  }

  /** A call through a function pointer or, with an object, a pointer to a member function. */
  record IndirectCall(
      Span span,
      Type type,
      Category category,
      Typed callee,
      FunctionType signature,
      @Nullable Typed object,
      List<Typed> arguments)
      implements Typed {}

  /** A call of a compiler builtin, by its name in the source. The arguments are prvalues. */
  record BuiltinCall(Span span, Type type, String name, List<Typed> arguments) implements Typed {}

  /** Runs a constructor on the result object, after zeroing it if {@code zeroFirst}. */
  record Construct(
      Span span, Type type, Function constructor, List<Typed> arguments, boolean zeroFirst)
      implements Typed {}

  /**
   * Initialises an aggregate or a closure: one value for each direct base, then the fields that are
   * listed, which are all but padding, or at most one for a union.
   */
  record ClassInit(Span span, Type type, List<Typed> bases, List<FieldInit> fields)
      implements Typed {}

  /** A field and its value: a prvalue, or the glvalue that a reference binds to. */
  record FieldInit(Field field, Typed value) {}

  /**
   * A default member initialiser as the value of a {@link FieldInit} of a {@link ClassInit}. Inside
   * it, {@link This} points to the object that the ClassInit initialises.
   */
  record DefaultMemberInit(Span span, Type type, Category category, Typed value) implements Typed {}

  /** Initialises an array. {@code filler} is evaluated for each element past those listed. */
  record ArrayInit(Span span, Type type, List<Typed> elements, @Nullable Typed filler)
      implements Typed {}

  /** Builds a vector from scalars and shorter vectors, whose elements add up to its length. */
  record VectorInit(Span span, Type type, List<Typed> parts) implements Typed {}

  /** Elements of a vector, which has this category: a scalar for one index, else a vector. */
  record Swizzle(Span span, Type type, Category category, Typed vector, List<Integer> indices)
      implements Typed {}

  /** {@code vector[index]}; the vector has this category. */
  record VectorElement(Span span, Type type, Category category, Typed vector, Typed index)
      implements Typed {}

  /**
   * Makes a temporary from a prvalue. It is destroyed ({@link Type#destructor()}) at the end of the
   * full expression or, if {@code extended}, with the variable that is being initialised.
   */
  record Temporary(Span span, Type type, Typed value, boolean extended) implements Typed {
    @Override
    public Category category() {
      return Category.XVALUE;
    }
  }

  /** {@code &Class::member}, for a field or a member function. */
  record MemberPointer(Span span, Type type, Entity member) implements Typed {}

  /** {@code object.*pointer} for a data member; the object is a glvalue of the pointer's class. */
  record MemberPointerAccess(Span span, Type type, Category category, Typed object, Typed pointer)
      implements Typed {}

  /** Initialises the object at {@code address}, a pointer of this type, and gives that pointer. */
  record ConstructAt(Span span, Type type, Typed address, Typed value) implements Typed {}

  /**
   * Gives a scalar variable its value, and then is {@code result}. No full expression ends in it.
   */
  record Let(Span span, Type type, Variable variable, Typed result) implements Typed {}

  /**
   * A GNU statement expression, which the analyser also uses for the loops of {@code new} and
   * {@code delete}. {@code result} is a prvalue, evaluated before the statements' variables die.
   */
  record Statements(Span span, Type type, List<Statement> statements, @Nullable Typed result)
      implements Typed {}
}
