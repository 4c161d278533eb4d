package gpucc.sema.scope;

import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A region in which names are declared, and the context of what is analysed there.
 *
 * <p>Declarations are registered unread and analysed when their name is first looked up, so host
 * code and unused parts of headers cost nothing. Each has the position of its first token, which
 * hides it from uses that come before it however late those are analysed.
 */
public final class Scope {
  /** What kind of region it is. Only namespaces and blocks mind the order of declarations. */
  public enum Kind {
    NAMESPACE,
    CLASS,
    ENUMERATION,
    BLOCK,
    PARAMETERS
  }

  /** A using-directive, or an inline or unnamed namespace. */
  public record Directive(Scope namespace, int position, boolean isInline) {}

  /** A place in the source, and the function, class or namespace that it is in. */
  public record CallSite(Span span, Entity owner) {}

  private record Entry(Meaning meaning, int position) {}

  private record Pending(Runnable declaration, int position) {}

  private static final class Slot {
    final List<Entry> entries = new ArrayList<>(1);
    @Nullable ArrayDeque<Pending> pending;
  }

  public static final int EVERYWHERE = Integer.MAX_VALUE;

  public final Kind kind;
  public final @Nullable Scope parent;

  /** The namespace, class or function that is the parent of what is declared here. */
  public final Entity owner;

  public @Nullable FunctionContext function;

  /** The type of {@code *this}. */
  public @Nullable Type thisType;

  /** Template parameters stand for themselves here, not for arguments. */
  public boolean isPattern;

  /** Inside an instantiation. */
  public boolean isTemplated;

  /** In the immediate context of a substitution or a type trait, where errors choose overloads. */
  public boolean isSubstitution;

  /** In the scope that binds a template's parameters, the template's declaration. */
  public @Nullable Header header;

  /** Inside an operand that never runs, so that naming a variable does not capture it. */
  public boolean isUnevaluated;

  /** The element of the innermost pack expansion. */
  public Packs.@Nullable Element expansion;

  /** The functions that this block declares, which switch argument-dependent lookup off. */
  Set<String> prototypes = Set.of();

  public List<Directive> directives = List.of();

  /**
   * Around a constructor's deduction guide, adds its class's members wherever its parameters are
   * bound.
   */
  public @Nullable Consumer<Scope> memberDeclarer;

  private @Nullable Map<String, Slot> slots;
  private @Nullable Scope viewpoint;

  /** In a default argument or a default member initialiser, where that is used. */
  private @Nullable CallSite callSite;

  public Scope(Kind kind, @Nullable Scope parent, Entity owner) {
    this.kind = kind;
    this.parent = parent;
    this.owner = owner;
    if (parent != null) {
      function = parent.function;
      thisType = parent.thisType;
      isPattern = parent.isPattern;
      isTemplated = parent.isTemplated;
      isSubstitution = parent.isSubstitution;
      isUnevaluated = parent.isUnevaluated;
      expansion = parent.expansion;
      callSite = parent.owner == owner ? parent.callSite : null;
    }
  }

  public static int position(Span span) {
    return span.first() instanceof Token token && token.index() >= 0 ? token.index() : EVERYWHERE;
  }

  /**
   * The outermost scope in which every access check and every substitution ends as it does here.
   */
  public Scope viewpoint() {
    if (viewpoint == null) {
      viewpoint =
          parent != null
                  && parent.owner == owner
                  && parent.isSubstitution == isSubstitution
                  && parent.callSite == callSite
                  && header == null
              ? parent.viewpoint()
              : this;
    }
    return viewpoint;
  }

  public Scope child(Kind childKind) {
    return new Scope(childKind, this, owner);
  }

  /**
   * A block that has declared nothing so far is left out, so that lookups in a long {@code else if}
   * chain stay short.
   */
  public Scope block() {
    boolean isBare = kind == Kind.BLOCK && slots == null && directives.isEmpty();
    return isBare ? new Scope(Kind.BLOCK, parent, owner) : child(Kind.BLOCK);
  }

  public Scope unevaluated() {
    if (isUnevaluated) return this;
    Scope scope = child(Kind.PARAMETERS);
    scope.isUnevaluated = true;
    return scope;
  }

  /** A scope in which what is invalid makes a trait false or a defaulted function deleted. */
  public Scope trial() {
    Scope scope = child(Kind.PARAMETERS);
    scope.isSubstitution = true;
    return scope;
  }

  /** What {@code __builtin_LINE} and its kin tell if they stand at {@code span}. */
  public CallSite callSite(Span span) {
    return callSite != null ? callSite : new CallSite(span, owner);
  }

  /** This scope, for a default that is used at {@code span} in {@code user}. */
  public Scope usedAt(Span span, @Nullable Scope user) {
    Scope scope = child(Kind.PARAMETERS);
    scope.callSite = Objects.requireNonNullElse(user, this).callSite(span);
    return scope;
  }

  public Scope withThis(@Nullable Type type) {
    Scope scope = child(Kind.PARAMETERS);
    scope.thisType = type;
    return scope;
  }

  /** The innermost namespace, which may be this scope. */
  public Scope namespace() {
    Scope scope = this;
    while (scope.kind != Kind.NAMESPACE) scope = Objects.requireNonNull(scope.parent);
    return scope;
  }

  /** Where the lookup of a non-member operator starts: past any class that has such a member. */
  public Scope namespaceOrBlock(String name) {
    Scope scope = this;
    while (scope.kind != Kind.NAMESPACE
        && (scope.kind != Kind.BLOCK || scope.declared(name).isEmpty())) {
      if (!scope.directives.isEmpty() && !(scope.owner.parent instanceof ClassType)) break;
      scope = Objects.requireNonNull(scope.parent);
    }
    return scope;
  }

  public boolean usesStd() {
    for (Directive directive : directives) {
      if (directive.namespace().owner.name.equals("std")) return true;
    }
    return parent != null && parent.usesStd();
  }

  public void addPrototype(String name) {
    if (prototypes.isEmpty()) prototypes = new HashSet<>();
    prototypes.add(name);
  }

  public boolean seesPrototype(String name) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      if (scope.prototypes.contains(name)) return true;
    }
    return false;
  }

  public boolean encloses(Scope other) {
    for (Scope scope = other; scope != null; scope = scope.parent) {
      if (scope == this) return true;
    }
    return false;
  }

  public void addDirective(Directive directive) {
    if (directives.isEmpty()) directives = new ArrayList<>();
    for (Directive known : directives) {
      if (known.namespace() == directive.namespace()) return;
    }
    directives.add(directive);
  }

  /** Declares a name that is visible from the first token of {@code span} on. */
  public void add(String name, Meaning meaning, Span span) {
    int position = position(span);
    slot(name).entries.add(new Entry(meaning, position == EVERYWHERE ? 0 : position));
  }

  public void add(String name, Meaning meaning) {
    slot(name).entries.add(new Entry(meaning, 0));
  }

  /** Registers a declaration of {@code name} to run when the name is first needed. */
  public void defer(String name, Span span, Runnable declaration) {
    Slot slot = slot(name);
    if (slot.pending == null) slot.pending = new ArrayDeque<>(2);
    slot.pending.add(new Pending(declaration, position(span)));
  }

  private Slot slot(String name) {
    if (slots == null) slots = new HashMap<>();
    Slot slot = slots.get(name);
    if (slot == null) {
      slot = new Slot();
      slots.put(name, slot);
    }
    return slot;
  }

  /** What {@code name} means here for a use at {@code position}. */
  public List<Meaning> find(String name, int position) {
    Slot slot = slots == null ? null : slots.get(name);
    if (slot == null) return List.of();
    int limit = kind == Kind.NAMESPACE || kind == Kind.BLOCK ? position : EVERYWHERE;
    ArrayDeque<Pending> pending = slot.pending;
    while (pending != null && !pending.isEmpty() && pending.getFirst().position() <= limit) {
      // A declaration may look its own name up, and must not set off those that follow it.
      slot.pending = null;
      try {
        pending.removeFirst().declaration().run();
      } finally {
        slot.pending = pending;
      }
    }
    return visible(slot, limit);
  }

  /** The meanings that {@code name} has so far, for a declaration to compare itself with. */
  public List<Meaning> declared(String name) {
    Slot slot = slots == null ? null : slots.get(name);
    return slot == null ? List.of() : visible(slot, EVERYWHERE);
  }

  /** Where this scope first gave a name this meaning, or -1. */
  public int positionOf(String name, Entity member) {
    Slot slot = slots == null ? null : slots.get(name);
    if (slot == null) return -1;
    for (Entry entry : slot.entries) {
      if (entry.meaning() == member) return entry.position();
    }
    return -1;
  }

  private static List<Meaning> visible(Slot slot, int limit) {
    List<Meaning> found = new ArrayList<>(slot.entries.size());
    for (Entry entry : slot.entries) {
      if (entry.position() <= limit) found.add(entry.meaning());
    }
    return found;
  }

  /** The names that are declared or waiting here, in alphabetical order. */
  public List<String> names() {
    List<String> names = new ArrayList<>(slots == null ? Set.of() : slots.keySet());
    Collections.sort(names);
    return names;
  }

  public void forget(String name) {
    if (slots != null) slots.remove(name);
  }
}
