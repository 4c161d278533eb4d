package gpucc.frontend.outline;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Declaration.Shape;
import gpucc.frontend.outline.Declaration.Tag;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one declaration without a symbol table. C++ allows that once a declaration is expected: the
 * first name among the specifiers is the type, and the next name is the declared one.
 */
public final class DeclarationReader {
  private enum Place {
    MEMBER,
    LOCAL,
    PARAMETER
  }

  private final Tokens tokens;
  private final int end;
  private final Place place;
  private final String className;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private @Nullable Tag tag;
  private int at;

  // The parts of the declarator that is being read.
  private Range name = Range.EMPTY;
  private Shape shape = Shape.PLAIN;
  private boolean isPack;
  private Range parameters = Range.EMPTY;
  private Range trailingReturn = Range.EMPTY;

  private DeclarationReader(Tokens tokens, Range range, Place place, String className) {
    this.tokens = tokens;
    this.at = range.start();
    this.end = range.end();
    this.place = place;
    this.className = className;
  }

  /** The declaration at the start of a namespace's or class's {@code range}, if there is one. */
  public static @Nullable Declaration member(Tokens tokens, Range range, String className) {
    return new DeclarationReader(tokens, range, Place.MEMBER, className).read();
  }

  /** The declaration at the start of {@code range} in a block; null for any other statement. */
  public static @Nullable Declaration local(Tokens tokens, Range range) {
    return new DeclarationReader(tokens, range, Place.LOCAL, "").read();
  }

  /** The parameters in a list without its brackets. Each has one declarator. */
  public static List<Declaration> parameters(Tokens tokens, Range list) {
    List<Declaration> parameters = new ArrayList<>();
    if (list.end() - list.start() == 1 && tokens.is(list.start(), TokenKind.VOID)) {
      return parameters;
    }
    for (Range part : tokens.split(list, TokenKind.COMMA)) {
      Declaration parameter = new DeclarationReader(tokens, part, Place.PARAMETER, "").read();
      if (parameter != null) parameters.add(parameter);
    }
    return parameters;
  }

  private TokenKind kind() {
    return at < end ? tokens.kind(at) : TokenKind.END_OF_FILE;
  }

  private boolean accept(TokenKind kind) {
    if (kind() != kind) return false;
    at = tokens.after(at);
    return true;
  }

  private void readAttributes() {
    at = Trait.readAttributes(tokens, at, traits);
  }

  private @Nullable Declaration read() {
    int start = at;
    if (!readSpecifiers() && place != Place.MEMBER) return null;
    Range specifiers = new Range(start, at);
    List<Declarator> declarators = new ArrayList<>();
    boolean ended = tag != null && accept(TokenKind.SEMICOLON);
    while (!ended) {
      Declarator declarator = readDeclarator();
      if (declarator == null) return null;
      declarators.add(declarator);
      ended = !declarator.body().isEmpty() || at >= end || accept(TokenKind.SEMICOLON);
      if (!ended && !accept(TokenKind.COMMA)) return null;
    }
    return new Declaration(new Range(start, at), specifiers, traits, tag, declarators);
  }

  /** Whether the specifiers name a type. */
  private boolean readSpecifiers() {
    boolean typed = false;
    for (readAttributes(); ; readAttributes()) {
      Trait trait = traitOf(kind());
      if (trait != null) traits.add(trait);
      switch (kind()) {
        case TYPEDEF,
            CONST,
            CONSTEXPR,
            CONSTEVAL,
            CONSTINIT,
            STATIC,
            FRIEND,
            VOLATILE,
            INLINE,
            VIRTUAL ->
            at++;
        case EXPLICIT -> at = tokens.is(at + 1, TokenKind.L_PAREN) ? tokens.after(at + 1) : at + 1;
        case MUTABLE, REGISTER, THREAD_LOCAL, RESTRICT, TYPENAME -> at++;
        case EXTERN -> at += tokens.is(at + 1, TokenKind.STRING) ? 2 : 1;
        case AUTO,
            BOOL,
            CHAR,
            CHAR8_T,
            CHAR16_T,
            CHAR32_T,
            WCHAR_T,
            SHORT,
            INT,
            LONG,
            SIGNED,
            UNSIGNED,
            FLOAT,
            DOUBLE,
            VOID,
            INT128,
            FLOAT16,
            BFLOAT16 -> {
          typed = true;
          at++;
        }
        case DECLTYPE, TYPEOF -> {
          if (tokens.is(at + 2, TokenKind.AUTO)) traits.add(Trait.AUTO);
          typed = true;
          at = tokens.after(at + 1);
          if (kind() == TokenKind.COLON_COLON) at = tokens.afterQualifiedName(at);
        }
        case CLASS, STRUCT, UNION, ENUM -> {
          typed = true;
          readTag();
        }
        case IDENTIFIER, COLON_COLON -> {
          int after = tokens.afterQualifiedName(at);
          if (typed || after == at || namesSpecialMember(new Range(at, after))) return typed;
          typed = true;
          at = after;
        }
        default -> {
          return typed;
        }
      }
    }
  }

  private static @Nullable Trait traitOf(TokenKind kind) {
    return switch (kind) {
      case TYPEDEF -> Trait.TYPEDEF;
      case CONST -> Trait.CONST;
      case CONSTEXPR, CONSTEVAL -> Trait.CONSTEXPR;
      case STATIC -> Trait.STATIC;
      case EXTERN -> Trait.EXTERN;
      case FRIEND -> Trait.FRIEND;
      case AUTO -> Trait.AUTO;
      case FLOAT, DOUBLE -> Trait.FLOATING;
      default -> null;
    };
  }

  /** Constructors, destructors and conversion functions start with a name that is no type. */
  private boolean namesSpecialMember(Range candidate) {
    if (place != Place.MEMBER) return false;
    if (tokens.is(candidate.end(), TokenKind.COLON_COLON)) return true;
    if (!tokens.is(candidate.end(), TokenKind.L_PAREN) || opensPointer(candidate.end())) {
      return false;
    }
    List<String> parts = tokens.components(candidate);
    return parts.getLast().equals(parts.size() > 1 ? parts.get(parts.size() - 2) : className);
  }

  private void readTag() {
    boolean isEnum = tokens.is(at++, TokenKind.ENUM);
    boolean isScoped = isEnum && (accept(TokenKind.CLASS) || accept(TokenKind.STRUCT));
    at = tokens.afterAttributes(at);
    Range tagName = new Range(at, tokens.afterQualifiedName(at));
    at = tagName.end();
    if (tokens.text(at).equals("final")) at++;
    Range bases = Range.EMPTY;
    if (place != Place.PARAMETER && accept(TokenKind.COLON)) {
      bases =
          new Range(at, tokens.find(new Range(at, end), TokenKind.L_BRACE, TokenKind.SEMICOLON));
      at = bases.end();
    }
    if (kind() != TokenKind.L_BRACE) return;
    String identifier = tagName.isEmpty() ? "" : tokens.components(tagName).getLast();
    tag = new Tag(identifier, isEnum, isScoped, bases, tokens.group(at));
    at = tokens.after(at);
  }

  private @Nullable Declarator readDeclarator() {
    shape = Shape.PLAIN;
    isPack = false;
    parameters = Range.EMPTY;
    trailingReturn = Range.EMPTY;
    readNameAndShape();
    int suffixEnd = at;
    boolean isBitField = place == Place.MEMBER && kind() == TokenKind.COLON;
    if (name.isEmpty() && place != Place.PARAMETER && !isBitField) return null;
    Range initializer = Range.EMPTY;
    Range body = Range.EMPTY;
    if (shape == Shape.FUNCTION && place == Place.MEMBER && kind() != TokenKind.EQUAL) {
      accept(TokenKind.TRY);
      initializer = readMemberInitializers();
      if (kind() == TokenKind.L_BRACE) {
        body = tokens.group(at);
        at = body.end();
        while (accept(TokenKind.CATCH)) at = tokens.after(tokens.after(at));
      }
    } else if (accept(TokenKind.EQUAL) || accept(TokenKind.COLON)) {
      initializer =
          new Range(at, tokens.find(new Range(at, end), TokenKind.COMMA, TokenKind.SEMICOLON));
      at = initializer.end();
    } else if (kind() == TokenKind.L_BRACE || kind() == TokenKind.L_PAREN) {
      initializer = tokens.group(at);
      at = initializer.end();
    }
    return new Declarator(
        name, shape, isPack, parameters, trailingReturn, suffixEnd, initializer, body);
  }

  private Range readMemberInitializers() {
    int start = at;
    while (accept(TokenKind.COLON) || (at > start && accept(TokenKind.COMMA))) {
      at = accept(TokenKind.DECLTYPE) ? tokens.after(at) : tokens.afterQualifiedName(at);
      at = tokens.after(at);
      accept(TokenKind.ELLIPSIS);
    }
    return new Range(start, at);
  }

  private void readNameAndShape() {
    Shape prefix = readPointerOperators();
    isPack |= accept(TokenKind.ELLIPSIS);
    if (kind() == TokenKind.L_PAREN && opensNestedDeclarator()) {
      int after = tokens.after(at++);
      readNameAndShape();
      at = after;
    } else {
      readName();
    }
    readSuffixes();
    deriveShape(prefix);
  }

  private void deriveShape(Shape outer) {
    if (shape == Shape.PLAIN) shape = outer;
  }

  private Shape readPointerOperators() {
    Shape prefix = Shape.PLAIN;
    for (readAttributes(); ; readAttributes()) {
      if (opensMemberPointer(at)) at = tokens.afterQualifiedName(at) + 1;
      switch (kind()) {
        case STAR -> prefix = Shape.POINTER;
        case AMP, AMP_AMP -> prefix = Shape.REFERENCE;
        case CONST, VOLATILE, RESTRICT -> {}
        default -> {
          return prefix;
        }
      }
      at++;
    }
  }

  private boolean opensMemberPointer(int index) {
    int after = tokens.afterQualifiedName(index);
    return tokens.is(after, TokenKind.COLON_COLON) && tokens.is(after + 1, TokenKind.STAR);
  }

  private boolean opensPointer(int paren) {
    return tokens.is(paren + 1, TokenKind.STAR)
        || tokens.is(paren + 1, TokenKind.AMP)
        || opensMemberPointer(paren + 1);
  }

  /** Only a following suffix tells {@code T (*p)[3]} from the call {@code f(*p)}. */
  private boolean opensNestedDeclarator() {
    TokenKind next = tokens.kind(tokens.after(at));
    boolean suffixed = next == TokenKind.L_PAREN || next == TokenKind.L_BRACKET;
    return place == Place.LOCAL ? suffixed && opensPointer(at) : suffixed || opensPointer(at);
  }

  private void readName() {
    int start = at;
    if (place == Place.LOCAL) {
      boolean bindings = traits.contains(Trait.AUTO) && accept(TokenKind.L_BRACKET);
      if (!bindings) accept(TokenKind.IDENTIFIER);
    } else if (at < end) {
      at = tokens.afterQualifiedName(at);
      if (at > start) accept(TokenKind.COLON_COLON);
      if (accept(TokenKind.TILDE)) at = tokens.afterAngled(at);
      if (accept(TokenKind.OPERATOR)) {
        at = tokens.after(at);
        while (at < end && kind() != TokenKind.L_PAREN && kind() != TokenKind.SEMICOLON) at++;
      }
    }
    name = new Range(start, at);
  }

  private void readSuffixes() {
    boolean afterParameters = false;
    for (readAttributes(); ; readAttributes()) {
      if (kind() == TokenKind.L_BRACKET) {
        deriveShape(Shape.ARRAY);
        at = tokens.after(at);
      } else if (kind() == TokenKind.L_PAREN) {
        if (place == Place.LOCAL && at == name.end()) return;
        if (shape == Shape.PLAIN) parameters = tokens.group(at);
        deriveShape(Shape.FUNCTION);
        afterParameters = true;
        at = tokens.after(at);
      } else if (accept(TokenKind.ASM)) {
        at = tokens.after(at);
      } else if (!afterParameters || !readFunctionSuffix()) {
        return;
      }
    }
  }

  private boolean readFunctionSuffix() {
    switch (kind()) {
      case CONST, VOLATILE, RESTRICT, AMP, AMP_AMP, IDENTIFIER -> at++;
      case NOEXCEPT, THROW -> {
        at++;
        accept(TokenKind.L_PAREN);
      }
      case ARROW -> {
        int start = ++at;
        while (!endsReturnType(kind())) at = tokens.afterAngled(at);
        trailingReturn = new Range(start, at);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean endsReturnType(TokenKind kind) {
    return switch (kind) {
      case L_BRACE, SEMICOLON, EQUAL, COMMA, R_PAREN, TRY, END_OF_FILE -> true;
      default -> false;
    };
  }
}
