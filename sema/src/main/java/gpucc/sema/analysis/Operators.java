package gpucc.sema.analysis;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.UnaryOperator;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Operator expressions: it chooses between the user's overloads and the built-in meaning. */
final class Operators {
  /** What a built-in operator does with its first operand. */
  private enum Use {
    READ,
    COMPARED,
    MODIFIED
  }

  private final Analyzer sema;
  private final BuiltinOperators builtin;

  Operators(Analyzer sema) {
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

  Operand binary(BinaryOperator operator, Operand left, Operand right, Scope scope, Span span) {
    if (!isUserType(left) && !isUserType(right)) return builtin.binary(operator, left, right, span);
    if (operator == BinaryOperator.MEMBER_POINTER) {
      return builtin.binary(operator, left, right, span);
    }
    if (operator == BinaryOperator.ASSIGN) {
      Typed target = sema.expressions.typed(left);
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
    OverloadSet.Candidate best = choose(set, operator.symbol(), operands, span);
    if (best.callee != null) return call(best, left, span);
    if (!hasClass) return builtin.binary(operator, left, right, span);
    List<Typed> converted = best.arguments();
    return builtin.binary(
        operator, isClass(left) ? converted.get(0) : left, converted.get(1), span);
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
        : unary(operator, sema.expressions.typed(operand), scope, span);
  }

  Typed unary(UnaryOperator operator, Typed operand, Scope scope, Span span) {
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
      Typed position = sema.expressions.typed(index);
      if (isClass(position) && Promotions.isIntegral(base.type())) {
        for (Type type : operandTypes(position, false)) {
          if (type.isPointer()) {
            return builtin.subscript(base, sema.initialization.copy(type, position), span);
          }
        }
      }
      return builtin.subscript(base, isClass(position) ? toIntegral(position) : position, span);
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

  /** Converts a class to the one integer or enumeration type that it converts to. */
  Typed toIntegral(Typed value) {
    List<Type> types = operandTypes(value, false);
    if (types.removeIf(type -> !type.isIntegerOrEnum()) && types.isEmpty()) {
      throw Problem.NOT_AN_INTEGER.at(value.span(), "this operand", value.type());
    }
    return sema.initialization.copy(
        types.isEmpty() || types.size() > 2 ? Primitive.LONG : types.getFirst(), value);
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
    List<Type> rights = operands.size() == 1 ? List.of(Primitive.INT) : operandTypes(last, false);
    for (Type left : rights.isEmpty() ? rights : operandTypes(first, use == Use.MODIFIED)) {
      for (Type right : rights) {
        // Two enumerations are compared as such; anywhere else an enumeration is promoted.
        if ((left instanceof EnumType || right instanceof EnumType)
            && (use != Use.COMPARED || !left.equals(right))) {
          continue;
        }
        try {
          boolean keepsNull = left.isPointer() && Trees.isNullConstant(last) && !right.isPointer();
          attempt.accept(
              Trees.imagined(left, first.span()),
              keepsNull ? last : Trees.imagined(right, last.span()));
          set.addBuiltin(operands.size() == 1 ? List.of(left) : List.of(left, right), operands);
        } catch (SemanticError error) {
          error.rethrowIfHard();
        }
      }
    }
  }

  /** The types that an operand could have in a built-in operator. */
  List<Type> operandTypes(Typed operand, boolean isModified) {
    List<Type> sources = new ArrayList<>();
    if (operand.type().unqualified() instanceof SourceClass type) {
      for (Meaning meaning : sema.conversions.conversionFunctions(type)) {
        if (meaning instanceof SourceFunction function && !function.isExplicit) {
          sources.add(sema.bodies.resultOf(function, operand.span()));
        }
      }
    } else {
      sources.add(new ReferenceType(operand.type(), false));
    }
    List<Type> types = new ArrayList<>();
    for (Type source : sources) {
      Type value = Trees.decayed(source.nonReference());
      if (value.isClass() || (isModified && !source.isReference())) continue;
      Type type =
          isModified ? source : Promotions.isNumber(value) ? Promotions.promote(value) : value;
      if (!types.contains(type)) types.add(type);
      if (value instanceof EnumType && !isModified && !types.contains(value)) types.add(value);
    }
    return types;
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
    Typed call = sema.calls.build(best, object, true, span);
    if (call.type().unqualified() instanceof SourceClass result && !call.isGlvalue()) {
      sema.classes.define(result);
    }
    return call;
  }
}
