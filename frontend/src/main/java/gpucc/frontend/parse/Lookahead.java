package gpucc.frontend.parse;

import gpucc.frontend.ast.Name;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.parse.Declarator.Mode;
import gpucc.frontend.parse.NameScanner.Scan;
import gpucc.frontend.parse.NameScanner.Use;
import java.util.BitSet;

/**
 * Answers the grammar's predicates by reading ahead. Where C++ is ambiguous, what can be a
 * declaration or a type is one. An undeclared name, which may come from a host header or a template
 * instantiation, is taken for a type only where an expression would make no sense.
 */
final class Lookahead {
  private static final int NO = -1;

  private final TokenArray tokens;
  private final Scopes scopes;
  private final NameScanner names;
  private final BitSet reversed;
  private final boolean hasConcepts;

  Lookahead(Cursor cursor, NameScanner names) {
    this.tokens = cursor.tokens;
    this.scopes = cursor.scopes;
    this.names = names;
    this.reversed = cursor.reversed;
    this.hasConcepts = cursor.file.dialect == Dialect.CXX20;
  }

  boolean isAttribute(int index) {
    return tokens.isAttribute(index);
  }

  boolean isNamespace(int index) {
    return tokens.is(index, TokenKind.NAMESPACE) || tokens.is(index + 1, TokenKind.NAMESPACE);
  }

  boolean isUsing(int index) {
    return tokens.is(tokens.afterAttributes(index), TokenKind.USING);
  }

  boolean isAlias(int index) {
    return tokens.is(tokens.afterAttributes(index + 1), TokenKind.EQUAL);
  }

  /** Tells {@code class T} from {@code typename T::type N} in a template's head. */
  boolean isTypeParameter(int index) {
    if (tokens.is(index, TokenKind.TEMPLATE)) return true;
    int next = tokens.is(index + 1, TokenKind.IDENTIFIER) ? index + 2 : index + 1;
    return switch (tokens.kind(next)) {
      case COMMA, GREATER, EQUAL -> true;
      case ELLIPSIS -> next == index + 1;
      default -> false;
    };
  }

  /** At the {@code C} of {@code template <C T>}. */
  boolean isTypeConstraint(int index) {
    if (!hasConcepts || !names.startsName(index) || constrainsAuto(index)) return false;
    Scan name = names.scan(index, Use.TYPE);
    return name.symbol() == null
        ? Constraints.isStandardConcept(tokens.text(name.last()))
        : name.symbol().kind == Symbol.Kind.CONCEPT;
  }

  /** At the {@code C} of {@code C auto}. */
  boolean constrainsAuto(int index) {
    if (!hasConcepts || !names.startsName(index)) return false;
    int end = names.scan(index, Use.EXPRESSION).end();
    return tokens.is(end, TokenKind.AUTO)
        || (tokens.is(end, TokenKind.DECLTYPE) && tokens.is(end + 2, TokenKind.AUTO));
  }

  /** Tells the requirement {@code typename T::type;} from an expression that starts so. */
  boolean isTypeRequirement(int index) {
    return tokens.is(names.scan(index + 1, Use.TYPE).end(), TokenKind.SEMICOLON);
  }

  boolean isComputedType(int index) {
    return switch (tokens.kind(index)) {
      case TYPEOF -> true;
      case DECLTYPE -> tokens.is(index + 2, TokenKind.AUTO) && tokens.after(index + 1) == index + 4;
      case IDENTIFIER -> tokens.text(index).equals("__underlying_type");
      default -> false;
    };
  }

  /** Whether a name among the specifiers is the type, and not already the declarator. */
  boolean isTypeSpecifier(int index, boolean inDeclaration) {
    if (!names.startsName(index)) return false;
    Scan name = names.scan(index, Use.TYPE);
    if (tokens.is(name.last(), TokenKind.DECLTYPE)) return true;
    if (!tokens.is(name.last(), TokenKind.IDENTIFIER)) return false;
    return !inDeclaration || !tokens.is(name.end(), TokenKind.L_PAREN) || !isConstructor(name);
  }

  /** Also true for a deduction guide. */
  private boolean isConstructor(Scan name) {
    String text = tokens.text(name.last());
    if (name.lastQualifier() >= 0) {
      return name.inClass() && text.equals(tokens.text(name.lastQualifier()));
    }
    if (isPointerOperator(name.end() + 1)) return false;
    if (name.symbol() == null && typeEnd(name.end() + 1) != NO) return true; // Its type is missing.
    return text.equals(scopes.current().declaring().className)
        || tokens.is(tokens.after(name.end()), TokenKind.ARROW);
  }

  /** After a class's name: do its bases or members follow? */
  boolean definesTag(int index) {
    int next =
        tokens.is(index, TokenKind.IDENTIFIER) && isVirtualSpecifier(index) ? index + 1 : index;
    return tokens.is(next, TokenKind.L_BRACE) || tokens.is(next, TokenKind.COLON);
  }

  boolean isVirtualSpecifier(int index) {
    return tokens.text(index).equals("final") || tokens.text(index).equals("override");
  }

  boolean isPointerOperator(int index) {
    return pointerOperatorEnd(index) != NO;
  }

  private int pointerOperatorEnd(int index) {
    TokenKind kind = tokens.kind(index);
    if (kind == TokenKind.STAR || kind == TokenKind.AMP || kind == TokenKind.AMP_AMP) {
      return index + 1;
    }
    if (!names.startsName(index)) return NO;
    TokenKind second = tokens.kind(index + 1);
    if (kind == TokenKind.IDENTIFIER
        && second != TokenKind.COLON_COLON
        && second != TokenKind.LESS) {
      return NO;
    }
    int end = names.scan(index, Use.EXPRESSION).end();
    return tokens.is(end, TokenKind.COLON_COLON) && tokens.is(end + 1, TokenKind.STAR)
        ? end + 2
        : NO;
  }

  /** Tells the {@code ...} of a parameter pack from C's, which needs no comma before it. */
  boolean declaresPack(int index, Mode mode, SpecifierSet specifiers) {
    if (mode != Mode.PARAMETER) return mode == Mode.TEMPLATE_PARAMETER;
    if (!tokens.is(index + 1, TokenKind.R_PAREN)) return true;
    for (int i = index - 1; i >= 0 && tokens.token(i).index() >= specifiers.first.index(); i--) {
      Symbol symbol = tokens.is(i, TokenKind.IDENTIFIER) ? names.lookUp(i, false) : null;
      if (tokens.is(i, TokenKind.AUTO) || (symbol != null && symbol.isPack)) return true;
    }
    return false;
  }

  /** At a parenthesis where a declarator's name could stand. */
  boolean opensNestedDeclarator(int index, Mode mode) {
    if (mode == Mode.NAMED) return true;
    if (mode == Mode.NEW || mode == Mode.CONVERSION) return false;
    int inner = tokens.afterAttributes(index + 1);
    if (isPointerOperator(inner) || tokens.is(inner, TokenKind.L_PAREN)) return true;
    return mode.allowsName()
        && tokens.is(inner, TokenKind.IDENTIFIER)
        && (tokens.is(inner + 1, TokenKind.R_PAREN) || tokens.is(inner + 1, TokenKind.L_BRACKET))
        && !names.scan(inner, Use.EXPRESSION).isType();
  }

  /** At a parenthesis after a declarator's name: parameters, or an initialiser? */
  boolean opensParameters(int index, Mode mode, Declarator declarator) {
    if (mode != Mode.NAMED) return mode != Mode.NEW && mode != Mode.CONVERSION;
    if (!declarator.bindings.isEmpty()) return false;
    Name name = declarator.name;
    if (name != null && !name.isQualified() && scopes.atClassScope()) return true;
    TokenKind after = tokens.kind(tokens.after(index));
    // In a block, what has an error in its parentheses is far more likely a variable.
    boolean initialiserCouldEnd = after == TokenKind.SEMICOLON || after == TokenKind.COMMA;
    return !initialiserCouldEnd || isParameterClause(index);
  }

  private boolean isParameterClause(int open) {
    int next = open + 1;
    while (!tokens.is(next, TokenKind.R_PAREN) && !tokens.is(next, TokenKind.ELLIPSIS)) {
      int end = typeEnd(next);
      if (end == NO && names.startsName(next)) end = unknownParameterTypeEnd(next);
      if (end == NO) return false;
      while (SpecifierSet.isQualifier(tokens.kind(end))) end++;
      next = declaratorEnd(end, Mode.PARAMETER);
      if (next == NO) return false;
      if (tokens.is(next, TokenKind.EQUAL)) return true;
      if (tokens.is(next, TokenKind.COMMA)) next++;
      else if (!tokens.is(next, TokenKind.R_PAREN) && !tokens.is(next, TokenKind.ELLIPSIS)) {
        return false;
      }
    }
    return true;
  }

  private int unknownParameterTypeEnd(int index) {
    Scan name = names.scan(index, Use.EXPRESSION);
    if (name.symbol() != null) return NO;
    int next = name.end();
    if (!name.inClass() && scopes.current().declaring().kind != Scope.Kind.BLOCK) return next;
    if (tokens.is(next, TokenKind.STAR) || tokens.is(next, TokenKind.AMP)) {
      boolean operand =
          !tokens.is(next + 1, TokenKind.IDENTIFIER) || names.lookUp(next + 1, false) != null;
      return operand ? NO : next;
    }
    return tokens.is(next, TokenKind.IDENTIFIER) || SpecifierSet.isQualifier(tokens.kind(next))
        ? next
        : NO;
  }

  /** The index after the specifiers that start here, if they are sure to name a type. */
  private int typeEnd(int index) {
    int next = index;
    boolean hasType = false;
    boolean certain = false;
    while (true) {
      TokenKind kind = tokens.kind(next);
      if (SpecifierSet.isTypeKeyword(kind)) {
        hasType = true;
        next++;
      } else if (SpecifierSet.isKeyword(kind)) {
        certain = true;
        next++;
      } else if (tokens.isAttribute(next)) {
        certain = true;
        next = tokens.afterAttributes(next);
      } else if (hasType) {
        return next;
      } else if (isComputedType(next)) {
        hasType = true;
        next = tokens.after(next + 1);
      } else if (introducesTypeName(kind)) {
        certain = true;
        next++;
      } else if (constrainsAuto(next)) {
        next = names.scan(next, Use.EXPRESSION).end();
      } else if (names.startsName(next)) {
        Scan name = names.scan(next, certain ? Use.TYPE : Use.EXPRESSION);
        if (!certain && !name.isType()) return NO;
        hasType = true;
        next = name.end();
      } else {
        return NO;
      }
    }
  }

  private static boolean introducesTypeName(TokenKind kind) {
    return switch (kind) {
      case TYPENAME, STRUCT, CLASS, UNION, ENUM -> true;
      default -> false;
    };
  }

  /** Whether a keyword starts a type here, as in {@code int(x)}. */
  boolean startsKeywordType(int index) {
    TokenKind kind = tokens.kind(index);
    boolean starts =
        SpecifierSet.isTypeKeyword(kind) || kind == TokenKind.TYPENAME || kind == TokenKind.TYPEOF;
    return starts && typeEnd(index) != NO && opensInitializer(typeEnd(index));
  }

  private boolean opensInitializer(int index) {
    return tokens.is(index, TokenKind.L_PAREN) || tokens.is(index, TokenKind.L_BRACE);
  }

  /** The index after a declarator, or NO. */
  private int declaratorEnd(int index, Mode mode) {
    int next = index;
    for (int end = pointerOperatorEnd(next); end != NO; end = pointerOperatorEnd(next)) {
      next = tokens.afterAttributes(end);
      while (SpecifierSet.isQualifier(tokens.kind(next))) next = tokens.afterAttributes(next + 1);
    }
    if (mode == Mode.PARAMETER && tokens.is(next, TokenKind.ELLIPSIS)) next++;
    if (mode.allowsName() && tokens.is(next, TokenKind.IDENTIFIER)) {
      next++;
    } else if (tokens.is(next, TokenKind.L_PAREN) && opensNestedDeclarator(next, mode)) {
      int inner = declaratorEnd(tokens.afterAttributes(next + 1), mode);
      if (inner == NO || inner + 1 != tokens.after(next)) return NO;
      next = inner + 1;
    } else if (mode == Mode.NAMED) {
      return NO;
    }
    while (true) {
      next = tokens.afterAttributes(next);
      if (tokens.is(next, TokenKind.L_BRACKET)) next = tokens.after(next);
      else if (tokens.is(next, TokenKind.L_PAREN) && isParameterClause(next)) {
        next = signatureEnd(next);
      } else return next;
    }
  }

  private int signatureEnd(int open) {
    int next = tokens.after(open);
    while (true) {
      switch (tokens.kind(next)) {
        case CONST, VOLATILE, RESTRICT, AMP, AMP_AMP -> next++;
        case NOEXCEPT, THROW ->
            next = tokens.is(next + 1, TokenKind.L_PAREN) ? tokens.after(next + 1) : next + 1;
        case ARROW -> {
          int type = typeEnd(next + 1);
          return type == NO ? next : Math.max(next, declaratorEnd(type, Mode.ABSTRACT));
        }
        default -> {
          return next;
        }
      }
    }
  }

  /** At the start of a statement or a condition. */
  boolean isDeclaration(int index) {
    int start = tokens.afterAttributes(index);
    TokenKind kind = tokens.kind(start);
    switch (kind) {
      case USING, STATIC_ASSERT, NAMESPACE, STRUCT, CLASS, UNION, ENUM, TEMPLATE -> {
        return true;
      }
      default -> {
        if (SpecifierSet.isKeyword(kind)) return true;
      }
    }
    int type = typeEnd(start);
    if (type == NO) return names.startsName(start) && declaresWithUnknownType(start);
    if (!opensInitializer(type)) return true;
    int end = declaratorEnd(type, Mode.NAMED);
    if (end == NO) return false;
    if (tokens.is(end, TokenKind.L_PAREN)) end = tokens.after(end);
    return followsDeclarator(end) && !(endsCondition(index) && !isInitializer(end));
  }

  /** Whether this starts what a parenthesis or a loop's first semicolon makes a condition. */
  private boolean endsCondition(int index) {
    return tokens.is(index - 1, TokenKind.L_PAREN)
        && !enclosesSemicolon(index - 1)
        && !tokens.is(index - 2, TokenKind.FOR);
  }

  private boolean isInitializer(int index) {
    return tokens.is(index, TokenKind.EQUAL) || tokens.is(index, TokenKind.L_BRACE);
  }

  private boolean followsDeclarator(int index) {
    return switch (tokens.kind(index)) {
      case EQUAL, COMMA, SEMICOLON, L_BRACE, COLON -> true;
      default -> false;
    };
  }

  private boolean declaresWithUnknownType(int index) {
    Scan name = names.scan(index, Use.EXPRESSION);
    if (name.symbol() != null) return false;
    int next = name.end();
    if (tokens.is(next, TokenKind.IDENTIFIER) || SpecifierSet.isQualifier(tokens.kind(next))) {
      return true;
    }
    if (!isPointerOperator(next)) return false;
    int end = declaratorEnd(next, Mode.NAMED);
    // In "for (...; T::bound & mask; ...)" the name is a value.
    boolean inLoopTest = tokens.is(index - 1, TokenKind.SEMICOLON) && name.inClass();
    return end != NO
        && followsDeclarator(end)
        && (isInitializer(end) || !(inLoopTest && isKnown(end - 1)));
  }

  private boolean isKnown(int index) {
    return tokens.is(index, TokenKind.IDENTIFIER) && names.lookUp(index, false) != null;
  }

  /** Whether a template argument, or a like operand, is a type. */
  boolean isTypeId(int index) {
    int type = typeEnd(index);
    boolean known = type != NO;
    if (!known) {
      if (!names.startsName(index)) return false;
      Scan name = names.scan(index, Use.EXPRESSION);
      type = name.end();
      if (name.symbol() != null) return false;
      if (SpecifierSet.isQualifier(tokens.kind(type))) return true;
      if (tokens.is(type, TokenKind.L_PAREN)
          && tokens.is(type + 1, TokenKind.STAR)
          && tokens.is(type + 2, TokenKind.R_PAREN)) {
        return true;
      }
      if (!isPointerOperator(type)) return isLibrarySignatureOrArray(name);
    }
    int end = declaratorEnd(type, Mode.ABSTRACT);
    if (end == NO) return false;
    return switch (tokens.kind(end)) {
      case R_PAREN, COMMA, GREATER -> known || !tokens.is(end - 1, TokenKind.R_PAREN);
      case ELLIPSIS -> known;
      default -> known && !opensInitializer(type) && !tokens.is(type, TokenKind.COLON_COLON);
    };
  }

  /** As in {@code std::function<std::string(int)>} and {@code std::unique_ptr<uint[]>}. */
  private boolean isLibrarySignatureOrArray(Scan unknown) {
    int open = unknown.end();
    int after = tokens.after(open);
    if (unknown.inClass()
        || isTrait(unknown.start())
        || tokens.is(unknown.start() - 1, TokenKind.L_PAREN)
        || !tokens.is(after, TokenKind.GREATER)) {
      return false;
    }
    if (tokens.is(open, TokenKind.L_BRACKET)) return after == open + 2;
    return tokens.is(open, TokenKind.L_PAREN) && isParameterClause(open);
  }

  boolean isParenthesisedType(int index) {
    return tokens.is(index, TokenKind.L_PAREN) && isTypeId(index + 1);
  }

  boolean opensCast(int open) {
    return looksLikeCast(open) != reversed.get(open);
  }

  private boolean looksLikeCast(int open) {
    int after = tokens.after(open);
    if (isTypeId(open + 1)) {
      // "(T())" makes an object: nothing can be cast to a function type.
      int type = typeEnd(open + 1);
      return type == NO
          || !tokens.is(type, TokenKind.L_PAREN)
          || opensNestedDeclarator(type, Mode.ABSTRACT);
    }
    if (!names.startsName(open + 1)) return false;
    Scan name = names.scan(open + 1, Use.EXPRESSION);
    if (name.symbol() != null || name.end() + 1 != after) return false;
    return switch (tokens.kind(after)) {
      case IDENTIFIER,
          NUMBER,
          CHARACTER,
          STRING,
          SIZEOF,
          THIS,
          TRUE,
          FALSE,
          NULLPTR,
          BANG,
          TILDE,
          L_BRACE,
          STATIC_CAST,
          REINTERPRET_CAST ->
          true;
      case L_PAREN -> !tokens.is(after + 1, TokenKind.R_PAREN) && isMemberTypeName(name);
      default -> SpecifierSet.isTypeKeyword(tokens.kind(after));
    };
  }

  /** For {@code (X<a>::y)(z)}, where only the naming convention can tell. */
  private boolean isMemberTypeName(Scan name) {
    String text = tokens.text(name.last());
    return text.endsWith("type") || text.endsWith("Type") || text.endsWith("_t");
  }

  /** Whether the name just read is a type with an initialiser after it. */
  boolean constructs(Scan name) {
    return name.isType() || (name.symbol() == null && tokens.is(name.end(), TokenKind.L_BRACE));
  }

  boolean isTrait(int index) {
    if (!tokens.is(index + 1, TokenKind.L_PAREN)) return false;
    String text = tokens.text(index);
    return switch (text) {
      case "__builtin_bit_cast",
          "__builtin_convertvector",
          "__builtin_astype",
          "__builtin_va_arg",
          "__builtin_offsetof" ->
          true;
      default -> Expressions.isTypeTrait(text) && names.lookUp(index, false) == null;
    };
  }

  boolean enclosesSemicolon(int open) {
    return encloses(open, TokenKind.SEMICOLON);
  }

  /** A plain loop has two semicolons, and a range-for with an initialiser one. */
  boolean isRangeFor(int open) {
    int semicolons = 0;
    boolean hasColon = false;
    boolean isClosed = tokens.after(open) > open + 1;
    for (int i = open + 1; isClosed && !tokens.closes(i); i = tokens.after(i)) {
      if (tokens.is(i, TokenKind.SEMICOLON)) {
        semicolons++;
        hasColon = false;
      }
      hasColon |= tokens.is(i, TokenKind.COLON);
    }
    return semicolons <= 1 && hasColon;
  }

  private boolean encloses(int open, TokenKind kind) {
    boolean isClosed = tokens.after(open) > open + 1;
    for (int i = open + 1; isClosed && !tokens.closes(i); i = tokens.after(i)) {
      if (tokens.is(i, kind)) return true;
    }
    return false;
  }

  boolean endsExpression(int index) {
    return tokens.closes(index) || followsDeclarator(index);
  }

  boolean isIndexDesignator(int index) {
    return switch (tokens.kind(tokens.after(index))) {
      case EQUAL, DOT, L_BRACKET -> true;
      default -> false;
    };
  }

  boolean isFoldOperator(int index) {
    return tokens.is(tokens.isSecondHalf(index + 1) ? index + 2 : index + 1, TokenKind.ELLIPSIS);
  }
}
