package gpucc.sema.analysis;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.sema.declare.Declarations;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The classes and enumerations of one instance of a host function. Its blocks get real scopes, in
 * which each declaration waits until one of those types needs it.
 */
final class LocalTypes extends SyntaxWalker {
  private record Site(Decl declaration, Name name, Scope scope) {}

  private final Analyzer sema;
  private final HostLocals locals;

  /** By the names that symbols know them under: the function's own, and those of its lambdas. */
  private final Map<String, List<Site>> own = new HashMap<>();

  private final Map<String, List<Site>> nested = new HashMap<>();
  private Scope scope;
  private int lambdas;

  /** Whether an {@code if constexpr} that only the host can decide may have hidden some. */
  private boolean isCountUncertain;

  LocalTypes(Analyzer sema, SourceFunction.Declaration definition, String name, Entity parent) {
    super(sema.unit.map());
    this.sema = sema;
    this.locals = new HostLocals(sema);
    this.scope = locals.open(definition, name, parent);
    body(Objects.requireNonNull(definition.syntax().body()));
  }

  /**
   * The type that comes after {@code namesakes} others of its name; null if that is not certain.
   */
  @Nullable Entity find(String name, int namesakes, boolean inLambda) {
    List<Site> sites = (inLambda ? nested : own).getOrDefault(name, List.of());
    boolean isCertain = sites.size() == 1 || (!inLambda && !isCountUncertain);
    if (!isCertain || namesakes >= sites.size()) return null;
    Site site = sites.get(namesakes);
    int position = Scope.position(site.declaration().span());
    for (Meaning meaning : site.scope().find(site.name().text(), position)) {
      if (meaning instanceof Type && meaning instanceof Entity type) return type;
    }
    return null;
  }

  @Override
  public void statement(Stmt statement) {
    Scope outer = scope;
    switch (statement) {
      case Stmt.Compound _, Stmt.If _, Stmt.Switch _, Stmt.While _, Stmt.For _, Stmt.RangeFor _ ->
          scope = scope.child(Scope.Kind.BLOCK);
      default -> {}
    }
    // clang numbers the types of a template's text, and g++ those of each instance.
    boolean discards = scope.isTemplated && !sema.unit.followsHost("clang");
    if (discards && statement instanceof Stmt.If it && it.isConstexpr()) select(it);
    else super.statement(statement);
    scope = outer;
  }

  private void select(Stmt.If syntax) {
    if (syntax.init() == null && syntax.condition() instanceof Stmt.Condition.Value(Expr test)) {
      try {
        Stmt kept =
            sema.constants.condition(test, scope, "a condition")
                ? syntax.then()
                : syntax.otherwise();
        if (kept != null) statement(kept);
        return;
      } catch (SemanticError hostOnly) {
        // Both branches are read.
      }
    }
    isCountUncertain = true;
    super.statement(syntax);
  }

  @Override
  public void expression(Expr expression) {
    if (!(expression instanceof Expr.Lambda lambda)) {
      super.expression(expression);
      return;
    }
    Scope outer = scope;
    scope = scope.child(Scope.Kind.PARAMETERS);
    for (TemplateParameter parameter : lambda.templateParameters()) hide(parameter.name(), lambda);
    for (Expr.Capture capture : lambda.captures()) {
      if (capture.initializer() != null) hide(capture.name(), lambda);
    }
    for (Parameter parameter : lambda.type().parameters()) {
      if (parameter.name() != null) hide(parameter.name().text(), lambda);
    }
    lambdas++;
    statement(lambda.body());
    lambdas--;
    scope = outer;
  }

  private void hide(@Nullable String name, Expr.Lambda lambda) {
    if (name != null) HostLocals.hide(name, lambda.span(), scope);
  }

  @Override
  public void declaration(Decl declaration) {
    Scope block = scope;
    Declarations.Site site = new Declarations.Site(block);
    switch (declaration) {
      case Decl.Variable it -> {
        block.defer(it.name().text(), it.span(), () -> locals.declareVariable(it, block));
        initializer(it.initializer());
      }
      case Decl.Binding it -> Declarations.poison(it, block, HostLocals.hostOnly(it.span()));
      case Decl.UsingDirective it -> sema.declarations.declareTolerantly(it, site);
      default -> sema.declarations.defer(declaration, site);
    }
    if (declaration instanceof Decl.Class it && it.members() != null) {
      add(it, it.name(), it.typedefName());
    } else if (declaration instanceof Decl.Enum it && it.enumerators() != null) {
      add(it, it.name(), it.typedefName());
    }
  }

  private void add(Decl declaration, Name name, @Nullable String typedefName) {
    (lambdas == 0 ? own : nested)
        .computeIfAbsent(
            Objects.requireNonNullElse(typedefName, name.text()), _ -> new ArrayList<>())
        .add(new Site(declaration, name, scope));
  }
}
