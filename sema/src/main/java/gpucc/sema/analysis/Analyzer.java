package gpucc.sema.analysis;

import gpucc.frontend.ast.SyntaxTree;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.FatalError;
import gpucc.frontend.diagnostics.Severity;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.Language;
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

/**
 * The parts of the analyser, which call one another through here, and the state that they share.
 */
final class Analyzer {
  /** The deepest nesting of instantiations, as in clang. */
  static final int MAX_DEPTH = 1024;

  /** One level of instantiation may pass through a class, a member, a body and an evaluation. */
  private static final int STEPS_PER_LEVEL = 4;

  final Language language;
  final Scope global;

  final Lookup lookup = new Lookup(this);
  final Declarations declarations = new Declarations(this);
  final FunctionDeclarations functions = new FunctionDeclarations(this);
  final FunctionTemplates functionTemplates = new FunctionTemplates(this);
  final VariableDeclarations variables = new VariableDeclarations(this);
  final OutOfLine outOfLine = new OutOfLine(this);
  final InstantiatedMembers instantiatedMembers = new InstantiatedMembers(this);
  final StandIns standIns = new StandIns(this);
  final Classes classes = new Classes(this);
  final SpecialMembers specialMembers = new SpecialMembers(this);
  final TypeResolver types = new TypeResolver(this);
  final TypeAttributes attributes = new TypeAttributes(this);
  final Loops loops = new Loops(this);
  final Templates templates = new Templates(this);
  final TemplateArguments templateArguments = new TemplateArguments(this);
  final Deducer deducer = new Deducer(this);
  final DeductionGuides guides = new DeductionGuides(this);
  final Constants constants = new Constants(this);
  final Conversions conversions = new Conversions(this);
  final Initialization initialization = new Initialization(this);
  final ListInitialization lists = new ListInitialization(this);
  final Addresses addresses = new Addresses(this);
  final Expressions expressions = new Expressions(this);
  final Names names = new Names(this);
  final Calls calls = new Calls(this);
  final BuiltinCalls builtins = new BuiltinCalls(this);
  final Operators operators = new Operators(this);
  final Conditionals conditionals = new Conditionals(this);
  final Casts casts = new Casts(this);
  final Allocations allocations = new Allocations(this);
  final Traits traits = new Traits(this);
  final Vectors vectors = new Vectors(this);
  final OpenCl openCl = new OpenCl(this);
  final Statements statements = new Statements(this);
  final LocalDeclarations locals = new LocalDeclarations(this);
  final Bodies bodies = new Bodies(this);
  final Accessibility access = new Accessibility(this);
  final Exceptions exceptions = new Exceptions(this);

  /** Where the conversions and calls that are being built stand; null while they are only tried. */
  @Nullable Scope viewer;

  /** The user's functions that are defined outside templates, or explicitly instantiated. */
  final List<SourceFunction> definitions = new ArrayList<>();

  final Map<Function, Span> instantiationPoints = new HashMap<>();
  final List<Variable> deviceVariables = new ArrayList<>();

  /** The user's classes that have device members, which are checked even if unused. */
  final List<SourceClass> deviceClasses = new ArrayList<>();

  private final SyntaxTree tree;
  private final Diagnostics diagnostics;
  private final Map<Entity, Scope> scopes = new HashMap<>();
  private final Map<Entity, Map<String, Integer>> nameCounts = new HashMap<>();

  /** Where each instantiation in progress was asked for. */
  private final List<Span> active = new ArrayList<>();

  Analyzer(SyntaxTree tree, Language language, Diagnostics diagnostics) {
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

  /** Runs an analysis with another {@link #viewer}. */
  <T> T viewedFrom(@Nullable Scope scope, Supplier<T> analysis) {
    Scope outer = viewer;
    viewer = scope;
    try {
      return analysis.get();
    } finally {
      viewer = outer;
    }
  }

  /**
   * Whether what compilers tolerate elsewhere must be an error, since it decides a substitution.
   */
  boolean isStrict() {
    return viewer != null && viewer.isSubstitution;
  }

  void report(@Nullable SemanticError error) {
    if (error == null) return;
    Diagnostic diagnostic = error.diagnostic();
    if (!diagnostic.id().equals(Problem.ALREADY_REPORTED.name())) {
      diagnostics.report(diagnostic.movedToProgram());
    }
  }

  void warn(Problem problem, Span span, Object... arguments) {
    if (!span.isBundled()) {
      diagnostics.report(Diagnostic.of(span, problem, arguments).withSeverity(Severity.WARNING));
    }
  }

  List<String> vocabulary() {
    return diagnostics.vocabulary();
  }

  /** Starts something that may nest without end; each call is paired with {@link #leave}. */
  void enter(Span span) {
    if (active.size() >= STEPS_PER_LEVEL * MAX_DEPTH) throw runaway(span, active.getFirst());
    active.add(span);
  }

  void leave() {
    active.removeLast();
  }

  FatalError runaway(Span innermost, Span outermost) {
    return diagnostics.fatal(
        Problem.TOO_DEEP.at(innermost).withNote(outermost, Problem.NOTE_STARTED_HERE).diagnostic());
  }

  Scope openScope(Scope.Kind kind, Scope parent, Entity owner) {
    Scope scope = new Scope(kind, parent, owner);
    scopes.put(owner, scope);
    return scope;
  }

  /** The scope of a namespace or an enumeration. */
  Scope scopeOf(Entity owner) {
    return Objects.requireNonNull(scopes.get(owner));
  }

  /** The scope of a namespace, an enumeration or a class. */
  Scope scopeOf(Meaning owner, Span use) {
    if (!(owner instanceof SourceClass type)) return scopeOf((Entity) owner);
    classes.requireMembers(type, use);
    return type.scope();
  }

  @Nullable SourceTemplate standardTemplate(String name) {
    for (Meaning std : global.declared("std")) {
      if (!(std instanceof Namespace namespace)) continue;
      for (Meaning meaning : Lookup.withInline(scopeOf(namespace), name, Scope.EVERYWHERE)) {
        if (meaning instanceof SourceTemplate template) return template;
      }
    }
    return null;
  }

  /** How many entities of this name a function, or of no name any parent, has had before. */
  int discriminator(Entity parent, String name) {
    if (!(parent instanceof Function) && !name.isEmpty() && !name.equals(Closure.NAME)) return 0;
    return nameCounts.computeIfAbsent(parent, _ -> new HashMap<>()).merge(name, 1, Integer::sum)
        - 1;
  }

  void noteDefinition(SourceFunction function) {
    SourceFunction.Declaration definition = function.definition;
    if (definition != null
        && !definition.scope().isTemplated
        && !function.span.isBundled()
        && !FunctionDeclarations.isLocal(function.parent)) {
      definitions.add(function);
    }
  }

  void noteInstantiation(SourceFunction function, Span point) {
    if (instantiationPoints.putIfAbsent(function, point) == null) definitions.add(function);
  }

  void noteVariable(Variable variable) {
    if (variable.memory != Variable.Memory.HOST
        && variable.memory != Variable.Memory.SHARED
        && !variable.span.isBundled()) {
      deviceVariables.add(variable);
    }
  }

  List<Token> tokensOf(Span span) {
    return tree.tokensOf(span);
  }

  /** The text of part of a pattern, in which template parameters are known by their position. */
  String textOf(Span span, Scope scope) {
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
}
