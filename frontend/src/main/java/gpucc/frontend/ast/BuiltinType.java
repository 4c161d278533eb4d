package gpucc.frontend.ast;

/** The types that keywords name, whatever the order of the keywords. */
public enum BuiltinType {
  VOID,
  BOOL,
  CHAR,
  SIGNED_CHAR,
  UNSIGNED_CHAR,
  WCHAR,
  CHAR8,
  CHAR16,
  CHAR32,
  SHORT,
  UNSIGNED_SHORT,
  INT,
  UNSIGNED_INT,
  LONG,
  UNSIGNED_LONG,
  LONG_LONG,
  UNSIGNED_LONG_LONG,
  INT128,
  UNSIGNED_INT128,
  /** {@code _Float16} or {@code __fp16}. */
  HALF,
  /** {@code __bf16}. */
  BFLOAT16,
  FLOAT,
  DOUBLE,
  LONG_DOUBLE
}
