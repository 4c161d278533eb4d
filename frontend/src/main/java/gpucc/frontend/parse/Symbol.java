package gpucc.frontend.parse;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the parser knows about a declared name: just enough to settle the grammar's ambiguities. */
final class Symbol {
  enum Kind {
    NAMESPACE,
    TYPE,
    TYPE_TEMPLATE,
    VARIABLE,
    VARIABLE_TEMPLATE,
    CONCEPT,
    FUNCTION;

    boolean isType() {
      return this == TYPE || this == TYPE_TEMPLATE;
    }

    boolean hasMembers() {
      return this == NAMESPACE || isType();
    }
  }

  final Kind kind;

  /** The index of the declaring token; bodies are parsed late, and must not see later names. */
  final int position;

  /** Another symbol of this name in the same scope, as with {@code struct stat} and a function. */
  @Nullable Symbol previous;

  boolean isTemplateParameter;
  boolean isPack;
  boolean isVector;
  boolean isConst;
  boolean isReadOnly;
  boolean isStatic;

  /** It belongs elsewhere, as what a using-declaration or a block's {@code extern} names does. */
  boolean isExternal;

  Declared.@Nullable Kind enumerator;

  @Nullable Scope scope;

  /** What a typedef, an alias or a using-declaration stands for, where that is known. */
  @Nullable Symbol target;

  private @Nullable Scope members;
  private @Nullable List<Supplier<List<Decl>>> unparsed;
  private boolean resolving;

  Symbol(Kind kind, int position) {
    this.kind = kind;
    this.position = position;
  }

  /** Notes a declaration that must be parsed before the members are known. */
  void addUnparsed(Supplier<List<Decl>> declaration) {
    if (unparsed == null) unparsed = new ArrayList<>();
    unparsed.add(declaration);
  }

  /** The symbol at the end of the chain of aliases, with all its declarations parsed. */
  Symbol resolve() {
    List<Supplier<List<Decl>>> pending = unparsed;
    unparsed = null;
    if (pending != null) {
      for (Supplier<List<Decl>> declaration : pending) {
        var _ = declaration.get();
      }
    }
    if (target == null || members != null || isVector || resolving) return this;
    resolving = true;
    Symbol resolved = target.resolve();
    resolving = false;
    return resolved;
  }

  /** Where {@code name::} looks. For a class template it joins all the specialisations. */
  @Nullable Scope members() {
    return resolve().members;
  }

  Scope ownMembers(Scope.Kind scopeKind, Scope parent) {
    if (members == null) members = new Scope(scopeKind, parent);
    return members;
  }

  /** A using-declaration is described as what it names. */
  Declared describe(TokenArray tokens) {
    if (isExternal && target != null && target != this && !resolving) {
      resolving = true;
      Declared used = target.describe(tokens);
      resolving = false;
      return scope != null && scope.kind == Scope.Kind.CLASS ? used.asMemberOf(scope.name) : used;
    }
    Declared.Home home =
        scope == null || isExternal
            ? Declared.Home.NAMESPACE
            : Declared.Home.valueOf(scope.kind.name());
    StringBuilder owner = new StringBuilder();
    if (scope != null && home == Declared.Home.CLASS) owner.append(scope.name);
    if (scope != null && home == Declared.Home.NAMESPACE) {
      owner.append("::");
      for (String name : scope.namespaces()) owner.append(name.isEmpty() ? "" : name + "::");
    }
    return new Declared(
        enumerator != null ? enumerator : Declared.Kind.valueOf(kind.name()),
        home,
        owner.toString(),
        tokens.token(position).index(),
        isPack,
        isStatic,
        isConst,
        isReadOnly);
  }
}
