package gpucc.sema.analysis;

import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.declare.Declarations;
import gpucc.sema.overload.OverloadSet;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Untyped;
import gpucc.sema.tree.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the mentions of some function templates in one host function. It keeps the function's
 * scopes, and analyses no more than the types of its variables and the arguments of those calls.
 */
final class HostBodyReader {
  /** Stands for the function in the symbols of its local types, which are therefore not real. */
  static final String NAME = "__gpucc_host_code";

  private final Analyzer sema;
  private final Set<String> names;
  private final HostLocals locals;

  /** The positions of the mentions that are not resolved yet. */
  private final NavigableSet<Integer> open = new TreeSet<>();

  private final List<SourceFunction> named = new ArrayList<>();

  HostBodyReader(Analyzer sema, Set<String> names) {
    this.sema = sema;
    this.names = names;
    this.locals = new HostLocals(sema);
  }

  /** The functions that the mentions mean, or null if one of them stays unknown. */
  @Nullable List<SourceFunction> read(SourceFunction.Declaration definition) {
    Decl.Function syntax = definition.syntax();
    Body body = Objects.requireNonNull(syntax.body());
    for (Token token : body.tokens()) {
      if (names.contains(token.text())) open.add(token.index());
    }
    if (open.isEmpty()) return named;
    Body.Parsed parsed = body.parse();
    if (parsed.hasErrors()) return null;
    statement(parsed.block(), locals.open(definition, NAME, sema.global.owner));
    return open.isEmpty() ? named : null;
  }

  private NavigableSet<Integer> openIn(Span span) {
    int first = Scope.position(span);
    int last = span.last() instanceof Token token ? token.index() : first;
    return open.subSet(first, true, Math.max(first, last), true);
  }

  private void statement(@Nullable Stmt syntax, Scope scope) {
    if (syntax instanceof Stmt.Declaration declaration) {
      for (Decl one : declaration.declarations()) declare(one, scope);
    }
    if (syntax == null || open.isEmpty()) return;
    switch (syntax) {
      case Stmt.Case it -> statement(it.body(), scope);
      case Stmt.Default it -> statement(it.body(), scope);
      case Stmt.Labeled it -> statement(it.body(), scope);
      case Stmt.Attributed it -> statement(it.body(), scope);
      default -> {
        if (!openIn(syntax.span()).isEmpty()) scopedStatement(syntax, scope.block());
      }
    }
  }

  private void scopedStatement(Stmt syntax, Scope scope) {
    switch (syntax) {
      case Stmt.Compound block -> {
        for (Stmt inner : block.statements()) statement(inner, scope);
      }
      case Stmt.Expression it -> expression(it.expression(), scope);
      case Stmt.Return it -> expression(it.value(), scope);
      case Stmt.Try it -> statement(it.body(), scope);
      case Stmt.If it -> selection(it, scope);
      case Stmt.Switch it -> controlled(it.init(), it.condition(), it.body(), scope);
      case Stmt.While it -> controlled(null, it.condition(), it.body(), scope);
      case Stmt.For it -> controlled(it.init(), it.condition(), it.body(), scope);
      case Stmt.DoWhile it -> statement(it.body(), scope);
      case Stmt.RangeFor it -> {
        if (it.init() != null) statement(it.init(), scope);
        declare(it.variable(), scope);
        statement(it.body(), scope.block());
      }
      default -> {}
    }
  }

  private void controlled(
      @Nullable Stmt init, Stmt.@Nullable Condition condition, @Nullable Stmt body, Scope scope) {
    statement(init, scope);
    if (condition instanceof Stmt.Condition.Value(Expr value)) expression(value, scope);
    if (condition instanceof Stmt.Condition.Declared(Decl variable)) declare(variable, scope);
    statement(body, scope.block());
  }

  private void selection(Stmt.If syntax, Scope scope) {
    controlled(syntax.init(), syntax.condition(), null, scope);
    Stmt then = syntax.then();
    Stmt otherwise = syntax.otherwise();
    if (syntax.isConstexpr() && scope.isTemplated) {
      if (!(syntax.condition() instanceof Stmt.Condition.Value(Expr condition))) return;
      boolean holds =
          sema.constants.integer(condition, scope, "the condition of 'if constexpr'") != 0;
      Stmt discarded = holds ? otherwise : then;
      if (discarded != null) openIn(discarded.span()).clear();
    }
    statement(then, scope.block());
    statement(otherwise, scope.block());
  }

  private void declare(Decl syntax, Scope scope) {
    if (open.isEmpty()) return;
    if (syntax instanceof Decl.Variable variable) {
      if (variable.initializer() instanceof Initializer.Copy(_, Expr value)) {
        expression(value, scope);
      }
      locals.declareVariable(variable, scope);
    } else if (syntax instanceof Decl.Class || syntax instanceof Decl.Enum) {
      Declarations.poison(syntax, scope, HostLocals.hostOnly(syntax.span()));
    } else {
      sema.locals.declare(syntax, scope, new ArrayList<>());
    }
  }

  private void expressions(List<Expr> list, Scope scope) {
    for (Expr syntax : list) expression(syntax, scope);
  }

  private void expression(@Nullable Expr syntax, Scope scope) {
    if (syntax == null || openIn(syntax.span()).isEmpty()) return;
    switch (syntax) {
      case Expr.Launch it -> call(it.kernel(), it.arguments(), scope);
      case Expr.Call it -> call(it.callee(), it.arguments(), scope);
      case Expr.Id it -> {
        if (sema.expressions.operand(it, scope) instanceof Untyped.Overloads overloads) {
          resolve(it, sema.addresses.single(overloads));
        }
      }
      case Expr.Paren it -> expression(it.inner(), scope);
      case Expr.Doubtful it -> expression(it.reading(), scope);
      case Expr.Unary it -> expression(it.operand(), scope);
      case Expr.Cast it -> expression(it.operand(), scope);
      case Expr.Binary it -> expressions(List.of(it.left(), it.right()), scope);
      case Expr.Conditional it -> {
        expression(it.whenTrue(), scope);
        expressions(List.of(it.condition(), it.whenFalse()), scope);
      }
      case Expr.Lambda it -> lambda(it, scope.block());
      default -> {}
    }
  }

  private void lambda(Expr.Lambda syntax, Scope scope) {
    if (!syntax.templateParameters().isEmpty()) return;
    for (Parameter parameter : syntax.type().parameters()) {
      for (Token token : sema.unit.tokensOf(parameter.span())) {
        if (token.is(TokenKind.AUTO)) return;
      }
    }
    for (Expr.Capture capture : syntax.captures()) {
      if (capture.initializer() != null) HostLocals.hide(capture.name(), capture.span(), scope);
    }
    locals.declareParameters(syntax.type().parameters(), scope);
    statement(syntax.body(), scope);
  }

  private void call(Expr callee, List<Expr> arguments, Scope scope) {
    expressions(arguments, scope);
    while (callee instanceof Expr.Paren paren) callee = paren.inner();
    if (!(callee instanceof Expr.Id id) || !names.contains(id.name().text())) {
      expression(callee, scope);
    } else if (sema.expressions.operand(id, scope) instanceof Untyped.Overloads overloads) {
      resolve(id, choose(overloads, arguments, scope));
    }
  }

  /**
   * An argument of unknown type is left out of the deduction, if the choice cannot depend on it.
   */
  private @Nullable SourceFunction choose(
      Untyped.Overloads overloads, List<Expr> arguments, Scope scope) {
    List<Operand> operands = new ArrayList<>();
    for (Expr argument : arguments) {
      try {
        operands.addAll(sema.expressions.operands(List.of(argument), scope));
      } catch (SemanticError unknown) {
        if (argument instanceof Expr.PackExpansion || !isSoleWithoutDefaults(overloads)) {
          return null;
        }
        operands.add(new Untyped.Braced(argument.span(), List.of()));
      }
    }
    OverloadSet set = new OverloadSet(sema, overloads.span());
    set.isUnevaluated = true;
    set.addAll(overloads.functions(), overloads.arguments(), null, operands);
    return set.require(Problem.NO_MATCHING_FUNCTION, Problem.AMBIGUOUS_CALL, overloads.name())
        .function();
  }

  private static boolean isSoleWithoutDefaults(Untyped.Overloads overloads) {
    if (overloads.functions().size() != 1
        || !(overloads.functions().getFirst() instanceof SourceTemplate template)) {
      return false;
    }
    int written = overloads.arguments() == null ? 0 : overloads.arguments().size();
    for (Header header : template.headers) {
      for (int i = written; i < header.parameters().size(); i++) {
        if (header.parameters().get(i).defaultValue() != null) return false;
      }
    }
    return template.packIndex() < 0;
  }

  private void resolve(Expr.Id mention, @Nullable SourceFunction function) {
    if (function != null && open.remove(Scope.position(mention.name().last().span()))) {
      named.add(function);
    }
  }
}
