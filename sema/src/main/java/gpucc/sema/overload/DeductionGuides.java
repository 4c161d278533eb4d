package gpucc.sema.overload;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.Qualifiers;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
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
import gpucc.sema.template.Deduction;
import gpucc.sema.template.TypeResolver;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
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
    if (template.kind == Template.Kind.ALIAS && sema.unit.isCxx20()) {
      return throughAlias(template, source);
    }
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
              ((Decl.Function) guide.declaration()).name(),
              ((Decl.Function) guide.declaration()).type(),
              ((Decl.Function) guide.declaration()).specifiers().attributes(),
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
    if (best == null && sema.unit.isCxx20() && all.isEmpty()) {
      best = asAggregate(template, arguments, span);
    }
    if (best == null && arguments.isEmpty()) return sema.templates.type(template, List.of(), span);
    if (best == null) throw Problem.CANNOT_DEDUCE_CLASS.at(span, template);
    SourceFunction chosen = best.function();
    return chosen.type.result().isVoid()
        ? sema.templates.classOf(
            template,
            List.copyOf(chosen.templateArguments.subList(0, template.parameters().size())))
        : chosen.type.result();
  }

  /** The class that an alias names is deduced, and must then be one that the alias can give. */
  private Type throughAlias(SourceTemplate alias, Initialization.Source source) {
    List<WrittenArgument> own = new ArrayList<>();
    for (TemplateArg argument : Patterns.flatten(Header.placeholders(alias.parameters()))) {
      own.add(new WrittenArgument.Known(source.span(), argument));
    }
    Type pattern = sema.templates.type(alias, own, source.span());
    if (pattern
        instanceof DependentType.Specialization(TemplateArg.OfTemplate(Template named), _)) {
      Type deduced = deduce((SourceTemplate) named, source);
      if (new Deduction(alias.parameters()).match(pattern, deduced, false)) return deduced;
    }
    throw Problem.CANNOT_DEDUCE_CLASS.at(source.span(), alias);
  }

  /** Tries the guide that has a parameter for each element which the initialiser gives. */
  private OverloadSet.@Nullable Candidate asAggregate(
      SourceTemplate template, List<Operand> given, Span span) {
    for (Header header : template.headers) {
      Decl.Class syntax = (Decl.Class) header.declaration();
      if (syntax.members() == null || given.isEmpty()) continue;
      Map<String, TypeExpr> elements = elementsOf(syntax, syntax.members());
      Iterator<TypeExpr> next = elements.values().iterator();
      List<Parameter> parameters = new ArrayList<>();
      List<Operand> arguments = new ArrayList<>();
      while (arguments.size() < given.size()) {
        Operand value = given.get(arguments.size());
        TypeExpr type = next.hasNext() ? next.next() : null;
        if (value instanceof Untyped.Designated designated) {
          type = elements.get(designated.field());
          value = designated.value();
        }
        if (type == null) return null;
        boolean isPack = type instanceof TypeExpr.PackExpansion;
        long count = isPack ? given.size() : 1;
        if (type instanceof TypeExpr.PackExpansion bases) {
          type = bases.pattern();
        } else if (type instanceof TypeExpr.Array array) {
          if (value instanceof Untyped.Braced || value instanceof Typed.StringConstant) {
            TypeExpr constant =
                new TypeExpr.Qualified(span, array, new Qualifiers(true, false, false));
            type = new TypeExpr.Reference(span, constant, false);
          } else if (array.size() instanceof Expr.IntegerLiteral length) {
            // Without braces of their own, the array's elements follow one another.
            type = array.element();
            count = length.value();
          }
        }
        for (long i = 0; i < count && arguments.size() < given.size(); i++) {
          if (i == 0 || !isPack) {
            parameters.add(new Parameter(span, Specifiers.NONE, type, null, isPack, null));
          }
          arguments.add(i == 0 ? value : given.get(arguments.size()));
        }
      }
      TypeExpr.Function type =
          new TypeExpr.Function(
              span,
              new TypeExpr.Builtin(span, BuiltinType.VOID),
              false,
              parameters,
              false,
              Qualifiers.NONE,
              TypeExpr.RefQualifier.NONE,
              null);
      return best(
          List.of(
              candidate(
                  template, header.parameters(), syntax.name(), type, List.of(), header.scope())),
          arguments,
          span);
    }
    return null;
  }

  /** The types of an aggregate's bases and fields, in order and by their names. */
  private static Map<String, TypeExpr> elementsOf(Decl.Class syntax, List<Decl> members) {
    Map<String, TypeExpr> elements = new LinkedHashMap<>();
    Map<String, TypeExpr> typedefs = new HashMap<>();
    for (Decl.Base base : syntax.bases()) elements.put("base " + elements.size(), base.type());
    for (Decl member : members) {
      noteTypedef(member, typedefs);
      if (member instanceof Decl.Variable field && !field.specifiers().has(Specifier.STATIC)) {
        elements.put(
            field.name().text(),
            TypeSyntax.replaceLeaf(field.type(), leaf -> spelledOut(leaf, typedefs)));
      } else if (member instanceof Decl.BitField field && field.name() != null) {
        elements.put(field.name().text(), field.type());
      }
    }
    return elements;
  }

  private static void noteTypedef(Decl member, Map<String, TypeExpr> typedefs) {
    if (member instanceof Decl.Alias alias) {
      typedefs.put(
          alias.name().text(),
          TypeSyntax.replaceLeaf(alias.type(), leaf -> spelledOut(leaf, typedefs)));
    }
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
      if (members == null) continue;
      Scope scope = header.scope().child(Scope.Kind.PARAMETERS);
      scope.memberDeclarer = bound -> declareMembers(members, bound);
      for (Decl member : members) {
        if (!(Written.withoutTemplates(member) instanceof Decl.Function constructor)
            || constructor.kind() != Decl.FunctionKind.CONSTRUCTOR) {
          continue;
        }
        List<TemplateParameter> parameters = new ArrayList<>(header.parameters());
        if (member instanceof Decl.Template own) parameters.addAll(own.parameters());

        candidates.add(
            candidate(
                template,
                parameters,
                constructor.name(),
                constructor.type(),
                constructor.specifiers().attributes(),
                scope));
      }
    }
  }

  /** There is no class yet in which to find the aliases and constants that a constructor names. */
  private void declareMembers(List<Decl> members, Scope bound) {
    for (Decl member : members) {
      boolean needsNoObject =
          switch (Written.withoutTemplates(member)) {
            case Decl.Alias _, Decl.Enum _ -> true;
            case Decl.Variable variable -> variable.specifiers().has(Specifier.STATIC);
            case Decl.Function function -> function.specifiers().has(Specifier.STATIC);
            default -> false;
          };
      if (needsNoObject) sema.extensions().defer(member, bound);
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
      Name name,
      TypeExpr.Function type,
      List<Attribute> attributes,
      Scope scope) {
    Decl.Function function =
        new Decl.Function(
            name.span(),
            new Specifiers(Set.of(Specifier.STATIC), attributes),
            Decl.FunctionKind.ORDINARY,
            type,
            name,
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
