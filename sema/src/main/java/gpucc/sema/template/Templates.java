package gpucc.sema.template;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Tag;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.Alias;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.model.TypePrinter;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.SourceVariable;
import gpucc.sema.scope.Written;
import gpucc.sema.scope.WrittenArgument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the specializations of templates, each once, and chooses among partial specializations. */
public final class Templates {
  /** The declaration that a specialization is instantiated from, with its parameters bound. */
  public record Chosen(Decl declaration, Scope scope, SourceTemplate.@Nullable Partial partial) {}

  private record Substitution(SourceTemplate template, List<TemplateArg> arguments) {}

  private final TemplateContext sema;

  /** The substitutions that are under way in a file. */
  static final class Substitutions {
    private final Set<Substitution> active = new HashSet<>();

    /**
     * Nested ones that failed, which would otherwise be retried exponentially often. They are kept
     * only until the outermost one ends, since a class may be complete by the next.
     */
    private final Map<Substitution, SemanticError> failures = new HashMap<>();
  }

  Templates(TemplateContext sema) {
    this.sema = sema;
  }

  /** The type that a class or alias template gives. A class is not instantiated yet. */
  public Type type(SourceTemplate template, List<WrittenArgument> written, Span span) {
    if (template.kind != Template.Kind.CLASS && template.kind != Template.Kind.ALIAS) {
      throw Problem.NOT_A_TYPE.at(span, template);
    }
    if (written.size() != template.parameters().size()) template.readAllDeclarations();
    List<TemplateArg> arguments = sema.templateArguments.fit(template, written, span);
    if (arguments != null) requireConstraints(template, arguments);
    if (template.kind == Template.Kind.ALIAS) {
      if (arguments == null) throw new Dependent();
      return alias(template, arguments, span);
    }
    if (arguments == null) arguments = sema.templateArguments.withoutParameters(written);
    return Patterns.isDependent(arguments)
        ? new DependentType.Specialization(
            new TemplateArg.OfTemplate(template), Patterns.flatten(arguments))
        : classOf(template, arguments);
  }

  private void requireConstraints(SourceTemplate template, List<TemplateArg> arguments) {
    if (!template.specializations.containsKey(arguments) && !Patterns.isDependent(arguments)) {
      sema.constraints.require(template.header(), arguments, template.parent);
    }
  }

  private Type alias(SourceTemplate template, List<TemplateArg> arguments, Span span) {
    if (template.specializations.get(arguments) instanceof Alias known) return known.type;
    Header header = template.header();
    Scope scope = header.bind(arguments);
    Type type;
    sema.unit.enter(span);
    try {
      type = sema.types.pattern(((Decl.Alias) header.declaration()).type(), scope);
    } catch (SemanticError error) {
      throw error.withNote(span, Problem.NOTE_INSTANTIATION, template);
    } finally {
      sema.unit.leave();
    }

    template.specializations.put(arguments, new Alias(template.name, template.parent, span, type));
    return type;
  }

  public SourceClass classOf(SourceTemplate template, List<TemplateArg> arguments) {
    if (template.specializations.get(arguments) instanceof SourceClass known) return known;
    SourceClass type = new SourceClass(sema, template.name, template.home, template.span);
    type.isUnion = ((Decl.Class) template.header().declaration()).tag() == Tag.UNION;
    return register(template, arguments, type);
  }

  public <T extends Entity> T register(
      SourceTemplate template, List<TemplateArg> arguments, T entity) {
    entity.template = template;
    entity.templateArguments = arguments;
    template.specializations.put(arguments, entity);
    return entity;
  }

  /** Substitutes arguments into a function template's declaration; it throws if that fails. */
  public SourceFunction function(SourceTemplate template, List<TemplateArg> arguments) {
    if (template.specializations.get(arguments) instanceof SourceFunction known) return known;
    Substitution substitution = new Substitution(template, arguments);
    SemanticError earlier = sema.substitutions.failures.get(substitution);
    if (earlier != null) throw earlier;
    if (!sema.substitutions.active.add(substitution)) {
      throw Problem.NOTE_NEEDS_ITSELF.at(template.span);
    }
    SourceFunction function;
    sema.unit.enter(template.span);
    try {
      requireConstraints(template, arguments);
      function =
          sema.definitions.create(
              template.function(),
              template.header().bind(arguments),
              Objects.requireNonNull(template.parent),
              template.home);
    } catch (SemanticError error) {
      sema.substitutions.failures.put(substitution, error);
      throw error;
    } finally {
      sema.unit.leave();
      sema.substitutions.active.remove(substitution);
      if (sema.substitutions.active.isEmpty()) sema.substitutions.failures.clear();
    }
    function.target = template.target;
    function.special = SourceFunction.Special.NONE;
    function.definition = null;
    if (function.linkage == Linkage.EXTERNAL) function.linkage = Linkage.INLINE;
    for (Header header : template.headers.subList(1, template.headers.size())) {
      function.declarations.add(
          new SourceFunction.Declaration(
              (Decl.Function) header.declaration(), header.bind(arguments)));
    }
    return register(template, arguments, function);
  }

  public SourceVariable variable(SourceTemplate template, List<TemplateArg> arguments, Span span) {
    template.readAllDeclarations();
    if (template.specializations.get(arguments) instanceof SourceVariable known) return known;
    requireConstraints(template, arguments);
    sema.unit.enter(span);
    try {
      Chosen chosen = Objects.requireNonNull(choose(template, arguments, span));
      SourceVariable variable =
          sema.definitions.create(
              (Decl.Variable) chosen.declaration(),
              chosen.scope(),
              Objects.requireNonNull(template.parent),
              false);
      if (variable.linkage == Linkage.EXTERNAL) variable.linkage = Linkage.INLINE;
      sema.classes.define(variable.type);
      sema.unit.noteVariable(variable);
      return register(template, arguments, variable);
    } catch (SemanticError error) {
      throw error
          .hardened()
          .withNote(span, Problem.NOTE_INSTANTIATION, template + TypePrinter.arguments(arguments));
    } finally {
      sema.unit.leave();
    }
  }

  /** Picks the best partial specialization, else the primary; null if that has no definition. */
  public @Nullable Chosen choose(SourceTemplate template, List<TemplateArg> arguments, Span span) {
    List<TemplateArg> actuals = Patterns.flatten(arguments);
    List<Chosen> matching = new ArrayList<>();
    for (SourceTemplate.Partial partial : List.copyOf(template.partials)) {
      Scope scope = match(template, partial, arguments, actuals);
      if (scope != null) matching.add(new Chosen(partial.header().declaration(), scope, partial));
    }
    for (Chosen candidate : matching) {
      boolean best = true;
      for (Chosen rival : matching) {
        SourceTemplate.Partial one = Objects.requireNonNull(candidate.partial());
        SourceTemplate.Partial other = Objects.requireNonNull(rival.partial());
        best &=
            one.header().parameters() == other.header().parameters()
                || (covers(other, one)
                    && (!covers(one, other)
                        || sema.constraints.isMoreConstrained(one.header(), other.header(), null)));
      }
      if (best) return isDefinition(candidate.declaration()) ? candidate : null;
    }
    if (!matching.isEmpty()) {
      throw Problem.AMBIGUOUS_PARTIAL.at(span, template + TypePrinter.arguments(arguments));
    }
    for (Header header : template.headers.reversed()) {
      if (isDefinition(header.declaration())) {
        return new Chosen(header.declaration(), header.bind(arguments), null);
      }
    }
    return null;
  }

  static boolean isDefinition(Decl declaration) {
    return !(declaration instanceof Decl.Class type) || type.members() != null;
  }

  private static boolean covers(SourceTemplate.Partial general, SourceTemplate.Partial special) {
    return new Deduction(general.header().parameters())
        .matchAll(general.arguments(), special.arguments());
  }

  private @Nullable Scope match(
      SourceTemplate template,
      SourceTemplate.Partial partial,
      List<TemplateArg> arguments,
      List<TemplateArg> actuals) {
    Header header = partial.header();
    Deduction deduction = new Deduction(header.parameters());
    if (!deduction.matchAll(partial.arguments(), actuals)) return null;
    Span span = header.declaration().span();
    try {
      List<TemplateArg> deduced = sema.templateArguments.finish(List.of(header), deduction, span);
      sema.constraints.require(header, deduced, null);
      Scope scope = header.bind(deduced);
      List<WrittenArgument> substituted =
          sema.templateArguments.analyse(writtenArguments(header.declaration()), scope);
      return arguments.equals(
              sema.viewedFrom(scope).templateArguments.fit(template, substituted, span))
          ? scope
          : null;
    } catch (SemanticError error) {
      error.rethrowIfHard();
      return null;
    }
  }

  static List<TemplateArgument> writtenArguments(Decl specialization) {
    Name name =
        specialization instanceof Decl.Class type
            ? type.name()
            : ((Decl.Variable) specialization).name();
    return Objects.requireNonNull(name.last().arguments());
  }

  /** The flat arguments that {@code syntax} gives a template, which may be dependent. */
  public List<TemplateArg> patternArguments(
      SourceTemplate template, List<TemplateArgument> syntax, Scope scope, Span span) {
    List<WrittenArgument> written = sema.templateArguments.analyse(syntax, scope);
    List<TemplateArg> arguments = sema.templateArguments.fit(template, written, span);
    return arguments == null
        ? sema.templateArguments.withoutParameters(written)
        : Patterns.flatten(arguments);
  }

  /** The arguments of a specialization that is named in full. */
  public List<TemplateArg> fullArguments(
      SourceTemplate template, List<TemplateArgument> syntax, Scope scope, Span span) {
    List<TemplateArg> arguments =
        sema.templateArguments.fit(template, sema.templateArguments.analyse(syntax, scope), span);
    if (arguments == null || Patterns.isDependent(arguments)) throw new Dependent();
    return arguments;
  }

  public void addPartial(SourceTemplate template, Header header) {
    Decl declaration = header.declaration();
    List<TemplateArg> arguments =
        patternArguments(
            template, writtenArguments(declaration), header.pattern(), declaration.span());
    template.partials.removeIf(
        known ->
            !isDefinition(known.header().declaration())
                && known.arguments().equals(arguments)
                && sema.constraints.areSame(known.header(), header, null));
    template.partials.add(new SourceTemplate.Partial(header, arguments));
  }

  /** Adds a declaration of a class, variable or alias template to {@code home}. */
  public void declare(Template.Kind kind, String name, Header header, Scope home) {
    Name written = Written.nameOf(header.declaration());
    boolean isOutOfLine =
        written != null && written.isQualified() && home.owner instanceof ClassType;
    for (Meaning meaning : isOutOfLine ? home.find(name, Scope.EVERYWHERE) : home.declared(name)) {
      if (meaning instanceof SourceTemplate known
          && known.kind == kind
          && known.home == home
          && known.parameters().size() == header.parameters().size()) {
        known.headers.add(header);
        if (isOutOfLine && home.owner.isTemplated()) {
          // The member template of one specialization is defined anew, with none of the general
          // parts.
          known.partials.clear();
          known.hasOutOfLineParts = true;
        }
        return;
      }
    }
    home.add(
        name,
        new SourceTemplate(sema, kind, name, home.owner, home, header),
        header.declaration().span());
  }

  /** The template that a specialization's name refers to. */
  public SourceTemplate primary(Template.Kind kind, Name name, Scope home) {
    for (Meaning meaning : Lookup.earlier(name, home)) {
      if (meaning instanceof SourceTemplate template && template.kind == kind) return template;
    }
    throw Problem.NOT_A_TEMPLATE.at(name.span(), name);
  }
}
