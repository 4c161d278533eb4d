package gpucc.frontend.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of one namespace, class, template head or block. */
final class Scope {
  enum Kind {
    NAMESPACE,
    CLASS,
    TEMPLATE,
    BLOCK
  }

  final Kind kind;
  final @Nullable Scope parent;

  /** In a class's body, its name. */
  String className = "";

  /** A namespace's name, or that of the class whose members these are. */
  String name = "";

  private @Nullable Map<String, Symbol> symbols;
  private Set<String> disputed = Set.of();

  /** Of the scope that joins a class template's definitions: each by its arguments' pattern. */
  private Map<String, Scope> definitions = Map.of();

  /** What using-declarations take from bases that the parser cannot see. */
  private Map<String, Symbol> unseenMembers = Map.of();

  private List<Scope> included = List.of();
  private @Nullable Object lastSearch;

  Scope(Kind kind, @Nullable Scope parent) {
    this.kind = kind;
    this.parent = parent;
  }

  /** Makes the names of a base class, a used namespace or a specialisation visible here. */
  void include(Scope other) {
    if (included.isEmpty()) included = new ArrayList<>();
    if (!included.contains(other)) included.add(other);
  }

  /**
   * Takes over the names of a finished class body: one of this class's specialisations, or an
   * anonymous union in it. A name that is a type in one and a value in another becomes unknown.
   */
  void absorb(Scope body) {
    if (!included.isEmpty()) included.remove(body);
    for (Scope base : body.included) include(base);
    if (body.symbols == null) return;
    if (symbols == null) symbols = new HashMap<>();
    for (Map.Entry<String, Symbol> entry : body.symbols.entrySet()) {
      Symbol first = symbols.putIfAbsent(entry.getKey(), entry.getValue());
      if (first == null || first.kind.isType() == entry.getValue().kind.isType()) continue;
      if (disputed.isEmpty()) disputed = new HashSet<>();
      disputed.add(entry.getKey());
    }
  }

  /** Declares a name, or finds the symbol that an earlier declaration of this kind made. */
  Symbol declare(String name, Symbol.Kind symbolKind, int position) {
    if (symbols == null) symbols = new HashMap<>();
    Symbol first = symbols.get(name);
    for (Symbol known = first; known != null; known = known.previous) {
      if (known.kind == symbolKind) return known;
    }
    Symbol symbol = new Symbol(symbolKind, position);
    symbol.scope = this;
    if (first != null && symbolKind.hasMembers() && !first.kind.hasMembers()) {
      // A variable or function hides a class of its name, whichever comes first.
      symbol.previous = first.previous;
      first.previous = symbol;
    } else {
      symbol.previous = first;
      symbols.put(name, symbol);
    }
    return symbol;
  }

  /** Looks a name up from here outwards, as used at a position. */
  @Nullable Symbol lookUp(String name, int position, boolean onlyWithMembers) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Symbol symbol = scope.member(name, position, onlyWithMembers);
      if (symbol != null) return symbol;
    }
    return null;
  }

  /** Looks a name up here and in what this scope includes. */
  @Nullable Symbol member(String name, int position, boolean onlyWithMembers) {
    if (disputed.contains(name)) return null;
    Symbol own = own(name, position, onlyWithMembers);
    if (own != null || included.isEmpty()) return own;
    return search(name, position, onlyWithMembers, new Object());
  }

  private @Nullable Symbol search(String name, int position, boolean onlyWithMembers, Object id) {
    lastSearch = id; // Bases and using-directives form diamonds and cycles.
    for (int i = 0; i < included.size(); i++) {
      Scope scope = included.get(i);
      if (id.equals(scope.lastSearch)) continue;
      Symbol symbol = scope.own(name, position, onlyWithMembers);
      if (symbol == null) symbol = scope.search(name, position, onlyWithMembers, id);
      if (symbol != null) return symbol;
    }
    return null;
  }

  private @Nullable Symbol own(String name, int position, boolean onlyWithMembers) {
    if (symbols == null) return null;
    for (Symbol symbol = symbols.get(name); symbol != null; symbol = symbol.previous) {
      boolean visible = kind == Kind.CLASS || symbol.position <= position;
      if (visible && (!onlyWithMembers || symbol.kind.hasMembers())) return symbol;
    }
    return null;
  }

  /** The scope that a declaration made here belongs to: template heads do not count. */
  Scope declaring() {
    Scope scope = this;
    while (scope.kind == Kind.TEMPLATE && scope.parent != null) scope = scope.parent;
    return scope;
  }

  /** The nearest scope, this one included, that is a namespace or a block. */
  Scope outsideClasses() {
    Scope scope = declaring();
    while (scope.kind == Kind.CLASS && scope.parent != null) scope = scope.parent.declaring();
    return scope;
  }

  /** The names of the namespaces around this scope and of itself, outermost first. */
  List<String> namespaces() {
    List<String> names = parent == null ? new ArrayList<>() : parent.namespaces();
    if (kind == Kind.NAMESPACE && parent != null) names.add(name);
    return names;
  }

  /** Makes the members of an anonymous struct or union this scope's own. */
  void adopt(Scope members) {
    absorb(members);
    if (members.symbols == null) return;
    for (Symbol symbol : members.symbols.values()) symbol.scope = this;
  }

  void addDefinition(String pattern, Scope body) {
    if (definitions.isEmpty()) definitions = new HashMap<>();
    definitions.put(pattern, body);
  }

  /** What a member sees that is defined outside the definition with this pattern. */
  Scope narrowedTo(String pattern) {
    Scope body = definitions.get(pattern);
    if (body == null) return this;
    Scope view = new Scope(Kind.CLASS, parent);
    view.name = name;
    view.unseenMembers = body.unseenMembers;
    view.include(body);
    return view;
  }

  void addUnseenMember(String member, int position) {
    if (unseenMembers.isEmpty()) unseenMembers = new HashMap<>();
    Symbol symbol = new Symbol(Symbol.Kind.VARIABLE, position);
    symbol.scope = this;
    unseenMembers.put(member, symbol);
  }

  /** Like {@link #lookUp}, but it also finds members of which nothing but the name is known. */
  @Nullable Symbol meaningOf(String text, int position, boolean onlyWithMembers) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Symbol symbol = scope.member(text, position, onlyWithMembers);
      if (symbol == null && !onlyWithMembers) symbol = scope.unseenMembers.get(text);
      if (symbol != null) return symbol;
    }
    return null;
  }
}
