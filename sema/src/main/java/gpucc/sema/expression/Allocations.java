package gpucc.sema.expression;

import static gpucc.sema.expression.HeapFunctions.RAW_POINTER;
import static gpucc.sema.expression.HeapFunctions.size;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.constant.Constant;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.expression.HeapFunctions.Deallocation;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.Initialization;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells out {@code new} and {@code delete} as calls, constructions and loops. */
final class Allocations {
  /** An array may keep the number of its innermost elements in the word before them. */
  private static final int COOKIE_BYTES = 8;

  private static final Type BYTE_POINTER = new PointerType(Primitive.CHAR);
  private static final FunctionType DEALLOCATOR =
      new FunctionType(Primitive.VOID, List.of(RAW_POINTER));

  private final ExpressionContext sema;

  Allocations(ExpressionContext sema) {
    this.sema = sema;
  }

  Typed create(Expr.New syntax, Scope scope) {
    Span span = syntax.span();
    Initialization.Source source =
        syntax.initializer() == null
            ? null
            : sema.initialization.analyse(syntax.initializer(), scope);
    if (syntax.type() instanceof TypeExpr.Array array) {
      Typed length =
          array.size() == null
              ? null
              : sema.initialization.copy(
                  Primitive.SIZE, sema.expressions.analyse(array.size(), scope));
      return createArray(syntax, sema.types.resolve(array.element(), scope), length, source, scope);
    }
    Type type = sema.guides.resolve(syntax.type(), scope);
    if (source != null) type = sema.guides.complete(type, source, null);
    if (type instanceof ArrayType array) {
      return createArray(
          syntax,
          array.element(),
          array.length() < 0 ? null : size(array.length(), span),
          source,
          scope);
    }
    if (type.isReference() || Patterns.hasPlaceholder(type)) {
      throw Problem.INVALID_TYPE.at(span, "a new object of type", type);
    }
    if (source == null && type.isConst() && type.isScalar()) {
      throw Problem.NEEDS_INITIALIZER.at(span, "new", type);
    }
    sema.classes.requireConcrete(type, span);
    Typed value =
        source == null
            ? sema.initialization.byDefault(type, span)
            : sema.initialization.from(type, source);
    Type pointer = new PointerType(type);
    List<Operand> arguments = sema.expressions.operands(syntax.placement(), scope);
    // The standard placement form never fails; an allocation function may give null.
    if (sema.heap.isInPlace("operator new", type, syntax.global(), arguments, span)) {
      return new Typed.ConstructAt(span, pointer, place(arguments, pointer), value);
    }
    arguments.addFirst(size(Layouts.sizeOf(type), span));
    Variable memory =
        Trees.saved(
            reinterpret(
                sema.heap.allocate("operator new", type, syntax.global(), arguments, scope, span),
                pointer));
    return unlessNull(memory, new Typed.ConstructAt(span, pointer, Trees.load(memory), value));
  }

  private Typed place(List<Operand> placement, Type pointer) {
    return reinterpret(sema.values.rvalue((Typed) placement.getFirst()), pointer);
  }

  private Typed unlessNull(Variable pointer, Typed result) {
    Typed otherwise =
        result.type().isVoid()
            ? Expressions.nothing(result.span())
            : new Typed.Zero(result.span(), result.type());
    return Trees.after(
        pointer, Trees.choice(sema.values.condition(Trees.load(pointer)), result, otherwise));
  }

  private Typed createArray(
      Expr.New syntax,
      Type element,
      @Nullable Typed length,
      Initialization.@Nullable Source source,
      Scope scope) {
    Span span = syntax.span();
    sema.classes.requireConcrete(element, span);
    Type unbounded = new ArrayType(element, ArrayType.UNKNOWN);
    Typed listed =
        source == null || source.operands().isEmpty()
            ? null
            : sema.initialization.from(unbounded, source);
    if (length == null && listed == null) throw Problem.INCOMPLETE_TYPE.at(span, unbounded);
    long listedCount = listed == null ? 0 : ((ArrayType) listed.type()).length();
    Typed total = length != null ? length : size(listedCount, span);
    long missing =
        ConstantEvaluator.tryEvaluate(total) instanceof Constant.Int(long known) && known >= 0
            ? known - listedCount
            : Long.MAX_VALUE;
    if (missing < 0) throw Problem.TOO_MANY_INITIALIZERS.at(span, "new[]");
    Variable count = Trees.saved(total);

    List<Operand> arguments = sema.expressions.operands(syntax.placement(), scope);
    boolean isInPlace =
        sema.heap.isInPlace("operator new[]", element, syntax.global(), arguments, span);
    long cookie = isInPlace ? 0 : cookieBytes(element, span);
    Type pointer = new PointerType(element);
    if (!isInPlace) arguments.addFirst(bytes(Trees.load(count), element, cookie));
    Variable memory =
        Trees.saved(
            isInPlace
                ? place(arguments, pointer)
                : reinterpret(
                    sema.heap.allocate(
                        "operator new[]", element, syntax.global(), arguments, scope, span),
                    pointer));

    Typed first = moveBytes(Trees.load(memory), cookie);
    Typed result =
        missing == 0
            ? first
            : Trees.comma(fill(first, listedCount, Trees.load(count), source), first);
    if (listed != null && listedCount > 0) {
      Type whole = new PointerType(listed.type());
      result =
          Trees.comma(
              new Typed.ConstructAt(span, whole, reinterpret(first, whole), listed), result);
    }
    if (cookie != 0) {
      Typed innermost =
          binary(
              BinaryOp.MULTIPLY,
              Trees.load(count),
              size(Layouts.sizeOf(element) / Layouts.sizeOf(element.innermostElement()), span));
      result =
          Trees.comma(new Typed.Assign(span, Primitive.SIZE, cookieOf(first), innermost), result);
    }
    return Trees.after(count, unlessNull(memory, result));
  }

  /** Initialises the elements that the initialiser leaves out. */
  private Typed fill(Typed first, long start, Typed end, Initialization.@Nullable Source source) {
    Span span = first.span();
    Type element = first.type().pointee();
    Typed filler =
        source == null
            ? sema.initialization.byDefault(element, span)
            : source.syntax() == Initialization.Source.Syntax.BRACES
                ? sema.initialization.copy(element, new Untyped.Braced(span, List.of()))
                : sema.initialization.byValue(element, span);
    if (filler instanceof Typed.Uninitialized) return Expressions.nothing(span);
    Variable index = Trees.saved(size(start, span));
    return forEach(
        index,
        end,
        new Typed.ConstructAt(span, first.type(), Trees.offset(first, Trees.load(index)), filler));
  }

  private static Typed forEach(Variable index, Typed end, Typed step) {
    Span span = step.span();
    return new Typed.Statements(
        span,
        Primitive.VOID,
        List.of(Trees.countUp(index, end, new Statement.Evaluate(span, step))),
        null);
  }

  Typed delete(Expr.Delete syntax, Scope scope) {
    Span span = syntax.span();
    Typed operand = sema.expressions.analyse(syntax.operand(), scope);
    List<Type> converted =
        operand.type().isClass() ? sema.values.operandTypes(operand, false) : new ArrayList<>();
    converted.removeIf(type -> !type.isPointer());
    operand =
        converted.size() == 1
            ? sema.initialization.copy(converted.getFirst(), operand)
            : sema.values.rvalue(operand);
    if (!operand.type().isPointer()) throw Problem.NOT_A_POINTER.at(span, operand.type());
    Type type = operand.type().pointee().innermostElement();
    if (!type.isVoid()) sema.classes.requireComplete(type, span);
    sema.invocations.checkDestructible(type, span);
    String name = syntax.isArray() ? "operator delete[]" : "operator delete";
    long cookie = syntax.isArray() ? cookieBytes(type, span) : 0;
    Deallocation chosen =
        sema.heap.deallocation(
            name,
            type,
            syntax.global(),
            !type.isVoid() && (!syntax.isArray() || cookie != 0),
            span);
    if (chosen == null) {
      if (scope.isUnevaluated) return Expressions.nothing(span);
      throw Problem.NO_MATCHING_FUNCTION.at(span, name);
    }
    Variable saved = Trees.saved(reinterpret(operand, new PointerType(type)));
    Typed pointer = Trees.load(saved);
    return unlessNull(
        saved,
        cookie != 0
            ? deleteArray(pointer, cookie, chosen)
            : deleteOne(pointer, syntax.global(), chosen));
  }

  private Typed deleteArray(Typed first, long cookie, Deallocation chosen) {
    Span span = first.span();
    Type type = first.type().pointee();
    Variable count = Trees.saved(Trees.load(cookieOf(first)));
    Typed result =
        sema.heap.release(
            chosen, moveBytes(first, -cookie), bytes(Trees.load(count), type, cookie), type);
    if (type.destructor() != null) {
      Variable index = Trees.saved(size(0, span));
      Typed last = binary(BinaryOp.SUBTRACT, Trees.load(count), size(1, span));
      Typed each =
          Trees.dereference(
              Trees.offset(first, binary(BinaryOp.SUBTRACT, last, Trees.load(index))));
      result =
          Trees.comma(
              forEach(index, Trees.load(count), sema.invocations.destroy(each, false, span)),
              result);
    }
    return Trees.after(count, result);
  }

  private Typed deleteOne(Typed pointer, boolean isGlobal, Deallocation chosen) {
    Span span = pointer.span();
    Type type = pointer.type().pointee();
    Typed bytes = size(type.isVoid() ? 0 : Layouts.sizeOf(type), span);
    Function destructor = type.destructor();
    if (destructor == null || !destructor.isVirtual) {
      Typed release = sema.heap.release(chosen, pointer, bytes, type);
      return destructor == null || chosen.destroys()
          ? release
          : Trees.comma(sema.invocations.destroy(Trees.dereference(pointer), false, span), release);
    }
    if (chosen.destroys()) throw HeapFunctions.destroyingAndVirtual(span);
    // The destructor changes the object's table, so that is read first.
    Variable whole =
        Trees.saved(
            new Typed.BuiltinCall(
                span, RAW_POINTER, "__builtin_gpucc_complete_object", List.of(pointer)));
    Variable own =
        Trees.saved(
            reinterpret(
                new Typed.BuiltinCall(
                    span, RAW_POINTER, "__builtin_gpucc_deallocator", List.of(pointer)),
                new PointerType(DEALLOCATOR)));
    Typed release = sema.heap.release(chosen, Trees.load(whole), bytes, type);
    if (!isGlobal) {
      Typed call =
          new Typed.IndirectCall(
              span,
              Primitive.VOID,
              Category.PRVALUE,
              Trees.load(own),
              DEALLOCATOR.withNoexcept(true),
              null,
              List.of(Trees.load(whole)));
      release = Trees.choice(sema.values.condition(Trees.load(own)), call, release);
    }
    return Trees.after(
        whole,
        Trees.after(
            own,
            Trees.comma(
                sema.invocations.destroy(Trees.dereference(pointer), true, span), release)));
  }

  private long cookieBytes(Type element, Span span) {
    return sema.heap.hasCookie(element, span)
        ? Math.max(COOKIE_BYTES, Layouts.alignOf(element))
        : 0;
  }

  private static Typed bytes(Typed count, Type element, long cookie) {
    Span span = count.span();
    return binary(
        BinaryOp.ADD,
        binary(BinaryOp.MULTIPLY, count, size(Layouts.sizeOf(element), span)),
        size(cookie, span));
  }

  private static Typed cookieOf(Typed first) {
    return Trees.dereference(
        reinterpret(moveBytes(first, -COOKIE_BYTES), new PointerType(Primitive.SIZE)));
  }

  private static Typed moveBytes(Typed pointer, long bytes) {
    if (bytes == 0) return pointer;
    return reinterpret(
        Trees.offset(
            reinterpret(pointer, BYTE_POINTER),
            Trees.integer(pointer.span(), Primitive.LONG, bytes)),
        pointer.type());
  }

  private static Typed reinterpret(Typed pointer, Type type) {
    return pointer.type().equals(type) ? pointer : Trees.cast(CastKind.REINTERPRET, type, pointer);
  }

  private static Typed binary(BinaryOp op, Typed left, Typed right) {
    return new Typed.Binary(left.span(), left.type(), op, left, right);
  }
}
