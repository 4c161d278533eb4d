package gpucc.sema.scope;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Field;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds and inspects small typed trees. Nothing here looks anything up. */
public final class Trees {
  private Trees() {}

  /** The type of the value that an object of this type gives. */
  public static Type decayed(Type type) {
    if (type instanceof ArrayType array) return new PointerType(array.element());
    return type instanceof FunctionType ? new PointerType(type) : type.unqualified();
  }

  public static String describe(Operand operand) {
    return switch (operand) {
      case Typed typed -> "'" + typed.type() + "'";
      case Untyped.Overloads overloads -> "the overloaded function '" + overloads.name() + "'";
      default -> "a braced list";
    };
  }

  public static Typed reference(Variable variable, Span span) {
    return new Typed.VariableRef(span, variable.type.nonReference(), variable);
  }

  public static Typed integer(Span span, Primitive type, long value) {
    return new Typed.IntegerConstant(span, type, value);
  }

  public static Typed bool(Span span, boolean value) {
    return integer(span, Primitive.BOOL, value ? 1 : 0);
  }

  public static Category categoryOf(Type declared) {
    if (!(declared instanceof ReferenceType reference)) return Category.PRVALUE;
    return reference.isRvalue() && !(reference.referent() instanceof FunctionType)
        ? Category.XVALUE
        : Category.LVALUE;
  }

  /** The type of a call whose function returns {@code declared}. */
  public static Type resultOf(Type declared) {
    return declared.isReference() || declared.isClass()
        ? declared.nonReference()
        : declared.unqualified();
  }

  /** A stand-in for the result of a function that returns {@code declared}, never to be run. */
  public static Typed imagined(Type declared, Span span) {
    if (!declared.isReference()) return new Typed.Uninitialized(span, resultOf(declared));
    Type type = declared.nonReference();
    return retype(
        dereference(new Typed.Zero(span, new PointerType(type))), type, categoryOf(declared));
  }

  /** The same address or value with other qualifiers or another category. */
  public static Typed retype(Typed value, Type type, Category category) {
    if (value.category() == category && value.type().equals(type)) return value;
    boolean movesSpace =
        category != Category.PRVALUE && value.type().addressSpace() != type.addressSpace();
    return new Typed.Cast(
        value.span(),
        type,
        category,
        movesSpace ? CastKind.REINTERPRET : CastKind.QUALIFICATION,
        value);
  }

  public static Typed cast(CastKind kind, Type type, Typed operand) {
    return new Typed.Cast(operand.span(), type, Category.PRVALUE, kind, operand);
  }

  public static Typed moved(Typed glvalue) {
    return retype(glvalue, glvalue.type(), Category.XVALUE);
  }

  public static Typed load(Typed glvalue) {
    return cast(CastKind.LOAD, glvalue.type().withoutQualifiers(), glvalue);
  }

  public static boolean isLoad(Typed value) {
    return value instanceof Typed.Cast cast && cast.kind() == CastKind.LOAD;
  }

  public static Typed materialize(Typed value) {
    return value.isGlvalue()
        ? value
        : new Typed.Temporary(value.span(), value.type(), value, false);
  }

  public static Typed dereference(Typed pointer) {
    return new Typed.Dereference(pointer.span(), pointer.type().pointee(), pointer);
  }

  public static Typed address(Typed glvalue) {
    return new Typed.AddressOf(glvalue.span(), new PointerType(glvalue.type()), glvalue);
  }

  /** {@code *this}. */
  public static Typed self(Type type, Span span) {
    return dereference(new Typed.This(span, new PointerType(type)));
  }

  /** A field of a glvalue of the field's own class. */
  public static Typed member(Typed object, Field field, Span span) {
    if (field.type.isReference()) {
      return new Typed.Member(span, field.type.nonReference(), Category.LVALUE, object, field);
    }
    int inherited =
        object.type().qualifiers() & ~Qualifier.RESTRICT & ~(field.isMutable ? Qualifier.CONST : 0);
    return new Typed.Member(
        span, field.type.qualified(inherited), object.category(), object, field);
  }

  public static Typed offset(Typed pointer, Typed index) {
    return new Typed.PointerOffset(pointer.span(), pointer.type(), pointer, index, false);
  }

  /** An element of an array glvalue, in the array's category. */
  public static Typed element(Typed array, long index) {
    Typed first = cast(CastKind.ARRAY_TO_POINTER, decayed(array.type()), array);
    Typed element = dereference(offset(first, integer(array.span(), Primitive.LONG, index)));
    return retype(element, element.type(), array.category());
  }

  /** A variable without a name that holds a prvalue. */
  public static Variable saved(Typed value) {
    Variable variable =
        new Variable(
            "", null, value.span(), value.type().unqualified(), Variable.Storage.AUTOMATIC);
    variable.setInitializer(value);
    return variable;
  }

  /** A prvalue that is evaluated once a {@link #saved} variable has its value. */
  public static Typed after(Variable saved, Typed value) {
    return new Typed.Let(value.span(), value.type(), saved, value);
  }

  /** The value of a {@link #saved} variable. */
  public static Typed load(Variable saved) {
    return load(reference(saved, saved.span));
  }

  public static Typed comma(Typed first, Typed result) {
    Typed effect = first.type().isVoid() ? first : cast(CastKind.TO_VOID, Primitive.VOID, first);
    return new Typed.Comma(result.span(), result.type(), result.category(), effect, result);
  }

  public static Typed choice(Typed condition, Typed whenTrue, Typed whenFalse) {
    return new Typed.Conditional(
        whenTrue.span(), whenTrue.type(), Category.PRVALUE, condition, whenTrue, whenFalse);
  }

  /** Runs {@code body} with a {@link #saved} index going up to {@code end}. */
  public static Statement countUp(Variable index, Typed end, Statement body) {
    Span span = body.span();
    Typed test = new Typed.Compare(span, Primitive.BOOL, CompareOp.LESS, load(index), end);
    Typed step = new Typed.Increment(span, index.type, Category.LVALUE, reference(index, span), 1);
    return new Statement.Block(
        span,
        List.of(
            new Statement.Declare(span, index),
            new Statement.Loop(span, test, body, step, true, Statement.Loop.NO_HINT)));
  }

  public static Statement.Block emptyBlock(Span span) {
    return new Statement.Block(span, List.of());
  }

  /**
   * The result of an explicit conversion, which is promoted by its type even if it came from a
   * bit-field.
   */
  public static Typed detached(Typed value) {
    return value.isGlvalue() || bitField(value) == null
        ? value
        : cast(CastKind.ARITHMETIC, value.type(), value);
  }

  /**
   * The bit-field that an expression designates or has just read, or null. With g++ and nvcc, but
   * not with clang, {@code field++} is promoted as the field is.
   */
  public static @Nullable Field bitField(Typed value) {
    return switch (value) {
      case Typed.Member member -> member.field().isBitField() ? member.field() : null;
      case Typed.Cast cast ->
          cast.kind() == CastKind.LOAD || cast.kind() == CastKind.QUALIFICATION
              ? bitField(cast.operand())
              : null;
      case Typed.Assign assign -> bitField(assign.target());
      case Typed.CompoundAssign assign -> bitField(assign.target());
      case Typed.Increment increment -> bitField(increment.target());
      case Typed.Comma comma -> bitField(comma.right());
      default -> null;
    };
  }

  /** Whether a glvalue is a whole number of bytes with an address of its own. */
  public static boolean isAddressable(Typed glvalue) {
    if (glvalue instanceof Typed.Conditional choice) {
      return isAddressable(choice.whenTrue()) && isAddressable(choice.whenFalse());
    }
    if (glvalue instanceof Typed.Comma comma) return isAddressable(comma.right());
    return bitField(glvalue) == null
        && !(glvalue instanceof Typed.Swizzle)
        && !(glvalue instanceof Typed.VectorElement);
  }

  /** The variable that a glvalue is, or is a field or element of; or null. */
  public static @Nullable Variable wholeVariable(Typed glvalue) {
    return switch (glvalue) {
      case Typed.VariableRef(_, _, Variable variable) when !variable.type.isReference() -> variable;
      case Typed.Member member when !member.field().type.isReference() ->
          wholeVariable(member.object());
      case Typed.Dereference(_, _, Typed.PointerOffset(_, _, Typed.Cast array, _, _))
          when array.kind() == CastKind.ARRAY_TO_POINTER ->
          wholeVariable(array.operand());
      default -> null;
    };
  }

  public static boolean isNullConstant(Typed value) {
    if (value.type().is(Primitive.NULLPTR)) return true;
    return value instanceof Typed.IntegerConstant constant
        && constant.value() == 0
        && value.type() instanceof Primitive type
        && type.bytes() >= 4
        && value.span().point() instanceof Token token
        && (token.is(TokenKind.NUMBER) || token.text().equals("__null"));
  }

  public static boolean isByteCopy(Statement step) {
    return !(step instanceof Statement.Evaluate(_, Typed value)) || value instanceof Typed.Assign;
  }
}
