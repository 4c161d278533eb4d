package gpucc.frontend.parse;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Qualifiers;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The specifiers of a declaration, gathered as they are read. */
final class SpecifierSet {
  Token first = new Token(TokenKind.UNKNOWN, "", 0, Span.NONE.first());
  final Set<Specifier> keywords = new TreeSet<>();
  final List<Attribute> attributes = new ArrayList<>();

  /** The symbol of the named type, if known. */
  @Nullable Symbol named;

  /** The class or enumeration that these specifiers mention or define, until it is declared. */
  @Nullable TagHead tag;

  /** The concept before an {@code auto}. */
  @Nullable Name constraint;

  private boolean isConst;
  private boolean isVolatile;
  private boolean isRestrict;
  private @Nullable TypeExpr type;
  private @Nullable Span keywordSpan;
  private @Nullable TokenKind base;
  private @Nullable TokenKind sign;
  private boolean isShort;
  private int longCount;

  static boolean isQualifier(TokenKind kind) {
    return kind == TokenKind.CONST || kind == TokenKind.VOLATILE || kind == TokenKind.RESTRICT;
  }

  /** Whether this is a specifier that names no type. */
  static boolean isKeyword(TokenKind kind) {
    return isQualifier(kind) || specifier(kind) != null;
  }

  static boolean isTypeKeyword(TokenKind kind) {
    return switch (kind) {
      case VOID,
          BOOL,
          CHAR,
          WCHAR_T,
          CHAR8_T,
          CHAR16_T,
          CHAR32_T,
          SHORT,
          INT,
          LONG,
          INT128,
          SIGNED,
          UNSIGNED,
          FLOAT16,
          BFLOAT16,
          FLOAT,
          DOUBLE,
          AUTO ->
          true;
      default -> false;
    };
  }

  private static @Nullable Specifier specifier(TokenKind kind) {
    return switch (kind) {
      case TYPEDEF -> Specifier.TYPEDEF;
      case STATIC -> Specifier.STATIC;
      case EXTERN -> Specifier.EXTERN;
      case THREAD_LOCAL -> Specifier.THREAD_LOCAL;
      case MUTABLE -> Specifier.MUTABLE;
      case REGISTER -> Specifier.REGISTER;
      case INLINE -> Specifier.INLINE;
      case CONSTEXPR -> Specifier.CONSTEXPR;
      case CONSTEVAL -> Specifier.CONSTEVAL;
      case CONSTINIT -> Specifier.CONSTINIT;
      case VIRTUAL -> Specifier.VIRTUAL;
      case EXPLICIT -> Specifier.EXPLICIT;
      case FRIEND -> Specifier.FRIEND;
      default -> null;
    };
  }

  static TypeExpr typeNamed(Name name) {
    if (name.last() instanceof Name.Decltype decltype) {
      return new TypeExpr.Decltype(name.span(), decltype.operand(), false);
    }
    return new TypeExpr.Named(name.span(), name);
  }

  void addKeyword(Token token) {
    isConst |= token.is(TokenKind.CONST);
    isVolatile |= token.is(TokenKind.VOLATILE);
    isRestrict |= token.is(TokenKind.RESTRICT);
    Specifier specifier = specifier(token.kind());
    if (specifier != null) keywords.add(specifier);
    if (specifier == Specifier.CONSTEVAL) keywords.add(Specifier.CONSTEXPR);
  }

  void addTypeKeyword(Token token) {
    boolean conflicts = type != null;
    switch (token.kind()) {
      case SHORT -> isShort = true;
      case LONG -> longCount++;
      case SIGNED, UNSIGNED -> {
        conflicts |= sign != null && sign != token.kind();
        sign = token.kind();
      }
      default -> {
        conflicts |= base != null;
        base = token.kind();
      }
    }
    if (conflicts || !modifiersFit()) throw conflict(token.span());
    keywordSpan = keywordSpan == null ? token.span() : keywordSpan.to(token.span());
  }

  private boolean modifiersFit() {
    boolean sized = isShort || longCount > 0;
    if (base == null || base == TokenKind.INT) return longCount <= (isShort ? 0 : 2);
    if (base == TokenKind.CHAR || base == TokenKind.INT128) return !sized;
    return sign == null && !isShort && longCount <= (base == TokenKind.DOUBLE ? 1 : 0);
  }

  private SyntaxError conflict(Span span) {
    if (tag != null && tag.isDefinition) {
      return new SyntaxError(span, FrontendMessage.EXPECTED, "';' after the type's definition");
    }
    return new SyntaxError(span, FrontendMessage.CONFLICTING_TYPES);
  }

  void setNamed(Name name, NameScanner.Scan scan) {
    setType(typeNamed(name), scan.symbol());
  }

  void setType(TypeExpr written, @Nullable Symbol symbol) {
    if (hasType()) throw conflict(written.span());
    type = written;
    named = symbol;
  }

  boolean hasType() {
    return type != null || keywordSpan != null;
  }

  boolean has(Specifier keyword) {
    return keywords.contains(keyword);
  }

  Qualifiers qualifiers() {
    boolean any = isConst || isVolatile || isRestrict;
    return any ? new Qualifiers(isConst, isVolatile, isRestrict) : Qualifiers.NONE;
  }

  /** The type that the specifiers name. */
  TypeExpr type(Span where) {
    return type(where, List.of());
  }

  /** The same, changed by those of a declarator's attributes that apply to types. */
  TypeExpr type(Span where, List<Attribute> more) {
    TypeExpr result = keywordSpan != null ? keywordType(keywordSpan) : type;
    if (result == null) throw new SyntaxError(where, FrontendMessage.MISSING_TYPE);
    result = attributed(attributed(result, attributes, true), more, true);
    return attributed(qualify(result), more, false);
  }

  /** Applies these qualifiers and address spaces to a type. */
  TypeExpr qualify(TypeExpr plain) {
    Qualifiers qualifiers = qualifiers();
    TypeExpr result =
        qualifiers.isEmpty() ? plain : new TypeExpr.Qualified(plain.span(), plain, qualifiers);
    return attributed(result, attributes, false);
  }

  private static TypeExpr attributed(TypeExpr plain, List<Attribute> list, boolean vectors) {
    TypeExpr result = plain;
    for (int i = 0; i < list.size(); i++) {
      Attribute attribute = list.get(i);
      if (vectors ? makesVector(attribute) : isAddressSpace(attribute)) {
        result = new TypeExpr.Attributed(plain.span(), result, attribute);
      }
    }
    return result;
  }

  static boolean makesVector(Attribute attribute) {
    return attribute.name().equals("vector_size") || attribute.name().equals("ext_vector_type");
  }

  /** OpenCL's access qualifiers are treated alike. */
  static boolean isAddressSpace(Attribute attribute) {
    return switch (attribute.name()) {
      case "address_space",
          "opencl_global",
          "opencl_local",
          "opencl_constant",
          "opencl_private",
          "opencl_generic",
          "opencl_read_only",
          "opencl_write_only",
          "opencl_read_write" ->
          true;
      default -> false;
    };
  }

  private TypeExpr keywordType(Span span) {
    if (base == TokenKind.AUTO) return new TypeExpr.Auto(span, false, constraint);
    boolean unsigned = sign == TokenKind.UNSIGNED;
    BuiltinType builtin =
        switch (base == null ? TokenKind.INT : base) {
          case VOID -> BuiltinType.VOID;
          case BOOL -> BuiltinType.BOOL;
          case WCHAR_T -> BuiltinType.WCHAR;
          case CHAR8_T -> BuiltinType.CHAR8;
          case CHAR16_T -> BuiltinType.CHAR16;
          case CHAR32_T -> BuiltinType.CHAR32;
          case FLOAT16 -> BuiltinType.HALF;
          case BFLOAT16 -> BuiltinType.BFLOAT16;
          case FLOAT -> BuiltinType.FLOAT;
          case DOUBLE -> longCount > 0 ? BuiltinType.LONG_DOUBLE : BuiltinType.DOUBLE;
          case INT128 -> unsigned ? BuiltinType.UNSIGNED_INT128 : BuiltinType.INT128;
          case CHAR -> {
            if (sign == null) yield BuiltinType.CHAR;
            yield unsigned ? BuiltinType.UNSIGNED_CHAR : BuiltinType.SIGNED_CHAR;
          }
          default -> {
            if (isShort) yield unsigned ? BuiltinType.UNSIGNED_SHORT : BuiltinType.SHORT;
            yield Literals.integerType(longCount, unsigned);
          }
        };
    return new TypeExpr.Builtin(span, builtin);
  }
}
