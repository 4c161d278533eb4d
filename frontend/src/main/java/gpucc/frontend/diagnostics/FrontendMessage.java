package gpucc.frontend.diagnostics;

/** The messages of the lexer, the preprocessor and the parser. */
public enum FrontendMessage implements Message {
  TOO_MANY_ERRORS(Severity.FATAL, "too many errors emitted, stopping now"),
  EXPANDED_FROM(Severity.NOTE, "expanded from macro '%0'"),
  UNTERMINATED_COMMENT(Severity.ERROR, "unterminated /* comment"),
  UNTERMINATED_LITERAL(Severity.ERROR, "missing terminating %0 character"),
  STRAY_CHARACTER(Severity.ERROR, "stray '%0' in program"),
  WIDE_ENCODING(Severity.FATAL, "the file is saved as UTF-16 or UTF-32; save it as UTF-8"),
  INVALID_NUMBER(Severity.ERROR, "invalid numeric literal '%0'"),
  INVALID_SUFFIX(Severity.ERROR, "invalid suffix '%0' on numeric literal"),
  INTEGER_TOO_LARGE(
      Severity.ERROR, "integer literal is too large to be represented in any integer type"),
  EMPTY_CHARACTER(Severity.ERROR, "empty character constant"),
  CHARACTER_TOO_LARGE(Severity.ERROR, "character too large for enclosing character literal type"),
  INVALID_ESCAPE(Severity.ERROR, "escape sequence is incomplete or out of range"),
  MIXED_STRINGS(
      Severity.ERROR, "unsupported concatenation of string literals with different prefixes"),
  INVALID_DIRECTIVE(Severity.ERROR, "invalid preprocessing directive '#%0'"),
  USER_ERROR(Severity.ERROR, "%0"),
  USER_WARNING(Severity.WARNING, "%0"),
  FILE_NOT_FOUND(Severity.FATAL, "'%0' file not found"),
  FILE_UNREADABLE(Severity.FATAL, "cannot read %0"),
  EXPECTED_HEADER_NAME(Severity.ERROR, "expected \"FILENAME\" or <FILENAME>"),
  INCLUDE_TOO_DEEP(Severity.FATAL, "#include nested more than %0 deep"),
  EXPECTED_MACRO_NAME(Severity.ERROR, "macro name must be an identifier"),
  INVALID_MACRO_PARAMETERS(Severity.ERROR, "invalid macro parameter list"),
  STRINGIZE_NEEDS_PARAMETER(Severity.ERROR, "'#' is not followed by a macro parameter"),
  PASTE_AT_EDGE(Severity.ERROR, "'##' cannot appear at either end of a macro expansion"),
  INVALID_VA_OPT(Severity.ERROR, "'__VA_OPT__' must be followed by balanced parentheses"),
  INVALID_PASTE(Severity.ERROR, "pasting formed '%0', an invalid preprocessing token"),
  UNTERMINATED_INVOCATION(Severity.ERROR, "unterminated invocation of function-like macro '%0'"),
  MACRO_ARGUMENT_COUNT(Severity.ERROR, "too %0 arguments provided to function-like macro '%1'"),
  MACRO_DEFINED_HERE(Severity.NOTE, "macro '%0' defined here"),
  EXPANSION_TOO_LARGE(Severity.FATAL, "macro expansion produces more than %0 tokens"),
  EXPANSION_TOO_DEEP(Severity.FATAL, "macro arguments nested more than %0 deep"),
  UNMATCHED_DIRECTIVE(Severity.ERROR, "#%0 without #if"),
  DIRECTIVE_AFTER_ELSE(Severity.ERROR, "#%0 after #else"),
  UNTERMINATED_CONDITIONAL(Severity.ERROR, "unterminated conditional directive"),
  INVALID_CONDITION(Severity.ERROR, "invalid token in preprocessor expression"),
  CONDITION_DIVIDES_BY_ZERO(Severity.ERROR, "division by zero in preprocessor expression"),
  INVALID_LINE(Severity.ERROR, "#line directive requires a positive integer argument"),
  INVALID_PRAGMA_OPERATOR(Severity.ERROR, "_Pragma takes a parenthesized string literal"),
  INVALID_PACK(Severity.WARNING, "'#pragma pack' ignored: expected 1, 2, 4, 8, 16, push or pop"),
  EXPECTED(Severity.ERROR, "expected %0"),
  TO_MATCH(Severity.NOTE, "to match this '%0'"),
  NESTING_TOO_DEEP(Severity.FATAL, "nesting level exceeded maximum of %0"),
  MISSING_TYPE(Severity.ERROR, "a type specifier is required for all declarations"),
  CONFLICTING_TYPES(Severity.ERROR, "cannot combine with previous type specifier"),
  NOT_A_MEMBER(Severity.ERROR, "a constructor, destructor or conversion function must be a member"),
  NO_RESULT_TYPE(Severity.ERROR, "a destructor or conversion function cannot have a return type"),
  ONE_DECLARATOR(Severity.ERROR, "only one declarator is allowed here"),
  UNKNOWN_LANGUAGE(Severity.ERROR, "unknown linkage language"),
  TOO_COMPLEX(Severity.FATAL, "statements or operators are nested too deeply");

  private final Severity severity;
  private final String template;

  FrontendMessage(Severity severity, String template) {
    this.severity = severity;
    this.template = template;
  }

  @Override
  public Severity severity() {
    return severity;
  }

  @Override
  public String template() {
    return template;
  }
}
