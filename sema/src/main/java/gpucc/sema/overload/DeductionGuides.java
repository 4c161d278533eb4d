package gpucc.sema.overload;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Function;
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
import gpucc.sema.scope.TypeSyntax;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.Written;
import gpucc.sema.template.TypeResolver;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deduces a class template's arguments from an initialiser, by its guides and constructors. */
public final class DeductionGuides {
  private final OverloadContext sema;

  DeductionGuides(OverloadContext sema) {
    this.sema = sema;
  }

  /** Resolves a type that may be a class template's bare name, which gives a placeholder. */
  public Type resolve(TypeExpr syntax, Scope scope) {
    try {
      return sema.types.resolve(syntax, scope);
    } catch (SemanticError failure) {
      if (syntax instanceof TypeExpr.Qualified qualified) {
        return resolve(qualified.type(), scope)
            .qualified(TypeResolver.bits(qualified.qualifiers()));
      }
      if (syntax instanceof TypeExpr.Named(_, Name name)
          && name.last() instanceof Name.Identifier part
          && part.arguments() == null) {
        Template template =
            TypeResolver.templateOf(sema.lookup.require(name, scope, Lookup.Want.TYPE).getFirst());
        if (template != null) return new DependentType.Deduced(template);
      }
      throw failure;
    }
  }

  /** The type that a declared one, which may hold a placeholder, has with this initialiser. */
  public Type complete(Type declared, Initialization.Source source, @Nullable Expr syntax) {
    if (declared.unqualified() instanceof DependentType.Deduced(Template template)) {
      return deduce((SourceTemplate) template, source).qualified(declared.qualifiers());
    }
    return Patterns.hasPlaceholder(declared)
        ? sema.deducer.auto(declared, source.single(), syntax)
        : declared;
  }

  public Type deduce(SourceTemplate template, Initialization.Source source) {
    Span span = source.span();
    if (template.kind != Template.Kind.CLASS) {
      throw Problem.MISSING_TEMPLATE_ARGUMENTS.at(span, template);
    }
    template.readAllDeclarations();
    Untyped.Braced list =
        source.syntax() != Initialization.Source.Syntax.PARENTHESES
                && source.operands().getFirst() instanceof Untyped.Braced braced
            ? braced
            : null;
    List<Operand> arguments = list != null ? list.elements() : source.operands();
    List<Meaning> guides = new ArrayList<>();
    for (Header guide : template.deductionGuides) {
      guides.add(
          candidate(
              template,
              guide.parameters(),
              (Decl.Function) guide.declaration(),
              ((Decl.Function) guide.declaration()).type(),
              guide.scope()));
    }
    if (arguments.size() == 1
        && arguments.getFirst() instanceof Typed only
        && only.type().unqualified() instanceof ClassType type
        && type.template == template) {
      // A copy keeps its type, unless a guide is written for such an argument.
      guides.removeIf(guide -> !takesSpecialization((SourceTemplate) guide));
      OverloadSet.Candidate guide = best(guides, arguments, span);
      return guide == null ? type : guide.function().type.result();
    }
    List<Meaning> all = new ArrayList<>(guides);
    addConstructors(template, all);
    OverloadSet.Candidate best = null;
    if (list != null) {
      List<Meaning> takingLists = new ArrayList<>(all);
      takingLists.removeIf(candidate -> !ListInitialization.takesList(candidate));
      best = best(takingLists, List.of(list), span);
    }
    if (best == null) best = best(all, arguments, span);
    if (best == null) best = best(guides, arguments, span);
    if (best == null && arguments.isEmpty()) return sema.templates.type(template, List.of(), span);
    if (best == null) throw Problem.CANNOT_DEDUCE_CLASS.at(span, template);
    SourceFunction chosen = best.function();
    return chosen.type.result().isVoid()
        ? sema.templates.classOf(
            template,
            List.copyOf(chosen.templateArguments.subList(0, template.parameters().size())))
        : chosen.type.result();
  }

  private static boolean takesSpecialization(SourceTemplate guide) {
    List<Type> parameters = guide.pattern().parameters();
    return !parameters.isEmpty()
        && parameters.getFirst().nonReference().unqualified()
            instanceof DependentType.Specialization;
  }

  private OverloadSet.@Nullable Candidate best(
      List<Meaning> candidates, List<Operand> arguments, Span span) {
    OverloadSet set = new OverloadSet(sema, span);
    set.addAll(candidates, null, null, arguments);
    return set.best();
  }

  private void addConstructors(SourceTemplate template, List<Meaning> candidates) {
    for (Header header : template.headers) {
      List<Decl> members = ((Decl.Class) header.declaration()).members();
      Map<String, TypeExpr> typedefs = new HashMap<>();
      for (Decl member : members == null ? List.<Decl>of() : members) {
        if (member instanceof Decl.Alias alias) {
          typedefs.put(
              alias.name().text(),
              TypeSyntax.replaceLeaf(alias.type(), leaf -> spelledOut(leaf, typedefs)));
        }
        if (!(Written.withoutTemplates(member) instanceof Decl.Function constructor)
            || constructor.kind() != Decl.FunctionKind.CONSTRUCTOR) {
          continue;
        }
        List<TemplateParameter> parameters = new ArrayList<>(header.parameters());
        if (member instanceof Decl.Template own) parameters.addAll(own.parameters());
        TypeExpr.Function type =
            TypeSyntax.replaceParameters(
                constructor.type(),
                constructor.type().qualifiers(),
                (leaf, _) -> spelledOut(leaf, typedefs));
        candidates.add(candidate(template, parameters, constructor, type, header.scope()));
      }
    }
  }

  /** A member typedef as what it stands for, since there is no class yet to find it in. */
  private static TypeExpr spelledOut(TypeExpr leaf, Map<String, TypeExpr> typedefs) {
    return leaf instanceof TypeExpr.Named(_, Name name) && !name.isQualified()
        ? typedefs.getOrDefault(name.text(), leaf)
        : leaf;
  }

  private Meaning candidate(
      SourceTemplate template,
      List<TemplateParameter> parameters,
      Decl.Function written,
      TypeExpr.Function type,
      Scope scope) {
    Decl.Function function =
        new Decl.Function(
            written.span(),
            new Specifiers(Set.of(Specifier.STATIC), List.of()),
            Decl.FunctionKind.ORDINARY,
            type,
            written.name(),
            Decl.Definition.NONE,
            null);
    SourceTemplate candidate =
        new SourceTemplate(
            sema,
            Template.Kind.FUNCTION,
            template.name,
            Objects.requireNonNull(template.parent),
            template.home,
            new Header(parameters, function, scope));
    candidate.target = Function.Target.HOST_DEVICE;
    return candidate;
  }
}
