package gpucc.frontend.lex;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The reserved words of each dialect, with GNU's other spellings and the operator words. */
public final class Keywords {
  private final Map<String, TokenKind> kinds = new HashMap<>(512);

  public Keywords(Dialect dialect) {
    Set<TokenKind> absent = dialect == Dialect.OPENCL ? onlyInCxx() : Set.of();
    for (TokenKind kind : TokenKind.values()) {
      if (kind.isNewInCxx20() && dialect != Dialect.CXX20) continue;
      if (kind.isKeyword() && !absent.contains(kind)) kinds.put(kind.spelling(), kind);
    }
    add(TokenKind.ALIGNAS, "_Alignas");
    add(TokenKind.ALIGNOF, "_Alignof", "__alignof", "__alignof__");
    add(TokenKind.ASM, "__asm", "__asm__");
    add(TokenKind.ATTRIBUTE, "__attribute");
    add(TokenKind.CONST, "__const", "__const__");
    add(TokenKind.DECLTYPE, "__decltype");
    add(TokenKind.FLOAT16, "__fp16");
    add(TokenKind.INLINE, "__inline", "__inline__");
    add(TokenKind.RESTRICT, "__restrict");
    add(TokenKind.SIGNED, "__signed", "__signed__");
    add(TokenKind.STATIC_ASSERT, "_Static_assert");
    add(TokenKind.THREAD_LOCAL, "__thread");
    add(TokenKind.TYPEOF, "__typeof", "typeof");
    add(TokenKind.VOLATILE, "__volatile", "__volatile__");
    if (dialect == Dialect.OPENCL) {
      add(TokenKind.BOOL, "_Bool");
      add(TokenKind.RESTRICT, "restrict");
      return;
    }
    add(TokenKind.AMP_AMP, "and");
    add(TokenKind.PIPE_PIPE, "or");
    add(TokenKind.BANG, "not");
    add(TokenKind.AMP, "bitand");
    add(TokenKind.PIPE, "bitor");
    add(TokenKind.CARET, "xor");
    add(TokenKind.TILDE, "compl");
    add(TokenKind.AMP_EQUAL, "and_eq");
    add(TokenKind.PIPE_EQUAL, "or_eq");
    add(TokenKind.CARET_EQUAL, "xor_eq");
    add(TokenKind.BANG_EQUAL, "not_eq");
  }

  private static Set<TokenKind> onlyInCxx() {
    return Set.of(
        TokenKind.ALIGNAS,
        TokenKind.ALIGNOF,
        TokenKind.CATCH,
        TokenKind.CHAR16_T,
        TokenKind.CHAR32_T,
        TokenKind.CLASS,
        TokenKind.CONST_CAST,
        TokenKind.CONSTEXPR,
        TokenKind.DECLTYPE,
        TokenKind.DELETE,
        TokenKind.DYNAMIC_CAST,
        TokenKind.EXPLICIT,
        TokenKind.FRIEND,
        TokenKind.MUTABLE,
        TokenKind.NAMESPACE,
        TokenKind.NEW,
        TokenKind.NOEXCEPT,
        TokenKind.NULLPTR,
        TokenKind.OPERATOR,
        TokenKind.PRIVATE,
        TokenKind.PROTECTED,
        TokenKind.PUBLIC,
        TokenKind.REINTERPRET_CAST,
        TokenKind.STATIC_ASSERT,
        TokenKind.STATIC_CAST,
        TokenKind.TEMPLATE,
        TokenKind.THIS,
        TokenKind.THREAD_LOCAL,
        TokenKind.THROW,
        TokenKind.TRY,
        TokenKind.TYPEID,
        TokenKind.TYPENAME,
        TokenKind.USING,
        TokenKind.VIRTUAL,
        TokenKind.WCHAR_T);
  }

  private void add(TokenKind kind, String... words) {
    for (String word : words) kinds.put(word, kind);
  }

  /** The token's kind, with a reserved word told from an identifier. */
  public TokenKind classify(Token token) {
    if (token.kind() != TokenKind.IDENTIFIER) return token.kind();
    TokenKind keyword = kinds.get(token.text());
    return keyword == null ? TokenKind.IDENTIFIER : keyword;
  }
}
