package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Template;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.Written;
import gpucc.sema.scope.WrittenArgument;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Declares function templates, their explicit specializations and their explicit instantiations.
 */
public final class FunctionTemplates {
  private final DeclarationContext sema;

  FunctionTemplates(DeclarationContext sema) {
    this.sema = sema;
  }

  public FunctionType patternOf(Header header, @Nullable Entity parent) {
    Decl.Function syntax = (Decl.Function) header.declaration();
    ClassType owner =
        Written.thisClass(
            FunctionDeclarations.kindOf(syntax, Objects.requireNonNull(parent)), parent);
    try {
      return sema.types.signature(syntax.type(), header.pattern(), owner).type();
    } catch (SemanticError error) {
      // An error in the result type comes up again if deduction succeeds.
      Type unknown =
          new DependentType.Opaque(
              sema.terms.spelled(syntax.type().result().span(), header.pattern()));
      try {
        return sema.types
            .signature(TypeSyntax.withoutResult(syntax.type()), header.pattern(), owner)
            .type()
            .withResult(unknown);
      } catch (SemanticError inParameters) {
        // No argument on the device can have a type that only the host knows.
        throw FunctionDeclarations.isKernel(syntax.specifiers())
            ? inParameters
            : inParameters.softened();
      }
    }
  }

  void declareTemplate(Header header, Entity parent, Scope home) {
    Decl.Function syntax = (Decl.Function) header.declaration();
    SourceTemplate template =
        new SourceTemplate(
            sema, Template.Kind.FUNCTION, syntax.name().text(), parent, home, header);
    if (syntax.kind() == Decl.FunctionKind.DESTRUCTOR) {
      throw Problem.UNSUPPORTED.at(syntax.span(), "a destructor template");
    }
    if (syntax.kind() != Decl.FunctionKind.ORDINARY && !(parent instanceof ClassType)) {
      throw Problem.NOT_A_MEMBER.at(syntax.span(), syntax.name());
    }
    template.target = sema.functions.targetOf(syntax, parent);
    if (template.target == Function.Target.KERNEL) {
      Type result = template.pattern().result();
      if (!result.isVoid() && !Patterns.isDependent(result)) {
        throw Problem.KERNEL_RESULT.at(syntax.span(), template.name, result);
      }
    }
    SourceTemplate onlyMember = null;
    int members = 0;
    for (Meaning meaning : sema.functions.earlier(syntax, home)) {
      if (!(meaning instanceof SourceTemplate known)
          || known.kind != Template.Kind.FUNCTION
          || known.parent != parent
          || !hasSameShape(known.header(), header)) {
        continue;
      }
      if (syntax.body() != null
          && definitionOf(known) != null
          && !(syntax.name().isQualified() && parent.isTemplated())) {
        continue;
      }
      if (!syntax.name().isQualified()
          && (parent instanceof ClassType
              || FunctionDeclarations.areOnDifferentSides(known.target, template.target))) {
        continue;
      }
      onlyMember = known;
      members++;
      if (isSameTemplate(known, header)) {
        addHeader(known, header);
        return;
      }
    }
    if (!syntax.name().isQualified()) {
      FunctionDeclarations.enter(template, syntax, home, afterSignature(syntax));
    } else if (onlyMember != null && members == 1) {
      addHeader(onlyMember, header);
    } else {
      throw Problem.NO_MATCHING_DECLARATION.at(syntax.span(), template.name, parent);
    }
  }

  /** A function's name is not yet visible in its own trailing result type. */
  private static Span afterSignature(Decl.Function syntax) {
    return syntax.type().trailingResult()
        ? Span.of(syntax.type().result().span().last())
        : syntax.span();
  }

  void addHeader(SourceTemplate template, Header header) {
    template.headers.add(header);
    template.target =
        FunctionDeclarations.mergeTargets(
            template.target,
            sema.functions.targetOf(
                (Decl.Function) header.declaration(), Objects.requireNonNull(template.parent)));
  }

  static boolean hasSameShape(Header one, Header other) {
    if (one.parameters().size() != other.parameters().size()) return false;
    for (int i = 0; i < one.parameters().size(); i++) {
      TemplateParameter first = one.parameters().get(i);
      TemplateParameter second = other.parameters().get(i);
      if (first.getClass() != second.getClass() || first.isPack() != second.isPack()) return false;
    }
    return ((Decl.Function) one.declaration()).type().parameters().size()
        == ((Decl.Function) other.declaration()).type().parameters().size();
  }

  boolean isSameTemplate(SourceTemplate known, Header header) {
    try {
      if (!known.pattern().equals(patternOf(header, known.parent))
          || !sema.constraints.areSame(known.header(), header, known.parent)) {
        return false;
      }
      for (int i = 0; i < header.parameters().size(); i++) {
        if (header.parameters().get(i) instanceof TemplateParameter.Value mine
            && known.parameters().get(i) instanceof TemplateParameter.Value theirs
            && !mine.isPack()
            && !sema.templateArguments
                .parameterType(mine, header.pattern())
                .equals(sema.templateArguments.parameterType(theirs, known.header().pattern()))) {
          return false;
        }
      }
      return true;
    } catch (SemanticError hostOnly) {
      return false;
    }
  }

  static @Nullable Header definitionOf(SourceTemplate template) {
    // The definition for one specialization of the class comes after the general one.
    for (Header header : template.headers.reversed()) {
      if (((Decl.Function) header.declaration()).body() != null) return header;
    }
    return null;
  }

  /** Declares an explicit specialization; false if it names a plain member of a specialization. */
  boolean specialize(Decl.Function syntax, Scope home) {
    SourceFunction written = sema.functions.create(syntax, home, home.owner, home);
    List<Meaning> candidates =
        syntax.kind() == Decl.FunctionKind.ORDINARY
            ? Lookup.withInline(home, written.name, Scope.position(syntax.span()))
            : sema.functions.earlier(syntax, home);
    SourceFunction function = matchSpecialization(written.type, syntax, candidates, home);
    if (function == null) {
      if (home.owner instanceof ClassType) return false;
      throw Problem.NO_MATCHING_TEMPLATE.at(syntax.span(), written.name);
    }
    function.isExplicitSpecialization = true;
    function.isDeleted = written.isDeleted;
    function.isConstexpr = written.isConstexpr;
    function.declarations.addAll(0, written.declarations);
    if (written.target != Function.Target.HOST) function.target = written.target;
    if (function.linkage != Linkage.INTERNAL) function.linkage = written.linkage;
    if (written.definition != null) {
      function.definition = written.definition;
      function.span = written.span;
      sema.unit.noteDefinition(function);
    }
    return true;
  }

  private @Nullable SourceFunction matchSpecialization(
      FunctionType type, Decl.Function syntax, List<Meaning> candidates, Scope scope) {
    List<TemplateArgument> written = syntax.name().last().arguments();
    List<WrittenArgument> arguments =
        written == null ? null : sema.templateArguments.analyse(written, scope);
    List<Meaning> templates = new ArrayList<>();
    for (Meaning candidate : candidates) {
      if (candidate instanceof SourceTemplate template && template.kind == Template.Kind.FUNCTION) {
        templates.add(candidate);
      }
    }
    return sema.addresses.withType(
        new Untyped.Overloads(syntax.span(), syntax.name().text(), templates, arguments, null),
        type);
  }

  void instantiateExplicitly(Decl.Function syntax, Scope scope) {
    if (syntax.kind() != Decl.FunctionKind.ORDINARY) return;
    List<Meaning> candidates = sema.lookup.require(syntax.name(), scope, Lookup.Want.ANY);
    boolean onDevice = false;
    for (Meaning candidate : candidates) {
      onDevice |=
          candidate instanceof SourceTemplate template && template.target != Function.Target.HOST;
    }
    if (!onDevice) return;
    SourceFunction function =
        matchSpecialization(
            sema.types.signature(syntax.type(), scope, null).type(), syntax, candidates, scope);
    if (function == null) throw Problem.NO_MATCHING_TEMPLATE.at(syntax.span(), syntax.name());
    if (function.isDefined() && !function.isExplicitSpecialization) {
      sema.unit.noteInstantiation(function, syntax.span());
    }
  }
}
