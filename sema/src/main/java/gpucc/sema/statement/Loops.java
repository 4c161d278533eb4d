package gpucc.sema.statement;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.UnaryOperator;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Label;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loop statements, which all become {@link Statement.Loop}. */
final class Loops {
  private final StatementContext sema;

  Loops(StatementContext sema) {
    this.sema = sema;
  }

  Statement analyse(Stmt syntax, Scope scope, List<Statement> out, int unroll) {
    Span span = syntax.span();
    return switch (syntax) {
      case Stmt.While loop -> loop(span, loop.condition(), null, loop.body(), scope, unroll);
      case Stmt.For loop -> {
        if (loop.init() != null) sema.statements.add(loop.init(), scope, out);
        yield loop(span, loop.condition(), loop.step(), loop.body(), scope, unroll);
      }
      case Stmt.DoWhile loop -> {
        Statement body = loopBody(loop.body(), scope, null);
        Typed test = sema.values.condition(sema.expressions.analyse(loop.condition(), scope));
        yield new Statement.Loop(span, test, body, null, false, unroll);
      }
      default -> rangeLoop((Stmt.RangeFor) syntax, scope, out, unroll);
    };
  }

  /** A hint is only a hint: as with nvcc, one that is not a positive constant is ignored. */
  int unrollHint(List<Attribute> attributes, Scope scope, int otherwise) {
    for (Attribute attribute : attributes) {
      if (attribute.name().equals("nounroll")) return 1;
      if (!attribute.name().equals("unroll") && !attribute.name().equals("opencl_unroll_hint")) {
        continue;
      }
      if (attribute.arguments().isEmpty()) return Statement.Loop.UNROLL_FULLY;
      try {
        return Math.clamp(
            sema.constants.integer(attribute.arguments().getFirst(), scope, "an unroll count"),
            Statement.Loop.NO_HINT,
            Integer.MAX_VALUE);
      } catch (SemanticError notConstant) {
        return otherwise;
      }
    }
    return otherwise;
  }

  private Statement loop(
      Span span,
      Stmt.@Nullable Condition condition,
      @Nullable Expr step,
      Stmt body,
      Scope scope,
      int unroll) {
    List<Statement> turn = new ArrayList<>(0);
    Typed test =
        condition == null
            ? null
            : Statements.recovering(
                scope, () -> sema.values.condition(sema.statements.tested(condition, scope, turn)));
    Typed next =
        step == null
            ? null
            : Statements.recovering(
                scope, () -> sema.values.discard(sema.expressions.operand(step, scope)));
    if (test == null || turn.isEmpty()) {
      return new Statement.Loop(span, test, loopBody(body, scope, null), next, true, unroll);
    }
    // A variable that the condition declares is made anew in each turn, and outlives the step.
    Label beforeStep =
        next != null
                && turn.getFirst() instanceof Statement.Declare(_, Variable variable)
                && variable.type.destructor() != null
            ? new Label("step")
            : null;
    turn.add(
        new Statement.If(span, test, loopBody(body, scope, beforeStep), new Statement.Break(span)));
    if (next != null && beforeStep != null) {
      turn.add(new Statement.Labeled(span, beforeStep));
      turn.add(new Statement.Evaluate(span, next));
    }
    return new Statement.Loop(
        span,
        null,
        new Statement.Block(span, turn),
        beforeStep == null ? next : null,
        true,
        unroll);
  }

  private Statement loopBody(Stmt body, Scope scope, @Nullable Label continueAt) {
    FunctionContext context = Statements.context(scope);
    Label outer = context.continueAt;
    context.continueAt = continueAt;
    context.loopDepth++;
    context.breakableDepth++;
    Statement statement = sema.statements.nested(body, scope);
    context.loopDepth--;
    context.breakableDepth--;
    context.continueAt = outer;
    return statement;
  }

  private Statement rangeLoop(Stmt.RangeFor syntax, Scope scope, List<Statement> out, int unroll) {
    if (syntax.init() != null) sema.statements.add(syntax.init(), scope, out);
    Span span = syntax.range().span();
    Operand written = sema.expressions.operand(syntax.range(), scope);
    if (written instanceof Untyped.Braced list && !list.elements().isEmpty()) {
      Type element = Trees.decayed(sema.addresses.resolve(list.elements().getFirst()).type());
      written = sema.lists.initialize(new ArrayType(element, ArrayType.UNKNOWN), list, false);
    }
    Typed range =
        sema.locals.hidden(
            new ReferenceType(DependentType.Placeholder.AUTO, true), written, scope, out);
    Typed position =
        sema.locals.hidden(
            DependentType.Placeholder.AUTO, bound(range, "begin", scope), scope, out);
    Typed end =
        sema.locals.hidden(DependentType.Placeholder.AUTO, bound(range, "end", scope), scope, out);
    Typed test =
        sema.values.condition(
            Untyped.typed(
                sema.operators.binary(BinaryOperator.NOT_EQUAL, position, end, scope, span)));
    Typed step =
        sema.values.discard(
            sema.operators.unary(UnaryOperator.PRE_INCREMENT, position, scope, span));
    Scope inner = scope.block();
    List<Statement> turn = new ArrayList<>();
    sema.locals.declareFrom(
        syntax.variable(),
        sema.operators.unary(UnaryOperator.DEREFERENCE, position, scope, span),
        inner,
        turn);
    turn.add(loopBody(syntax.body(), inner, null));
    return new Statement.Loop(
        syntax.span(), test, new Statement.Block(span, turn), step, true, unroll);
  }

  private Typed bound(Typed range, String which, Scope scope) {
    Span span = range.span();
    if (range.type() instanceof ArrayType array) {
      sema.classes.requireComplete(array, span);
      Typed first = sema.values.rvalue(range);
      return which.equals("begin")
          ? first
          : Trees.offset(first, Trees.integer(span, Primitive.LONG, array.length()));
    }
    if (range.type().unqualified() instanceof EnumType) {
      return sema.calls.associated(which, null, range, scope);
    }
    if (!(range.type().unqualified() instanceof SourceClass type)) {
      throw Problem.NOT_A_RANGE.at(span, range.type());
    }
    boolean hasMembers =
        !sema.lookup.member(type, "begin", span).isEmpty()
            && !sema.lookup.member(type, "end", span).isEmpty();
    return hasMembers
        ? sema.calls.member(range, which, null, List.of(), scope)
        : sema.calls.associated(which, null, range, scope);
  }
}
