package gpucc.frontend.diagnostics;

/** The messages of the lexer, the preprocessor, the parser and the host rewriter. */
public enum FrontendMessage implements Message {
  TOO_MANY_ERRORS(Severity.FATAL, "too many errors emitted, stopping now"),
  EXPANDED_FROM(Severity.NOTE, "expanded from macro '%0'"),
  UNTERMINATED_COMMENT("unterminated /* comment"),
  UNTERMINATED_LITERAL("missing terminating %0 character"),
  STRAY_CHARACTER("stray '%0' in program"),
  WIDE_ENCODING(Severity.FATAL, "the file is saved as UTF-16 or UTF-32; save it as UTF-8"),
  INVALID_NUMBER("invalid numeric literal '%0'"),
  INVALID_SUFFIX("invalid suffix '%0' on numeric literal"),
  INTEGER_TOO_LARGE("integer literal is too large to be represented in any integer type"),
  EMPTY_CHARACTER("empty character constant"),
  CHARACTER_TOO_LARGE("character too large for enclosing character literal type"),
  INVALID_ESCAPE("escape sequence is incomplete or out of range"),
  MIXED_STRINGS("unsupported concatenation of string literals with different prefixes"),
  INVALID_DIRECTIVE("invalid preprocessing directive '#%0'"),
  USER_ERROR("%0"),
  USER_WARNING(Severity.WARNING, "%0"),
  FILE_NOT_FOUND(Severity.FATAL, "'%0' file not found"),
  LIBRARY_NOT_FOUND(Severity.FATAL, "'%0' file not found: %1"),
  FILE_UNREADABLE(Severity.FATAL, "cannot read %0"),
  EXPECTED_HEADER_NAME("expected \"FILENAME\" or <FILENAME>"),
  INCLUDE_TOO_DEEP(Severity.FATAL, "#include nested more than %0 deep"),
  EXPECTED_MACRO_NAME("macro name must be an identifier"),
  INVALID_MACRO_PARAMETERS("invalid macro parameter list"),
  STRINGIZE_NEEDS_PARAMETER("'#' is not followed by a macro parameter"),
  PASTE_AT_EDGE("'##' cannot appear at either end of a macro expansion"),
  INVALID_VA_OPT("'__VA_OPT__' must be followed by balanced parentheses"),
  INVALID_PASTE("pasting formed '%0', an invalid preprocessing token"),
  UNTERMINATED_INVOCATION("unterminated invocation of function-like macro '%0'"),
  MACRO_ARGUMENT_COUNT("too %0 arguments provided to function-like macro '%1'"),
  MACRO_DEFINED_HERE(Severity.NOTE, "macro '%0' defined here"),
  EXPANSION_TOO_LARGE(Severity.FATAL, "macro expansion produces more than %0 tokens"),
  EXPANSION_TOO_DEEP(Severity.FATAL, "macro arguments nested more than %0 deep"),
  UNMATCHED_DIRECTIVE("#%0 without #if"),
  DIRECTIVE_AFTER_ELSE("#%0 after #else"),
  UNTERMINATED_CONDITIONAL("unterminated conditional directive"),
  INVALID_CONDITION("invalid token in preprocessor expression"),
  CONDITION_DIVIDES_BY_ZERO("division by zero in preprocessor expression"),
  INVALID_LINE("#line directive requires a positive integer argument"),
  INVALID_PRAGMA_OPERATOR("_Pragma takes a parenthesized string literal"),
  INVALID_PACK(Severity.WARNING, "'#pragma pack' ignored: expected 1, 2, 4, 8, 16, push or pop"),
  UNKNOWN_EXTENSION(Severity.WARNING, "gpucc does not have the OpenCL extension '%0'"),
  MACRO_IN_PACK(
      "a macro cannot be used in '#pragma pack': g++ would ignore it, and clang would not"),
  EXPECTED("expected %0"),
  ELSE_WITHOUT_IF("'else' without a previous 'if'"),
  TO_MATCH(Severity.NOTE, "to match this '%0'"),
  NESTING_TOO_DEEP(Severity.FATAL, "nesting level exceeded maximum of %0"),
  MISSING_TYPE("a type specifier is required for all declarations"),
  MISSPELT_KEYWORD("unknown name '%0'; did you mean '%1'?"),
  CONFLICTING_TYPES("cannot combine with previous type specifier"),
  NOT_A_MEMBER("a constructor, destructor or conversion function must be a member"),
  NO_RESULT_TYPE("a destructor or conversion function cannot have a return type"),
  ONE_DECLARATOR("only one declarator is allowed here"),
  MODULES(Severity.FATAL, "C++20 modules are not supported; include a header instead"),
  UNKNOWN_LANGUAGE("unknown linkage language"),
  TOO_COMPLEX(Severity.FATAL, "statements or operators are nested too deeply");

  private final Severity severity;
  private final String template;

  FrontendMessage(String template) {
    this(Severity.ERROR, template);
  }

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
