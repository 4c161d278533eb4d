package gpucc.sema.expression;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.UnaryOperator;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.Entity;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.overload.OverloadSet;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Operator expressions: it chooses between the user's overloads and the built-in meaning. */
public final class Operators {
  /** What a built-in operator does with its first operand. */
  private enum Use {
    READ,
    COMPARED,
    MODIFIED
  }

  private final ExpressionContext sema;
  private final BuiltinOperators builtin;

  Operators(ExpressionContext sema) {
    this.sema = sema;
    this.builtin = new BuiltinOperators(sema);
  }

  Operand binary(Expr.Binary syntax, Scope scope) {
    Operand left = sema.expressions.operand(syntax.left(), scope);
    return binary(
        syntax.operator(),
        left,
        sema.expressions.operand(syntax.right(), scope),
        scope,
        syntax.span());
  }

  public Operand binary(
      BinaryOperator operator, Operand left, Operand right, Scope scope, Span span) {
    if (!isUserType(left) && !isUserType(right)) return builtin.binary(operator, left, right, span);
    if (operator == BinaryOperator.MEMBER_POINTER) {
      return builtin.binary(operator, left, right, span);
    }
    if (operator == BinaryOperator.ASSIGN) {
      Typed target = Untyped.typed(left);
      if (!(target.type().unqualified() instanceof SourceClass type)) {
        return builtin.binary(operator, left, right, span);
      }
      sema.classes.requireComplete(type, span);
      if (type.isPlain
          && right instanceof Typed value
          && value.type().unqualified() == type
          && !target.type().isConst()) {
        return new Typed.Assign(
            span,
            target.type(),
            Trees.materialize(target),
            value.isGlvalue() ? Trees.load(value) : value);
      }
    }
    List<Operand> operands = List.of(left, right);
    OverloadSet set =
        candidates(
            "operator".concat(operator.symbol()),
            operands,
            operator != BinaryOperator.ASSIGN,
            scope,
            span);
    if (operator.isComparison() && sema.unit.isCxx20()) {
      addRewritten(set, operator, operands, scope, span);
    }
    boolean hasClass = isClass(left) || isClass(right);
    if (!set.hasViable() && (!hasClass || operator == BinaryOperator.COMMA)) {
      return builtin.binary(operator, left, right, span);
    }
    if (operator == BinaryOperator.LOGICAL_AND || operator == BinaryOperator.LOGICAL_OR) {
      set.addBuiltin(List.of(Primitive.BOOL, Primitive.BOOL), operands);
    } else if (operator != BinaryOperator.COMMA && operator != BinaryOperator.ASSIGN) {
      addBuiltins(
          set,
          operands,
          operator.isAssignment()
              ? Use.MODIFIED
              : operator.isComparison() ? Use.COMPARED : Use.READ,
          (one, other) -> builtin.binary(operator, one, other, span));
    }
    // Like g++, it lets an operator that is right in C++17 win an ambiguity with a reversed one.
    if (sema.unit.isCxx20() && set.best() == null) {
      set.prefer(it -> it.rewriting() != OverloadSet.Rewriting.REVERSED);
    }
    OverloadSet.Candidate best = choose(set, operator.symbol(), operands, span);
    if (best.rewriting() != OverloadSet.Rewriting.NONE) {
      return rewritten(operator, best, operands, scope, span);
    }
    if (best.callee != null) return call(best, left, span);
    if (!hasClass) return builtin.binary(operator, left, right, span);
    List<Typed> converted = best.arguments();
    return builtin.binary(
        operator, isClass(left) ? converted.get(0) : left, converted.get(1), span);
  }

  private void addRewritten(
      OverloadSet set, BinaryOperator operator, List<Operand> operands, Scope scope, Span span) {
    BinaryOperator primary = Orderings.primaryOf(operator);
    String name = "operator".concat(primary.symbol());
    if (primary != operator) {
      set.adopt(candidates(name, operands, true, scope, span), OverloadSet.Rewriting.REWRITTEN);
    }
    set.adopt(
        candidates(name, operands.reversed(), true, scope, span), OverloadSet.Rewriting.REVERSED);
  }

  private Operand rewritten(
      BinaryOperator operator,
      OverloadSet.Candidate best,
      List<Operand> operands,
      Scope scope,
      Span span) {
    boolean isReversed = best.rewriting() == OverloadSet.Rewriting.REVERSED;
    return fromPrimary(
        operator, call(best, operands.get(isReversed ? 1 : 0), span), isReversed, scope);
  }

  /** A comparison, given the result of {@code ==} or {@code <=>} on its operands. */
  Operand fromPrimary(BinaryOperator operator, Typed result, boolean isReversed, Scope scope) {
    Span span = result.span();
    if (Orderings.primaryOf(operator) == BinaryOperator.THREE_WAY) {
      // The library takes only the literal, as a null pointer.
      Typed zero =
          Trees.integer(new Token(TokenKind.NUMBER, "0", 0, span.point()).span(), Primitive.INT, 0);
      return binary(operator, isReversed ? zero : result, isReversed ? result : zero, scope, span);
    }
    if (!result.type().is(Primitive.BOOL)) {
      throw Problem.NO_CONVERSION.at(span, result.type(), Primitive.BOOL);
    }
    return operator == BinaryOperator.EQUAL
        ? result
        : builtin.unary(UnaryOperator.NOT, result, span);
  }

  Operand unary(Expr.Unary syntax, Scope scope) {
    UnaryOperator operator = syntax.operator();
    Span span = syntax.span();
    if (operator != UnaryOperator.ADDRESS) {
      return unary(
          operator,
          sema.addresses.resolve(sema.expressions.operand(syntax.operand(), scope)),
          scope,
          span);
    }
    Operand operand =
        syntax.operand() instanceof Expr.Id id
            ? sema.names.resolve(id.name(), scope, true)
            : sema.expressions.operand(syntax.operand(), scope);
    if (operand instanceof Untyped.Overloads it) {
      return new Untyped.Overloads(
          span, it.name(), it.functions(), it.arguments(), it.object(), it.qualifier(), true);
    }
    return operand instanceof Typed.MemberPointer && syntax.operand() instanceof Expr.Id
        ? operand
        : unary(operator, Untyped.typed(operand), scope, span);
  }

  public Typed unary(UnaryOperator operator, Typed operand, Scope scope, Span span) {
    if (!isUserType(operand)) return builtin.unary(operator, operand, span);
    boolean isPostfix =
        operator == UnaryOperator.POST_INCREMENT || operator == UnaryOperator.POST_DECREMENT;
    List<Operand> operands =
        isPostfix ? List.of(operand, Trees.integer(Span.NONE, Primitive.INT, 0)) : List.of(operand);
    OverloadSet set = candidates("operator".concat(operator.symbol()), operands, true, scope, span);
    if (!set.hasViable() && (!isClass(operand) || operator == UnaryOperator.ADDRESS)) {
      return builtin.unary(operator, operand, span);
    }
    if (operator == UnaryOperator.NOT) {
      set.addBuiltin(List.of(Primitive.BOOL), operands);
    } else if (operator != UnaryOperator.ADDRESS) {
      boolean modifies =
          isPostfix
              || operator == UnaryOperator.PRE_INCREMENT
              || operator == UnaryOperator.PRE_DECREMENT;
      addBuiltins(
          set,
          operands,
          modifies ? Use.MODIFIED : Use.READ,
          (one, _) -> builtin.unary(operator, one, span));
    }
    OverloadSet.Candidate best = choose(set, operator.symbol(), List.of(operand), span);
    return best.callee != null
        ? call(best, operand, span)
        : builtin.unary(operator, best.arguments().getFirst(), span);
  }

  Typed subscript(Typed base, Operand index, Scope scope, Span span) {
    if (!isClass(base)) {
      Typed position = Untyped.typed(index);
      if (isClass(position) && Promotions.isIntegral(base.type())) {
        for (Type type : sema.values.operandTypes(position, false)) {
          if (type.isPointer()) {
            return builtin.subscript(base, sema.initialization.copy(type, position), span);
          }
        }
      }
      return builtin.subscript(
          base, isClass(position) ? sema.values.toIntegral(position) : position, span);
    }
    List<Operand> operands = List.of(base, index);
    OverloadSet set = candidates("operator[]", operands, false, scope, span);
    if (!set.hasViable()) {
      addBuiltins(set, operands, Use.READ, (one, other) -> builtin.subscript(one, other, span));
    }
    OverloadSet.Candidate best = choose(set, "[]", operands, span);
    if (best.callee != null) return call(best, base, span);
    List<Typed> converted = best.arguments();
    return builtin.subscript(converted.get(0), converted.get(1), span);
  }

  Typed builtinAddress(Typed operand, Span span) {
    return builtin.unary(UnaryOperator.ADDRESS, operand, span);
  }

  private static boolean isClass(Operand operand) {
    return operand instanceof Typed typed && typed.type().isClass();
  }

  private static boolean isUserType(Operand operand) {
    return operand instanceof Typed typed && typed.type().unqualified() instanceof Entity;
  }

  private OverloadSet candidates(
      String name, List<Operand> operands, boolean withFree, Scope scope, Span span) {
    OverloadSet set = new OverloadSet(sema, span);
    set.isUnevaluated = scope.isUnevaluated;
    if (operands.getFirst() instanceof Typed object
        && object.type().unqualified() instanceof SourceClass type) {
      sema.classes.define(type);
      if (type.state != SourceClass.State.DECLARED) {
        set.addAll(
            Lookup.functionsOf(sema.lookup.member(type, name, span)),
            null,
            object,
            operands.subList(1, operands.size()));
      }
    }
    if (!withFree) return set;
    List<Meaning> ordinary =
        sema.lookup.unqualified(
            name, scope.namespaceOrBlock(name), Scope.position(span), false, Lookup.Want.ANY);
    set.addAll(
        sema.lookup.withAssociated(ordinary, name, operands, scope, span), null, null, operands);
    if (!isClass(operands.getFirst()) && !isClass(operands.getLast())) {
      set.retain(candidate -> takesEnumeration(candidate.function(), operands));
    }
    return set;
  }

  private static boolean takesEnumeration(Function function, List<Operand> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (isUserType(operands.get(i))
          && function
              .type
              .parameters()
              .get(i)
              .nonReference()
              .unqualified()
              .equals(((Typed) operands.get(i)).type().unqualified())) {
        return true;
      }
    }
    return false;
  }

  /** Adds a built-in candidate for each choice of operand types that {@code attempt} accepts. */
  private void addBuiltins(
      OverloadSet set, List<Operand> operands, Use use, BiConsumer<Typed, Typed> attempt) {
    if (!(operands.getFirst() instanceof Typed first)
        || !(operands.getLast() instanceof Typed last)) {
      return;
    }
    Set<List<Type>> added = new HashSet<>();
    List<Type> rights =
        operands.size() == 1 ? List.of(Primitive.INT) : sema.values.operandTypes(last, false);
    for (Type left :
        rights.isEmpty() ? rights : sema.values.operandTypes(first, use == Use.MODIFIED)) {
      for (Type right : rights) {
        // Two enumerations are compared as such; anywhere else an enumeration is promoted.
        if ((left instanceof EnumType || right instanceof EnumType)
            && (use != Use.COMPARED || !left.equals(right))) {
          continue;
        }
        // GNU's arithmetic on "void *" makes no candidate.
        if (use != Use.COMPARED
            && operands.size() == 2
            && (pointsToVoid(left) || pointsToVoid(right))) {
          continue;
        }
        try {
          boolean keepsNull = left.isPointer() && Trees.isNullConstant(last) && !right.isPointer();
          attempt.accept(
              Trees.imagined(left, first.span()),
              keepsNull ? last : Trees.imagined(right, last.span()));
          List<Type> parameters =
              operands.size() == 1
                  ? List.of(left)
                  : use == Use.COMPARED
                      ? List.of(left, right)
                      : List.of(besides(left, right), besides(right, left));
          if (added.add(parameters)) set.addBuiltin(parameters, operands);
        } catch (SemanticError error) {
          error.rethrowIfHard();
        }
      }
    }
  }

  /** The built-in operators move a pointer only by a {@code ptrdiff_t}. */
  private static Type besides(Type operand, Type other) {
    return operand.isInteger() && other.nonReference().isPointer() ? Primitive.PTRDIFF : operand;
  }

  private static boolean pointsToVoid(Type type) {
    return type.nonReference().isPointer() && type.nonReference().pointee().isVoid();
  }

  private static OverloadSet.Candidate choose(
      OverloadSet set, String symbol, List<Operand> operands, Span span) {
    OverloadSet.Candidate best = set.best();
    if (best != null) return best;
    String types =
        Trees.describe(operands.getFirst())
            + (operands.size() > 1 ? " and " + Trees.describe(operands.get(1)) : "");
    throw set.withCandidates(
        (set.hasViable() ? Problem.AMBIGUOUS_OPERATOR : Problem.INVALID_OPERANDS)
            .at(span, symbol, types));
  }

  private Typed call(OverloadSet.Candidate best, Operand first, Span span) {
    Typed object = first instanceof Typed typed ? typed : null;
    sema.access.checkFunction(best.function(), object, null, span);
    Typed call = sema.invocations.build(best, object, true, span);
    if (call.type().unqualified() instanceof SourceClass result && !call.isGlvalue()) {
      sema.classes.define(result);
    }
    return call;
  }
}
