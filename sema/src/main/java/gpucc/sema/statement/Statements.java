package gpucc.sema.statement;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.expression.BuiltinOperators;
import gpucc.sema.expression.Expressions;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.FunctionContext;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Label;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Analyses statements. An error abandons only the statement that it is in. */
public final class Statements {
  private final StatementContext sema;

  Statements(StatementContext sema) {
    this.sema = sema;
  }

  static FunctionContext context(Scope scope) {
    return Objects.requireNonNull(scope.function);
  }

  Statement.Block block(Stmt.Compound syntax, Scope outer) {
    return new Statement.Block(syntax.span(), scoped(syntax.statements(), outer.block()));
  }

  private List<Statement> scoped(List<Stmt> syntax, Scope scope) {
    List<Variable> live = context(scope).live;
    int before = live.size();
    List<Statement> out = new ArrayList<>(syntax.size());
    for (Stmt statement : syntax) add(statement, scope, out);
    while (live.size() > before) live.removeLast();
    return out;
  }

  /** A statement that is a scope of its own. */
  Statement nested(Stmt syntax, Scope scope) {
    return syntax instanceof Stmt.Compound compound
        ? block(compound, scope)
        : new Statement.Block(syntax.span(), scoped(List.of(syntax), scope.block()));
  }

  void add(Stmt syntax, Scope scope, List<Statement> out) {
    try {
      sema.viewedFrom(scope).statements.analyse(syntax, scope, out, Statement.Loop.NO_HINT);
    } catch (SemanticError error) {
      context(scope).errors.add(error);
    }
  }

  private void analyse(Stmt syntax, Scope scope, List<Statement> out, int unroll) {
    Span span = syntax.span();
    FunctionContext context = context(scope);
    switch (syntax) {
      case Stmt.Expression(_, Expr.Call call) when declaresInParentheses(call, scope) ->
          throw Problem.UNSUPPORTED.at(span, "a variable's name in parentheses after this type");
      case Stmt.Expression statement ->
          out.add(
              new Statement.Evaluate(
                  span,
                  sema.values.discard(sema.expressions.operand(statement.expression(), scope))));
      case Stmt.Declaration statement -> {
        for (Decl declaration : statement.declarations()) {
          sema.locals.declare(declaration, scope, out);
        }
      }
      case Stmt.Compound compound -> out.add(block(compound, scope));
      case Stmt.Return statement -> {
        Operand value =
            statement.value() == null ? null : sema.expressions.operand(statement.value(), scope);
        context.exits.add(
            new FunctionContext.Exit(
                out,
                out.size(),
                value instanceof Typed.VariableRef local ? local.variable() : null));
        out.add(new Statement.Return(span, result(statement, value, context)));
      }
      case Stmt.If _, Stmt.For _, Stmt.While _, Stmt.DoWhile _, Stmt.RangeFor _, Stmt.Switch _ ->
          out.add(controlled(syntax, scope.block(), unroll));
      case Stmt.Attributed statement ->
          analyse(
              statement.body(),
              scope,
              out,
              sema.loops.unrollHint(statement.attributes(), scope, unroll));
      case Stmt.Case _, Stmt.Default _, Stmt.Labeled _ -> labeled(syntax, scope, out);
      case Stmt.Break _ -> {
        if (context.breakableDepth == 0) {
          throw Problem.MISPLACED_STATEMENT.at(span, "break", "a loop or switch");
        }
        out.add(new Statement.Break(span));
      }
      case Stmt.Continue _ -> {
        if (context.loopDepth == 0) {
          throw Problem.MISPLACED_STATEMENT.at(span, "continue", "a loop");
        }
        out.add(
            context.continueAt == null
                ? new Statement.Continue(span)
                : new Statement.Goto(span, context.continueAt));
      }
      case Stmt.Goto jump -> {
        context.gotos.add(new FunctionContext.Place(span, jump.label(), List.copyOf(context.live)));
        out.add(new Statement.Goto(span, context.labels.computeIfAbsent(jump.label(), Label::new)));
      }
      case Stmt.Asm asm ->
          out.add(
              new Statement.Asm(
                  span,
                  asm.template(),
                  asm.isVolatile(),
                  asmOperands(asm.outputs(), scope, true),
                  asmOperands(asm.inputs(), scope, false),
                  asm.clobbers()));
      case Stmt.Try attempt -> {
        Expressions.requireConstexpr(scope, span, "try");
        add(attempt.body(), scope, out);
      }
      case Stmt.Invalid _ -> poisonUnknownNames(span, scope);
      case Stmt.Empty _ -> {}
    }
  }

  /** In {@code Traits<int>::type (name);} the parser may not have known that it had a type. */
  private boolean declaresInParentheses(Expr.Call call, Scope scope) {
    return call.callee() instanceof Expr.Id(_, Name callee)
        && callee.isQualified()
        && call.arguments().size() == 1
        && call.arguments().getFirst() instanceof Expr.Id(_, Name argument)
        && !argument.isQualified()
        && sema.expressions.operand(call.callee(), scope) instanceof Untyped.TypeName;
  }

  /** A statement with a syntax error may have been meant to declare its names. */
  private void poisonUnknownNames(Span statement, Scope scope) {
    for (Token token : sema.unit.tokensOf(statement)) {
      if (token.is(TokenKind.IDENTIFIER)
          && sema.lookup
              .unqualified(token.text(), scope, token.index(), false, Lookup.Want.ANY)
              .isEmpty()) {
        scope.add(token.text(), new Meanings.Poison(Problem.ALREADY_REPORTED.at(statement)));
      }
    }
  }

  /** A part of a statement's head. After an error in it, the statement's body is still checked. */
  static Typed recovering(Scope scope, Supplier<Typed> analysis) {
    try {
      return analysis.get();
    } catch (SemanticError error) {
      context(scope).errors.add(error);
      return Trees.bool(Span.NONE, true);
    }
  }

  /** A selection or loop, inside a block that holds the variables which its head declares. */
  private Statement controlled(Stmt syntax, Scope scope, int unroll) {
    List<Variable> live = context(scope).live;
    int before = live.size();
    List<Statement> out = new ArrayList<>(2);
    Span span = syntax.span();
    try {
      out.add(
          switch (syntax) {
            case Stmt.If statement -> selection(statement, scope, out);
            case Stmt.Switch statement -> dispatch(statement, scope, out);
            default -> sema.loops.analyse(syntax, scope, out, unroll);
          });
    } finally {
      while (live.size() > before) live.removeLast();
    }
    return out.size() == 1 ? out.getFirst() : new Statement.Block(span, out);
  }

  Typed tested(Stmt.Condition condition, Scope scope, List<Statement> out) {
    if (condition instanceof Stmt.Condition.Value(Expr expression)) {
      return sema.addresses.resolve(sema.expressions.operand(expression, scope));
    }
    Decl.Variable declaration = ((Stmt.Condition.Declared) condition).variable();
    sema.locals.declare(declaration, scope, out);
    return sema.expressions.analyse(new Expr.Id(declaration.span(), declaration.name()), scope);
  }

  private Statement selection(Stmt.If syntax, Scope scope, List<Statement> out) {
    if (syntax.init() != null) add(syntax.init(), scope, out);
    Stmt otherwise = syntax.otherwise();
    if (syntax.isConstexpr()) {
      Typed condition =
          sema.values.condition(
              tested(
                  syntax.condition(),
                  syntax.condition() instanceof Stmt.Condition.Value ? scope.unevaluated() : scope,
                  out));
      Stmt taken =
          sema.constants.integer(condition, "the condition of 'if constexpr'") != 0
              ? syntax.then()
              : otherwise;
      return taken == null ? Trees.emptyBlock(syntax.span()) : nested(taken, scope);
    }
    Typed condition =
        recovering(scope, () -> sema.values.condition(tested(syntax.condition(), scope, out)));
    return new Statement.If(
        syntax.span(),
        condition,
        nested(syntax.then(), scope),
        otherwise == null ? null : nested(otherwise, scope));
  }

  private Statement dispatch(Stmt.Switch syntax, Scope scope, List<Statement> out) {
    if (syntax.init() != null) add(syntax.init(), scope, out);
    Typed value =
        recovering(
            scope,
            () ->
                sema.values.integral(
                    tested(syntax.condition(), scope, out), "the condition of a switch"));
    Primitive type = Promotions.promote(value);
    FunctionContext context = context(scope);
    FunctionContext.Switch outer = context.currentSwitch;
    FunctionContext.Switch labels = new FunctionContext.Switch(type, context.live.size());
    context.currentSwitch = labels;
    context.breakableDepth++;
    Statement body = nested(syntax.body(), scope);
    context.breakableDepth--;
    context.currentSwitch = outer;
    return new Statement.Switch(
        syntax.span(),
        sema.conversions.convertScalar(value, type),
        labels.cases,
        labels.defaultLabel,
        body);
  }

  /** A run of labels is walked in a loop, since a switch may have thousands in a row. */
  private void labeled(Stmt first, Scope scope, List<Statement> out) {
    FunctionContext context = context(scope);
    Stmt syntax = first;
    while (true) {
      Span span = syntax.span();
      if (syntax instanceof Stmt.Labeled named) {
        if (context.labelPlaces.put(
                named.label(),
                new FunctionContext.Place(span, named.label(), List.copyOf(context.live)))
            != null) {
          throw Problem.REDEFINITION.at(span, named.label());
        }
        out.add(
            new Statement.Labeled(span, context.labels.computeIfAbsent(named.label(), Label::new)));
        syntax = named.body();
      } else if (syntax instanceof Stmt.Case || syntax instanceof Stmt.Default) {
        out.add(new Statement.Labeled(span, caseLabel(syntax, scope)));
        syntax = syntax instanceof Stmt.Case value ? value.body() : ((Stmt.Default) syntax).body();
      } else {
        add(syntax, scope, out);
        return;
      }
    }
  }

  private Label caseLabel(Stmt syntax, Scope scope) {
    FunctionContext context = context(scope);
    FunctionContext.Switch labels = context.currentSwitch;
    Span span = syntax.span();
    if (labels == null) {
      throw Problem.MISPLACED_STATEMENT.at(
          span, syntax instanceof Stmt.Case ? "case" : "default", "a switch");
    }
    if (context.live.size() > labels.liveCount) {
      throw Problem.JUMP_PAST_INITIALIZATION.at(span, context.live.getLast().name);
    }
    Label label = new Label("case");
    if (!(syntax instanceof Stmt.Case written)) {
      if (labels.defaultLabel != null) throw Problem.DUPLICATE_CASE.at(span, "default");
      labels.defaultLabel = label;
      return label;
    }
    long low = labels.type.wrap(sema.constants.integer(written.value(), scope, "a case label"));
    long high =
        written.last() == null
            ? low
            : labels.type.wrap(sema.constants.integer(written.last(), scope, "a case label"));
    if (!labels.values.add(low)) throw Problem.DUPLICATE_CASE.at(span, low);
    labels.cases.add(new Statement.Case(low, high, label));
    return label;
  }

  private @Nullable Typed result(
      Stmt.Return syntax, @Nullable Operand value, FunctionContext context) {
    SourceFunction function = context.function;
    Expr written = syntax.value();

    boolean isVoid = value == null || (value instanceof Typed typed && typed.type().isVoid());
    if (Patterns.hasPlaceholder(context.declaredResult)) {
      Type deduced =
          value == null || isVoid
              ? Primitive.VOID
              : sema.deducer.auto(
                  context.declaredResult,
                  value instanceof Untyped.Braced ? Untyped.typed(value) : value,
                  written);
      if (Patterns.hasPlaceholder(function.type.result())) {
        function.type = function.type.withResult(deduced);
      }
      if (!deduced.equals(function.type.result())) {
        throw Problem.DIFFERENT_RESULTS.at(syntax.span(), deduced, function.type.result());
      }
    }
    Type type = function.type.result();
    if (type.isVoid() != isVoid) {
      throw (isVoid ? Problem.MISSING_RESULT : Problem.UNWANTED_RESULT)
          .at(syntax.span(), function.name);
    }
    if (value == null || isVoid) return (Typed) value;
    if (!type.isReference()
        && value instanceof Typed.VariableRef(_, ClassType _, Variable local)
        && local.storage != Variable.Storage.STATIC
        && !local.type.isReference()) {
      try {
        return sema.initialization.copy(type, Trees.moved((Typed) value));
      } catch (SemanticError cannotMove) {
        cannotMove.rethrowIfHard();
      }
    }
    return sema.initialization.copy(type, value);
  }

  private List<Statement.AsmOperand> asmOperands(
      List<Stmt.AsmOperand> syntax, Scope scope, boolean areOutputs) {
    List<Statement.AsmOperand> operands = new ArrayList<>();
    for (Stmt.AsmOperand operand : syntax) {
      Typed value = sema.expressions.analyse(operand.value(), scope);
      value =
          areOutputs ? BuiltinOperators.modifiable(value, value.span()) : sema.values.rvalue(value);
      operands.add(
          new Statement.AsmOperand(
              Objects.requireNonNullElse(operand.name(), ""), operand.constraint(), value));
    }
    return operands;
  }

  /** GNU's statement expression, whose value is that of its last statement. */
  public Typed expression(Expr.StatementExpr syntax, Scope outer) {
    if (outer.function == null) {
      throw Problem.MISPLACED_STATEMENT.at(syntax.span(), "({ })", "a function");
    }
    Scope scope = outer.block();
    List<Stmt> all = syntax.body().statements();
    Stmt.Expression last =
        !all.isEmpty() && all.getLast() instanceof Stmt.Expression expression ? expression : null;
    List<Statement> out = scoped(last == null ? all : all.subList(0, all.size() - 1), scope);
    Typed result =
        last == null
            ? null
            : sema.values.rvalue(sema.expressions.analyse(last.expression(), scope));
    return new Typed.Statements(
        syntax.span(), result == null ? Primitive.VOID : result.type(), out, result);
  }
}
