package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.source.Span;
import gpucc.sema.expression.OpenCl;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.Alias;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Template;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Registers declarations under their names, and reads each when its name is needed. An error in one
 * is reported at once only if it is the device's alone; otherwise it poisons the name.
 */
public final class Declarations {
  /** Where a declaration stands, and the language linkage around it. */
  public record Site(Scope scope, boolean isExternC, boolean isExtern) {
    public Site(Scope scope) {
      this(scope, false, false);
    }
  }

  private final DeclarationContext sema;
  private final List<Runnable> qualifiedClasses = new ArrayList<>();
  private final List<Runnable> qualifiedOthers = new ArrayList<>();
  private final List<Runnable> checks = new ArrayList<>();

  Declarations(DeclarationContext sema) {
    this.sema = sema;
  }

  /** Registers a whole file, then reads the declarations that concern the device. */
  public void declareFile(List<Decl> declarations) {
    for (Decl declaration : declarations) register(declaration, new Site(sema.global));
    for (Runnable step : qualifiedClasses) step.run();
    for (Runnable step : qualifiedOthers) step.run();
    for (Runnable step : checks) step.run();
  }

  private void register(Decl declaration, Site site) {
    Scope scope = site.scope();
    Span span = declaration.span();
    switch (declaration) {
      case Decl.Lazy lazy ->
          scope.defer(
              lazy.name(),
              span,
              () -> {
                for (Decl parsed : lazy.declarations().get()) declareTolerantly(parsed, site);
              });
      case Decl.Namespace namespace -> {
        Site inner = new Site(open(namespace, scope), site.isExternC(), false);
        for (Decl member : namespace.members()) register(member, inner);
      }
      case Decl.Linkage linkage -> {
        Site inner = new Site(scope, linkage.isC(), !linkage.hasBraces());
        for (Decl member : linkage.members()) register(member, inner);
      }
      case Decl.UsingDirective _, Decl.UsingEnum _ -> declareTolerantly(declaration, site);
      case Decl.StaticAssert assertion -> {
        if (!span.isInLibrary()) {
          checks.add(
              () ->
                  sema.unit.report(
                      sema.unit.at(span, scope, () -> failedAssertion(assertion, scope))));
        }
      }
      case Decl.Instantiation _ -> checks.add(() -> declareTolerantly(declaration, site));
      case Decl.Opaque opaque when !span.isInLibrary() && sema.unit.isOnlyForDevice(span) -> {
        sema.unit.report(SemanticError.of(opaque.error()));
        registerNamed(declaration, site);
      }
      default -> registerNamed(declaration, site);
    }
  }

  private void registerNamed(Decl declaration, Site site) {
    Decl inner = Written.withoutTemplates(declaration);
    Name name = Written.nameOf(inner);
    if (name != null && name.isQualified() && !(inner instanceof Decl.Using)) {
      (inner instanceof Decl.Class ? qualifiedClasses : qualifiedOthers)
          .add(() -> declareTolerantly(declaration, site));
      return;
    }
    defer(declaration, site);
    if (inner instanceof Decl.Class type) registerNestedTags(type, site);
    if (name != null && !mayWait(declaration) && concernsDevice(inner)) {
      checks.add(() -> site.scope().find(name.text(), Scope.position(declaration.span())));
    }
  }

  /** Whether nothing comes of a library's declaration unless the program names it. */
  private static boolean mayWait(Decl declaration) {
    if (declaration.span().isBundled()) return true;
    return declaration.span().isInLibrary()
        && (declaration instanceof Decl.Template
            || (declaration instanceof Decl.Function function
                && !FunctionDeclarations.isKernel(function.specifiers())
                && (function.specifiers().has(Specifier.INLINE)
                    || function.specifiers().has(Specifier.STATIC))));
  }

  private void registerNestedTags(Decl.Class type, Site site) {
    for (Decl member :
        sema.openCl.isC(type.span()) && type.members() != null ? type.members() : List.<Decl>of()) {
      if (OpenCl.belongsToFile(member)) registerNamed(member, site);
      else if (member instanceof Decl.Class anonymous) {
        registerNestedTags(anonymous, site);
      }
    }
  }

  /** Arranges for a declaration to be read when one of its names is looked up. */
  public void defer(Decl declaration, Site site) {
    boolean[] started = {false};
    Runnable once =
        () -> {
          if (started[0]) return;
          started[0] = true;
          declareTolerantly(declaration, site);
        };
    for (String name : namesOf(declaration)) {
      site.scope().defer(name, declaration.span(), once);
      if (isSpecialization(declaration)) {
        deferInInline(site.scope(), name, declaration.span(), once);
      }
    }
  }

  private static boolean isSpecialization(Decl declaration) {
    if (!(declaration instanceof Decl.Template template)) return false;
    Name name = Written.nameOf(Written.withoutTemplates(declaration));
    return template.parameters().isEmpty() || (name != null && name.last().arguments() != null);
  }

  /** The template may be an inline namespace's, where a lookup would never get this far. */
  private static void deferInInline(Scope scope, String name, Span span, Runnable declaration) {
    for (Scope.Directive directive : scope.directives) {
      if (!directive.isInline()) continue;
      directive.namespace().defer(name, span, declaration);
      deferInInline(directive.namespace(), name, span, declaration);
    }
  }

  private Scope open(Decl.Namespace syntax, Scope outer) {
    Scope known = reopen(syntax, outer);
    if (known != null) return known;
    String name = Objects.requireNonNullElse(syntax.name(), "");
    Namespace namespace = new Namespace(name, (Namespace) outer.owner, syntax.span());
    namespace.isInline = syntax.isInline();
    Scope scope = sema.unit.openScope(Scope.Kind.NAMESPACE, outer, namespace);
    outer.add(name, namespace, syntax.span());
    if (namespace.isInline || name.isEmpty()) {
      outer.addDirective(new Scope.Directive(scope, 0, namespace.isInline));
    }
    return scope;
  }

  public @Nullable Scope reopen(Decl.Namespace syntax, Scope outer) {
    for (Meaning meaning : outer.declared(Objects.requireNonNullElse(syntax.name(), ""))) {
      if (meaning instanceof Namespace namespace) return sema.unit.scopeOf(namespace);
    }
    return null;
  }

  /** Reads a declaration, and gives its error, with which it has poisoned its names. */
  public @Nullable SemanticError declareTolerantly(Decl declaration, Site site) {
    return sema.unit.at(declaration.span(), site.scope(), () -> declareOrPoison(declaration, site));
  }

  private @Nullable SemanticError declareOrPoison(Decl declaration, Site site) {
    sema.unit.enter(declaration.span());
    try {
      declare(declaration, site);
      return null;
    } catch (SemanticError error) {
      Decl inner = Written.withoutTemplates(declaration);
      Name name = Written.nameOf(inner);
      if (!site.scope().isTemplated && isDeviceOnly(inner)) {
        sema.unit.report(error);
      } else if (name != null && mayBeChosenByType(inner, name)) {
        sema.standIns.noteLost(error);
      }
      if (name == null || !name.isQualified() || inner instanceof Decl.Using) {
        poison(declaration, site.scope(), error);
      }
      return error;
    } finally {
      sema.unit.leave();
    }
  }

  /** Whether device code would quietly use another specialization or overload in its place. */
  private boolean mayBeChosenByType(Decl declaration, Name name) {
    if (name.last().arguments() != null) return true;
    return declaration instanceof Decl.Function function
        && sema.functions.targetOf(function, sema.global.owner) != Function.Target.HOST;
  }

  public static void poison(Decl declaration, Scope scope, SemanticError error) {
    for (String name : namesOf(declaration)) {
      scope.add(name, new Meanings.Poison(error), declaration.span());
    }
  }

  public void declare(Decl declaration, Site outer) {
    List<List<TemplateParameter>> headers = new ArrayList<>(0);
    Decl inner = declaration;
    while (inner instanceof Decl.Template template) {
      headers.add(template.parameters());
      inner = template.declaration();
    }
    Site site = outer;
    Name name = Written.nameOf(inner);
    if (name != null && name.isQualified() && !(inner instanceof Decl.Using)) {
      if (sema.outOfLine.keepIfDependent(headers, inner, name, outer.scope())) return;
      site =
          new Site(
              sema.lookup.scopeOf(
                  Objects.requireNonNull(sema.lookup.qualifier(name, outer.scope())), name.span()),
              outer.isExternC(),
              false);
    }
    // Of several headers, the first ones are the empty ones of the specializations around it.
    List<TemplateParameter> parameters = headers.isEmpty() ? null : headers.getLast();
    Header header =
        parameters == null || parameters.isEmpty()
            ? null
            : new Header(parameters, inner, site.scope());
    Scope scope = site.scope();
    switch (headers.isEmpty() ? TypedefFunctions.spelledOut(sema, inner, scope) : inner) {
      case Decl.Function function ->
          sema.functions.declare(function, header, parameters != null, site);
      case Decl.Variable variable -> sema.variables.declare(variable, header, site);
      case Decl.Class type -> sema.classDeclarations.declare(type, header, scope);
      case Decl.Enum enumeration -> Enumerations.declare(sema, enumeration, scope);
      case Decl.Alias alias -> declareAlias(alias, header, scope);
      case Decl.Concept concept when header != null ->
          sema.templates.declare(Template.Kind.CONCEPT, concept.name().text(), header, scope);
      case Decl.Using using -> declareUsing(using, scope);
      case Decl.UsingEnum using -> Enumerations.declareUsing(sema, using, scope);
      case Decl.NamespaceAlias alias ->
          scope.add(alias.name(), namespace(alias.target(), scope), alias.span());
      case Decl.UsingDirective(Span span, Name target) ->
          scope.addDirective(
              new Scope.Directive(
                  sema.unit.scopeOf(namespace(target, scope)), Scope.position(span), false));
      case Decl.StaticAssert assertion -> {
        if (!holds(assertion, scope)) throw failure(assertion);
      }
      case Decl.Instantiation instantiation -> instantiate(instantiation, scope);
      case Decl.Opaque opaque -> throw SemanticError.of(opaque.error());
      case Decl.Linkage linkage -> {
        for (Decl member : linkage.members()) {
          declare(member, new Site(scope, linkage.isC(), !linkage.hasBraces()));
        }
      }
      default -> throw Problem.UNSUPPORTED.at(inner.span(), "this declaration here");
    }
  }

  private void instantiate(Decl.Instantiation syntax, Scope scope) {
    if (syntax.isExtern()) return;
    sema.instantiatedMembers.note(syntax.declaration(), scope);
    if (syntax.declaration() instanceof Decl.Function function) {
      sema.functionTemplates.instantiateExplicitly(function, scope);
    } else if (syntax.declaration() instanceof Decl.Variable variable) {
      sema.names.resolve(variable.name(), scope, false);
    }
  }

  private void declareAlias(Decl.Alias syntax, @Nullable Header header, Scope scope) {
    String name = syntax.name().text();
    if (header != null) {
      if (syntax.specifiers().hasAttribute("aligned")) {
        throw Problem.UNSUPPORTED.at(syntax.span(), "an alias template with its own alignment");
      }
      sema.templates.declare(Template.Kind.ALIAS, name, header, scope);
      return;
    }
    int before = sema.unit.dependentsFound;
    Alias alias =
        new Alias(name, scope.owner, syntax.span(), sema.types.pattern(syntax.type(), scope));
    alias.isDependent = scope.isTemplated && sema.unit.dependentsFound != before;
    alias.alignment = sema.attributes.alignment(syntax.specifiers(), syntax.type(), scope);
    if (sema.language.isOpenCl()) alias.access = sema.openCl.accessOf(syntax.type(), scope);
    sema.attributes.noteTypedef(alias);
    scope.add(name, alias, syntax.span());
  }

  private void declareUsing(Decl.Using using, Scope scope) {
    Name name = using.name();
    List<List<Meaning>> targets =
        using.isPack()
            ? Packs.expand(
                scope, using.span(), element -> sema.lookup.require(name, element, Lookup.Want.ANY))
            : List.of(sema.lookup.require(name, scope, Lookup.Want.ANY));
    for (List<Meaning> meanings : targets) {
      for (Meaning meaning : meanings) {
        if (!Lookup.containsSame(scope.declared(name.text()), meaning)) {
          scope.add(name.text(), meaning, using.span());
        }
      }
    }
  }

  private Namespace namespace(Name name, Scope scope) {
    if (sema.lookup.require(name, scope, Lookup.Want.TYPE).getFirst()
        instanceof Namespace namespace) {
      return namespace;
    }
    throw Problem.NOT_A_SCOPE.at(name.span(), name);
  }

  /** The error of an assertion that is false. One that mentions unknown types is the host's. */
  @Nullable SemanticError failedAssertion(Decl.StaticAssert assertion, Scope scope) {
    try {
      return holds(assertion, scope) ? null : failure(assertion);
    } catch (SemanticError unknown) {
      return null;
    }
  }

  private boolean holds(Decl.StaticAssert assertion, Scope scope) {
    return sema.constants.condition(
        assertion.condition(), scope, "the condition of a static assertion");
  }

  private static SemanticError failure(Decl.StaticAssert assertion) {
    String message = assertion.message();
    return Problem.STATIC_ASSERTION
        .at(assertion.condition().span(), message == null ? "" : ": " + message)
        .hardened();
  }

  private static List<String> namesOf(Decl declaration) {
    Decl inner = Written.withoutTemplates(declaration);
    if (inner instanceof Decl.Opaque opaque) return opaque.names();
    if (inner instanceof Decl.NamespaceAlias alias) return List.of(alias.name());
    List<String> names = new ArrayList<>(1);
    Name name = Written.nameOf(inner);
    if (name != null) names.add(name.text());
    if (inner instanceof Decl.Binding binding) {
      for (Name bound : binding.names()) names.add(bound.text());
    }
    if (inner instanceof Decl.Enum enumeration
        && !enumeration.isScoped()
        && enumeration.enumerators() != null) {
      for (Decl.Enumerator enumerator : enumeration.enumerators()) names.add(enumerator.name());
    }
    return names;
  }

  /** Whether a declaration has a device attribute, or is a class with such members. */
  boolean concernsDevice(Decl declaration) {
    return switch (Written.withoutTemplates(declaration)) {
      case Decl.Function function ->
          sema.language.isOpenCl()
              || function.specifiers().hasAttribute("device")
              || sema.unit.defaultsToDevice(function.span())
              || FunctionDeclarations.isKernel(function.specifiers());
      case Decl.Variable variable ->
          sema.language.isOpenCl()
              || VariableDeclarations.memoryOf(variable.specifiers()) != Variable.Memory.HOST
              || (sema.unit.defaultsToDevice(variable.span())
                  && !variable.specifiers().has(Specifier.CONSTEXPR));
      case Decl.Class type when type.members() != null -> {
        boolean any = sema.language.isOpenCl();
        for (Decl member : type.members()) any = any || concernsDevice(member);
        yield any;
      }
      default -> sema.language.isOpenCl();
    };
  }

  private boolean isDeviceOnly(Decl declaration) {
    if (declaration instanceof Decl.Instantiation instantiation) {
      return isDeviceOnly(instantiation.declaration());
    }
    if (declaration instanceof Decl.Function function
        && function.specifiers().hasAttribute("host")) {
      return false;
    }
    return (sema.language.isOpenCl() || !(declaration instanceof Decl.Class))
        && concernsDevice(declaration);
  }
}
