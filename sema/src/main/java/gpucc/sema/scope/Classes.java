package gpucc.sema.scope;

import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Type;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has classes defined when they are needed, and answers questions about bases. */
public final class Classes {
  private final Context sema;

  Classes(Context sema) {
    this.sema = sema;
  }

  /** Analyses a class's definition, if it has one and that has not been done. */
  public void define(SourceClass type) {
    if (type.state != SourceClass.State.DECLARED || type.error != null) return;
    sema.unit.enter(type.span);
    try {
      sema.definitions.define(type);
    } catch (SemanticError error) {
      type.error = error;
    } finally {
      sema.unit.leave();
    }
  }

  /** Defines the class that an object of this type, or each of its elements, has. */
  public void define(Type object) {
    if (object.innermostElement().unqualified() instanceof SourceClass type) define(type);
  }

  /** Makes sure that names can be looked up in a class, which may still be open. */
  public void requireMembers(SourceClass type, Span use) {
    define(type);
    if (type.state == SourceClass.State.DECLARED || type.isInvalid) throw incomplete(type, use);
  }

  /** Makes sure that a type has a size. */
  public void requireComplete(Type type, Span use) {
    if (type instanceof ArrayType array && array.length() >= 0) {
      requireComplete(array.element(), use);
    } else if (type.unqualified() instanceof SourceClass record) {
      if (!record.tryComplete()) throw incomplete(record, use);
    } else if (type.isVoid() || type instanceof ArrayType) {
      throw Problem.INCOMPLETE_TYPE.at(use, type);
    }
  }

  /** In a substitution, a class that is defined after the point of instantiation is incomplete. */
  public void requireDefinedBefore(Type type, Scope scope, Span use) {
    if (scope.isSubstitution
        && type.innermostElement().unqualified() instanceof SourceClass record
        && record.parent instanceof Namespace
        && record.template == null) {
      define(record);
      if (sema.unit.isLater(record.span)) throw Problem.INCOMPLETE_TYPE.at(use, record);
    }
  }

  /** Makes sure that an object of this type can exist. */
  public void requireConcrete(Type type, Span use) {
    requireComplete(type, use);
    if (type.innermostElement().unqualified() instanceof SourceClass record && isAbstract(record)) {
      throw Problem.ABSTRACT_CLASS.at(use, record);
    }
  }

  private static SemanticError incomplete(SourceClass type, Span use) {
    if (type.definition != null) {
      Written.checkAvailable(type.definition.syntax().specifiers(), type.name, use);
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

  public static boolean isAbstract(ClassType type) {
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
  public static void collectVirtuals(ClassType type, List<Function> all) {
    for (Function function : type.virtualFunctions) {
      if (!all.contains(function)) all.add(function);
    }
    for (ClassType.Base base : type.bases) collectVirtuals(base.type(), all);
  }

  /** How many steps lead from a class to a base of it: 0 for itself, -1 if it is none. */
  public int distance(Type derived, Type base) {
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
  public List<ClassType> path(ClassType derived, ClassType base, Span use) {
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
  public static @Nullable ClassType lastVirtual(List<ClassType> path) {
    for (int i = path.size() - 1; i > 0; i--) {
      for (ClassType.Base base : path.get(i - 1).bases) {
        if (base.type() == path.get(i) && base.isVirtual()) return base.type();
      }
    }
    return null;
  }

  /** A glvalue of a class as its base {@code base}, with the same qualifiers. */
  public Typed toBase(Typed object, ClassType base) {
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
  public Typed toOwnBase(Typed object, ClassType base) {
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
