package gpucc.sema.expression;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.Initialization;
import gpucc.sema.overload.OverloadSet;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.BinaryOp;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells out {@code new} and {@code delete} as calls, constructions and loops. */
final class Allocations {
  /** An array whose elements have destructors keeps its length in the word before them. */
  private static final int COOKIE_BYTES = 8;

  private static final Type RAW_POINTER = new PointerType(Primitive.VOID);
  private static final Type BYTE_POINTER = new PointerType(Primitive.CHAR);

  private final ExpressionContext sema;

  Allocations(ExpressionContext sema) {
    this.sema = sema;
  }

  private static Typed save(Typed value, List<Statement> out) {
    Variable variable = Trees.saved(value);
    out.add(new Statement.Declare(value.span(), variable));
    return Trees.reference(variable, value.span());
  }

  Typed create(Expr.New syntax, Scope scope) {
    Span span = syntax.span();
    List<Operand> placement = sema.expressions.operands(syntax.placement(), scope);
    Initialization.Source source =
        syntax.initializer() == null
            ? null
            : sema.initialization.analyse(syntax.initializer(), scope);
    if (syntax.type() instanceof TypeExpr.Array array) {
      return createArray(syntax, array, placement, source, scope);
    }
    Type type = sema.guides.resolve(syntax.type(), scope);
    if (source != null) type = sema.guides.complete(type, source, null);
    if (type instanceof ArrayType || type.isReference() || Patterns.hasPlaceholder(type)) {
      throw type instanceof ArrayType
          ? Problem.UNSUPPORTED.at(span, "'new' of type '" + type + "'")
          : Problem.INVALID_TYPE.at(span, "a new object of type", type);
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
    Typed memory =
        allocate("operator new", syntax, type, size(Layouts.sizeOf(type), span), placement, scope);
    Typed address = reinterpret(memory, pointer);
    // The standard placement form never fails; an allocation function may give null.
    boolean isAllocated =
        memory instanceof Typed.Call call && call.function().name.equals("operator new");
    if (!placement.isEmpty() && !isAllocated) {
      return new Typed.ConstructAt(span, pointer, address, value);
    }
    List<Statement> steps = new ArrayList<>();
    Typed saved = Trees.load(save(address, steps));
    return new Typed.Statements(
        span,
        pointer,
        steps,
        new Typed.Conditional(
            span,
            pointer,
            Category.PRVALUE,
            sema.values.condition(saved),
            new Typed.ConstructAt(span, pointer, saved, value),
            saved));
  }

  private Typed createArray(
      Expr.New syntax,
      TypeExpr.Array array,
      List<Operand> placement,
      Initialization.@Nullable Source source,
      Scope scope) {
    Span span = syntax.span();
    Type element = sema.types.resolve(array.element(), scope);
    sema.classes.requireConcrete(element, span);
    if (array.size() == null) {
      throw Problem.INCOMPLETE_TYPE.at(span, new ArrayType(element, ArrayType.UNKNOWN));
    }
    if (source != null
        && source.syntax() == Initialization.Source.Syntax.PARENTHESES
        && !source.operands().isEmpty()) {
      throw Problem.INITIALIZER_COUNT.at(span, "new[]");
    }
    List<Operand> listed =
        source != null
                && !source.operands().isEmpty()
                && source.operands().getFirst() instanceof Untyped.Braced list
            ? list.elements()
            : List.of();
    List<Statement> steps = new ArrayList<>();
    Typed length =
        sema.initialization.copy(Primitive.SIZE, sema.expressions.analyse(array.size(), scope));
    Typed count = Trees.load(save(length, steps));
    long cookie = placement.isEmpty() ? cookieBytes(element) : 0;
    Typed bytes =
        binary(
            BinaryOp.ADD,
            binary(BinaryOp.MULTIPLY, count, size(Layouts.sizeOf(element), span)),
            size(cookie, span));
    Typed first =
        save(
            reinterpret(
                allocate("operator new[]", syntax, element, bytes, placement, scope),
                new PointerType(element)),
            steps);
    List<Statement> fill = new ArrayList<>();
    if (cookie != 0) {
      fill.add(
          evaluate(
              new Typed.Assign(span, first.type(), first, moveBytes(Trees.load(first), cookie))));
      fill.add(
          evaluate(new Typed.Assign(span, Primitive.SIZE, cookieOf(Trees.load(first)), count)));
    }
    for (int i = 0; i < listed.size(); i++) {
      fill.add(
          evaluate(
              new Typed.ConstructAt(
                  span,
                  first.type(),
                  Trees.offset(Trees.load(first), size(i, span)),
                  sema.initialization.copy(element, listed.get(i)))));
    }
    boolean isFull =
        length instanceof Typed.IntegerConstant constant && constant.value() == listed.size();
    Typed filler =
        isFull
            ? new Typed.Uninitialized(span, element)
            : source == null
                ? sema.initialization.byDefault(element, span)
                : sema.initialization.byValue(element, span);
    if (!(filler instanceof Typed.Uninitialized)) {
      Typed index = save(size(listed.size(), span), fill);
      Typed construction =
          new Typed.ConstructAt(
              span, first.type(), Trees.offset(Trees.load(first), Trees.load(index)), filler);
      fill.add(
          loop(
              new Typed.Compare(span, Primitive.BOOL, CompareOp.LESS, Trees.load(index), count),
              construction,
              new Typed.Increment(span, Primitive.SIZE, Category.LVALUE, index, 1)));
    }
    steps.add(
        new Statement.If(
            span, sema.values.condition(first), new Statement.Block(span, fill), null));
    return new Typed.Statements(span, first.type(), steps, Trees.load(first));
  }

  Typed delete(Expr.Delete syntax, Scope scope) {
    Span span = syntax.span();
    Typed operand = sema.values.rvalue(sema.expressions.analyse(syntax.operand(), scope));
    if (!operand.type().isPointer()) throw Problem.NOT_A_POINTER.at(span, operand.type());
    Type type = operand.type().pointee();
    if (!type.isVoid()) sema.classes.requireComplete(type, span);
    sema.invocations.checkDestructible(type, span);
    List<Statement> steps = new ArrayList<>();
    List<Statement> work = new ArrayList<>();
    Typed pointer = Trees.load(save(operand, steps));
    Typed memory = reinterpret(pointer, RAW_POINTER);
    Function destructor = type.destructor();
    if (destructor != null && syntax.isArray()) {
      if (type instanceof ArrayType) {
        throw Problem.UNSUPPORTED.at(
            span, "deleting an array of arrays of objects with destructors");
      }
      Typed left = save(Trees.load(cookieOf(pointer)), work);
      Typed last = Trees.load(new Typed.Increment(span, Primitive.SIZE, Category.LVALUE, left, -1));
      work.add(
          loop(
              sema.values.condition(left),
              sema.invocations.destroy(Trees.dereference(Trees.offset(pointer, last)), false, span),
              null));
      memory = moveBytes(memory, -cookieBytes(type));
    } else if (destructor != null) {
      if (destructor.isVirtual) {
        memory =
            Trees.load(
                save(
                    new Typed.BuiltinCall(
                        span, RAW_POINTER, "__builtin_gpucc_complete_object", List.of(pointer)),
                    work));
      }
      work.add(evaluate(sema.invocations.destroy(Trees.dereference(pointer), true, span)));
    }
    work.add(
        evaluate(
            heapCall(
                syntax.isArray() ? "operator delete[]" : "operator delete",
                "free",
                syntax.global(),
                type,
                List.of(memory),
                scope,
                span)));
    steps.add(
        new Statement.If(
            span, sema.values.condition(pointer), new Statement.Block(span, work), null));
    return new Typed.Statements(span, Primitive.VOID, steps, null);
  }

  private Typed allocate(
      String name, Expr.New syntax, Type type, Typed bytes, List<Operand> placement, Scope scope) {
    if (placement.size() == 1
        && memberFunctions(name, syntax.global(), type, syntax.span()).isEmpty()
        && placement.getFirst() instanceof Typed place
        && Trees.decayed(place.type()).isPointer()
        && !hasOwnPlacement(name, List.of(bytes, place))) {
      return sema.values.rvalue(place);
    }
    List<Operand> arguments = new ArrayList<>(placement);
    arguments.addFirst(bytes);
    return heapCall(name, "malloc", syntax.global(), type, arguments, scope, syntax.span());
  }

  /**
   * Whether the program has a global placement function that suits better than the standard one.
   */
  private boolean hasOwnPlacement(String name, List<Operand> arguments) {
    OverloadSet set = new OverloadSet(sema, arguments.getLast().span());
    set.addAll(Lookup.functionsOf(sema.global.find(name, Scope.EVERYWHERE)), null, null, arguments);
    OverloadSet.Candidate best = set.best();
    return best != null
        && !best.function().span.isBundled()
        && !best.function().type.parameters().get(1).equals(RAW_POINTER);
  }

  private List<Meaning> memberFunctions(String name, boolean isGlobal, Type type, Span span) {
    return !isGlobal && type.innermostElement().unqualified() instanceof SourceClass owner
        ? Lookup.functionsOf(sema.lookup.member(owner, name, span))
        : List.of();
  }

  /** Calls the class's or the global allocation function, or else the C library's. */
  private Typed heapCall(
      String name,
      String fallback,
      boolean isGlobal,
      Type type,
      List<Operand> arguments,
      Scope scope,
      Span span) {
    List<Meaning> functions = memberFunctions(name, isGlobal, type, span);
    boolean isOwn = !functions.isEmpty();
    if (!isOwn) {
      functions = Lookup.functionsOf(sema.global.find(name, Scope.EVERYWHERE));
    }
    OverloadSet set = new OverloadSet(sema, span);
    set.addAll(functions, null, null, arguments);
    if (isOwn && !set.hasViable() && name.equals("operator delete")) {
      set.addAll(
          functions, null, null, List.of(arguments.getFirst(), size(Layouts.sizeOf(type), span)));
    }
    boolean mayFallBack = arguments.size() == 1 && (!isOwn || set.hasViable());
    set.retain(candidate -> candidate.function().target != Function.Target.HOST);
    if (!set.hasViable() && mayFallBack) {
      set.addAll(
          Lookup.functionsOf(sema.global.find(fallback, Scope.EVERYWHERE)), null, null, arguments);
    }
    set.isUnevaluated = scope.isUnevaluated;
    if (!set.hasViable() && scope.isUnevaluated && mayFallBack) {
      return new Typed.Zero(span, RAW_POINTER);
    }
    return sema.invocations.build(
        set.require(Problem.NO_MATCHING_FUNCTION, Problem.AMBIGUOUS_CALL, name), null, false, span);
  }

  private static long cookieBytes(Type element) {
    return element.destructor() == null ? 0 : Math.max(COOKIE_BYTES, Layouts.alignOf(element));
  }

  private static Typed cookieOf(Typed first) {
    return Trees.dereference(
        reinterpret(moveBytes(first, -COOKIE_BYTES), new PointerType(Primitive.SIZE)));
  }

  private static Typed moveBytes(Typed pointer, long bytes) {
    return reinterpret(
        Trees.offset(
            reinterpret(pointer, BYTE_POINTER),
            Trees.integer(pointer.span(), Primitive.LONG, bytes)),
        pointer.type());
  }

  private static Typed reinterpret(Typed pointer, Type type) {
    return pointer.type().equals(type) ? pointer : Trees.cast(CastKind.REINTERPRET, type, pointer);
  }

  private static Typed size(long value, Span span) {
    return Trees.integer(span, Primitive.SIZE, value);
  }

  private static Typed binary(BinaryOp op, Typed left, Typed right) {
    return new Typed.Binary(left.span(), left.type(), op, left, right);
  }

  private static Statement evaluate(Typed value) {
    return new Statement.Evaluate(value.span(), value);
  }

  private static Statement loop(Typed condition, Typed body, @Nullable Typed step) {
    return new Statement.Loop(
        body.span(), condition, evaluate(body), step, true, Statement.Loop.NO_HINT);
  }
}
