package gpucc.sema.host;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Declared;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.UnaryOperator;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.TranslationUnit;
import gpucc.sema.TranslationUnit.HostCode;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The device variables that host code ODR-uses. Scopes, names and unevaluated operands settle most
 * mentions. The rest depend on types or on instantiation, and wait for the host compiler: a mention
 * is a use if its assembly refers to the variable.
 */
public final class HostUses {
  private final TranslationUnit unit;
  private final Set<String> names = new HashSet<>();
  private final Set<String> memberNames = new HashSet<>();
  private final Map<Variable, Span> certain = new HashMap<>();
  private final Map<String, Span> undecided = new HashMap<>();

  /** {@code templateNames} name the variable templates, whose instances are not known yet. */
  public HostUses(TranslationUnit unit, Set<String> templateNames) {
    this.unit = unit;
    names.addAll(templateNames);
    memberNames.addAll(templateNames);
    for (Variable variable : unit.deviceVariables()) {
      names.add(variable.name);
      if (variable.parent instanceof ClassType) memberNames.add(variable.name);
    }
    if (names.isEmpty()) return;
    for (HostCode code : unit.hostCode()) {
      if (mentionsVariable(code.tokens())) code.walk().accept(new Reader(code));
    }
  }

  private boolean mentionsVariable(List<Token> tokens) {
    for (Token token : tokens) {
      if (token.is(TokenKind.IDENTIFIER) && names.contains(token.text())) return true;
    }
    return false;
  }

  /** Where host code surely uses the variable, if it does. */
  public @Nullable Span certainUse(Variable variable) {
    return certain.get(variable);
  }

  /** The first mention that only the host compiler can judge. */
  public @Nullable Span possibleUse(Variable variable) {
    return undecided.get(variable.name);
  }

  /** Whether the host compiler's answer can change the fate of a variable. */
  public boolean needsHostCompiler() {
    for (Variable variable : unit.deviceVariables()) {
      if (variable.isDefined && !certain.containsKey(variable) && possibleUse(variable) != null) {
        return true;
      }
    }
    return false;
  }

  private final class Reader extends SyntaxWalker {
    private final HostCode code;

    /** How many {@code if constexpr} statements enclose what is read. */
    private int discardable;

    Reader(HostCode code) {
      super(unit.sourceMap());
      this.code = code;
    }

    @Override
    public void type(TypeExpr type) {
      if (!(type instanceof TypeExpr.Decltype)) super.type(type);
    }

    @Override
    public void declaration(Decl declaration) {
      boolean neverRuns =
          declaration instanceof Decl.StaticAssert
              || (declaration instanceof Decl.Function it && isDeviceOnly(it.specifiers()));
      if (!neverRuns) super.declaration(declaration);
    }

    private static boolean isDeviceOnly(Specifiers specifiers) {
      return specifiers.hasAttribute("device") && !specifiers.hasAttribute("host");
    }

    @Override
    public void statement(Stmt statement) {
      int nesting = statement instanceof Stmt.If it && it.isConstexpr() ? 1 : 0;
      discardable += nesting;
      super.statement(statement);
      discardable -= nesting;
    }

    @Override
    public void expression(Expr expression) {
      switch (expression) {
        case Expr.TypeQuery _, Expr.Requires _ -> {
          return;
        }
        case Expr.Lambda it when isDeviceOnly(it.specifiers()) -> {
          return;
        }
        case Expr.Id it -> judge(it.name(), false);
        case Expr.Unary(_, UnaryOperator operator, Expr.Id it)
            when operator == UnaryOperator.ADDRESS ->
            judge(it.name(), true);
        case Expr.Member it when memberNames.contains(it.member().text()) ->
            undecided.putIfAbsent(it.member().text(), it.member().last().span());
        default -> {}
      }
      super.expression(expression);
    }

    private void judge(Name name, boolean takesAddress) {
      if (!names.contains(name.text())) return;
      Declared first = map.meaningOf(name.span().first());
      Declared.Home home = first == null ? Declared.Home.NAMESPACE : first.home();
      boolean isLocal = home == Declared.Home.BLOCK || home == Declared.Home.TEMPLATE;
      boolean isInUnknownClass =
          home == Declared.Home.CLASS && !(code.context() instanceof ClassType);
      if (!name.isQualified()
          && (isLocal || (isInUnknownClass && !memberNames.contains(name.text())))) {
        return;
      }
      Span span = Span.of(name.last().span().first());
      List<Entity> found = isLocal || isInUnknownClass ? List.of() : resolve(name);
      if (found.size() == 1 && found.getFirst() instanceof Variable variable) {
        if (variable.memory == Variable.Memory.HOST) return;
        // Reading a constant's value is no use, but binding a reference to it looks the same.
        boolean needsObject = !variable.isUsableInConstants() || takesAddress;
        if (needsObject && !code.inTemplate() && discardable == 0) {
          certain.putIfAbsent(variable, span);
          return;
        }
      }
      undecided.putIfAbsent(name.text(), span);
    }

    /** Nothing if the name has template arguments, which are the host compiler's business. */
    private List<Entity> resolve(Name name) {
      List<Entity> found = name.global() ? List.of(unit.globalNamespace()) : null;
      List<Name.Part> parts = new ArrayList<>(name.qualifiers());
      parts.add(name.last());
      for (Name.Part part : parts) {
        if (part.arguments() != null || (found != null && found.size() != 1)) return List.of();
        found =
            found == null
                ? unit.lookup(code.context(), part.text())
                : unit.lookupMember(found.getFirst(), part.text());
      }
      return Objects.requireNonNull(found);
    }
  }
}
