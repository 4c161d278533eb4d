package gpucc.frontend.lex;

import java.util.ArrayList;
import java.util.List;

/**
 * What a token is. Keywords are identifiers until they leave the preprocessor. A launch's brackets
 * are two tokens each: {@code << <} and {@code >> >}.
 */
public enum TokenKind {
  END_OF_FILE(""),
  IDENTIFIER(""),
  NUMBER(""),
  CHARACTER(""),
  STRING(""),
  /** A stray character or an unterminated literal. */
  UNKNOWN(""),
  /** Starts a pragma that the parser needs; its tokens follow, up to PRAGMA_END. */
  PRAGMA(""),
  PRAGMA_END(""),
  L_PAREN("("),
  R_PAREN(")"),
  L_BRACKET("["),
  R_BRACKET("]"),
  L_BRACE("{"),
  R_BRACE("}"),
  SEMICOLON(";"),
  COLON(":"),
  COLON_COLON("::"),
  COMMA(","),
  QUESTION("?"),
  DOT("."),
  DOT_STAR(".*"),
  ELLIPSIS("..."),
  ARROW("->"),
  ARROW_STAR("->*"),
  PLUS("+"),
  MINUS("-"),
  STAR("*"),
  SLASH("/"),
  PERCENT("%"),
  AMP("&"),
  PIPE("|"),
  CARET("^"),
  TILDE("~"),
  BANG("!"),
  PLUS_PLUS("++"),
  MINUS_MINUS("--"),
  AMP_AMP("&&"),
  PIPE_PIPE("||"),
  LESS("<"),
  GREATER(">"),
  LESS_EQUAL("<="),
  SPACESHIP("<=>"),
  GREATER_EQUAL(">="),
  EQUAL_EQUAL("=="),
  BANG_EQUAL("!="),
  LESS_LESS("<<"),
  GREATER_GREATER(">>"),
  EQUAL("="),
  PLUS_EQUAL("+="),
  MINUS_EQUAL("-="),
  STAR_EQUAL("*="),
  SLASH_EQUAL("/="),
  PERCENT_EQUAL("%="),
  AMP_EQUAL("&="),
  PIPE_EQUAL("|="),
  CARET_EQUAL("^="),
  LESS_LESS_EQUAL("<<="),
  GREATER_GREATER_EQUAL(">>="),
  HASH("#"),
  HASH_HASH("##"),
  ALIGNAS("alignas"),
  ALIGNOF("alignof"),
  ASM("asm"),
  AUTO("auto"),
  BOOL("bool"),
  BREAK("break"),
  CASE("case"),
  CATCH("catch"),
  CHAR("char"),
  CHAR16_T("char16_t"),
  CHAR32_T("char32_t"),
  CLASS("class"),
  CONST("const"),
  CONST_CAST("const_cast"),
  CONSTEXPR("constexpr"),
  CONTINUE("continue"),
  DECLTYPE("decltype"),
  DEFAULT("default"),
  DELETE("delete"),
  DO("do"),
  DOUBLE("double"),
  DYNAMIC_CAST("dynamic_cast"),
  ELSE("else"),
  ENUM("enum"),
  EXPLICIT("explicit"),
  EXTERN("extern"),
  FALSE("false"),
  FLOAT("float"),
  FOR("for"),
  FRIEND("friend"),
  GOTO("goto"),
  IF("if"),
  INLINE("inline"),
  INT("int"),
  LONG("long"),
  MUTABLE("mutable"),
  NAMESPACE("namespace"),
  NEW("new"),
  NOEXCEPT("noexcept"),
  NULLPTR("nullptr"),
  OPERATOR("operator"),
  PRIVATE("private"),
  PROTECTED("protected"),
  PUBLIC("public"),
  REGISTER("register"),
  REINTERPRET_CAST("reinterpret_cast"),
  RETURN("return"),
  SHORT("short"),
  SIGNED("signed"),
  SIZEOF("sizeof"),
  STATIC("static"),
  STATIC_ASSERT("static_assert"),
  STATIC_CAST("static_cast"),
  STRUCT("struct"),
  SWITCH("switch"),
  TEMPLATE("template"),
  THIS("this"),
  THREAD_LOCAL("thread_local"),
  THROW("throw"),
  TRUE("true"),
  TRY("try"),
  TYPEDEF("typedef"),
  TYPEID("typeid"),
  TYPENAME("typename"),
  UNION("union"),
  UNSIGNED("unsigned"),
  USING("using"),
  VIRTUAL("virtual"),
  VOID("void"),
  VOLATILE("volatile"),
  WCHAR_T("wchar_t"),
  WHILE("while"),

  CHAR8_T("char8_t"),
  CO_AWAIT("co_await"),
  CO_RETURN("co_return"),
  CO_YIELD("co_yield"),
  CONCEPT("concept"),
  CONSTEVAL("consteval"),
  CONSTINIT("constinit"),
  REQUIRES("requires"),
  ATTRIBUTE("__attribute__"),
  BFLOAT16("__bf16"),
  FLOAT16("_Float16"),
  INT128("__int128"),
  RESTRICT("__restrict__"),
  TYPEOF("__typeof__");

  private final String spelling;

  TokenKind(String spelling) {
    this.spelling = spelling;
  }

  /** The usual spelling of a punctuator or keyword; empty for the other kinds. */
  public String spelling() {
    return spelling;
  }

  public boolean isKeyword() {
    return compareTo(ALIGNAS) >= 0;
  }

  boolean isNewInCxx20() {
    return compareTo(CHAR8_T) >= 0 && compareTo(REQUIRES) <= 0;
  }

  public static List<String> keywordSpellings() {
    List<String> words = new ArrayList<>();
    for (TokenKind kind : values()) {
      if (kind.isKeyword()) words.add(kind.spelling);
    }
    return words;
  }
}
