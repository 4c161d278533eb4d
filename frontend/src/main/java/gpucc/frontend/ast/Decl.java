package gpucc.frontend.ast;

import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.lex.Token;
import gpucc.frontend.source.Span;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A declaration of one thing. <code>struct S {} a, *b;</code> arrives as a Class and two Variables
 * whose types name it. To make that work for all, an unnamed class or enumeration gets a name that
 * is unique in the file and starts with {@link #UNNAMED_PREFIX}. The span of a declaration with a
 * name points at that name.
 */
public sealed interface Decl {
  String UNNAMED_PREFIX = "(unnamed ";

  Span span();

  /** A variable or a data member. Its type may be a typedef for a function type. */
  record Variable(
      Span span, Specifiers specifiers, TypeExpr type, Name name, @Nullable Initializer initializer)
      implements Decl {}

  record BitField(
      Span span,
      Specifiers specifiers,
      TypeExpr type,
      @Nullable Name name,
      Expr width,
      @Nullable Initializer initializer)
      implements Decl {}

  /** {@code auto &[a, b] = e}. */
  record Binding(
      Span span,
      Specifiers specifiers,
      TypeExpr type,
      List<Name> names,
      @Nullable Initializer initializer)
      implements Decl {}

  /** {@code body} is set exactly when {@code definition} is BODY. */
  record Function(
      Span span,
      Specifiers specifiers,
      FunctionKind kind,
      TypeExpr.Function type,
      Name name,
      Definition definition,
      @Nullable Body body)
      implements Decl {}

  /** A typedef or an alias declaration. */
  record Alias(Span span, Specifiers specifiers, TypeExpr type, Name name) implements Decl {}

  /**
   * A class's definition or, without members, {@code struct S;}.
   *
   * @param specifiers the class's own attributes, and FINAL
   * @param name with template arguments in a specialisation
   * @param typedefName for an unnamed class, the typedef name that stands for it in mangled names
   * @param isAnonymous unnamed and with no declarator: its members belong to the enclosing scope
   * @param pack the limit on member alignment from {@code #pragma pack}, or 0
   */
  @SuppressWarnings("AvoidCommonTypeNames") // Always written Decl.Class.
  record Class(
      Span span,
      Specifiers specifiers,
      Tag tag,
      Name name,
      @Nullable String typedefName,
      boolean isAnonymous,
      int pack,
      List<Base> bases,
      @Nullable List<Decl> members)
      implements Decl {}

  /** An enumeration; {@code enumerators} is null in {@code enum class E : int;}. */
  @SuppressWarnings("AvoidCommonTypeNames") // Always written Decl.Enum.
  record Enum(
      Span span,
      Specifiers specifiers,
      boolean isScoped,
      Name name,
      @Nullable String typedefName,
      @Nullable TypeExpr underlying,
      @Nullable List<Enumerator> enumerators)
      implements Decl {}

  /**
   * A template, or with no parameters an explicit specialisation. The declaration is another
   * Template where a member template is defined outside its class template.
   */
  record Template(Span span, List<TemplateParameter> parameters, Decl declaration)
      implements Decl {}

  /** The declaration of a Template that is a concept. */
  record Concept(Span span, Name name, Expr constraint) implements Decl {}

  /** {@code template void f<int>(int);}, possibly after {@code extern}. */
  record Instantiation(Span span, boolean isExtern, Decl declaration) implements Decl {}

  /** {@code namespace a::b} arrives as two. */
  record Namespace(Span span, @Nullable String name, boolean isInline, List<Decl> members)
      implements Decl {}

  record NamespaceAlias(Span span, String name, Name target) implements Decl {}

  record UsingDirective(Span span, Name namespace) implements Decl {}

  record UsingEnum(Span span, Name enumeration) implements Decl {}

  /** {@code using a::b;}, with {@code ...} if a pack. */
  record Using(Span span, Name name, boolean isPack) implements Decl {}

  /** {@code extern "C"} or {@code "C++"}; without braces its one member counts as extern. */
  record Linkage(Span span, boolean isC, boolean hasBraces, List<Decl> members) implements Decl {}

  record StaticAssert(Span span, Expr condition, @Nullable String message) implements Decl {}

  /** {@code public:} and the like. */
  record AccessLabel(Span span, Access access) implements Decl {}

  /** {@code friend class C;} or {@code friend T;}. */
  record FriendType(Span span, TypeExpr type) implements Decl {}

  /**
   * A declaration or member without device attributes that does not parse. It is the host
   * compiler's business, unless device code needs it: then {@code error} says what is wrong.
   *
   * @param names a guess at the names that it declares
   */
  record Opaque(Span span, List<Token> tokens, List<String> names, Diagnostic error)
      implements Decl {}

  /**
   * A namespace-scope declaration in a bundled header that declares only {@code name} (a function,
   * operator, class or alias, or a template or specialisation of one), not yet parsed. Whoever
   * looks the name up in this namespace first declares all its Lazy declarations, in order. Kernels
   * and variables that are not constexpr templates are never lazy.
   */
  record Lazy(Span span, String name, Supplier<List<Decl>> declarations) implements Decl {}

  /** A base class; {@code access} is null if not written, and {@code type} may be a pack. */
  record Base(Span span, TypeExpr type, @Nullable Access access, boolean isVirtual) {}

  /** One constant of an enumeration. */
  record Enumerator(Span span, String name, @Nullable Expr value) {}

  /** What a function's declarator shows it to be. */
  enum FunctionKind {
    ORDINARY,
    CONSTRUCTOR,
    DESTRUCTOR,
    CONVERSION,
    DEDUCTION_GUIDE
  }

  /** What follows a function's declarator. */
  enum Definition {
    NONE,
    BODY,
    DEFAULTED,
    DELETED,
    PURE
  }
}
