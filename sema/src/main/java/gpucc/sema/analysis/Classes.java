package gpucc.sema.analysis;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Tag;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Template;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares classes, has them defined when they are needed, and answers questions about bases. */
final class Classes {
  private final Analyzer sema;

  Classes(Analyzer sema) {
    this.sema = sema;
  }

  static String linkageName(Name name, @Nullable String typedefName) {
    return name.text().startsWith(Decl.UNNAMED_PREFIX)
        ? Objects.requireNonNullElse(typedefName, "")
        : name.text();
  }

  void declare(Decl.Class syntax, @Nullable Header header, Scope home) {
    Name name = syntax.name();
    List<TemplateArgument> written = name.last().arguments();
    if (header == null) {
      declare(syntax, home);
    } else if (written == null) {
      sema.templates.declare(Template.Kind.CLASS, name.text(), header, home);
    } else {
      sema.templates.addPartial(sema.templates.primary(Template.Kind.CLASS, name, home), header);
    }
  }

  SourceClass declare(Decl.Class syntax, Scope home) {
    SourceClass type = findOrCreate(syntax, home);
    type.isUnion = syntax.tag() == Tag.UNION;
    if (syntax.members() == null) {
      type.alignment =
          Math.max(type.alignment, sema.attributes.alignment(syntax.specifiers(), null, home));
      return type;
    }
    // A member class of one specialization may be defined anew.
    boolean specializes = syntax.name().isQualified() && home.owner.isTemplated();
    if ((type.definition != null && !specializes) || type.state != SourceClass.State.DECLARED) {
      throw Problem.REDEFINITION.at(syntax.span(), type).withNote(type.span, Problem.NOTE_PREVIOUS);
    }
    type.definition = new SourceClass.Definition(syntax, type.home);
    type.span = syntax.span();
    if (!home.isTemplated
        && !syntax.span().isBundled()
        && sema.declarations.concernsDevice(syntax)) {
      sema.deviceClasses.add(type);
    }
    return type;
  }

  private SourceClass findOrCreate(Decl.Class syntax, Scope home) {
    Name name = syntax.name();
    List<TemplateArgument> written = name.last().arguments();
    if (written != null) {
      SourceTemplate template = sema.templates.primary(Template.Kind.CLASS, name, home);
      SourceClass type =
          sema.templates.classOf(
              template, sema.templates.fullArguments(template, written, home, name.span()));
      type.isExplicitSpecialization = true;
      return type;
    }
    for (Meaning meaning : sema.declarations.earlier(name, home)) {
      // The user may define a class that a bundled header has too, such as a vector type.
      if (meaning instanceof SourceClass known
          && known != home.owner
          && (known.definition == null
              || syntax.members() == null
              || known.span.isBundled() == syntax.span().isBundled())) {
        return known;
      }
    }
    SourceClass type =
        new SourceClass(sema, linkageName(name, syntax.typedefName()), home, syntax.span());
    type.discriminator = sema.discriminator(home.owner, type.name);
    home.add(name.text(), type, syntax.span());
    return type;
  }

  /** Analyses a class's definition, if it has one and that has not been done. */
  void define(SourceClass type) {
    if (type.state != SourceClass.State.DECLARED || type.error != null) return;
    sema.enter(type.span);
    try {
      findDefinition(type);
      if (type.definition != null && type.state == SourceClass.State.DECLARED) {
        new ClassBuilder(sema, type, type.definition).build();
      }
    } catch (SemanticError error) {
      type.error = error;
    } finally {
      sema.leave();
    }
  }

  /** Defines the class that an object of this type, or each of its elements, has. */
  void define(Type object) {
    if (object.innermostElement().unqualified() instanceof SourceClass type) define(type);
  }

  private void findDefinition(SourceClass type) {
    if (type.definition != null) return;
    type.home.find(type.name, Scope.EVERYWHERE);
    if (type.definition != null || type.isExplicitSpecialization) return;
    SourceTemplate template = (SourceTemplate) type.template;
    if (type.parent instanceof SourceClass owner && owner.isTemplated()) {
      adoptOutOfLine(type, template, owner);
    }
    Templates.Chosen chosen =
        template == null
            ? null
            : sema.templates.choose(template, type.templateArguments, type.span);
    if (chosen == null) return;
    type.definition = new SourceClass.Definition((Decl.Class) chosen.declaration(), chosen.scope());
    type.partial = chosen.partial();
  }

  private void adoptOutOfLine(
      SourceClass type, @Nullable SourceTemplate template, SourceClass owner) {
    if (template != null && template.hasOutOfLineParts) return;
    for (OutOfLine.Bound bound : sema.outOfLine.find(type.name, owner)) {
      if (!(bound.declaration() instanceof Decl.Class syntax)) continue;
      List<TemplateParameter> own = bound.own();
      if (template == null) {
        type.definition = new SourceClass.Definition(syntax, bound.scope());
      } else if (own != null) {
        Header header = new Header(own, syntax, bound.scope());
        template.hasOutOfLineParts = true;
        if (syntax.name().last().arguments() == null) template.headers.add(header);
        else sema.templates.addPartial(template, header);
      }
    }
  }

  /** Makes sure that names can be looked up in a class, which may still be open. */
  void requireMembers(SourceClass type, Span use) {
    define(type);
    if (type.state == SourceClass.State.DECLARED || type.isInvalid) throw incomplete(type, use);
  }

  /** Makes sure that a type has a size. */
  void requireComplete(Type type, Span use) {
    if (type instanceof ArrayType array && array.length() >= 0) {
      requireComplete(array.element(), use);
    } else if (type.unqualified() instanceof SourceClass record) {
      if (!record.tryComplete()) throw incomplete(record, use);
    } else if (type.isVoid() || type instanceof ArrayType) {
      throw Problem.INCOMPLETE_TYPE.at(use, type);
    }
  }

  /** Makes sure that an object of this type can exist. */
  void requireConcrete(Type type, Span use) {
    requireComplete(type, use);
    if (type.innermostElement().unqualified() instanceof SourceClass record && isAbstract(record)) {
      throw Problem.ABSTRACT_CLASS.at(use, record);
    }
  }

  private static SemanticError incomplete(SourceClass type, Span use) {
    if (type.definition != null) {
      FunctionDeclarations.checkAvailable(type.definition.syntax().specifiers(), type.name, use);
    }
    if (type.isStandIn) return Problem.HOST_TYPE.at(use, type).hardened();
    if (type.error == null) return Problem.INCOMPLETE_TYPE.at(use, type);
    return type.error
        .hardened()
        .withNote(
            use,
            type.template != null ? Problem.NOTE_INSTANTIATION : Problem.NOTE_NEEDED_HERE,
            type);
  }

  static boolean isAbstract(ClassType type) {
    if (!type.isPolymorphic) return false;
    List<Function> all = new ArrayList<>();
    collectVirtuals(type, all);
    Set<Function> overridden = new HashSet<>();
    for (Function function : all) overridden.addAll(function.overridden);
    for (Function function : all) {
      if (function.isPure && !overridden.contains(function)) return true;
    }
    return false;
  }

  /** Adds the virtual functions that a class and all its bases declare. */
  static void collectVirtuals(ClassType type, List<Function> all) {
    for (Function function : type.virtualFunctions) {
      if (!all.contains(function)) all.add(function);
    }
    for (ClassType.Base base : type.bases) collectVirtuals(base.type(), all);
  }

  /** How many steps lead from a class to a base of it: 0 for itself, -1 if it is none. */
  int distance(Type derived, Type base) {
    if (!(derived.unqualified() instanceof SourceClass from)
        || !(base.unqualified() instanceof SourceClass to)) {
      return -1;
    }
    if (from == to) return 0;
    define(from);
    for (ClassType.Base direct : from.bases) {
      int rest = distance(direct.type(), to);
      if (rest >= 0) return rest + 1;
    }
    return -1;
  }

  /** The classes from {@code derived} to its base {@code base}, which must be unambiguous. */
  List<ClassType> path(ClassType derived, ClassType base, Span use) {
    requireComplete(derived, use);
    List<ClassType> found = null;
    for (ClassType.Base direct : derived.bases) {
      if (distance(direct.type(), base) < 0) continue;
      List<ClassType> path = new ArrayList<>(List.of(derived));
      path.addAll(direct.type() == base ? List.of(base) : path(direct.type(), base, use));
      if (found != null && (lastVirtual(path) == null || lastVirtual(path) != lastVirtual(found))) {
        throw Problem.AMBIGUOUS_BASE.at(use, base, derived);
      }
      if (found == null) found = path;
    }
    if (found == null) throw Problem.NOT_A_BASE.at(use, base, derived);
    return found;
  }

  /** The last class of a path that is reached as a virtual base, or null. */
  static @Nullable ClassType lastVirtual(List<ClassType> path) {
    for (int i = path.size() - 1; i > 0; i--) {
      for (ClassType.Base base : path.get(i - 1).bases) {
        if (base.type() == path.get(i) && base.isVirtual()) return base.type();
      }
    }
    return null;
  }

  /** A glvalue of a class as its base {@code base}, with the same qualifiers. */
  Typed toBase(Typed object, ClassType base) {
    ClassType derived = (ClassType) object.type().unqualified();
    if (derived == base) return object;
    return new Typed.BaseCast(
        object.span(),
        base.qualified(object.type().qualifiers()),
        object.category(),
        object,
        path(derived, base, object.span()),
        true);
  }

  /** Like {@link #toBase}, but a direct base is meant even if the class also has it indirectly. */
  Typed toOwnBase(Typed object, ClassType base) {
    ClassType derived = (ClassType) object.type().unqualified();
    for (ClassType.Base direct : derived.bases) {
      if (direct.type() == base) {
        return new Typed.BaseCast(
            object.span(),
            base.qualified(object.type().qualifiers()),
            object.category(),
            object,
            List.of(derived, base),
            true);
      }
    }
    return toBase(object, base);
  }
}
