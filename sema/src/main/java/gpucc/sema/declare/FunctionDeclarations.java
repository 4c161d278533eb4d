package gpucc.sema.declare;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Template;
import gpucc.sema.model.Type;
import gpucc.sema.overload.SpecialMembers;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares functions, and joins each to its other declarations. */
public final class FunctionDeclarations {
  private final DeclarationContext sema;

  /** Where the user first repeated the prototype of a bundled function. */
  private final Map<Function, Span> repeatedPrototypes = new HashMap<>();

  FunctionDeclarations(DeclarationContext sema) {
    this.sema = sema;
  }

  static boolean isKernel(Specifiers specifiers) {
    return specifiers.hasAttribute("global")
        || specifiers.hasAttribute("opencl_kernel")
        || specifiers.hasAttribute("amdgpu_kernel");
  }

  void declare(
      Decl.Function syntax, @Nullable Header header, boolean hasHeader, Declarations.Site site) {
    Scope home = site.scope();
    if (syntax.kind() == Decl.FunctionKind.DEDUCTION_GUIDE) {
      sema.templates
          .primary(Template.Kind.CLASS, syntax.name(), home)
          .deductionGuides
          .add(header != null ? header : new Header(List.of(), syntax, home));
    } else if (header != null) {
      sema.functionTemplates.declareTemplate(header, home.owner, home);
    } else if (!(hasHeader || syntax.name().last().arguments() != null)
        || !sema.functionTemplates.specialize(syntax, home)) {
      // A function declared in a block belongs to the namespace around it.
      boolean isLocal = home.kind == Scope.Kind.BLOCK;
      SourceFunction function =
          createKeepingOverload(syntax, home, isLocal ? home.namespace() : home);
      function.isExternC = site.isExternC() && !(function.parent instanceof ClassType);
      if (isLocal) home.namespace().find(function.name, Scope.EVERYWHERE);
      SourceFunction declared = join(function, syntax);
      if (isLocal) {
        home.add(function.name, declared, syntax.span());
        home.addPrototype(function.name);
      }
    }
  }

  /**
   * A function that both sides may call stays in its overload set even if its result type is the
   * host's alone; otherwise a call of it would quietly go to another overload.
   */
  private SourceFunction createKeepingOverload(Decl.Function syntax, Scope scope, Scope home) {
    try {
      return create(syntax, scope, home.owner, home);
    } catch (SemanticError error) {
      if (syntax.kind() != Decl.FunctionKind.ORDINARY
          || targetOf(syntax, home.owner) != Function.Target.HOST_DEVICE) {
        throw error;
      }

      SourceFunction function =
          create(
              new Decl.Function(
                  syntax.span(),
                  syntax.specifiers(),
                  syntax.kind(),
                  TypeSyntax.withoutResult(syntax.type()),
                  syntax.name(),
                  Decl.Definition.NONE,
                  null),
              scope,
              home.owner,
              home);
      function.resultError = error.hardened();
      return function;
    }
  }

  /** Makes a function from one declaration, without entering it in any scope. */
  public SourceFunction create(Decl.Function syntax, Scope scope, Entity parent, Scope home) {
    Specifiers specifiers = syntax.specifiers();
    Function.Kind kind = kindOf(syntax, parent);
    if (kind != Function.Kind.FREE && !(parent instanceof ClassType)) {
      throw Problem.NOT_A_MEMBER.at(syntax.span(), syntax.name());
    }
    FunctionType type =
        sema.types.signature(syntax.type(), scope, Written.thisClass(kind, parent)).type();
    SourceFunction function =
        new SourceFunction(sema, kind, syntax.name().text(), parent, home, syntax.span(), type);
    SourceFunction.Declaration declaration = new SourceFunction.Declaration(syntax, scope);
    function.declarations.add(declaration);
    function.target = targetOf(syntax, parent);
    function.isStatic = specifiers.has(Specifier.STATIC) && !(parent instanceof ClassType);
    function.isConstexpr = specifiers.has(Specifier.CONSTEXPR);
    function.isConsteval = specifiers.has(Specifier.CONSTEVAL);
    function.isVirtual = specifiers.has(Specifier.VIRTUAL);
    if (function.isVirtual && (!function.hasThis() || kind == Function.Kind.CONSTRUCTOR)) {
      throw Problem.MISPLACED_VIRTUAL.at(syntax.span());
    }
    function.isFinal = specifiers.has(Specifier.FINAL);
    Attribute explicitIf = specifiers.attribute(Specifiers.EXPLICIT_IF);
    function.isExplicit =
        explicitIf == null
            ? specifiers.has(Specifier.EXPLICIT)
            : sema.constants.condition(
                explicitIf.arguments().getFirst(), scope, "the condition of 'explicit'");
    function.isPure = syntax.definition() == Decl.Definition.PURE;
    function.isDeleted = syntax.definition() == Decl.Definition.DELETED;
    function.linkage = linkageOf(function, syntax, scope);
    function.special = SpecialMembers.classify(function);
    if (syntax.definition() == Decl.Definition.BODY) function.definition = declaration;
    if (syntax.definition() == Decl.Definition.DEFAULTED) {
      sema.specialMembers.makeDefaulted(function);
    }
    Attribute label = specifiers.attribute("asm");
    if (label != null
        && !label.arguments().isEmpty()
        && label.arguments().getFirst() instanceof Expr.StringLiteral text) {
      function.assemblyName = text.units();
    }
    if (function.target == Function.Target.KERNEL) checkKernel(function);
    return function;
  }

  static Function.Kind kindOf(Decl.Function syntax, Entity parent) {
    String name = syntax.name().text();
    return switch (syntax.kind()) {
      case CONSTRUCTOR -> Function.Kind.CONSTRUCTOR;
      case DESTRUCTOR -> Function.Kind.DESTRUCTOR;
      case CONVERSION -> Function.Kind.CONVERSION;
      case ORDINARY, DEDUCTION_GUIDE ->
          parent instanceof ClassType
                  && !syntax.specifiers().has(Specifier.STATIC)
                  && !name.startsWith("operator new")
                  && !name.startsWith("operator delete")
              ? Function.Kind.METHOD
              : Function.Kind.FREE;
    };
  }

  public Function.Target targetOf(Decl.Function syntax, Entity parent) {
    Specifiers specifiers = syntax.specifiers();
    if (isKernel(specifiers)) return Function.Target.KERNEL;
    boolean isHost = specifiers.hasAttribute("host");
    if (specifiers.hasAttribute("device")) {
      return isHost ? Function.Target.HOST_DEVICE : Function.Target.DEVICE;
    }
    if (syntax.span().isBundled()) {
      return isHost && !specifiers.has(Specifier.CONSTEXPR)
          ? Function.Target.HOST
          : Function.Target.HOST_DEVICE;
    }
    if (sema.language.isOpenCl()) return Function.Target.DEVICE;
    boolean isImplicit =
        specifiers.has(Specifier.CONSTEXPR)
            || syntax.definition() == Decl.Definition.DEFAULTED
            || syntax.definition() == Decl.Definition.DELETED
            || Written.isLocal(parent);
    if (!isImplicit && !isHost && sema.unit.defaultsToDevice(syntax.span())) {
      return Function.Target.DEVICE;
    }
    return isImplicit ? Function.Target.HOST_DEVICE : Function.Target.HOST;
  }

  private static Linkage linkageOf(SourceFunction function, Decl.Function syntax, Scope scope) {
    if (function.isStatic || function.isInUnnamedNamespace() || Written.isLocal(function.parent)) {
      return Linkage.INTERNAL;
    }
    boolean inClass =
        syntax.specifiers().has(Specifier.FRIEND)
            || (function.parent instanceof ClassType && !syntax.name().isQualified());
    boolean isInline =
        function.isConstexpr
            || syntax.specifiers().has(Specifier.INLINE)
            || scope.isTemplated
            || (syntax.definition() != Decl.Definition.NONE
                && (inClass || syntax.span().isBundled()));
    return isInline ? Linkage.INLINE : Linkage.EXTERNAL;
  }

  private static void checkKernel(SourceFunction kernel) {
    Type result = kernel.type.result();
    if (!result.isVoid()) throw Problem.KERNEL_RESULT.at(kernel.span, kernel.name, result);
    if (kernel.hasThis()) throw Problem.KERNEL_MEMBER.at(kernel.span, kernel.name);
    if (kernel.type.variadic()) {
      throw Problem.UNSUPPORTED.at(kernel.span, "a kernel with C's variable arguments");
    }
  }

  List<Meaning> earlier(Decl.Function syntax, Scope home) {
    if (home.owner instanceof SourceClass owner && home.kind == Scope.Kind.CLASS) {
      if (syntax.kind() == Decl.FunctionKind.CONSTRUCTOR) return owner.constructors;
      if (syntax.kind() == Decl.FunctionKind.DESTRUCTOR) {
        return owner.declaredDestructor == null ? List.of() : List.of(owner.declaredDestructor);
      }
    }
    return Lookup.earlier(syntax.name(), home);
  }

  /** Merges a function into an earlier declaration of it, or else enters it in its scope. */
  SourceFunction join(SourceFunction function, Decl.Function syntax) {
    Span visibleFrom = syntax.span();
    boolean isBundled = syntax.span().isBundled();
    for (Meaning meaning : earlier(syntax, function.home)) {
      if (!(meaning instanceof SourceFunction known)
          || known.template != null
          || !isSameFunction(known, function)
          || !sema.constraints.areSame(known, function)) {
        continue;
      }
      if (known.span.isBundled()
          && !isBundled
          && !(known.parent instanceof ClassType)
          && known.isDefined()) {
        if (function.target == Function.Target.HOST) continue;
        visibleFrom = repeatedPrototypes.getOrDefault(known, visibleFrom);
        repeatedPrototypes.put(known, visibleFrom);
        if (function.definition == null) return known;
        // The user's function hides the bundled one, which other bundled code goes on using.
        known.assemblyName = "__gpucc_bundled_" + Scope.position(known.span);
      } else if ((known.parent == function.parent
              || (known.parent instanceof Namespace inner
                  && inner.isInline
                  && syntax.name().isQualified()))
          && ((known.parent instanceof ClassType && syntax.name().isQualified())
              || !areOnDifferentSides(known.target, function.target))) {
        merge(known, function);
        return known;
      }
    }
    if (syntax.name().isQualified()) {
      throw Problem.NO_MATCHING_DECLARATION.at(syntax.span(), function.name, function.home.owner);
    }
    enter(function, syntax, function.home, visibleFrom);
    if (function.definition != null) sema.unit.noteDefinition(function);
    return function;
  }

  static void enter(Meaning meaning, Decl.Function syntax, Scope home, Span visibleFrom) {
    if (syntax.kind() == Decl.FunctionKind.CONSTRUCTOR) {
      ((SourceClass) home.owner).constructors.add(meaning);
    } else if (syntax.kind() == Decl.FunctionKind.DESTRUCTOR) {
      ((SourceClass) home.owner).declaredDestructor = (SourceFunction) meaning;
    } else {
      home.add(syntax.name().text(), meaning, visibleFrom);
    }
  }

  static boolean isSameFunction(Function one, Function other) {
    return one.type.hasSameParameters(other.type)
        && (one.kind != Function.Kind.CONVERSION || one.type.result().equals(other.type.result()));
  }

  /** A host function and a device function of one signature are overloads. */
  static boolean areOnDifferentSides(Function.Target one, Function.Target other) {
    return (one == Function.Target.HOST && other == Function.Target.DEVICE)
        || (one == Function.Target.DEVICE && other == Function.Target.HOST);
  }

  static Function.Target mergeTargets(Function.Target one, Function.Target other) {
    if (one == other || other == Function.Target.HOST || one == Function.Target.KERNEL) return one;
    return one == Function.Target.HOST || other == Function.Target.KERNEL
        ? other
        : Function.Target.HOST_DEVICE;
  }

  private void merge(SourceFunction known, SourceFunction function) {
    Type result = function.type.result();
    if (!known.type.result().equals(result)
        && !Patterns.hasPlaceholder(result)
        && known.span.isBundled() == function.span.isBundled()) {
      throw Problem.CONFLICTING_TYPES
          .at(function.span, function.name)
          .withNote(known.span, Problem.NOTE_PREVIOUS);
    }
    known.declarations.addAll(function.declarations);
    known.target = mergeTargets(known.target, function.target);
    known.isConstexpr |= function.isConstexpr;
    boolean specializes = known.parent instanceof ClassType owner && owner.isTemplated();
    if (known.linkage == Linkage.EXTERNAL) known.linkage = function.linkage;
    if (function.synthesizer != null) {
      known.synthesizer = () -> sema.specialMembers.synthesize(known);
    }
    if (function.definition == null) return;
    if (known.definition != null && !specializes) {
      throw Problem.REDEFINITION
          .at(function.span, function.name)
          .withNote(known.span, Problem.NOTE_PREVIOUS);
    }
    known.definition = function.definition;
    known.span = function.span;
    sema.unit.noteDefinition(known);
  }

  /** Looks for a function's body among later declarations and out-of-line definitions. */
  public void findDefinition(SourceFunction function) {
    if (function.synthesizer != null) return;
    if (!(function.template instanceof SourceTemplate template)) {
      function.home.find(function.name, Scope.EVERYWHERE);
      if (function.definition == null
          && function.parent instanceof SourceClass owner
          && owner.isTemplated()) {
        sema.outOfLine.define(function, owner);
      }
      return;
    }
    template.readAllDeclarations();
    if (function.definition != null || function.isExplicitSpecialization) return;
    if (FunctionTemplates.definitionOf(template) == null
        && template.parent instanceof SourceClass owner
        && owner.isTemplated()) {
      sema.outOfLine.define(template, owner);
    }
    Header header = FunctionTemplates.definitionOf(template);
    if (header == null) return;
    function.definition =
        new SourceFunction.Declaration(
            (Decl.Function) header.declaration(), header.bind(function.templateArguments));
    function.declarations.add(function.definition);
    function.target = template.target;
  }

  /** Evaluates the integer arguments of an attribute, reporting any error. */
  public Function.Attribute evaluate(Attribute attribute, Scope scope) {
    List<Long> values = new ArrayList<>();
    try {
      for (Expr argument : attribute.arguments()) {
        if (!(argument instanceof Expr.StringLiteral)) {
          values.add(sema.constants.integer(argument, scope, "the argument of an attribute"));
        }
      }
    } catch (SemanticError error) {
      sema.unit.report(error);
      while (values.size() < attribute.arguments().size()) values.add(1L);
    }
    return new Function.Attribute(attribute.name(), values);
  }
}
