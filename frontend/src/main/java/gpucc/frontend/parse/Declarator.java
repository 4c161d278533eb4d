package gpucc.frontend.parse;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A declarator as it is read: a name, and the steps that lead from the specifiers to its type. */
final class Declarator {
  /** Where a declarator stands, which decides what it may contain. */
  enum Mode {
    NAMED,
    PARAMETER,
    TEMPLATE_PARAMETER,
    ABSTRACT,
    NEW,
    CONVERSION;

    boolean allowsName() {
      return this == NAMED || this == PARAMETER || this == TEMPLATE_PARAMETER;
    }
  }

  private interface Step {
    TypeExpr apply(TypeExpr type);
  }

  @Nullable Name name;
  int nameIndex;

  /** Where the name starts, or would. */
  int namePlace;

  boolean inClass;
  boolean isPack;
  final List<Name> bindings = new ArrayList<>();
  final List<Attribute> attributes = new ArrayList<>();
  final Set<Specifier> keywords = new TreeSet<>();

  /** For a function, the scope of its parameters. */
  @Nullable Scope parameterScope;

  // In order of application: pointers as written, suffixes from the right, then what was nested.
  private final List<Step> steps = new ArrayList<>();
  private int pointerCount;

  boolean isFunction() {
    return parameterScope != null;
  }

  boolean isPlain() {
    return steps.isEmpty();
  }

  void addPointer(Span span, TokenKind operator, @Nullable Name owner, SpecifierSet after) {
    attributes.addAll(declarationAttributes(after.attributes));
    steps.add(pointerCount++, type -> after.qualify(pointer(span, operator, owner, type)));
  }

  private static TypeExpr pointer(
      Span span, TokenKind operator, @Nullable Name owner, TypeExpr to) {
    Span whole = to.span().to(span);
    if (owner != null) return new TypeExpr.MemberPointer(whole, owner, to);
    if (operator == TokenKind.STAR) return new TypeExpr.Pointer(whole, to);
    return new TypeExpr.Reference(whole, to, operator == TokenKind.AMP_AMP);
  }

  /** Only a parameter has qualifiers in its brackets, for the pointer that it is. */
  void addArray(Span span, SpecifierSet inside, @Nullable Expr size) {
    steps.add(
        pointerCount,
        type ->
            inside.qualifiers().isEmpty()
                ? new TypeExpr.Array(type.span().to(span), type, size)
                : inside.qualify(pointer(span, TokenKind.STAR, null, type)));
  }

  void addFunction(Span span, Signature signature, Scope parameters) {
    if (steps.size() == pointerCount) parameterScope = parameters;
    steps.add(pointerCount, type -> signature.type(span, type));
  }

  void addVirtualSpecifier(Token word) {
    keywords.add(word.text().equals("final") ? Specifier.FINAL : Specifier.OVERRIDE);
  }

  /** Takes over a declarator in parentheses. */
  void nest(Declarator inner) {
    name = inner.name;
    nameIndex = inner.nameIndex;
    namePlace = inner.namePlace;
    inClass = inner.inClass;
    isPack |= inner.isPack;
    parameterScope = inner.parameterScope;
    attributes.addAll(inner.attributes);
    steps.addAll(inner.steps);
  }

  TypeExpr type(SpecifierSet specifiers, Span where) {
    return derive(specifiers.type(where, attributes));
  }

  TypeExpr derive(TypeExpr base) {
    TypeExpr type = base;
    for (int i = 0; i < steps.size(); i++) type = steps.get(i).apply(type);
    return type;
  }

  /** The keywords and attributes of the whole declaration. */
  Specifiers specifiers(SpecifierSet shared) {
    Set<Specifier> all = new TreeSet<>();
    all.addAll(shared.keywords);
    all.addAll(keywords);
    if (all.isEmpty() && shared.attributes.isEmpty() && attributes.isEmpty()) {
      return Specifiers.NONE;
    }
    List<Attribute> list = declarationAttributes(shared.attributes);
    list.addAll(declarationAttributes(attributes));
    return new Specifiers(all, list);
  }

  private static List<Attribute> declarationAttributes(List<Attribute> written) {
    List<Attribute> list = new ArrayList<>();
    for (Attribute attribute : written) {
      if (!SpecifierSet.makesVector(attribute) && !SpecifierSet.isAddressSpace(attribute)) {
        list.add(attribute);
      }
    }
    return list;
  }
}
