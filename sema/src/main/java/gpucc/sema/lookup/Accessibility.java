package gpucc.sema.lookup;

import gpucc.frontend.ast.Access;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.Namespace;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Access control. A failed check also fails a substitution, so it can decide which overload is
 * called.
 */
public final class Accessibility {
  /** The prefix of the classes into which extended lambdas are moved, out of their own class. */
  private static final String HOISTED_PREFIX = "__gpucc_";

  private final LookupContext sema;
  private final Friends friends;

  Accessibility(LookupContext sema) {
    this.sema = sema;
    this.friends = new Friends(sema);
  }

  /**
   * Checks a member that is named in a class; any class derived from that may use a protected one.
   */
  public void checkNamed(Entity member, SourceClass naming, @Nullable Scope viewer, Span use) {
    if (viewer == null || !isChecked(naming, viewer, use) || isAccessible(member, naming, viewer)) {
      return;
    }
    for (Entity context : contexts(viewer)) {
      if (context instanceof SourceClass derived
          && sema.classes.distance(derived, naming) > 0
          && allows(derived, accessIn(derived, member), viewer)) {
        return;
      }
    }
    throw refusal(member, naming, use);
  }

  /** Checks a non-static member of an object of this class. */
  public void checkOnObject(Entity member, SourceClass type, @Nullable Scope viewer, Span use) {
    if (viewer != null && isChecked(type, viewer, use) && !isAccessible(member, type, viewer)) {
      throw refusal(member, type, use);
    }
  }

  /**
   * Checks a function that overload resolution has chosen; {@code qualifier} is the class written
   * before it.
   */
  public void checkFunction(
      SourceFunction function, @Nullable Typed object, @Nullable SourceClass qualifier, Span use) {
    if (!(function.parent instanceof SourceClass owner)) return;
    if (object != null) {
      checkThrough(function, object, qualifier, sema.viewer, use);
    } else {
      checkNamed(function, qualifier != null ? qualifier : owner, sema.viewer, use);
    }
  }

  /** Checks any member that is reached through an object, perhaps with a class's name before it. */
  public void checkThrough(
      Entity member,
      Typed object,
      @Nullable SourceClass qualifier,
      @Nullable Scope viewer,
      Span use) {
    Typed whole =
        qualifier != null && object instanceof Typed.BaseCast cast ? cast.operand() : object;
    SourceClass type = (SourceClass) whole.type().unqualified();
    if (viewer == null || !isChecked(type, viewer, use) || isAccessible(member, type, viewer)) {
      return;
    }
    boolean isInstance =
        member instanceof Field || (member instanceof Function function && function.hasThis());
    if (qualifier == null && isInstance) throw refusal(member, type, use);
    checkNamed(member, qualifier != null ? qualifier : type, viewer, use);
  }

  /** Checks a conversion, in either direction, between a class and its base. */
  public void checkBase(SourceClass derived, ClassType base, Span use) {
    Scope viewer = sema.viewer;
    if (viewer != null && isChecked(derived, viewer, use) && !reaches(derived, base, viewer)) {
      throw Problem.INACCESSIBLE_BASE.at(use, base, derived);
    }
  }

  private static boolean isChecked(SourceClass type, Scope viewer, Span use) {
    return type.hasRestrictions && (viewer.isSubstitution || !use.isBundled());
  }

  private SemanticError refusal(Entity member, SourceClass naming, Span use) {
    SourceClass owner = member.parent instanceof SourceClass parent ? parent : naming;
    Access own = declaredAccess(owner, member);
    boolean isByInheritance = own == null || own == Access.PUBLIC;
    Access access = isByInheritance ? accessIn(naming, member) : own;
    return Problem.INACCESSIBLE
        .at(
            use,
            member.name,
            access == Access.PROTECTED ? "protected" : "private",
            isByInheritance ? naming : owner)
        .withNote(member.span, Problem.NOTE_DECLARED_HERE, member.name);
  }

  private boolean isAccessible(Entity member, SourceClass naming, Scope viewer) {
    Access own = declaredAccess(naming, member);
    if (own != null) return allows(naming, own, viewer);
    if (allows(naming, accessIn(naming, member), viewer)) return true;
    for (ClassType.Base base : naming.bases) {
      if (isBaseOpen(naming, base, viewer)
          && isAccessible(member, (SourceClass) base.type(), viewer)) {
        return true;
      }
    }
    return false;
  }

  private boolean reaches(SourceClass derived, ClassType target, Scope viewer) {
    if (derived == target) return true;
    for (ClassType.Base base : derived.bases) {
      if (isBaseOpen(derived, base, viewer) && reaches((SourceClass) base.type(), target, viewer)) {
        return true;
      }
    }
    return false;
  }

  private boolean isBaseOpen(SourceClass derived, ClassType.Base base, Scope viewer) {
    if (allows(derived, base.access(), viewer)) return true;
    if (base.access() != Access.PROTECTED) return false;
    for (Entity context : contexts(viewer)) {
      if (context instanceof SourceClass type && sema.classes.distance(type, derived) > 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * The access that a class itself gives a member, if it declares it or has a using-declaration for
   * it.
   */
  static @Nullable Access declaredAccess(SourceClass type, Entity member) {
    if (member.parent instanceof EnumType enumeration && enumeration.parent == type) {
      return declaredAccess(type, enumeration);
    }
    Entity declared = member.template != null && member != type ? member.template : member;
    if (member instanceof SourceFunction function
        && member.parent == type
        && (function.kind == Function.Kind.CONSTRUCTOR
            || function.kind == Function.Kind.DESTRUCTOR)) {
      if (function.template != null) return type.accessAt(Scope.position(declared.span));
      return function.declarations.isEmpty()
          ? Access.PUBLIC
          : type.accessAt(Scope.position(function.declarations.getFirst().syntax().span()));
    }
    int position = type.scope().positionOf(member.name, declared);
    return position >= 0 ? type.accessAt(position) : member.parent == type ? Access.PUBLIC : null;
  }

  /** The access of a member as a member of this class; null if even the class may not use it. */
  private static @Nullable Access accessIn(SourceClass type, Entity member) {
    Access best = declaredAccess(type, member);
    if (best != null) return best;
    for (ClassType.Base base : type.bases) {
      Access inherited = accessIn((SourceClass) base.type(), member);
      if (inherited == null || inherited == Access.PRIVATE) continue;
      Access access = inherited.compareTo(base.access()) > 0 ? inherited : base.access();
      if (best == null || access.compareTo(best) < 0) best = access;
    }
    return best;
  }

  private boolean allows(SourceClass type, @Nullable Access access, Scope viewer) {
    if (access == null || access == Access.PUBLIC) return access != null;
    for (Scope scope = viewer; scope != null; scope = scope.parent) {
      if (scope.header != null && friends.include(type, scope.header, scope)) return true;
    }
    for (Entity context : contexts(viewer)) {
      if (context == type
          || (context instanceof ClassType && context.name.startsWith(HOISTED_PREFIX))
          || friends.include(type, context)) {
        return true;
      }
    }
    return false;
  }

  /** The functions and classes that a scope lies in. */
  private static List<Entity> contexts(Scope viewer) {
    List<Entity> contexts = new ArrayList<>();
    for (Scope scope = viewer; scope != null; scope = scope.parent) {
      for (Entity owner = scope.owner;
          owner != null && !(owner instanceof Namespace) && !contexts.contains(owner);
          owner = owner.parent) {
        contexts.add(owner);
      }
    }
    return contexts;
  }
}
