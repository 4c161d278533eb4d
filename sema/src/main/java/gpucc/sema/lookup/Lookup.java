package gpucc.sema.lookup;

import gpucc.frontend.ast.Name;
import gpucc.frontend.source.Span;
import gpucc.sema.builtin.Builtins;
import gpucc.sema.model.Alias;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Name lookup: unqualified, qualified, in classes, and argument-dependent. */
public final class Lookup {
  /** Which meanings a lookup accepts. */
  public enum Want {
    ANY,
    TYPE,
    TAG
  }

  private final LookupContext sema;

  Lookup(LookupContext sema) {
    this.sema = sema;
  }

  /** The type that a meaning stands for, or null. */
  public static @Nullable Type typeOf(Meaning meaning) {
    if (meaning instanceof Alias alias) return alias.type;
    if (meaning instanceof TemplateArg.OfType argument) return argument.type();
    return meaning instanceof Type type ? type : null;
  }

  public static boolean isFunction(Meaning meaning) {
    return meaning instanceof Function
        || (meaning instanceof Template template && template.kind == Template.Kind.FUNCTION);
  }

  /** Looks up a name that must exist. The result is one meaning, or functions only. */
  public List<Meaning> require(Name name, Scope scope, Want want) {
    Meaning qualifier = qualifier(name, scope);
    return require(qualifier, name.last(), scope, want);
  }

  public List<Meaning> require(
      @Nullable Meaning qualifier, Name.Part part, Scope scope, Want want) {
    if (qualifier instanceof SourceClass type) {
      sema.classes.requireDefinedBefore(type, scope, part.span());
    }
    List<Meaning> found = find(qualifier, part, scope, want);
    if (found.isEmpty()) {
      SemanticError error = notFound(qualifier, part, scope, want);
      // What a namespace lacks here the host may have, so it must not just fail a substitution.
      throw qualifier instanceof Type ? error : error.hardened();
    }
    if (found.getFirst() instanceof Meanings.Poison(SemanticError error)) {
      throw error.hardened().withNote(part.span(), Problem.NOTE_NEEDED_HERE, part.text());
    }
    // Elsewhere a private type changes no result, and explicit instantiations may name one.
    if (scope.isSubstitution
        && qualifier instanceof SourceClass naming
        && found.getFirst() instanceof Entity member
        && (typeOf(member) != null || want != Want.ANY)) {
      sema.access.checkNamed(member, naming, scope, part.span());
    }
    return found;
  }

  public SemanticError notFound(
      @Nullable Meaning qualifier, Name.Part part, Scope scope, Want want) {
    if (Builtins.isAmds(part.text()) && Builtins.find(part.text()) == null) {
      return Problem.BUILTIN_LEFT_OUT.at(part.span(), part.text());
    }
    if (qualifier == null) {
      SemanticError error =
          (want == Want.ANY ? Problem.UNDECLARED : Problem.UNKNOWN_TYPE)
              .at(part.span(), part.text(), new Suggestion(sema, part.text(), scope, true));
      return scope.usesStd() ? error.withNote(part.span(), Problem.NOTE_STD_SEARCHED) : error;
    }
    if (qualifier instanceof Namespace namespace) {
      return namespace.parent == null
          ? Problem.UNDECLARED.at(
              part.span(), part.text(), new Suggestion(sema, part.text(), sema.global, false))
          : Problem.NOT_IN_NAMESPACE.at(
              part.span(),
              part.text(),
              namespace,
              new Suggestion(sema, part.text(), sema.unit.scopeOf(namespace), false));
    }
    if (qualifier instanceof SourceClass type && type.hasUnknownBase && type.error != null) {
      return type.error.hardened().withNote(part.span(), Problem.NOTE_NEEDED_HERE, type);
    }
    return Problem.NO_MEMBER.at(
        part.span(),
        part.text(),
        qualifier,
        new Suggestion(sema, part.text(), sema.lookup.scopeOf(qualifier, part.span()), false));
  }

  /** Looks a name's last part up; the result may be empty, or hold only poison. */
  public List<Meaning> find(@Nullable Meaning qualifier, Name.Part part, Scope scope, Want want) {
    String text = part.text();
    Span span = part.span();
    int position = Scope.position(span);
    List<Meaning> found =
        qualifier == null
            ? unqualified(text, scope, position, false, want)
            : member(qualifier, text, span, position, want);
    boolean isTolerant = scope.isTemplated && (!scope.isSubstitution || qualifier != null);
    if (found.isEmpty() && (want != Want.ANY || isTolerant || span.isBundled())) {
      found =
          qualifier == null
              ? unqualified(text, scope, position, true, want)
              : member(qualifier, text, span, Scope.EVERYWHERE, want);
    }
    found = disambiguate(found, span, text);
    if (found.size() != 1) return found;
    Meaning meaning = found.getFirst();
    if (meaning instanceof TemplateArg || (qualifier == null && isDependent(meaning))) {
      sema.unit.dependentsFound++;
    }
    if (meaning instanceof TemplateArg.Pack || meaning instanceof Meanings.VariablePack) {
      return List.of(Packs.select(meaning, scope, part));
    }
    return found;
  }

  /** Whether a name that a template declares may mean something else in each instantiation. */
  private static boolean isDependent(Meaning meaning) {
    if (meaning instanceof Alias alias) return alias.isDependent;
    return meaning instanceof Entity entity && entity.parent != null && entity.parent.isTemplated();
  }

  /** The namespace, class, enumeration or dependent type before a name's last part, or null. */
  public @Nullable Meaning qualifier(Name name, Scope scope) {
    Meaning current = name.global() ? sema.global.owner : null;
    for (Name.Part part : name.qualifiers()) current = qualifierPart(current, part, scope);
    return current;
  }

  public Meaning qualifierPart(@Nullable Meaning outer, Name.Part part, Scope scope) {
    if (part instanceof Name.Identifier
        && part.arguments() == null
        && !(outer instanceof TemplateArg)) {
      Meaning meaning = require(outer, part, scope, Want.TYPE).getFirst();
      if (meaning instanceof Namespace) return meaning;
    }
    Type type = sema.reader().named(outer, part, scope).unqualified();
    if (type instanceof DependentType) return new TemplateArg.OfType(type);
    if (type instanceof Entity entity) return entity;
    throw Problem.NOT_A_SCOPE.at(part.span(), type);
  }

  /**
   * With {@code lenient}, later declarations of namespaces and the members of dependent bases are
   * found too.
   */
  public List<Meaning> unqualified(
      String name, Scope start, int position, boolean lenient, Want want) {
    Set<Scope> nominated = Set.of();
    for (Scope scope = start; scope != null; scope = scope.parent) {
      boolean isNamespace = scope.kind == Scope.Kind.NAMESPACE;
      int limit = lenient && isNamespace ? Scope.EVERYWHERE : position;
      if (!scope.directives.isEmpty()) {
        if (nominated.isEmpty()) nominated = new LinkedHashSet<>();
        nominate(scope, limit, nominated);
      }
      List<Meaning> found =
          scope.kind == Scope.Kind.CLASS
              ? inClass((SourceClass) scope.owner, name, want, lenient)
              : filter(scope.find(name, limit), want);
      if (isNamespace) {
        for (Scope other : nominated) {
          if (scope.encloses(other)) found = union(found, filter(other.find(name, limit), want));
        }
      }
      if (!found.isEmpty()) return found;
    }
    return List.of();
  }

  private static void nominate(Scope scope, int position, Set<Scope> nominated) {
    for (Scope.Directive directive : scope.directives) {
      if (directive.position() <= position && nominated.add(directive.namespace())) {
        nominate(directive.namespace(), position, nominated);
      }
    }
  }

  public List<Meaning> member(Meaning owner, String name, Span span, int position, Want want) {
    if (owner instanceof SourceClass type) {
      sema.classes.requireMembers(type, span);
      return inClass(type, name, want, true);
    }
    if (!(owner instanceof Entity entity)) throw new Dependent();
    return inNamespace(sema.unit.scopeOf(entity), name, position, want, new ArrayList<>());
  }

  /** The members of a class called {@code name}, inherited ones included. */
  public List<Meaning> member(SourceClass type, String name, Span span) {
    return disambiguate(member(type, name, span, Scope.EVERYWHERE, Want.ANY), span, name);
  }

  private List<Meaning> inNamespace(
      Scope scope, String name, int position, Want want, List<Scope> seen) {
    seen.add(scope);
    List<Meaning> found = filter(withInline(scope, name, position), want);
    if (!found.isEmpty()) return found;
    for (Scope.Directive directive : scope.directives) {
      if (!seen.contains(directive.namespace())) {
        found = union(found, inNamespace(directive.namespace(), name, position, want, seen));
      }
    }
    return found;
  }

  /** What a namespace and its inline namespaces declare. */
  public static List<Meaning> withInline(Scope scope, String name, int position) {
    List<Meaning> found = scope.find(name, position);
    for (Scope.Directive directive : scope.directives) {
      if (directive.isInline()) {
        found = union(found, withInline(directive.namespace(), name, position));
      }
    }
    return found;
  }

  private List<Meaning> inClass(SourceClass type, String name, Want want, boolean dependentBases) {
    List<Meaning> found = filter(type.scope().find(name, Scope.EVERYWHERE), want);
    if (!found.isEmpty()) return found;
    for (ClassType.Base base : type.bases) {
      if (dependentBases || !type.dependentBases.contains(base.type())) {
        found = merge(type, found, inClass((SourceClass) base.type(), name, want, true));
      }
    }
    return found;
  }

  /** What two bases give a name. They may not overload it, but one may hide what both share. */
  private List<Meaning> merge(SourceClass type, List<Meaning> first, List<Meaning> second) {
    if (first.isEmpty() || second.isEmpty()) return union(first, second);
    if (first.getFirst() instanceof Entity one
        && second.getFirst() instanceof Entity other
        && one.parent != other.parent
        && one.parent instanceof ClassType mine
        && other.parent instanceof ClassType theirs) {
      if (type.hasVirtualBases && sema.classes.distance(mine, theirs) > 0) return first;
      if (type.hasVirtualBases && sema.classes.distance(theirs, mine) > 0) return second;
      if (isFunction(one) || isFunction(other)) return List.of(new Meanings.Ambiguity(one, other));
    }
    return union(first, second);
  }

  private static List<Meaning> filter(List<Meaning> found, Want want) {
    if (want == Want.ANY || found.isEmpty()) return found;
    List<Meaning> kept = new ArrayList<>(1);
    for (Meaning meaning : found) {
      boolean accepted =
          switch (meaning) {
            case Namespace _ -> want == Want.TYPE;
            case Template template ->
                template.kind == Template.Kind.CLASS || template.kind == Template.Kind.ALIAS;
            default ->
                meaning instanceof TemplateArg
                    || meaning instanceof Meanings.Poison
                    || typeOf(meaning) != null;
          };
      if (accepted) kept.add(meaning);
    }
    return kept;
  }

  public static List<Meaning> union(List<Meaning> first, List<Meaning> second) {
    if (second.isEmpty()) return first;
    if (first.isEmpty()) return second;
    // Ordinary and argument-dependent lookup mostly find the same list.
    int common = 0;
    while (common < first.size()
        && common < second.size()
        && first.get(common) == second.get(common)) {
      common++;
    }
    if (common == second.size()) return first;
    Set<Meaning> known = Collections.newSetFromMap(new IdentityHashMap<>(first.size()));
    known.addAll(first.subList(common, first.size()));
    List<Meaning> all = new ArrayList<>(first);
    for (Meaning meaning : second.subList(common, second.size())) {
      if (known.add(meaning)) all.add(meaning);
    }
    return all;
  }

  public static boolean containsSame(List<Meaning> meanings, Meaning wanted) {
    for (Meaning meaning : meanings) {
      if (meaning == wanted) return true;
    }
    return false;
  }

  /** Reduces what was found to an overload set or to one meaning. */
  private static List<Meaning> disambiguate(List<Meaning> found, Span span, String name) {
    for (Meaning meaning : found) {
      if (meaning instanceof Meanings.Ambiguity(Entity one, Entity other)) {
        throw ambiguous(name, span, one, other);
      }
    }
    if (found.size() < 2) return found;
    List<Meaning> functions = new ArrayList<>();
    Meaning single = null;
    for (Meaning meaning : found) {
      if (isFunction(meaning)) {
        functions.add(meaning);
      } else if (!(meaning instanceof Meanings.Poison)) {
        single = single == null ? meaning : choose(single, meaning, span, name);
      }
    }
    if (single == null) return functions.isEmpty() ? List.of(found.getFirst()) : functions;
    if (functions.isEmpty() || (!isTag(single) && isBundled(functions.getFirst()))) {
      return List.of(single);
    }
    return functions;
  }

  private static Meaning choose(Meaning first, Meaning second, Span span, String name) {
    Type type = typeOf(first);
    if (first.equals(second) || (type != null && type.equals(typeOf(second)))) return first;
    // The bundled headers may declare more than the host's, so the user's names win.
    if (isBundled(first) != isBundled(second)) return isBundled(first) ? second : first;
    if (isTag(first) != isTag(second)) return isTag(first) ? second : first;
    if (first instanceof ClassType one
        && second instanceof ClassType other
        && one.template != null
        && one.template == other.template) {
      return first;
    }
    throw ambiguous(name, span, first, second);
  }

  private static SemanticError ambiguous(String name, Span span, Meaning... meanings) {
    SemanticError error = Problem.AMBIGUOUS_NAME.at(span, name);
    for (Meaning meaning : meanings) {
      if (meaning instanceof Entity entity) {
        error = error.withNote(entity.span, Problem.NOTE_COULD_MEAN, entity);
      }
    }
    return error;
  }

  private static boolean isTag(Meaning meaning) {
    return meaning instanceof Type;
  }

  private static boolean isBundled(Meaning meaning) {
    return meaning instanceof Entity entity && entity.span.isBundled();
  }

  /** Adds the functions that argument-dependent lookup finds. */
  public List<Meaning> withAssociated(
      List<Meaning> ordinary,
      String name,
      List<? extends Operand> arguments,
      Scope scope,
      Span span) {
    if (scope.seesPrototype(name)) return functionsOf(ordinary);
    AssociatedEntities associated = new AssociatedEntities(sema.classes);
    for (Operand argument : arguments) {
      if (argument instanceof Typed typed) associated.addFor(typed.type());
    }
    int position = scope.isTemplated || span.isBundled() ? Scope.EVERYWHERE : Scope.position(span);
    List<Meaning> found = functionsOf(ordinary);
    for (Entity entity : associated.entities) {
      if (entity instanceof SourceClass type && type.friends != null) {
        found = union(found, functionsOf(type.friends.find(name, Scope.EVERYWHERE)));
        if (type.friendNames.contains(name)) {
          found = union(found, functionsOf(type.scope().namespace().find(name, Scope.EVERYWHERE)));
        }
      } else if (entity instanceof Namespace) {
        List<Meaning> members = functionsOf(withInline(sema.unit.scopeOf(entity), name, position));
        if (scope.isSubstitution && !members.isEmpty()) members.removeIf(this::isDeclaredLater);
        found = union(found, members);
      }
    }
    return found;
  }

  private boolean isDeclaredLater(Meaning function) {
    return sema.unit.isLater(
        function instanceof SourceFunction it && !it.declarations.isEmpty()
            ? it.declarations.getFirst().syntax().span()
            : ((Entity) function).span);
  }

  public static List<Meaning> functionsOf(List<Meaning> meanings) {
    if (meanings.isEmpty()) return meanings;
    List<Meaning> functions = new ArrayList<>(meanings.size());
    for (Meaning meaning : meanings) {
      if (isFunction(meaning)) functions.add(meaning);
    }
    return functions;
  }

  /** What {@code name} meant in {@code home} before this declaration of it. */
  public static List<Meaning> earlier(Name name, Scope home) {
    return name.isQualified() || name.last().arguments() != null
        ? withInline(home, name.text(), Scope.position(name.span()))
        : home.declared(name.text());
  }

  /** The scope of a namespace, an enumeration or a class. */
  public Scope scopeOf(Meaning owner, Span use) {
    if (!(owner instanceof SourceClass type)) return sema.unit.scopeOf((Entity) owner);
    sema.classes.requireMembers(type, use);
    return type.scope();
  }

  public @Nullable SourceTemplate standardTemplate(String name) {
    return standard(name) instanceof SourceTemplate template ? template : null;
  }

  /** What a name means in {@code std}, or null. */
  public @Nullable Meaning standard(String name) {
    for (Meaning std : sema.global.declared("std")) {
      if (!(std instanceof Namespace namespace)) continue;
      List<Meaning> found = withInline(sema.unit.scopeOf(namespace), name, Scope.EVERYWHERE);
      if (!found.isEmpty()) return found.getFirst();
    }
    return null;
  }
}
