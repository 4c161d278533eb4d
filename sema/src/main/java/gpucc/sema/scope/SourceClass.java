package gpucc.sema.scope;

import gpucc.frontend.ast.Access;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.Meaning;
import gpucc.sema.overload.SpecialMembers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A class with what the analyser knows of it. Its definition is analysed when first needed. */
public final class SourceClass extends ClassType {
  /** How far the analysis of the definition has come. */
  public enum State {
    DECLARED,
    BEING_DEFINED,
    DEFINED
  }

  /** The syntax that defines a class, and the scope around it. */
  public record Definition(Decl.Class syntax, Scope scope) {}

  private final Context sema;

  /** Where the name is declared. */
  public final Scope home;

  public State state = State.DECLARED;
  public @Nullable Definition definition;
  public boolean isExplicitSpecialization;
  public SourceTemplate.@Nullable Partial partial;

  /** Why the class has no layout. Its types and static members may still be usable. */
  public @Nullable SemanticError error;

  /** The error, such as a failed assertion, rules out every use. */
  public boolean isInvalid;

  /** It only holds the place of a type that the host knows. */
  public boolean isStandIn;

  public boolean hasUnknownBase;
  public boolean hasVirtualBases;
  public boolean hasConversionFunctions;

  /** It or a base has a member or a base that is not public. */
  public boolean hasRestrictions;

  /** The copy and move operations and the destructor that the user declared. */
  public final Set<SourceFunction.Special> declaredSpecials = new HashSet<>();

  /** Those of them that take a constant object. */
  public final Set<SourceFunction.Special> constCopies = new HashSet<>();

  public final List<ClassType> dependentBases = new ArrayList<>(0);

  /** Constructors and constructor templates; {@link SpecialMembers} adds the implicit ones. */
  public final List<Meaning> constructors = new ArrayList<>(0);

  public final List<SourceClass> inheritsConstructorsFrom = new ArrayList<>(0);
  public final Map<Function, SourceFunction> inheritedConstructors = new HashMap<>();
  public final Map<Field, Initializer> defaultInitializers = new HashMap<>();

  /** The access that holds from a position on. Implicit members, at position 0, are public. */
  public final TreeMap<Integer, Access> accessFrom = new TreeMap<>();

  /** The friend functions and friend templates, and the other friend classes. */
  public final List<Decl> friendDeclarations = new ArrayList<>(0);

  public final List<TypeExpr> befriendedTypes = new ArrayList<>(0);

  /** Friends that the class defines, which only argument-dependent lookup finds. */
  public @Nullable Scope friends;

  /** The names of friend functions that are defined elsewhere. */
  public final Set<String> friendNames = new HashSet<>();

  public @Nullable SourceFunction declaredDestructor;
  public @Nullable SourceFunction deallocator;
  public @Nullable Lambda closure;
  public boolean isAggregate = true;
  public boolean hasDeclaredConstructor;
  public boolean hasImplicitConstructors;

  /** The default constructor has been found to be trivial. */
  public boolean trivialDefault;

  /** Copying, assigning and destroying are trivial, and no overload could say otherwise. */
  public boolean isPlain = true;

  private @Nullable Scope scope;

  public SourceClass(Context sema, String name, Scope home, Span span) {
    super(name, home.owner, span);
    this.sema = sema.viewedFrom(null);
    this.home = home;
  }

  /** The scope of the members, once the definition has been started. */
  public Scope scope() {
    return Objects.requireNonNull(scope);
  }

  public Access accessAt(int position) {
    Map.Entry<Integer, Access> entry = accessFrom.floorEntry(position);
    return entry == null ? Access.PUBLIC : entry.getValue();
  }

  public Scope openScope(Scope outer) {
    scope = new Scope(Scope.Kind.CLASS, outer, this);
    scope.function = null;
    scope.thisType = null;
    scope.isUnevaluated = false;
    scope.isSubstitution = false;
    scope.expansion = null;
    return scope;
  }

  @Override
  public boolean tryComplete() {
    sema.classes.define(this);
    return isComplete;
  }

  @Override
  public @Nullable Function destructor() {
    if (isPlain) return null;
    SourceFunction destructor = sema.definitions.destructor(this);
    return destructor.isTrivial() ? null : destructor;
  }

  @Override
  public @Nullable Function deallocator() {
    return sema.definitions.deallocator(this);
  }
}
