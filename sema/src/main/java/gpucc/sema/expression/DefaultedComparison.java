package gpucc.sema.expression;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.source.Span;
import gpucc.sema.expression.Orderings.Strength;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Variable;
import gpucc.sema.overload.SpecialMembers;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.CompareOp;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Defines a defaulted comparison. Like a special member, it is deleted if that fails. */
public final class DefaultedComparison {
  private final ExpressionContext sema;
  private final SourceFunction function;
  private final Scope scope;
  private final Span span;

  /** The result of {@code <=>} as it is declared, or null if it is deduced. */
  private final @Nullable Strength declared;

  private Strength weakest = Strength.STRONG;

  /** The byte of the latest {@code <=>}. */
  private final Variable outcome;

  private DefaultedComparison(ExpressionContext sema, SourceFunction function, Scope scope) {
    this.sema = sema;
    this.function = function;
    this.scope = scope;
    this.span = function.span;
    this.declared = sema.orderings.strengthOf(function.type.result());
    this.outcome = Trees.saved(Trees.integer(span, Orderings.VALUE, 0));
  }

  public static FunctionBody define(ExpressionContext sema, SourceFunction function) {
    SourceClass type =
        (SourceClass) function.type.parameters().getFirst().nonReference().unqualified();
    sema.classes.requireComplete(type, function.span);
    Scope scope = type.scope().trial();
    List<Variable> parameters = SpecialMembers.parametersOf(function);
    Typed left =
        function.hasThis()
            ? Trees.self(type.qualified(Qualifier.CONST), function.span)
            : Trees.reference(parameters.getFirst(), function.span);
    Typed right = Trees.reference(parameters.getLast(), function.span);
    List<Statement> steps =
        new DefaultedComparison(sema.viewedFrom(scope), function, scope).steps(left, right);
    return new FunctionBody(
        parameters, List.of(), List.of(), new Statement.Block(function.span, steps));
  }

  private List<Statement> steps(Typed left, Typed right) {
    BinaryOperator operator = Objects.requireNonNull(SpecialMembers.comparisonOf(function));
    BinaryOperator primary = Orderings.primaryOf(operator);
    if (operator != primary) {
      Operand result =
          sema.operators.fromPrimary(operator, compare(primary, left, right), false, scope);
      return List.of(
          new Statement.Return(span, sema.initialization.copy(function.type.result(), result)));
    }
    List<Statement> steps = new ArrayList<>(List.of(new Statement.Declare(span, outcome)));
    addParts(primary, left, right, steps);
    Typed value = Trees.load(outcome);
    Typed result =
        primary == BinaryOperator.EQUAL
            ? isUndecided()
            : sema.orderings.holding(Objects.requireNonNullElse(declared, weakest), value);
    if (Patterns.hasPlaceholder(function.type.result())) {
      function.type = function.type.withResult(result.type());
    }
    steps.add(new Statement.Return(span, sema.initialization.copy(function.type.result(), result)));
    return steps;
  }

  private Typed isUndecided() {
    return new Typed.Compare(
        span,
        Primitive.BOOL,
        CompareOp.EQUAL,
        Trees.load(outcome),
        Trees.integer(span, Orderings.VALUE, 0));
  }

  private void addParts(BinaryOperator operator, Typed left, Typed right, List<Statement> steps) {
    ClassType type = (ClassType) left.type().unqualified();
    for (ClassType.Base base : type.bases) {
      steps.add(
          part(
              operator,
              sema.classes.toOwnBase(left, base.type()),
              sema.classes.toOwnBase(right, base.type())));
    }
    for (Field field : type.fields) {
      if (field.isPadding()) continue;
      if (type.isUnion || field.type.isReference()) {
        throw Problem.INVALID_OPERANDS.at(
            field.span, operator.symbol(), "the member '" + field.name + "'");
      }
      Typed mine = Trees.member(left, field, span);
      Typed theirs = Trees.member(right, field, span);
      if (field.name.isEmpty()) addParts(operator, mine, theirs, steps);
      else steps.add(part(operator, mine, theirs));
    }
  }

  /** Compares two subobjects, unless earlier ones differed. */
  private Statement part(BinaryOperator operator, Typed left, Typed right) {
    if (left.type() instanceof ArrayType array) {
      Variable index = Trees.saved(Trees.integer(span, Primitive.LONG, 0));
      return Trees.countUp(
          index,
          Trees.integer(span, Primitive.LONG, array.length()),
          part(operator, element(left, index), element(right, index)));
    }
    Typed value =
        operator == BinaryOperator.EQUAL
            ? Trees.cast(
                CastKind.ARITHMETIC,
                Orderings.VALUE,
                new Typed.Not(span, Primitive.BOOL, holds(operator, left, right)))
            : order(left, right);
    Typed update = new Typed.Assign(span, Orderings.VALUE, Trees.reference(outcome, span), value);
    return new Statement.If(span, isUndecided(), new Statement.Evaluate(span, update), null);
  }

  private Typed element(Typed array, Variable index) {
    return Trees.dereference(Trees.offset(sema.values.rvalue(array), Trees.load(index)));
  }

  private Typed order(Typed left, Typed right) {
    Typed result;
    try {
      result = compare(BinaryOperator.THREE_WAY, left, right);
    } catch (SemanticError error) {
      error.rethrowIfHard();
      if (declared == null) throw error;
      return Orderings.valueOf(
          declared,
          holds(BinaryOperator.EQUAL, left, right),
          holds(BinaryOperator.LESS, left, right),
          holds(BinaryOperator.LESS, right, left));
    }
    if (declared != null) {
      return Orderings.valueOf(
          sema.initialization.direct(function.type.result(), List.of(result), span));
    }
    Strength strength = sema.orderings.strengthOf(result.type());
    if (strength == null) throw Problem.CANNOT_DEDUCE_AUTO.at(span, "auto", Trees.describe(result));
    if (strength.compareTo(weakest) > 0) weakest = strength;
    return Orderings.valueOf(result);
  }

  private Typed holds(BinaryOperator operator, Typed left, Typed right) {
    return sema.values.condition(compare(operator, left, right));
  }

  private Typed compare(BinaryOperator operator, Typed left, Typed right) {
    return Untyped.typed(sema.operators.binary(operator, left, right, scope, span));
  }
}
