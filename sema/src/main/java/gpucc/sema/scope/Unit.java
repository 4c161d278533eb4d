package gpucc.sema.scope;

import gpucc.frontend.ast.SourceMap;
import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.diagnostics.Severity;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.Language;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.TypePrinter;
import gpucc.sema.model.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of the analysis of one file. */
public final class Unit {
  /** The deepest nesting of instantiations, as in clang. */
  public static final int MAX_DEPTH = 1024;

  /** One level of instantiation may pass through a class, a member, a body and an evaluation. */
  private static final int STEPS_PER_LEVEL = 4;

  final Language language;
  final Scope global;

  /** The name under which closures are counted. */
  public static final String CLOSURE = "(lambda)";

  /** Counts the dependent names that lookups have found, to tell which bases are dependent. */
  public int dependentsFound;

  /** The error in the last body or initialiser that was asked for, which may explain a failure. */
  public @Nullable SemanticError lastFailure;

  /** The user's functions that are defined outside templates, or explicitly instantiated. */
  public final List<SourceFunction> definitions = new ArrayList<>();

  public final Map<Function, Span> instantiationPoints = new HashMap<>();
  public final List<Variable> deviceVariables = new ArrayList<>();

  /** The user's classes that have device members, which are checked even if unused. */
  public final List<SourceClass> deviceClasses = new ArrayList<>();

  public final Map<TemplateArg, Variable> parameterObjects = new HashMap<>();

  /** Every class whose definition has been analysed. */
  public final List<ClassType> classes = new ArrayList<>();

  /**
   * The position of the declaration outside templates that is being analysed. What it instantiates
   * does not see what the program declares later.
   */
  private int point = Scope.EVERYWHERE;

  private final SyntaxTree tree;
  private final Diagnostics diagnostics;
  private final Map<Entity, Scope> scopes = new HashMap<>();
  private final Map<Entity, Map<String, Integer>> nameCounts = new HashMap<>();

  /** Where each instantiation in progress was asked for. */
  private final List<Span> active = new ArrayList<>();

  /** What the prelude says, once its declarations, which come first, have been registered. */
  private @Nullable Boolean hasNoHost;

  public Unit(SyntaxTree tree, Language language, Diagnostics diagnostics) {
    this.tree = tree;
    this.language = language;
    this.diagnostics = diagnostics;
    this.global = new Scope(Scope.Kind.NAMESPACE, null, new Namespace("", null, Span.NONE));
    scopes.put(global.owner, global);
    // It exists even when only host headers fill it, which makes for clearer errors.
    Namespace std = new Namespace("std", (Namespace) global.owner, Span.NONE);
    if (!language.isOpenCl()) {
      global.add(std.name, openScope(Scope.Kind.NAMESPACE, global, std).owner);
    }
  }

  public void report(@Nullable SemanticError error) {
    if (error == null) return;
    Diagnostic diagnostic = error.diagnostic();
    if (!diagnostic.id().equals(Problem.ALREADY_REPORTED.name())) {
      diagnostics.report(diagnostic.movedToProgram());
    }
  }

  public void warn(Problem problem, Span span, Object... arguments) {
    if (!span.isInLibrary()) {
      diagnostics.report(Diagnostic.of(span, problem, arguments).withSeverity(Severity.WARNING));
    }
  }

  public List<String> vocabulary() {
    return diagnostics.vocabulary();
  }

  /** Starts something that may nest without end; each call is paired with {@link #leave}. */
  public void enter(Span span) {
    if (active.size() >= STEPS_PER_LEVEL * MAX_DEPTH) throw runaway(span, active.getFirst());
    active.add(span);
  }

  public void leave() {
    active.removeLast();
  }

  public FatalError runaway(Span innermost, Span outermost) {
    return diagnostics.fatal(
        Problem.TOO_DEEP.at(innermost).withNote(outermost, Problem.NOTE_STARTED_HERE).diagnostic());
  }

  public Scope openScope(Scope.Kind kind, Scope parent, Entity owner) {
    Scope scope = new Scope(kind, parent, owner);
    scopes.put(owner, scope);
    return scope;
  }

  /**
   * Whether the bundled {@code <stddef.h>} says that the host's ABI is that of {@code clang} or of
   * {@code cxx20}.
   */
  public boolean followsHost(String variant) {
    return !global.find("__gpucc_layout_of_" + variant, Scope.EVERYWHERE).isEmpty();
  }

  /** Whether a declaration is the program's, and no host compiler will read it. */
  public boolean isOnlyForDevice(Span declaration) {
    if (declaration.isBundled()) return false;
    if (hasNoHost == null) {
      hasNoHost = !global.find("__gpucc_has_no_host", Scope.EVERYWHERE).isEmpty();
    }
    return hasNoHost;
  }

  /** Whether a declaration without an execution space is the device's, as NVRTC can be told. */
  public boolean defaultsToDevice(Span declaration) {
    return isOnlyForDevice(declaration)
        && !global.find("__gpucc_defaults_to_device", Scope.EVERYWHERE).isEmpty();
  }

  /** How many entities of this name a function, or of no name any parent, has had before. */
  public int discriminator(Entity parent, String name) {
    if (!(parent instanceof Function) && !name.isEmpty() && !name.equals(CLOSURE)) return 0;
    return nameCounts.computeIfAbsent(parent, _ -> new HashMap<>()).merge(name, 1, Integer::sum)
        - 1;
  }

  public void noteDefinition(SourceFunction function) {
    SourceFunction.Declaration definition = function.definition;
    if (definition != null
        && !definition.scope().isTemplated
        && !function.span.isBundled()
        && !Written.isLocal(function.parent)) {
      definitions.add(function);
    }
  }

  public void noteInstantiation(SourceFunction function, Span point) {
    if (instantiationPoints.putIfAbsent(function, point) == null) definitions.add(function);
  }

  public void noteVariable(Variable variable) {
    if (variable.memory != Variable.Memory.HOST
        && variable.memory != Variable.Memory.SHARED
        && !variable.span.isBundled()) {
      deviceVariables.add(variable);
    }
  }

  public boolean isCxx20() {
    return tree.dialect() == Dialect.CXX20;
  }

  /** Analyses a declaration as the point of instantiation, if it stands outside templates. */
  public <T extends @Nullable Object> T at(Span declaration, Scope scope, Supplier<T> analysis) {
    boolean isPoint = !scope.isTemplated && !declaration.isBundled() && scope.function == null;
    return at(isPoint ? Scope.position(declaration) : point, analysis);
  }

  public <T extends @Nullable Object> T at(int position, Supplier<T> analysis) {
    int outer = point;
    point = position;
    try {
      return analysis.get();
    } finally {
      point = outer;
    }
  }

  /** Whether the program declares something only after the point of instantiation. */
  public boolean isLater(Span declaration) {
    return !declaration.isBundled() && Scope.position(declaration) > point;
  }

  public SourceMap map() {
    return tree.map();
  }

  public List<Token> tokensOf(Span span) {
    return tree.tokensOf(span);
  }

  /** The text of part of a pattern, in which template parameters are known by their position. */
  public String textOf(Span span, Scope scope) {
    StringBuilder text = new StringBuilder();
    for (Token token : tokensOf(span)) {
      TemplateArg bound =
          token.is(TokenKind.IDENTIFIER) ? boundArgument(token.text(), scope) : null;
      text.append(bound == null ? token.text() : TypePrinter.print(bound)).append(' ');
    }
    return text.toString().strip();
  }

  private static @Nullable TemplateArg boundArgument(String name, Scope start) {
    for (Scope scope = start; scope != null; scope = scope.parent) {
      if (scope.kind != Scope.Kind.PARAMETERS) continue;
      for (Meaning meaning : scope.declared(name)) {
        if (meaning instanceof TemplateArg argument) return argument;
      }
    }
    return null;
  }

  /** The scope of a namespace or an enumeration. */
  public Scope scopeOf(Entity owner) {
    return Objects.requireNonNull(scopes.get(owner));
  }
}
