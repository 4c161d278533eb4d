package gpucc.sema.expression;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.UnaryOperator;
import gpucc.frontend.source.Span;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import gpucc.sema.overload.Conversions;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.template.Exceptions;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.HashSet;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The operators on numbers and pointers. */
public final class BuiltinOperators {
  private final ExpressionContext sema;

  BuiltinOperators(ExpressionContext sema) {
    this.sema = sema;
  }

  Operand binary(BinaryOperator operator, Operand first, Operand second, Span span) {
    if (operator.isAssignment() && first instanceof Typed.Conditional choice && isSplit(choice)) {
      Typed value =
          operator == BinaryOperator.ASSIGN
              ? sema.initialization.copy(choice.type().unqualified(), second)
              : value(Untyped.typed(second));
      Variable saved = Trees.saved(value);
      return Trees.after(
          saved,
          inEachBranch(
              choice,
              target -> (Typed) binary(operator, target, Trees.reference(saved, span), span)));
    }
    if (operator == BinaryOperator.ASSIGN) {
      Typed target = modifiable(Untyped.typed(first), span);
      return new Typed.Assign(
          span,
          target.type(),
          target,
          sema.initialization.copy(target.type().unqualified(), second));
    }
    Typed left = sema.addresses.resolve(first);
    Typed written = sema.addresses.resolve(second);
    Typed right =
        operator == BinaryOperator.COMMA && sema.openCl.isC(span) ? value(written) : written;
    return switch (operator) {
      case COMMA ->
          new Typed.Comma(span, right.type(), right.category(), sema.values.toVoid(left), right);
      case MEMBER_POINTER, ARROW_MEMBER_POINTER -> memberPointer(operator, left, right, span);
      case LOGICAL_AND, LOGICAL_OR ->
          Vectors.isVector(left) || Vectors.isVector(right)
              ? sema.vectors.logical(operator == BinaryOperator.LOGICAL_AND, left, right, span)
              : truth(
                  new Typed.Logical(
                      span,
                      Primitive.BOOL,
                      operator == BinaryOperator.LOGICAL_AND,
                      sema.values.condition(left),
                      sema.values.condition(right)));
      case THREE_WAY -> {
        if (Vectors.isVector(left)
            || Vectors.isVector(right)
            || left.type().is(Primitive.BOOL) != right.type().is(Primitive.BOOL)) {
          throw invalid(operator, left, right, span);
        }
        yield sema.orderings.of((Typed.Compare) compare(operator, value(left), value(right), span));
      }
      case LESS, GREATER, LESS_EQUAL, GREATER_EQUAL, EQUAL, NOT_EQUAL ->
          compare(operator, value(left), value(right), span);
      default ->
          operator.isAssignment()
              ? compound(operator, modifiable(left, span), value(right), span)
              : arithmetic(operator, value(left), value(right), span);
    };
  }

  /** Whether a conditional chooses between places that have no address, such as bit-fields. */
  private static boolean isSplit(Typed.Conditional choice) {
    return choice.isGlvalue() && !Trees.isAddressable(choice);
  }

  private Typed inEachBranch(Typed.Conditional choice, Function<Typed, Typed> change) {
    return new Typed.Conditional(
        choice.span(),
        choice.type().unqualified(),
        Category.PRVALUE,
        choice.condition(),
        value(change.apply(choice.whenTrue())),
        value(change.apply(choice.whenFalse())));
  }

  /** In C a truth value is an int. */
  private Typed truth(Typed value) {
    return sema.openCl.isC(value.span()) ? convert(value, Primitive.INT) : value;
  }

  private Typed value(Typed operand) {
    return operand.type().isClass() ? operand : sema.values.rvalue(operand);
  }

  private Typed convert(Typed value, Type type) {
    return sema.conversions.convertScalar(value, type);
  }

  private static SemanticError invalid(
      BinaryOperator operator, Typed left, Typed right, Span span) {
    return Problem.INVALID_OPERANDS.at(
        span, operator.symbol(), "'" + left.type() + "' and '" + right.type() + "'");
  }

  public static Typed modifiable(Typed target, Span span) {
    Type type = target.type();
    if (target.category() != Category.LVALUE
        || type instanceof ArrayType
        || type instanceof FunctionType
        || type.isVoid()) {
      throw Problem.NOT_ASSIGNABLE.at(span);
    }
    if (type.isConst() || type.addressSpace() == AddressSpace.CONSTANT) {
      SemanticError error = Problem.ASSIGNS_CONST.at(span, type);
      throw target instanceof Typed.VariableRef(_, _, Variable variable)
          ? error.withNote(variable.span, Problem.NOTE_DECLARED_HERE, variable.name)
          : error;
    }
    Variable whole = Trees.wholeVariable(target);
    if (whole != null && whole.memory == Variable.Memory.CONSTANT) {
      throw Problem.ASSIGNS_CONSTANT_MEMORY.at(span, whole.name);
    }
    if (target instanceof Typed.Swizzle swizzle
        && new HashSet<>(swizzle.indices()).size() < swizzle.indices().size()) {
      throw Problem.NOT_ASSIGNABLE.at(span);
    }
    return target;
  }

  private static boolean isShift(BinaryOp op) {
    return op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
  }

  private static boolean takesFloats(BinaryOp op) {
    return op == BinaryOp.ADD
        || op == BinaryOp.SUBTRACT
        || op == BinaryOp.MULTIPLY
        || op == BinaryOp.DIVIDE;
  }

  private Typed arithmetic(BinaryOperator operator, Typed left, Typed right, Span span) {
    BinaryOp op = BinaryOp.valueOf(operator.name());
    boolean subtracts = op == BinaryOp.SUBTRACT;
    if (left.type().isPointer()
        && Promotions.isIntegral(right.type())
        && (subtracts || op == BinaryOp.ADD)) {
      return new Typed.PointerOffset(span, left.type(), stepped(left), index(right), subtracts);
    }
    if (right.type().isPointer() && Promotions.isIntegral(left.type()) && op == BinaryOp.ADD) {
      return arithmetic(operator, right, left, span);
    }
    if (subtracts
        && left.type().isPointer()
        && right.type().isPointer()
        && Conversions.isSimilar(left.type(), right.type())) {
      Type common = Objects.requireNonNull(commonPointer(left, right));
      return new Typed.PointerDifference(
          span, Primitive.PTRDIFF, stepped(convert(left, common)), convert(right, common));
    }
    Type type = computationType(operator, op, left, right, span);
    return new Typed.Binary(span, type, op, widen(left, type), rightOperand(op, right, type));
  }

  private Typed rightOperand(BinaryOp op, Typed right, Type type) {
    Typed value = widen(right, type);
    if (!isShift(op) || !sema.language.isOpenCl()) return value;
    // OpenCL takes a shift's count modulo the width.
    Primitive element = type instanceof VectorType vector ? vector.element() : (Primitive) type;
    return new Typed.Binary(
        right.span(),
        type,
        BinaryOp.AND,
        value,
        widen(Trees.integer(right.span(), element, 8L * element.bytes() - 1), type));
  }

  private Typed widen(Typed value, Type type) {
    return type instanceof VectorType vector
        ? sema.vectors.widen(value, vector)
        : convert(value, type);
  }

  private Type computationType(
      BinaryOperator operator, BinaryOp op, Typed left, Typed right, Span span) {
    if (Vectors.isVector(left) || Vectors.isVector(right)) {
      VectorType vector = sema.vectors.common(left, right, isShift(op));
      if (vector == null || (vector.element().isFloating() && !takesFloats(op))) {
        throw invalid(operator, left, right, span);
      }
      return vector;
    }
    boolean valid =
        takesFloats(op)
            ? Promotions.isNumber(left.type()) && Promotions.isNumber(right.type())
            : Promotions.isIntegral(left.type()) && Promotions.isIntegral(right.type());
    if (!valid) throw invalid(operator, left, right, span);
    return isShift(op)
        ? Promotions.promote(left)
        : Promotions.common(Promotions.promote(left), Promotions.promote(right));
  }

  /** A pointer that is about to be moved by whole elements. */
  private Typed stepped(Typed pointer) {
    Type element = pointer.type().pointee();
    if (element instanceof FunctionType || (element.isVoid() && sema.isStrict())) {
      throw Problem.INCOMPLETE_TYPE.at(pointer.span(), element);
    }
    if (!element.isVoid()) sema.classes.requireComplete(element, pointer.span());
    return pointer;
  }

  private Typed index(Typed value) {
    return convert(value, value.type().isSigned() ? Primitive.LONG : Primitive.UNSIGNED_LONG);
  }

  private Typed compound(BinaryOperator operator, Typed target, Typed right, Span span) {
    BinaryOp op = BinaryOp.valueOf(Objects.requireNonNull(operator.computation()).name());
    if (target.type().isPointer()
        && Promotions.isIntegral(right.type())
        && (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT)) {
      return new Typed.CompoundAssign(span, target.type(), op, stepped(target), index(right));
    }
    boolean isEnumeration =
        target.type().unqualified() instanceof EnumType && !sema.language.isOpenCl();
    if (isEnumeration || (Vectors.isVector(right) && !Vectors.isVector(target))) {
      throw invalid(operator, target, right, span);
    }
    return new Typed.CompoundAssign(
        span,
        target.type(),
        op,
        target,
        rightOperand(op, right, computationType(operator, op, target, right, span)));
  }

  private Typed compare(BinaryOperator operator, Typed left, Typed right, Span span) {
    CompareOp op =
        operator == BinaryOperator.THREE_WAY ? CompareOp.LESS : CompareOp.valueOf(operator.name());
    if (Vectors.isVector(left) || Vectors.isVector(right)) {
      VectorType vector = sema.vectors.common(left, right, false);
      if (vector == null) throw invalid(operator, left, right, span);
      return new Typed.Compare(
          span, Vectors.mask(vector), op, widen(left, vector), widen(right, vector));
    }
    Type type;
    if (Promotions.isNumber(left.type()) && Promotions.isNumber(right.type())) {
      type = Promotions.common(Promotions.promote(left), Promotions.promote(right));
    } else if (left.type() instanceof EnumType enumeration && enumeration.equals(right.type())) {
      type = Promotions.promote(enumeration.underlying);
    } else {
      type = commonPointer(left, right);
    }
    if (type == null
        || ((type instanceof MemberPointerType
                || left.type().is(Primitive.NULLPTR)
                || right.type().is(Primitive.NULLPTR))
            && op != CompareOp.EQUAL
            && op != CompareOp.NOT_EQUAL)) {
      throw invalid(operator, left, right, span);
    }
    if (type == Primitive.NULLPTR) type = new PointerType(Primitive.VOID);
    return truth(
        new Typed.Compare(span, Primitive.BOOL, op, convert(left, type), convert(right, type)));
  }

  /** The type to which two pointers, member pointers or null constants both convert; or null. */
  @Nullable Type commonPointer(Typed left, Typed right) {
    Type one = left.type().unqualified();
    Type other = right.type().unqualified();
    if (!one.isScalar() || !other.isScalar()) return null;
    if (Trees.isNullConstant(right) && !one.isArithmetic() && !(one instanceof EnumType)) {
      return one;
    }
    if (Trees.isNullConstant(left) && !other.isArithmetic() && !(other instanceof EnumType)) {
      return other;
    }
    if (one instanceof MemberPointerType && other instanceof MemberPointerType) {
      return sema.conversions.find(left, other, Conversions.Allow.NONE) != null
          ? other
          : sema.conversions.find(right, one, Conversions.Allow.NONE) != null ? one : null;
    }
    if (!one.isPointer() || !other.isPointer()) return null;
    if (Exceptions.dropsNoexcept(one, other)) return other;
    if (Exceptions.dropsNoexcept(other, one)) return one;
    Type first = one.pointee();
    Type second = other.pointee();
    int qualifiers =
        ((first.qualifiers() | second.qualifiers()) & Qualifier.CV)
            | (first.addressSpace() == second.addressSpace()
                ? first.addressSpace().qualifier()
                : 0);
    Type pointee =
        first.isVoid()
                || Conversions.isSimilar(first, second)
                || sema.classes.distance(second, first) > 0
            ? first
            : second.isVoid() || sema.classes.distance(first, second) > 0 ? second : null;
    return pointee == null
        ? null
        : new PointerType(pointee.withoutQualifiers().qualified(qualifiers));
  }

  private Operand memberPointer(BinaryOperator operator, Typed left, Typed right, Span span) {
    Typed pointer = value(right);
    boolean isArrow = operator == BinaryOperator.ARROW_MEMBER_POINTER;
    if (isArrow && !Trees.decayed(left.type()).isPointer()) {
      throw invalid(operator, left, right, span);
    }
    Typed object = isArrow ? Trees.dereference(value(left)) : Trees.materialize(left);
    if (!(pointer.type() instanceof MemberPointerType type)
        || sema.classes.distance(object.type(), type.owner()) < 0) {
      throw invalid(operator, left, right, span);
    }
    object = sema.classes.toBase(object, (ClassType) type.owner());
    if (type.member() instanceof FunctionType) {
      return new Untyped.BoundMember(span, object, pointer);
    }
    return new Typed.MemberPointerAccess(
        span,
        type.member().qualified(object.type().qualifiers()),
        object.category(),
        object,
        pointer);
  }

  Typed subscript(Typed base, Typed position, Span span) {
    if (Vectors.isVector(base) && Promotions.isIntegral(position.type())) {
      return sema.vectors.element(base, value(position), span);
    }
    boolean isSwapped = Promotions.isIntegral(base.type());
    Typed sequence = isSwapped ? position : base;
    Typed index = value(isSwapped ? base : position);
    if (!Trees.decayed(sequence.type()).isPointer()) {
      throw Problem.NOT_SUBSCRIPTABLE.at(span, base.type());
    }
    if (!Promotions.isIntegral(index.type())) {
      throw Problem.NOT_AN_INTEGER.at(index.span(), "a subscript", index.type());
    }
    Typed pointer = stepped(value(sequence));
    Typed address = Trees.offset(pointer, index(index));
    if (isSwapped && !(index instanceof Typed.IntegerConstant)) {
      // What is written before the brackets is evaluated first.
      Variable saved = Trees.saved(index(index));
      address = Trees.after(saved, Trees.offset(pointer, Trees.load(Trees.reference(saved, span))));
    }
    Typed element = new Typed.Dereference(span, pointer.type().pointee(), address);
    return sequence.type() instanceof ArrayType && sequence.category() != Category.LVALUE
        ? Trees.moved(element)
        : element;
  }

  Typed unary(UnaryOperator operator, Typed operand, Span span) {
    Type type = Trees.decayed(operand.type());
    switch (operator) {
      case ADDRESS -> {
        if (operand.category() != Category.LVALUE) {
          throw Problem.ADDRESS_OF_RVALUE.at(span, operand.type());
        }
        if (!Trees.isAddressable(operand)) throw Problem.NO_ADDRESS.at(span);
        return new Typed.AddressOf(span, new PointerType(operand.type()), operand);
      }
      case DEREFERENCE -> {
        if (type.isPointer() && !type.pointee().isVoid()) {
          return new Typed.Dereference(span, type.pointee(), value(operand));
        }
      }
      case NOT -> {
        if (type instanceof VectorType) {
          return compare(BinaryOperator.EQUAL, value(operand), new Typed.Zero(span, type), span);
        }
        return truth(new Typed.Not(span, Primitive.BOOL, sema.values.condition(operand)));
      }
      case PLUS, NEGATE, COMPLEMENT -> {
        if (operator == UnaryOperator.PLUS && type.isPointer()) return value(operand);
        Type element = type instanceof VectorType vector ? vector.element() : type;
        if (operator == UnaryOperator.COMPLEMENT
            ? Promotions.isIntegral(element)
            : Promotions.isNumber(element)) {
          Typed value =
              type instanceof VectorType
                  ? value(operand)
                  : convert(value(operand), Promotions.promote(operand));
          if (operator == UnaryOperator.PLUS) return value;
          return operator == UnaryOperator.NEGATE
              ? new Typed.Negate(span, value.type(), value)
              : new Typed.Not(span, value.type(), value);
        }
      }
      default -> {
        if (type.isPointer()
            || type instanceof VectorType
            || (type.isArithmetic() && type != Primitive.BOOL)
            || (type instanceof EnumType && sema.language.isOpenCl())) {
          return increment(operator, operand, span);
        }
      }
    }
    throw Problem.INVALID_OPERANDS.at(span, operator.symbol(), "'" + operand.type() + "'");
  }

  private Typed increment(UnaryOperator operator, Typed operand, Span span) {
    if (operand instanceof Typed.Conditional choice && isSplit(choice)) {
      return inEachBranch(choice, target -> increment(operator, target, span));
    }
    Typed target = modifiable(operand, span);
    if (target.type().isPointer()) stepped(target);
    boolean isPostfix =
        operator == UnaryOperator.POST_INCREMENT || operator == UnaryOperator.POST_DECREMENT;
    int step =
        operator == UnaryOperator.PRE_INCREMENT || operator == UnaryOperator.POST_INCREMENT
            ? 1
            : -1;
    return new Typed.Increment(
        span,
        isPostfix ? target.type().unqualified() : target.type(),
        isPostfix ? Category.PRVALUE : Category.LVALUE,
        target,
        step);
  }
}
